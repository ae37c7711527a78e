//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type object = map[string]any

// agent is one program under test, and its way of spelling the four kinds of step.
type agent struct {
	name string
	peer bool
	// command comes before the task.
	command []string
	// files go into its home, and env into its environment. In both, URL stands for the endpoint.
	files map[string]string
	env   []string
	// call gives the tool and arguments of a step.
	call func(step) (string, object)
}

func (l *lab) installPeers() error {
	if err := os.MkdirAll(l.cache, 0o755); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "installing the peers into", l.cache)
	return sh(l.cache, `
		test -x conda/bin/crush || micromamba create -y -q -p "$PWD/conda" -c conda-forge crush ripgrep
		test -f package.json || echo '{}' > package.json
		test -x node_modules/.bin/pi || npm install --no-audit --no-fund @openai/codex @earendil-works/pi-coding-agent opencode-ai`)
}

// z0gCall also serves z0gcode, whose tools z0g keeps.
func z0gCall(s step) (string, object) {
	switch s.kind {
	case "read":
		return "read_file", object{"path": s.path}
	case "edit":
		return "edit_file", object{"path": s.path, "old_string": s.old, "new_string": s.text}
	case "shell":
		return "run_bash", object{"command": s.text}
	case "search":
		return "search_files", object{"query": s.text}
	}
	return s.kind, s.args
}

func (l *lab) z0g(name, install string) agent {
	return agent{name: name, command: []string{filepath.Join(l.scratch, install, "z0g"), "--auto", "--max-steps", "2000"}, env: []string{"ZOG_BASE_URL=URL", "ZOG_API_KEY=sk-benchmark"}, call: z0gCall}
}

func (l *lab) agents(z0gcode string) []agent {
	native := func(pattern string) string {
		found, _ := filepath.Glob(filepath.Join(l.cache, "node_modules", pattern))
		return append(found, "missing: "+pattern)[0]
	}
	all := []agent{
		l.z0g("z0g", "lean"),
		l.z0g("z0g with all plugins", "full"),
		{
			name: "Codex", peer: true, env: []string{"BENCH_KEY=key"},
			command: []string{native("@openai/codex-linux-*/vendor/*/*/codex"), "exec", "--dangerously-bypass-approvals-and-sandbox"},
			files: map[string]string{".codex/config.toml": "model = \"bench\"\nmodel_provider = \"bench\"\n[model_providers.bench]\n" +
				"name = \"bench\"\nbase_url = \"URL\"\nenv_key = \"BENCH_KEY\"\nwire_api = \"responses\"\n" +
				// With no network, these would hold up its exit by seconds.
				"[analytics]\nenabled = false\n[features]\nplugins = false\n"},
			call: func(s step) (string, object) {
				return "exec_command", object{"cmd": map[string]string{
					"read": "cat " + s.path, "edit": fmt.Sprintf("sed -i 's/%s/%s/' %s", s.old, s.text, s.path), "shell": s.text, "search": "rg -n '" + s.text + "' .",
				}[s.kind]}
			},
		},
		{
			name: "Crush", peer: true, command: []string{filepath.Join(l.cache, "conda/bin/crush"), "run", "-q"},
			files: map[string]string{".config/crush/crush.json": `{"options": {"disable_provider_auto_update": true, "disable_metrics": true},
				"providers": {"bench": {"type": "openai-compat", "base_url": "URL", "api_key": "key", "models": [{"id": "bench", "name": "bench", "context_window": 1000000, "default_max_tokens": 32000}]}},
				"models": {"large": {"provider": "bench", "model": "bench"}, "small": {"provider": "bench", "model": "bench"}}}`},
			call: spelled(map[string]string{"read": "view", "edit": "edit", "shell": "bash", "search": "grep"}, "file_path", func(s step) object { return object{"old_string": s.old, "new_string": s.text} }),
		},
		{
			name: "pi", peer: true, env: []string{"PI_OFFLINE=1"},
			command: []string{"node", native(".bin/pi"), "--provider", "bench", "--model", "bench", "--tools", "read,bash,edit,write,grep,find,ls", "-p"},
			files:   map[string]string{".pi/agent/models.json": `{"providers": {"bench": {"baseUrl": "URL", "api": "openai-completions", "apiKey": "key", "models": [{"id": "bench", "contextWindow": 1000000}]}}}`},
			call: spelled(map[string]string{"read": "read", "edit": "edit", "shell": "bash", "search": "grep"}, "path", func(s step) object {
				return object{"edits": []object{{"oldText": s.old, "newText": s.text}}}
			}),
		},
		{
			name: "opencode", peer: true, command: []string{native("opencode-linux-*/bin/opencode"), "run"},
			env: []string{"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1"},
			files: map[string]string{".config/opencode/opencode.json": `{"permission": "allow", "model": "bench/bench",
				"provider": {"bench": {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "URL", "apiKey": "key"}, "models": {"bench": {"limit": {"context": 1000000, "output": 32000}}}}}}`},
			call: spelled(map[string]string{"read": "read", "edit": "edit", "shell": "bash", "search": "grep"}, "filePath", func(s step) object { return object{"oldString": s.old, "newString": s.text} }),
		},
	}
	if z0gcode != "" {
		all = append(all, agent{name: "z0gcode", peer: true, command: []string{"node", z0gcode, "--auto", "--max-steps", "1000"}, env: all[0].env, call: z0gCall})
	}
	return slices.DeleteFunc(all, func(a agent) bool { return !strings.Contains(a.name, l.only) })
}

// spelled makes the calls of a peer that has one tool for each kind of step.
func spelled(tools map[string]string, pathField string, edit func(step) object) func(step) (string, object) {
	return func(s step) (string, object) {
		args := map[string]object{"read": {}, "edit": edit(s), "shell": {"command": s.text, "description": "check"}, "search": {"pattern": s.text}}[s.kind]
		if s.path != "" {
			args[pathField] = s.path
		}
		return tools[s.kind], args
	}
}
