package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	maxHits     = 8
	braveKey    = "BRAVE_API_KEY"
	braveHeader = "X-Subscription-Token"
)

type searchArgs struct {
	Query string `json:"query"`
}

type hit struct{ title, url, snippet string }

// engine is a search service. Its parse fails on a reply that it does not
// recognise, so that a block page never reads as "no results".
type engine struct {
	name  string
	url   *url.URL
	parse func(body []byte) ([]hit, error)
	// cure is what the user can do when it refuses.
	cure string
}

func chooseEngine(host pluginapi.Host, s settings, text string) (engine, error) {
	if strings.TrimSpace(text) == "" {
		return engine{}, errors.New("the query is empty")
	}
	var e engine
	var address string
	parameters := url.Values{"q": {text}}
	switch strings.ToLower(s.Engine) {
	case "", "duckduckgo":
		e = engine{name: "DuckDuckGo", parse: parseDuckDuckGo, cure: "try later, or set plugins.web.engine to searxng or brave"}
		address = cmp.Or(s.SearchURL, "https://html.duckduckgo.com/html/")
	case "searxng":
		if s.SearchURL == "" {
			return e, errors.New("SearXNG needs its address in the setting plugins.web.searchUrl")
		}
		e = engine{name: "SearXNG", parse: parseSearXNG, cure: "check plugins.web.searchUrl, and that the instance lists json under search.formats"}
		base, own, _ := strings.Cut(s.SearchURL, "?")
		address = strings.TrimSuffix(strings.TrimRight(base, "/"), "/search") + "/search?" + own
		parameters.Set("format", "json")
	case "brave":
		if host.Env(braveKey) == "" {
			return e, errors.New("searching with Brave needs " + braveKey + " in the environment or in ~/.z0gcode/.env")
		}
		e = engine{name: "Brave", parse: parseBrave, cure: "check " + braveKey + " and its quota"}
		address = cmp.Or(s.SearchURL, "https://api.search.brave.com/res/v1/web/search")
	default:
		return e, fmt.Errorf("plugins.web.engine is %q: use duckduckgo, searxng or brave", s.Engine)
	}
	var err error
	if e.url, err = parseURL(address); err != nil {
		return e, fmt.Errorf("plugins.web.searchUrl: %w", err)
	}
	// The user's address may hold parameters of its own, such as a language or a token.
	all := e.url.Query()
	maps.Copy(all, parameters)
	e.url.RawQuery = all.Encode()
	return e, nil
}

func previewSearch(_ context.Context, host pluginapi.Host, args searchArgs) ([]pluginapi.Action, error) {
	s, err := readSettings(host)
	if err != nil {
		return nil, err
	}
	e, err := chooseEngine(host, s, args.Query)
	if err != nil {
		return nil, err
	}
	return []pluginapi.Action{reach(&url.URL{Scheme: e.url.Scheme, Host: e.url.Host}, "Search "+e.name+" for: "+args.Query)}, nil
}

func (n *network) search(ctx context.Context, host pluginapi.Host, args searchArgs) (string, error) {
	s, err := readSettings(host)
	if err != nil {
		return "", err
	}
	e, err := chooseEngine(host, s, args.Query)
	if err != nil {
		return "", err
	}
	v := n.visit(host, s)
	if s.SearchURL != "" {
		v.private = []string{endpoint(e.url)} // the user chose it
	}
	if e.name == "Brave" {
		v.header.Set(braveHeader, host.Env(braveKey))
		v.header.Set("Accept", "application/json")
	}
	reply, err := v.get(ctx, e.url)
	if err != nil {
		return "", err
	}
	if reply.status != http.StatusOK {
		return "", fmt.Errorf("%s refused the search (%d): %s", e.name, reply.status, e.cure)
	}
	hits, err := e.parse(reply.body)
	if err != nil {
		return "", fmt.Errorf("%s %w: %s", e.name, err, e.cure)
	}
	if len(hits) == 0 {
		return "No results.", nil
	}
	var list []string
	for i, h := range hits[:min(len(hits), maxHits)] {
		list = append(list, strings.TrimSpace(fmt.Sprintf("%d. %s\n%s\n%.400s", i+1, h.title, h.url, h.snippet)))
	}
	return strings.Join(list, "\n\n"), nil
}

var errBlocked = errors.New("sent a block page, or something else that holds no results")

func parseDuckDuckGo(body []byte) ([]hit, error) {
	document, err := html.Parse(bytes.NewReader(body))
	if err != nil {
		return nil, errBlocked
	}
	var hits []hit
	for _, result := range query(document, ".result:not(.result--ad)") {
		links := query(result, "a.result__a")
		if len(links) == 0 {
			continue
		}
		link, err := url.Parse(attribute(links[0], "href"))
		if err != nil {
			continue
		}
		// Links go through a redirector, with the real address in uddg.
		address := cmp.Or(link.Query().Get("uddg"), link.String())
		if strings.HasPrefix(address, "http") && !strings.Contains(address, "duckduckgo.com/y.js") {
			hits = append(hits, hit{words(links), address, words(query(result, ".result__snippet"))})
		}
	}
	if len(hits) == 0 && len(query(document, ".no-results, .result--no-result")) == 0 {
		return nil, errBlocked
	}
	return hits, nil
}

func parseSearXNG(body []byte) ([]hit, error) {
	var reply struct {
		Results      []struct{ Title, URL, Content string }
		Unresponsive [][]any `json:"unresponsive_engines"`
	}
	if json.Unmarshal(body, &reply) != nil || reply.Results == nil {
		return nil, errBlocked
	}
	if len(reply.Results) == 0 && len(reply.Unresponsive) > 0 {
		return nil, fmt.Errorf("got no answer from its engines %v", reply.Unresponsive)
	}
	var hits []hit
	for _, result := range reply.Results {
		hits = append(hits, hit{result.Title, result.URL, result.Content})
	}
	return hits, nil
}

func parseBrave(body []byte) ([]hit, error) {
	var reply struct {
		Type string
		Web  struct {
			Results []struct{ Title, URL, Description string }
		}
	}
	if json.Unmarshal(body, &reply) != nil || reply.Type != "search" {
		return nil, errBlocked
	}
	plain := strings.NewReplacer("<strong>", "", "</strong>", "")
	var hits []hit
	for _, result := range reply.Web.Results {
		hits = append(hits, hit{html.UnescapeString(result.Title), result.URL, html.UnescapeString(plain.Replace(result.Description))})
	}
	return hits, nil
}
