package web

import (
	"strconv"

	"github.com/JohannesKaufmann/dom"
	"golang.org/x/net/html"
)

// maxNesting is deeper than any list that people write.
const maxNesting = 8

// tame turns into plain blocks whatever would grow without bound as Markdown:
// each level of nesting copies all within it, and a table is padded to a full grid.
func tame(node *html.Node, depth int) {
	if node.Type == html.ElementNode {
		switch node.Data {
		case "ul", "ol", "blockquote", "table":
			if depth++; depth > maxNesting || node.Data == "table" && sparse(node) {
				node.Data, node.DataAtom = "div", 0
			}
		case "noscript":
			node.Data, node.DataAtom = "div", 0
		case "tr":
			separateCells(node)
		}
	}
	for child := range node.ChildNodes() {
		tame(child, depth)
	}
}

// separateCells is for the tables that the converter declines, such as one with a list
// in it, whose cells it would run together. In the others it reads only the cells.
func separateCells(row *html.Node) {
	for i, cell := range dom.AllChildElements(row) {
		if i > 0 {
			row.InsertBefore(&html.Node{Type: html.TextNode, Data: " | "}, cell)
		}
	}
}

// sparse reports whether a table's grid is far larger than its cells.
func sparse(table *html.Node) bool {
	span := func(cell *html.Node, name string) int {
		n, _ := strconv.Atoi(attribute(cell, name))
		return min(max(n, 1), 1<<16)
	}
	var cells, area, widest int
	rows := query(table, "tr")
	for _, row := range rows {
		width := 0
		for _, cell := range dom.AllChildElements(row) {
			cells, width, area = cells+1, width+span(cell, "colspan"), area+span(cell, "colspan")*span(cell, "rowspan")
		}
		widest = max(widest, width)
	}
	return max(area, widest*len(rows)) > 10*cells+1000
}
