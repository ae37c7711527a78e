// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Keys} from "./Keys.sol";

/// Maps names and addresses to the public keys that chats are sealed to. It has no administrator.
contract Z0gNames {
    struct Entry {
        address owner;
        string name;
        bytes key;
        uint32 generation;
    }

    mapping(address owner => Entry) private entries;
    mapping(bytes32 skeleton => address) private holders;

    event KeyPublished(address indexed owner, string name, bytes key, uint32 generation);

    error InvalidName();
    error NameTakenOrLooksLike(string name);
    error AlreadyRegisteredAs(string name);
    error NotRegistered();
    error KeyNotProven();

    function register(string calldata name, bytes calldata key, bytes calldata proof) external {
        Entry storage entry = entries[msg.sender];
        if (entry.generation != 0) revert AlreadyRegisteredAs(entry.name);
        bytes32 shape = skeleton(bytes(name));
        if (holders[shape] != address(0)) revert NameTakenOrLooksLike(entries[holders[shape]].name);
        holders[shape] = msg.sender;
        entry.owner = msg.sender;
        entry.name = name;
        publish(entry, key, proof);
    }

    function rotate(bytes calldata key, bytes calldata proof) external {
        if (entries[msg.sender].generation == 0) revert NotRegistered();
        publish(entries[msg.sender], key, proof);
    }

    /// An empty entry means that nobody has exactly this name.
    function byName(string calldata name) external view returns (Entry memory entry) {
        Entry storage found = entries[holders[skeleton(bytes(name))]];
        if (keccak256(bytes(found.name)) == keccak256(bytes(name))) entry = found;
    }

    function byAddress(address owner) external view returns (Entry memory) {
        return entries[owner];
    }

    function publish(Entry storage entry, bytes calldata key, bytes calldata proof) private {
        uint32 generation = ++entry.generation;
        bytes32 digest = keccak256(abi.encode(keccak256("z0g name v1"), block.chainid, address(this), msg.sender, generation));
        if (key.length != 64 || Keys.signerOf(digest, proof) != Keys.addressOf(key)) revert KeyNotProven();
        entry.key = key;
        emit KeyPublished(msg.sender, entry.name, key, generation);
    }

    /// Names that a reader could mistake for each other share a skeleton, and only one of them can be taken.
    function skeleton(bytes calldata name) private pure returns (bytes32) {
        if (name.length < 3 || name.length > 32 || name[0] < "a" || name[name.length - 1] == "-") revert InvalidName();
        bytes memory shape;
        for (uint256 i; i < name.length; i++) {
            bytes1 c = name[i];
            if (c == "-") continue;
            if (!(c >= "a" && c <= "z") && !(c >= "0" && c <= "9")) revert InvalidName();
            shape = bytes.concat(shape, strokes(c));
        }
        return keccak256(shape);
    }

    function strokes(bytes1 c) private pure returns (bytes memory) {
        if (c == "0") return "o";
        if (c == "1" || c == "i") return "l";
        if (c == "5") return "s";
        if (c == "m") return "rn";
        if (c == "w") return "vv";
        if (c == "d") return "cl";
        return abi.encodePacked(c);
    }
}
