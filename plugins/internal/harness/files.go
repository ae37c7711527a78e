package harness

import (
	"cmp"
	"fmt"
	"mime"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/internal/textfile"
)

// stageFiles gives each attachment a path: its own in the project, or one in the chat's cache.
func (t *Turn) stageFiles() (err error) {
	for _, file := range t.Task.Attachments {
		switch {
		case strings.Contains(file.Path, "://"):
			return fmt.Errorf("%s is a remote address: download it into the project, then attach the file", file.Path)
		case file.Path == "":
			name := filepath.Base(cmp.Or(file.Name, "attachment"))
			// Agents tell a file's kind by its extension.
			if extensions, _ := mime.ExtensionsByType(file.MediaType); filepath.Ext(name) == "" && len(extensions) > 0 {
				name += cmp.Or(map[string]string{"image/jpeg": ".jpg", "text/plain": ".txt"}[file.MediaType], extensions[0])
			}
			if file.Path, err = t.Cache(name, file.Data); err != nil {
				return err
			}
		default:
			resolved, err := filepath.EvalSymlinks(file.Path)
			if err != nil {
				return err
			}
			if !strings.HasPrefix(resolved, t.Info.Project+"/") {
				return fmt.Errorf("%s is outside the project, so it is not given to %s: copy it in first", file.Path, t.Label)
			}
			file.Path = resolved
		}
		t.Files = append(t.Files, file)
	}
	return nil
}

// Cache writes a private file that the agent can read until the chat closes. The same content gets the same path.
func (t *Turn) Cache(name string, data []byte) (string, error) {
	path := filepath.Join(t.chat.cache, shortHash(data), name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, data, 0o600)
}

// guardDotenv stops when the nearest .env holds z0g's keys: agents load that
// file themselves, which no list of variables can prevent.
func (t *Turn) guardDotenv() error {
	for dir := t.Info.WorkDir; ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, ".env")
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return t.guardKeys(path)
		} else if dir == filepath.Dir(dir) {
			return nil
		}
	}
}

func (t *Turn) guardKeys(path string) error {
	text, err := textfile.Read(path)
	if err != nil {
		return t.Confirm(fmt.Sprintf("%s loads %s by itself, and z0g could not check it for its keys (%v)", t.Label, path, err), "mend that file")
	}
	var keys []string
	for _, match := range regexp.MustCompile(`(?m)^\s*(?:export\s+)?(Z?OG_\w+)[ \t]*[=:][ \t]*["']?[^\s"'#]`).FindAllStringSubmatch(text, -1) {
		if redact.SecretName(match[1]) {
			keys = append(keys, match[1])
		}
	}
	if len(keys) == 0 {
		return nil
	}
	return t.Confirm(fmt.Sprintf("%s loads %s by itself, and would get %s", t.Label, path, strings.Join(keys, " and ")), "move z0g's keys to ~/.z0gcode/.env")
}
