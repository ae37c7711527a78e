package prompt

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/internal/place"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/internal/textfile"
)

// mostInstructions is the limit, in bytes, on one file of instructions.
const mostInstructions = 32 << 10

// Files reads what the user and the project have written for the model.
type Files struct {
	config.Places
	// Warn is told of each file that is skipped or cut.
	Warn func(string)
}

// read returns a file's text. A project's link may not bring in a secret, or a file from elsewhere.
func (f Files) read(path string, project bool) (string, bool) {
	if project {
		target, err := filepath.EvalSymlinks(path)
		if err == nil && target != path && (!place.Under(target, f.Project) || policy.IsSecretName(target)) {
			f.Warn(fmt.Sprintf("skipped %s: it links to a secret file or outside the project", f.Show(path)))
			return "", false
		}
	}
	text, err := textfile.Read(path)
	if err != nil && !os.IsNotExist(err) {
		f.Warn("skipped " + err.Error())
	}
	return text, err == nil
}

// Instructions hands out each folder's AGENTS.md once.
type Instructions struct {
	Files
	mu   sync.Mutex
	seen map[string]bool
}

// Opening returns the instructions that hold from the start: the user's, those
// from the project's root down to the working folder, and .z0g/context.md.
func (in *Instructions) Opening() string {
	in.mu.Lock()
	in.seen = nil
	in.mu.Unlock()
	text := in.section(filepath.Join(in.State, "AGENTS.md"), false) + in.For(in.WorkDir)
	if context := in.ProjectFile("context.md"); context != "" {
		text += in.section(context, true)
	}
	return text
}

// Forget lets the deeper folders' instructions be handed out again, once the conversation has lost them.
func (in *Instructions) Forget() {
	in.mu.Lock()
	defer in.mu.Unlock()
	maps.DeleteFunc(in.seen, func(dir string, _ bool) bool { return !place.Under(in.WorkDir, dir) })
}

// For returns the instructions of the folders on the way to a path that have not been handed out yet.
func (in *Instructions) For(path string) string {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.seen == nil {
		in.seen = map[string]bool{}
	}
	var sections []string
	for dir := path; place.Under(dir, in.Project) && !in.seen[dir]; dir = filepath.Dir(dir) {
		in.seen[dir] = true
		for _, name := range []string{"AGENTS.md", "CLAUDE.md"} {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil && filepath.Join(dir, name) != path {
				sections = append(sections, in.section(filepath.Join(dir, name), true))
				break
			}
		}
	}
	slices.Reverse(sections)
	return strings.Join(sections, "")
}

func (in *Instructions) section(path string, project bool) string {
	text, _ := in.read(path, project)
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	if len(text) > mostInstructions {
		in.Warn(fmt.Sprintf("%s is over %d KB, so the model gets only its start and end: shorten it", in.Show(path), mostInstructions>>10))
	}
	return fmt.Sprintf("\n\n# Instructions from %s\n%s", in.Show(path), safetext.Clip(text, mostInstructions))
}
