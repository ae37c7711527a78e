//go:build linux

package main

import (
	"bufio"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/z0g-dev/z0g/internal/router"
)

// helpers are the programs that the wide benchmark builds.
const helpers = "./plugins/onchain/cmd/z0g-devnet ./test/testdata/mcp-server ./test/testdata/z0g-plugin-probe"

// services are what the plugins talk to: a Router with media, a web site, a search engine and the devnet.
type services struct {
	*router.Server
	// env points z0g at the devnet, whose model provider has these two addresses.
	env             []string
	provider, quote string
	stop            func()
}

func (l *lab) startServices() (*services, error) {
	s := &services{Server: router.Start(answerByPrompt)}
	s.Mux.HandleFunc("POST /v1/images/generations", func(w http.ResponseWriter, r *http.Request) {
		// The prompt is the image's size in bytes.
		body, _ := io.ReadAll(r.Body)
		var size int
		_, prompt, _ := strings.Cut(string(body), `"prompt":"`)
		_, _ = fmt.Sscanf(prompt, "%d", &size)
		fmt.Fprintf(w, `{"data":[{"b64_json":"%s"}]}`, base64.StdEncoding.EncodeToString(append([]byte("\x89PNG\r\n\x1a\n"), make([]byte, size)...)))
	})
	s.Mux.HandleFunc("POST /v1/audio/transcriptions", func(w http.ResponseWriter, r *http.Request) {
		size, _ := io.Copy(io.Discard, r.Body)
		fmt.Fprintf(w, `{"text":"%s%s"}`, strings.Repeat("word ", int(size/100_000)), lastWord)
	})
	s.Mux.HandleFunc("GET /page/{sections}", func(w http.ResponseWriter, r *http.Request) {
		sections, _ := strconv.Atoi(r.PathValue("sections"))
		fmt.Fprint(w, "<!doctype html><title>Manual</title><nav><a href=/>Home</a></nav><main>", strings.Repeat(section, sections), "</main>")
	})
	s.Mux.HandleFunc("GET /search", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, encode(object{"results": slices.Repeat([]object{{"title": "A hit", "url": "https://example.com/", "content": "Some words about it."}}, 30)}))
	})
	for _, count := range mcpSizes {
		server := crowdedServer(count)
		s.Mux.Handle(fmt.Sprint("/mcp/", count), mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	}

	devnet := exec.Command(filepath.Join(l.scratch, "z0g-devnet"), "--model-url", s.URL)
	devnet.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	out, err := devnet.StdoutPipe()
	if err = cmp.Or(err, sh(l.source, `go build -o "$0" `+helpers, l.scratch), devnet.Start()); err != nil {
		return nil, err
	}
	s.stop = func() {
		stop(devnet)
		s.Close()
	}
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if lines.Text() == "ready" {
			return s, nil
		} else if url, found := strings.CutPrefix(lines.Text(), "ZOG_BASE_URL="); found {
			s.provider = url
		} else {
			s.env = append(s.env, lines.Text())
		}
		if url, found := strings.CutPrefix(lines.Text(), "ZOG_TDX_COLLATERAL="); found {
			s.quote = url + "/v1/quote"
		}
	}
	return nil, errors.New("the devnet did not start")
}

// section is 1 KB of a manual.
var section = `<section><h2>Options</h2><p>` + strings.Repeat(`It takes <a href="/flags">flags</a>, and <code>files</code> too, which it reads in order. `, 9) +
	`</p><pre><code>run --flag value</code></pre><table><tr><th>Name<th>Meaning<tr><td>flag<td>Does much</table></section>`

// answerByPrompt is the model behind the commands.
func answerByPrompt(r router.Request) router.Reply {
	switch {
	case r.Messages[len(r.Messages)-1].Role != "user":
	case r.Last() == "change all":
		return router.Use("run_bash", router.Args{"command": "sed -i s/const/let/ d*/*"})
	case strings.HasPrefix(r.Last(), "ask me"):
		return router.Use("ask_user", router.Args{"question": "Which colour?", "options": []string{"red", "green"}})
	case r.Offers("write_file") && strings.Contains(r.Last(), "AGENTS.md"):
		return router.Use("write_file", router.Args{"path": "AGENTS.md", "content": "Run make test.\n"})
	}
	return router.Say(lastWord)
}

// withPlugins is z0g with every plugin, and with all that they do allowed and pointed at the services.
func (l *lab) withPlugins(s *services) agent {
	a := l.z0g("z0g", "full")
	a.env = append(a.env, s.env...)
	a.files = map[string]string{".z0gcode/settings.json": encode(object{"plugins": object{
		"web":     object{"engine": "searxng", "searchUrl": s.site(), "allowHosts": []string{"127.0.0.1"}},
		"onchain": object{"spend_cap": 1000},
	}})}
	return a
}

func (s *services) site() string { return strings.TrimSuffix(s.URL, "/v1") }
