package web

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	pageSize = 20_000
	maxKept  = 8
)

type fetchArgs struct {
	URL  string `json:"url"`
	Page int    `json:"page,omitempty" jsonschema:"of a long text, from 1"`
}

// reader keeps the last long documents, so that their later pages come from the same text.
type reader struct {
	*network
	mu   sync.Mutex
	kept map[string][]string
}

func parseURL(text string) (*url.URL, error) {
	text = strings.TrimSpace(text)
	if scheme, _, found := strings.Cut(text, "://"); !found || strings.ContainsAny(scheme, "/?") {
		text = "https://" + text
	}
	target, err := url.Parse(text)
	if err != nil || target.Hostname() == "" || target.Scheme != "http" && target.Scheme != "https" {
		return nil, fmt.Errorf("%q is not a web address: give an http or https URL", text)
	}
	return target, nil
}

func previewFetch(_ context.Context, host pluginapi.Host, args fetchArgs) ([]pluginapi.Action, error) {
	s, err := readSettings(host)
	if err != nil {
		return nil, err
	}
	target, err := parseURL(args.URL)
	if err != nil {
		return nil, err
	}
	if s.needsApproval(target) {
		return []pluginapi.Action{{Effect: pluginapi.PrivateNet, Target: target.String()}}, nil
	}
	return []pluginapi.Action{reach(target, "")}, nil
}

func (r *reader) fetch(ctx context.Context, host pluginapi.Host, args fetchArgs) (string, error) {
	r.mu.Lock()
	pages := r.kept[args.URL]
	r.mu.Unlock()
	number := max(args.Page, 1)
	if number == 1 || pages == nil {
		text, err := r.read(ctx, host, args.URL)
		if err != nil {
			return "", err
		}
		pages = split(text)
		r.keep(args.URL, pages)
	}
	switch {
	case number > len(pages):
		return "", fmt.Errorf("there is no page %d: the document has %d", number, len(pages))
	case number < len(pages):
		return fmt.Sprintf("%s\n[Page %d of %d. Pass page=%d for the next.]", pages[number-1], number, len(pages), number+1), nil
	}
	return pages[number-1], nil
}

func (r *reader) keep(address string, pages []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.kept == nil || len(r.kept) >= maxKept {
		r.kept = map[string][]string{}
	}
	if delete(r.kept, address); len(pages) > 1 {
		r.kept[address] = pages
	}
}

func (r *reader) read(ctx context.Context, host pluginapi.Host, address string) (string, error) {
	s, err := readSettings(host)
	if err != nil {
		return "", err
	}
	target, err := parseURL(address)
	if err != nil {
		return "", err
	}
	v := r.visit(host, s)
	v.header.Set("Accept", "text/markdown, text/html;q=0.9, */*;q=0.8")
	if s.needsApproval(target) {
		v.private = []string{endpoint(target)} // the preview had it approved
	}
	reply, err := v.get(ctx, target)
	if err != nil {
		return "", err
	}
	text, err := reply.text()
	if reply.status/100 != 2 {
		return "", fmt.Errorf("%s answered %d %s\n%.500s", reply.url.Redacted(), reply.status, http.StatusText(reply.status), text)
	}
	if err == nil && strings.TrimSpace(text) == "" {
		text = "The document has no text. It may need JavaScript, which is not run."
	}
	return text, err
}

// split cuts text into pages, at the end of a line where one is near.
func split(text string) []string {
	var pages []string
	for len(text) > pageSize {
		end := strings.LastIndexByte(text[:pageSize], '\n') + 1
		if end < pageSize/2 {
			for end = pageSize; end > pageSize-utf8.UTFMax && !utf8.RuneStart(text[end]); {
				end--
			}
		}
		pages, text = append(pages, text[:end]), text[end:]
	}
	return append(pages, text)
}
