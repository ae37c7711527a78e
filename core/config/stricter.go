package config

import "slices"

// These serve as [Setting.Tightens].

func turnsOn(value, _ any) bool  { return value == true }
func turnsOff(value, _ any) bool { return value == false }
func empties(value, _ any) bool  { return len(value.([]string)) == 0 }
func lowers(value, old any) bool { return value.(int) <= old.(int) }

// lowersLimit takes 0 for no limit.
func lowersLimit(value, old any) bool {
	limit, before := value.(float64), old.(float64)
	return limit > 0 && (before == 0 || limit <= before)
}

func tightensMode(value, old any) bool { return climbs(value, old, "auto", "ask", "plan") }

// tightensPrivacy cannot place any other plugin's transport.
func tightensPrivacy(value, old any) bool {
	return climbs(value, old, "standard", "verified", "enclave", "private", "e2e")
}

// climbs takes an order from the loosest, which restricts nothing.
func climbs(value, old any, order ...any) bool {
	from := slices.Index(order, old)
	return from >= 0 && slices.Index(order, value) >= max(from, 1)
}

// tightens reports whether a project's value is at least as strict as the one that it would
// replace. That may be another project file's, which a new file must not be able to undo.
func tightens(beneath []layer, setting Setting, value any) bool {
	for _, l := range slices.Backward(beneath) {
		if old, has := l.settings[setting.Key]; has {
			return setting.Tightens != nil && setting.Tightens(value, old)
		}
	}
	return false
}

// Imposed reports whether a setting has the value to which the project tightened it.
func (c *Config) Imposed(key string) bool {
	return slices.Contains(c.tightened, [2]string{key, c.sources[key]})
}
