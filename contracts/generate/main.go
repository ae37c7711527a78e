// Command generate compiles the contracts in the working folder and prints their Go bindings.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi/abigen"
)

func main() {
	log.SetFlags(0)
	names := []string{"Serving", "Z0gAgent", "Z0gNames", "Z0gSession", "Z0gVerifier"}
	compiled, err := compile(names)
	if err != nil {
		log.Fatal(err)
	}
	var abis, bytecodes []string
	for _, name := range names {
		contract := compiled.Contracts[name+".sol"][name]
		abis = append(abis, string(contract.ABI))
		bytecodes = append(bytecodes, contract.EVM.Bytecode.Object)
	}
	bindings, err := abigen.BindV2(names, abis, bytecodes, "contracts", nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(bindings)
}

type output struct {
	Errors []struct {
		Severity, FormattedMessage string
		SourceLocation             struct{ File string }
	}
	Contracts map[string]map[string]struct {
		ABI json.RawMessage
		EVM struct{ Bytecode struct{ Object string } }
	}
}

func compile(names []string) (compiled output, err error) {
	sources := map[string]any{}
	for _, name := range names {
		source, err := os.ReadFile(name + ".sol")
		if err != nil {
			return compiled, err
		}
		sources[name+".sol"] = map[string]string{"content": string(source)}
	}
	input, err := json.Marshal(map[string]any{
		"language": "Solidity",
		"sources":  sources,
		"settings": json.RawMessage(`{
			"evmVersion": "cancun",
			"optimizer": {"enabled": true, "runs": 200},
			"metadata": {"bytecodeHash": "none"},
			"outputSelection": {"*": {"*": ["abi", "evm.bytecode.object"]}}
		}`),
	})
	if err != nil {
		return compiled, err
	}
	solc := exec.Command("node_modules/.bin/solcjs", "--standard-json", "--base-path", ".", "--include-path", "node_modules")
	solc.Stdin, solc.Stderr = bytes.NewReader(input), os.Stderr
	// solcjs exits without draining a pipe, which cuts long output short.
	file, err := os.CreateTemp("", "solc")
	if err != nil {
		return compiled, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	solc.Stdout = file
	if err := solc.Run(); err != nil {
		return compiled, fmt.Errorf("running solc (run `npm ci` in contracts first): %w", err)
	}
	printed, err := os.ReadFile(file.Name())
	if err != nil {
		return compiled, err
	}
	// A line about SMT solvers comes before the JSON.
	if err := json.Unmarshal(printed[max(0, bytes.IndexByte(printed, '{')):], &compiled); err != nil {
		return compiled, err
	}
	for _, problem := range compiled.Errors {
		// A warning counts too, unless it is about a library's code.
		if problem.Severity == "error" || !strings.HasPrefix(problem.SourceLocation.File, "@") {
			return compiled, errors.New(problem.FormattedMessage)
		}
	}
	return compiled, nil
}
