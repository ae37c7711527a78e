package acp

import (
	"io"
	"strings"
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

func TestAMessageOverTheSDKsLimitFailsAlone(t *testing.T) {
	padded := func(size int) string {
		const head, tail = `{"jsonrpc":"2.0","method":"session/prompt","params":"`, `","id":7}`
		return head + strings.Repeat("a", size-len(head+tail)) + tail + "\n"
	}
	var replies strings.Builder
	passed, err := io.ReadAll(newIntake(strings.NewReader(padded(longestMessage)+padded(longestMessage-1)), &replies))
	if err != nil || string(passed) != padded(longestMessage-1) || !strings.Contains(replies.String(), `"id":7`) || !strings.Contains(replies.String(), "10 MB") {
		t.Fatalf("passed %d bytes, %v, and replied %s", len(passed), err, &replies)
	}
}
