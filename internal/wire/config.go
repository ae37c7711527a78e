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
	err := json.Unmarshal(section, target)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("the setting plugins.%s.%s cannot be a JSON %s: correct it in settings.json", name, mismatch.Field, mismatch.Value)
	} else if err != nil {
		return fmt.Errorf("the settings under plugins.%s: %w", name, err)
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
