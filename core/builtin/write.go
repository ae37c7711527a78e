package builtin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/pluginapi"
)

type writeArgs struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

// editArgs holds pointers because an empty new_string deletes, and a missing one is a mistake.
type editArgs struct {
	Path       string     `json:"path"`
	OldString  *string    `json:"old_string,omitempty"`
	NewString  *string    `json:"new_string,omitempty"`
	ReplaceAll bool       `json:"replace_all,omitempty"`
	Edits      []editItem `json:"edits,omitempty"`
}

type editItem struct {
	OldString  string `json:"old_string"`
	NewString  string `json:"new_string"`
	ReplaceAll bool   `json:"replace_all,omitempty"`
}

// onDisk is a file as a write finds it.
type onDisk struct {
	path   string
	data   []byte
	exists bool
	// stale is true when it has changed since the agent last saw it.
	stale bool
}

// rewrite works out a file's new bytes, and what to tell the model.
type rewrite func(old onDisk) (data []byte, summary string, err error)

func (f *fileTools) write(_ context.Context, _ *tool.Call, args writeArgs) (tool.Job, error) {
	return f.rewriting(args.Path, true, func(old onDisk) ([]byte, string, error) {
		name, data := f.ws.Show(old.path), []byte(args.Content)
		if !old.exists {
			return data, fmt.Sprintf("Created %s (%d bytes).", name, len(data)), nil
		}
		if old.stale || f.changedBetweenRuns(old.path) {
			return nil, "", fmt.Errorf("%s has changed since you read it, so it was left alone: read it again, and keep those changes", name)
		}
		if text, err := workspace.Decode(old.data); err == nil && !workspace.IsBinary(old.data) {
			if err := checkKept(text.Body, args.Content); err != nil {
				return nil, "", fmt.Errorf("%s was left alone: %w", name, err)
			}
			data = text.Rewrite(args.Content)
		}
		return data, fmt.Sprintf("Wrote %s (%d bytes).", name, len(data)), nil
	})
}

func (f *fileTools) edit(_ context.Context, _ *tool.Call, args editArgs) (tool.Job, error) {
	edits := args.Edits
	switch {
	case args.OldString != nil && args.NewString != nil && (len(edits) == 0 || *args.OldString != ""):
		edits = append([]editItem{{*args.OldString, *args.NewString, args.ReplaceAll}}, edits...)
	case args.OldString != nil && *args.OldString != "":
		return tool.Job{}, errors.New(`new_string is missing: to delete the text, give ""`)
	case len(edits) == 0:
		return tool.Job{}, errors.New("old_string is missing: give old_string and new_string, or edits")
	}
	return f.rewriting(args.Path, false, func(old onDisk) ([]byte, string, error) {
		name := f.ws.Show(old.path)
		if !old.exists {
			return nil, "", fmt.Errorf("%s does not exist: create it with write_file", name)
		}
		text, err := workspace.Decode(old.data)
		body, total := text.Body, 0
		for i := 0; i < len(edits) && err == nil; i++ {
			var count int
			body, count, err = workspace.Edit{Old: edits[i].OldString, New: edits[i].NewString, All: edits[i].ReplaceAll}.Apply(body)
			if total += count; err != nil && strings.Contains(edits[i].OldString, redact.Marker) {
				err = fmt.Errorf("%s stands for a secret and is not in the file: quote only the text beside it", redact.Marker)
			}
			if err != nil && len(edits) > 1 {
				err = fmt.Errorf("edit %d of %d: %w", i+1, len(edits), err)
			}
		}
		if err == nil {
			err = checkKept(text.Body, body)
		}
		if err != nil {
			return nil, "", fmt.Errorf("%s was left alone: %w", name, err)
		}
		summary := "Edited " + name + "."
		if total > 1 {
			summary = fmt.Sprintf("Edited %s in %d places.", name, total)
		}
		if old.stale {
			summary += " Other parts of it have changed since you read it."
		}
		return text.Encode(body), summary, nil
	})
}

// rewriting makes the job of a write. With whole, the agent knows all of the result.
func (f *fileTools) rewriting(typed string, whole bool, change rewrite) (tool.Job, error) {
	if strings.TrimSpace(typed) == "" || strings.HasSuffix(typed, "/") {
		return tool.Job{}, errors.New("path must name a file")
	}
	path, err := f.ws.Resolve(typed)
	plan := func() (old onDisk, data []byte, summary string, err error) {
		if old, err = f.current(path); err == nil {
			data, summary, err = change(old)
		}
		return old, data, summary, f.explain(path, err)
	}
	return tool.Job{
		Actions: actionOn(pluginapi.Edits, path),
		Preview: func() string {
			old, data, _, err := plan()
			if err != nil {
				return "This will fail: " + err.Error()
			}
			return workspace.Diff(f.ws.Rel(path), old.data, data)
		},
		Run: func(context.Context) (tool.Output, error) {
			old, data, summary, err := plan()
			if err == nil && (!old.exists || !bytes.Equal(old.data, data)) {
				err = f.explain(path, f.ws.WriteFile(path, data))
			}
			if err != nil {
				return tool.Output{}, err
			}
			if _, read := f.seen.Load(path); whole || read && !old.stale {
				stat, _ := workspace.Lstat(path)
				f.seen.Store(path, f.version(data, stat))
			}
			return tool.Output{Text: summary}, nil
		},
	}, err
}

func (f *fileTools) current(path string) (onDisk, error) {
	data, err := workspace.ReadFile(path, workspace.MaxEdited)
	if errors.Is(err, fs.ErrNotExist) {
		return onDisk{path: path}, nil
	}
	old := onDisk{path: path, data: data, exists: true}
	if seen, ok := f.seen.Load(path); ok && err == nil {
		stat, _ := workspace.Lstat(path)
		old.stale = seen != f.version(data, stat)
	}
	return old, err
}

// changedBetweenRuns stands in for staleness where the agent knows a file only from an earlier run.
func (f *fileTools) changedBetweenRuns(path string) bool {
	if _, inThisRun := f.seen.Load(path); inThisRun {
		return false
	}
	seen, ok := f.earlier(path)
	stat, _ := workspace.Lstat(path)
	return ok && stat.Ctime > seen.UnixNano()
}

// checkKept refuses text in which the model has copied a stand-in for bytes that it never saw.
func checkKept(old, updated string) error {
	if replacement := string(utf8.RuneError); !utf8.ValidString(old) && strings.Count(updated, replacement) > strings.Count(old, replacement) {
		return errors.New("it is not UTF-8, and each \ufffd stands for a character that would be lost: use edit_file on the text between them")
	}
	if strings.Count(updated, redact.Marker) <= strings.Count(old, redact.Marker) {
		return nil
	}
	kept := map[string]bool{}
	var leads []string
	for line := range strings.Lines(updated) {
		line = strings.TrimSpace(line)
		kept[line] = true
		if lead, _, found := strings.Cut(line, redact.Marker); found {
			leads = append(leads, lead)
		}
	}
	for line := range strings.Lines(old) {
		if line = strings.TrimSpace(line); kept[line] {
			continue
		}
		_, secrets := redact.Scan(line)
		for _, lead := range leads {
			const shortestSecret = 8
			value, sameLead := strings.CutPrefix(line, lead)
			if len(secrets) > 0 || sameLead && redact.Printed(line) != line ||
				sameLead && len(value) >= shortestSecret && !strings.ContainsAny(value[:shortestSecret], " \t") && !strings.HasPrefix(value, redact.Marker) {
				return fmt.Errorf("%s stands for a secret that you were not shown, and writing it would destroy the real value: use edit_file on the other lines", redact.Marker)
			}
		}
	}
	return nil
}
