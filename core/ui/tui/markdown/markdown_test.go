package markdown

import (
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"github.com/z0g-dev/z0g/core/ui/tui/paint"
)

func draw(width int, pieces ...string) (rows []string) {
	theme := paint.Neutral()
	s := Stream{Theme: &theme}
	for _, piece := range pieces {
		rows = append(rows, s.Write(piece, width)...)
		s.Rest(width)
	}
	return append(rows, s.Rest(width)...)
}

func TestBlocks(t *testing.T) {
	for source, want := range map[string]string{
		"text\n# Title\n\n\nmore":                              "text\n\nTitle\n\nmore",
		"- one two three four five six\n  1. x":                "• one two three four\n  five six\n  1. x",
		"**b** `a*b*c` Vec<T>\nsnake_case_name 2 * 3":          "b a*b*c Vec<T>\nsnake_case_name 2 * 3",
		"[a](http://b) \\* &#27;":                              "a (http://b) * &#27;",
		"2*3*4 2**8+3**2\n__init__.py f[i](x)\n日**本** ***a***": "2*3*4 2**8+3**2\n__init__.py f[i](x)\n日本 a",
		"> - quoted":                                            "│ • quoted",
		"````md\n```\n# kept\n````\nafter":                      "  ```\n  # kept\n\nafter",
		"a | b\nc | d\nend":                                     "a | b\nc | d\nend",
		"a|b\n-|-:\n日本|1\nx\\|y|22":                             "a       b\n─────────\n日本    1\nx|y    22",
		"|a|b|c|\n|-|-|-|\n|one two three|four five|six seven|": "a: one two three\nb: four five\nc: six seven",
	} {
		if got := ansi.Strip(strings.Join(draw(22, source), "\n")); got != want {
			t.Errorf("%q gives\n%s\nwant\n%s", source, got, want)
		}
	}
}

func TestAnySplitDrawsTheSameRowsWithinTheWidth(t *testing.T) {
	parts := []string{"\n", "\n", " ", "  ", "word", "a-b-", "日本語", "**", "_", "`", "```", "go", "|", "|-|-|", "- ", "1. ", "> ", "# ", "[", "](", ")", `"`, "/*", `\`}
	rapid.Check(t, func(t *rapid.T) {
		pieces, width := rapid.SliceOfN(rapid.SampledFrom(parts), 0, 80).Draw(t, "pieces"), rapid.IntRange(20, 60).Draw(t, "width")
		rows := draw(width, pieces...)
		if whole := draw(width, strings.Join(pieces, "")); strings.Join(rows, "\n") != strings.Join(whole, "\n") {
			t.Fatalf("in pieces %q, whole %q", rows, whole)
		}
		for _, row := range rows {
			if paint.Width(row) > width {
				t.Fatalf("%q is too wide", row)
			}
		}
	})
}

func TestAnEndlessLineOrTableLosesNothing(t *testing.T) {
	for _, source := range []string{strings.Repeat("語", 9000), strings.Repeat("語 ", 9000), "|a|\n|-|\n" + strings.Repeat("|語|\n", 9000)} {
		if n := strings.Count(strings.Join(draw(80, source), ""), "語"); n != 9000 {
			t.Errorf("%.20q keeps %d of 9000", source, n)
		}
	}
}

func TestHighlighting(t *testing.T) {
	theme := paint.Neutral()
	for _, c := range [][3]string{
		{"ts", "const a = `x\ny`", paint.Green.On("y`")},
		{"python", "def f(): # if", paint.Dim.On("# if")},
		{"Solidity", "contract A {}", theme.Violet.On("contract")},
		{"go", "/* a\nb */ func", paint.Dim.On("b */") + " " + theme.Violet.On("func")},
		{"rust", "&'a mut &'b", theme.Violet.On("mut")},
		{"sh", "echo $# 12", theme.Amber.On("12")},
		{"json", `{"a\"": "b"}`, theme.Teal.On(`"a\""`) + ": " + paint.Green.On(`"b"`)},
	} {
		if got := strings.Join(draw(80, "```"+c[0]+"\n"+c[1]), "\n"); !strings.Contains(got, c[2]) {
			t.Errorf("%s: no %q in %q", c[0], c[2], got)
		}
	}
}

func FuzzStream(f *testing.F) {
	f.Add("# T\n> - [x] **a** [b](c) ![d](e)\n|a|b|\n|-|-:|\n|日本|`x`|\n```go\n/* a */ f(\"s\")\n```\n\x1b]2;x\a", uint8(30), uint16(9))
	colours := regexp.MustCompile(`\x1b\[[0-9;]*m|\n`)
	f.Fuzz(func(t *testing.T, text string, width uint8, cut uint16) {
		text = paint.Safe(text)
		runes := []rune(text)
		at := int(cut) % (len(runes) + 1)
		whole := strings.Join(draw(int(width), text), "\n")
		if split := strings.Join(draw(int(width), string(runes[:at]), string(runes[at:])), "\n"); split != whole {
			t.Fatalf("in pieces %q, whole %q", split, whole)
		}
		if plain := colours.ReplaceAllString(whole, ""); strings.ContainsFunc(plain, unicode.IsControl) || !utf8.ValidString(plain) {
			t.Fatalf("%q has more than colours and text", whole)
		}
	})
}

func FuzzHighlighter(f *testing.F) {
	for _, name := range []string{"go", "ts", "python", "sh", "json", "sql", "html", "diff"} {
		f.Add(name, "+a = `x\ny` /* 1.5\n*/ f('\\'') # \"\"\"日本\n<!-- -- \"k\": SELECT")
	}
	f.Fuzz(func(t *testing.T, name, code string) {
		theme := paint.Neutral()
		h := NewHighlighter(name, &theme)
		for line := range strings.SplitSeq(paint.Safe(code), "\n") {
			if got := ansi.Strip(h.Line(line)); got != line {
				t.Fatalf("%q became %q", line, got)
			}
		}
	})
}
