package policy

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// misread says why bash might run a command that the parser took for text, if it might.
func (s *script) misread(file *syntax.File) string {
	// In bare, a # that is left starts a comment, and a backslash that is left may join lines.
	bare := []byte(s.source)
	blank := func(node syntax.Node, marks string) {
		for i, c := range []byte(s.text(node)) {
			if strings.IndexByte(marks, c) >= 0 {
				bare[int(node.Pos().Offset())+i] = '_'
			}
		}
	}
	substituted := false
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Lit:
			blank(node, "#")
		case *syntax.SglQuoted:
			blank(node, `#\`)
		case *syntax.ExtGlob:
			return "bash may read " + s.text(node) + " as a pattern or as a command"
		case *syntax.ParamExp, *syntax.ArithmExp, *syntax.ArithmCmd, *syntax.CStyleLoop:
			if quoted, parsed := s.commandsIn(node); quoted {
				return "bash may run a command within " + s.text(node)
			} else if !parsed {
				blank(node, "#")
			}
		case *syntax.BinaryTest:
			if node.Op != syntax.TsReMatch {
				continue
			}
			if quoted, _ := s.commandsIn(node.Y); quoted {
				return "bash may run a command within " + s.text(node)
			}
		case *syntax.ProcSubst:
			substituted = true
		case *syntax.CmdSubst:
			substituted = true
			// Bash looks for the closing backquote, and takes out backslashes, before it reads the rest.
			if inner := s.text(node); node.Backquotes && strings.ContainsAny(strings.Trim(inner, "`"), "`\\#") {
				return "it has a backslash, a # or a backquote between backquotes: write $(...)"
			}
		case *syntax.Redirect:
			if node.Op == syntax.DplOut && strings.ContainsAny(s.text(node.Word), "$`'\"\\*?[{(") {
				return "bash expands the word after >& twice: to name a file, write &>"
			}
			if node.Op != syntax.Hdoc && node.Op != syntax.DashHdoc {
				continue
			}
			if !s.endsPlainly(node, substituted) {
				return "where the here-document " + s.text(node.Word) + " ends is unclear: end it with a plain word, alone on its line"
			}
			if node.Hdoc != nil && strings.ContainsAny(s.text(node.Word), `'"\`) {
				blank(node.Hdoc, `\`)
			}
		}
	}
	return misreadLines(string(bare))
}

func misreadLines(bare string) string {
	for line := range strings.Lines(bare) {
		code, _, commented := strings.Cut(line, "#")
		// Bash never starts a comment in the middle of a word such as "a"#b.
		if commented && code != "" && strings.TrimRight(code, " \t;") == code {
			return "a # has no space before it: put it in quotes"
		}
		// Bash joins lines before all else, as in $\ and (, but never a comment's. The parser does the opposite.
		text, ended := strings.CutSuffix(line, "\n")
		if backslashes := len(text) - len(strings.TrimRight(text, `\`)); ended && backslashes%2 == 1 && (commented || !strings.HasSuffix(text, ` \`)) {
			return "a backslash ends a line in a comment, or with no space before it"
		}
	}
	return ""
}

// commandsIn reports whether a node has substitutions that the parser kept as text, and ones that it parsed.
func (s *script) commandsIn(node syntax.Node) (quoted, parsed bool) {
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.Lit, *syntax.SglQuoted:
			text := s.text(node)
			quoted = quoted || slices.ContainsFunc([]string{"$(", "${", "<(", ">(", "`"}, func(start string) bool { return strings.Contains(text, start) })
		case *syntax.CmdSubst, *syntax.ProcSubst:
			parsed = true
			return false
		}
		return true
	})
	return quoted, parsed
}

// endsPlainly reports whether the parser ended a here-document where bash does: at the first line that is its word.
func (s *script) endsPlainly(r *syntax.Redirect, substituted bool) bool {
	typed := s.text(r.Word)
	end := strings.TrimPrefix(strings.Trim(typed, `'"`), `\`)
	if !slices.Contains([]string{end, `\` + end, `'` + end + `'`, `"` + end + `"`}, typed) || strings.ContainsAny(end, "'\"\\$`\n") {
		return false
	}
	if r.Hdoc == nil {
		return true
	}
	body := s.text(r.Hdoc)
	if typed == end {
		body = strings.NewReplacer(`\\`, `\\`, "\\\n", "").Replace(body)
	}
	lines := strings.Split(body, "\n")
	return r.ClosePos.IsValid() && len(lines)-1 == slices.IndexFunc(lines, func(line string) bool {
		if r.Op == syntax.DashHdoc {
			line = strings.TrimLeft(line, "\t")
		}
		// Within $(...), the closing bracket may share the word's line.
		return line == end || substituted && strings.HasPrefix(line, end) && strings.Contains(line, ")")
	})
}
