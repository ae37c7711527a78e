package pluginapi

import (
	"reflect"
	"slices"
	"strings"
)

// Watches reports whether the event goes to the plugin's Watch hook.
func (m Manifest) Watches(event Event) bool {
	return slices.Contains(m.Watched, event.Kind) &&
		!slices.ContainsFunc(m.WatchedIf, func(path string) bool { return unset(reflect.ValueOf(event), path) })
}

// unset reports whether the field at a JSON path is absent or zero. A name that it does
// not know may be a later version's, so that counts as set: no event is lost by it.
func unset(value reflect.Value, path string) bool {
	if value = reflect.Indirect(value); !value.IsValid() || path == "" {
		return !value.IsValid() || value.IsZero()
	}
	name, rest, _ := strings.Cut(path, ".")
	for i := 0; value.Kind() == reflect.Struct && i < value.NumField(); i++ {
		if tag, _, _ := strings.Cut(value.Type().Field(i).Tag.Get("json"), ","); tag == name {
			return unset(value.Field(i), rest)
		}
	}
	return false
}
