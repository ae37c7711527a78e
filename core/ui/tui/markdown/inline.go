package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/z0g-dev/z0g/core/ui/tui/paint"
)

// inlineParser knows no HTML, so that Vec<T> in an answer stays as it is.
var inlineParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)),
		parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 1), util.Prioritized(parser.NewLinkParser(), 2), util.Prioritized(parser.NewEmphasisParser(), 3)),
	)
})

// inline styles one line. Entities stay undecoded, since one could name a control character.
func (s *Stream) inline(line string, style paint.Style) string {
	if line = strings.TrimSpace(line); !strings.ContainsAny(line, "*_`[\\") {
		return style.On(line)
	}
	source := []byte(line)
	var out strings.Builder
	var draw func(parent ast.Node, style paint.Style)
	// CommonMark would show 2*3*4 as 234, and take the marks out of __init__ and calls[i](x).
	inWord := func(node ast.Node) bool { return node.Pos() > 0 && util.IsAlphaNumeric(line[node.Pos()-1]) }
	link := func(node ast.Node, style paint.Style, address []byte) {
		start := out.Len()
		if draw(node, style.And(paint.Underline)); !strings.Contains(out.String()[start:], string(address)) {
			out.WriteString(paint.Dim.On(" (" + string(address) + ")"))
		}
	}
	draw = func(parent ast.Node, style paint.Style) {
		for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
			switch node := node.(type) {
			case *ast.Text:
				value := node.Segment.Value(source)
				if !node.IsRaw() {
					value = util.UnescapePunctuations(value)
				}
				out.WriteString(style.On(string(value)))
			case *ast.CodeSpan:
				draw(node, style.And(s.Theme.Violet))
			case *ast.Emphasis:
				if marks := line[node.Pos():][:node.Level]; marks == "__" || inWord(node) {
					out.WriteString(style.On(marks))
					draw(node, style)
					out.WriteString(style.On(marks))
				} else {
					draw(node, style.And([]paint.Style{paint.Italic, paint.Bold}[node.Level-1]))
				}
			case *ast.Link:
				if inWord(node) {
					out.WriteString(style.On("["))
					draw(node, style)
					out.WriteString(style.On("](" + string(node.Destination) + ")"))
				} else {
					link(node, style, node.Destination)
				}
			case *ast.Image:
				link(node, style, node.Destination)
			default:
				draw(node, style)
			}
		}
	}
	draw(inlineParser().Parse(text.NewReader(source)), style)
	return out.String()
}
