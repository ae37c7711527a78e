package pluginhost

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

var (
	//go:embed template/main.go.txt
	mainTemplate string
	//go:embed template/main_test.go.txt
	testTemplate string
)

const sdkModule = "github.com/z0g-dev/z0g"

// Scaffold writes a plugin's module into the new folder parent/name. sdk is a checkout of z0g.
func Scaffold(parent, name, sdk string) error {
	if !validName(name) || len(name) > 50 {
		return fmt.Errorf("%q is no name for a plugin: %s", name, strings.Replace(nameRule, "64", "50", 1))
	}
	sdk, err := filepath.Abs(sdk)
	if err != nil {
		return err
	}
	sdkMod, _ := os.ReadFile(filepath.Join(sdk, "go.mod"))
	sums, _ := os.ReadFile(filepath.Join(sdk, "go.sum"))
	// With the SDK's own requirements and sums, it builds before any `go mod tidy`.
	requirements, ok := strings.CutPrefix(string(sdkMod), "module "+sdkModule)
	if !ok {
		return fmt.Errorf("%s is not a checkout of z0g: --sdk names the folder that holds its go.mod", sdk)
	}

	dir := filepath.Join(parent, name)
	if err := os.Mkdir(dir, 0o755); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists: choose another name, or move it away", dir)
	} else if err != nil {
		return err
	}
	fill := strings.NewReplacer("NAME", name, "TOOL", strings.ReplaceAll(name, "-", "_")+"_count").Replace
	for file, content := range map[string]string{
		"go.mod":       fmt.Sprintf("module %s%s%s\nrequire %s v0.0.0\n\nreplace %[4]s => %q\n", Prefix, name, requirements, sdkModule, sdk),
		"go.sum":       string(sums),
		"main.go":      fill(mainTemplate),
		"main_test.go": fill(testTemplate),
		".gitignore":   "/" + Prefix + name + "\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}
