package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestAnAddressWithNoSchemeMayHoldAnother(t *testing.T) {
	const bare = "archive.example/2026/https://docs.example/"
	if got, err := parseURL(bare); err != nil || got.String() != "https://"+bare {
		t.Fatal(got, err)
	}
}

func FuzzSearchPages(f *testing.F) {
	f.Add([]byte(`<div class="result"><a class="result__a" href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fa.example">A</a><a class="result__snippet">b</a></div>`))
	f.Add([]byte(`{"results": [{"title": "A", "url": "https://a.example"}], "unresponsive_engines": [["x", "timeout"]]}`))
	f.Add([]byte(`{"type": "search", "web": {"results": [{"title": "A &amp; B", "url": "https://a.example", "description": "<strong>b</strong>"}]}}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		for sign, parse := range map[string]func([]byte) ([]hit, error){"-result": parseDuckDuckGo, "[": parseSearXNG, "type": parseBrave} {
			text := strings.ToLower(string(body))
			if hits, err := parse(body); err == nil && len(hits) == 0 && !strings.Contains(text, sign) && !strings.ContainsAny(text, `&\`) {
				t.Fatalf("%q reads as no results", body)
			}
		}
	})
}

func FuzzPage(f *testing.F) {
	f.Add("text/html", []byte(`<title>T</title><base href="/b/"><article>`+content+`<ol start=9><li><td colspan=3 rowspan=2></article>`))
	f.Add("text/plain; charset=shift_jis", []byte("\x93\xfa"))
	f.Fuzz(func(t *testing.T, contentType string, body []byte) {
		r := response{url: &url.URL{Scheme: "https", Host: "a.example"}, header: http.Header{"Content-Type": {contentType}}, body: body}
		if text, _ := r.text(); len(text) > 100*len(body)+10_000 || strings.Join(split(text), "") != text {
			t.Fatalf("%q grew to %d bytes, or its pages do not join up", body, len(text))
		}
	})
}
