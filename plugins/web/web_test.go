package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/pluginapi/plugintest"
)

type object = map[string]any

// site is a pretend internet: whatever address the plugin dials, it reaches one loopback server.
type site struct {
	*plugintest.Host
	*http.ServeMux
	network *network
	mu      sync.Mutex
	dialled []string
}

func newSite(t testing.TB) *site {
	s := &site{ServeMux: http.NewServeMux()}
	server := httptest.NewServer(s.ServeMux)
	t.Cleanup(server.Close)
	s.network = &network{
		lookup: func(_ context.Context, name string) ([]netip.Addr, error) {
			address := map[string]string{"intranet.example": "10.0.0.7", "localhost": "127.0.0.1"}[name]
			if address == "" {
				address = "203.0.113.1"
			}
			return []netip.Addr{netip.MustParseAddr(address)}, nil
		},
		dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.dialled = append(s.dialled, address)
			return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
		},
		proxy: http.ProxyURL(nil),
	}
	s.Host = plugintest.New(t, plugin(s.network))
	s.Allow = func(action pluginapi.Action) bool { return action.Effect == pluginapi.Web }
	return s
}

func (s *site) serve(path, contentType, body string) {
	s.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		fmt.Fprint(w, body)
	})
}

func (s *site) fetch(address string) (string, error) {
	return s.Tool("web_fetch", object{"url": address})
}

func must(t testing.TB) func(string, error) string {
	return func(text string, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
}

func fails(t testing.TB, parts ...string) func(string, error) {
	return func(text string, err error) {
		t.Helper()
		if err == nil {
			t.Fatalf("no error, but %q", text)
		}
		e2e.Contains(t, err.Error(), parts...)
	}
}

const content = `<h1>Install</h1><p>See <a href="../api#x">the API</a>.</p>
<pre><code class="language-go">if a &lt; b {
	go run()
}</code></pre><table><tr><th>Flag<th>Use<tr><td>-v<td>verbose</table>`

func TestPagesBecomeMarkdown(t *testing.T) {
	prose := strings.Repeat("<p>"+strings.Repeat("This sentence, like the others, is the article's own prose. ", 8)+"</p>", 4)
	for name, body := range map[string]string{
		"marked":  `<div class="ad">BUY NOW</div><main>` + content + `</main>`,
		"article": `<div class="sidebar"><a href="/x">BUY NOW</a></div><div class="post">` + content + prose + `</div>`,
		"bare":    content,
		"teaser":  `<div class="post">` + content + prose + `</div><article>Read this next</article>`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.serve("/docs/v1/install", "text/html", `<title>Guide</title><nav>MENU</nav><script>track()</script>`+body+`<footer>LEGAL</footer>`)
			text := must(t)(s.fetch("http://docs.example/docs/v1/install"))
			e2e.Contains(t, text, "# Install", "[the API](http://docs.example/docs/api#x)", "```go\nif a < b {\n\tgo run()\n}\n```", "| -v | verbose |")
			e2e.Lacks(t, text, "MENU", "track()", "LEGAL", "BUY NOW")
		})
	}
}

func TestCellsStayApartInATableThatMarkdownCannotHold(t *testing.T) {
	s := newSite(t)
	s.serve("/", "text/html", "<table><tr><td>retries</td><td>1</td><td>5</td></tr><tr><td>mode</td><td>2</td><td><ul><li>ask</ul></td></tr></table>")
	e2e.Contains(t, must(t)(s.fetch("http://a.example")), "retries | 1 | 5\n", "\nmode | 2")
}

func TestNoPartOfTheContentIsDropped(t *testing.T) {
	prose := strings.Repeat("<p>"+strings.Repeat("This sentence, like the others, is the article's own prose. ", 8)+"</p>", 4)
	for body, want := range map[string]string{
		`<div id="app"></div><noscript><p>The <b>answer</b></p></noscript>`:                            "The **answer**",
		`<noscript><img src="/pixel"></noscript><title>Guide</title><main>Text</main>`:                 "# Guide\n\nText",
		`<base href="/a/"><base href="/b/"><a href="x">x</a>`:                                          "(http://a.example/a/x)",
		`<div>` + prose + `<pre>run() <span class="comment">// once</span></pre></div>`:                "run() // once",
		`<div>` + prose + `<h2 id="pagination">Pagination</h2><p>By cursor.</p></div>`:                 "## Pagination",
		`<div>` + prose + `<section id="limit-headers"><h2>Limits</h2><p>It is 5.</p></section></div>`: "It is 5.",
	} {
		s := newSite(t)
		s.serve("/", "text/html", body)
		e2e.Contains(t, must(t)(s.fetch("http://a.example")), want)
	}
}

func TestCharsetsAndPlainText(t *testing.T) {
	padding := "<!--" + strings.Repeat(" ", 2000) + "-->"
	for _, c := range []struct{ contentType, body, want string }{
		{"text/html; charset=iso-8859-1", "<p>caf\xe9</p>", "café"},
		{"text/html", "<meta charset=shift_jis><p>\x93\xfa\x96\x7b</p>", "日本"},
		{"text/html", padding + "<p>café</p>", "café"},
		{"text/plain; charset=utf-16le", "\xff\xfeh\x00i\x00", "hi"},
		{"application/xhtml+xml", `<html><head><title/><script src="/a.js" /></head><body><nav/><button class="a"/><p>all<br/>kept</p></body></html>`, "all  \nkept"},
		{"application/json", `{"a": "<b>é</b>"}`, `{"a": "<b>é</b>"}`},
		{"application/octet-stream", "# *title*\n", "# *title*\n"},
	} {
		s := newSite(t)
		s.serve("/", c.contentType, c.body)
		if got := must(t)(s.fetch("http://a.example")); got != c.want {
			t.Errorf("%s: got %q, want %q", c.contentType, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	s := newSite(t)
	s.Settings = object{"timeout": 0.05}
	s.HandleFunc("/slow", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	fails(t, "did not answer within 50ms")(s.fetch("http://a.example/slow"))

	s.Settings = nil
	s.serve("/image", "image/png", "\x89PNG\r\n\x1a\n\x00")
	s.serve("/huge", "text/plain", strings.Repeat("x", maxBody+1))
	s.Handle("/loop", http.RedirectHandler("/loop", http.StatusFound))
	s.Handle("/file", http.RedirectHandler("file:///notes.txt", http.StatusFound))
	for path, want := range map[string]string{"image": "image/png", "huge": "limit of 10 MB", "loop": "10 redirects", "file": "not a web address", "absent": "404"} {
		fails(t, want)(s.fetch("http://a.example/" + path))
	}
	fails(t, "http or https")(s.fetch("ftp://a.example"))
}

func TestOddPagesStayTheirOwnSize(t *testing.T) {
	for _, page := range []string{
		"<table>" + strings.Repeat("<tr><td colspan=100000 rowspan=100000>x<td>y", 3),
		"<table><tr>" + strings.Repeat("<td>x", 300) + strings.Repeat("<tr><td>y", 300),
		strings.Repeat("<ul><li>x", 200) + strings.Repeat("<p>y</p>", 300),
	} {
		s := newSite(t)
		s.serve("/", "text/html", page)
		text := must(t)(s.fetch("http://a.example"))
		e2e.Contains(t, text, "x", "y")
		e2e.Lacks(t, text, "Page 1 of")
	}
}

func TestPaging(t *testing.T) {
	s := newSite(t)
	s.serve("/", "text/plain", strings.Repeat("line of text\n", 3000)+"END")
	e2e.Contains(t, must(t)(s.fetch("http://a.example")), "Page 1 of 2", "page=2")
	e2e.Contains(t, must(t)(s.Tool("web_fetch", object{"url": "http://a.example", "page": 2})), "END")
	fails(t, "has 2")(s.Tool("web_fetch", object{"url": "http://a.example", "page": 3}))
	if len(s.dialled) != 1 {
		t.Errorf("fetched %d times", len(s.dialled))
	}
}

func TestPagesJoinUpToTheText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Repeat(rapid.StringN(1, 40, -1).Draw(t, "unit"), rapid.IntRange(1, 9000).Draw(t, "times"))
		pages := split(text)
		for _, page := range pages {
			if len(page) > pageSize || strings.ToValidUTF8(page, "") != page {
				t.Fatalf("a bad page of %d bytes", len(page))
			}
		}
		if strings.Join(pages, "") != text {
			t.Fatal("text was lost")
		}
	})
}

func TestPrivateAddressesAreNotDialledUnapproved(t *testing.T) {
	for _, private := range []string{
		"127.0.0.1", "localhost:8080", "LOCALHOST.", "[::1]", "[::ffff:127.0.0.1]", "0.0.0.0", "10.1.2.3", "192.168.0.1", "172.16.0.1",
		"169.254.1.1", "[fe80::1]", "[fd00::1]", "100.64.0.1", "[64:ff9b::a00:1]", "2130706433", "0x7f.1", "intranet.example",
	} {
		s := newSite(t)
		s.Handle("/away", http.RedirectHandler("http://"+private+"/", http.StatusFound))
		for _, address := range []string{"http://" + private + "/", "http://a.example/away"} {
			if _, err := s.fetch(address); !errors.Is(err, pluginapi.ErrDenied) {
				t.Errorf("%s by %s: %v", private, address, err)
			}
		}
		if fmt.Sprint(s.dialled) != "[203.0.113.1:80]" {
			t.Errorf("%s: dialled %v", private, s.dialled)
		}
	}
}

func TestOnlyTheJudgedAddressIsDialled(t *testing.T) {
	s := newSite(t)
	s.serve("/", "text/plain", "ok")
	answers := []string{"203.0.113.9", "10.0.0.1"}
	s.network.lookup = func(context.Context, string) ([]netip.Addr, error) {
		defer func() { answers = answers[1:] }()
		return []netip.Addr{netip.MustParseAddr(answers[0])}, nil
	}
	must(t)(s.fetch("http://changing.example"))
	fails(t, "private address", "allowHosts")(s.fetch("http://changing.example"))
	if fmt.Sprint(s.dialled) != "[203.0.113.9:80]" {
		t.Errorf("dialled %v", s.dialled)
	}
}

func TestApprovalAndAllowHosts(t *testing.T) {
	for entry, address := range map[string]string{
		"localhost": "localhost:3000", "localhost:3000": "localhost:3000", "http://localhost:3000/": "localhost:3000",
		"*.example": "intranet.example", "10.0.0.0/8": "intranet.example",
	} {
		s := newSite(t)
		s.serve("/", "text/plain", "ok")
		s.Settings = object{"allowHosts": []string{entry}}
		must(t)(s.fetch("http://" + address))
		fails(t, "denied")(s.fetch("http://192.168.0.1:3000"))
	}

	s := newSite(t)
	s.serve("/", "text/plain", "ok")
	s.Handle("/port", http.RedirectHandler("http://localhost:9000/", http.StatusFound))
	s.Allow = func(action pluginapi.Action) bool { return strings.Contains(action.Target, ":3000") }
	must(t)(s.fetch("http://localhost:3000/"))
	if len(s.Actions()) != 1 {
		t.Errorf("asked %v", s.Actions())
	}
	fails(t, "localhost:9000")(s.fetch("http://localhost:3000/port"))
}

func TestARedirectToAnotherHostIsJudged(t *testing.T) {
	s := newSite(t)
	s.Handle("/", http.RedirectHandler("http://banned.example/x", http.StatusFound))
	s.Allow = func(action pluginapi.Action) bool { return !strings.Contains(action.Target, "banned") }
	fails(t, "denied", "banned.example")(s.fetch("http://a.example"))
}

func TestAProxyIsUsedButDoesNotLiftTheGuard(t *testing.T) {
	s := newSite(t)
	s.serve("/", "text/plain", "ok")
	s.network.proxy = http.ProxyURL(&url.URL{Scheme: "http", Host: "proxy.example:3128"})
	must(t)(s.fetch("http://a.example/"))
	fails(t, "denied")(s.fetch("http://intranet.example/"))
	if fmt.Sprint(s.dialled) != "[proxy.example:3128]" {
		t.Errorf("dialled %v", s.dialled)
	}
}

func TestSearch(t *testing.T) {
	const found = "1. Go & you\nhttps://go.example/a?b=1\nA fast language"
	for _, c := range []struct {
		engine     string
		status     int
		body, want string
		failure    bool
	}{
		{"", 200, `<div class="result result--ad"><a class="result__a" href="https://ad.example">Ad</a></div>
			<div class="result"><a class="result__a" href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fgo.example%2Fa%3Fb%3D1&amp;rut=1"><b>Go</b> &amp; you</a>
			<a class="result__snippet">A <b>fast</b> language</a></div>`, found, false},
		{"", 200, `<div class="result result--no-result"><span class="no-results">None</span></div>`, "No results.", false},
		{"", 200, `<form id="challenge-form"><div class="anomaly-modal__title">Bots</div></form>`, "block page", true},
		{"", 202, ``, "refused the search (202)", true},
		{"searxng", 200, `{"results":[{"title":"Go & you","url":"https://go.example/a?b=1","content":"A fast language"}]}`, found, false},
		{"searxng", 200, `{"results":[],"unresponsive_engines":[["google","CAPTCHA"]]}`, "CAPTCHA", true},
		{"searxng", 403, ``, "search.formats", true},
		{"brave", 200, `{"type":"search","web":{"results":[{"title":"Go &amp; you","url":"https://go.example/a?b=1","description":"A <strong>fast</strong> language"}]}}`, found, false},
		{"brave", 200, `{"type":"search"}`, "No results.", false},
		{"brave", 200, `<html>`, "block page", true},
		{"bing", 200, ``, "duckduckgo, searxng or brave", true},
	} {
		s := newSite(t)
		s.Settings, s.Vars[braveKey] = object{"engine": c.engine, "searchUrl": "http://localhost:8888"}, "key"
		s.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("q") != "go & c++" || (r.Header.Get(braveHeader) == "key") != (c.engine == "brave") {
				t.Errorf("%s got %s %v", c.engine, r.URL, r.Header)
			}
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		})
		text, err := s.Tool("web_search", object{"query": "go & c++"})
		if c.failure {
			fails(t, c.want)(text, err)
		} else if must(t)(text, err) != c.want {
			t.Errorf("%s gave %q", c.engine, text)
		}
	}
}

func BenchmarkFetch(b *testing.B) {
	for _, sections := range []int{20, 200, 20_000} {
		page := strings.Repeat("<div>"+content+"<p>"+strings.Repeat("Some prose, and then more. ", 8)+"</p></div>", sections)
		b.Run(fmt.Sprint(len(page)>>10, "KB"), func(b *testing.B) {
			s := newSite(b)
			s.serve("/", "text/html", page)
			for b.Loop() {
				must(b)(s.fetch("http://a.example"))
			}
		})
	}
}
