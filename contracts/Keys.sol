// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {MessageHashUtils} from "@openzeppelin/contracts/utils/cryptography/MessageHashUtils.sol";

library Keys {
    /// The address of a 64-byte secp256k1 public key.
    function addressOf(bytes memory key) internal pure returns (address) {
        return address(uint160(uint256(keccak256(key))));
    }

    /// Who signed the digest as an EIP-191 personal message. A malformed signature reverts.
    function signerOf(bytes32 digest, bytes memory signature) internal pure returns (address) {
        return ECDSA.recover(MessageHashUtils.toEthSignedMessageHash(digest), signature);
    }
}
