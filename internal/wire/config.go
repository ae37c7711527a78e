package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// DecodeConfig reads the settings under plugins.NAME into target. It refuses a key that
// target lacks, since a misspelt limit or list would silently protect nothing.
func DecodeConfig(name string, section json.RawMessage, target any) error {
	if len(section) == 0 {
		return nil
	}
	if err := DecodeKnown(name, section, target); err != nil {
		return err
	}
	var own map[string]json.RawMessage
	kind := reflect.TypeOf(target).Elem()
	if kind.Kind() != reflect.Struct || json.Unmarshal(section, &own) != nil {
		return nil //nolint:nilerr // only a struct can lack a key, and only an object can have one
	}
	// z0g itself reads these two.
	delete(own, "call_timeout")
	delete(own, "env_passthrough")
	section, _ = json.Marshal(own)
	strict := json.NewDecoder(bytes.NewReader(section))
	strict.DisallowUnknownFields()
	if key, unknown := strings.CutPrefix(fmt.Sprint(strict.Decode(reflect.New(kind).Interface())), "json: unknown field "); unknown {
		return fmt.Errorf("plugins.%s has no setting %s: it takes %s", name, key, strings.Join(keysOf(kind, ""), ", "))
	}
	return nil
}

// DecodeKnown is DecodeConfig for a reader of only some of the keys.
func DecodeKnown(name string, section json.RawMessage, target any) error {
	err := json.Unmarshal(section, target)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		// The decoder's path starts with the Go name of an embedded struct.
		if first, rest, _ := strings.Cut(mismatch.Field, "."); rest != "" && !bytes.Contains(section, []byte(`"`+first+`"`)) {
			mismatch.Field = rest
		}
		return fmt.Errorf("the setting plugins.%s.%s must be %s, not a JSON %s", name, mismatch.Field, expected(mismatch.Type), mismatch.Value)
	} else if err != nil {
		return fmt.Errorf("the settings under plugins.%s: %w", name, err)
	}
	return nil
}

func expected(kind reflect.Type) string {
	switch kind.Kind() {
	case reflect.Slice:
		return `a list, such as ["a", "b"]`
	case reflect.Map, reflect.Struct:
		return "an object"
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	}
	return "a number"
}

func keysOf(kind reflect.Type, prefix string) (keys []string) {
	for _, field := range reflect.VisibleFields(kind) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" {
			key = strings.ToLower(field.Name)
		}
		switch {
		case field.Anonymous || !field.IsExported() || key == "-":
		case field.Type.Kind() == reflect.Struct:
			keys = append(keys, keysOf(field.Type, prefix+key+".")...)
		default:
			keys = append(keys, prefix+key)
		}
	}
	return keys
}
