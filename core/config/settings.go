package config

import (
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/z0g-dev/z0g/core/policy"
)

// Setting describes one value that the user can set.
type Setting struct {
	// Key is its name in settings.json, and Env its variable, if it has one.
	Key, Env string
	// Default also gives the type.
	Default any
	Help    string
	// Choices limit a string; the variable and flag ignore case.
	Choices []string
	// Least is a number's lower bound.
	Least float64
	// Harmless settings are taken from a project without trust.
	Harmless bool
	// Tightens reports whether a value is at least as strict as an old one. A project may set such a value without trust.
	Tightens func(value, old any) bool
	// Adds makes a list the union of all its sources.
	Adds bool
}

// DefaultBaseURL is the 0G Compute Router on mainnet.
const DefaultBaseURL = "https://router-api.0g.ai/v1"

// Settings lists every setting of the core. Plugins keep theirs under plugins.NAME.
var Settings = sync.OnceValue(func() []Setting {
	var none []string
	return []Setting{
		{Key: "baseUrl", Env: "ZOG_BASE_URL", Default: DefaultBaseURL, Help: "the OpenAI-compatible endpoint"},
		{Key: "routerProxy", Env: "ZOG_ROUTER_PROXY", Default: false, Help: "baseUrl is your own relay to the 0G Router, so its privacy marks count"},
		{Key: "model", Env: "ZOG_MODEL", Default: "0gm-1.0-35b-a3b", Help: "a model id, or PROVIDER/ID"},
		{Key: "fallbacks", Env: "ZOG_FALLBACKS", Default: []string{"glm-5.3"}, Tightens: empties, Help: "models to try when the first fails; none turns it off"},
		{Key: "privacy", Env: "ZOG_PRIVACY", Default: "private", Tightens: tightensPrivacy, Help: "private, enclave, verified, standard, or a plugin's transport such as e2e"},
		{Key: "effort", Env: "ZOG_EFFORT", Default: "default", Choices: []string{"default", "low", "medium", "high"}, Harmless: true, Help: "how hard the model thinks"},
		{Key: "temperature", Env: "ZOG_TEMPERATURE", Default: 0.2, Harmless: true, Help: "sampling temperature"},
		{Key: "maxTokens", Env: "ZOG_MAX_TOKENS", Default: 0, Harmless: true, Help: "tokens in one reply; 0 is the model's own limit"},
		{Key: "contextWindow", Env: "ZOG_CONTEXT_WINDOW", Default: 0, Help: "the model's window in tokens; 0 takes it from the catalogue"},
		{Key: "maxSteps", Env: "ZOG_MAX_STEPS", Default: 100, Least: 1, Tightens: lowers, Help: "model replies in one turn"},
		{Key: "maxCost", Env: "ZOG_MAX_COST", Default: 0.0, Tightens: lowersLimit, Help: "US dollars that one run may spend on the model; 0 is no limit"},
		{Key: "retries", Env: "ZOG_RETRIES", Default: 5, Tightens: lowers, Help: "retries of one request, over all models"},
		{Key: "idleTimeout", Env: "ZOG_IDLE_TIMEOUT", Default: 120.0, Least: 0.1, Help: "seconds of silence before a request is retried"},
		{Key: "escalate", Env: "ZOG_ESCALATE", Default: true, Harmless: true, Help: "move to the next fallback when a tool keeps failing"},
		{Key: "escalateAfter", Env: "ZOG_ESCALATE_AFTER", Default: 3, Least: 2, Harmless: true, Help: "failures of one tool in a row before that"},
		{Key: "mode", Env: "ZOG_MODE", Default: "ask", Choices: []string{"ask", "auto", "plan"}, Tightens: tightensMode, Help: "the mode of a new chat"},
		{Key: "permissions.deny", Default: none, Adds: true, Harmless: true, Help: "rules that always refuse"},
		{Key: "permissions.ask", Default: none, Adds: true, Harmless: true, Help: "rules that always ask"},
		{Key: "permissions.allow", Default: none, Adds: true, Help: "rules that run unasked"},
		{Key: "allowedCommands", Default: none, Adds: true, Help: "z0gcode's grants, read as allow rules"},
		{Key: "addDirs", Default: none, Adds: true, Help: "folders that count as part of the project"},
		{Key: "sandbox.enabled", Env: "ZOG_SANDBOX", Default: true, Tightens: turnsOn, Help: "confine the commands that you did not approve"},
		{Key: "sandbox.network", Default: true, Tightens: turnsOff, Help: "let confined commands use the network"},
		{Key: "sandbox.writable", Default: none, Adds: true, Help: "further paths that they may write"},
		{Key: "sandbox.readable", Default: none, Adds: true, Help: "hidden paths that they may read"},
		{Key: "commandTimeout", Env: "ZOG_COMMAND_TIMEOUT", Default: 120.0, Least: 0.1, Harmless: true, Help: "seconds that a command or hook may take, unless the model asks for more"},
		{Key: "verifyTimeout", Env: "ZOG_VERIFY_TIMEOUT", Default: 300.0, Least: 0.1, Harmless: true, Help: "seconds that a goal's check may take"},
		{Key: "goalRounds", Env: "ZOG_GOAL_ROUNDS", Default: 3, Least: 1, Tightens: lowers, Help: "turns that a goal may take"},
		{Key: "subagents", Env: "ZOG_SUBAGENTS", Default: true, Harmless: true, Help: "offer the subagent tools"},
		{Key: "maxParallel", Env: "ZOG_MAX_PARALLEL", Default: 4, Least: 1, Harmless: true, Help: "subagents at work at once"},
		{Key: "disabledSkills", Default: none, Adds: true, Harmless: true, Help: "skills that the model is not offered"},
		{Key: "harness", Env: "ZOG_HARNESS", Default: "z0g", Help: "what does the coding: z0g's own loop, or a plugin's harness"},
		{Key: "onchain", Env: "ZOG_ONCHAIN", Default: false, Tightens: turnsOff, Help: "allow actions that spend or publish on a chain"},
		{Key: "debug", Env: "ZOG_DEBUG", Default: false, Tightens: turnsOff, Help: "write a debug log"},
	}
})

// Find returns the setting with this key or variable.
func Find(name string) (Setting, bool) {
	all := Settings()
	at := slices.IndexFunc(all, func(s Setting) bool { return s.Key == name || s.Env == name && name != "" })
	if at < 0 {
		return Setting{}, false
	}
	return all[at], true
}

// Parse turns typed text or a JSON value into the setting's type.
func (s Setting) Parse(value any) (any, error) {
	if _, isList := s.Default.([]string); isList {
		return s.parseList(value)
	}
	switch value.(type) {
	case []any, map[string]any:
		return nil, fmt.Errorf("%s takes one value", s.Key)
	}
	text := strings.TrimSpace(fmt.Sprint(value))
	switch s.Default.(type) {
	case bool:
		return ParseSwitch(text)
	case int, float64:
		return s.parseNumber(text)
	}
	if s.Key == "baseUrl" {
		return parseBaseURL(text)
	}
	if s.Key == "privacy" {
		return strings.ToLower(text), nil
	}
	if s.Choices == nil {
		return text, nil
	}
	text = strings.ToLower(text)
	if s.Key == "effort" && slices.Contains([]string{"off", "none", "unset", "model"}, text) {
		return "default", nil
	}
	if !slices.Contains(s.Choices, text) {
		return nil, fmt.Errorf("%q is not one of %s", text, strings.Join(s.Choices, ", "))
	}
	return text, nil
}

// ParseSwitch reads on or off in the usual spellings.
func ParseSwitch(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "on", "true", "1", "yes":
		return true, nil
	case "off", "false", "0", "no":
		return false, nil
	}
	return false, fmt.Errorf("%q is neither on nor off", text)
}

func (s Setting) parseNumber(text string) (any, error) {
	const most = 1e9
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(number) || number < s.Least || number > most {
		return nil, fmt.Errorf("%q is not a number from %v to %.0f", text, s.Least, most)
	}
	if _, whole := s.Default.(int); !whole {
		return number, nil
	}
	if number != math.Trunc(number) {
		return nil, fmt.Errorf("%q is not a whole number", text)
	}
	return int(number), nil
}

func (s Setting) parseList(value any) (any, error) {
	list := []string{}
	text, typed := value.(string)
	switch {
	case !typed || strings.HasPrefix(text, "["):
		encoded, _ := json.Marshal(value)
		if typed {
			encoded = []byte(text)
		}
		if json.Unmarshal(encoded, &list) != nil {
			return nil, fmt.Errorf(`%s takes a list of strings, such as ["a", "b"]`, s.Key)
		}
	case s.Adds:
		// A rule or a path may hold a comma.
		list = append(list, text)
	case text != "none":
		list = strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
	}
	for _, rule := range list {
		if strings.HasPrefix(s.Key, "permissions.") && policy.CheckRule(rule) != nil {
			return nil, policy.CheckRule(rule)
		}
	}
	return list, nil
}

func parseBaseURL(text string) (string, error) {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return "", fmt.Errorf("%q is not a URL such as http://127.0.0.1:8080/v1", text)
	}
	return strings.TrimRight(text, "/"), nil
}
