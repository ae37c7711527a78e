package config

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
	"github.com/knadh/koanf/maps"

	"github.com/z0g-dev/z0g/internal/atomicfile"
	"github.com/z0g-dev/z0g/internal/place"
	"github.com/z0g-dev/z0g/internal/textfile"
)

// formatVersion is that of settings.json, trust.json and the other JSON files of z0g's own.
const formatVersion = 1

func (c *Config) readSettings(path string, _ bool) (layer, error) {
	tree, err := readObject(path)
	if err != nil {
		return layer{}, err
	}
	l := layer{settings: map[string]any{}}
	flat, paths := maps.Flatten(tree, nil, apart)
	for _, written := range sortedKeys(flat) {
		value, parts := flat[written], paths[written]
		key, takenByProvider := providerKey(strings.Join(parts, "."))
		setting, known := Find(key)
		section, isSection := value.(map[string]any)
		if text, ok := value.(string); ok && open(key) {
			c.noteSecret(key, text)
		}
		switch {
		case value == nil || value == "" || isSection && len(section) == 0 || key == "version" || key == "$schema":
		case l.settings[key] != nil:
			return l, fmt.Errorf("%s: %q is given twice, and one would be lost: join them", path, key)
		case !takenByProvider:
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s: skipped %q: %s", c.Show(path), key, providerSettings))
		case parts[0] == "plugins" && len(parts) > 3 && !slices.Equal(parts, pathOf(key)):
			// No key leads to this name, which has a dot, so its setting is taken whole.
			l.settings[strings.Join(parts[:3], ".")] = maps.Search(tree, parts[:3])
		case open(key):
			l.settings[key] = value
		case key == "permissions" || key == "sandbox" || strings.HasPrefix(strings.ToLower(key), "permission") && !known:
			// Skipping a misspelt rule would allow what it was meant to forbid.
			return l, fmt.Errorf("%s: %q is not a setting: z0g config lists them", path, key)
		case !known || setting.Key != key:
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s: skipped %q, which is not a setting: z0g config lists them", c.Show(path), key))
		default:
			if l.settings[key], err = setting.Parse(value); err != nil {
				return l, fmt.Errorf("%s: %s: %w", path, key, err)
			}
		}
	}
	return l, nil
}

func readObject(path string) (map[string]any, error) {
	tree := map[string]any{}
	if err := textfile.ReadJSON(path, &tree); err != nil {
		return map[string]any{}, err
	}
	if version, _ := tree["version"].(float64); version > formatVersion {
		return nil, fmt.Errorf("%s has format %v, and this z0g reads up to %d: upgrade z0g", path, version, formatVersion)
	}
	if tree == nil {
		tree = map[string]any{}
	}
	return tree, nil
}

// EditJSON changes one of z0g's JSON files under a lock. A file that cannot be read is left as it is.
func EditJSON(path string, change func(tree map[string]any) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return editJSON(path, renameio.WithPermissions(0o600), func(tree map[string]any) error {
		tree["version"] = formatVersion
		return change(tree)
	})
}

// EditProjectJSON is EditJSON for a file that a team commits and other programs
// read. It keeps the file's mode, and adds nothing of its own.
func (p Places) EditProjectJSON(path string, change func(tree map[string]any) error) error {
	if !place.Under(realPath(path), p.Project) {
		return fmt.Errorf("%s links outside the project, so it was left alone", p.Show(path))
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	mode := renameio.WithPermissions(0o666)
	if info, err := os.Stat(path); err == nil {
		mode = renameio.WithStaticPermissions(info.Mode().Perm())
	}
	return editJSON(path, mode, change)
}

func editJSON(path string, mode renameio.Option, change func(tree map[string]any) error) error {
	lock := flock.New(filepath.Dir(path), flock.SetFlag(os.O_RDONLY))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	tree, err := readObject(path)
	if err != nil && !os.IsNotExist(err) {
		return err
	}
	if err := change(tree); err != nil {
		return err
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(tree); err != nil {
		return err
	}
	return replaceFile(path, []byte(text.String()), mode)
}

// WritePrivate replaces a file at once, through any link, readable by the user alone.
func WritePrivate(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return replaceFile(path, data, renameio.WithPermissions(0o600))
}

func replaceFile(path string, data []byte, mode renameio.Option) error {
	return atomicfile.WriteAs(realPath(path), data, mode)
}

// ParseTyped reads the text that the user typed for a key.
func ParseTyped(key, text string) (any, error) {
	if setting, known := Find(key); known && setting.Key == key {
		value, err := setting.Parse(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		return value, nil
	}
	if !open(key) || strings.Count(key, ".") < 2 {
		return nil, fmt.Errorf("%q is not a setting: z0g config lists them", key)
	}
	if spelt, known := providerKey(key); !known || spelt != key {
		return nil, fmt.Errorf("%q is not a setting: %s", key, providerSettings)
	}
	var value any = text
	if json.Valid([]byte(text)) && !strings.HasSuffix(key, "Key") {
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			return nil, err
		}
	}
	return value, nil
}

// Save stores a setting in the user's file. A nil value removes it.
func (p Places) Save(key string, value any) error {
	return EditJSON(p.UserSettings(), func(tree map[string]any) error {
		flat, _ := maps.Flatten(tree, nil, ".")
		_, known := Find(key)
		if value == nil && !known && !slices.ContainsFunc(sortedKeys(flat), func(saved string) bool { return strings.HasPrefix(saved+".", key+".") }) {
			return fmt.Errorf("%q is not a setting: z0g config lists them", key)
		}
		delete(tree, key)
		maps.Delete(tree, pathOf(key))
		if value != nil {
			maps.Merge(nest(map[string]any{key: value}), tree)
		}
		return nil
	})
}

// SaveMember adds a name to a list in the user's file, or removes it. What a
// project added to the list is not copied there.
func (p Places) SaveMember(key, name string, member bool) error {
	return EditJSON(p.UserSettings(), func(tree map[string]any) error {
		setMember(tree, key, name, member)
		return nil
	})
}

func setMember(tree map[string]any, key, name string, member bool) {
	old, isList := tree[key].([]any)
	if !isList && tree[key] != nil {
		old = []any{tree[key]}
	}
	list := []any{}
	for _, other := range old {
		if other != name {
			list = append(list, other)
		}
	}
	if member {
		list = append(list, name)
	}
	tree[key] = list
}
