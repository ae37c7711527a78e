package bounded

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestReaderRefusesOnlyPastTheLimit(t *testing.T) {
	for text, want := range map[string]error{"": nil, "abc": nil, "abcd": Error(3), "abcdefg": Error(3)} {
		if got, err := io.ReadAll(Reader(strings.NewReader(text), 3)); !errors.Is(err, want) || string(got) != text[:min(3, len(text))] {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}

func TestValuesSkipsStrings(t *testing.T) {
	if got := Values([]byte(`["a,\",", {}, 1]`)); got != 2 {
		t.Errorf("counted %d", got)
	}
}
