package config

import (
	"strings"

	"github.com/knadh/koanf/maps"
)

// open reports whether a key lies in a section whose names are not the core's.
func open(key string) bool {
	return strings.HasPrefix(key, "plugins.") || strings.HasPrefix(key, "providers.")
}

// apart joins the names of a path where a dot would be ambiguous.
const apart = "\x00"

// pathOf splits a key at its dots. Inside a plugin's setting, one between digits belongs to the name, as in a price for glm-5.3.
func pathOf(key string) (path []string) {
	isDigit := func(c byte) bool { return c >= '0' && c <= '9' }
	start := 0
	for i := range len(key) {
		if key[i] != '.' || len(path) >= 3 && path[0] == "plugins" && i+1 < len(key) && isDigit(key[i-1]) && isDigit(key[i+1]) {
			continue
		}
		path, start = append(path, key[start:i]), i+1
	}
	return append(path, key[start:])
}

// nest turns values by key into a tree.
func nest(settings map[string]any) map[string]any {
	flat := make(map[string]any, len(settings))
	for key, value := range settings {
		flat[strings.Join(pathOf(key), apart)] = value
	}
	return maps.Unflatten(flat, apart)
}

// providerKey spells a provider's setting in its usual case, so that a later file's replaces
// an earlier one's. known is false for a name that decoding would pass over.
func providerKey(key string) (spelt string, known bool) {
	path := pathOf(key)
	if path[0] != "providers" || len(path) != 3 {
		return key, true
	}
	for _, name := range []string{"baseUrl", "apiKey", "apiKeyEnv", "contextWindow"} {
		if strings.EqualFold(name, path[2]) {
			return "providers." + path[1] + "." + name, true
		}
	}
	return key, false
}

const providerSettings = "a provider takes baseUrl, apiKey, apiKeyEnv and contextWindow"
