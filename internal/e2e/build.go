// Package e2e runs the real binaries in a temporary project with an empty home,
// against the scripted Router.
package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// Root returns the repository's folder.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := root()
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

var root = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(out))), err
})

// Fixture returns the path of a file in ../shared/fixtures, for tests with the full tag.
func Fixture(t testing.TB, name string) string {
	t.Helper()
	file := filepath.Join(Root(t), "..", "shared", "fixtures", name)
	if _, err := os.Stat(file); err != nil {
		t.Fatal(err)
	}
	return file
}

var builds sync.Map

// Build builds a main package, such as "cmd/z0g", once, and returns the binary.
// Each has a folder to itself, since z0g loads the plugins that lie beside it.
func Build(t testing.TB, pkg string) string {
	t.Helper()
	dir := Root(t)
	build, _ := builds.LoadOrStore(pkg, sync.OnceValues(func() (string, error) {
		race := fmt.Sprintf("-race=%t", racing() && pkg == "cmd/z0g")
		binary := filepath.Join(dir, ".cache", "e2e", path.Base(pkg)+race, path.Base(pkg))
		if err := os.MkdirAll(filepath.Dir(binary), 0o755); err != nil {
			return "", err
		}
		// Test packages run side by side, and the later one finds the binary up to date.
		lock := flock.New(filepath.Dir(binary) + ".lock")
		if err := lock.Lock(); err != nil {
			return "", err
		}
		defer lock.Close()
		// The tag is that of a release build.
		cmd := exec.Command("go", "build", race, "-tags", "grpcnotrace", "-o", binary, "./"+pkg)
		if cmd.Dir = dir; pkg != "cmd/z0g" {
			cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
		}
		if out, err := cmd.CombinedOutput(); err != nil {
			return "", fmt.Errorf("building %s: %w\n%s", pkg, err, out)
		}
		return binary, nil
	}))
	binary, err := build.(func() (string, error))()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// racing reports whether the tests run under the race detector.
func racing() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
