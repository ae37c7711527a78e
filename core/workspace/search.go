package workspace

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"regexp/syntax"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/text/encoding"
)

const (
	searchBuffer = 128 << 10
	// A longer line is searched in pieces.
	maxSearchedLine = 64 << 20
	maxHitText      = 300
	// Workers take files in runs, so that each opens a folder once for several.
	filesPerRun = 32
)

// Query asks for the lines that match a regular expression.
type Query struct {
	Pattern string
	// Root is the real path of a folder or a file.
	Root string
	// Keep, if set, says whether a file under Root is to be searched.
	Keep  func(path string) bool
	Limit int
}

// Hit is a matching line, or the part of a long one round the match.
type Hit struct {
	Path string
	Line int
	Text string
}

// Found is the outcome of a search.
type Found struct {
	// Hits are the first, in order of path. More is true if the limit left some out.
	Hits []Hit
	More bool
	// Unreadable are the files that could not be searched.
	Unreadable []string
}

// Search looks through the text files that are not ignored.
func (w *Workspace) Search(ctx context.Context, query Query) (Found, error) {
	matcher, err := compile(query.Pattern)
	if err != nil {
		return Found{}, err
	}
	// Only the index needs to know a file's version.
	started, brief := time.Now(), w.index.empty()
	files, err := w.filesUnder(ctx, query.Root, brief)
	if err != nil {
		return Found{}, err
	}
	runs := make([]Found, (len(files)+filesPerRun-1)/filesPerRun)
	var next, hits atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(runs)) {
		workers.Go(func() {
			s := matcher.newSearcher(ctx, query.Limit)
			defer s.leaveFolder()
			// Runs are taken in order and finished, so the first hits are always the same.
			for hits.Load() <= int64(query.Limit) {
				run := int(next.Add(1) - 1)
				if run >= len(runs) {
					return
				}
				s.found = &runs[run]
				for _, file := range files[run*filesPerRun : min(len(files), (run+1)*filesPerRun)] {
					// Keep is asked first, or what it is asked about would tell what a file may hold.
					if !file.IsRegular() || s.done() || query.Keep != nil && !query.Keep(file.Path) || !brief && w.index.rulesOut(file.Stat, matcher.required) {
						continue
					}
					if s.file(file) != nil {
						s.found.Unreadable = append(s.found.Unreadable, file.Path)
					}
				}
				hits.Add(int64(len(s.found.Hits)))
			}
		})
	}
	workers.Wait()
	var found Found
	for _, run := range runs {
		found.Hits = append(found.Hits, run.Hits...)
		found.Unreadable = append(found.Unreadable, run.Unreadable...)
	}
	if found.More = len(found.Hits) > query.Limit; found.More {
		found.Hits = found.Hits[:query.Limit]
	}
	w.index.learn(func() ([]Entry, time.Time) {
		if brief {
			started = time.Now()
			files, _ = w.FilesUnder(context.WithoutCancel(ctx), query.Root)
		}
		return files, started
	})
	return found, ctx.Err()
}

// FilesUnder returns the files and links under a real folder that are not ignored,
// or the one file that root names.
func (w *Workspace) FilesUnder(ctx context.Context, root string) ([]Entry, error) {
	return w.filesUnder(ctx, root, false)
}

func (w *Workspace) filesUnder(ctx context.Context, root string, brief bool) ([]Entry, error) {
	stat, err := Lstat(root)
	if err != nil || !stat.IsDir() {
		return []Entry{{Path: root, Stat: stat}}, err
	}
	entries, err := w.walk(ctx, root, brief)
	return slices.DeleteFunc(entries, func(e Entry) bool { return e.Ignored || e.IsDir() }), err
}

type matcher struct {
	regexp   *regexp.Regexp
	required []anyOf
	needles  []needle
	program  *syntax.Prog
}

func compile(pattern string) (*matcher, error) {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, err
	}
	parsed = parsed.Simplify()
	m := &matcher{required: required(parsed)}
	if best := longest(m.required); best != nil && (best.shortest() >= 3 || len(best) == 1 && best.shortest() == 2) {
		m.needles = needles(best)
	}
	if m.program, err = syntax.Compile(parsed); err != nil {
		return nil, err
	}
	m.regexp, err = regexp.Compile(pattern)
	return m, err
}

// searcher is one worker's state.
type searcher struct {
	*matcher
	ctx       context.Context
	limit     int
	found     *Found
	automaton *automaton
	buffer    []byte
	// ahead holds each needle's next place in the buffer.
	ahead    []int
	folder   string
	folderFD int
}

func (m *matcher) newSearcher(ctx context.Context, limit int) *searcher {
	return &searcher{matcher: m, ctx: ctx, limit: limit, automaton: newAutomaton(m.program), buffer: make([]byte, searchBuffer), ahead: make([]int, len(m.needles))}
}

func (s *searcher) done() bool { return len(s.found.Hits) > s.limit || s.ctx.Err() != nil }

func (s *searcher) leaveFolder() {
	if s.folder != "" {
		unix.Close(s.folderFD)
		s.folder = ""
	}
}

// descriptor reads without the poller and finalizer of an os.File, which cost a
// third of a search.
type descriptor int

func (d descriptor) Read(p []byte) (int, error) {
	n, err := unix.Read(int(d), p)
	if n == 0 && err == nil {
		err = io.EOF
	}
	return max(n, 0), err
}

func (s *searcher) file(file Entry) (err error) {
	folder, name := filepath.Split(file.Path)
	if folder != s.folder {
		s.leaveFolder()
		if s.folderFD, err = openReal(filepath.Clean(folder), openFolder); err != nil {
			return err
		}
		s.folder = folder
	}
	fd, err := unix.Openat(s.folderFD, name, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	var reader io.Reader = descriptor(fd)
	filled, err := reader.Read(s.buffer[:searchBuffer])
	head := s.buffer[:filled]
	switch {
	case errors.Is(err, io.EOF) || IsBinary(head):
		return nil
	case err != nil:
		return err
	case EndsLinesInCR(head):
		whole := io.MultiReader(bytes.NewReader(bytes.Clone(bytes.TrimPrefix(head, []byte(byteOrderMark)))), reader)
		return s.stream(file.Path, CRAsLF{Encoding(head).NewDecoder().Reader(whole)}, 0)
	case Encoding(head) != encoding.Nop:
		return s.stream(file.Path, Encoding(head).NewDecoder().Reader(io.MultiReader(bytes.NewReader(bytes.Clone(head)), reader)), 0)
	case bytes.HasPrefix(head, []byte(byteOrderMark)):
		filled = copy(head, head[len(byteOrderMark):])
	}
	ended := int64(len(head)) == file.Size
	if !ended && len(head) < searchBuffer {
		n, err := reader.Read(s.buffer[filled:searchBuffer])
		filled, ended = filled+n, errors.Is(err, io.EOF)
	}
	if ended && len(head) < searchBuffer {
		s.lines(file.Path, s.buffer[:filled], 1)
		return nil
	}
	return s.stream(file.Path, reader, filled)
}

// stream searches a file of any size, whole lines at a time. The buffer starts with filled bytes of it.
func (s *searcher) stream(path string, reader io.Reader, filled int) error {
	for line, fresh := 1, 0; !s.done(); {
		end := bytes.LastIndexByte(s.buffer[fresh:filled], '\n') + 1
		if end > 0 {
			end += fresh
		} else if filled >= maxSearchedLine {
			end = filled
		}
		if end > 0 {
			s.lines(path, s.buffer[:end], line)
			line += bytes.Count(s.buffer[:end], []byte{'\n'})
			filled = copy(s.buffer, s.buffer[end:filled])
		}
		if fresh = filled; filled == len(s.buffer) {
			s.grow(path)
		}
		n, err := reader.Read(s.buffer[filled:min(len(s.buffer), filled+searchBuffer)])
		if filled += n; errors.Is(err, io.EOF) {
			s.lines(path, s.buffer[:filled], line)
			break
		} else if err != nil {
			return err
		}
	}
	return nil
}

// grow makes room for a long line. One of megabytes is usually the whole file, and doubling up to that would leave twice as much behind.
func (s *searcher) grow(path string) {
	size := 2 * len(s.buffer)
	if stat, err := Lstat(path); err == nil && size > 1<<20 {
		size = max(size, int(min(stat.Size+1, maxSearchedLine)))
	}
	s.buffer = append(make([]byte, 0, size), s.buffer...)[:size]
}

func (s *searcher) lines(path string, data []byte, line int) {
	for i := range s.ahead {
		s.ahead[i] = -1
	}
	for from, counted := 0, 0; from < len(data) && len(s.found.Hits) <= s.limit; {
		at := s.candidate(data, from)
		if at == len(data) {
			return
		}
		start := from + bytes.LastIndexByte(data[from:at], '\n') + 1
		text, _, _ := bytes.Cut(data[start:], []byte{'\n'})
		from = start + len(text) + 1
		text = bytes.TrimSuffix(text, []byte{'\r'})
		if len(s.needles) > 0 && len(text) > 0 && s.automaton.index(text, 0) == len(text) {
			continue
		}
		if match := s.regexp.FindIndex(text); match != nil {
			line += bytes.Count(data[counted:start], []byte{'\n'})
			counted = start
			s.found.Hits = append(s.found.Hits, Hit{path, line, excerpt(text, match[0])})
		}
	}
}

// candidate returns an offset in the next line that may match, or len(data).
func (s *searcher) candidate(data []byte, from int) int {
	if len(s.needles) == 0 {
		return s.automaton.index(data, from)
	}
	for i := range s.needles {
		if s.ahead[i] < from {
			s.ahead[i] = s.needles[i].index(data, from)
		}
	}
	return slices.Min(s.ahead)
}

func excerpt(line []byte, match int) string {
	if len(line) <= maxHitText {
		return string(line)
	}
	start := max(0, min(match-maxHitText/3, len(line)-maxHitText))
	text := string(bytes.ToValidUTF8(line[start:start+maxHitText], nil))
	if start > 0 {
		text = "…" + text
	}
	if start+maxHitText < len(line) {
		text += "…"
	}
	return text
}
