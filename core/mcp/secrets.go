package mcp

import (
	"errors"
	"net/url"
	"strings"

	"github.com/z0g-dev/z0g/internal/redact"
)

// Secrets returns the keys that stand in the definition: in variables, headers, flags and the URL's query.
func (d Definition) Secrets() (values []string) {
	add := func(name, value string) {
		if redact.SecretName(name) {
			values = append(values, value)
		}
	}
	for name, value := range d.Env {
		add(name, value)
	}
	for name, value := range d.Headers {
		if add(name, value); strings.HasSuffix(strings.ToLower(name), "authorization") {
			values = append(values, value[strings.LastIndexByte(value, ' ')+1:])
		}
	}
	for i, arg := range d.Args {
		if name, value, joined := strings.Cut(arg, "="); joined {
			add(name, value)
		} else if strings.HasPrefix(arg, "--") && i+1 < len(d.Args) && !strings.HasPrefix(d.Args[i+1], "--") {
			add(arg, d.Args[i+1])
		}
	}
	if address, err := url.Parse(d.URL); err == nil {
		query := address.Query()
		for name := range query {
			add(name, query.Get(name))
		}
	}
	return values
}

// discreet shortens the server's URL in an error to its host, since some services put the key in the path.
func (d Definition) discreet(err error) error {
	address, _ := url.Parse(d.URL)
	if d.URL == "" || address == nil || !strings.Contains(err.Error(), address.Host+address.RequestURI()) {
		return err
	}
	return errors.New(strings.ReplaceAll(err.Error(), address.Host+address.RequestURI(), address.Host))
}
