package onchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/z0g-dev/z0g/internal/textfile"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/abiargs"
	"github.com/z0g-dev/z0g/plugins/onchain/storage"
	"github.com/z0g-dev/z0g/plugins/onchain/wallet"
)

type deployArgs struct {
	Artifact string            `json:"artifact"`
	Bytecode string            `json:"bytecode"`
	ABI      json.RawMessage   `json:"abi"`
	Args     []json.RawMessage `json:"args"`
}

// The ABI and the arguments may be any JSON, which a struct cannot say.
const deploySchema = `{"type":"object","additionalProperties":false,"properties":{
"artifact":{"type":"string","description":"path of a Hardhat or Foundry artifact"},
"bytecode":{"type":"string","description":"creation bytecode in hex, if there is no artifact"},
"abi":{"type":["array","string"],"items":{"type":"object"},"description":"goes with bytecode"},
"args":{"type":"array","items":{},"description":"constructor arguments in order; give large numbers as strings, bytes as 0x hex, and structs as objects"}}}`

func (p *plugin) deployTool() pluginapi.Tool {
	tool := pluginapi.NewTool("deploy_0g_chain",
		"Deploy a compiled contract and return its address. It costs 0G. Compile with evmVersion cancun.", pluginapi.Spends,
		func(ctx context.Context, host pluginapi.Host, args deployArgs) (string, error) {
			d, err := p.prepareDeploy(ctx, host, args)
			if err != nil {
				return "", err
			}
			receipt, err := d.Pay(ctx, d.payment)
			if err != nil {
				return "", err
			}
			defer d.delivered(ctx, d.payment)
			return fmt.Sprintf("Address: %s\n%s", receipt.ContractAddress, d.outcome(receipt)), nil
		})
	tool.Schema = json.RawMessage(deploySchema)
	return pluginapi.WithPreview(tool, func(ctx context.Context, host pluginapi.Host, args deployArgs) ([]pluginapi.Action, error) {
		d, err := p.prepareDeploy(ctx, host, args)
		if err != nil {
			return nil, err
		}
		cost, err := d.Cost(ctx, d.payment)
		if err != nil {
			return nil, err
		}
		return d.approval(ctx, d.name, cost, d.what...)
	})
}

func (p *plugin) deployCommand() pluginapi.Command {
	return command("deploy [ARTIFACT] [ARG...]", "Deploy a Hardhat or Foundry artifact, or bytecode, and print its address", p.deploy,
		pluginapi.Flag{Name: "bytecode", Value: "HEX|FILE", Usage: "creation bytecode, in place of an artifact"},
		pluginapi.Flag{Name: "abi", Value: "JSON|FILE", Usage: "the ABI that goes with --bytecode"})
}

func (p *plugin) deploy(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) (err error) {
	var args deployArgs
	if !in.Has("bytecode") {
		if len(in.Args) == 0 {
			return pluginapi.UsageError("usage: deploy ARTIFACT [ARG...], or deploy --bytecode HEX [--abi FILE] [ARG...]")
		}
		args.Artifact, in.Args = in.Args[0], in.Args[1:]
	} else if args.Bytecode, err = textOrFile(ctx, host, in.Value("bytecode"), `^(0[xX]|[0-9a-fA-F]{8,}$)`); err != nil {
		return err
	}
	if in.Has("abi") {
		text, err := textOrFile(ctx, host, in.Value("abi"), `^\s*\[`)
		if err != nil {
			return err
		}
		args.ABI = json.RawMessage(text)
	}
	for _, word := range in.Args {
		quoted, _ := json.Marshal(word)
		args.Args = append(args.Args, quoted)
	}
	d, err := p.prepareDeploy(ctx, host, args)
	if err != nil {
		return err
	}
	return d.transact(ctx, "Deploy this contract?", d.payment, func(receipt *types.Receipt) error {
		note(host, pluginapi.LevelNote, "%s", d.outcome(receipt))
		return pluginapi.Report(host, fields{"address": receipt.ContractAddress.Hex(), "tx": receipt.TxHash, "block": receipt.BlockNumber}, receipt.ContractAddress.Hex())
	}, d.what...)
}

func textOrFile(ctx context.Context, host pluginapi.Host, value, textPattern string) (string, error) {
	if regexp.MustCompile(textPattern).MatchString(value) {
		return value, nil
	}
	return readText(ctx, host, value)
}

func readText(ctx context.Context, host pluginapi.Host, path string) (string, error) {
	data, err := host.ReadFile(ctx, path)
	if err != nil {
		return "", err
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

type deployment struct {
	*account
	name    string
	payment wallet.Payment
	what    []string
}

func (p *plugin) prepareDeploy(ctx context.Context, host pluginapi.Host, args deployArgs) (*deployment, error) {
	a, err := p.spender(ctx, host)
	if err != nil {
		return nil, err
	}
	contract, name := abiargs.Contract{Bytecode: args.Bytecode, ABI: args.ABI}, "bytecode"
	if (args.Artifact == "") == (args.Bytecode == "") {
		return nil, errors.New("give either an artifact or bytecode")
	}
	if args.Artifact != "" {
		text, err := readText(ctx, host, args.Artifact)
		if err != nil {
			return nil, err
		}
		if contract, err = abiargs.FromArtifact(text); err != nil {
			return nil, fmt.Errorf("%s: %w", args.Artifact, err)
		}
		name = args.Artifact
	}
	creation, err := contract.Creation(args.Args)
	if err != nil {
		return nil, err
	}
	if own, _ := holdsAny(strings.NewReader(fmt.Sprintf("%x %[1]s", creation)), a.secrets()); own {
		return nil, errors.New("the code or its arguments hold your wallet key or API key, and a deployment is public")
	}
	d := &deployment{account: a, name: name, payment: wallet.Payment{Key: "deploy " + crypto.Keccak256Hash(creation).Hex(), Data: creation}}
	d.what = []string{fmt.Sprintf("Contract: %s (%s)", name, storage.FormatSize(int64(len(creation))))}
	if len(args.Args) > 0 {
		d.what = append(d.what, fmt.Sprintf("With:     %s", args.Args))
	}
	d.what = append(d.what, "The code and its arguments become public and permanent.")
	return d, nil
}

func (d *deployment) outcome(receipt *types.Receipt) string {
	return fmt.Sprintf("Deployed on the %s. %s", d.Chain, d.txLine(receipt))
}
