package onchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"

	"github.com/z0g-dev/z0g/internal/textfile"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/bundle"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/proof"
)

func (p *plugin) proofCommand() pluginapi.Command {
	return pluginapi.Command{Name: "proof", Summary: "Prove which enclave wrote the chat's changes", Subcommands: []pluginapi.Command{
		command("export FILE", "Write a proof that anyone can check offline", p.exportProof,
			pluginapi.Flag{Name: "with-replies", Usage: "include the diffs and the signed replies that made them, which level 3 needs"},
			pluginapi.Flag{Name: "with-conversation", Usage: "include those and the whole conversation"}),
		command("verify [FILE]", "Check a proof, or else this chat's, against the files", p.verifyProof,
			pluginapi.Flag{Name: "min-level", Value: "N", Usage: "fail if a change is below this level, from 0 to 4"},
			pluginapi.Flag{Name: "commit", Value: "REV", Usage: "compare with a git commit instead of the working tree"},
			pluginapi.Flag{Name: "online", Usage: "also compare the providers' records with the chain"}),
		command("quote FILE", "Explain and check one TDX quote, in hex or JSON", checkQuote,
			pluginapi.Flag{Name: "online", Usage: "also check TCB level and revocation, with collateral from Intel"}),
	}}
}

func (p *plugin) exportProof(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	chat, set, err := p.chatWithEvidence(ctx, host)
	if err != nil {
		return err
	}
	made, holds, err := makeProof(bundle.Standing(chat), set, in, secretsOf(host, nil))
	if err != nil {
		return err
	}
	data, err := made.Encode()
	if err != nil {
		return err
	}
	isProof := func(old []byte) bool {
		_, err := proof.Parse(old)
		return err == nil
	}
	if err := export(ctx, host, map[string][]byte{in.Args[0]: data}, isProof); err != nil {
		return err
	}
	return pluginapi.Report(host, fields{"path": in.Args[0], "changes": len(made.Changes), "conversation": made.Conversation != nil},
		fmt.Sprintf("Wrote the proof of %s to %s.", bundle.Count(len(made.Changes), "change"), in.Args[0]), holds)
}

// makeProof also says what the proof gives away. A signed reply is part of the conversation, so it goes in only when asked for.
func makeProof(chat pluginapi.Chat, set evidence.Set, in pluginapi.Invocation, secrets []string) (made *proof.Proof, holds string, err error) {
	made, err = proof.Make(chat, set, false)
	switch {
	case err != nil:
		return nil, "", err
	case in.Has("with-conversation"):
		// A rewound turn's changes may still be in the files.
		chat = bundle.Remembered(chat, pluginapi.KindFileChange)
	case in.Has("with-replies"):
		chat = bundle.Changes(chat)
	default:
		holds = "It holds paths and hashes, and none of the conversation."
		if slices.ContainsFunc(slices.Collect(maps.Values(set.Replies)), func(r evidence.Reply) bool { return r.Exchange != nil }) {
			holds += "\nSo it stops at level 2: level 3 needs the signed replies, which --with-replies or --with-conversation adds."
		}
		return made, holds, nil
	}
	told, err := bundle.Make(chat, set, secrets...)
	if err != nil {
		return nil, "", err
	}
	if made, err = proof.Make(told.Chat, told.Evidence, true); err != nil {
		return nil, "", err
	}
	if !in.Has("with-conversation") {
		return made, "It holds the diffs and each sealed reply that made them, its reasoning too, but no prompt and no tool output.\n" + told.Removed(), nil
	}
	made.Conversation = told.Conversation()
	return made, told.Describe(), nil
}

func (p *plugin) loadProof(ctx context.Context, host pluginapi.Host, args []string) (*proof.Proof, error) {
	if len(args) == 0 {
		chat, set, err := p.chatWithEvidence(ctx, host)
		if err != nil {
			return nil, err
		}
		return proof.Make(bundle.Standing(chat), set, true)
	}
	file, err := host.Locate(ctx, args[0], pluginapi.Reads)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(file.Path); err == nil && (!info.Mode().IsRegular() || info.Size() > proof.MaxSize) {
		return nil, fmt.Errorf("%s is not a regular file of at most %d MB", args[0], proof.MaxSize>>20)
	}
	data, err := os.ReadFile(file.Path)
	if err != nil {
		return nil, err
	}
	text, err := textfile.Decode(data)
	var loaded *proof.Proof
	if err == nil {
		loaded, err = proof.Parse([]byte(text))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", args[0], err)
	}
	return loaded, nil
}

func (p *plugin) verifyProof(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	least, err := strconv.Atoi(cmp.Or(in.Value("min-level"), "0"))
	if err != nil || least < 0 || least > 4 || in.Has("min-level") && in.Value("min-level") == "" {
		return pluginapi.UsageError("--min-level takes a number from 0 to 4")
	}
	checker, err := checkerOf(host)
	if err != nil {
		return err
	}
	loaded, err := p.loadProof(ctx, host, in.Args)
	if err != nil {
		return err
	}
	var tree proof.Tree
	if in.Has("commit") {
		tree, err = proof.Commit(ctx, host.Info().Project, in.Value("commit"))
	} else {
		tree, err = proof.WorkingTree(host.Info().Project)
	}
	if err != nil {
		return err
	}
	defer tree.Close()
	outcome := proof.Summarize(loaded.Verify(checker, tree), least)
	if in.Has("online") {
		outcome.Online(compareRecords(ctx, host, loaded.Evidence))
	}
	return errors.Join(pluginapi.Report(host, outcome, outcome.Lines(tree)...), outcome.Err())
}

// compareRecords checks what a proof says of providers against the user's own view of the chain.
func compareRecords(ctx context.Context, host pluginapi.Host, set evidence.Set) error {
	n, err := network.FromEnv(host.Env)
	if err != nil {
		return err
	}
	for _, stated := range set.Enclaves {
		if stated == nil {
			continue
		}
		if stated.ChainID != n.ChainID {
			return fmt.Errorf("the proof is from chain %d, and your network is the %s", stated.ChainID, n)
		}
		now, err := evidence.Source{Network: n}.Record(ctx, stated.Record.Provider)
		if err != nil {
			return err
		}
		if now.Record.URL = stated.Record.URL; now.Record != stated.Record {
			return fmt.Errorf("the chain's record of provider %s differs from the proof's: it has changed since block %d, or the proof misstates it", stated.Record.Provider, stated.Block)
		}
	}
	return nil
}
