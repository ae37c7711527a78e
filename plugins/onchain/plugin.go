// Package onchain is the plugin for 0G Storage, 0G Chain, sharing and enclave proofs.
// It holds the tools, commands and hooks; the packages below it do the work.
package onchain

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

// plugin is what lasts from one invocation to the next.
type plugin struct {
	mu sync.Mutex
	// unlocked holds opened keystores by path, so that the password is asked for once.
	unlocked  map[string]*ecdsa.PrivateKey
	collector evidence.Collector
	watched   watched
	// verified holds the enclave that was last verified for each endpoint and model.
	verified sync.Map
	// z0gcodeSession is the constant of that name, or in a test the hash of a stand-in.
	z0gcodeSession string
}

// Plugin returns the plugin, for [pluginapi.Serve].
func Plugin() pluginapi.Plugin { return newPlugin(z0gcodeSession) }

func newPlugin(z0gcodeSession string) pluginapi.Plugin {
	p := &plugin{z0gcodeSession: z0gcodeSession, unlocked: map[string]*ecdsa.PrivateKey{}, watched: watched{chats: map[string]*gathering{}}}
	return pluginapi.Plugin{
		Name:    evidence.Owner,
		Summary: "0G Storage and Chain, encrypted sharing, and proof of which enclave wrote the code",
		Secrets: []string{"ZOG_WALLET_KEY", "ZOG_WALLET_PASSWORD", "ZOG_API_KEY"},
		Variables: append(network.Variables(),
			"ZOG_WALLET_KEYSTORE", "ZOG_VIEWER_URL", "ZOG_ORACLE_URL", "ZOG_E2E_URL", "ZOG_TDX_TEST_ROOT", "ZOG_TDX_COLLATERAL"),
		Tools: []pluginapi.Tool{p.uploadTool(), p.deployTool()},
		Commands: orATask(
			p.walletCommand(), p.uploadCommand(), downloadCommand(), p.deployCommand(),
			p.shareCommand(), p.pullCommand(), p.mintCommand(), p.namesCommand(), viewerCommand(),
			p.inftCommand(), p.oracleCommand(), p.proofCommand(),
		),
		Hooks: pluginapi.Hooks{
			Watch: p.watch, Watched: []pluginapi.Kind{pluginapi.KindFileChange}, WatchedIf: []string{"change.origin.provider", "change.origin.response_key"},
			Attest: p.attest, Doctor: p.doctor,
		},
		Transports: []pluginapi.Transport{{
			Name: "e2e", RoundTrip: p.sealedRoundTrip,
			Summary: "seal each request to the model's attested enclave (0G calls this path unsupported)",
		}},
	}
}

// settings are those under plugins.onchain.
type settings struct {
	SpendCap any           `json:"spend_cap"`
	Pins     evidence.Pins `json:"pins"`
	// z0g itself reads these two.
	CallTimeout    any `json:"call_timeout"`
	EnvPassthrough any `json:"env_passthrough"`
}

// UnmarshalJSON refuses unknown keys, since a misspelt cap or pin would protect nothing.
func (s *settings) UnmarshalJSON(data []byte) error {
	type plain settings
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode((*plain)(s))
}

func settingsOf(host pluginapi.Host) (s settings, err error) {
	if err := host.Config(&s); err != nil {
		return s, fmt.Errorf("%w: plugins.onchain takes spend_cap, and pins with the lists os_images and compose", err)
	}
	return s, nil
}

type run = func(context.Context, pluginapi.Host, pluginapi.Invocation) error

// command makes a command that takes the arguments in its usage, such as "pull ROOT [FILE]".
func command(usage, summary string, do run, flags ...pluginapi.Flag) pluginapi.Command {
	name, args, _ := strings.Cut(usage, " ")
	most := len(strings.Fields(args))
	least := most - strings.Count(args, "[")
	return pluginapi.Command{Name: name, Args: args, Summary: summary, Flags: flags,
		Run: func(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
			// z0gcode's slash commands take switches as bare words, as in /share anchor.
			for len(in.Args) > most && slices.ContainsFunc(flags, func(f pluginapi.Flag) bool { return f.Value == "" && f.Name == in.Args[len(in.Args)-1] }) {
				if in.Flags == nil {
					in.Flags = map[string][]string{}
				}
				in.Flags[in.Args[len(in.Args)-1]], in.Args = []string{"true"}, in.Args[:len(in.Args)-1]
			}
			if len(in.Args) < least || len(in.Args) > most && !strings.Contains(args, "...") {
				return pluginapi.UsageError("usage: " + usage)
			}
			return do(ctx, host, in)
		},
	}
}

// orATask adds a cure to the failures of commands whose name may have begun a task, as in z0g deploy the app.
func orATask(commands ...pluginapi.Command) []pluginapi.Command {
	for i, c := range commands {
		if c.Run == nil {
			continue
		}
		commands[i].Run = func(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
			err := c.Run(ctx, host, in)
			if err == nil || len(in.Args) == 0 || len(in.Flags) > 0 || strings.TrimFunc(in.Args[0], unicode.IsLetter) != "" || slices.ContainsFunc(c.Flags, func(f pluginapi.Flag) bool { return f.Name == in.Args[0] }) {
				return err
			}
			if _, absent := os.Stat(typedPath(host, in.Args[0])); absent == nil && len(in.Args) == 1 {
				return err
			}
			return fmt.Errorf("%w. To give these words as a task, put them in quotes", err)
		}
	}
	return commands
}

// fields are a command's result under --json.
type fields = map[string]any

// report prints a command's result: its fields under --json, and else its lines.
func report(host pluginapi.Host, result any, lines ...string) error {
	if !host.Info().JSON {
		host.Print(strings.Join(lines, "\n"))
		return nil
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(result)
	host.Print(text.String())
	return err
}

// note tells the user something without adding to a command's output.
func note(host pluginapi.Host, level pluginapi.Level, format string, args ...any) {
	host.Emit(pluginapi.Notice(level, fmt.Sprintf(format, args...)))
}

// typedPath resolves a path that the user gave in a setting.
func typedPath(host pluginapi.Host, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(host.Info().WorkDir, path)
}
