package media

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/pluginapi/plugintest"
)

type object = map[string]any

const (
	png  = "\x89PNG\r\n\x1a\n\x00pixels"
	bill = `"x_0g_trace":{"billing":{"currency":"usd","total_cost":"41000"}}`
)

func images(content string, n int) string {
	return `"data":[` + strings.Repeat(`,{"b64_json":"`+base64.StdEncoding.EncodeToString([]byte(content))+`"}`, n)[1:] + `]`
}

type studio struct {
	*plugintest.Host
	*http.ServeMux
	paid atomic.Int32
	mark string
}

func newStudio(t *testing.T) *studio {
	s := &studio{Host: plugintest.New(t, Plugin()), ServeMux: http.NewServeMux(), mark: "none"}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			s.paid.Add(1)
			if got := r.Header.Get("Authorization") + r.Header.Get("X-0G-Provider-Trust-Mode") + r.Header.Get("X-0G-Encrypted-Transit"); got != "Bearer kprivatepreferred" {
				t.Errorf("headers: %s", got)
			}
		}
		w.Header().Set("X-0G-E2EE", s.mark)
		s.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.Run.BaseURL, s.Run.Privacy, s.Vars["ZOG_API_KEY"] = server.URL, "private", "k"
	s.Run.Router = true
	s.answer("GET /models", `{"data":[{"id":"z-image-turbo","pricing_usd":{"image":"0.04"},"image_capabilities":{"max_n":2}},
		{"id":"slow","async_supported":true},{"id":"whisper-large-v3","pricing_usd":{"prompt":"0.0001"}}]}`)
	return s
}

func (s *studio) answer(pattern, body string) {
	s.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })
}

func (s *studio) paints() *studio {
	s.HandleFunc("POST /images/generations", func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			N      int
			Format string `json:"response_format"`
		}
		if json.NewDecoder(r.Body).Decode(&request) == nil && request.Format == "b64_json" {
			fmt.Fprint(w, "{"+images(png, request.N)+","+bill+"}")
		}
	})
	return s
}

func (s *studio) notices() string {
	var text string
	for _, event := range s.Events() {
		text += event.Text
	}
	return text
}

func succeeds(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestImageShowsCostAndTier(t *testing.T) {
	for mark, want := range map[string]string{"sealed": "· private ·", "none": "· enclave (not sealed", "": "· unconfirmed ·"} {
		s := newStudio(t).paints()
		s.mark = mark
		succeeds(t, s.Command("image", "a", "red", "fox", "art/fox.png", "--num", "2"))
		if s.Get("art/fox-1.png") != png || s.Get("art/fox-2.png") != png || s.Printed() != "art/fox-1.png\nart/fox-2.png\n" {
			t.Errorf("printed %q", s.Printed())
		}
		e2e.Contains(t, s.notices(), want, "$0.0410")
		e2e.Contains(t, s.ProgressLines()[0], "2 images", "$0.0800")
		if usage := s.Events()[0].Reply.Usage; usage.CostUSD != 0.041 {
			t.Errorf("usage %+v", usage)
		}
	}
}

func TestNoFileIsOverwrittenSilently(t *testing.T) {
	s := newStudio(t).paints()
	s.Put("image.png", "mine")
	e2e.Contains(t, fmt.Sprint(s.Command("image", "fox", "image.png")), "already exists", "--yes")
	_, err := s.Tool("generate_image", object{"prompt": "fox", "path": "image.png"})
	e2e.Contains(t, fmt.Sprint(err), "already exists")
	if s.paid.Load() != 0 {
		t.Fatal("paid for an image that had nowhere to go")
	}
	succeeds(t, s.Command("image", "fox"))
	if s.Get("image.png") != "mine" || s.Get("image-2.png") != png {
		t.Fatal("the default name overwrote a file")
	}
	s.Answer = func(pluginapi.Question) (pluginapi.Answer, error) { return pluginapi.Answer{Yes: true}, nil }
	if succeeds(t, s.Command("image", "fox", "image.png")); s.Get("image.png") != png {
		t.Fatal("not overwritten after a yes")
	}
}

func TestAnImageIsNamedForItsFormat(t *testing.T) {
	s := newStudio(t).paints()
	s.Put("fox.png", "mine")
	if succeeds(t, s.Command("image", "fox", "fox.jpg")); s.Printed() != "fox-2.png\n" || s.Get("fox.png") != "mine" {
		t.Errorf("printed %q", s.Printed())
	}
}

func TestAPaidResultSurvivesAFailedWrite(t *testing.T) {
	s := newStudio(t).paints()
	s.Put("blocker", "a file where a folder is needed")
	e2e.Contains(t, fmt.Sprint(s.Command("image", "fox", "blocker/fox.png")), "is kept at")
	kept, _ := filepath.Glob(filepath.Join(s.Run.DataDir, "*fox.png"))
	if data, _ := os.ReadFile(kept[0]); string(data) != png {
		t.Errorf("kept %q", data)
	}
}

func TestAPaidCallIsNeverRepeated(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"may have been billed": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGatewayTimeout) },
		"not tried again":      func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"Add funds":            func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusPaymentRequired) },
		"429":                  func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTooManyRequests) },
		"307":                  http.RedirectHandler("/images/generations", http.StatusTemporaryRedirect).ServeHTTP,
		"not an image":         func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "{"+images("<html>", 1)+"}") },
	} {
		s := newStudio(t)
		s.Handle("POST /images/generations", handler)
		e2e.Contains(t, fmt.Sprint(s.Command("image", "fox")), want)
		if s.paid.Load() != 1 {
			t.Errorf("%s: sent %d times", want, s.paid.Load())
		}
	}
}

func TestAsynchronousJobs(t *testing.T) {
	for end, want := range map[string]string{
		`{"status":"completed","data":{` + images(png, 1) + `},` + bill + `}`: "<nil>",
		`{"status":"failed","errorMessage":"job KEY-1 was refused"}`:          "the job failed: job (id) was refused",
	} {
		s := newStudio(t)
		s.Vars["ZOG_IMAGE_MODEL"] = "slow"
		steps := []string{`{"jobId":"KEY-1","status":"pending","provider_address":"0xA"}`, `{"status":"running"}`, "", "<html>", `{"status":"completed","data":null}`, end}
		step := func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Retry-After", "0")
			if steps[0] == "" || r.Method == http.MethodGet && r.FormValue("provider_address") != "0xA" {
				w.WriteHeader(http.StatusBadGateway)
			}
			fmt.Fprint(w, steps[0])
			steps = steps[1:]
		}
		s.HandleFunc("POST /async/images/generations", step)
		s.HandleFunc("GET /async/jobs/KEY-1", step)
		text, err := s.Tool("generate_image", object{"prompt": "fox"})
		if fmt.Sprint(err) != want || s.paid.Load() != 1 {
			t.Fatalf("%v after %d paid calls", err, s.paid.Load())
		}
		if err == nil {
			e2e.Contains(t, text+s.Get("image.png"), "$0.0410", png)
		}
	}
}

func TestBadUsageCostsNothing(t *testing.T) {
	s := newStudio(t)
	for _, line := range []string{"image", "image fox --num 0", "image fox --num two", "image fox --num 3", "transcribe", "transcribe a.mp3 --format doc"} {
		if _, usage := errors.AsType[pluginapi.UsageError](s.Command(strings.Fields(line)...)); !usage {
			t.Errorf("%s is not bad usage", line)
		}
	}
	s.Put(".env", "KEY=1")
	s.Put("empty.mp3", "")
	for file, want := range map[string]string{".env": "holds secrets", "empty.mp3": "is empty", "absent.mp3": "no file"} {
		e2e.Contains(t, fmt.Sprint(s.Command("transcribe", file)), want)
	}
	if s.paid.Load() != 0 {
		t.Error("something was sent")
	}
}

func TestTranscribe(t *testing.T) {
	const subtitles = "1\n00:00:00,000 --> 00:00:01,000\nhola\n"
	s := newStudio(t)
	s.Put("talk.mp3", "sound")
	s.Put("long.mp3", strings.Repeat("x", maxInline))
	s.HandleFunc("POST /audio/transcriptions", func(w http.ResponseWriter, r *http.Request) {
		file, header, err := r.FormFile("file")
		if err != nil || r.FormValue("response_format") == "srt" {
			fmt.Fprint(w, subtitles)
			return
		}
		audio, _ := io.ReadAll(file)
		fmt.Fprintf(w, `{"text":" %s %s %s %s",%s}`, header.Filename, audio, r.FormValue("model"), r.FormValue("language"), bill)
	})

	if succeeds(t, s.Command("transcribe", "talk.mp3", "--language", "es")); s.Printed() != "talk.mp3 sound whisper-large-v3 es\n" {
		t.Errorf("printed %q", s.Printed())
	}
	e2e.Contains(t, s.notices(), "$0.0410")
	if succeeds(t, s.Command("transcribe", "talk.mp3", "--output", "talk.srt")); s.Get("talk.srt") != subtitles {
		t.Errorf("wrote %q", s.Get("talk.srt"))
	}
	text, err := s.Tool("transcribe_audio", object{"path": "long.mp3"})
	succeeds(t, err)
	e2e.Contains(t, text+s.Get("long.mp3.txt")+fmt.Sprint(s.Actions()), "Saved long.mp3.txt", "whisper-large-v3", "$0.0060 a minute")
}

func TestNothingIsSentUnsealedUnderEndToEndPrivacy(t *testing.T) {
	s := newStudio(t).paints()
	s.Run.Privacy = "e2e"
	s.Put("talk.mp3", "sound")
	e2e.Contains(t, fmt.Sprint(s.Command("image", "fox")), "--privacy private")
	e2e.Contains(t, fmt.Sprint(s.Command("transcribe", "talk.mp3")), "--privacy private")
	if s.paid.Load() != 0 {
		t.Error("something was sent")
	}
}
