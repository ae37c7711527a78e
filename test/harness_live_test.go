//go:build live

package test

import (
	"os"
	"testing"
)

// TestRealZCode runs the contract on the CLI in ZCODE_TEST_CLI, with an empty
// home and the scripted Router as its model, so it needs no account.
func TestRealZCode(t *testing.T) {
	command := os.Getenv("ZCODE_TEST_CLI")
	if command == "" {
		t.Skip("set ZCODE_TEST_CLI to ZCode's command, such as `node /path/to/zcode.cjs`")
	}
	for _, transport := range []string{"app-server", "print"} {
		t.Run(transport, func(t *testing.T) {
			harnessContract(t, zcodeBrain(func(testing.TB) string { return command }, transport))
		})
	}
}
