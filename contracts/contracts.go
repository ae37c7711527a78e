// Package contracts holds z0g's Solidity contracts and their Go bindings.
// `make contracts` writes bindings.go from the .sol files.
package contracts

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
)

// Creation returns the data of a transaction that deploys a contract with packed constructor arguments.
func Creation(contract *bind.MetaData, args []byte) []byte {
	return append(common.FromHex(contract.Bin), args...)
}

// Explain puts revert data into words: NotTheOwner() becomes "not the owner".
func Explain(revert []byte) string {
	if reason, err := abi.UnpackRevert(revert); err == nil {
		return reason
	}
	if len(revert) < 4 {
		return "it reverted without a reason"
	}
	for _, contract := range []*bind.MetaData{&Z0gAgentMetaData, &Z0gVerifierMetaData, &Z0gNamesMetaData, &Z0gSessionMetaData, &ServingMetaData} {
		parsed, err := contract.ParseABI()
		if err != nil {
			continue
		}
		found, err := parsed.ErrorByID([4]byte(revert))
		if err != nil {
			continue
		}
		words := strings.ToLower(regexp.MustCompile(`([a-z])([A-Z])`).ReplaceAllString(found.Name, "$1 $2"))
		values, _ := found.Inputs.Unpack(revert[4:])
		for _, value := range values {
			words += fmt.Sprint(" ", value)
		}
		return words
	}
	return fmt.Sprintf("error %#x", revert[:4])
}
