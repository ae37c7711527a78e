package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/internal/glob"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	maxHits  = 100
	maxNames = 500
)

type listArgs struct {
	Path string `json:"path,omitempty"`
}

func (f *fileTools) list(_ context.Context, _ *tool.Call, args listArgs) (tool.Job, error) {
	dir, err := f.ws.Resolve(args.Path)
	return tool.Job{Actions: actionOn(pluginapi.Reads, dir), Run: func(context.Context) (tool.Output, error) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return tool.Output{}, f.explain(dir, err)
		}
		hides, note := f.hiding(dir)
		var names []string
		for _, entry := range entries {
			switch name := entry.Name(); {
			case hides(filepath.Join(dir, name)):
			case entry.IsDir():
				names = append(names, name+"/")
			default:
				names = append(names, name)
			}
		}
		return tool.Output{Text: cmp.Or(listNames(names, "search_files with a glob finds the rest")+note(), "[the folder is empty]")}, nil
	}}, err
}

// hiding returns the test of what to leave out under root, and a note on how much that
// was. Root itself has been judged already.
func (f *fileTools) hiding(root string) (hides func(path string) bool, note func() string) {
	var count atomic.Int64
	hides = func(path string) bool {
		if path == root || !f.hidden(path) {
			return false
		}
		count.Add(1)
		return true
	}
	return hides, func() string {
		if count.Load() == 0 {
			return ""
		}
		return fmt.Sprintf("\n[%d secret or restricted files left out]", count.Load())
	}
}

func listNames(names []string, cure string) string {
	size, shown := 0, 0
	for ; shown < min(len(names), maxNames) && size+len(names[shown]) < pageBytes; shown++ {
		size += len(names[shown]) + 1
	}
	text := strings.Join(names[:shown], "\n")
	if shown < len(names) {
		text += fmt.Sprintf("\n[%d more: %s]", len(names)-shown, cure)
	}
	return text
}

type searchArgs struct {
	Query string `json:"query,omitempty" jsonschema:"RE2 regex matched to each line; (?i) ignores case"`
	Glob  string `json:"glob,omitempty" jsonschema:"such as *.go or src/**/*.{ts,tsx}"`
	Path  string `json:"path,omitempty" jsonschema:"folder or file to search"`
}

func (f *fileTools) search(_ context.Context, _ *tool.Call, args searchArgs) (tool.Job, error) {
	root, err := f.ws.Resolve(args.Path)
	pattern, negated := strings.CutPrefix(args.Glob, "!")
	if strings.Contains(pattern, ",") && !strings.Contains(pattern, "{") {
		// A list such as "*.ts, *.md", or a name with a comma.
		pattern = "{" + strings.ReplaceAll(pattern, ", ", ",") + "," + strings.ReplaceAll(pattern, ",", `\,`) + "}"
	}
	globs, malformed := glob.Expand(pattern)
	switch {
	case args.Query == "" && args.Glob == "":
		return tool.Job{}, errors.New("give query to search contents, or glob to find files by name")
	case malformed != nil:
		return tool.Job{}, fmt.Errorf("the glob %.200q is malformed: %w", args.Glob, malformed)
	}
	return tool.Job{Actions: actionOn(pluginapi.Reads, root), Run: func(ctx context.Context) (tool.Output, error) {
		hides, note := f.hiding(root)
		keep := func(file string) bool {
			matches := func(pattern string) bool { return f.matchesGlob(pattern, root, file) }
			return (args.Glob == "" || slices.ContainsFunc(globs, matches) != negated) && !hides(file)
		}
		find := f.findLines
		if args.Query == "" {
			find = f.findNames
		}
		text, err := find(ctx, workspace.Query{Pattern: args.Query, Root: root, Keep: keep, Limit: maxHits})
		if err != nil {
			return tool.Output{}, f.explain(root, err)
		}
		return tool.Output{Text: text + note()}, nil
	}}, err
}

// matchesGlob takes a pattern without a slash for a file's name, and any other for its
// path from the searched folder or the working one. A final slash stands for all in the folder.
func (f *fileTools) matchesGlob(pattern, root, file string) bool {
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	if pattern = strings.TrimPrefix(pattern, "./"); !strings.Contains(pattern, "/") {
		return doublestar.MatchUnvalidated(pattern, path.Base(file))
	}
	return slices.ContainsFunc([]string{strings.TrimPrefix(file, root+"/"), f.ws.Show(file), file}, func(name string) bool {
		return doublestar.MatchUnvalidated(pattern, name)
	})
}

const noMatches = "no matches (an ignored folder or file is searched only when path names it)"

func (f *fileTools) findNames(ctx context.Context, query workspace.Query) (string, error) {
	files, err := f.ws.FilesUnder(ctx, query.Root)
	var names []string
	for _, file := range files {
		if query.Keep(file.Path) {
			names = append(names, f.ws.Show(file.Path))
		}
	}
	return cmp.Or(listNames(names, "narrow the glob or path"), noMatches), err
}

func (f *fileTools) findLines(ctx context.Context, query workspace.Query) (string, error) {
	var lines []string
	found, err := f.ws.Search(ctx, query)
	if malformed, ok := errors.AsType[*syntax.Error](err); ok {
		lines = append(lines, fmt.Sprintf("[searched as plain text, since it is no RE2 regex: %s]", malformed.Code))
		query.Pattern = regexp.QuoteMeta(query.Pattern)
		found, err = f.ws.Search(ctx, query)
	}
	size := 0
	for _, hit := range found.Hits {
		line := fmt.Sprintf("%s:%d: %s", f.ws.Show(hit.Path), hit.Line, hit.Text)
		if size += len(line); size > pageBytes {
			found.More = true
			break
		}
		lines = append(lines, line)
	}
	if len(found.Hits) == 0 {
		lines = append(lines, noMatches)
	}
	if found.More {
		lines = append(lines, "[there are more matches: narrow the query, glob or path]")
	}
	for _, file := range found.Unreadable[:min(len(found.Unreadable), 5)] {
		lines = append(lines, "[could not read "+f.ws.Show(file)+"]")
	}
	return strings.Join(lines, "\n"), err
}
