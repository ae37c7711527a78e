package media

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/z0g-dev/z0g/pluginapi/plugintest"
)

// FuzzReplies gives every paid call the same reply, and every poll another.
func FuzzReplies(f *testing.F) {
	f.Add(`{"data":[{"id":"z-image-turbo","pricing_usd":{"image":"1e308"}}]}`, "{"+images(png, 3)+"}", "")
	f.Add(`{}`, "{"+images(png, 1)+`,"text":"a","x_0g_trace":{"billing":{"total_cost_usd_micro":1e999}}}`, "")
	f.Add(`{}`, `{"text":"a",`+strings.Replace(bill, "41000", "-1", 1)+"}", "")
	f.Add(`{"data":[{"id":"z-image-turbo","async_supported":true}]}`, `{"jobId":"a","status":"pending"}`, `{"status":"completed","data":{`+images(png, 1)+"}}")
	f.Add(`[]`, "1\n00:00:00,000 --> 00:00:01,000\nhola", "")
	var replies atomic.Pointer[[3]string]
	var paid atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Retry-After", "0")
		switch {
		case r.URL.Path == "/models":
			fmt.Fprint(w, replies.Load()[0])
		case r.Method == http.MethodPost:
			paid.Add(1)
			fmt.Fprint(w, replies.Load()[1])
		default:
			fmt.Fprint(w, replies.Load()[2])
		}
	}))
	defer server.Close()
	f.Fuzz(func(t *testing.T, catalogue, first, polled string) {
		replies.Store(&[3]string{catalogue, first, polled})
		host := plugintest.New(t, Plugin())
		host.Run.BaseURL = server.URL
		host.Put("image.png", "mine")
		host.Put("talk.mp3", "sound")
		before := paid.Load()
		_, _, _ = generate(withPolls(t, 2), host, imageArgs{Prompt: "fox"})
		_, _ = transcribe(t.Context(), host, transcribeArgs{Path: "talk.mp3", Format: "srt"})
		if host.Get("image.png") != "mine" || paid.Load()-before > 2 {
			t.Fatalf("overwrote a file, or paid %d times", paid.Load()-before)
		}
		for _, event := range host.Events() {
			if _, err := json.Marshal(event); err != nil || event.Reply != nil && event.Reply.Usage.CostUSD < 0 {
				t.Fatalf("the cost %+v cannot be counted: %v", event.Reply, err)
			}
		}
	})
}

// withPolls ends after the catalogue, the paid call and so many polls, since a job may stay pending.
func withPolls(t *testing.T, polls int32) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	var requests atomic.Int32
	return httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GetConn: func(string) {
		if requests.Add(1) > 2+polls {
			cancel()
		}
	}})
}
