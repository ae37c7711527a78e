package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/internal/textfile"
)

type agentFile struct {
	Name        string
	Description string
	Prompt      string
	Executor    struct {
		Harness string
		Model   string
		Config  map[string]any
		Auth    yaml.Node
	}
}

// withAgent applies a named agent's file, and returns its prompt. A flag outranks the file.
func withAgent(cfg *config.Config, path string) (*config.Config, string, error) {
	agent, err := readAgent(cfg.Expand(path))
	if err != nil {
		return nil, "", fmt.Errorf("the agent file %s: %w", path, err)
	}
	executor := agent.Executor
	overrides := map[string]any{}
	for key, value := range map[string]string{"harness": executor.Harness, "model": executor.Model} {
		if value != "" && cfg.Source(key) != config.FromFlag {
			overrides[key] = value
		}
	}
	if len(executor.Config) > 0 {
		harness, ok := engine.LoadPlugins(cfg, nil).Harness(executor.Harness)
		if !ok {
			return nil, "", fmt.Errorf("the agent file %s: executor.config is for a plugin's harness, and no installed plugin has the harness %q", path, executor.Harness)
		}
		for key, value := range executor.Config {
			overrides["plugins."+harness.Plugin.Name+"."+key] = value
		}
	}
	for key, value := range overrides {
		if cfg, err = cfg.With(key, value); err != nil {
			return nil, "", err
		}
	}
	return cfg, strings.TrimSpace(agent.Prompt), nil
}

func readAgent(path string) (agent agentFile, err error) {
	text, err := textfile.Read(path)
	if err != nil {
		return agent, err
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&agent); err != nil && !errors.Is(err, io.EOF) {
		problem, _, _ := strings.Cut(err.Error(), " in type ")
		problem, _, _ = strings.Cut(problem, " into ")
		return agent, fmt.Errorf("%s. It takes name, prompt, and executor with harness, model and config. Indent with spaces, and put free text under prompt: |", strings.Join(strings.Fields(problem), " "))
	}
	var typed struct{ Prompt yaml.Node }
	_ = yaml.Unmarshal([]byte(text), &typed)
	var more any
	rest := decoder.Decode(&more)
	switch _, notJSON := json.Marshal(agent.Executor.Config); {
	case more != nil || rest != nil && !errors.Is(rest, io.EOF):
		return agent, errors.New("what follows its second --- would be lost: put it under prompt: |")
	case losesWords(typed.Prompt):
		return agent, fmt.Errorf("line %d: YAML would drop the prompt's words after # or !: put it under prompt: |", typed.Prompt.Line)
	case notJSON != nil:
		return agent, errors.New("executor.config has a key that is not text, or a value such as .inf: put it in quotes")
	case agent.Name == "":
		return agent, fmt.Errorf("name is missing")
	case !agent.Executor.Auth.IsZero():
		return agent, fmt.Errorf("line %d: executor.auth is refused, since a harness uses its own login: remove it", agent.Executor.Auth.Line)
	case strings.ContainsAny(agent.Executor.Harness+agent.Executor.Model, "“”‘’"):
		return agent, fmt.Errorf("executor has curly quotes: use straight ones, or none")
	}
	return agent, nil
}

// losesWords spots bare text in which "#fff" was taken for a comment, or "!first" for a tag.
func losesWords(text yaml.Node) bool {
	tagged := text.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(text.Tag, "!!")
	return tagged || text.Style == 0 && len(text.LineComment) > 1 && text.LineComment[1] != ' '
}
