package bundle

import (
	"bytes"
	"encoding/json"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/quote"
)

// scrubber removes secrets and counts them by kind.
type scrubber struct {
	known   *redact.Redactor
	linkKey *regexp.Regexp

	mu    sync.Mutex
	found map[string]int
}

func newScrubber(known []string) *scrubber {
	s := &scrubber{known: &redact.Redactor{}, found: map[string]int{}, linkKey: regexp.MustCompile(`#k=[\w-]{43}`)}
	s.known.Add(known...)
	return s
}

func (s *scrubber) count(kind string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.found[kind]++
}

// events uses every core, since the patterns are slow on megabytes of tool output.
func (s *scrubber) events(events []pluginapi.Event) {
	var group sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < len(events); i += workers {
				s.event(&events[i])
			}
		})
	}
	group.Wait()
}

func (s *scrubber) text(text string) string {
	clean, kinds := redact.Scan(s.known.Text(text))
	if clean != text && kinds == nil {
		kinds = []string{"your own key"}
	}
	for _, kind := range kinds {
		s.count(kind)
	}
	return s.linkKey.ReplaceAllStringFunc(clean, func(string) string {
		s.count("key of a share link")
		return "#k=" + redact.Marker
	})
}

// event copies each part that it changes, since the original chat shares them.
func (s *scrubber) event(e *pluginapi.Event) {
	e.Text, e.Agent, e.Attachments = s.text(e.Text), s.text(e.Agent), s.attachments(e.Attachments)
	if e.Call != nil {
		e.Call = new(*e.Call)
		e.Call.Args = s.json(e.Call.Args)
	}
	if e.Result != nil {
		e.Result = new(*e.Result)
		e.Result.Text, e.Result.Images = s.text(e.Result.Text), s.attachments(e.Result.Images)
	}
	if e.Change != nil {
		e.Change = new(*e.Change)
		e.Change.Path, e.Change.Diff, e.Change.Lost = s.text(e.Change.Path), s.text(e.Change.Diff), s.text(e.Change.Lost)
	}
	if e.End != nil {
		e.End = &pluginapi.End{Status: e.End.Status, Error: s.text(e.End.Error)}
	}
	e.Plan = slices.Clone(e.Plan)
	for i := range e.Plan {
		e.Plan[i].Step = s.text(e.Plan[i].Step)
	}
}

func (s *scrubber) attachments(all []pluginapi.Attachment) (kept []pluginapi.Attachment) {
	for _, a := range all {
		if strings.HasPrefix(a.MediaType, "image/") || !utf8.Valid(a.Data) {
			s.count("image or binary file, which cannot be scanned")
		} else {
			kept = append(kept, pluginapi.Attachment{Name: s.text(a.Name), MediaType: a.MediaType, Data: []byte(s.text(string(a.Data)))})
		}
	}
	return kept
}

// json scans each string without its escapes, and then the whole, where a name may give its value away.
func (s *scrubber) json(raw json.RawMessage) json.RawMessage {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil {
		return nil
	}
	clean, _ := json.Marshal(s.value(value))
	if whole := s.text(string(clean)); json.Valid([]byte(whole)) {
		return json.RawMessage(whole)
	}
	return clean
}

func (s *scrubber) value(value any) any {
	switch v := value.(type) {
	case string:
		return s.text(v)
	case []any:
		for i := range v {
			v[i] = s.value(v[i])
		}
	case map[string]any:
		for name := range v {
			v[name] = s.value(v[name])
		}
	}
	return value
}

// evidence drops the sealed replies that hold a secret, since redacting one would break its signature.
func (s *scrubber) evidence(set evidence.Set) {
	for key, reply := range set.Replies {
		if reply.Exchange != nil && !s.harmless(reply, set.Enclaves[reply.Enclave]) {
			reply.Exchange, reply.Missing = nil, "the sealed reply was left out, since it may hold a secret"
			set.Replies[key] = reply
			s.count("sealed reply with a secret, so its changes fall to level 2")
		}
	}
}

func (s *scrubber) harmless(reply evidence.Reply, enclave *evidence.Enclave) bool {
	if enclave == nil {
		return false
	}
	q, err := quote.Parse(enclave.Quote)
	if err != nil {
		return false
	}
	frames, _, err := reply.Exchange.Replay(q.Key)
	probe := &scrubber{known: s.known, linkKey: s.linkKey, found: map[string]int{}}
	for _, text := range streamed(frames) {
		probe.text(text.String())
	}
	_, calls := evidence.Said(frames)
	for _, call := range calls {
		if probe.json(json.RawMessage(call.Arguments)) == nil {
			probe.text(call.Arguments)
		}
	}
	return err == nil && len(probe.found) == 0
}

// streamed joins the pieces of every string in a reply's frames, whatever a provider calls its fields.
func streamed(frames [][]byte) map[string]*strings.Builder {
	fields := map[string]*strings.Builder{}
	var walk func(name string, value any)
	walk = func(name string, value any) {
		switch v := value.(type) {
		case string:
			if fields[name] == nil {
				fields[name] = &strings.Builder{}
			}
			fields[name].WriteString(v)
		case []any:
			for _, item := range v {
				walk(name, item)
			}
		case map[string]any:
			for key, item := range v {
				walk(key, item)
			}
		}
	}
	for _, frame := range frames {
		var value any
		_ = json.Unmarshal(frame, &value) // an opened frame is JSON
		walk("", value)
	}
	return fields
}
