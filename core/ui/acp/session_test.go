package acp

import (
	"testing"

	sdk "github.com/coder/acp-go-sdk"
)

func TestALinkedFileIsNamedByItsPath(t *testing.T) {
	for uri, want := range map[string]string{
		"file:///src/my%20notes/%E6%97%A5.md": " /src/my notes/日.md ",
		"file:///src/a.go#L3:9":               " /src/a.go L3:9 ",
		"https://example.com/a%20b":           " https://example.com/a%20b ",
	} {
		if in, err := toInput([]sdk.ContentBlock{sdk.ResourceLinkBlock("name", uri)}); err != nil || in.Text != want {
			t.Errorf("%s gives %q, %v", uri, in.Text, err)
		}
	}
}
