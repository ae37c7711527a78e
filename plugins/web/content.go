package web

import (
	"bytes"
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"codeberg.org/readeck/go-readability/v2"
	"github.com/JohannesKaufmann/dom"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
)

// selfClosed matches XHTML's empty elements, which HTML would leave open round the rest of the page.
var selfClosed = regexp.MustCompile(`<([a-zA-Z][\w:-]*)(\s[^<>]*)?/>`)

// text returns a page's main content as Markdown, and other text as it is.
func (r *response) text() (string, error) {
	contentType := cmp.Or(r.header.Get("Content-Type"), http.DetectContentType(r.body))
	mediaType, _, _ := mime.ParseMediaType(contentType)
	if !strings.HasPrefix(mediaType, "text/") && !strings.HasPrefix(http.DetectContentType(r.body), "text/") {
		return "", fmt.Errorf("%s is %s (%d bytes), not text", r.url.Redacted(), mediaType, len(r.body))
	}
	body := r.body
	// An undeclared charset is guessed from the first kilobyte alone, which valid UTF-8 outweighs.
	if encoding, _, certain := charset.DetermineEncoding(body, r.header.Get("Content-Type")); certain || !utf8.Valid(body) {
		body, _ = encoding.NewDecoder().Bytes(body)
	}
	body = bytes.TrimPrefix(body, []byte("\uFEFF"))
	if mediaType != "text/html" && mediaType != "application/xhtml+xml" {
		return string(body), nil
	}
	if mediaType == "application/xhtml+xml" {
		// HTML reads </br> as a second line break.
		body = bytes.ReplaceAll(selfClosed.ReplaceAll(body, []byte("<$1$2></$1>")), []byte("</br>"), nil)
	}
	// No script runs here, and some forums keep their whole text in <noscript>.
	document, err := html.ParseWithOptions(bytes.NewReader(body), html.ParseOptionEnableScripting(false))
	if err != nil {
		return "", fmt.Errorf("reading %s: %w", r.url.Redacted(), err)
	}
	return markdown(document, r.url)
}

func query(node *html.Node, selector string) []*html.Node {
	return cascadia.MustCompile(selector).MatchAll(node)
}

func attribute(node *html.Node, name string) string { return dom.GetAttributeOr(node, name, "") }

// words returns the text of the first of the nodes, on one line.
func words(nodes []*html.Node) string {
	if len(nodes) == 0 {
		return ""
	}
	return strings.Join(strings.Fields(dom.CollectText(nodes[0])), " ")
}

func markdown(document *html.Node, address *url.URL) (string, error) {
	title := words(query(document, "title:not(svg title)"))
	if bases := query(document, "base[href]"); len(bases) > 0 {
		if declared, err := address.Parse(attribute(bases[0], "href")); err == nil {
			address = declared
		}
	}
	tame(document, 0)
	convert := converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(table.WithHeaderPromotion(true), table.WithNewlineBehavior(table.NewlineBehaviorPreserve), table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal)),
	))
	converted, err := convert.ConvertNode(mainContent(document, address), converter.WithDomain(address.String()))
	text := string(converted)
	if title != "" && text != "" && !strings.HasPrefix(text, "# ") {
		text = "# " + title + "\n\n" + text
	}
	return text, err
}

// mainContent trusts the page's own markup first: Readability is made for
// articles, and drops the lists and short sections that reference pages consist of.
func mainContent(document *html.Node, address *url.URL) *html.Node {
	for _, clutter := range query(document, `nav, [role=navigation], body > header, footer, script, style, svg, button, template, dialog, img[src^="data:"], a.headerlink`) {
		dom.RemoveNode(clutter)
	}
	if found := query(document, "main, [role=main]"); len(found) == 1 && words(found) != "" {
		return found[0]
	}
	// A lone article that holds little of the text is a teaser or a comment.
	if found := query(document, "article"); len(found) == 1 && 3*len(words(found)) > len(words(query(document, "body"))) {
		return found[0]
	}
	// Readability goes by names, and would drop a comment in code, or a section about pagination or headers.
	for _, named := range query(document, "pre span, section[id], h1, h2, h3, h4, h5, h6") {
		named.Attr = nil
	}
	parser := readability.NewParser()
	parser.KeepClasses, parser.MaxElemsToParse = true, 20_000
	// Its time grows with the text times the depth.
	if tooDeep := strings.Repeat("* > ", 64) + "*"; len(query(document, tooDeep)) > 0 || !parser.CheckDocument(document) {
		return document
	}
	article, err := parser.ParseDocument(document, address)
	if err != nil || article.Node == nil || len(query(article.Node, "pre")) < len(query(document, "pre")) {
		return document
	}
	return article.Node
}
