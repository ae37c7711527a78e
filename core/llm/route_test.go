package llm

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestALateCatalogueLowersNoFallback(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"data": [{"id": "glm-5.3", "verifiability": "TeeTLS"}]}`)
	}))
	defer server.Close()
	client := New(Options{Endpoint: Endpoint{BaseURL: server.URL}, Model: DefaultModel, Fallbacks: []string{"glm-5.3"}, Privacy: Private, CacheDir: t.TempDir()})
	route, err := client.Route(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := client.Catalogue.Fetch(t.Context()); err != nil {
		t.Fatal(err)
	}
	if name, moved := route.Advance(t.Context()); moved {
		t.Errorf("moved to %s", name)
	}
}
