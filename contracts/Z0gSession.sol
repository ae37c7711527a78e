// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";

/// One token for each recorded chat, naming its encrypted copy on 0G Storage.
contract Z0gSession is ERC721, Ownable {
    uint256 public totalMinted;
    mapping(uint256 tokenId => string) private roots;
    mapping(uint256 tokenId => string) private uris;

    event Minted(uint256 indexed tokenId, address indexed to, string root);

    constructor() ERC721("z0g Session", "Z0GS") Ownable(msg.sender) {}

    function mint(address to, string calldata root, string calldata uri) external onlyOwner returns (uint256 tokenId) {
        tokenId = ++totalMinted;
        roots[tokenId] = root;
        uris[tokenId] = uri;
        emit Minted(tokenId, to, root);
        _safeMint(to, tokenId);
    }

    function sessionRoot(uint256 tokenId) external view returns (string memory) {
        _requireOwned(tokenId);
        return roots[tokenId];
    }

    function tokenURI(uint256 tokenId) public view override returns (string memory) {
        _requireOwned(tokenId);
        return uris[tokenId];
    }
}
