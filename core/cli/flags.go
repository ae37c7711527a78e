package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/policy"
)

// latestOrPick is the value of a bare --resume.
const latestOrPick = "pick"

// flags are the options that any command takes, in any position.
type flags struct {
	set *pflag.FlagSet

	cwd, resume, verify, agent                string
	attach                                    []string
	cont, fresh, autoVerify, json, jsonl, yes bool
}

// A settingFlag overrides a setting. With a value of its own, it is a switch.
type settingFlag struct{ name, key, value, usage string }

func settingFlags() []settingFlag {
	return []settingFlag{
		{"mode", "mode", "", "the `mode`: ask, auto, plan, or unrestricted (no questions, no sandbox)"},
		{"auto", "mode", "auto", "run commands unasked, in the sandbox"},
		{"model", "model", "", "the model's `id`, or PROVIDER/ID"},
		{"privacy", "privacy", "", "the `tier`: private, enclave, verified, standard, or e2e with the onchain plugin"},
		{"effort", "effort", "", "the `level` of thinking: low, medium, high or default"},
		{"harness", "harness", "", "the `name` of what does the coding, such as zcode"},
		{"allow", "permissions.allow", "", "allow by `rule`, such as 'bash:npm test*' (repeatable)"},
		{"add-dir", "addDirs", "", "count a `folder` as part of the project (repeatable)"},
		{"no-sandbox", "sandbox.enabled", "off", "run commands unconfined"},
		{"max-steps", "maxSteps", "", "stop after `n` model replies (default 100)"},
		{"max-cost", "maxCost", "", "stop once the run has cost this many `dollars`"},
		{"rounds", "goalRounds", "", "let a goal take `n` turns (default 3)"},
		{"subagents", "subagents", "", "offer the subagent tools: `on` or off"},
		{"no-subagents", "subagents", "off", "do not offer the subagent tools"},
		{"no-escalate", "escalate", "off", "stay on the model when a tool keeps failing"},
		{"onchain", "onchain", "on", "allow actions that spend or publish on a chain"},
		{"no-onchain", "onchain", "off", "forbid actions that spend or publish on a chain"},
		{"debug", "debug", "on", "write a debug log, which z0g doctor names"},
	}
}

func (f *flags) define(set *pflag.FlagSet) {
	f.set = set
	set.BoolVarP(&f.cont, "continue", "c", false, "go on with the project's latest chat")
	set.StringVar(&f.resume, "resume", "", "go on with the chat of this `id`, or pick one")
	set.Lookup("resume").NoOptDefVal = latestOrPick
	set.BoolVar(&f.fresh, "new", false, "start a new chat")
	for _, flag := range settingFlags() {
		switch setting, _ := config.Find(flag.key); {
		case flag.value != "":
			set.Bool(flag.name, false, flag.usage)
		case setting.Adds:
			set.StringArray(flag.name, nil, flag.usage)
		default:
			set.String(flag.name, "", flag.usage)
		}
	}
	set.StringArrayVar(&f.attach, "attach", nil, "send a text `file` or an image with the task (repeatable)")
	set.StringVar(&f.verify, "verify", "", "keep working until this `command` passes")
	set.BoolVar(&f.autoVerify, "auto-verify", false, "keep working until the project's own tests pass")
	set.StringVar(&f.agent, "agent", "", "run as the agent that a YAML `file` describes")
	set.StringVar(&f.cwd, "cwd", ".", "work in this `folder`")
	set.BoolVar(&f.json, "json", false, "print the result as JSON")
	set.BoolVar(&f.jsonl, "jsonl", false, "print every event as a line of JSON")
	set.BoolVarP(&f.yes, "yes", "y", false, "answer the command's own confirmation, never a tool's approval")
}

// settings returns what the flags override, by key, and whether the mode is unrestricted.
func (f *flags) settings() (values map[string]any, unrestricted bool, err error) {
	switch {
	case f.fresh && (f.cont || f.resume != ""):
		return nil, false, usage("--new starts a chat, so it cannot go with --continue or --resume")
	case f.set.Changed("resume") && f.resume == "":
		return nil, false, usage("the id given to --resume is empty")
	case f.set.Changed("verify") && strings.TrimSpace(f.verify) == "":
		return nil, false, usage("--verify needs a command")
	case f.json && f.jsonl:
		return nil, false, usage("pass --json or --jsonl, not both")
	}
	values = map[string]any{}
	setBy := map[string]string{}
	for _, flag := range settingFlags() {
		given := f.set.Lookup(flag.name)
		if !given.Changed {
			continue
		}
		// Passing over it would leave a saved setting on.
		if flag.value != "" && given.Value.String() == "false" {
			return nil, false, usage("%s", takesNoValue(f.set, flag.name, "false"))
		}
		texts := []string{cmp.Or(flag.value, given.Value.String())}
		if list, ok := given.Value.(pflag.SliceValue); ok {
			texts = list.GetSlice()
		}
		if slices.Contains(texts, "") {
			return nil, false, usage("--%s needs a value", flag.name)
		}
		setting, _ := config.Find(flag.key)
		var value any = texts[0]
		if setting.Adds {
			value = texts
		}
		if flag.key == "mode" && strings.EqualFold(texts[0], string(policy.Unrestricted)) {
			unrestricted, value = true, "ask"
		}
		if value, err = setting.Parse(value); err != nil {
			return nil, false, usage("--%s: %v", flag.name, err)
		}
		if other := setBy[flag.key]; other != "" && values[flag.key] != value {
			return nil, false, usage("--%s and --%s contradict each other: pass one", other, flag.name)
		}
		values[flag.key], setBy[flag.key] = value, flag.name
	}

	return values, unrestricted, nil
}
