// Package viewer is the web page that opens share links. `make viewer` builds dist from src.
package viewer

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var (
	//go:embed page.html
	page string
	//go:embed style.css
	style string
	//go:embed dist/viewer.js
	script string
)

// mark is in every file of an exported site.
const mark = "z0g viewer"

// Site is one page with its script and style inside, so that it works at any path of any host.
type Site struct {
	page   []byte
	policy string
}

// Build returns the site for these gateways, by network. It can contact nothing else.
func Build(gateways map[string]string) Site {
	var origins []string
	for _, name := range slices.Sorted(maps.Keys(gateways)) {
		if u, err := url.Parse(gateways[name]); err == nil {
			origins = append(origins, u.Scheme+"://"+u.Host)
		}
	}
	policy := fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; connect-src %s; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
		hashSource(script), hashSource(style), strings.Join(origins, " "))
	list, _ := json.Marshal(gateways)
	filled := strings.NewReplacer("{policy}", html.EscapeString(policy), "{gateways}", html.EscapeString(string(list)), "{style}", style, "{script}", script).Replace(page)
	return Site{page: []byte(filled), policy: policy + "; frame-ancestors 'none'"}
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// Files returns the site by file name. A host must answer /s/ROOT with the page: those that
// read _redirects do so with status 200, and most others through 404.html.
func (s Site) Files() map[string][]byte {
	return map[string][]byte{
		"index.html": s.page,
		"404.html":   s.page,
		"_redirects": []byte("# " + mark + "\n/s/* / 200\n"),
		"_headers":   []byte("# " + mark + "\n/*\n  Content-Security-Policy: " + s.policy + "\n  X-Content-Type-Options: nosniff\n"),
	}
}

// Wrote reports whether a file is from an earlier export. Rules that someone added make it theirs.
func Wrote(content []byte) bool {
	rules := regexp.MustCompile(`^# ` + mark + `\n(/s/\* / 200|/\*\n  Content-Security-Policy: .*\n  X-Content-Type-Options: nosniff)\n$`)
	return rules.Match(content) || bytes.Contains(content, []byte("<title>"+mark+"</title>")) && bytes.Contains(content, []byte(`<meta name="gateways"`))
}

func (s Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/" && !strings.HasPrefix(r.URL.Path, "/s/") {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", s.policy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_, _ = w.Write(s.page) // the client has gone
}
