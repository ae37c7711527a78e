package test

import (
	"bytes"
	"os"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
)

// One reachable call of a method by reflection, such as a template's, makes the linker
// keep every exported method. That adds 3 MB to the binary, and 2 MB to its memory.
func TestTheLinkerDropsUnusedMethods(t *testing.T) {
	binary, err := os.ReadFile(e2e.Build(t, "cmd/z0g"))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(binary, []byte("cobra.(*Command).ExecuteC")) || bytes.Contains(binary, []byte("cobra.(*Command).DebugFlags")) {
		t.Error("z0g holds methods that nothing calls: look for ReflectMethod in the output of go build -ldflags=-dumpdep ./cmd/z0g")
	}
}
