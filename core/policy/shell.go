package policy

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
	"mvdan.cc/sh/v3/syntax"

	"github.com/z0g-dev/z0g/internal/ignore"
	"github.com/z0g-dev/z0g/internal/place"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	maxNesting = 8
	maxLine    = 512 << 10
	// maxSteps bounds the work that loops over globs can multiply.
	maxSteps = 5000
	tooLarge = "it is too long or too deep to judge"
	// unknownDir stands for a working folder that cannot be told without running the command.
	unknownDir = ""
)

// dirs are the folders that the shell may be in at some point of a script.
type dirs []string

func (d dirs) or(other dirs) dirs {
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(d, other))))
	if len(all) > 8 {
		return dirs{unknownDir}
	}
	return all
}

// script takes a command line apart without running any of it.
type script struct {
	*judge
	source  string
	nesting int
	// guessing is true while a wrapper's words are being tried as commands.
	guessing bool
	// fed is true for a command that xargs or find gives further files.
	fed   bool
	found *[]*part
	// values are the variables whose value is certain here, and assigned counts where each is set.
	values   map[string]string
	assigned map[string]int
	// unjudged holds the statements that nothing has looked at yet.
	unjudged map[*syntax.Stmt]bool
}

func (j *judge) parts(line string) []*part {
	var found []*part
	j.ignores = map[string]*ignore.Tree{}
	s := &script{judge: j, source: line, found: &found}
	if s.nested(line, dirs{j.workDir}); j.steps > maxSteps {
		s.unreadable(tooLarge)
	}
	return found
}

// nested reads a command line, which may be one inside another, as that of bash -c.
func (s *script) nested(line string, in dirs) {
	inner := &script{judge: s.judge, source: line, nesting: s.nesting + 1, found: s.found, values: map[string]string{}, assigned: map[string]int{}, unjudged: map[*syntax.Stmt]bool{}}
	if inner.nesting > maxNesting || len(line) > maxLine {
		inner.unreadable(tooLarge)
		return
	}
	// The parser takes a carriage return for a space and drops a NUL; bash does neither.
	if strings.ContainsAny(line, "\r\x00") {
		inner.add(nil).acts = "it holds a control character"
	}
	file, err := syntax.NewParser(syntax.Variant(syntax.LangBash)).Parse(shallow{strings.NewReader(line)}, "")
	if err != nil {
		inner.unreadable("it cannot be parsed (" + err.Error() + ")")
		return
	}
	chained := 0
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Stmt:
			inner.unjudged[node] = true
		case *syntax.BinaryCmd, *syntax.BinaryArithm:
			// The parser reads a chain in a loop, but every walk goes down it.
			if chained++; chained > maxSteps {
				inner.unreadable(tooLarge)
				return
			}
		case *syntax.Assign:
			if node.Name != nil {
				inner.assigned[node.Name.Value]++
			}
		case *syntax.WordIter:
			inner.assigned[node.Name.Value]++
		}
	}
	if reason := inner.misread(file); reason != "" {
		inner.unreadable(reason)
	}
	if s.home != "" && inner.assigned["HOME"] == 0 {
		inner.values["HOME"] = s.home
	}
	// A newer parser may put a command where this code does not look.
	if inner.list(file.Stmts, in); len(inner.unjudged) > 0 && s.steps <= maxSteps {
		inner.unreadable("a command in it could not be judged")
	}
}

// shallow stops the parser long before its own limit on nesting, at which every walk would be slow.
type shallow struct{ io.Reader }

func (r shallow) Read(p []byte) (int, error) {
	const mostFrames = 2000
	if runtime.Callers(mostFrames, make([]uintptr, 1)) > 0 {
		return 0, errors.New(tooLarge)
	}
	return r.Reader.Read(p)
}

// unreadable records a script that bash may run in part, although nothing is known of it.
func (s *script) unreadable(reason string) {
	p := &part{forms: []string{s.source}, acts: reason}
	p.aliases = strings.FieldsFunc(s.source, func(r rune) bool { return strings.ContainsRune("\n;&|()`", r) })
	for i, alias := range p.aliases {
		p.aliases[i] = strings.Join(strings.Fields(alias), " ")
	}
	p.paths = []Verdict{{Decision: Confirm, Reason: reason, Grants: []string{"bash:" + escapeCommand(s.source)}}}
	*s.found = append(*s.found, p)
}

// exhausted counts a step, and reports whether there have been too many.
func (s *script) exhausted() bool {
	s.steps++
	return s.steps > maxSteps
}

func (s *script) text(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(s.source))
	return s.source[min(int(node.Pos().Offset()), end):end]
}

func (s *script) add(node syntax.Node) *part {
	p := &part{}
	if node != nil {
		p.forms = []string{s.text(node)}
	}
	*s.found = append(*s.found, p)
	return p
}

// list returns where the shell may be after the last statement has succeeded, and failed.
func (s *script) list(stmts []*syntax.Stmt, in dirs) (ok, failed dirs) {
	ok = in
	for _, stmt := range stmts {
		ok, failed = s.statement(stmt, ok.or(failed))
	}
	return ok, failed
}

func (s *script) statement(stmt *syntax.Stmt, in dirs) (ok, failed dirs) {
	if s.exhausted() {
		return in, in
	}
	delete(s.unjudged, stmt)
	first := len(*s.found)
	ok, failed = s.compound(stmt.Cmd, in)
	for _, redirect := range stmt.Redirs {
		var p *part
		if _, simple := stmt.Cmd.(*syntax.CallExpr); simple {
			p = (*s.found)[first]
		} else {
			p = s.add(redirect)
		}
		named := len(p.paths)
		s.redirect(p, redirect, in)
		p.paths, p.redirects = p.paths[:named], append(p.redirects, p.paths[named:]...)
		failed = failed.or(in)
	}
	if stmt.Background || stmt.Coprocess {
		return in, in
	}
	if stmt.Negated {
		return failed, ok
	}
	return ok, failed
}

func (s *script) compound(command syntax.Command, in dirs) (ok, failed dirs) {
	if len(in) == 0 {
		// What seems unreachable is judged all the same.
		in = dirs{unknownDir}
	}
	switch c := command.(type) {
	case nil:
	case *syntax.CallExpr:
		return s.call(c, in)
	case *syntax.BinaryCmd:
		ok, failed = s.statement(c.X, in)
		switch c.Op {
		case syntax.AndStmt:
			ok, failedLater := s.statement(c.Y, ok)
			return ok, failed.or(failedLater)
		case syntax.OrStmt:
			if len(failed) == 0 {
				failed = in
			}
			okLater, failed := s.statement(c.Y, failed)
			return ok.or(okLater), failed
		}
		s.statement(c.Y, in)
	case *syntax.Block:
		return s.list(c.Stmts, in)
	case *syntax.Subshell:
		s.list(c.Stmts, in)
	case *syntax.TimeClause:
		if c.Stmt != nil {
			return s.statement(c.Stmt, in)
		}
	case *syntax.IfClause:
		ok, failed = s.list(c.Cond, in)
		after := dirs.or(s.list(c.Then, ok))
		if c.Else != nil {
			after = after.or(dirs.or(s.compound(c.Else, failed)))
		}
		return after.or(failed), after.or(failed)
	case *syntax.ForClause:
		return s.forLoop(c, in)
	case *syntax.WhileClause:
		return s.loop(slices.Concat(c.Cond, c.Do), in)
	case *syntax.TestClause:
		s.test(s.add(c), c.X, in)
	default:
		return s.opaque(c, in)
	}
	return in, in
}

// opaque handles syntax that is not followed, such as functions and arithmetic. The
// commands inside are still judged.
func (s *script) opaque(node syntax.Node, in dirs) (ok, failed dirs) {
	p := s.add(node)
	p.acts = "it uses shell syntax whose effect cannot be told beforehand"
	if declaration, ok := node.(*syntax.DeclClause); ok && declaration.Variant.Value == "export" &&
		!slices.ContainsFunc(slices.Concat(declaration.Assigns, declaration.Args), func(a *syntax.Assign) bool { return !s.isHarmless(a) }) {
		p.acts = ""
		return in, in
	}
	after := s.inside(node, in)
	return after, after
}

// inside judges the commands within a node, as in $(...).
func (s *script) inside(node syntax.Node, in dirs) dirs {
	syntax.Walk(node, func(node syntax.Node) bool {
		stmt, isStatement := node.(*syntax.Stmt)
		if isStatement {
			in = in.or(dirs.or(s.statement(stmt, in)))
		}
		return !isStatement
	})
	return in
}

func (s *script) loop(body []*syntax.Stmt, in dirs) (ok, failed dirs) {
	after := in.or(dirs.or(s.list(body, in)))
	if !slices.Equal(after, in) {
		after = after.or(dirs{unknownDir})
		s.list(body, after)
	}
	return after, after
}

func (s *script) forLoop(c *syntax.ForClause, in dirs) (ok, failed dirs) {
	iteration, isWords := c.Loop.(*syntax.WordIter)
	if !isWords || c.Select || !isScratch(iteration.Name.Value) {
		return s.opaque(c, in)
	}
	name, p := iteration.Name.Value, s.add(iteration)
	items := s.words(p, iteration.Items, in)
	if s.assigned[name] > 1 || len(items) == 0 || len(items)*len(c.Do)+s.steps > maxSteps/4 || slices.ContainsFunc(items, word.unknown) {
		return s.loop(c.Do, in)
	}
	defer delete(s.values, name)
	for _, item := range items {
		s.values[name] = item.text
		in, _ = s.loop(c.Do, in)
	}
	return in, in
}

// test reads [[ ]], some of whose operators evaluate their operands as code.
func (s *script) test(p *part, expression syntax.TestExpr, in dirs) {
	switch e := expression.(type) {
	case *syntax.Word:
		s.words(p, []*syntax.Word{e}, in)
	case *syntax.ParenTest:
		s.test(p, e.X, in)
	case *syntax.UnaryTest:
		if e.Op == syntax.TsVarSet || e.Op == syntax.TsRefVar {
			p.acts = "it tests a variable by name"
		}
		s.test(p, e.X, in)
	case *syntax.BinaryTest:
		if slices.Contains([]syntax.BinTestOperator{syntax.TsEql, syntax.TsNeq, syntax.TsLeq, syntax.TsGeq, syntax.TsLss, syntax.TsGtr}, e.Op) &&
			strings.Trim(s.text(e.X)+s.text(e.Y), "0123456789$?") != "" {
			p.acts = "it evaluates arithmetic"
		}
		s.test(p, e.X, in)
		s.test(p, e.Y, in)
	}
}

func (s *script) redirect(p *part, r *syntax.Redirect, in dirs) {
	if r.N != nil && strings.HasPrefix(r.N.Value, "{") {
		p.acts = "it sets a variable by redirection"
	}
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		if r.Hdoc != nil {
			s.expandParts(p, &expansion{}, r.Hdoc.Parts, true, in)
		}
		return
	case syntax.WordHdoc:
		s.words(p, []*syntax.Word{r.Word}, in)
		return
	}
	for _, target := range s.words(p, []*syntax.Word{r.Word}, in) {
		switch {
		case target.known && (r.Op == syntax.DplIn || r.Op == syntax.DplOut) && target.text != "" && strings.Trim(target.text, "0123456789-") == "":
		case strings.HasPrefix(target.text, "/dev/tcp/") || strings.HasPrefix(target.text, "/dev/udp/"):
			p.acts = "it opens a network connection"
		case r.Op == syntax.RdrIn:
			s.touch(p, pluginapi.Reads, target, in)
		default:
			s.touch(p, pluginapi.Edits, target, in)
			if r.Op != syntax.AppOut && r.Op != syntax.AppAll && r.Op != syntax.RdrInOut {
				s.overwrites(p, target, in)
			}
		}
	}
}

// touch judges a file that a part reads or writes, and returns where it may really be.
func (s *script) touch(p *part, effect pluginapi.Effect, file word, in dirs) (paths []string) {
	if file.known && slices.Contains([]string{"/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr"}, file.text) {
		return nil
	}
	if effect == pluginapi.Edits && p.acts == "" {
		p.acts = "it writes " + file.text
	}
	for _, dir := range in {
		path, err := place.Real(place.Expand(file.text, dir, ""))
		if err != nil || !file.known || dir == unknownDir && !filepath.IsAbs(file.text) || isOwnProcess(file.text) {
			p.acts = "which file " + file.text + " means cannot be told beforehand"
			continue
		}
		paths = append(paths, path)
		verdict := s.read(path)
		if effect == pluginapi.Edits {
			// The sandbox lets a command keep scratch files.
			if verdict = s.edit(path); verdict.Grants != nil && s.isTemporary(path) && !s.isSecret(path) && !s.isProtected(path) {
				verdict = Verdict{}
			}
		}
		p.paths = append(p.paths, verdict)
	}
	return paths
}

// isOwnProcess spots paths that lead elsewhere for the command than for z0g.
func isOwnProcess(path string) bool {
	return strings.Contains(path, "self/cwd") || strings.Contains(path, "self/fd") || strings.Contains(path, "dev/fd")
}

func (s *script) changeDir(p *part, args []word, in dirs) (ok, failed dirs) {
	if len(args) == 0 {
		args = []word{{text: s.home, known: s.values["HOME"] != ""}}
	}
	if len(args) > 1 || !args[0].known || strings.HasPrefix(args[0].text, "-") {
		return dirs{unknownDir}, in
	}
	for _, dir := range in {
		if dir == unknownDir && !filepath.IsAbs(args[0].text) {
			ok, failed = ok.or(dirs{dir}), failed.or(dirs{dir})
			continue
		}
		// Like bash, take ".." by name, and fall back on the real parent.
		typed := place.Expand(args[0].text, dir, "")
		target := filepath.Clean(typed)
		if info, err := os.Stat(typed); err != nil || !info.IsDir() || unix.Access(target+"/.", unix.X_OK) != nil {
			failed = failed.or(dirs{dir})
		}
		if resolved, err := place.Real(typed); err == nil && slices.Contains(strings.Split(typed, "/"), "..") {
			ok = ok.or(dirs{resolved})
		}
		ok = ok.or(dirs{target})
	}
	s.touch(p, pluginapi.Reads, word{text: ".", known: true}, slices.DeleteFunc(slices.Clone(ok), func(dir string) bool { return dir == unknownDir }))
	return ok, failed
}
