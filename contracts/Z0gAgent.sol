// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {ERC165} from "@openzeppelin/contracts/utils/introspection/ERC165.sol";
import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import "./IERC7857.sol";
import {Keys} from "./Keys.sol";

/// An ERC-7857 token whose one piece of data is an encrypted chat on 0G Storage.
contract Z0gAgent is IERC7857, IERC7857Metadata, ERC165, Ownable {
    using EnumerableSet for EnumerableSet.AddressSet;

    /// The owner's consent to one transfer or clone, which its receiver then carries out.
    struct Offer {
        bool clone;
        OwnershipProof proof;
    }

    /// All that an owner has granted. A transfer starts a new tenure, which clears it at a fixed cost.
    struct Tenure {
        address approved;
        EnumerableSet.AddressSet users;
        mapping(address => bytes) sealedKeys;
        mapping(address => Offer) offers;
    }

    struct Token {
        address owner;
        IntelligentData data;
        uint256 transfers;
        mapping(uint256 => Tenure) tenures;
    }

    string public constant name = "z0g Chat";
    string public constant symbol = "Z0GC";
    IERC7857DataVerifier public immutable verifier;
    uint256 public totalMinted;
    mapping(address owner => mapping(address operator => bool)) public isApprovedForAll;
    mapping(address user => address) public getDelegateAccess;
    mapping(uint256 => Token) private tokens;

    event Minted(uint256 indexed tokenId, address indexed to, bytes32 dataHash);
    event Offered(uint256 indexed tokenId, address indexed to, bool clone);

    error NoSuchToken();
    error NotTheOwner();
    error NotAllowed();
    error ZeroAddress();
    error OneProofExpected();
    error StaleDataHash();
    error ProofForAnotherAction();
    error NotSignedByReceiver();
    error SealedToAnotherKey();
    error NothingToRevoke();

    constructor(IERC7857DataVerifier verifier_) Ownable(msg.sender) {
        verifier = verifier_;
    }

    modifier onlyHolder(uint256 tokenId) {
        if (ownerOf(tokenId) != msg.sender) revert NotTheOwner();
        _;
    }

    function mint(IntelligentData calldata data, bytes calldata sealedKey) external onlyOwner returns (uint256 tokenId) {
        tokenId = ++totalMinted;
        tokens[tokenId].data.dataDescription = data.dataDescription;
        deliver(tokenId, msg.sender, data.dataHash, sealedKey);
        emit Minted(tokenId, msg.sender, data.dataHash);
    }

    function offer(address to, uint256 tokenId, bool clone, OwnershipProof calldata proof) external onlyHolder(tokenId) {
        tenure(tokenId).offers[to] = Offer(clone, proof);
        emit Offered(tokenId, to, clone);
    }

    function iTransfer(address to, uint256 tokenId, TransferValidityProof[] calldata proofs) external {
        TransferValidityProofOutput memory out = check(to, tokenId, false, proofs);
        emit Transferred(tokenId, tokens[tokenId].owner, to);
        tokens[tokenId].transfers++;
        deliver(tokenId, to, out.newDataHash, out.sealedKey);
    }

    function iClone(address to, uint256 tokenId, TransferValidityProof[] calldata proofs) external returns (uint256 newTokenId) {
        TransferValidityProofOutput memory out = check(to, tokenId, true, proofs);
        newTokenId = ++totalMinted;
        tokens[newTokenId].data.dataDescription = tokens[tokenId].data.dataDescription;
        emit Cloned(tokenId, newTokenId, tokens[tokenId].owner, to);
        deliver(newTokenId, to, out.newDataHash, out.sealedKey);
    }

    function authorizeUsage(uint256 tokenId, address user) public onlyHolder(tokenId) {
        if (user == address(0)) revert ZeroAddress();
        tenure(tokenId).users.add(user);
        emit Authorization(msg.sender, user, tokenId);
    }

    /// The standard's authorizeUsage delivers no key.
    function authorizeWithKey(uint256 tokenId, address user, bytes calldata sealedKey) external {
        authorizeUsage(tokenId, user);
        publishKey(tokenId, user, sealedKey);
    }

    /// Also withdraws an offer to that user.
    function revokeAuthorization(uint256 tokenId, address user) external onlyHolder(tokenId) {
        Tenure storage current = tenure(tokenId);
        if (!current.users.remove(user) && current.offers[user].proof.proof.length == 0) revert NothingToRevoke();
        if (user != msg.sender) delete current.sealedKeys[user];
        delete current.offers[user];
        emit AuthorizationRevoked(msg.sender, user, tokenId);
    }

    function approve(address to, uint256 tokenId) external {
        address holder = ownerOf(tokenId);
        if (msg.sender != holder && !isApprovedForAll[holder][msg.sender]) revert NotAllowed();
        tenure(tokenId).approved = to;
        emit Approval(holder, to, tokenId);
    }

    function setApprovalForAll(address operator, bool approved) external {
        isApprovedForAll[msg.sender][operator] = approved;
        emit ApprovalForAll(msg.sender, operator, approved);
    }

    function delegateAccess(address assistant) external {
        getDelegateAccess[msg.sender] = assistant;
        emit DelegateAccess(msg.sender, assistant);
    }

    function ownerOf(uint256 tokenId) public view returns (address) {
        return token(tokenId).owner;
    }

    function intelligentDataOf(uint256 tokenId) external view returns (IntelligentData[] memory data) {
        data = new IntelligentData[](1);
        data[0] = token(tokenId).data;
    }

    function authorizedUsersOf(uint256 tokenId) external view returns (address[] memory) {
        return tenure(tokenId).users.values();
    }

    function getApproved(uint256 tokenId) external view returns (address) {
        return tenure(tokenId).approved;
    }

    function sealedKeyOf(uint256 tokenId, address user) external view returns (bytes memory) {
        return tenure(tokenId).sealedKeys[user];
    }

    function offerTo(uint256 tokenId, address to) external view returns (Offer memory) {
        return tenure(tokenId).offers[to];
    }

    /// The first 32 bytes of both nonces. The verifier is told no token id, so the nonces carry it.
    function actionId(address to, uint256 tokenId, bool clone) public view returns (bytes32) {
        return keccak256(abi.encode(block.chainid, address(this), tokenId, token(tokenId).transfers, to, clone));
    }

    function supportsInterface(bytes4 id) public view override returns (bool) {
        return id == type(IERC7857).interfaceId || id == type(IERC7857Metadata).interfaceId || super.supportsInterface(id);
    }

    function check(address to, uint256 tokenId, bool clone, TransferValidityProof[] calldata proofs) private returns (TransferValidityProofOutput memory out) {
        if (to == address(0)) revert ZeroAddress();
        if (proofs.length != 1) revert OneProofExpected();
        if (!mayMove(tokenId) && !offered(to, tokenId, clone, proofs[0].ownershipProof)) revert NotAllowed();
        delete tenure(tokenId).offers[to];

        out = verifier.verifyTransferValidity(proofs)[0];
        if (out.oldDataHash != tokens[tokenId].data.dataHash) revert StaleDataHash();
        bytes32 action = actionId(to, tokenId, clone);
        if (bytes32(out.accessProofNonce) != action || bytes32(out.ownershipProofNonce) != action) revert ProofForAnotherAction();
        if (out.accessAssistant != to && out.accessAssistant != getDelegateAccess[to]) revert NotSignedByReceiver();
        bool wanted = out.wantedKey.length == 0
            ? out.encryptedPubKey.length == 64 && Keys.addressOf(out.encryptedPubKey) == to
            : keccak256(out.encryptedPubKey) == keccak256(out.wantedKey);
        if (!wanted) revert SealedToAnotherKey();
    }

    function mayMove(uint256 tokenId) private view returns (bool) {
        address holder = ownerOf(tokenId);
        return msg.sender == holder || msg.sender == tenure(tokenId).approved || isApprovedForAll[holder][msg.sender];
    }

    function offered(address to, uint256 tokenId, bool clone, OwnershipProof calldata proof) private view returns (bool) {
        Offer storage open = tenure(tokenId).offers[to];
        return msg.sender == to && open.clone == clone && proof.proof.length != 0 && keccak256(open.proof.proof) == keccak256(proof.proof);
    }

    function deliver(uint256 tokenId, address to, bytes32 dataHash, bytes memory sealedKey) private {
        tokens[tokenId].owner = to;
        tokens[tokenId].data.dataHash = dataHash;
        publishKey(tokenId, to, sealedKey);
    }

    function publishKey(uint256 tokenId, address to, bytes memory sealedKey) private {
        tenure(tokenId).sealedKeys[to] = sealedKey;
        bytes[] memory keys = new bytes[](1);
        keys[0] = sealedKey;
        emit PublishedSealedKey(to, tokenId, keys);
    }

    function token(uint256 tokenId) private view returns (Token storage found) {
        found = tokens[tokenId];
        if (found.owner == address(0)) revert NoSuchToken();
    }

    function tenure(uint256 tokenId) private view returns (Tenure storage) {
        Token storage found = token(tokenId);
        return found.tenures[found.transfers];
    }
}
