// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ERC165} from "@openzeppelin/contracts/utils/introspection/ERC165.sol";
import "./IERC7857.sol";
import {Keys} from "./Keys.sol";

/// Accepts re-encryptions that one oracle signed. Both signatures cover the chain and the
/// calling token contract, so a proof is worth nothing elsewhere and no stranger can use up its nonces.
contract Z0gVerifier is IERC7857DataVerifier, ERC165 {
    address public immutable oracle;
    mapping(address token => mapping(bytes32 nonce => bool)) private used;

    error UnsupportedOracleType();
    error ProofsDisagree();
    error NotSignedByOracle();
    error ProofAlreadyUsed();

    constructor(address oracle_) {
        oracle = oracle_;
    }

    function verifyTransferValidity(TransferValidityProof[] calldata proofs) external returns (TransferValidityProofOutput[] memory outputs) {
        outputs = new TransferValidityProofOutput[](proofs.length);
        for (uint256 i; i < proofs.length; i++) {
            outputs[i] = verify(proofs[i].accessProof, proofs[i].ownershipProof);
        }
    }

    function supportsInterface(bytes4 id) public view override returns (bool) {
        return id == type(IERC7857DataVerifier).interfaceId || super.supportsInterface(id);
    }

    function verify(AccessProof memory access, OwnershipProof memory own) private returns (TransferValidityProofOutput memory out) {
        if (own.oracleType != OracleType.TEE) revert UnsupportedOracleType();
        if (access.oldDataHash != own.oldDataHash || access.newDataHash != own.newDataHash) revert ProofsDisagree();
        out.oldDataHash = own.oldDataHash;
        out.newDataHash = own.newDataHash;
        out.sealedKey = own.sealedKey;
        out.encryptedPubKey = own.encryptedPubKey;
        out.wantedKey = access.encryptedPubKey;
        out.accessProofNonce = access.nonce;
        out.ownershipProofNonce = own.nonce;
        if (Keys.signerOf(spend("z0g ownership v1", out, own.encryptedPubKey, own.nonce), own.proof) != oracle) revert NotSignedByOracle();
        out.accessAssistant = Keys.signerOf(spend("z0g access v1", out, access.encryptedPubKey, access.nonce), access.proof);
    }

    /// Uses up a nonce and returns the digest that goes with it. The receiver signs the
    /// sealed key too, since that is what it has tried.
    function spend(bytes memory role, TransferValidityProofOutput memory out, bytes memory key, bytes memory nonce) private returns (bytes32) {
        bytes32 id = keccak256(abi.encode(role, nonce));
        if (used[msg.sender][id]) revert ProofAlreadyUsed();
        used[msg.sender][id] = true;
        return keccak256(abi.encode(
            keccak256(role), block.chainid, msg.sender, out.oldDataHash, out.newDataHash, keccak256(out.sealedKey), keccak256(key), keccak256(nonce)
        ));
    }
}
