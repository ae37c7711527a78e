package test

import (
	"encoding/pem"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func TestAChatOpensOneTLSConnectionBeforeThePromptAndKeepsIt(t *testing.T) {
	w := newWorld(t)
	var connections atomic.Int64
	server := httptest.NewUnstartedServer(w.Script(writes("a", "1"), reads("a"), router.Say("first answer"), router.Say("second answer")).Mux)
	server.EnableHTTP2 = true
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.StartTLS()
	defer server.Close()
	w.Write("../root.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	w.Env = append(w.Env, "Z0G_CLASSIC=1", "ZOG_BASE_URL="+server.URL+"/v1", "SSL_CERT_FILE="+w.Path("../root.pem"))

	terminal := w.Terminal().Expect("ask> ")
	e2e.Eventually(t, "the catalogue", func() bool { return w.Sh("ls ~/.z0gcode/cache/models-* 2>/dev/null || true") != "" })
	terminal.Type("one\n").Expect("first answer").Expect("ask> ").Type("two\n").Expect("second answer").Expect("ask> ").Type("\x04").Wait().Exits(0)
	equal(t, connections.Load(), 1)
	equal(t, len(w.Router.Requests()), 4)
}
