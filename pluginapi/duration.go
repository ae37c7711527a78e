package pluginapi

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Duration is a setting that holds a length of time: a number of seconds, or text such as "10m".
type Duration time.Duration

// UnmarshalJSON accepts either form, and only a positive length.
func (d *Duration) UnmarshalJSON(data []byte) error {
	text := strings.Trim(string(data), `"`)
	if text == "null" {
		return nil
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	parsed, err := time.ParseDuration(text)
	if err != nil || parsed <= 0 {
		return fmt.Errorf(`%s is not a length of time: give seconds, or text such as "90s" or "10m"`, data)
	}
	*d = Duration(parsed)
	return nil
}
