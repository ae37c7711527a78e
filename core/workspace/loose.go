package workspace

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

const blanks = " \t"

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, blanks))] }

func bare(line string) string { return strings.Trim(line, blanks) }

// looseMatches finds whole lines that differ from old only in the white space round them.
func looseMatches(text, old, replacing string) []replacement {
	if strings.TrimSpace(old) == "" {
		return nil
	}
	old, endsLine := strings.CutSuffix(old, "\n")
	lines, wanted := strings.Split(text, "\n"), strings.Split(old, "\n")
	var found []replacement
	for i, start := 0, 0; i+len(wanted) <= len(lines); i, start = i+1, start+len(lines[i])+1 {
		matched := lines[i : i+len(wanted)]
		if !slices.EqualFunc(matched, wanted, func(a, b string) bool { return bare(a) == bare(b) }) {
			continue
		}
		indented, ok := reindent(replacing, wanted, matched)
		if !ok {
			continue
		}
		end := start + len(strings.Join(matched, "\n"))
		if endsLine && end < len(text) {
			end++
		} else if endsLine {
			indented = strings.TrimSuffix(indented, "\n")
		}
		found = append(found, replacement{start, end, indented})
	}
	return found
}

// reindent gives text the indentation of the matched lines. It fails when those
// nest differently from the quoted ones, since in some languages that is other code.
func reindent(text string, quoted, matched []string) (string, bool) {
	actual := map[string]string{}
	untouched := map[string]string{}
	for i, line := range quoted {
		if _, seen := untouched[line]; !seen {
			untouched[line] = matched[i]
		}
		if bare(line) == "" {
			continue
		}
		if earlier, seen := actual[indentOf(line)]; seen && earlier != indentOf(matched[i]) {
			return "", false
		}
		actual[indentOf(line)] = indentOf(matched[i])
	}
	levels := slices.SortedFunc(maps.Keys(actual), func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	for i := 1; i < len(levels); i++ {
		if len(actual[levels[i]]) <= len(actual[levels[i-1]]) {
			return "", false
		}
	}
	lines := strings.Split(text, "\n")
	step, unit := indentSteps(levels, actual, lines)
	for i, line := range lines {
		if bare(line) == "" {
			continue
		}
		if kept, ok := untouched[line]; ok {
			lines[i] = kept
			continue
		}
		indent := indentOf(line)
		base := levels[0]
		for _, level := range levels {
			if len(level) <= len(indent) {
				base = level
			}
		}
		extra, result := len(indent)-len(base), actual[base]
		if extra < 0 {
			result = result[:max(0, len(result)+extra/step*len(unit))]
		} else {
			result += strings.Repeat(unit, extra/step) + strings.Repeat(" ", extra%step)
		}
		lines[i] = result + line[len(indent):]
	}
	return strings.Join(lines, "\n"), true
}

// indentSteps returns the width of one level in the quoted text, and one level of the file.
func indentSteps(levels []string, actual map[string]string, lines []string) (step int, unit string) {
	deepest := levels[len(levels)-1]
	quotedTabs := strings.Contains(deepest, "\t") || slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "\t") })
	fileTabs := strings.Contains(actual[deepest], "\t")
	quotedWidth, fileWidth := len(deepest), len(actual[deepest])
	if len(levels) > 1 {
		quotedWidth, fileWidth = quotedWidth-len(levels[0]), fileWidth-len(actual[levels[0]])
	}
	switch {
	case quotedTabs && (fileTabs || fileWidth == 0):
		return 1, "\t"
	case fileTabs && quotedWidth >= 2*fileWidth && quotedWidth%fileWidth == 0:
		return quotedWidth / fileWidth, "\t"
	case fileTabs:
		return 4, "\t"
	case quotedTabs:
		return 1, strings.Repeat(" ", max(1, fileWidth/max(1, quotedWidth)))
	case len(levels) > 1:
		return max(1, len(levels[1])-len(levels[0])), strings.Repeat(" ", len(actual[levels[1]])-len(actual[levels[0]]))
	}
	return 1, " "
}

// nearest shows the lines that are most like old, as the end of an error.
func nearest(text, old string) string {
	const mostLines, mostBytes = 12, 300
	lines, wanted := strings.Split(text, "\n"), strings.Split(strings.Trim(old, "\n"), "\n")
	wanted = wanted[:min(len(wanted), mostLines)]
	best, bestScore := 0, 3
	for i := range lines {
		score := 0
		for j := 0; j < len(wanted) && i+j < len(lines); j++ {
			score += likeness(bare(lines[i+j]), bare(wanted[j]))
		}
		if score > bestScore {
			best, bestScore = i+1, score
		}
	}
	var hint string
	if strings.ContainsRune(old, utf8.RuneError) && !utf8.ValidString(text) {
		hint = " The file is not UTF-8: leave the characters shown as \ufffd out of old_string."
	}
	if best == 0 {
		return hint + " Read the file again and quote it exactly."
	}
	shown := lines[best-1 : min(len(lines), best-1+len(wanted))]
	for i, line := range shown {
		shown[i] = line[:min(len(line), mostBytes)]
	}
	return fmt.Sprintf("%s The nearest text starts at line %d:\n%s", hint, best, strings.Join(shown, "\n"))
}

// likeness counts the bytes that two lines share at their start and end.
func likeness(a, b string) int {
	shorter, head, tail := min(len(a), len(b)), 0, 0
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head + tail
}
