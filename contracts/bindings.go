// Code generated via abigen V2 - DO NOT EDIT.
// This file is a generated binding and any manual changes will be lost.

package contracts

import (
	"bytes"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// Reference imports to suppress errors if they are not otherwise used.
var (
	_ = bytes.Equal
	_ = errors.New
	_ = big.NewInt
	_ = common.Big1
	_ = types.BloomLookup
	_ = abi.ConvertType
)

// AccessProof is an auto generated low-level Go binding around an user-defined struct.
type AccessProof struct {
	OldDataHash     [32]byte
	NewDataHash     [32]byte
	Nonce           []byte
	EncryptedPubKey []byte
	Proof           []byte
}

// IntelligentData is an auto generated low-level Go binding around an user-defined struct.
type IntelligentData struct {
	DataDescription string
	DataHash        [32]byte
}

// OwnershipProof is an auto generated low-level Go binding around an user-defined struct.
type OwnershipProof struct {
	OracleType      uint8
	OldDataHash     [32]byte
	NewDataHash     [32]byte
	SealedKey       []byte
	EncryptedPubKey []byte
	Nonce           []byte
	Proof           []byte
}

// ServingService is an auto generated low-level Go binding around an user-defined struct.
type ServingService struct {
	Provider              common.Address
	ServiceType           string
	Url                   string
	InputPrice            *big.Int
	OutputPrice           *big.Int
	UpdatedAt             *big.Int
	Model                 string
	Verifiability         string
	AdditionalInfo        string
	TeeSignerAddress      common.Address
	TeeSignerAcknowledged bool
}

// TransferValidityProof is an auto generated low-level Go binding around an user-defined struct.
type TransferValidityProof struct {
	AccessProof    AccessProof
	OwnershipProof OwnershipProof
}

// TransferValidityProofOutput is an auto generated low-level Go binding around an user-defined struct.
type TransferValidityProofOutput struct {
	OldDataHash         [32]byte
	NewDataHash         [32]byte
	SealedKey           []byte
	EncryptedPubKey     []byte
	WantedKey           []byte
	AccessAssistant     common.Address
	AccessProofNonce    []byte
	OwnershipProofNonce []byte
}

// Z0gAgentOffer is an auto generated low-level Go binding around an user-defined struct.
type Z0gAgentOffer struct {
	Clone bool
	Proof OwnershipProof
}

// Z0gNamesEntry is an auto generated low-level Go binding around an user-defined struct.
type Z0gNamesEntry struct {
	Owner      common.Address
	Name       string
	Key        []byte
	Generation uint32
}

// ServingMetaData contains all meta data concerning the Serving contract.
var ServingMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"address\",\"name\":\"provider\",\"type\":\"address\"}],\"name\":\"ServiceNotExist\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"provider\",\"type\":\"address\"}],\"name\":\"getService\",\"outputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"provider\",\"type\":\"address\"},{\"internalType\":\"string\",\"name\":\"serviceType\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"url\",\"type\":\"string\"},{\"internalType\":\"uint256\",\"name\":\"inputPrice\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"outputPrice\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"updatedAt\",\"type\":\"uint256\"},{\"internalType\":\"string\",\"name\":\"model\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"verifiability\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"additionalInfo\",\"type\":\"string\"},{\"internalType\":\"address\",\"name\":\"teeSignerAddress\",\"type\":\"address\"},{\"internalType\":\"bool\",\"name\":\"teeSignerAcknowledged\",\"type\":\"bool\"}],\"internalType\":\"structServing.Service\",\"name\":\"\",\"type\":\"tuple\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"provider\",\"type\":\"address\"},{\"internalType\":\"string\",\"name\":\"serviceType\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"url\",\"type\":\"string\"},{\"internalType\":\"uint256\",\"name\":\"inputPrice\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"outputPrice\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"updatedAt\",\"type\":\"uint256\"},{\"internalType\":\"string\",\"name\":\"model\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"verifiability\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"additionalInfo\",\"type\":\"string\"},{\"internalType\":\"address\",\"name\":\"teeSignerAddress\",\"type\":\"address\"},{\"internalType\":\"bool\",\"name\":\"teeSignerAcknowledged\",\"type\":\"bool\"}],\"internalType\":\"structServing.Service\",\"name\":\"service\",\"type\":\"tuple\"}],\"name\":\"setService\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"}]",
	ID:  "Serving",
	Bin: "0x6080604052348015600e575f5ffd5b5061093f8061001c5f395ff3fe608060405234801561000f575f5ffd5b5060043610610034575f3560e01c806315a5230214610038578063b336e33614610061575b5f5ffd5b61004b6100463660046104c1565b610076565b6040516100589190610511565b60405180910390f35b61007461006f366004610616565b610473565b005b6100e16040518061016001604052805f6001600160a01b0316815260200160608152602001606081526020015f81526020015f81526020015f81526020016060815260200160608152602001606081526020015f6001600160a01b031681526020015f151581525090565b6001600160a01b038281165f9081526020819052604090205416610127576040516304c76d3f60e11b81526001600160a01b038316600482015260240160405180910390fd5b6001600160a01b038083165f90815260208181526040918290208251610160810190935280549093168252600183018054929392918401916101689061064e565b80601f01602080910402602001604051908101604052809291908181526020018280546101949061064e565b80156101df5780601f106101b6576101008083540402835291602001916101df565b820191905f5260205f20905b8154815290600101906020018083116101c257829003601f168201915b505050505081526020016002820180546101f89061064e565b80601f01602080910402602001604051908101604052809291908181526020018280546102249061064e565b801561026f5780601f106102465761010080835404028352916020019161026f565b820191905f5260205f20905b81548152906001019060200180831161025257829003601f168201915b505050505081526020016003820154815260200160048201548152602001600582015481526020016006820180546102a69061064e565b80601f01602080910402602001604051908101604052809291908181526020018280546102d29061064e565b801561031d5780601f106102f45761010080835404028352916020019161031d565b820191905f5260205f20905b81548152906001019060200180831161030057829003601f168201915b505050505081526020016007820180546103369061064e565b80601f01602080910402602001604051908101604052809291908181526020018280546103629061064e565b80156103ad5780601f10610384576101008083540402835291602001916103ad565b820191905f5260205f20905b81548152906001019060200180831161039057829003601f168201915b505050505081526020016008820180546103c69061064e565b80601f01602080910402602001604051908101604052809291908181526020018280546103f29061064e565b801561043d5780601f106104145761010080835404028352916020019161043d565b820191905f5260205f20905b81548152906001019060200180831161042057829003601f168201915b5050509183525050600991909101546001600160a01b0381166020830152600160a01b900460ff16151560409091015292915050565b805f8061048360208401846104c1565b6001600160a01b0316815260208101919091526040015f206104a58282610817565b505050565b6001600160a01b03811681146104be575f5ffd5b50565b5f602082840312156104d1575f5ffd5b81356104dc816104aa565b9392505050565b5f81518084528060208401602086015e5f602082860101526020601f19601f83011685010191505092915050565b6020815261052b6020820183516001600160a01b03169052565b5f602083015161016060408401526105476101808401826104e3565b90506040840151601f1984830301606085015261056482826104e3565b91505060608401516080840152608084015160a084015260a084015160c084015260c0840151601f198483030160e08501526105a082826104e3565b91505060e0840151601f19848303016101008501526105bf82826104e3565b915050610100840151601f19848303016101208501526105df82826104e3565b9150506101208401516105fe6101408501826001600160a01b03169052565b50610140840151801515610160850152509392505050565b5f60208284031215610626575f5ffd5b813567ffffffffffffffff81111561063c575f5ffd5b820161016081850312156104dc575f5ffd5b600181811c9082168061066257607f821691505b60208210810361068057634e487b7160e01b5f52602260045260245ffd5b50919050565b5f8135610692816104aa565b92915050565b5f5f8335601e198436030181126106ad575f5ffd5b83018035915067ffffffffffffffff8211156106c7575f5ffd5b6020019150368190038213156106db575f5ffd5b9250929050565b634e487b7160e01b5f52604160045260245ffd5b601f8211156104a557828211156104a557805f5260205f20601f840160051c602085101561072157505f5b90810190601f840160051c035f5b81811015610744575f8382015560010161072f565b505050505050565b67ffffffffffffffff831115610764576107646106e2565b61077883610772835461064e565b836106f6565b5f601f8411600181146107a9575f85156107925750838201355b5f19600387901b1c1916600186901b178355610800565b5f83815260208120601f198716915b828110156107d857868501358255602094850194600190920191016107b8565b50868210156107f4575f1960f88860031b161c19848701351681555b505060018560011b0183555b5050505050565b5f81358015158114610692575f5ffd5b61084061082383610686565b82546001600160a01b0319166001600160a01b0391909116178255565b61084d6020830183610698565b61085b81836001860161074c565b505061086a6040830183610698565b61087881836002860161074c565b5050606082013560038201556080820135600482015560a082013560058201556108a560c0830183610698565b6108b381836006860161074c565b50506108c260e0830183610698565b6108d081836007860161074c565b50506108e0610100830183610698565b6108ee81836008860161074c565b5050600981016109046108236101208501610686565b6104a56109146101408501610807565b82805460ff60a01b191691151560a01b60ff60a01b1691909117905556fea164736f6c6343000827000a",
}

// Serving is an auto generated Go binding around an Ethereum contract.
type Serving struct {
	abi abi.ABI
}

// NewServing creates a new instance of Serving.
func NewServing() *Serving {
	parsed, err := ServingMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &Serving{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *Serving) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackGetService is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x15a52302.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function getService(address provider) view returns((address,string,string,uint256,uint256,uint256,string,string,string,address,bool))
func (serving *Serving) PackGetService(provider common.Address) []byte {
	enc, err := serving.abi.Pack("getService", provider)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGetService is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x15a52302.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function getService(address provider) view returns((address,string,string,uint256,uint256,uint256,string,string,string,address,bool))
func (serving *Serving) TryPackGetService(provider common.Address) ([]byte, error) {
	return serving.abi.Pack("getService", provider)
}

// UnpackGetService is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x15a52302.
//
// Solidity: function getService(address provider) view returns((address,string,string,uint256,uint256,uint256,string,string,string,address,bool))
func (serving *Serving) UnpackGetService(data []byte) (ServingService, error) {
	out, err := serving.abi.Unpack("getService", data)
	if err != nil {
		return *new(ServingService), err
	}
	out0 := *abi.ConvertType(out[0], new(ServingService)).(*ServingService)
	return out0, nil
}

// PackSetService is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb336e336.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function setService((address,string,string,uint256,uint256,uint256,string,string,string,address,bool) service) returns()
func (serving *Serving) PackSetService(service ServingService) []byte {
	enc, err := serving.abi.Pack("setService", service)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSetService is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb336e336.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function setService((address,string,string,uint256,uint256,uint256,string,string,string,address,bool) service) returns()
func (serving *Serving) TryPackSetService(service ServingService) ([]byte, error) {
	return serving.abi.Pack("setService", service)
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (serving *Serving) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], serving.abi.Errors["ServiceNotExist"].ID.Bytes()[:4]) {
		return serving.UnpackServiceNotExistError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// ServingServiceNotExist represents a ServiceNotExist error raised by the Serving contract.
type ServingServiceNotExist struct {
	Provider common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ServiceNotExist(address provider)
func ServingServiceNotExistErrorID() common.Hash {
	return common.HexToHash("0x098eda7e9e607340b7e131fc6707f124cda68e8f480f8ac15eec7f40449fa80a")
}

// UnpackServiceNotExistError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ServiceNotExist(address provider)
func (serving *Serving) UnpackServiceNotExistError(raw []byte) (*ServingServiceNotExist, error) {
	out := new(ServingServiceNotExist)
	if err := serving.abi.UnpackIntoInterface(out, "ServiceNotExist", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gAgentMetaData contains all meta data concerning the Z0gAgent contract.
var Z0gAgentMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"contractIERC7857DataVerifier\",\"name\":\"verifier_\",\"type\":\"address\"}],\"stateMutability\":\"nonpayable\",\"type\":\"constructor\"},{\"inputs\":[],\"name\":\"NoSuchToken\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NotAllowed\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NotSignedByReceiver\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NotTheOwner\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NothingToRevoke\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"OneProofExpected\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"}],\"name\":\"OwnableInvalidOwner\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"}],\"name\":\"OwnableUnauthorizedAccount\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"ProofForAnotherAction\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"SealedToAnotherKey\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"StaleDataHash\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"ZeroAddress\",\"type\":\"error\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"Approval\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"operator\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bool\",\"name\":\"approved\",\"type\":\"bool\"}],\"name\":\"ApprovalForAll\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"Authorization\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"AuthorizationRevoked\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"indexed\":true,\"internalType\":\"uint256\",\"name\":\"newTokenId\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"}],\"name\":\"Cloned\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"user\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"assistant\",\"type\":\"address\"}],\"name\":\"DelegateAccess\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bytes32\",\"name\":\"dataHash\",\"type\":\"bytes32\"}],\"name\":\"Minted\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bool\",\"name\":\"clone\",\"type\":\"bool\"}],\"name\":\"Offered\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"previousOwner\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"newOwner\",\"type\":\"address\"}],\"name\":\"OwnershipTransferred\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"bytes[]\",\"name\":\"sealedKeys\",\"type\":\"bytes[]\"}],\"name\":\"PublishedSealedKey\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"}],\"name\":\"Transferred\",\"type\":\"event\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"internalType\":\"bool\",\"name\":\"clone\",\"type\":\"bool\"}],\"name\":\"actionId\",\"outputs\":[{\"internalType\":\"bytes32\",\"name\":\"\",\"type\":\"bytes32\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"approve\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"user\",\"type\":\"address\"}],\"name\":\"authorizeUsage\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"user\",\"type\":\"address\"},{\"internalType\":\"bytes\",\"name\":\"sealedKey\",\"type\":\"bytes\"}],\"name\":\"authorizeWithKey\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"authorizedUsersOf\",\"outputs\":[{\"internalType\":\"address[]\",\"name\":\"\",\"type\":\"address[]\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"assistant\",\"type\":\"address\"}],\"name\":\"delegateAccess\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"getApproved\",\"outputs\":[{\"internalType\":\"address\",\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"user\",\"type\":\"address\"}],\"name\":\"getDelegateAccess\",\"outputs\":[{\"internalType\":\"address\",\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"components\":[{\"components\":[{\"internalType\":\"bytes32\",\"name\":\"oldDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes32\",\"name\":\"newDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"nonce\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"encryptedPubKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"proof\",\"type\":\"bytes\"}],\"internalType\":\"structAccessProof\",\"name\":\"accessProof\",\"type\":\"tuple\"},{\"components\":[{\"internalType\":\"enumOracleType\",\"name\":\"oracleType\",\"type\":\"uint8\"},{\"internalType\":\"bytes32\",\"name\":\"oldDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes32\",\"name\":\"newDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"sealedKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"encryptedPubKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"nonce\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"proof\",\"type\":\"bytes\"}],\"internalType\":\"structOwnershipProof\",\"name\":\"ownershipProof\",\"type\":\"tuple\"}],\"internalType\":\"structTransferValidityProof[]\",\"name\":\"proofs\",\"type\":\"tuple[]\"}],\"name\":\"iClone\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"newTokenId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"components\":[{\"components\":[{\"internalType\":\"bytes32\",\"name\":\"oldDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes32\",\"name\":\"newDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"nonce\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"encryptedPubKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"proof\",\"type\":\"bytes\"}],\"internalType\":\"structAccessProof\",\"name\":\"accessProof\",\"type\":\"tuple\"},{\"components\":[{\"internalType\":\"enumOracleType\",\"name\":\"oracleType\",\"type\":\"uint8\"},{\"internalType\":\"bytes32\",\"name\":\"oldDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes32\",\"name\":\"newDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"sealedKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"encryptedPubKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"nonce\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"proof\",\"type\":\"bytes\"}],\"internalType\":\"structOwnershipProof\",\"name\":\"ownershipProof\",\"type\":\"tuple\"}],\"internalType\":\"structTransferValidityProof[]\",\"name\":\"proofs\",\"type\":\"tuple[]\"}],\"name\":\"iTransfer\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"intelligentDataOf\",\"outputs\":[{\"components\":[{\"internalType\":\"string\",\"name\":\"dataDescription\",\"type\":\"string\"},{\"internalType\":\"bytes32\",\"name\":\"dataHash\",\"type\":\"bytes32\"}],\"internalType\":\"structIntelligentData[]\",\"name\":\"data\",\"type\":\"tuple[]\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"operator\",\"type\":\"address\"}],\"name\":\"isApprovedForAll\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"string\",\"name\":\"dataDescription\",\"type\":\"string\"},{\"internalType\":\"bytes32\",\"name\":\"dataHash\",\"type\":\"bytes32\"}],\"internalType\":\"structIntelligentData\",\"name\":\"data\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"sealedKey\",\"type\":\"bytes\"}],\"name\":\"mint\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"name\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"internalType\":\"bool\",\"name\":\"clone\",\"type\":\"bool\"},{\"components\":[{\"internalType\":\"enumOracleType\",\"name\":\"oracleType\",\"type\":\"uint8\"},{\"internalType\":\"bytes32\",\"name\":\"oldDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes32\",\"name\":\"newDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"sealedKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"encryptedPubKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"nonce\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"proof\",\"type\":\"bytes\"}],\"internalType\":\"structOwnershipProof\",\"name\":\"proof\",\"type\":\"tuple\"}],\"name\":\"offer\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"}],\"name\":\"offerTo\",\"outputs\":[{\"components\":[{\"internalType\":\"bool\",\"name\":\"clone\",\"type\":\"bool\"},{\"components\":[{\"internalType\":\"enumOracleType\",\"name\":\"oracleType\",\"type\":\"uint8\"},{\"internalType\":\"bytes32\",\"name\":\"oldDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes32\",\"name\":\"newDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"sealedKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"encryptedPubKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"nonce\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"proof\",\"type\":\"bytes\"}],\"internalType\":\"structOwnershipProof\",\"name\":\"proof\",\"type\":\"tuple\"}],\"internalType\":\"structZ0gAgent.Offer\",\"name\":\"\",\"type\":\"tuple\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"owner\",\"outputs\":[{\"internalType\":\"address\",\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"ownerOf\",\"outputs\":[{\"internalType\":\"address\",\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"renounceOwnership\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"user\",\"type\":\"address\"}],\"name\":\"revokeAuthorization\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"user\",\"type\":\"address\"}],\"name\":\"sealedKeyOf\",\"outputs\":[{\"internalType\":\"bytes\",\"name\":\"\",\"type\":\"bytes\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"operator\",\"type\":\"address\"},{\"internalType\":\"bool\",\"name\":\"approved\",\"type\":\"bool\"}],\"name\":\"setApprovalForAll\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes4\",\"name\":\"id\",\"type\":\"bytes4\"}],\"name\":\"supportsInterface\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"symbol\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"totalMinted\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"newOwner\",\"type\":\"address\"}],\"name\":\"transferOwnership\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"verifier\",\"outputs\":[{\"internalType\":\"contractIERC7857DataVerifier\",\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\",\"type\":\"function\"}]",
	ID:  "Z0gAgent",
	Bin: "0x60a060405234801561000f575f5ffd5b50604051612c93380380612c9383398101604081905261002e916100bd565b338061005357604051631e4fbdf760e01b81525f600482015260240160405180910390fd5b61005c8161006e565b506001600160a01b03166080526100ea565b5f80546001600160a01b038381166001600160a01b0319831681178455604051919092169283917f8be0079c531659141344cd1fd0a4f28419497f9722a3daafe3b4186f6b6457e09190a35050565b5f602082840312156100cd575f5ffd5b81516001600160a01b03811681146100e3575f5ffd5b9392505050565b608051612b8a6101095f395f818161028e01526114ba0152612b8a5ff3fe608060405234801561000f575f5ffd5b50600436106101a1575f3560e01c80638da5cb5b116100f3578063c3612ef711610093578063e985e9c51161006e578063e985e9c514610400578063f2fde38b1461042d578063f51ac3c114610440578063fa83d14e14610453575f5ffd5b8063c3612ef7146103c7578063e77dc013146103da578063e915c38a146103ed575f5ffd5b8063a22cb465116100ce578063a22cb46514610385578063a2309ff814610398578063b0654873146103a1578063bbebae41146103b4575f5ffd5b80638da5cb5b1461033f57806395d89b411461034f57806398bd57de14610372575f5ffd5b80632b7ac3f31161015e578063715018a611610139578063715018a6146102e357806374233d63146102eb57806374a59e491461030c5780637ac7b3581461031f575f5ffd5b80632b7ac3f314610289578063393df216146102b05780636352211e146102d0575f5ffd5b806301ffc9a7146101a557806306fdde03146101cd578063081812fc14610201578063095ea7b31461022c5780630e592fdd146102415780631aeb542f14610269575b5f5ffd5b6101b86101b3366004611af1565b610466565b60405190151581526020015b60405180910390f35b6101f4604051806040016040528060088152602001671e8c19c810da185d60c21b81525081565b6040516101c49190611b46565b61021461020f366004611b58565b6104b7565b6040516001600160a01b0390911681526020016101c4565b61023f61023a366004611b83565b6104d1565b005b61021461024f366004611bad565b60036020525f90815260409020546001600160a01b031681565b61027c610277366004611b58565b610592565b6040516101c49190611bc8565b6102147f000000000000000000000000000000000000000000000000000000000000000081565b6102c36102be366004611b58565b6105a8565b6040516101c49190611c13565b6102146102de366004611b58565b6106ba565b61023f6106c4565b6102fe6102f9366004611c99565b6106d7565b6040519081526020016101c4565b6102fe61031a366004611d18565b610741565b61033261032d366004611d83565b61080c565b6040516101c49190611de5565b5f546001600160a01b0316610214565b6101f4604051806040016040528060048152602001635a30474360e01b81525081565b61023f610380366004611bad565b610af0565b61023f610393366004611ea0565b610b46565b6102fe60015481565b61023f6103af366004611ed3565b610bb1565b61023f6103c2366004611f59565b610c4f565b61023f6103d5366004611d83565b610c9f565b61023f6103e8366004611fb0565b610e23565b6102fe6103fb366004611ed3565b610f93565b6101b861040e366004612019565b600260209081525f928352604080842090915290825290205460ff1681565b61023f61043b366004611bad565b611057565b6101f461044e366004611d83565b611099565b61023f610461366004611d83565b61114e565b5f6001600160e01b0319821663772d293760e11b148061049657506001600160e01b03198216632a862dd560e21b145b806104b157506301ffc9a760e01b6001600160e01b03198316145b92915050565b5f6104c1826111fa565b546001600160a01b031692915050565b5f6104db826106ba565b9050336001600160a01b0382161480159061051957506001600160a01b0381165f90815260026020908152604080832033845290915290205460ff16155b1561053757604051631eb49d6d60e11b815260040160405180910390fd5b82610541836111fa565b80546001600160a01b0319166001600160a01b03928316179055604051839185811691908416907f8c5be1e5ebec7d5bd14f71427d1e84f3dd0314c0f7b2291e5b200ac8c7c3b925905f90a4505050565b60606104b16105a0836111fa565b600101611221565b604080516001808252818301909252606091816020015b60408051808201909152606081525f60208201528152602001906001900390816105bf5790505090506105f182611234565b6001016040518060400160405290815f8201805461060e90612059565b80601f016020809104026020016040519081016040528092919081815260200182805461063a90612059565b80156106855780601f1061065c57610100808354040283529160200191610685565b820191905f5260205f20905b81548152906001019060200180831161066857829003601f168201915b50505050508152602001600182015481525050815f815181106106aa576106aa612091565b6020026020010181905250919050565b5f6104c182611234565b6106cc61126e565b6106d55f61129a565b565b5f4630846106e486611234565b600301546040805160208101959095526001600160a01b039384169085015260608401919091526080830152851660a082015282151560c082015260e0016040516020818303038152906040528051906020012090509392505050565b5f61074a61126e565b60015f8154610758906120b9565b9182905550905061076984806120d1565b5f8381526004602052604090206001019161078591908361217d565b506107cb8133866020013586868080601f0160208091040260200160405190810160405280939291908181526020018383808284375f920191909152506112e992505050565b6040516020808601358252339183917f735d687607ce9e35b73121f5b238c4cd2854db103741adba51d670bb706051cc910160405180910390a39392505050565b610814611a50565b61081d836111fa565b6001600160a01b0383165f908152600491909101602090815260409182902082518084018452815460ff90811615158252845160e081019095526001808401805493969495870194939092849291169081111561087c5761087c611db1565b600181111561088d5761088d611db1565b815260200160018201548152602001600282015481526020016003820180546108b590612059565b80601f01602080910402602001604051908101604052809291908181526020018280546108e190612059565b801561092c5780601f106109035761010080835404028352916020019161092c565b820191905f5260205f20905b81548152906001019060200180831161090f57829003601f168201915b5050505050815260200160048201805461094590612059565b80601f016020809104026020016040519081016040528092919081815260200182805461097190612059565b80156109bc5780601f10610993576101008083540402835291602001916109bc565b820191905f5260205f20905b81548152906001019060200180831161099f57829003601f168201915b505050505081526020016005820180546109d590612059565b80601f0160208091040260200160405190810160405280929190818152602001828054610a0190612059565b8015610a4c5780601f10610a2357610100808354040283529160200191610a4c565b820191905f5260205f20905b815481529060010190602001808311610a2f57829003601f168201915b50505050508152602001600682018054610a6590612059565b80601f0160208091040260200160405190810160405280929190818152602001828054610a9190612059565b8015610adc5780601f10610ab357610100808354040283529160200191610adc565b820191905f5260205f20905b815481529060010190602001808311610abf57829003601f168201915b505050919092525050509052509392505050565b335f8181526003602052604080822080546001600160a01b0319166001600160a01b03861690811790915590519092917f57a5f7ce01affd949c0efd1484fd811d31ff5c8ca21c7006f5f4de7292f26de491a350565b335f8181526002602090815260408083206001600160a01b03871680855290835292819020805460ff191686151590811790915590519081529192917f17307eab39ab6107e8899845ad3d59bd9653f200f220920489ca2b5937696c31910160405180910390a35050565b5f610bbf85855f8686611320565b5f858152600460209081526040918290205491518781529293506001600160a01b03888116939216917f0ea8df787dde63a7bdc34d17097adf25749a3521f660e92dabdff8d6ee91d18a910160405180910390a35f848152600460205260408120600301805491610c2f836120b9565b9190505550610c488486836020015184604001516112e9565b5050505050565b610c59848461114e565b610c99848484848080601f0160208091040260200160405190810160405280939291908181526020018383808284375f920191909152506116d192505050565b50505050565b8133610caa826106ba565b6001600160a01b031614610cd1576040516336b6b89560e01b815260040160405180910390fd5b5f610cdb846111fa565b9050610cea6001820184611795565b158015610d1d57506001600160a01b0383165f90815260048201602052604090206007018054610d1990612059565b1590505b15610d3b5760405163200c44cf60e21b815260040160405180910390fd5b6001600160a01b0383163314610d6d576001600160a01b0383165f9081526003820160205260408120610d6d91611aa6565b6001600160a01b0383165f908152600480830160205260408220805460ff199081168255600182018054909116815560028201849055600382018490559092918290610dbb90850182611aa6565b610dc8600483015f611aa6565b610dd5600583015f611aa6565b610de2600683015f611aa6565b50506040518692506001600160a01b038616915033907fd1662978c81e15f621e7a38524048493c6e86d91a24a29619d164bef0a8d0a98905f90a450505050565b8233610e2e826106ba565b6001600160a01b031614610e55576040516336b6b89560e01b815260040160405180910390fd5b6040518060400160405280841515815260200183610e7290612332565b9052610e7d856111fa565b6001600160a01b0387165f908152600491909101602090815260409091208251815490151560ff199182161782559183015180516001808401805494959394909384929116908381811115610ed457610ed4611db1565b0217905550602082015160018201556040820151600282015560608201516003820190610f019082612417565b5060808201516004820190610f169082612417565b5060a08201516005820190610f2b9082612417565b5060c08201516006820190610f409082612417565b505050905050846001600160a01b0316847f176ac9e151f75238f4a7052eded13ba532d1252fe7c86e7400ad08e19db0083c85604051610f84911515815260200190565b60405180910390a35050505050565b5f5f610fa3868660018787611320565b905060015f8154610fb3906120b9565b91829055505f868152600460205260408082208383529120919350600191820191610fdf9101826124cc565b505f858152600460209081526040918290205482516001600160a01b03918216815290891691810191909152839187917f40b442ee2bb535802063305b95f127b5101e5fce261a5dec9379683eaaad8cdb910160405180910390a361104e8287836020015184604001516112e9565b50949350505050565b61105f61126e565b6001600160a01b03811661108d57604051631e4fbdf760e01b81525f60048201526024015b60405180910390fd5b6110968161129a565b50565b60606110a4836111fa565b6001600160a01b0383165f9081526003919091016020526040902080546110ca90612059565b80601f01602080910402602001604051908101604052809291908181526020018280546110f690612059565b80156111415780601f1061111857610100808354040283529160200191611141565b820191905f5260205f20905b81548152906001019060200180831161112457829003601f168201915b5050505050905092915050565b8133611159826106ba565b6001600160a01b031614611180576040516336b6b89560e01b815260040160405180910390fd5b6001600160a01b0382166111a75760405163d92e233d60e01b815260040160405180910390fd5b6111bd826111b4856111fa565b600101906117a9565b5060405183906001600160a01b0384169033907f8a1c60ca1a16acd72d841a74fa5905de3938132b0b2ff6cb385a7e69af345fc9905f90a4505050565b5f5f61120583611234565b60038101545f9081526004909101602052604090209392505050565b60605f61122d836117bd565b9392505050565b5f81815260046020526040902080546001600160a01b0316611269576040516329b490ad60e01b815260040160405180910390fd5b919050565b5f546001600160a01b031633146106d55760405163118cdaa760e01b8152336004820152602401611084565b5f80546001600160a01b038381166001600160a01b0319831681178455604051919092169283917f8be0079c531659141344cd1fd0a4f28419497f9722a3daafe3b4186f6b6457e09190a35050565b5f84815260046020526040902080546001600160a01b0319166001600160a01b038516178155600201829055610c998484836116d1565b61136e6040518061010001604052805f81526020015f81526020016060815260200160608152602001606081526020015f6001600160a01b0316815260200160608152602001606081525090565b6001600160a01b0386166113955760405163d92e233d60e01b815260040160405180910390fd5b600182146113b65760405163117f58f360e31b815260040160405180910390fd5b6113bf85611816565b158015611406575061140486868686865f8181106113df576113df612091565b90506020028101906113f1919061258c565b6113ff9060208101906125aa565b61187c565b155b1561142457604051631eb49d6d60e11b815260040160405180910390fd5b61142d856111fa565b6001600160a01b0387165f908152600491820160205260408120805460ff199081168255600182018054909116815560028201839055600382018390559092829061147a90850182611aa6565b611487600483015f611aa6565b611494600583015f611aa6565b6114a1600683015f611aa6565b5050604051636fb1808b60e11b81526001600160a01b037f000000000000000000000000000000000000000000000000000000000000000016925063df63011691506114f390869086906004016126f8565b5f604051808303815f875af115801561150e573d5f5f3e3d5ffd5b505050506040513d5f823e601f3d908101601f191682016040526115359190810190612880565b5f8151811061154657611546612091565b6020026020010151905060045f8681526020019081526020015f2060010160010154815f01511461158a5760405163513f301160e01b815260040160405180910390fd5b5f6115968787876106d7565b9050808260c001516115a790612a5c565b1415806115c15750808260e001516115be90612a5c565b14155b156115df57604051632f6088d160e21b815260040160405180910390fd5b866001600160a01b03168260a001516001600160a01b03161415801561162557506001600160a01b038088165f9081526003602052604090205460a08401518216911614155b1561164357604051634547561160e11b815260040160405180910390fd5b5f8260800151515f1461166e57826080015180519060200120836060015180519060200120146116a6565b82606001515160401480156116a65750876001600160a01b031661169b8460600151805160209091012090565b6001600160a01b0316145b9050806116c6576040516323011d0560e01b815260040160405180910390fd5b505095945050505050565b806116db846111fa565b6001600160a01b0384165f90815260039190910160205260409020906117019082612417565b506040805160018082528183019092525f91816020015b606081526020019060019003908161171857905050905081815f8151811061174257611742612091565b602002602001018190525083836001600160a01b03167f77ac1306adadb66d303dd0baa0534083040b337a1212922215a3ccbaf6fec56c836040516117879190612a7f565b60405180910390a350505050565b5f61122d836001600160a01b038416611921565b5f61122d836001600160a01b038416611a04565b6060815f0180548060200260200160405190810160405280929190818152602001828054801561180a57602002820191905f5260205f20905b8154815260200190600101908083116117f6575b50505050509050919050565b5f5f611821836106ba565b9050336001600160a01b038216148061184b575061183e836111fa565b546001600160a01b031633145b8061122d57506001600160a01b03165f90815260026020908152604080832033845290915290205460ff1692915050565b5f5f611887856111fa565b6001600160a01b0387165f81815260049290920160205260409091209150331480156118ba5750805460ff161515841515145b80156118d357506118ce60c08401846120d1565b151590505b801561191757506118e760c08401846120d1565b6040516118f5929190612ad6565b6040519081900381209061190d906007840190612ae5565b6040518091039020145b9695505050505050565b5f81815260018301602052604081205480156119fb575f611943600183612b56565b85549091505f9061195690600190612b56565b90508082146119b5575f865f01828154811061197457611974612091565b905f5260205f200154905080875f01848154811061199457611994612091565b5f918252602080832090910192909255918252600188019052604090208390555b85548690806119c6576119c6612b69565b600190038181905f5260205f20015f90559055856001015f8681526020019081526020015f205f9055600193505050506104b1565b5f9150506104b1565b5f818152600183016020526040812054611a4957508154600181810184555f8481526020808220909301849055845484825282860190935260409020919091556104b1565b505f6104b1565b60405180604001604052805f15158152602001611aa16040805160e08101909152805f81526020015f81526020015f8152602001606081526020016060815260200160608152602001606081525090565b905290565b508054611ab290612059565b5f825580601f10611ac1575050565b601f0160209004905f5260205f20906106d591905f5b80821115611aec575f81840155600101611ad7565b505050565b5f60208284031215611b01575f5ffd5b81356001600160e01b03198116811461122d575f5ffd5b5f81518084528060208401602086015e5f602082860101526020601f19601f83011685010191505092915050565b602081525f61122d6020830184611b18565b5f60208284031215611b68575f5ffd5b5035919050565b6001600160a01b0381168114611096575f5ffd5b5f5f60408385031215611b94575f5ffd5b8235611b9f81611b6f565b946020939093013593505050565b5f60208284031215611bbd575f5ffd5b813561122d81611b6f565b602080825282518282018190525f918401906040840190835b81811015611c085783516001600160a01b0316835260209384019390920191600101611be1565b509095945050505050565b5f602082016020835280845180835260408501915060408160051b8601019250602086015f5b82811015611c7e57603f198786030184528151805160408752611c5f6040880182611b18565b6020928301519783019790975250938401939190910190600101611c39565b50929695505050505050565b80358015158114611269575f5ffd5b5f5f5f60608486031215611cab575f5ffd5b8335611cb681611b6f565b925060208401359150611ccb60408501611c8a565b90509250925092565b5f5f83601f840112611ce4575f5ffd5b5081356001600160401b03811115611cfa575f5ffd5b602083019150836020828501011115611d11575f5ffd5b9250929050565b5f5f5f60408486031215611d2a575f5ffd5b83356001600160401b03811115611d3f575f5ffd5b840160408187031215611d50575f5ffd5b925060208401356001600160401b03811115611d6a575f5ffd5b611d7686828701611cd4565b9497909650939450505050565b5f5f60408385031215611d94575f5ffd5b823591506020830135611da681611b6f565b809150509250929050565b634e487b7160e01b5f52602160045260245ffd5b60028110611de157634e487b7160e01b5f52602160045260245ffd5b9052565b602081528151151560208201525f6020830151604080840152611e0c606084018251611dc5565b60208101516080840152604081015160a0840152606081015160e060c0850152611e3a610140850182611b18565b90506080820151605f198583030160e0860152611e578282611b18565b91505060a0820151605f1985830301610100860152611e768282611b18565b91505060c08201519150605f1984820301610120850152611e978183611b18565b95945050505050565b5f5f60408385031215611eb1575f5ffd5b8235611ebc81611b6f565b9150611eca60208401611c8a565b90509250929050565b5f5f5f5f60608587031215611ee6575f5ffd5b8435611ef181611b6f565b93506020850135925060408501356001600160401b03811115611f12575f5ffd5b8501601f81018713611f22575f5ffd5b80356001600160401b03811115611f37575f5ffd5b8760208260051b8401011115611f4b575f5ffd5b949793965060200194505050565b5f5f5f5f60608587031215611f6c575f5ffd5b843593506020850135611f7e81611b6f565b925060408501356001600160401b03811115611f98575f5ffd5b611fa487828801611cd4565b95989497509550505050565b5f5f5f5f60808587031215611fc3575f5ffd5b8435611fce81611b6f565b935060208501359250611fe360408601611c8a565b915060608501356001600160401b03811115611ffd575f5ffd5b850160e0818803121561200e575f5ffd5b939692955090935050565b5f5f6040838503121561202a575f5ffd5b823561203581611b6f565b91506020830135611da681611b6f565b634e487b7160e01b5f52604160045260245ffd5b600181811c9082168061206d57607f821691505b60208210810361208b57634e487b7160e01b5f52602260045260245ffd5b50919050565b634e487b7160e01b5f52603260045260245ffd5b634e487b7160e01b5f52601160045260245ffd5b5f600182016120ca576120ca6120a5565b5060010190565b5f5f8335601e198436030181126120e6575f5ffd5b8301803591506001600160401b038211156120ff575f5ffd5b602001915036819003821315611d11575f5ffd5b601f821115611aec5782821115611aec57805f5260205f20601f840160051c602085101561213e57505f5b90810190601f840160051c035f5b81811015612161575f8382015560010161214c565b505050505050565b5f19600383901b1c191660019190911b1790565b6001600160401b0383111561219457612194612045565b6121a8836121a28354612059565b83612113565b5f601f8411600181146121d4575f85156121c25750838201355b6121cc8682612169565b845550610c48565b5f83815260208120601f198716915b8281101561220357868501358255602094850194600190920191016121e3565b508682101561221f575f1960f88860031b161c19848701351681555b505060018560011b0183555050505050565b60405160e081016001600160401b038111828210171561225357612253612045565b60405290565b60405161010081016001600160401b038111828210171561225357612253612045565b604051601f8201601f191681016001600160401b03811182821017156122a4576122a4612045565b604052919050565b803560028110611269575f5ffd5b5f6001600160401b038211156122d2576122d2612045565b50601f01601f191660200190565b5f82601f8301126122ef575f5ffd5b81356123026122fd826122ba565b61227c565b818152846020838601011115612316575f5ffd5b816020850160208301375f918101602001919091529392505050565b5f60e08236031215612342575f5ffd5b61234a612231565b612353836122ac565b8152602083810135908201526040808401359082015260608301356001600160401b03811115612381575f5ffd5b61238d368286016122e0565b60608301525060808301356001600160401b038111156123ab575f5ffd5b6123b7368286016122e0565b60808301525060a08301356001600160401b038111156123d5575f5ffd5b6123e1368286016122e0565b60a08301525060c08301356001600160401b038111156123ff575f5ffd5b61240b368286016122e0565b60c08301525092915050565b81516001600160401b0381111561243057612430612045565b6124448161243e8454612059565b84612113565b6020601f821160018114612471575f831561245f5750848201515b6124698482612169565b855550610c48565b5f84815260208120601f198516915b828110156124a05787850151825560209485019460019092019101612480565b50848210156124bd57868401515f19600387901b60f8161c191681555b50505050600190811b01905550565b8181036124d7575050565b6124e18254612059565b6001600160401b038111156124f8576124f8612045565b6125068161243e8454612059565b5f601f821160018114612529575f831561245f5750848201546124698482612169565b5f8581526020808220868352908220601f198616925b8381101561255f578286015482556001958601959091019060200161253f565b508583101561257c57818501545f19600388901b60f8161c191681555b5050505050600190811b01905550565b5f8235603e198336030181126125a0575f5ffd5b9190910192915050565b5f823560de198336030181126125a0575f5ffd5b5f5f8335601e198436030181126125d3575f5ffd5b83016020810192503590506001600160401b038111156125f1575f5ffd5b803603821315611d11575f5ffd5b81835281816020850137505f828201602090810191909152601f909101601f19169091010190565b5f823560de1983360301811261263b575f5ffd5b90910192915050565b61265682612651836122ac565b611dc5565b60208181013590830152604080820135908301525f61267860608301836125be565b60e0606086015261268d60e0860182846125ff565b91505061269d60808401846125be565b85830360808701526126b08382846125ff565b925050506126c160a08401846125be565b85830360a08701526126d48382846125ff565b925050506126e560c08401846125be565b85830360c08701526119178382846125ff565b602080825281018290525f6040600584901b830181019083018583603e1936839003015b8782101561281b57868503603f19018452823581811261273a575f5ffd5b8901803536829003609e19018112612750575f5ffd5b60408088529082018035888301526020810135606089015290612775908201826125be565b60a060808a015261278a60e08a0182846125ff565b91505061279a60608301836125be565b898303603f190160a08b01526127b18382846125ff565b925050506127c260808301836125be565b898303603f190160c08b015292506127db8284836125ff565b925050506127ec6020830183612627565b915086810360208801526128008183612644565b9650505060208301925060208401935060018201915061271c565b5092979650505050505050565b5f82601f830112612837575f5ffd5b81516128456122fd826122ba565b818152846020838601011115612859575f5ffd5b8160208501602083015e5f918101602001919091529392505050565b805161126981611b6f565b5f60208284031215612890575f5ffd5b81516001600160401b038111156128a5575f5ffd5b8201601f810184136128b5575f5ffd5b80516001600160401b038111156128ce576128ce612045565b8060051b6128de6020820161227c565b918252602081840181019290810190878411156128f9575f5ffd5b6020850192505b83831015612a515782516001600160401b0381111561291d575f5ffd5b8501610100818a03601f19011215612933575f5ffd5b61293b612259565b602082810151825260408301519082015260608201516001600160401b03811115612964575f5ffd5b6129738b602083860101612828565b60408301525060808201516001600160401b03811115612991575f5ffd5b6129a08b602083860101612828565b60608301525060a08201516001600160401b038111156129be575f5ffd5b6129cd8b602083860101612828565b6080830152506129df60c08301612875565b60a082015260e08201516001600160401b038111156129fc575f5ffd5b612a0b8b602083860101612828565b60c0830152506101008201516001600160401b03811115612a2a575f5ffd5b612a398b602083860101612828565b60e08301525083525060209283019290910190612900565b979650505050505050565b8051602080830151919081101561208b575f1960209190910360031b1b16919050565b5f602082016020835280845180835260408501915060408160051b8601019250602086015f5b82811015611c7e57603f19878603018452612ac1858351611b18565b94506020938401939190910190600101612aa5565b818382375f9101908152919050565b5f5f8354612af281612059565b600182168015612b095760018114612b1e57612b4b565b60ff1983168652811515820286019350612b4b565b865f5260205f205f5b83811015612b4357815488820152600190910190602001612b27565b505081860193505b509195945050505050565b818103818111156104b1576104b16120a5565b634e487b7160e01b5f52603160045260245ffdfea164736f6c6343000827000a",
}

// Z0gAgent is an auto generated Go binding around an Ethereum contract.
type Z0gAgent struct {
	abi abi.ABI
}

// NewZ0gAgent creates a new instance of Z0gAgent.
func NewZ0gAgent() *Z0gAgent {
	parsed, err := Z0gAgentMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &Z0gAgent{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *Z0gAgent) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackConstructor is the Go binding used to pack the parameters required for
// contract deployment.
//
// Solidity: constructor(address verifier_) returns()
func (z0gAgent *Z0gAgent) PackConstructor(verifier_ common.Address) []byte {
	enc, err := z0gAgent.abi.Pack("", verifier_)
	if err != nil {
		panic(err)
	}
	return enc
}

// PackActionId is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x74233d63.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function actionId(address to, uint256 tokenId, bool clone) view returns(bytes32)
func (z0gAgent *Z0gAgent) PackActionId(to common.Address, tokenId *big.Int, clone bool) []byte {
	enc, err := z0gAgent.abi.Pack("actionId", to, tokenId, clone)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackActionId is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x74233d63.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function actionId(address to, uint256 tokenId, bool clone) view returns(bytes32)
func (z0gAgent *Z0gAgent) TryPackActionId(to common.Address, tokenId *big.Int, clone bool) ([]byte, error) {
	return z0gAgent.abi.Pack("actionId", to, tokenId, clone)
}

// UnpackActionId is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x74233d63.
//
// Solidity: function actionId(address to, uint256 tokenId, bool clone) view returns(bytes32)
func (z0gAgent *Z0gAgent) UnpackActionId(data []byte) ([32]byte, error) {
	out, err := z0gAgent.abi.Unpack("actionId", data)
	if err != nil {
		return *new([32]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([32]byte)).(*[32]byte)
	return out0, nil
}

// PackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function approve(address to, uint256 tokenId) returns()
func (z0gAgent *Z0gAgent) PackApprove(to common.Address, tokenId *big.Int) []byte {
	enc, err := z0gAgent.abi.Pack("approve", to, tokenId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function approve(address to, uint256 tokenId) returns()
func (z0gAgent *Z0gAgent) TryPackApprove(to common.Address, tokenId *big.Int) ([]byte, error) {
	return z0gAgent.abi.Pack("approve", to, tokenId)
}

// PackAuthorizeUsage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfa83d14e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function authorizeUsage(uint256 tokenId, address user) returns()
func (z0gAgent *Z0gAgent) PackAuthorizeUsage(tokenId *big.Int, user common.Address) []byte {
	enc, err := z0gAgent.abi.Pack("authorizeUsage", tokenId, user)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAuthorizeUsage is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfa83d14e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function authorizeUsage(uint256 tokenId, address user) returns()
func (z0gAgent *Z0gAgent) TryPackAuthorizeUsage(tokenId *big.Int, user common.Address) ([]byte, error) {
	return z0gAgent.abi.Pack("authorizeUsage", tokenId, user)
}

// PackAuthorizeWithKey is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbbebae41.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function authorizeWithKey(uint256 tokenId, address user, bytes sealedKey) returns()
func (z0gAgent *Z0gAgent) PackAuthorizeWithKey(tokenId *big.Int, user common.Address, sealedKey []byte) []byte {
	enc, err := z0gAgent.abi.Pack("authorizeWithKey", tokenId, user, sealedKey)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAuthorizeWithKey is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbbebae41.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function authorizeWithKey(uint256 tokenId, address user, bytes sealedKey) returns()
func (z0gAgent *Z0gAgent) TryPackAuthorizeWithKey(tokenId *big.Int, user common.Address, sealedKey []byte) ([]byte, error) {
	return z0gAgent.abi.Pack("authorizeWithKey", tokenId, user, sealedKey)
}

// PackAuthorizedUsersOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1aeb542f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function authorizedUsersOf(uint256 tokenId) view returns(address[])
func (z0gAgent *Z0gAgent) PackAuthorizedUsersOf(tokenId *big.Int) []byte {
	enc, err := z0gAgent.abi.Pack("authorizedUsersOf", tokenId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAuthorizedUsersOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1aeb542f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function authorizedUsersOf(uint256 tokenId) view returns(address[])
func (z0gAgent *Z0gAgent) TryPackAuthorizedUsersOf(tokenId *big.Int) ([]byte, error) {
	return z0gAgent.abi.Pack("authorizedUsersOf", tokenId)
}

// UnpackAuthorizedUsersOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x1aeb542f.
//
// Solidity: function authorizedUsersOf(uint256 tokenId) view returns(address[])
func (z0gAgent *Z0gAgent) UnpackAuthorizedUsersOf(data []byte) ([]common.Address, error) {
	out, err := z0gAgent.abi.Unpack("authorizedUsersOf", data)
	if err != nil {
		return *new([]common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new([]common.Address)).(*[]common.Address)
	return out0, nil
}

// PackDelegateAccess is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x98bd57de.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function delegateAccess(address assistant) returns()
func (z0gAgent *Z0gAgent) PackDelegateAccess(assistant common.Address) []byte {
	enc, err := z0gAgent.abi.Pack("delegateAccess", assistant)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDelegateAccess is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x98bd57de.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function delegateAccess(address assistant) returns()
func (z0gAgent *Z0gAgent) TryPackDelegateAccess(assistant common.Address) ([]byte, error) {
	return z0gAgent.abi.Pack("delegateAccess", assistant)
}

// PackGetApproved is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x081812fc.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function getApproved(uint256 tokenId) view returns(address)
func (z0gAgent *Z0gAgent) PackGetApproved(tokenId *big.Int) []byte {
	enc, err := z0gAgent.abi.Pack("getApproved", tokenId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGetApproved is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x081812fc.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function getApproved(uint256 tokenId) view returns(address)
func (z0gAgent *Z0gAgent) TryPackGetApproved(tokenId *big.Int) ([]byte, error) {
	return z0gAgent.abi.Pack("getApproved", tokenId)
}

// UnpackGetApproved is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x081812fc.
//
// Solidity: function getApproved(uint256 tokenId) view returns(address)
func (z0gAgent *Z0gAgent) UnpackGetApproved(data []byte) (common.Address, error) {
	out, err := z0gAgent.abi.Unpack("getApproved", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackGetDelegateAccess is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0e592fdd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function getDelegateAccess(address user) view returns(address)
func (z0gAgent *Z0gAgent) PackGetDelegateAccess(user common.Address) []byte {
	enc, err := z0gAgent.abi.Pack("getDelegateAccess", user)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGetDelegateAccess is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0e592fdd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function getDelegateAccess(address user) view returns(address)
func (z0gAgent *Z0gAgent) TryPackGetDelegateAccess(user common.Address) ([]byte, error) {
	return z0gAgent.abi.Pack("getDelegateAccess", user)
}

// UnpackGetDelegateAccess is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x0e592fdd.
//
// Solidity: function getDelegateAccess(address user) view returns(address)
func (z0gAgent *Z0gAgent) UnpackGetDelegateAccess(data []byte) (common.Address, error) {
	out, err := z0gAgent.abi.Unpack("getDelegateAccess", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackIClone is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe915c38a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function iClone(address to, uint256 tokenId, ((bytes32,bytes32,bytes,bytes,bytes),(uint8,bytes32,bytes32,bytes,bytes,bytes,bytes))[] proofs) returns(uint256 newTokenId)
func (z0gAgent *Z0gAgent) PackIClone(to common.Address, tokenId *big.Int, proofs []TransferValidityProof) []byte {
	enc, err := z0gAgent.abi.Pack("iClone", to, tokenId, proofs)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIClone is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe915c38a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function iClone(address to, uint256 tokenId, ((bytes32,bytes32,bytes,bytes,bytes),(uint8,bytes32,bytes32,bytes,bytes,bytes,bytes))[] proofs) returns(uint256 newTokenId)
func (z0gAgent *Z0gAgent) TryPackIClone(to common.Address, tokenId *big.Int, proofs []TransferValidityProof) ([]byte, error) {
	return z0gAgent.abi.Pack("iClone", to, tokenId, proofs)
}

// UnpackIClone is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe915c38a.
//
// Solidity: function iClone(address to, uint256 tokenId, ((bytes32,bytes32,bytes,bytes,bytes),(uint8,bytes32,bytes32,bytes,bytes,bytes,bytes))[] proofs) returns(uint256 newTokenId)
func (z0gAgent *Z0gAgent) UnpackIClone(data []byte) (*big.Int, error) {
	out, err := z0gAgent.abi.Unpack("iClone", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackITransfer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb0654873.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function iTransfer(address to, uint256 tokenId, ((bytes32,bytes32,bytes,bytes,bytes),(uint8,bytes32,bytes32,bytes,bytes,bytes,bytes))[] proofs) returns()
func (z0gAgent *Z0gAgent) PackITransfer(to common.Address, tokenId *big.Int, proofs []TransferValidityProof) []byte {
	enc, err := z0gAgent.abi.Pack("iTransfer", to, tokenId, proofs)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackITransfer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb0654873.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function iTransfer(address to, uint256 tokenId, ((bytes32,bytes32,bytes,bytes,bytes),(uint8,bytes32,bytes32,bytes,bytes,bytes,bytes))[] proofs) returns()
func (z0gAgent *Z0gAgent) TryPackITransfer(to common.Address, tokenId *big.Int, proofs []TransferValidityProof) ([]byte, error) {
	return z0gAgent.abi.Pack("iTransfer", to, tokenId, proofs)
}

// PackIntelligentDataOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x393df216.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function intelligentDataOf(uint256 tokenId) view returns((string,bytes32)[] data)
func (z0gAgent *Z0gAgent) PackIntelligentDataOf(tokenId *big.Int) []byte {
	enc, err := z0gAgent.abi.Pack("intelligentDataOf", tokenId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIntelligentDataOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x393df216.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function intelligentDataOf(uint256 tokenId) view returns((string,bytes32)[] data)
func (z0gAgent *Z0gAgent) TryPackIntelligentDataOf(tokenId *big.Int) ([]byte, error) {
	return z0gAgent.abi.Pack("intelligentDataOf", tokenId)
}

// UnpackIntelligentDataOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x393df216.
//
// Solidity: function intelligentDataOf(uint256 tokenId) view returns((string,bytes32)[] data)
func (z0gAgent *Z0gAgent) UnpackIntelligentDataOf(data []byte) ([]IntelligentData, error) {
	out, err := z0gAgent.abi.Unpack("intelligentDataOf", data)
	if err != nil {
		return *new([]IntelligentData), err
	}
	out0 := *abi.ConvertType(out[0], new([]IntelligentData)).(*[]IntelligentData)
	return out0, nil
}

// PackIsApprovedForAll is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe985e9c5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function isApprovedForAll(address owner, address operator) view returns(bool)
func (z0gAgent *Z0gAgent) PackIsApprovedForAll(owner common.Address, operator common.Address) []byte {
	enc, err := z0gAgent.abi.Pack("isApprovedForAll", owner, operator)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIsApprovedForAll is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe985e9c5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function isApprovedForAll(address owner, address operator) view returns(bool)
func (z0gAgent *Z0gAgent) TryPackIsApprovedForAll(owner common.Address, operator common.Address) ([]byte, error) {
	return z0gAgent.abi.Pack("isApprovedForAll", owner, operator)
}

// UnpackIsApprovedForAll is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe985e9c5.
//
// Solidity: function isApprovedForAll(address owner, address operator) view returns(bool)
func (z0gAgent *Z0gAgent) UnpackIsApprovedForAll(data []byte) (bool, error) {
	out, err := z0gAgent.abi.Unpack("isApprovedForAll", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackMint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x74a59e49.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function mint((string,bytes32) data, bytes sealedKey) returns(uint256 tokenId)
func (z0gAgent *Z0gAgent) PackMint(data IntelligentData, sealedKey []byte) []byte {
	enc, err := z0gAgent.abi.Pack("mint", data, sealedKey)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x74a59e49.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function mint((string,bytes32) data, bytes sealedKey) returns(uint256 tokenId)
func (z0gAgent *Z0gAgent) TryPackMint(data IntelligentData, sealedKey []byte) ([]byte, error) {
	return z0gAgent.abi.Pack("mint", data, sealedKey)
}

// UnpackMint is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x74a59e49.
//
// Solidity: function mint((string,bytes32) data, bytes sealedKey) returns(uint256 tokenId)
func (z0gAgent *Z0gAgent) UnpackMint(data []byte) (*big.Int, error) {
	out, err := z0gAgent.abi.Unpack("mint", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06fdde03.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function name() view returns(string)
func (z0gAgent *Z0gAgent) PackName() []byte {
	enc, err := z0gAgent.abi.Pack("name")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06fdde03.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function name() view returns(string)
func (z0gAgent *Z0gAgent) TryPackName() ([]byte, error) {
	return z0gAgent.abi.Pack("name")
}

// UnpackName is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x06fdde03.
//
// Solidity: function name() view returns(string)
func (z0gAgent *Z0gAgent) UnpackName(data []byte) (string, error) {
	out, err := z0gAgent.abi.Unpack("name", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackOffer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe77dc013.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function offer(address to, uint256 tokenId, bool clone, (uint8,bytes32,bytes32,bytes,bytes,bytes,bytes) proof) returns()
func (z0gAgent *Z0gAgent) PackOffer(to common.Address, tokenId *big.Int, clone bool, proof OwnershipProof) []byte {
	enc, err := z0gAgent.abi.Pack("offer", to, tokenId, clone, proof)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOffer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe77dc013.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function offer(address to, uint256 tokenId, bool clone, (uint8,bytes32,bytes32,bytes,bytes,bytes,bytes) proof) returns()
func (z0gAgent *Z0gAgent) TryPackOffer(to common.Address, tokenId *big.Int, clone bool, proof OwnershipProof) ([]byte, error) {
	return z0gAgent.abi.Pack("offer", to, tokenId, clone, proof)
}

// PackOfferTo is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7ac7b358.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function offerTo(uint256 tokenId, address to) view returns((bool,(uint8,bytes32,bytes32,bytes,bytes,bytes,bytes)))
func (z0gAgent *Z0gAgent) PackOfferTo(tokenId *big.Int, to common.Address) []byte {
	enc, err := z0gAgent.abi.Pack("offerTo", tokenId, to)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOfferTo is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7ac7b358.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function offerTo(uint256 tokenId, address to) view returns((bool,(uint8,bytes32,bytes32,bytes,bytes,bytes,bytes)))
func (z0gAgent *Z0gAgent) TryPackOfferTo(tokenId *big.Int, to common.Address) ([]byte, error) {
	return z0gAgent.abi.Pack("offerTo", tokenId, to)
}

// UnpackOfferTo is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7ac7b358.
//
// Solidity: function offerTo(uint256 tokenId, address to) view returns((bool,(uint8,bytes32,bytes32,bytes,bytes,bytes,bytes)))
func (z0gAgent *Z0gAgent) UnpackOfferTo(data []byte) (Z0gAgentOffer, error) {
	out, err := z0gAgent.abi.Unpack("offerTo", data)
	if err != nil {
		return *new(Z0gAgentOffer), err
	}
	out0 := *abi.ConvertType(out[0], new(Z0gAgentOffer)).(*Z0gAgentOffer)
	return out0, nil
}

// PackOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8da5cb5b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function owner() view returns(address)
func (z0gAgent *Z0gAgent) PackOwner() []byte {
	enc, err := z0gAgent.abi.Pack("owner")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8da5cb5b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function owner() view returns(address)
func (z0gAgent *Z0gAgent) TryPackOwner() ([]byte, error) {
	return z0gAgent.abi.Pack("owner")
}

// UnpackOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8da5cb5b.
//
// Solidity: function owner() view returns(address)
func (z0gAgent *Z0gAgent) UnpackOwner(data []byte) (common.Address, error) {
	out, err := z0gAgent.abi.Unpack("owner", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackOwnerOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6352211e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function ownerOf(uint256 tokenId) view returns(address)
func (z0gAgent *Z0gAgent) PackOwnerOf(tokenId *big.Int) []byte {
	enc, err := z0gAgent.abi.Pack("ownerOf", tokenId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOwnerOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6352211e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function ownerOf(uint256 tokenId) view returns(address)
func (z0gAgent *Z0gAgent) TryPackOwnerOf(tokenId *big.Int) ([]byte, error) {
	return z0gAgent.abi.Pack("ownerOf", tokenId)
}

// UnpackOwnerOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x6352211e.
//
// Solidity: function ownerOf(uint256 tokenId) view returns(address)
func (z0gAgent *Z0gAgent) UnpackOwnerOf(data []byte) (common.Address, error) {
	out, err := z0gAgent.abi.Unpack("ownerOf", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackRenounceOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x715018a6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function renounceOwnership() returns()
func (z0gAgent *Z0gAgent) PackRenounceOwnership() []byte {
	enc, err := z0gAgent.abi.Pack("renounceOwnership")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRenounceOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x715018a6.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function renounceOwnership() returns()
func (z0gAgent *Z0gAgent) TryPackRenounceOwnership() ([]byte, error) {
	return z0gAgent.abi.Pack("renounceOwnership")
}

// PackRevokeAuthorization is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc3612ef7.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function revokeAuthorization(uint256 tokenId, address user) returns()
func (z0gAgent *Z0gAgent) PackRevokeAuthorization(tokenId *big.Int, user common.Address) []byte {
	enc, err := z0gAgent.abi.Pack("revokeAuthorization", tokenId, user)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRevokeAuthorization is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc3612ef7.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function revokeAuthorization(uint256 tokenId, address user) returns()
func (z0gAgent *Z0gAgent) TryPackRevokeAuthorization(tokenId *big.Int, user common.Address) ([]byte, error) {
	return z0gAgent.abi.Pack("revokeAuthorization", tokenId, user)
}

// PackSealedKeyOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf51ac3c1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function sealedKeyOf(uint256 tokenId, address user) view returns(bytes)
func (z0gAgent *Z0gAgent) PackSealedKeyOf(tokenId *big.Int, user common.Address) []byte {
	enc, err := z0gAgent.abi.Pack("sealedKeyOf", tokenId, user)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSealedKeyOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf51ac3c1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function sealedKeyOf(uint256 tokenId, address user) view returns(bytes)
func (z0gAgent *Z0gAgent) TryPackSealedKeyOf(tokenId *big.Int, user common.Address) ([]byte, error) {
	return z0gAgent.abi.Pack("sealedKeyOf", tokenId, user)
}

// UnpackSealedKeyOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xf51ac3c1.
//
// Solidity: function sealedKeyOf(uint256 tokenId, address user) view returns(bytes)
func (z0gAgent *Z0gAgent) UnpackSealedKeyOf(data []byte) ([]byte, error) {
	out, err := z0gAgent.abi.Unpack("sealedKeyOf", data)
	if err != nil {
		return *new([]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([]byte)).(*[]byte)
	return out0, nil
}

// PackSetApprovalForAll is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa22cb465.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function setApprovalForAll(address operator, bool approved) returns()
func (z0gAgent *Z0gAgent) PackSetApprovalForAll(operator common.Address, approved bool) []byte {
	enc, err := z0gAgent.abi.Pack("setApprovalForAll", operator, approved)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSetApprovalForAll is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa22cb465.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function setApprovalForAll(address operator, bool approved) returns()
func (z0gAgent *Z0gAgent) TryPackSetApprovalForAll(operator common.Address, approved bool) ([]byte, error) {
	return z0gAgent.abi.Pack("setApprovalForAll", operator, approved)
}

// PackSupportsInterface is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01ffc9a7.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function supportsInterface(bytes4 id) view returns(bool)
func (z0gAgent *Z0gAgent) PackSupportsInterface(id [4]byte) []byte {
	enc, err := z0gAgent.abi.Pack("supportsInterface", id)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSupportsInterface is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01ffc9a7.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function supportsInterface(bytes4 id) view returns(bool)
func (z0gAgent *Z0gAgent) TryPackSupportsInterface(id [4]byte) ([]byte, error) {
	return z0gAgent.abi.Pack("supportsInterface", id)
}

// UnpackSupportsInterface is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x01ffc9a7.
//
// Solidity: function supportsInterface(bytes4 id) view returns(bool)
func (z0gAgent *Z0gAgent) UnpackSupportsInterface(data []byte) (bool, error) {
	out, err := z0gAgent.abi.Unpack("supportsInterface", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackSymbol is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x95d89b41.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function symbol() view returns(string)
func (z0gAgent *Z0gAgent) PackSymbol() []byte {
	enc, err := z0gAgent.abi.Pack("symbol")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSymbol is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x95d89b41.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function symbol() view returns(string)
func (z0gAgent *Z0gAgent) TryPackSymbol() ([]byte, error) {
	return z0gAgent.abi.Pack("symbol")
}

// UnpackSymbol is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x95d89b41.
//
// Solidity: function symbol() view returns(string)
func (z0gAgent *Z0gAgent) UnpackSymbol(data []byte) (string, error) {
	out, err := z0gAgent.abi.Unpack("symbol", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackTotalMinted is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa2309ff8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalMinted() view returns(uint256)
func (z0gAgent *Z0gAgent) PackTotalMinted() []byte {
	enc, err := z0gAgent.abi.Pack("totalMinted")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalMinted is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa2309ff8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalMinted() view returns(uint256)
func (z0gAgent *Z0gAgent) TryPackTotalMinted() ([]byte, error) {
	return z0gAgent.abi.Pack("totalMinted")
}

// UnpackTotalMinted is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa2309ff8.
//
// Solidity: function totalMinted() view returns(uint256)
func (z0gAgent *Z0gAgent) UnpackTotalMinted(data []byte) (*big.Int, error) {
	out, err := z0gAgent.abi.Unpack("totalMinted", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTransferOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf2fde38b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transferOwnership(address newOwner) returns()
func (z0gAgent *Z0gAgent) PackTransferOwnership(newOwner common.Address) []byte {
	enc, err := z0gAgent.abi.Pack("transferOwnership", newOwner)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransferOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf2fde38b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transferOwnership(address newOwner) returns()
func (z0gAgent *Z0gAgent) TryPackTransferOwnership(newOwner common.Address) ([]byte, error) {
	return z0gAgent.abi.Pack("transferOwnership", newOwner)
}

// PackVerifier is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2b7ac3f3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function verifier() view returns(address)
func (z0gAgent *Z0gAgent) PackVerifier() []byte {
	enc, err := z0gAgent.abi.Pack("verifier")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackVerifier is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2b7ac3f3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function verifier() view returns(address)
func (z0gAgent *Z0gAgent) TryPackVerifier() ([]byte, error) {
	return z0gAgent.abi.Pack("verifier")
}

// UnpackVerifier is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x2b7ac3f3.
//
// Solidity: function verifier() view returns(address)
func (z0gAgent *Z0gAgent) UnpackVerifier(data []byte) (common.Address, error) {
	out, err := z0gAgent.abi.Unpack("verifier", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// Z0gAgentApproval represents a Approval event raised by the Z0gAgent contract.
type Z0gAgentApproval struct {
	From    common.Address
	To      common.Address
	TokenId *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const Z0gAgentApprovalEventName = "Approval"

// ContractEventName returns the user-defined event name.
func (Z0gAgentApproval) ContractEventName() string {
	return Z0gAgentApprovalEventName
}

// UnpackApprovalEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Approval(address indexed from, address indexed to, uint256 indexed tokenId)
func (z0gAgent *Z0gAgent) UnpackApprovalEvent(log *types.Log) (*Z0gAgentApproval, error) {
	event := "Approval"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gAgent.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gAgentApproval)
	if len(log.Data) > 0 {
		if err := z0gAgent.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gAgent.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Z0gAgentApprovalForAll represents a ApprovalForAll event raised by the Z0gAgent contract.
type Z0gAgentApprovalForAll struct {
	Owner    common.Address
	Operator common.Address
	Approved bool
	Raw      *types.Log // Blockchain specific contextual infos
}

const Z0gAgentApprovalForAllEventName = "ApprovalForAll"

// ContractEventName returns the user-defined event name.
func (Z0gAgentApprovalForAll) ContractEventName() string {
	return Z0gAgentApprovalForAllEventName
}

// UnpackApprovalForAllEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ApprovalForAll(address indexed owner, address indexed operator, bool approved)
func (z0gAgent *Z0gAgent) UnpackApprovalForAllEvent(log *types.Log) (*Z0gAgentApprovalForAll, error) {
	event := "ApprovalForAll"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gAgent.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gAgentApprovalForAll)
	if len(log.Data) > 0 {
		if err := z0gAgent.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gAgent.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Z0gAgentAuthorization represents a Authorization event raised by the Z0gAgent contract.
type Z0gAgentAuthorization struct {
	From    common.Address
	To      common.Address
	TokenId *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const Z0gAgentAuthorizationEventName = "Authorization"

// ContractEventName returns the user-defined event name.
func (Z0gAgentAuthorization) ContractEventName() string {
	return Z0gAgentAuthorizationEventName
}

// UnpackAuthorizationEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Authorization(address indexed from, address indexed to, uint256 indexed tokenId)
func (z0gAgent *Z0gAgent) UnpackAuthorizationEvent(log *types.Log) (*Z0gAgentAuthorization, error) {
	event := "Authorization"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gAgent.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gAgentAuthorization)
	if len(log.Data) > 0 {
		if err := z0gAgent.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gAgent.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Z0gAgentAuthorizationRevoked represents a AuthorizationRevoked event raised by the Z0gAgent contract.
type Z0gAgentAuthorizationRevoked struct {
	From    common.Address
	To      common.Address
	TokenId *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const Z0gAgentAuthorizationRevokedEventName = "AuthorizationRevoked"

// ContractEventName returns the user-defined event name.
func (Z0gAgentAuthorizationRevoked) ContractEventName() string {
	return Z0gAgentAuthorizationRevokedEventName
}

// UnpackAuthorizationRevokedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event AuthorizationRevoked(address indexed from, address indexed to, uint256 indexed tokenId)
func (z0gAgent *Z0gAgent) UnpackAuthorizationRevokedEvent(log *types.Log) (*Z0gAgentAuthorizationRevoked, error) {
	event := "AuthorizationRevoked"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gAgent.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gAgentAuthorizationRevoked)
	if len(log.Data) > 0 {
		if err := z0gAgent.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gAgent.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Z0gAgentCloned represents a Cloned event raised by the Z0gAgent contract.
type Z0gAgentCloned struct {
	TokenId    *big.Int
	NewTokenId *big.Int
	From       common.Address
	To         common.Address
	Raw        *types.Log // Blockchain specific contextual infos
}

const Z0gAgentClonedEventName = "Cloned"

// ContractEventName returns the user-defined event name.
func (Z0gAgentCloned) ContractEventName() string {
	return Z0gAgentClonedEventName
}

// UnpackClonedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Cloned(uint256 indexed tokenId, uint256 indexed newTokenId, address from, address to)
func (z0gAgent *Z0gAgent) UnpackClonedEvent(log *types.Log) (*Z0gAgentCloned, error) {
	event := "Cloned"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gAgent.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gAgentCloned)
	if len(log.Data) > 0 {
		if err := z0gAgent.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gAgent.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Z0gAgentDelegateAccess represents a DelegateAccess event raised by the Z0gAgent contract.
type Z0gAgentDelegateAccess struct {
	User      common.Address
	Assistant common.Address
	Raw       *types.Log // Blockchain specific contextual infos
}

const Z0gAgentDelegateAccessEventName = "DelegateAccess"

// ContractEventName returns the user-defined event name.
func (Z0gAgentDelegateAccess) ContractEventName() string {
	return Z0gAgentDelegateAccessEventName
}

// UnpackDelegateAccessEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event DelegateAccess(address indexed user, address indexed assistant)
func (z0gAgent *Z0gAgent) UnpackDelegateAccessEvent(log *types.Log) (*Z0gAgentDelegateAccess, error) {
	event := "DelegateAccess"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gAgent.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gAgentDelegateAccess)
	if len(log.Data) > 0 {
		if err := z0gAgent.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gAgent.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Z0gAgentMinted represents a Minted event raised by the Z0gAgent contract.
type Z0gAgentMinted struct {
	TokenId  *big.Int
	To       common.Address
	DataHash [32]byte
	Raw      *types.Log // Blockchain specific contextual infos
}

const Z0gAgentMintedEventName = "Minted"

// ContractEventName returns the user-defined event name.
func (Z0gAgentMinted) ContractEventName() string {
	return Z0gAgentMintedEventName
}

// UnpackMintedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Minted(uint256 indexed tokenId, address indexed to, bytes32 dataHash)
func (z0gAgent *Z0gAgent) UnpackMintedEvent(log *types.Log) (*Z0gAgentMinted, error) {
	event := "Minted"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gAgent.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gAgentMinted)
	if len(log.Data) > 0 {
		if err := z0gAgent.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gAgent.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Z0gAgentOffered represents a Offered event raised by the Z0gAgent contract.
type Z0gAgentOffered struct {
	TokenId *big.Int
	To      common.Address
	Clone   bool
	Raw     *types.Log // Blockchain specific contextual infos
}

const Z0gAgentOfferedEventName = "Offered"

// ContractEventName returns the user-defined event name.
func (Z0gAgentOffered) ContractEventName() string {
	return Z0gAgentOfferedEventName
}

// UnpackOfferedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Offered(uint256 indexed tokenId, address indexed to, bool clone)
func (z0gAgent *Z0gAgent) UnpackOfferedEvent(log *types.Log) (*Z0gAgentOffered, error) {
	event := "Offered"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gAgent.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gAgentOffered)
	if len(log.Data) > 0 {
		if err := z0gAgent.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gAgent.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Z0gAgentOwnershipTransferred represents a OwnershipTransferred event raised by the Z0gAgent contract.
type Z0gAgentOwnershipTransferred struct {
	PreviousOwner common.Address
	NewOwner      common.Address
	Raw           *types.Log // Blockchain specific contextual infos
}

const Z0gAgentOwnershipTransferredEventName = "OwnershipTransferred"

// ContractEventName returns the user-defined event name.
func (Z0gAgentOwnershipTransferred) ContractEventName() string {
	return Z0gAgentOwnershipTransferredEventName
}

// UnpackOwnershipTransferredEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event OwnershipTransferred(address indexed previousOwner, address indexed newOwner)
func (z0gAgent *Z0gAgent) UnpackOwnershipTransferredEvent(log *types.Log) (*Z0gAgentOwnershipTransferred, error) {
	event := "OwnershipTransferred"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gAgent.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gAgentOwnershipTransferred)
	if len(log.Data) > 0 {
		if err := z0gAgent.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gAgent.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Z0gAgentPublishedSealedKey represents a PublishedSealedKey event raised by the Z0gAgent contract.
type Z0gAgentPublishedSealedKey struct {
	To         common.Address
	TokenId    *big.Int
	SealedKeys [][]byte
	Raw        *types.Log // Blockchain specific contextual infos
}

const Z0gAgentPublishedSealedKeyEventName = "PublishedSealedKey"

// ContractEventName returns the user-defined event name.
func (Z0gAgentPublishedSealedKey) ContractEventName() string {
	return Z0gAgentPublishedSealedKeyEventName
}

// UnpackPublishedSealedKeyEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event PublishedSealedKey(address indexed to, uint256 indexed tokenId, bytes[] sealedKeys)
func (z0gAgent *Z0gAgent) UnpackPublishedSealedKeyEvent(log *types.Log) (*Z0gAgentPublishedSealedKey, error) {
	event := "PublishedSealedKey"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gAgent.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gAgentPublishedSealedKey)
	if len(log.Data) > 0 {
		if err := z0gAgent.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gAgent.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Z0gAgentTransferred represents a Transferred event raised by the Z0gAgent contract.
type Z0gAgentTransferred struct {
	TokenId *big.Int
	From    common.Address
	To      common.Address
	Raw     *types.Log // Blockchain specific contextual infos
}

const Z0gAgentTransferredEventName = "Transferred"

// ContractEventName returns the user-defined event name.
func (Z0gAgentTransferred) ContractEventName() string {
	return Z0gAgentTransferredEventName
}

// UnpackTransferredEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Transferred(uint256 tokenId, address indexed from, address indexed to)
func (z0gAgent *Z0gAgent) UnpackTransferredEvent(log *types.Log) (*Z0gAgentTransferred, error) {
	event := "Transferred"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gAgent.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gAgentTransferred)
	if len(log.Data) > 0 {
		if err := z0gAgent.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gAgent.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (z0gAgent *Z0gAgent) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], z0gAgent.abi.Errors["NoSuchToken"].ID.Bytes()[:4]) {
		return z0gAgent.UnpackNoSuchTokenError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gAgent.abi.Errors["NotAllowed"].ID.Bytes()[:4]) {
		return z0gAgent.UnpackNotAllowedError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gAgent.abi.Errors["NotSignedByReceiver"].ID.Bytes()[:4]) {
		return z0gAgent.UnpackNotSignedByReceiverError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gAgent.abi.Errors["NotTheOwner"].ID.Bytes()[:4]) {
		return z0gAgent.UnpackNotTheOwnerError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gAgent.abi.Errors["NothingToRevoke"].ID.Bytes()[:4]) {
		return z0gAgent.UnpackNothingToRevokeError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gAgent.abi.Errors["OneProofExpected"].ID.Bytes()[:4]) {
		return z0gAgent.UnpackOneProofExpectedError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gAgent.abi.Errors["OwnableInvalidOwner"].ID.Bytes()[:4]) {
		return z0gAgent.UnpackOwnableInvalidOwnerError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gAgent.abi.Errors["OwnableUnauthorizedAccount"].ID.Bytes()[:4]) {
		return z0gAgent.UnpackOwnableUnauthorizedAccountError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gAgent.abi.Errors["ProofForAnotherAction"].ID.Bytes()[:4]) {
		return z0gAgent.UnpackProofForAnotherActionError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gAgent.abi.Errors["SealedToAnotherKey"].ID.Bytes()[:4]) {
		return z0gAgent.UnpackSealedToAnotherKeyError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gAgent.abi.Errors["StaleDataHash"].ID.Bytes()[:4]) {
		return z0gAgent.UnpackStaleDataHashError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gAgent.abi.Errors["ZeroAddress"].ID.Bytes()[:4]) {
		return z0gAgent.UnpackZeroAddressError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// Z0gAgentNoSuchToken represents a NoSuchToken error raised by the Z0gAgent contract.
type Z0gAgentNoSuchToken struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NoSuchToken()
func Z0gAgentNoSuchTokenErrorID() common.Hash {
	return common.HexToHash("0x29b490ad3d94fe2dc60225687b78bff5b117deeef10025d63695f15fc1d87814")
}

// UnpackNoSuchTokenError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NoSuchToken()
func (z0gAgent *Z0gAgent) UnpackNoSuchTokenError(raw []byte) (*Z0gAgentNoSuchToken, error) {
	out := new(Z0gAgentNoSuchToken)
	if err := z0gAgent.abi.UnpackIntoInterface(out, "NoSuchToken", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gAgentNotAllowed represents a NotAllowed error raised by the Z0gAgent contract.
type Z0gAgentNotAllowed struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotAllowed()
func Z0gAgentNotAllowedErrorID() common.Hash {
	return common.HexToHash("0x3d693ada2b7d6a2edee20ea0cf19d7267a84cc4ae96aafe9d465faf4dde58518")
}

// UnpackNotAllowedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotAllowed()
func (z0gAgent *Z0gAgent) UnpackNotAllowedError(raw []byte) (*Z0gAgentNotAllowed, error) {
	out := new(Z0gAgentNotAllowed)
	if err := z0gAgent.abi.UnpackIntoInterface(out, "NotAllowed", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gAgentNotSignedByReceiver represents a NotSignedByReceiver error raised by the Z0gAgent contract.
type Z0gAgentNotSignedByReceiver struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotSignedByReceiver()
func Z0gAgentNotSignedByReceiverErrorID() common.Hash {
	return common.HexToHash("0x8a8eac2253fd105247ba8e58c0fd3a47f87632594cc2dc5a249b3d3ed7c86ff2")
}

// UnpackNotSignedByReceiverError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotSignedByReceiver()
func (z0gAgent *Z0gAgent) UnpackNotSignedByReceiverError(raw []byte) (*Z0gAgentNotSignedByReceiver, error) {
	out := new(Z0gAgentNotSignedByReceiver)
	if err := z0gAgent.abi.UnpackIntoInterface(out, "NotSignedByReceiver", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gAgentNotTheOwner represents a NotTheOwner error raised by the Z0gAgent contract.
type Z0gAgentNotTheOwner struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotTheOwner()
func Z0gAgentNotTheOwnerErrorID() common.Hash {
	return common.HexToHash("0x36b6b89528f7f9d49a9bbe1b12216d589a649b291149bf5a78972b889e2b7535")
}

// UnpackNotTheOwnerError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotTheOwner()
func (z0gAgent *Z0gAgent) UnpackNotTheOwnerError(raw []byte) (*Z0gAgentNotTheOwner, error) {
	out := new(Z0gAgentNotTheOwner)
	if err := z0gAgent.abi.UnpackIntoInterface(out, "NotTheOwner", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gAgentNothingToRevoke represents a NothingToRevoke error raised by the Z0gAgent contract.
type Z0gAgentNothingToRevoke struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NothingToRevoke()
func Z0gAgentNothingToRevokeErrorID() common.Hash {
	return common.HexToHash("0x8031133c3315cdfa8c3bdb14fd2d17003372b485978802bb1f4e72875d59a534")
}

// UnpackNothingToRevokeError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NothingToRevoke()
func (z0gAgent *Z0gAgent) UnpackNothingToRevokeError(raw []byte) (*Z0gAgentNothingToRevoke, error) {
	out := new(Z0gAgentNothingToRevoke)
	if err := z0gAgent.abi.UnpackIntoInterface(out, "NothingToRevoke", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gAgentOneProofExpected represents a OneProofExpected error raised by the Z0gAgent contract.
type Z0gAgentOneProofExpected struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OneProofExpected()
func Z0gAgentOneProofExpectedErrorID() common.Hash {
	return common.HexToHash("0x8bfac798757c643d3e1e646fd3fa4b96e9b25eeb38bdb4c50d5858b1ac2bc6f9")
}

// UnpackOneProofExpectedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OneProofExpected()
func (z0gAgent *Z0gAgent) UnpackOneProofExpectedError(raw []byte) (*Z0gAgentOneProofExpected, error) {
	out := new(Z0gAgentOneProofExpected)
	if err := z0gAgent.abi.UnpackIntoInterface(out, "OneProofExpected", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gAgentOwnableInvalidOwner represents a OwnableInvalidOwner error raised by the Z0gAgent contract.
type Z0gAgentOwnableInvalidOwner struct {
	Owner common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableInvalidOwner(address owner)
func Z0gAgentOwnableInvalidOwnerErrorID() common.Hash {
	return common.HexToHash("0x1e4fbdf7f3ef8bcaa855599e3abf48b232380f183f08f6f813d9ffa5bd585188")
}

// UnpackOwnableInvalidOwnerError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableInvalidOwner(address owner)
func (z0gAgent *Z0gAgent) UnpackOwnableInvalidOwnerError(raw []byte) (*Z0gAgentOwnableInvalidOwner, error) {
	out := new(Z0gAgentOwnableInvalidOwner)
	if err := z0gAgent.abi.UnpackIntoInterface(out, "OwnableInvalidOwner", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gAgentOwnableUnauthorizedAccount represents a OwnableUnauthorizedAccount error raised by the Z0gAgent contract.
type Z0gAgentOwnableUnauthorizedAccount struct {
	Account common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func Z0gAgentOwnableUnauthorizedAccountErrorID() common.Hash {
	return common.HexToHash("0x118cdaa7a341953d1887a2245fd6665d741c67c8c50581daa59e1d03373fa188")
}

// UnpackOwnableUnauthorizedAccountError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func (z0gAgent *Z0gAgent) UnpackOwnableUnauthorizedAccountError(raw []byte) (*Z0gAgentOwnableUnauthorizedAccount, error) {
	out := new(Z0gAgentOwnableUnauthorizedAccount)
	if err := z0gAgent.abi.UnpackIntoInterface(out, "OwnableUnauthorizedAccount", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gAgentProofForAnotherAction represents a ProofForAnotherAction error raised by the Z0gAgent contract.
type Z0gAgentProofForAnotherAction struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ProofForAnotherAction()
func Z0gAgentProofForAnotherActionErrorID() common.Hash {
	return common.HexToHash("0xbd8223440dfcb48620b4031f1d8bf1e05bbc6c35c9169ba554eb497283498b6a")
}

// UnpackProofForAnotherActionError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ProofForAnotherAction()
func (z0gAgent *Z0gAgent) UnpackProofForAnotherActionError(raw []byte) (*Z0gAgentProofForAnotherAction, error) {
	out := new(Z0gAgentProofForAnotherAction)
	if err := z0gAgent.abi.UnpackIntoInterface(out, "ProofForAnotherAction", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gAgentSealedToAnotherKey represents a SealedToAnotherKey error raised by the Z0gAgent contract.
type Z0gAgentSealedToAnotherKey struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SealedToAnotherKey()
func Z0gAgentSealedToAnotherKeyErrorID() common.Hash {
	return common.HexToHash("0x23011d050358e22215351238fd12306b64a724aeaad6d9a85c4f51299d613e5f")
}

// UnpackSealedToAnotherKeyError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SealedToAnotherKey()
func (z0gAgent *Z0gAgent) UnpackSealedToAnotherKeyError(raw []byte) (*Z0gAgentSealedToAnotherKey, error) {
	out := new(Z0gAgentSealedToAnotherKey)
	if err := z0gAgent.abi.UnpackIntoInterface(out, "SealedToAnotherKey", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gAgentStaleDataHash represents a StaleDataHash error raised by the Z0gAgent contract.
type Z0gAgentStaleDataHash struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error StaleDataHash()
func Z0gAgentStaleDataHashErrorID() common.Hash {
	return common.HexToHash("0x513f301103a6cd3626f5660b5d8a178e4cf22699fdf7988985e74fe814ceae6a")
}

// UnpackStaleDataHashError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error StaleDataHash()
func (z0gAgent *Z0gAgent) UnpackStaleDataHashError(raw []byte) (*Z0gAgentStaleDataHash, error) {
	out := new(Z0gAgentStaleDataHash)
	if err := z0gAgent.abi.UnpackIntoInterface(out, "StaleDataHash", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gAgentZeroAddress represents a ZeroAddress error raised by the Z0gAgent contract.
type Z0gAgentZeroAddress struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ZeroAddress()
func Z0gAgentZeroAddressErrorID() common.Hash {
	return common.HexToHash("0xd92e233df2717d4a40030e20904abd27b68fcbeede117eaaccbbdac9618c8c73")
}

// UnpackZeroAddressError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ZeroAddress()
func (z0gAgent *Z0gAgent) UnpackZeroAddressError(raw []byte) (*Z0gAgentZeroAddress, error) {
	out := new(Z0gAgentZeroAddress)
	if err := z0gAgent.abi.UnpackIntoInterface(out, "ZeroAddress", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gNamesMetaData contains all meta data concerning the Z0gNames contract.
var Z0gNamesMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"}],\"name\":\"AlreadyRegisteredAs\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"ECDSAInvalidSignature\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"length\",\"type\":\"uint256\"}],\"name\":\"ECDSAInvalidSignatureLength\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"bytes32\",\"name\":\"s\",\"type\":\"bytes32\"}],\"name\":\"ECDSAInvalidSignatureS\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"InvalidName\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"KeyNotProven\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"}],\"name\":\"NameTakenOrLooksLike\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NotRegistered\",\"type\":\"error\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"},{\"indexed\":false,\"internalType\":\"bytes\",\"name\":\"key\",\"type\":\"bytes\"},{\"indexed\":false,\"internalType\":\"uint32\",\"name\":\"generation\",\"type\":\"uint32\"}],\"name\":\"KeyPublished\",\"type\":\"event\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"}],\"name\":\"byAddress\",\"outputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"},{\"internalType\":\"bytes\",\"name\":\"key\",\"type\":\"bytes\"},{\"internalType\":\"uint32\",\"name\":\"generation\",\"type\":\"uint32\"}],\"internalType\":\"structZ0gNames.Entry\",\"name\":\"\",\"type\":\"tuple\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"}],\"name\":\"byName\",\"outputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"},{\"internalType\":\"bytes\",\"name\":\"key\",\"type\":\"bytes\"},{\"internalType\":\"uint32\",\"name\":\"generation\",\"type\":\"uint32\"}],\"internalType\":\"structZ0gNames.Entry\",\"name\":\"entry\",\"type\":\"tuple\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"},{\"internalType\":\"bytes\",\"name\":\"key\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"proof\",\"type\":\"bytes\"}],\"name\":\"register\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"key\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"proof\",\"type\":\"bytes\"}],\"name\":\"rotate\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"}]",
	ID:  "Z0gNames",
	Bin: "0x6080604052348015600e575f5ffd5b5061129a8061001c5f395ff3fe608060405234801561000f575f5ffd5b506004361061004a575f3560e01c80630b1328151461004e57806375e98c4d1461006357806398abc367146100765780639b4788ec1461009f575b5f5ffd5b61006161005c366004610d22565b6100b2565b005b610061610071366004610dc1565b6101b0565b610089610084366004610e2d565b610208565b6040516100969190610e81565b60405180910390f35b6100896100ad366004610ee8565b6103a8565b335f908152602081905260409020600381015463ffffffff16156100f75780600101604051636d5625c560e01b81526004016100ee9190610fde565b60405180910390fd5b5f61010288886105c1565b5f818152600160205260409020549091506001600160a01b031615610161575f818152600160208181526040808420546001600160a01b0316845290839052918290209151630d7e8de360e11b81526100ee9290910190600401610fde565b5f8181526001602081905260409091208054336001600160a01b031991821681179092558454161783558201610198888a8361105b565b506101a68287878787610769565b5050505050505050565b335f9081526020819052604081206003015463ffffffff1690036101e75760405163aba4733960e01b815260040160405180910390fd5b335f9081526020819052604090206102029085858585610769565b50505050565b61024060405180608001604052805f6001600160a01b0316815260200160608152602001606081526020015f63ffffffff1681525090565b6001600160a01b038083165f9081526020818152604091829020825160808101909352805490931682526001830180549293929184019161028090610f27565b80601f01602080910402602001604051908101604052809291908181526020018280546102ac90610f27565b80156102f75780601f106102ce576101008083540402835291602001916102f7565b820191905f5260205f20905b8154815290600101906020018083116102da57829003601f168201915b5050505050815260200160028201805461031090610f27565b80601f016020809104026020016040519081016040528092919081815260200182805461033c90610f27565b80156103875780601f1061035e57610100808354040283529160200191610387565b820191905f5260205f20905b81548152906001019060200180831161036a57829003601f168201915b50505091835250506003919091015463ffffffff1660209091015292915050565b6103e060405180608001604052805f6001600160a01b0316815260200160608152602001606081526020015f63ffffffff1681525090565b5f5f5f60015f6103f088886105c1565b81526020019081526020015f205f9054906101000a90046001600160a01b03166001600160a01b03166001600160a01b031681526020019081526020015f2090508383604051610441929190611116565b60405180910390208160010160405161045a9190611125565b6040518091039020036105ba57604080516080810190915281546001600160a01b031681526001820180548391602084019161049590610f27565b80601f01602080910402602001604051908101604052809291908181526020018280546104c190610f27565b801561050c5780601f106104e35761010080835404028352916020019161050c565b820191905f5260205f20905b8154815290600101906020018083116104ef57829003601f168201915b5050505050815260200160028201805461052590610f27565b80601f016020809104026020016040519081016040528092919081815260200182805461055190610f27565b801561059c5780601f106105735761010080835404028352916020019161059c565b820191905f5260205f20905b81548152906001019060200180831161057f57829003601f168201915b50505091835250506003919091015463ffffffff1660209091015291505b5092915050565b5f60038210806105d15750602082115b806106045750606160f81b83835f8181106105ee576105ee611196565b9050013560f81c60f81b6001600160f81b031916105b80610641575082826106176001826111be565b81811061062657610626611196565b9050013560f81c60f81b6001600160f81b031916602d60f81b145b1561065f5760405163430f13b360e01b815260040160405180910390fd5b60605f5b83811015610757575f85858381811061067e5761067e611196565b909101356001600160f81b031916915050602d60f81b8190036106a1575061074f565b606160f81b6001600160f81b03198216108015906106cd5750603d60f91b6001600160f81b0319821611155b1580156107035750600360fc1b6001600160f81b03198216108015906107015750603960f81b6001600160f81b0319821611155b155b156107215760405163430f13b360e01b815260040160405180910390fd5b8261072b82610928565b60405160200161073c9291906111e8565b6040516020818303038152906040529250505b600101610663565b50805160209091012090505b92915050565b6003850180545f919082906107839063ffffffff16611204565b825463ffffffff8083166101009490940a84810291021990911617909255604080517f40a8a221c74f7588035a85a7877a73ee891a39ee77fe039b703fa55a30b5ff716020820152469181019190915230606082015233608082015260a08101919091529091505f9060c0016040516020818303038152906040528051906020012090508585905060401415806108a7575061085386868080601f0160208091040260200160405190810160405280939291908181526020018383808284375f92019190915250610a9e92505050565b6001600160a01b031661089b8286868080601f0160208091040260200160405190810160405280939291908181526020018383808284375f92019190915250610aa992505050565b6001600160a01b031614155b156108c5576040516324d3404960e01b815260040160405180910390fd5b600287016108d486888361105b565b50336001600160a01b03167fee586da0d2d1b941d437e49af7b465514db1156831c91632cbb3ad06ad074c77886001018888866040516109179493929190611228565b60405180910390a250505050505050565b60606001600160f81b03198216600360fc1b0361095c5750506040805180820190915260018152606f60f81b602082015290565b603160f81b6001600160f81b0319831614806109855750606960f81b6001600160f81b03198316145b156109a75750506040805180820190915260018152601b60fa1b602082015290565b6001600160f81b03198216603560f81b036109d95750506040805180820190915260018152607360f81b602082015290565b6001600160f81b03198216606d60f81b03610a0c575050604080518082019091526002815261393760f11b602082015290565b6001600160f81b03198216607760f81b03610a3f5750506040805180820190915260028152613b3b60f11b602082015290565b6001600160f81b03198216601960fa1b03610a7257505060408051808201909152600281526118db60f21b602082015290565b6040516001600160f81b0319831660208201526021016040516020818303038152906040529050919050565b805160209091012090565b7f19457468657265756d205369676e6564204d6573736167653a0a3332000000005f908152601c839052603c8120610ae19083610ae8565b9392505050565b5f5f5f5f610af68686610b10565b925092509250610b068282610b59565b5090949350505050565b5f5f5f8351604103610b47576020840151604085015160608601515f1a610b3988828585610c15565b955095509550505050610b52565b505081515f91506002905b9250925092565b5f826003811115610b6c57610b6c611279565b03610b75575050565b6001826003811115610b8957610b89611279565b03610ba75760405163f645eedf60e01b815260040160405180910390fd5b6002826003811115610bbb57610bbb611279565b03610bdc5760405163fce698f760e01b8152600481018290526024016100ee565b6003826003811115610bf057610bf0611279565b03610c11576040516335e2f38360e21b8152600481018290526024016100ee565b5050565b5f80807f7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a0841115610c4e57505f91506003905082610cd3565b604080515f808252602082018084528a905260ff891692820192909252606081018790526080810186905260019060a0016020604051602081039080840390855afa158015610c9f573d5f5f3e3d5ffd5b5050604051601f1901519150506001600160a01b038116610cca57505f925060019150829050610cd3565b92505f91508190505b9450945094915050565b5f5f83601f840112610ced575f5ffd5b50813567ffffffffffffffff811115610d04575f5ffd5b602083019150836020828501011115610d1b575f5ffd5b9250929050565b5f5f5f5f5f5f60608789031215610d37575f5ffd5b863567ffffffffffffffff811115610d4d575f5ffd5b610d5989828a01610cdd565b909750955050602087013567ffffffffffffffff811115610d78575f5ffd5b610d8489828a01610cdd565b909550935050604087013567ffffffffffffffff811115610da3575f5ffd5b610daf89828a01610cdd565b979a9699509497509295939492505050565b5f5f5f5f60408587031215610dd4575f5ffd5b843567ffffffffffffffff811115610dea575f5ffd5b610df687828801610cdd565b909550935050602085013567ffffffffffffffff811115610e15575f5ffd5b610e2187828801610cdd565b95989497509550505050565b5f60208284031215610e3d575f5ffd5b81356001600160a01b0381168114610ae1575f5ffd5b5f81518084528060208401602086015e5f602082860101526020601f19601f83011685010191505092915050565b602080825282516001600160a01b031682820152820151608060408301525f90610eae60a0840182610e53565b90506040840151601f19848303016060850152610ecb8282610e53565b91505063ffffffff60608501511660808401528091505092915050565b5f5f60208385031215610ef9575f5ffd5b823567ffffffffffffffff811115610f0f575f5ffd5b610f1b85828601610cdd565b90969095509350505050565b600181811c90821680610f3b57607f821691505b602082108103610f5957634e487b7160e01b5f52602260045260245ffd5b50919050565b5f8154610f6b81610f27565b808552600182168015610f855760018114610fa157610fd5565b60ff1983166020870152602082151560051b8701019350610fd5565b845f5260205f205f5b83811015610fcc5781546020828a010152600182019150602081019050610faa565b87016020019450505b50505092915050565b602081525f610ae16020830184610f5f565b634e487b7160e01b5f52604160045260245ffd5b601f821115611056578282111561105657805f5260205f20601f840160051c602085101561102f57505f5b90810190601f840160051c035f5b81811015611052575f8382015560010161103d565b5050505b505050565b67ffffffffffffffff83111561107357611073610ff0565b611087836110818354610f27565b83611004565b5f601f8411600181146110b8575f85156110a15750838201355b5f19600387901b1c1916600186901b17835561110f565b5f83815260208120601f198716915b828110156110e757868501358255602094850194600190920191016110c7565b5086821015611103575f1960f88860031b161c19848701351681555b505060018560011b0183555b5050505050565b818382375f9101908152919050565b5f5f835461113281610f27565b600182168015611149576001811461115e5761118b565b60ff198316865281151582028601935061118b565b865f5260205f205f5b8381101561118357815488820152600190910190602001611167565b505081860193505b509195945050505050565b634e487b7160e01b5f52603260045260245ffd5b634e487b7160e01b5f52601160045260245ffd5b81810381811115610763576107636111aa565b5f81518060208401855e5f93019283525090919050565b5f6111fc6111f683866111d1565b846111d1565b949350505050565b5f63ffffffff821663ffffffff810361121f5761121f6111aa565b60010192915050565b606081525f61123a6060830187610f5f565b8281036020840152848152848660208301375f602086830101526020601f19601f87011682010191505063ffffffff8316604083015295945050505050565b634e487b7160e01b5f52602160045260245ffdfea164736f6c6343000827000a",
}

// Z0gNames is an auto generated Go binding around an Ethereum contract.
type Z0gNames struct {
	abi abi.ABI
}

// NewZ0gNames creates a new instance of Z0gNames.
func NewZ0gNames() *Z0gNames {
	parsed, err := Z0gNamesMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &Z0gNames{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *Z0gNames) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackByAddress is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x98abc367.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function byAddress(address owner) view returns((address,string,bytes,uint32))
func (z0gNames *Z0gNames) PackByAddress(owner common.Address) []byte {
	enc, err := z0gNames.abi.Pack("byAddress", owner)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackByAddress is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x98abc367.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function byAddress(address owner) view returns((address,string,bytes,uint32))
func (z0gNames *Z0gNames) TryPackByAddress(owner common.Address) ([]byte, error) {
	return z0gNames.abi.Pack("byAddress", owner)
}

// UnpackByAddress is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x98abc367.
//
// Solidity: function byAddress(address owner) view returns((address,string,bytes,uint32))
func (z0gNames *Z0gNames) UnpackByAddress(data []byte) (Z0gNamesEntry, error) {
	out, err := z0gNames.abi.Unpack("byAddress", data)
	if err != nil {
		return *new(Z0gNamesEntry), err
	}
	out0 := *abi.ConvertType(out[0], new(Z0gNamesEntry)).(*Z0gNamesEntry)
	return out0, nil
}

// PackByName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9b4788ec.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function byName(string name) view returns((address,string,bytes,uint32) entry)
func (z0gNames *Z0gNames) PackByName(name string) []byte {
	enc, err := z0gNames.abi.Pack("byName", name)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackByName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9b4788ec.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function byName(string name) view returns((address,string,bytes,uint32) entry)
func (z0gNames *Z0gNames) TryPackByName(name string) ([]byte, error) {
	return z0gNames.abi.Pack("byName", name)
}

// UnpackByName is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9b4788ec.
//
// Solidity: function byName(string name) view returns((address,string,bytes,uint32) entry)
func (z0gNames *Z0gNames) UnpackByName(data []byte) (Z0gNamesEntry, error) {
	out, err := z0gNames.abi.Unpack("byName", data)
	if err != nil {
		return *new(Z0gNamesEntry), err
	}
	out0 := *abi.ConvertType(out[0], new(Z0gNamesEntry)).(*Z0gNamesEntry)
	return out0, nil
}

// PackRegister is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0b132815.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function register(string name, bytes key, bytes proof) returns()
func (z0gNames *Z0gNames) PackRegister(name string, key []byte, proof []byte) []byte {
	enc, err := z0gNames.abi.Pack("register", name, key, proof)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRegister is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0b132815.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function register(string name, bytes key, bytes proof) returns()
func (z0gNames *Z0gNames) TryPackRegister(name string, key []byte, proof []byte) ([]byte, error) {
	return z0gNames.abi.Pack("register", name, key, proof)
}

// PackRotate is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x75e98c4d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function rotate(bytes key, bytes proof) returns()
func (z0gNames *Z0gNames) PackRotate(key []byte, proof []byte) []byte {
	enc, err := z0gNames.abi.Pack("rotate", key, proof)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRotate is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x75e98c4d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function rotate(bytes key, bytes proof) returns()
func (z0gNames *Z0gNames) TryPackRotate(key []byte, proof []byte) ([]byte, error) {
	return z0gNames.abi.Pack("rotate", key, proof)
}

// Z0gNamesKeyPublished represents a KeyPublished event raised by the Z0gNames contract.
type Z0gNamesKeyPublished struct {
	Owner      common.Address
	Name       string
	Key        []byte
	Generation uint32
	Raw        *types.Log // Blockchain specific contextual infos
}

const Z0gNamesKeyPublishedEventName = "KeyPublished"

// ContractEventName returns the user-defined event name.
func (Z0gNamesKeyPublished) ContractEventName() string {
	return Z0gNamesKeyPublishedEventName
}

// UnpackKeyPublishedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event KeyPublished(address indexed owner, string name, bytes key, uint32 generation)
func (z0gNames *Z0gNames) UnpackKeyPublishedEvent(log *types.Log) (*Z0gNamesKeyPublished, error) {
	event := "KeyPublished"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gNames.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gNamesKeyPublished)
	if len(log.Data) > 0 {
		if err := z0gNames.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gNames.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (z0gNames *Z0gNames) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], z0gNames.abi.Errors["AlreadyRegisteredAs"].ID.Bytes()[:4]) {
		return z0gNames.UnpackAlreadyRegisteredAsError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gNames.abi.Errors["ECDSAInvalidSignature"].ID.Bytes()[:4]) {
		return z0gNames.UnpackECDSAInvalidSignatureError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gNames.abi.Errors["ECDSAInvalidSignatureLength"].ID.Bytes()[:4]) {
		return z0gNames.UnpackECDSAInvalidSignatureLengthError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gNames.abi.Errors["ECDSAInvalidSignatureS"].ID.Bytes()[:4]) {
		return z0gNames.UnpackECDSAInvalidSignatureSError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gNames.abi.Errors["InvalidName"].ID.Bytes()[:4]) {
		return z0gNames.UnpackInvalidNameError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gNames.abi.Errors["KeyNotProven"].ID.Bytes()[:4]) {
		return z0gNames.UnpackKeyNotProvenError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gNames.abi.Errors["NameTakenOrLooksLike"].ID.Bytes()[:4]) {
		return z0gNames.UnpackNameTakenOrLooksLikeError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gNames.abi.Errors["NotRegistered"].ID.Bytes()[:4]) {
		return z0gNames.UnpackNotRegisteredError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// Z0gNamesAlreadyRegisteredAs represents a AlreadyRegisteredAs error raised by the Z0gNames contract.
type Z0gNamesAlreadyRegisteredAs struct {
	Name string
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error AlreadyRegisteredAs(string name)
func Z0gNamesAlreadyRegisteredAsErrorID() common.Hash {
	return common.HexToHash("0x6d5625c5cd16f4d44d9383bd8df19dcf2bbe382511de03fa1f56a28be69d5be1")
}

// UnpackAlreadyRegisteredAsError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error AlreadyRegisteredAs(string name)
func (z0gNames *Z0gNames) UnpackAlreadyRegisteredAsError(raw []byte) (*Z0gNamesAlreadyRegisteredAs, error) {
	out := new(Z0gNamesAlreadyRegisteredAs)
	if err := z0gNames.abi.UnpackIntoInterface(out, "AlreadyRegisteredAs", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gNamesECDSAInvalidSignature represents a ECDSAInvalidSignature error raised by the Z0gNames contract.
type Z0gNamesECDSAInvalidSignature struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignature()
func Z0gNamesECDSAInvalidSignatureErrorID() common.Hash {
	return common.HexToHash("0xf645eedf0193584640b6b90cb9477e4c95b98636c148a891d4c0a146dc46e75a")
}

// UnpackECDSAInvalidSignatureError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignature()
func (z0gNames *Z0gNames) UnpackECDSAInvalidSignatureError(raw []byte) (*Z0gNamesECDSAInvalidSignature, error) {
	out := new(Z0gNamesECDSAInvalidSignature)
	if err := z0gNames.abi.UnpackIntoInterface(out, "ECDSAInvalidSignature", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gNamesECDSAInvalidSignatureLength represents a ECDSAInvalidSignatureLength error raised by the Z0gNames contract.
type Z0gNamesECDSAInvalidSignatureLength struct {
	Length *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignatureLength(uint256 length)
func Z0gNamesECDSAInvalidSignatureLengthErrorID() common.Hash {
	return common.HexToHash("0xfce698f7e8e5342cd615f641317bc45fe7e1e4a8b0a14dd1383ff8dc9c41917f")
}

// UnpackECDSAInvalidSignatureLengthError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignatureLength(uint256 length)
func (z0gNames *Z0gNames) UnpackECDSAInvalidSignatureLengthError(raw []byte) (*Z0gNamesECDSAInvalidSignatureLength, error) {
	out := new(Z0gNamesECDSAInvalidSignatureLength)
	if err := z0gNames.abi.UnpackIntoInterface(out, "ECDSAInvalidSignatureLength", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gNamesECDSAInvalidSignatureS represents a ECDSAInvalidSignatureS error raised by the Z0gNames contract.
type Z0gNamesECDSAInvalidSignatureS struct {
	S [32]byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignatureS(bytes32 s)
func Z0gNamesECDSAInvalidSignatureSErrorID() common.Hash {
	return common.HexToHash("0xd78bce0cccb935155ed6428d1c13e50b7f3550fd2b66b9fe266006fea4a5e1eb")
}

// UnpackECDSAInvalidSignatureSError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignatureS(bytes32 s)
func (z0gNames *Z0gNames) UnpackECDSAInvalidSignatureSError(raw []byte) (*Z0gNamesECDSAInvalidSignatureS, error) {
	out := new(Z0gNamesECDSAInvalidSignatureS)
	if err := z0gNames.abi.UnpackIntoInterface(out, "ECDSAInvalidSignatureS", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gNamesInvalidName represents a InvalidName error raised by the Z0gNames contract.
type Z0gNamesInvalidName struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error InvalidName()
func Z0gNamesInvalidNameErrorID() common.Hash {
	return common.HexToHash("0x430f13b3258f41708e03c9ac10900c92a05198a20080a57c2127a1b40ea76e92")
}

// UnpackInvalidNameError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error InvalidName()
func (z0gNames *Z0gNames) UnpackInvalidNameError(raw []byte) (*Z0gNamesInvalidName, error) {
	out := new(Z0gNamesInvalidName)
	if err := z0gNames.abi.UnpackIntoInterface(out, "InvalidName", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gNamesKeyNotProven represents a KeyNotProven error raised by the Z0gNames contract.
type Z0gNamesKeyNotProven struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error KeyNotProven()
func Z0gNamesKeyNotProvenErrorID() common.Hash {
	return common.HexToHash("0x24d340490ef2de726fb7f1e1be54aaf8ce6cd23025c2f1c6a553c63bb12bec04")
}

// UnpackKeyNotProvenError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error KeyNotProven()
func (z0gNames *Z0gNames) UnpackKeyNotProvenError(raw []byte) (*Z0gNamesKeyNotProven, error) {
	out := new(Z0gNamesKeyNotProven)
	if err := z0gNames.abi.UnpackIntoInterface(out, "KeyNotProven", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gNamesNameTakenOrLooksLike represents a NameTakenOrLooksLike error raised by the Z0gNames contract.
type Z0gNamesNameTakenOrLooksLike struct {
	Name string
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NameTakenOrLooksLike(string name)
func Z0gNamesNameTakenOrLooksLikeErrorID() common.Hash {
	return common.HexToHash("0x1afd1bc64e7043a9664b23b9ec9194f1fbed7a326b649757ac7b876a7c3edb05")
}

// UnpackNameTakenOrLooksLikeError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NameTakenOrLooksLike(string name)
func (z0gNames *Z0gNames) UnpackNameTakenOrLooksLikeError(raw []byte) (*Z0gNamesNameTakenOrLooksLike, error) {
	out := new(Z0gNamesNameTakenOrLooksLike)
	if err := z0gNames.abi.UnpackIntoInterface(out, "NameTakenOrLooksLike", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gNamesNotRegistered represents a NotRegistered error raised by the Z0gNames contract.
type Z0gNamesNotRegistered struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotRegistered()
func Z0gNamesNotRegisteredErrorID() common.Hash {
	return common.HexToHash("0xaba47339dbaad712368e6665e6e6eade636ab60e9b7dba037407409b19d7a053")
}

// UnpackNotRegisteredError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotRegistered()
func (z0gNames *Z0gNames) UnpackNotRegisteredError(raw []byte) (*Z0gNamesNotRegistered, error) {
	out := new(Z0gNamesNotRegistered)
	if err := z0gNames.abi.UnpackIntoInterface(out, "NotRegistered", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gSessionMetaData contains all meta data concerning the Z0gSession contract.
var Z0gSessionMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"constructor\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"}],\"name\":\"ERC721IncorrectOwner\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"operator\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"ERC721InsufficientApproval\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"approver\",\"type\":\"address\"}],\"name\":\"ERC721InvalidApprover\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"operator\",\"type\":\"address\"}],\"name\":\"ERC721InvalidOperator\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"}],\"name\":\"ERC721InvalidOwner\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"receiver\",\"type\":\"address\"}],\"name\":\"ERC721InvalidReceiver\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"}],\"name\":\"ERC721InvalidSender\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"ERC721NonexistentToken\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"}],\"name\":\"OwnableInvalidOwner\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"}],\"name\":\"OwnableUnauthorizedAccount\",\"type\":\"error\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"approved\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"Approval\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"operator\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"bool\",\"name\":\"approved\",\"type\":\"bool\"}],\"name\":\"ApprovalForAll\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"string\",\"name\":\"root\",\"type\":\"string\"}],\"name\":\"Minted\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"previousOwner\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"newOwner\",\"type\":\"address\"}],\"name\":\"OwnershipTransferred\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"Transfer\",\"type\":\"event\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"approve\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"}],\"name\":\"balanceOf\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"getApproved\",\"outputs\":[{\"internalType\":\"address\",\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"owner\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"operator\",\"type\":\"address\"}],\"name\":\"isApprovedForAll\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"string\",\"name\":\"root\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"uri\",\"type\":\"string\"}],\"name\":\"mint\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"name\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"owner\",\"outputs\":[{\"internalType\":\"address\",\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"ownerOf\",\"outputs\":[{\"internalType\":\"address\",\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"renounceOwnership\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"safeTransferFrom\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"},{\"internalType\":\"bytes\",\"name\":\"data\",\"type\":\"bytes\"}],\"name\":\"safeTransferFrom\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"sessionRoot\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"operator\",\"type\":\"address\"},{\"internalType\":\"bool\",\"name\":\"approved\",\"type\":\"bool\"}],\"name\":\"setApprovalForAll\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes4\",\"name\":\"interfaceId\",\"type\":\"bytes4\"}],\"name\":\"supportsInterface\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"symbol\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"tokenURI\",\"outputs\":[{\"internalType\":\"string\",\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"totalMinted\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"from\",\"type\":\"address\"},{\"internalType\":\"address\",\"name\":\"to\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"tokenId\",\"type\":\"uint256\"}],\"name\":\"transferFrom\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"newOwner\",\"type\":\"address\"}],\"name\":\"transferOwnership\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"}]",
	ID:  "Z0gSession",
	Bin: "0x608060405234801561000f575f5ffd5b50336040518060400160405280600b81526020016a3d18339029b2b9b9b4b7b760a91b815250604051806040016040528060048152602001635a30475360e01b815250815f908161006091906101a0565b50600161006d82826101a0565b5050506001600160a01b03811661009d57604051631e4fbdf760e01b81525f600482015260240160405180910390fd5b6100a6816100ac565b5061025e565b600680546001600160a01b038381166001600160a01b0319831681179093556040519116919082907f8be0079c531659141344cd1fd0a4f28419497f9722a3daafe3b4186f6b6457e0905f90a35050565b634e487b7160e01b5f52604160045260245ffd5b600181811c9082168061012557607f821691505b60208210810361014357634e487b7160e01b5f52602260045260245ffd5b50919050565b601f82111561019b578282111561019b57805f5260205f20601f840160051c602085101561017457505f5b90810190601f840160051c035f5b81811015610197575f83820155600101610182565b5050505b505050565b81516001600160401b038111156101b9576101b96100fd565b6101cd816101c78454610111565b84610149565b6020601f8211600181146101ff575f83156101e85750848201515b5f19600385901b1c1916600184901b178455610257565b5f84815260208120601f198516915b8281101561022e578785015182556020948501946001909201910161020e565b508482101561024b57868401515f19600387901b60f8161c191681555b505060018360011b0184555b5050505050565b6112158061026b5f395ff3fe608060405234801561000f575f5ffd5b506004361061011c575f3560e01c80638da5cb5b116100a9578063b88d4fde1161006e578063b88d4fde14610247578063c87b56dd1461025a578063e985e9c51461026d578063f2fde38b14610280578063ffa4244114610293575f5ffd5b80638da5cb5b146101ff57806395d89b41146102105780639907119014610218578063a22cb4651461022b578063a2309ff81461023e575f5ffd5b806323b872dd116100ef57806323b872dd1461019d57806342842e0e146101b05780636352211e146101c357806370a08231146101d6578063715018a6146101f7575f5ffd5b806301ffc9a71461012057806306fdde0314610148578063081812fc1461015d578063095ea7b314610188575b5f5ffd5b61013361012e366004610cf0565b6102a6565b60405190151581526020015b60405180910390f35b6101506102f7565b60405161013f9190610d40565b61017061016b366004610d52565b610386565b6040516001600160a01b03909116815260200161013f565b61019b610196366004610d84565b6103ad565b005b61019b6101ab366004610dac565b6103bc565b61019b6101be366004610dac565b61044a565b6101706101d1366004610d52565b610469565b6101e96101e4366004610de6565b610473565b60405190815260200161013f565b61019b6104b8565b6006546001600160a01b0316610170565b6101506104cb565b6101e9610226366004610e44565b6104da565b61019b610239366004610ec4565b610582565b6101e960075481565b61019b610255366004610f11565b61058d565b610150610268366004610d52565b6105a5565b61013361027b366004610fee565b61064c565b61019b61028e366004610de6565b610679565b6101506102a1366004610d52565b6106b6565b5f6001600160e01b031982166380ac58cd60e01b14806102d657506001600160e01b03198216635b5e139f60e01b145b806102f157506301ffc9a760e01b6001600160e01b03198316145b92915050565b60605f80546103059061101f565b80601f01602080910402602001604051908101604052809291908181526020018280546103319061101f565b801561037c5780601f106103535761010080835404028352916020019161037c565b820191905f5260205f20905b81548152906001019060200180831161035f57829003601f168201915b5050505050905090565b5f610390826106da565b505f828152600460205260409020546001600160a01b03166102f1565b6103b8828233610712565b5050565b6001600160a01b0382166103ea57604051633250574960e11b81525f60048201526024015b60405180910390fd5b5f6103f683833361071f565b9050836001600160a01b0316816001600160a01b031614610444576040516364283d7b60e01b81526001600160a01b03808616600483015260248201849052821660448201526064016103e1565b50505050565b61046483838360405180602001604052805f81525061058d565b505050565b5f6102f1826106da565b5f6001600160a01b03821661049d576040516322718ad960e21b81525f60048201526024016103e1565b506001600160a01b03165f9081526003602052604090205490565b6104c0610811565b6104c95f61083e565b565b6060600180546103059061101f565b5f6104e3610811565b60075f81546104f190611057565b91829055505f8181526008602052604090209091506105118587836110c9565b505f81815260096020526040902061052a8385836110c9565b50856001600160a01b0316817f3b8a974a6971dbe70c8718ec80406b2790d2aa5477b6a5bed3d94fa19e06d60d8787604051610567929190611183565b60405180910390a3610579868261088f565b95945050505050565b6103b83383836108a8565b6105988484846103bc565b610444338585858561096f565b60606105b0826106da565b505f82815260096020526040902080546105c99061101f565b80601f01602080910402602001604051908101604052809291908181526020018280546105f59061101f565b80156106405780601f1061061757610100808354040283529160200191610640565b820191905f5260205f20905b81548152906001019060200180831161062357829003601f168201915b50505050509050919050565b6001600160a01b039182165f90815260056020908152604080832093909416825291909152205460ff1690565b610681610811565b6001600160a01b0381166106aa57604051631e4fbdf760e01b81525f60048201526024016103e1565b6106b38161083e565b50565b60606106c1826106da565b505f82815260086020526040902080546105c99061101f565b5f818152600260205260408120546001600160a01b0316806102f157604051637e27328960e01b8152600481018490526024016103e1565b6104648383836001610a97565b5f828152600260205260408120546001600160a01b039081169083161561074b5761074b818486610b9b565b6001600160a01b03811615610785576107665f855f5f610a97565b6001600160a01b0381165f90815260036020526040902080545f190190555b6001600160a01b038516156107b3576001600160a01b0385165f908152600360205260409020805460010190555b5f8481526002602052604080822080546001600160a01b0319166001600160a01b0389811691821790925591518793918516917fddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef91a4949350505050565b6006546001600160a01b031633146104c95760405163118cdaa760e01b81523360048201526024016103e1565b600680546001600160a01b038381166001600160a01b0319831681179093556040519116919082907f8be0079c531659141344cd1fd0a4f28419497f9722a3daafe3b4186f6b6457e0905f90a35050565b6103b8828260405180602001604052805f815250610bff565b6001600160a01b0383166108d15760405163a9fbf51f60e01b81525f60048201526024016103e1565b6001600160a01b03821661090357604051630b61174360e31b81526001600160a01b03831660048201526024016103e1565b6001600160a01b038381165f81815260056020908152604080832094871680845294825291829020805460ff191686151590811790915591519182527f17307eab39ab6107e8899845ad3d59bd9653f200f220920489ca2b5937696c31910160405180910390a3505050565b6001600160a01b0383163b15610a9057604051630a85bd0160e11b81526001600160a01b0384169063150b7a02906109b19088908890879087906004016111b1565b6020604051808303815f875af19250505080156109eb575060408051601f3d908101601f191682019092526109e8918101906111ed565b60015b610a52573d808015610a18576040519150601f19603f3d011682016040523d82523d5f602084013e610a1d565b606091505b5080515f03610a4a57604051633250574960e11b81526001600160a01b03851660048201526024016103e1565b805160208201fd5b6001600160e01b03198116630a85bd0160e11b14610a8e57604051633250574960e11b81526001600160a01b03851660048201526024016103e1565b505b5050505050565b8080610aab57506001600160a01b03821615155b15610b6c575f610aba846106da565b90506001600160a01b03831615801590610ae65750826001600160a01b0316816001600160a01b031614155b8015610af95750610af7818461064c565b155b15610b225760405163a9fbf51f60e01b81526001600160a01b03841660048201526024016103e1565b8115610b6a5783856001600160a01b0316826001600160a01b03167f8c5be1e5ebec7d5bd14f71427d1e84f3dd0314c0f7b2291e5b200ac8c7c3b92560405160405180910390a45b505b50505f90815260046020526040902080546001600160a01b0319166001600160a01b0392909216919091179055565b610ba6838383610c16565b610464576001600160a01b038316610bd457604051637e27328960e01b8152600481018290526024016103e1565b60405163177e802f60e01b81526001600160a01b0383166004820152602481018290526044016103e1565b610c098383610c7a565b610464335f85858561096f565b5f6001600160a01b03831615801590610c725750826001600160a01b0316846001600160a01b03161480610c4f5750610c4f848461064c565b80610c7257505f828152600460205260409020546001600160a01b038481169116145b949350505050565b6001600160a01b038216610ca357604051633250574960e11b81525f60048201526024016103e1565b5f610caf83835f61071f565b90506001600160a01b03811615610464576040516339e3563760e11b81525f60048201526024016103e1565b6001600160e01b0319811681146106b3575f5ffd5b5f60208284031215610d00575f5ffd5b8135610d0b81610cdb565b9392505050565b5f81518084528060208401602086015e5f602082860101526020601f19601f83011685010191505092915050565b602081525f610d0b6020830184610d12565b5f60208284031215610d62575f5ffd5b5035919050565b80356001600160a01b0381168114610d7f575f5ffd5b919050565b5f5f60408385031215610d95575f5ffd5b610d9e83610d69565b946020939093013593505050565b5f5f5f60608486031215610dbe575f5ffd5b610dc784610d69565b9250610dd560208501610d69565b929592945050506040919091013590565b5f60208284031215610df6575f5ffd5b610d0b82610d69565b5f5f83601f840112610e0f575f5ffd5b50813567ffffffffffffffff811115610e26575f5ffd5b602083019150836020828501011115610e3d575f5ffd5b9250929050565b5f5f5f5f5f60608688031215610e58575f5ffd5b610e6186610d69565b9450602086013567ffffffffffffffff811115610e7c575f5ffd5b610e8888828901610dff565b909550935050604086013567ffffffffffffffff811115610ea7575f5ffd5b610eb388828901610dff565b969995985093965092949392505050565b5f5f60408385031215610ed5575f5ffd5b610ede83610d69565b915060208301358015158114610ef2575f5ffd5b809150509250929050565b634e487b7160e01b5f52604160045260245ffd5b5f5f5f5f60808587031215610f24575f5ffd5b610f2d85610d69565b9350610f3b60208601610d69565b925060408501359150606085013567ffffffffffffffff811115610f5d575f5ffd5b8501601f81018713610f6d575f5ffd5b803567ffffffffffffffff811115610f8757610f87610efd565b604051601f8201601f19908116603f0116810167ffffffffffffffff81118282101715610fb657610fb6610efd565b604052818152828201602001891015610fcd575f5ffd5b816020840160208301375f6020838301015280935050505092959194509250565b5f5f60408385031215610fff575f5ffd5b61100883610d69565b915061101660208401610d69565b90509250929050565b600181811c9082168061103357607f821691505b60208210810361105157634e487b7160e01b5f52602260045260245ffd5b50919050565b5f6001820161107457634e487b7160e01b5f52601160045260245ffd5b5060010190565b601f821115610464578282111561046457805f5260205f20601f840160051c60208510156110a657505f5b90810190601f840160051c035f5b81811015610a8e575f838201556001016110b4565b67ffffffffffffffff8311156110e1576110e1610efd565b6110f5836110ef835461101f565b8361107b565b5f601f841160018114611126575f851561110f5750838201355b5f19600387901b1c1916600186901b178355610a90565b5f83815260208120601f198716915b828110156111555786850135825560209485019460019092019101611135565b5086821015611171575f1960f88860031b161c19848701351681555b505060018560011b0183555050505050565b60208152816020820152818360408301375f818301604090810191909152601f909201601f19160101919050565b6001600160a01b03858116825284166020820152604081018390526080606082018190525f906111e390830184610d12565b9695505050505050565b5f602082840312156111fd575f5ffd5b8151610d0b81610cdb56fea164736f6c6343000827000a",
}

// Z0gSession is an auto generated Go binding around an Ethereum contract.
type Z0gSession struct {
	abi abi.ABI
}

// NewZ0gSession creates a new instance of Z0gSession.
func NewZ0gSession() *Z0gSession {
	parsed, err := Z0gSessionMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &Z0gSession{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *Z0gSession) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function approve(address to, uint256 tokenId) returns()
func (z0gSession *Z0gSession) PackApprove(to common.Address, tokenId *big.Int) []byte {
	enc, err := z0gSession.abi.Pack("approve", to, tokenId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function approve(address to, uint256 tokenId) returns()
func (z0gSession *Z0gSession) TryPackApprove(to common.Address, tokenId *big.Int) ([]byte, error) {
	return z0gSession.abi.Pack("approve", to, tokenId)
}

// PackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function balanceOf(address owner) view returns(uint256)
func (z0gSession *Z0gSession) PackBalanceOf(owner common.Address) []byte {
	enc, err := z0gSession.abi.Pack("balanceOf", owner)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function balanceOf(address owner) view returns(uint256)
func (z0gSession *Z0gSession) TryPackBalanceOf(owner common.Address) ([]byte, error) {
	return z0gSession.abi.Pack("balanceOf", owner)
}

// UnpackBalanceOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x70a08231.
//
// Solidity: function balanceOf(address owner) view returns(uint256)
func (z0gSession *Z0gSession) UnpackBalanceOf(data []byte) (*big.Int, error) {
	out, err := z0gSession.abi.Unpack("balanceOf", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackGetApproved is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x081812fc.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function getApproved(uint256 tokenId) view returns(address)
func (z0gSession *Z0gSession) PackGetApproved(tokenId *big.Int) []byte {
	enc, err := z0gSession.abi.Pack("getApproved", tokenId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGetApproved is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x081812fc.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function getApproved(uint256 tokenId) view returns(address)
func (z0gSession *Z0gSession) TryPackGetApproved(tokenId *big.Int) ([]byte, error) {
	return z0gSession.abi.Pack("getApproved", tokenId)
}

// UnpackGetApproved is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x081812fc.
//
// Solidity: function getApproved(uint256 tokenId) view returns(address)
func (z0gSession *Z0gSession) UnpackGetApproved(data []byte) (common.Address, error) {
	out, err := z0gSession.abi.Unpack("getApproved", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackIsApprovedForAll is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe985e9c5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function isApprovedForAll(address owner, address operator) view returns(bool)
func (z0gSession *Z0gSession) PackIsApprovedForAll(owner common.Address, operator common.Address) []byte {
	enc, err := z0gSession.abi.Pack("isApprovedForAll", owner, operator)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIsApprovedForAll is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe985e9c5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function isApprovedForAll(address owner, address operator) view returns(bool)
func (z0gSession *Z0gSession) TryPackIsApprovedForAll(owner common.Address, operator common.Address) ([]byte, error) {
	return z0gSession.abi.Pack("isApprovedForAll", owner, operator)
}

// UnpackIsApprovedForAll is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe985e9c5.
//
// Solidity: function isApprovedForAll(address owner, address operator) view returns(bool)
func (z0gSession *Z0gSession) UnpackIsApprovedForAll(data []byte) (bool, error) {
	out, err := z0gSession.abi.Unpack("isApprovedForAll", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackMint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x99071190.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function mint(address to, string root, string uri) returns(uint256 tokenId)
func (z0gSession *Z0gSession) PackMint(to common.Address, root string, uri string) []byte {
	enc, err := z0gSession.abi.Pack("mint", to, root, uri)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x99071190.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function mint(address to, string root, string uri) returns(uint256 tokenId)
func (z0gSession *Z0gSession) TryPackMint(to common.Address, root string, uri string) ([]byte, error) {
	return z0gSession.abi.Pack("mint", to, root, uri)
}

// UnpackMint is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x99071190.
//
// Solidity: function mint(address to, string root, string uri) returns(uint256 tokenId)
func (z0gSession *Z0gSession) UnpackMint(data []byte) (*big.Int, error) {
	out, err := z0gSession.abi.Unpack("mint", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06fdde03.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function name() view returns(string)
func (z0gSession *Z0gSession) PackName() []byte {
	enc, err := z0gSession.abi.Pack("name")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06fdde03.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function name() view returns(string)
func (z0gSession *Z0gSession) TryPackName() ([]byte, error) {
	return z0gSession.abi.Pack("name")
}

// UnpackName is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x06fdde03.
//
// Solidity: function name() view returns(string)
func (z0gSession *Z0gSession) UnpackName(data []byte) (string, error) {
	out, err := z0gSession.abi.Unpack("name", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8da5cb5b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function owner() view returns(address)
func (z0gSession *Z0gSession) PackOwner() []byte {
	enc, err := z0gSession.abi.Pack("owner")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8da5cb5b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function owner() view returns(address)
func (z0gSession *Z0gSession) TryPackOwner() ([]byte, error) {
	return z0gSession.abi.Pack("owner")
}

// UnpackOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8da5cb5b.
//
// Solidity: function owner() view returns(address)
func (z0gSession *Z0gSession) UnpackOwner(data []byte) (common.Address, error) {
	out, err := z0gSession.abi.Unpack("owner", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackOwnerOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6352211e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function ownerOf(uint256 tokenId) view returns(address)
func (z0gSession *Z0gSession) PackOwnerOf(tokenId *big.Int) []byte {
	enc, err := z0gSession.abi.Pack("ownerOf", tokenId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOwnerOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6352211e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function ownerOf(uint256 tokenId) view returns(address)
func (z0gSession *Z0gSession) TryPackOwnerOf(tokenId *big.Int) ([]byte, error) {
	return z0gSession.abi.Pack("ownerOf", tokenId)
}

// UnpackOwnerOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x6352211e.
//
// Solidity: function ownerOf(uint256 tokenId) view returns(address)
func (z0gSession *Z0gSession) UnpackOwnerOf(data []byte) (common.Address, error) {
	out, err := z0gSession.abi.Unpack("ownerOf", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackRenounceOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x715018a6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function renounceOwnership() returns()
func (z0gSession *Z0gSession) PackRenounceOwnership() []byte {
	enc, err := z0gSession.abi.Pack("renounceOwnership")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRenounceOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x715018a6.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function renounceOwnership() returns()
func (z0gSession *Z0gSession) TryPackRenounceOwnership() ([]byte, error) {
	return z0gSession.abi.Pack("renounceOwnership")
}

// PackSafeTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x42842e0e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function safeTransferFrom(address from, address to, uint256 tokenId) returns()
func (z0gSession *Z0gSession) PackSafeTransferFrom(from common.Address, to common.Address, tokenId *big.Int) []byte {
	enc, err := z0gSession.abi.Pack("safeTransferFrom", from, to, tokenId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSafeTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x42842e0e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function safeTransferFrom(address from, address to, uint256 tokenId) returns()
func (z0gSession *Z0gSession) TryPackSafeTransferFrom(from common.Address, to common.Address, tokenId *big.Int) ([]byte, error) {
	return z0gSession.abi.Pack("safeTransferFrom", from, to, tokenId)
}

// PackSafeTransferFrom0 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb88d4fde.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function safeTransferFrom(address from, address to, uint256 tokenId, bytes data) returns()
func (z0gSession *Z0gSession) PackSafeTransferFrom0(from common.Address, to common.Address, tokenId *big.Int, data []byte) []byte {
	enc, err := z0gSession.abi.Pack("safeTransferFrom0", from, to, tokenId, data)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSafeTransferFrom0 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb88d4fde.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function safeTransferFrom(address from, address to, uint256 tokenId, bytes data) returns()
func (z0gSession *Z0gSession) TryPackSafeTransferFrom0(from common.Address, to common.Address, tokenId *big.Int, data []byte) ([]byte, error) {
	return z0gSession.abi.Pack("safeTransferFrom0", from, to, tokenId, data)
}

// PackSessionRoot is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xffa42441.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function sessionRoot(uint256 tokenId) view returns(string)
func (z0gSession *Z0gSession) PackSessionRoot(tokenId *big.Int) []byte {
	enc, err := z0gSession.abi.Pack("sessionRoot", tokenId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSessionRoot is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xffa42441.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function sessionRoot(uint256 tokenId) view returns(string)
func (z0gSession *Z0gSession) TryPackSessionRoot(tokenId *big.Int) ([]byte, error) {
	return z0gSession.abi.Pack("sessionRoot", tokenId)
}

// UnpackSessionRoot is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xffa42441.
//
// Solidity: function sessionRoot(uint256 tokenId) view returns(string)
func (z0gSession *Z0gSession) UnpackSessionRoot(data []byte) (string, error) {
	out, err := z0gSession.abi.Unpack("sessionRoot", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackSetApprovalForAll is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa22cb465.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function setApprovalForAll(address operator, bool approved) returns()
func (z0gSession *Z0gSession) PackSetApprovalForAll(operator common.Address, approved bool) []byte {
	enc, err := z0gSession.abi.Pack("setApprovalForAll", operator, approved)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSetApprovalForAll is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa22cb465.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function setApprovalForAll(address operator, bool approved) returns()
func (z0gSession *Z0gSession) TryPackSetApprovalForAll(operator common.Address, approved bool) ([]byte, error) {
	return z0gSession.abi.Pack("setApprovalForAll", operator, approved)
}

// PackSupportsInterface is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01ffc9a7.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function supportsInterface(bytes4 interfaceId) view returns(bool)
func (z0gSession *Z0gSession) PackSupportsInterface(interfaceId [4]byte) []byte {
	enc, err := z0gSession.abi.Pack("supportsInterface", interfaceId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSupportsInterface is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01ffc9a7.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function supportsInterface(bytes4 interfaceId) view returns(bool)
func (z0gSession *Z0gSession) TryPackSupportsInterface(interfaceId [4]byte) ([]byte, error) {
	return z0gSession.abi.Pack("supportsInterface", interfaceId)
}

// UnpackSupportsInterface is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x01ffc9a7.
//
// Solidity: function supportsInterface(bytes4 interfaceId) view returns(bool)
func (z0gSession *Z0gSession) UnpackSupportsInterface(data []byte) (bool, error) {
	out, err := z0gSession.abi.Unpack("supportsInterface", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackSymbol is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x95d89b41.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function symbol() view returns(string)
func (z0gSession *Z0gSession) PackSymbol() []byte {
	enc, err := z0gSession.abi.Pack("symbol")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSymbol is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x95d89b41.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function symbol() view returns(string)
func (z0gSession *Z0gSession) TryPackSymbol() ([]byte, error) {
	return z0gSession.abi.Pack("symbol")
}

// UnpackSymbol is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x95d89b41.
//
// Solidity: function symbol() view returns(string)
func (z0gSession *Z0gSession) UnpackSymbol(data []byte) (string, error) {
	out, err := z0gSession.abi.Unpack("symbol", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackTokenURI is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc87b56dd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function tokenURI(uint256 tokenId) view returns(string)
func (z0gSession *Z0gSession) PackTokenURI(tokenId *big.Int) []byte {
	enc, err := z0gSession.abi.Pack("tokenURI", tokenId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTokenURI is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc87b56dd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function tokenURI(uint256 tokenId) view returns(string)
func (z0gSession *Z0gSession) TryPackTokenURI(tokenId *big.Int) ([]byte, error) {
	return z0gSession.abi.Pack("tokenURI", tokenId)
}

// UnpackTokenURI is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc87b56dd.
//
// Solidity: function tokenURI(uint256 tokenId) view returns(string)
func (z0gSession *Z0gSession) UnpackTokenURI(data []byte) (string, error) {
	out, err := z0gSession.abi.Unpack("tokenURI", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackTotalMinted is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa2309ff8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalMinted() view returns(uint256)
func (z0gSession *Z0gSession) PackTotalMinted() []byte {
	enc, err := z0gSession.abi.Pack("totalMinted")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalMinted is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa2309ff8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalMinted() view returns(uint256)
func (z0gSession *Z0gSession) TryPackTotalMinted() ([]byte, error) {
	return z0gSession.abi.Pack("totalMinted")
}

// UnpackTotalMinted is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa2309ff8.
//
// Solidity: function totalMinted() view returns(uint256)
func (z0gSession *Z0gSession) UnpackTotalMinted(data []byte) (*big.Int, error) {
	out, err := z0gSession.abi.Unpack("totalMinted", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x23b872dd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transferFrom(address from, address to, uint256 tokenId) returns()
func (z0gSession *Z0gSession) PackTransferFrom(from common.Address, to common.Address, tokenId *big.Int) []byte {
	enc, err := z0gSession.abi.Pack("transferFrom", from, to, tokenId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x23b872dd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transferFrom(address from, address to, uint256 tokenId) returns()
func (z0gSession *Z0gSession) TryPackTransferFrom(from common.Address, to common.Address, tokenId *big.Int) ([]byte, error) {
	return z0gSession.abi.Pack("transferFrom", from, to, tokenId)
}

// PackTransferOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf2fde38b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transferOwnership(address newOwner) returns()
func (z0gSession *Z0gSession) PackTransferOwnership(newOwner common.Address) []byte {
	enc, err := z0gSession.abi.Pack("transferOwnership", newOwner)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransferOwnership is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf2fde38b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transferOwnership(address newOwner) returns()
func (z0gSession *Z0gSession) TryPackTransferOwnership(newOwner common.Address) ([]byte, error) {
	return z0gSession.abi.Pack("transferOwnership", newOwner)
}

// Z0gSessionApproval represents a Approval event raised by the Z0gSession contract.
type Z0gSessionApproval struct {
	Owner    common.Address
	Approved common.Address
	TokenId  *big.Int
	Raw      *types.Log // Blockchain specific contextual infos
}

const Z0gSessionApprovalEventName = "Approval"

// ContractEventName returns the user-defined event name.
func (Z0gSessionApproval) ContractEventName() string {
	return Z0gSessionApprovalEventName
}

// UnpackApprovalEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Approval(address indexed owner, address indexed approved, uint256 indexed tokenId)
func (z0gSession *Z0gSession) UnpackApprovalEvent(log *types.Log) (*Z0gSessionApproval, error) {
	event := "Approval"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gSession.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gSessionApproval)
	if len(log.Data) > 0 {
		if err := z0gSession.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gSession.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Z0gSessionApprovalForAll represents a ApprovalForAll event raised by the Z0gSession contract.
type Z0gSessionApprovalForAll struct {
	Owner    common.Address
	Operator common.Address
	Approved bool
	Raw      *types.Log // Blockchain specific contextual infos
}

const Z0gSessionApprovalForAllEventName = "ApprovalForAll"

// ContractEventName returns the user-defined event name.
func (Z0gSessionApprovalForAll) ContractEventName() string {
	return Z0gSessionApprovalForAllEventName
}

// UnpackApprovalForAllEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ApprovalForAll(address indexed owner, address indexed operator, bool approved)
func (z0gSession *Z0gSession) UnpackApprovalForAllEvent(log *types.Log) (*Z0gSessionApprovalForAll, error) {
	event := "ApprovalForAll"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gSession.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gSessionApprovalForAll)
	if len(log.Data) > 0 {
		if err := z0gSession.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gSession.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Z0gSessionMinted represents a Minted event raised by the Z0gSession contract.
type Z0gSessionMinted struct {
	TokenId *big.Int
	To      common.Address
	Root    string
	Raw     *types.Log // Blockchain specific contextual infos
}

const Z0gSessionMintedEventName = "Minted"

// ContractEventName returns the user-defined event name.
func (Z0gSessionMinted) ContractEventName() string {
	return Z0gSessionMintedEventName
}

// UnpackMintedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Minted(uint256 indexed tokenId, address indexed to, string root)
func (z0gSession *Z0gSession) UnpackMintedEvent(log *types.Log) (*Z0gSessionMinted, error) {
	event := "Minted"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gSession.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gSessionMinted)
	if len(log.Data) > 0 {
		if err := z0gSession.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gSession.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Z0gSessionOwnershipTransferred represents a OwnershipTransferred event raised by the Z0gSession contract.
type Z0gSessionOwnershipTransferred struct {
	PreviousOwner common.Address
	NewOwner      common.Address
	Raw           *types.Log // Blockchain specific contextual infos
}

const Z0gSessionOwnershipTransferredEventName = "OwnershipTransferred"

// ContractEventName returns the user-defined event name.
func (Z0gSessionOwnershipTransferred) ContractEventName() string {
	return Z0gSessionOwnershipTransferredEventName
}

// UnpackOwnershipTransferredEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event OwnershipTransferred(address indexed previousOwner, address indexed newOwner)
func (z0gSession *Z0gSession) UnpackOwnershipTransferredEvent(log *types.Log) (*Z0gSessionOwnershipTransferred, error) {
	event := "OwnershipTransferred"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gSession.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gSessionOwnershipTransferred)
	if len(log.Data) > 0 {
		if err := z0gSession.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gSession.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// Z0gSessionTransfer represents a Transfer event raised by the Z0gSession contract.
type Z0gSessionTransfer struct {
	From    common.Address
	To      common.Address
	TokenId *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const Z0gSessionTransferEventName = "Transfer"

// ContractEventName returns the user-defined event name.
func (Z0gSessionTransfer) ContractEventName() string {
	return Z0gSessionTransferEventName
}

// UnpackTransferEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Transfer(address indexed from, address indexed to, uint256 indexed tokenId)
func (z0gSession *Z0gSession) UnpackTransferEvent(log *types.Log) (*Z0gSessionTransfer, error) {
	event := "Transfer"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != z0gSession.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(Z0gSessionTransfer)
	if len(log.Data) > 0 {
		if err := z0gSession.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range z0gSession.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (z0gSession *Z0gSession) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], z0gSession.abi.Errors["ERC721IncorrectOwner"].ID.Bytes()[:4]) {
		return z0gSession.UnpackERC721IncorrectOwnerError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gSession.abi.Errors["ERC721InsufficientApproval"].ID.Bytes()[:4]) {
		return z0gSession.UnpackERC721InsufficientApprovalError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gSession.abi.Errors["ERC721InvalidApprover"].ID.Bytes()[:4]) {
		return z0gSession.UnpackERC721InvalidApproverError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gSession.abi.Errors["ERC721InvalidOperator"].ID.Bytes()[:4]) {
		return z0gSession.UnpackERC721InvalidOperatorError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gSession.abi.Errors["ERC721InvalidOwner"].ID.Bytes()[:4]) {
		return z0gSession.UnpackERC721InvalidOwnerError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gSession.abi.Errors["ERC721InvalidReceiver"].ID.Bytes()[:4]) {
		return z0gSession.UnpackERC721InvalidReceiverError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gSession.abi.Errors["ERC721InvalidSender"].ID.Bytes()[:4]) {
		return z0gSession.UnpackERC721InvalidSenderError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gSession.abi.Errors["ERC721NonexistentToken"].ID.Bytes()[:4]) {
		return z0gSession.UnpackERC721NonexistentTokenError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gSession.abi.Errors["OwnableInvalidOwner"].ID.Bytes()[:4]) {
		return z0gSession.UnpackOwnableInvalidOwnerError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gSession.abi.Errors["OwnableUnauthorizedAccount"].ID.Bytes()[:4]) {
		return z0gSession.UnpackOwnableUnauthorizedAccountError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// Z0gSessionERC721IncorrectOwner represents a ERC721IncorrectOwner error raised by the Z0gSession contract.
type Z0gSessionERC721IncorrectOwner struct {
	Sender  common.Address
	TokenId *big.Int
	Owner   common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC721IncorrectOwner(address sender, uint256 tokenId, address owner)
func Z0gSessionERC721IncorrectOwnerErrorID() common.Hash {
	return common.HexToHash("0x64283d7b313c8117c125f736876fa2b4e90ea3831a4716dfdb87d2f540e26289")
}

// UnpackERC721IncorrectOwnerError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC721IncorrectOwner(address sender, uint256 tokenId, address owner)
func (z0gSession *Z0gSession) UnpackERC721IncorrectOwnerError(raw []byte) (*Z0gSessionERC721IncorrectOwner, error) {
	out := new(Z0gSessionERC721IncorrectOwner)
	if err := z0gSession.abi.UnpackIntoInterface(out, "ERC721IncorrectOwner", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gSessionERC721InsufficientApproval represents a ERC721InsufficientApproval error raised by the Z0gSession contract.
type Z0gSessionERC721InsufficientApproval struct {
	Operator common.Address
	TokenId  *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC721InsufficientApproval(address operator, uint256 tokenId)
func Z0gSessionERC721InsufficientApprovalErrorID() common.Hash {
	return common.HexToHash("0x177e802f6f313bc89797ecace66d6d29ab4719cbaaacbb87367264048b1eb861")
}

// UnpackERC721InsufficientApprovalError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC721InsufficientApproval(address operator, uint256 tokenId)
func (z0gSession *Z0gSession) UnpackERC721InsufficientApprovalError(raw []byte) (*Z0gSessionERC721InsufficientApproval, error) {
	out := new(Z0gSessionERC721InsufficientApproval)
	if err := z0gSession.abi.UnpackIntoInterface(out, "ERC721InsufficientApproval", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gSessionERC721InvalidApprover represents a ERC721InvalidApprover error raised by the Z0gSession contract.
type Z0gSessionERC721InvalidApprover struct {
	Approver common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC721InvalidApprover(address approver)
func Z0gSessionERC721InvalidApproverErrorID() common.Hash {
	return common.HexToHash("0xa9fbf51f86b8e03595d59dc726bb10c329bb24f62589be276d8dd193ca0b69ea")
}

// UnpackERC721InvalidApproverError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC721InvalidApprover(address approver)
func (z0gSession *Z0gSession) UnpackERC721InvalidApproverError(raw []byte) (*Z0gSessionERC721InvalidApprover, error) {
	out := new(Z0gSessionERC721InvalidApprover)
	if err := z0gSession.abi.UnpackIntoInterface(out, "ERC721InvalidApprover", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gSessionERC721InvalidOperator represents a ERC721InvalidOperator error raised by the Z0gSession contract.
type Z0gSessionERC721InvalidOperator struct {
	Operator common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC721InvalidOperator(address operator)
func Z0gSessionERC721InvalidOperatorErrorID() common.Hash {
	return common.HexToHash("0x5b08ba185e8f577075361f3a3555a6580a227ce22734dcc979c1aeadf894658b")
}

// UnpackERC721InvalidOperatorError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC721InvalidOperator(address operator)
func (z0gSession *Z0gSession) UnpackERC721InvalidOperatorError(raw []byte) (*Z0gSessionERC721InvalidOperator, error) {
	out := new(Z0gSessionERC721InvalidOperator)
	if err := z0gSession.abi.UnpackIntoInterface(out, "ERC721InvalidOperator", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gSessionERC721InvalidOwner represents a ERC721InvalidOwner error raised by the Z0gSession contract.
type Z0gSessionERC721InvalidOwner struct {
	Owner common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC721InvalidOwner(address owner)
func Z0gSessionERC721InvalidOwnerErrorID() common.Hash {
	return common.HexToHash("0x89c62b6479af2e623826dcc39c5133061d35b66d72de92833401dd2fd6567480")
}

// UnpackERC721InvalidOwnerError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC721InvalidOwner(address owner)
func (z0gSession *Z0gSession) UnpackERC721InvalidOwnerError(raw []byte) (*Z0gSessionERC721InvalidOwner, error) {
	out := new(Z0gSessionERC721InvalidOwner)
	if err := z0gSession.abi.UnpackIntoInterface(out, "ERC721InvalidOwner", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gSessionERC721InvalidReceiver represents a ERC721InvalidReceiver error raised by the Z0gSession contract.
type Z0gSessionERC721InvalidReceiver struct {
	Receiver common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC721InvalidReceiver(address receiver)
func Z0gSessionERC721InvalidReceiverErrorID() common.Hash {
	return common.HexToHash("0x64a0ae9278f805eaf991dcd18ca78756d280b7508b764ef1b255c55845c11df9")
}

// UnpackERC721InvalidReceiverError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC721InvalidReceiver(address receiver)
func (z0gSession *Z0gSession) UnpackERC721InvalidReceiverError(raw []byte) (*Z0gSessionERC721InvalidReceiver, error) {
	out := new(Z0gSessionERC721InvalidReceiver)
	if err := z0gSession.abi.UnpackIntoInterface(out, "ERC721InvalidReceiver", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gSessionERC721InvalidSender represents a ERC721InvalidSender error raised by the Z0gSession contract.
type Z0gSessionERC721InvalidSender struct {
	Sender common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC721InvalidSender(address sender)
func Z0gSessionERC721InvalidSenderErrorID() common.Hash {
	return common.HexToHash("0x73c6ac6e10798e95d99e1f130d923eb40193ecb8d094ec3dce93292564eb3b17")
}

// UnpackERC721InvalidSenderError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC721InvalidSender(address sender)
func (z0gSession *Z0gSession) UnpackERC721InvalidSenderError(raw []byte) (*Z0gSessionERC721InvalidSender, error) {
	out := new(Z0gSessionERC721InvalidSender)
	if err := z0gSession.abi.UnpackIntoInterface(out, "ERC721InvalidSender", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gSessionERC721NonexistentToken represents a ERC721NonexistentToken error raised by the Z0gSession contract.
type Z0gSessionERC721NonexistentToken struct {
	TokenId *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC721NonexistentToken(uint256 tokenId)
func Z0gSessionERC721NonexistentTokenErrorID() common.Hash {
	return common.HexToHash("0x7e273289a3a9ef6670f06df7dca227856fc925e956db96980692764a8bc734d7")
}

// UnpackERC721NonexistentTokenError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC721NonexistentToken(uint256 tokenId)
func (z0gSession *Z0gSession) UnpackERC721NonexistentTokenError(raw []byte) (*Z0gSessionERC721NonexistentToken, error) {
	out := new(Z0gSessionERC721NonexistentToken)
	if err := z0gSession.abi.UnpackIntoInterface(out, "ERC721NonexistentToken", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gSessionOwnableInvalidOwner represents a OwnableInvalidOwner error raised by the Z0gSession contract.
type Z0gSessionOwnableInvalidOwner struct {
	Owner common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableInvalidOwner(address owner)
func Z0gSessionOwnableInvalidOwnerErrorID() common.Hash {
	return common.HexToHash("0x1e4fbdf7f3ef8bcaa855599e3abf48b232380f183f08f6f813d9ffa5bd585188")
}

// UnpackOwnableInvalidOwnerError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableInvalidOwner(address owner)
func (z0gSession *Z0gSession) UnpackOwnableInvalidOwnerError(raw []byte) (*Z0gSessionOwnableInvalidOwner, error) {
	out := new(Z0gSessionOwnableInvalidOwner)
	if err := z0gSession.abi.UnpackIntoInterface(out, "OwnableInvalidOwner", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gSessionOwnableUnauthorizedAccount represents a OwnableUnauthorizedAccount error raised by the Z0gSession contract.
type Z0gSessionOwnableUnauthorizedAccount struct {
	Account common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func Z0gSessionOwnableUnauthorizedAccountErrorID() common.Hash {
	return common.HexToHash("0x118cdaa7a341953d1887a2245fd6665d741c67c8c50581daa59e1d03373fa188")
}

// UnpackOwnableUnauthorizedAccountError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func (z0gSession *Z0gSession) UnpackOwnableUnauthorizedAccountError(raw []byte) (*Z0gSessionOwnableUnauthorizedAccount, error) {
	out := new(Z0gSessionOwnableUnauthorizedAccount)
	if err := z0gSession.abi.UnpackIntoInterface(out, "OwnableUnauthorizedAccount", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gVerifierMetaData contains all meta data concerning the Z0gVerifier contract.
var Z0gVerifierMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[{\"internalType\":\"address\",\"name\":\"oracle_\",\"type\":\"address\"}],\"stateMutability\":\"nonpayable\",\"type\":\"constructor\"},{\"inputs\":[],\"name\":\"ECDSAInvalidSignature\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"length\",\"type\":\"uint256\"}],\"name\":\"ECDSAInvalidSignatureLength\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"bytes32\",\"name\":\"s\",\"type\":\"bytes32\"}],\"name\":\"ECDSAInvalidSignatureS\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"NotSignedByOracle\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"ProofAlreadyUsed\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"ProofsDisagree\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"UnsupportedOracleType\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"oracle\",\"outputs\":[{\"internalType\":\"address\",\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes4\",\"name\":\"id\",\"type\":\"bytes4\"}],\"name\":\"supportsInterface\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"components\":[{\"internalType\":\"bytes32\",\"name\":\"oldDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes32\",\"name\":\"newDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"nonce\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"encryptedPubKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"proof\",\"type\":\"bytes\"}],\"internalType\":\"structAccessProof\",\"name\":\"accessProof\",\"type\":\"tuple\"},{\"components\":[{\"internalType\":\"enumOracleType\",\"name\":\"oracleType\",\"type\":\"uint8\"},{\"internalType\":\"bytes32\",\"name\":\"oldDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes32\",\"name\":\"newDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"sealedKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"encryptedPubKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"nonce\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"proof\",\"type\":\"bytes\"}],\"internalType\":\"structOwnershipProof\",\"name\":\"ownershipProof\",\"type\":\"tuple\"}],\"internalType\":\"structTransferValidityProof[]\",\"name\":\"proofs\",\"type\":\"tuple[]\"}],\"name\":\"verifyTransferValidity\",\"outputs\":[{\"components\":[{\"internalType\":\"bytes32\",\"name\":\"oldDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes32\",\"name\":\"newDataHash\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"sealedKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"encryptedPubKey\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"wantedKey\",\"type\":\"bytes\"},{\"internalType\":\"address\",\"name\":\"accessAssistant\",\"type\":\"address\"},{\"internalType\":\"bytes\",\"name\":\"accessProofNonce\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"ownershipProofNonce\",\"type\":\"bytes\"}],\"internalType\":\"structTransferValidityProofOutput[]\",\"name\":\"outputs\",\"type\":\"tuple[]\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"}]",
	ID:  "Z0gVerifier",
	Bin: "0x60a0604052348015600e575f5ffd5b50604051610ccb380380610ccb833981016040819052602b91603b565b6001600160a01b03166080526066565b5f60208284031215604a575f5ffd5b81516001600160a01b0381168114605f575f5ffd5b9392505050565b608051610c476100845f395f8181607001526102f10152610c475ff3fe608060405234801561000f575f5ffd5b506004361061003f575f3560e01c806301ffc9a7146100435780637dc0d1d01461006b578063df630116146100aa575b5f5ffd5b610056610051366004610749565b6100ca565b60405190151581526020015b60405180910390f35b6100927f000000000000000000000000000000000000000000000000000000000000000081565b6040516001600160a01b039091168152602001610062565b6100bd6100b8366004610770565b610100565b604051610062919061080d565b5f6001600160e01b03198216636fb1808b60e11b14806100fa57506301ffc9a760e01b6001600160e01b03198316145b92915050565b6060816001600160401b0381111561011a5761011a610916565b60405190808252806020026020018201604052801561015357816020015b6101406106fe565b8152602001906001900390816101385790505b5090505f5b828110156101ff576101da8484838181106101755761017561092a565b9050602002810190610187919061093e565b610191908061095c565b61019a90610a43565b8585848181106101ac576101ac61092a565b90506020028101906101be919061093e565b6101cc906020810190610aed565b6101d590610b14565b610206565b8282815181106101ec576101ec61092a565b6020908102919091010152600101610158565b5092915050565b61020e6106fe565b5f8251600181111561022257610222610bf9565b1461024057604051630fe941c160e01b815260040160405180910390fd5b6020820151835114158061025c57508160400151836020015114155b1561027a57604051630433d7cf60e01b815260040160405180910390fd5b60208083015182526040808401518383015260608085015182850152608080860180518387015291870151908501528582015160c085015260a08501805160e08601528251808401909352601083526f7a3067206f776e65727368697020763160801b938301939093525191516001600160a01b037f0000000000000000000000000000000000000000000000000000000000000000169261032d9261032392909186916103ae565b8460c001516104c5565b6001600160a01b031614610354576040516303fe90ab60e51b815260040160405180910390fd5b61039a6103906040518060400160405280600d81526020016c7a30672061636365737320763160981b81525083866060015187604001516103ae565b84608001516104c5565b6001600160a01b031660a082015292915050565b5f5f85836040516020016103c3929190610c0d565b60408051601f198184030181529181528151602092830120335f90815280845282812082825290935291205490915060ff16156104135760405163c9838a6560e01b815260040160405180910390fd5b335f81815260208181526040808320858452825291829020805460ff191660011790558851898201208851898301518a8501518051908501208a518b8601208a518b87012096516104a4989597469790910197885260208801969096526001600160a01b039490941660408701526060860192909252608085015260a084015260c083015260e08201526101000190565b60405160208183030381529060405280519060200120915050949350505050565b7f19457468657265756d205369676e6564204d6573736167653a0a3332000000005f908152601c839052603c81206104fd9083610504565b9392505050565b5f5f5f5f610512868661052c565b9250925092506105228282610575565b5090949350505050565b5f5f5f8351604103610563576020840151604085015160608601515f1a61055588828585610636565b95509550955050505061056e565b505081515f91506002905b9250925092565b5f82600381111561058857610588610bf9565b03610591575050565b60018260038111156105a5576105a5610bf9565b036105c35760405163f645eedf60e01b815260040160405180910390fd5b60028260038111156105d7576105d7610bf9565b036105fd5760405163fce698f760e01b8152600481018290526024015b60405180910390fd5b600382600381111561061157610611610bf9565b03610632576040516335e2f38360e21b8152600481018290526024016105f4565b5050565b5f80807f7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a084111561066f57505f915060039050826106f4565b604080515f808252602082018084528a905260ff891692820192909252606081018790526080810186905260019060a0016020604051602081039080840390855afa1580156106c0573d5f5f3e3d5ffd5b5050604051601f1901519150506001600160a01b0381166106eb57505f9250600191508290506106f4565b92505f91508190505b9450945094915050565b6040518061010001604052805f81526020015f81526020016060815260200160608152602001606081526020015f6001600160a01b0316815260200160608152602001606081525090565b5f60208284031215610759575f5ffd5b81356001600160e01b0319811681146104fd575f5ffd5b5f5f60208385031215610781575f5ffd5b82356001600160401b03811115610796575f5ffd5b8301601f810185136107a6575f5ffd5b80356001600160401b038111156107bb575f5ffd5b8560208260051b84010111156107cf575f5ffd5b6020919091019590945092505050565b5f81518084528060208401602086015e5f602082860101526020601f19601f83011685010191505092915050565b5f602082016020835280845180835260408501915060408160051b8601019250602086015f5b8281101561090a57603f19878603018452815180518652602081015160208701526040810151610100604088015261086f6101008801826107df565b90506060820151878203606089015261088882826107df565b915050608082015187820360808901526108a282826107df565b91505060a08201516108bf60a08901826001600160a01b03169052565b5060c082015187820360c08901526108d782826107df565b91505060e0820151915086810360e08801526108f381836107df565b965050506020938401939190910190600101610833565b50929695505050505050565b634e487b7160e01b5f52604160045260245ffd5b634e487b7160e01b5f52603260045260245ffd5b5f8235603e19833603018112610952575f5ffd5b9190910192915050565b5f8235609e19833603018112610952575f5ffd5b60405160a081016001600160401b038111828210171561099257610992610916565b60405290565b60405160e081016001600160401b038111828210171561099257610992610916565b5f82601f8301126109c9575f5ffd5b81356001600160401b038111156109e2576109e2610916565b604051601f8201601f19908116603f011681016001600160401b0381118282101715610a1057610a10610916565b604052818152838201602001851015610a27575f5ffd5b816020850160208301375f918101602001919091529392505050565b5f60a08236031215610a53575f5ffd5b610a5b610970565b823581526020808401359082015260408301356001600160401b03811115610a81575f5ffd5b610a8d368286016109ba565b60408301525060608301356001600160401b03811115610aab575f5ffd5b610ab7368286016109ba565b60608301525060808301356001600160401b03811115610ad5575f5ffd5b610ae1368286016109ba565b60808301525092915050565b5f823560de19833603018112610952575f5ffd5b803560028110610b0f575f5ffd5b919050565b5f60e08236031215610b24575f5ffd5b610b2c610998565b610b3583610b01565b8152602083810135908201526040808401359082015260608301356001600160401b03811115610b63575f5ffd5b610b6f368286016109ba565b60608301525060808301356001600160401b03811115610b8d575f5ffd5b610b99368286016109ba565b60808301525060a08301356001600160401b03811115610bb7575f5ffd5b610bc3368286016109ba565b60a08301525060c08301356001600160401b03811115610be1575f5ffd5b610bed368286016109ba565b60c08301525092915050565b634e487b7160e01b5f52602160045260245ffd5b604081525f610c1f60408301856107df565b8281036020840152610c3181856107df565b9594505050505056fea164736f6c6343000827000a",
}

// Z0gVerifier is an auto generated Go binding around an Ethereum contract.
type Z0gVerifier struct {
	abi abi.ABI
}

// NewZ0gVerifier creates a new instance of Z0gVerifier.
func NewZ0gVerifier() *Z0gVerifier {
	parsed, err := Z0gVerifierMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &Z0gVerifier{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *Z0gVerifier) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackConstructor is the Go binding used to pack the parameters required for
// contract deployment.
//
// Solidity: constructor(address oracle_) returns()
func (z0gVerifier *Z0gVerifier) PackConstructor(oracle_ common.Address) []byte {
	enc, err := z0gVerifier.abi.Pack("", oracle_)
	if err != nil {
		panic(err)
	}
	return enc
}

// PackOracle is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7dc0d1d0.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function oracle() view returns(address)
func (z0gVerifier *Z0gVerifier) PackOracle() []byte {
	enc, err := z0gVerifier.abi.Pack("oracle")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOracle is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7dc0d1d0.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function oracle() view returns(address)
func (z0gVerifier *Z0gVerifier) TryPackOracle() ([]byte, error) {
	return z0gVerifier.abi.Pack("oracle")
}

// UnpackOracle is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7dc0d1d0.
//
// Solidity: function oracle() view returns(address)
func (z0gVerifier *Z0gVerifier) UnpackOracle(data []byte) (common.Address, error) {
	out, err := z0gVerifier.abi.Unpack("oracle", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackSupportsInterface is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01ffc9a7.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function supportsInterface(bytes4 id) view returns(bool)
func (z0gVerifier *Z0gVerifier) PackSupportsInterface(id [4]byte) []byte {
	enc, err := z0gVerifier.abi.Pack("supportsInterface", id)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSupportsInterface is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01ffc9a7.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function supportsInterface(bytes4 id) view returns(bool)
func (z0gVerifier *Z0gVerifier) TryPackSupportsInterface(id [4]byte) ([]byte, error) {
	return z0gVerifier.abi.Pack("supportsInterface", id)
}

// UnpackSupportsInterface is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x01ffc9a7.
//
// Solidity: function supportsInterface(bytes4 id) view returns(bool)
func (z0gVerifier *Z0gVerifier) UnpackSupportsInterface(data []byte) (bool, error) {
	out, err := z0gVerifier.abi.Unpack("supportsInterface", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackVerifyTransferValidity is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdf630116.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function verifyTransferValidity(((bytes32,bytes32,bytes,bytes,bytes),(uint8,bytes32,bytes32,bytes,bytes,bytes,bytes))[] proofs) returns((bytes32,bytes32,bytes,bytes,bytes,address,bytes,bytes)[] outputs)
func (z0gVerifier *Z0gVerifier) PackVerifyTransferValidity(proofs []TransferValidityProof) []byte {
	enc, err := z0gVerifier.abi.Pack("verifyTransferValidity", proofs)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackVerifyTransferValidity is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdf630116.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function verifyTransferValidity(((bytes32,bytes32,bytes,bytes,bytes),(uint8,bytes32,bytes32,bytes,bytes,bytes,bytes))[] proofs) returns((bytes32,bytes32,bytes,bytes,bytes,address,bytes,bytes)[] outputs)
func (z0gVerifier *Z0gVerifier) TryPackVerifyTransferValidity(proofs []TransferValidityProof) ([]byte, error) {
	return z0gVerifier.abi.Pack("verifyTransferValidity", proofs)
}

// UnpackVerifyTransferValidity is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xdf630116.
//
// Solidity: function verifyTransferValidity(((bytes32,bytes32,bytes,bytes,bytes),(uint8,bytes32,bytes32,bytes,bytes,bytes,bytes))[] proofs) returns((bytes32,bytes32,bytes,bytes,bytes,address,bytes,bytes)[] outputs)
func (z0gVerifier *Z0gVerifier) UnpackVerifyTransferValidity(data []byte) ([]TransferValidityProofOutput, error) {
	out, err := z0gVerifier.abi.Unpack("verifyTransferValidity", data)
	if err != nil {
		return *new([]TransferValidityProofOutput), err
	}
	out0 := *abi.ConvertType(out[0], new([]TransferValidityProofOutput)).(*[]TransferValidityProofOutput)
	return out0, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (z0gVerifier *Z0gVerifier) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], z0gVerifier.abi.Errors["ECDSAInvalidSignature"].ID.Bytes()[:4]) {
		return z0gVerifier.UnpackECDSAInvalidSignatureError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gVerifier.abi.Errors["ECDSAInvalidSignatureLength"].ID.Bytes()[:4]) {
		return z0gVerifier.UnpackECDSAInvalidSignatureLengthError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gVerifier.abi.Errors["ECDSAInvalidSignatureS"].ID.Bytes()[:4]) {
		return z0gVerifier.UnpackECDSAInvalidSignatureSError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gVerifier.abi.Errors["NotSignedByOracle"].ID.Bytes()[:4]) {
		return z0gVerifier.UnpackNotSignedByOracleError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gVerifier.abi.Errors["ProofAlreadyUsed"].ID.Bytes()[:4]) {
		return z0gVerifier.UnpackProofAlreadyUsedError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gVerifier.abi.Errors["ProofsDisagree"].ID.Bytes()[:4]) {
		return z0gVerifier.UnpackProofsDisagreeError(raw[4:])
	}
	if bytes.Equal(raw[:4], z0gVerifier.abi.Errors["UnsupportedOracleType"].ID.Bytes()[:4]) {
		return z0gVerifier.UnpackUnsupportedOracleTypeError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// Z0gVerifierECDSAInvalidSignature represents a ECDSAInvalidSignature error raised by the Z0gVerifier contract.
type Z0gVerifierECDSAInvalidSignature struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignature()
func Z0gVerifierECDSAInvalidSignatureErrorID() common.Hash {
	return common.HexToHash("0xf645eedf0193584640b6b90cb9477e4c95b98636c148a891d4c0a146dc46e75a")
}

// UnpackECDSAInvalidSignatureError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignature()
func (z0gVerifier *Z0gVerifier) UnpackECDSAInvalidSignatureError(raw []byte) (*Z0gVerifierECDSAInvalidSignature, error) {
	out := new(Z0gVerifierECDSAInvalidSignature)
	if err := z0gVerifier.abi.UnpackIntoInterface(out, "ECDSAInvalidSignature", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gVerifierECDSAInvalidSignatureLength represents a ECDSAInvalidSignatureLength error raised by the Z0gVerifier contract.
type Z0gVerifierECDSAInvalidSignatureLength struct {
	Length *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignatureLength(uint256 length)
func Z0gVerifierECDSAInvalidSignatureLengthErrorID() common.Hash {
	return common.HexToHash("0xfce698f7e8e5342cd615f641317bc45fe7e1e4a8b0a14dd1383ff8dc9c41917f")
}

// UnpackECDSAInvalidSignatureLengthError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignatureLength(uint256 length)
func (z0gVerifier *Z0gVerifier) UnpackECDSAInvalidSignatureLengthError(raw []byte) (*Z0gVerifierECDSAInvalidSignatureLength, error) {
	out := new(Z0gVerifierECDSAInvalidSignatureLength)
	if err := z0gVerifier.abi.UnpackIntoInterface(out, "ECDSAInvalidSignatureLength", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gVerifierECDSAInvalidSignatureS represents a ECDSAInvalidSignatureS error raised by the Z0gVerifier contract.
type Z0gVerifierECDSAInvalidSignatureS struct {
	S [32]byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignatureS(bytes32 s)
func Z0gVerifierECDSAInvalidSignatureSErrorID() common.Hash {
	return common.HexToHash("0xd78bce0cccb935155ed6428d1c13e50b7f3550fd2b66b9fe266006fea4a5e1eb")
}

// UnpackECDSAInvalidSignatureSError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignatureS(bytes32 s)
func (z0gVerifier *Z0gVerifier) UnpackECDSAInvalidSignatureSError(raw []byte) (*Z0gVerifierECDSAInvalidSignatureS, error) {
	out := new(Z0gVerifierECDSAInvalidSignatureS)
	if err := z0gVerifier.abi.UnpackIntoInterface(out, "ECDSAInvalidSignatureS", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gVerifierNotSignedByOracle represents a NotSignedByOracle error raised by the Z0gVerifier contract.
type Z0gVerifierNotSignedByOracle struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotSignedByOracle()
func Z0gVerifierNotSignedByOracleErrorID() common.Hash {
	return common.HexToHash("0x7fd215607e8b7c242df75b92eafd67bb80fcf31777ecdf79364221cc0d917f92")
}

// UnpackNotSignedByOracleError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotSignedByOracle()
func (z0gVerifier *Z0gVerifier) UnpackNotSignedByOracleError(raw []byte) (*Z0gVerifierNotSignedByOracle, error) {
	out := new(Z0gVerifierNotSignedByOracle)
	if err := z0gVerifier.abi.UnpackIntoInterface(out, "NotSignedByOracle", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gVerifierProofAlreadyUsed represents a ProofAlreadyUsed error raised by the Z0gVerifier contract.
type Z0gVerifierProofAlreadyUsed struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ProofAlreadyUsed()
func Z0gVerifierProofAlreadyUsedErrorID() common.Hash {
	return common.HexToHash("0xc9838a653e522fd496d34dd47578b2e3e32c0622fd254ba95a90268d917bd9be")
}

// UnpackProofAlreadyUsedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ProofAlreadyUsed()
func (z0gVerifier *Z0gVerifier) UnpackProofAlreadyUsedError(raw []byte) (*Z0gVerifierProofAlreadyUsed, error) {
	out := new(Z0gVerifierProofAlreadyUsed)
	if err := z0gVerifier.abi.UnpackIntoInterface(out, "ProofAlreadyUsed", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gVerifierProofsDisagree represents a ProofsDisagree error raised by the Z0gVerifier contract.
type Z0gVerifierProofsDisagree struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ProofsDisagree()
func Z0gVerifierProofsDisagreeErrorID() common.Hash {
	return common.HexToHash("0x0433d7cfb0ac9dd58ca601ed853262ab5f551942761a78cdea88db80e251f5f1")
}

// UnpackProofsDisagreeError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ProofsDisagree()
func (z0gVerifier *Z0gVerifier) UnpackProofsDisagreeError(raw []byte) (*Z0gVerifierProofsDisagree, error) {
	out := new(Z0gVerifierProofsDisagree)
	if err := z0gVerifier.abi.UnpackIntoInterface(out, "ProofsDisagree", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// Z0gVerifierUnsupportedOracleType represents a UnsupportedOracleType error raised by the Z0gVerifier contract.
type Z0gVerifierUnsupportedOracleType struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error UnsupportedOracleType()
func Z0gVerifierUnsupportedOracleTypeErrorID() common.Hash {
	return common.HexToHash("0x0fe941c1d7a6b88b2004625d2a5bd78bc771becd5683c0740bd3b096085f7a3f")
}

// UnpackUnsupportedOracleTypeError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error UnsupportedOracleType()
func (z0gVerifier *Z0gVerifier) UnpackUnsupportedOracleTypeError(raw []byte) (*Z0gVerifierUnsupportedOracleType, error) {
	out := new(Z0gVerifierUnsupportedOracleType)
	if err := z0gVerifier.abi.UnpackIntoInterface(out, "UnsupportedOracleType", raw); err != nil {
		return nil, err
	}
	return out, nil
}
