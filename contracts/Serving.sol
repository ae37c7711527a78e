// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// The devnet's stand-in for 0G's InferenceServing. z0g reads both through getService, whose ABI is 0G's.
contract Serving {
    struct Service {
        address provider;
        string serviceType;
        string url;
        uint256 inputPrice;
        uint256 outputPrice;
        uint256 updatedAt;
        string model;
        string verifiability;
        string additionalInfo;
        address teeSignerAddress;
        bool teeSignerAcknowledged;
    }

    mapping(address => Service) private services;

    error ServiceNotExist(address provider);

    function setService(Service calldata service) external {
        services[service.provider] = service;
    }

    function getService(address provider) external view returns (Service memory) {
        if (services[provider].provider == address(0)) revert ServiceNotExist(provider);
        return services[provider];
    }
}
