// Package abiargs turns a compiled contract and JSON arguments into a deployment's data.
package abiargs

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi"
)

// Contract is compiled code with its ABI, which may be empty if the constructor takes nothing.
type Contract struct {
	Bytecode string
	ABI      json.RawMessage
}

// FromArtifact reads a Hardhat or Foundry artifact.
func FromArtifact(text string) (Contract, error) {
	var artifact struct {
		ABI      json.RawMessage
		Bytecode any
	}
	if err := json.Unmarshal([]byte(text), &artifact); err != nil {
		return Contract{}, fmt.Errorf("it is not JSON as Hardhat or Foundry writes it (%w): compile again", err)
	}
	if foundry, ok := artifact.Bytecode.(map[string]any); ok {
		artifact.Bytecode = foundry["object"]
	}
	code, ok := artifact.Bytecode.(string)
	if !ok {
		return Contract{}, errors.New(`it is not a Hardhat or Foundry artifact, which is JSON with "abi" and "bytecode"`)
	}
	return Contract{Bytecode: code, ABI: artifact.ABI}, nil
}

// Creation returns the bytecode followed by the constructor's arguments.
func (c Contract) Creation(args []json.RawMessage) ([]byte, error) {
	digits := strings.TrimPrefix(strings.ToLower(strings.Join(strings.Fields(c.Bytecode), "")), "0x")
	code, err := hex.DecodeString(digits)
	switch {
	case digits == "":
		return nil, errors.New("there is no bytecode: an interface or an abstract contract cannot be deployed")
	case strings.Contains(digits, "__"):
		return nil, errors.New("the bytecode has unlinked libraries: deploy those first, and compile with their addresses")
	case err != nil:
		return nil, fmt.Errorf("the bytecode is not hex: %w", err)
	}
	var parsed abi.ABI
	if len(c.ABI) > 0 {
		if parsed, err = abi.JSON(bytes.NewReader(unquote(c.ABI))); err != nil {
			return nil, fmt.Errorf("the ABI is malformed: %w", err)
		}
	}
	inputs := parsed.Constructor.Inputs
	if len(args) != len(inputs) {
		var wanted []string
		for _, input := range inputs {
			wanted = append(wanted, strings.TrimSpace(input.Type.String()+" "+input.Name))
		}
		return nil, fmt.Errorf("by the ABI the constructor takes (%s), but the number of arguments given is %d", strings.Join(wanted, ", "), len(args))
	}
	values := make([]any, len(args))
	for i, input := range inputs {
		value, err := convert(input.Type, args[i])
		if err != nil {
			return nil, fmt.Errorf("argument %d (%s %s): %w", i+1, input.Type, input.Name, err)
		}
		values[i] = value.Interface()
	}
	packed, err := inputs.Pack(values...)
	return append(code, packed...), err
}

// unquote returns a JSON string's text, and any other value as it is. So every value may be given as a string.
func unquote(raw json.RawMessage) []byte {
	var text string
	if bytes.HasPrefix(raw, []byte(`"`)) && json.Unmarshal(raw, &text) == nil {
		return []byte(text)
	}
	return raw
}
