//go:build linux

package main

import "fmt"

// command is one stop on the tour of z0g's commands, which is made in order.
type command struct {
	// line follows z0g, or a slash, and want is in what it prints.
	line, want string
	// before is a line of bash that is not timed. Its output stands for $X in line and env, which has a variable on each line.
	before, env string
	// terminalOnly commands have no slash form, and those that serve run until stopped.
	terminalOnly, serves bool
	// keys are typed on the screen in place of line, and the last of them is timed.
	keys []string
}

// The second and tenth accounts of the public Hardhat mnemonic.
const (
	asFriend = "ZOG_WALLET_KEY=0x59c6995e998f97a5a0044966f0945389dc9e86dae88c7a8412f4603b6b78690d"
	asOracle = "ZOG_WALLET_KEY=0x2a871d0798f97d79848a013d4936a73bf4cc922c825d33c1cf7073dff6d409c6"
)

func tour(scale int) []command {
	const (
		fork    = "z0g chats fork long-1 | tee ../fork"
		friend  = "$(" + asFriend + " z0g wallet | grep -o '0x0[23][0-9a-f]\\{64\\}')"
		token   = "cat ../token"
		offer   = "echo $(cat ../token) " + friend
		oneRoot = " | grep -o '0x[0-9a-f]\\{64\\}' | head -n 1"
	)
	noise := func(file string) string { return fmt.Sprintf("head -c %d /dev/urandom > %s", scale*10_000, file) }
	return []command{
		{line: "--version", want: "commit", terminalOnly: true},
		{line: "help", want: "undo"},
		{line: "completion bash", want: "complete", terminalOnly: true},
		{line: "doctor", want: "ZCode"},
		{line: "models", want: "glm-5.3"},
		{line: "config", want: "privacy"},
		{line: "config set maxSteps 77", want: "Saved"},
		{line: "config get privacy", want: "private"},
		{line: "config unset maxSteps", want: "Removed"},
		{line: "login", want: "Saved", terminalOnly: true},
		{line: "logout", want: "no API key", terminalOnly: true},
		{line: "trust", want: "Nothing"},
		{line: "skills list", want: "topic"},
		{line: "skills disable s1", want: "disabled"},
		{line: "skills enable s1", want: "enabled"},
		{line: "skills add starter", want: "dded"},
		{line: "plugins list", want: "zcode"},
		{line: "plugins add $X", before: "realpath ../../z0g-plugin-probe", want: "dded"},
		{line: "plugins check probe", want: "input ends"},
		{line: "plugins disable probe", want: "Disabled"},
		{line: "plugins enable probe", want: "Enabled"},
		{line: "plugins remove probe", want: "emoved"},
		{line: "plugins new words --sdk $X", before: `echo "$SOURCE"`, want: "./words"},
		{line: "mcp add s -- $X", before: "rm -r words; realpath ../../mcp-server", want: "Saved"},
		{line: "mcp list", want: "stdio"},
		{line: "mcp test", want: "14 tools"},
		{line: "mcp remove s", want: "Saved"},

		{line: "chats list", want: "A chat"},
		{line: "chats search absent", want: "No chats"},
		{line: "chats export", want: "change all"},
		{line: "checkpoints", want: "change all"},
		{line: "diff", want: "let name9 "},
		{line: "blame d0/f1.js", want: "let name1 "},
		{line: "attest", want: "matches"},
		{line: "proof export ../proof.json", want: "Wrote"},
		{line: "proof verify ../proof.json", want: "holds"},
		{line: "proof quote ../quote.json", before: `curl -sf "$QUOTE" > ../quote.json`, want: "igner"},
		{line: "/cost", want: "token"},
		{line: "/context", want: "compacts at"},
		{line: "/permissions", want: "andbox"},
		{line: "/plan", want: "no checklist"},
		{line: "/commands", want: "none yet"},
		{line: "/mode", want: "mode: "},
		{line: "/model 0gm-1.0-35b-a3b", want: "model: "},
		{line: "/effort", want: "effort: "},
		{line: "/harness z0g", want: "harness: "},
		{line: "/subagents", want: "subagents: "},
		{line: "/escalate", want: "escalate: "},
		{line: "/onchain", want: "onchain: "},
		{line: "/verify", want: "passes"},
		{line: "undo", want: "Undid"},
		{line: "redo", want: "Redid"},

		{line: "wallet", want: "0xf39F"},
		{line: "upload a.bin", before: noise("a.bin"), want: "Transaction"},
		{line: "download $X b.bin", before: "z0g upload a.bin --yes" + oneRoot, want: "Saved"},
		{line: "deploy --bytecode " + returnsOneByte, want: "Deployed"},
		{line: "share", before: "z0g chats rename long-1 $RANDOM$RANDOM", want: "Open it"},
		{line: "pull $X", before: "z0g share --yes" + oneRoot, want: "Sent by"},
		{line: "mint", want: "Transaction"},
		{line: "names deploy", want: "NAMES_CONTRACT"},
		{line: "names register alice", before: "z0g names deploy --yes | grep -o '0x[0-9a-fA-F]\\{40\\}' | tail -n 1 | tee ../names", env: "ZOG_NAMES_CONTRACT=$X", want: "sharing key"},
		{line: "names rotate", before: "cat ../names", env: "ZOG_NAMES_CONTRACT=$X", want: "sharing key"},
		{line: "names resolve alice", before: "cat ../names", env: "ZOG_NAMES_CONTRACT=$X", want: "0xf39F"},
		{line: "oracle serve --listen 127.0.0.1:0", want: "http://", terminalOnly: true, serves: true},
		{line: "viewer serve --listen 127.0.0.1:0", want: "http://", terminalOnly: true, serves: true},
		{line: "viewer export ../site", want: "Wrote"},
		{line: "inft mint", want: "Transaction"},
		{line: "inft show $X", before: "z0g inft show 1 | grep -o '0x[0-9a-fA-F]\\{40\\}/1' | head -n 1 | tee ../token", want: "Sent by"},
		{line: "inft authorize $X", before: offer, want: "Transaction"},
		{line: "inft revoke $X", before: offer, want: "Transaction"},
		{line: "inft clone $X", before: offer, want: "takes it"},
		{line: "inft accept $X", before: token, env: asFriend, want: "Open it"},
		{line: "inft transfer $X", before: offer, want: "takes it"},

		{line: "image $X", before: fmt.Sprint("echo ", scale*10_000), want: "image.png"},
		{line: "transcribe a.mp3", before: noise("a.mp3"), want: lastWord},
		{line: "run look", want: lastWord, terminalOnly: true},
		{line: "goal look", want: "passes"},
		{line: "init", want: lastWord},
		{line: "chats fork", want: "-"},
		{line: "chats rename $X Other", before: fork, want: ""},
		{line: "chats delete $X", before: "cat ../fork", want: ""},
		{line: "/rename Other", want: ""},
		{line: "/fork", want: "now the fork", terminalOnly: true},
		{line: "/new", want: "", terminalOnly: true},
		{line: "/clear", want: "", terminalOnly: true},
		{line: "/resume chat-1", want: "", terminalOnly: true},
		{line: "compact", want: "Compacted"},
		{line: "rewind 1", want: "is back to"},
	}
}
