package devnet

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"

	"github.com/z0g-dev/z0g/plugins/onchain/seal"
)

func (p *Provider) router() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, map[string]any{"object": "list", "data": []any{map[string]any{
			"id": p.model, "type": "chatbot", "verifiability": "TeeML", "tee_attested": true, "supported_parameters": []string{"tools"},
		}}})
	})
	mux.HandleFunc("POST /v1/routing/preview", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, map[string]any{"providers": []any{map[string]any{
			"address": p.Address, "canonical_id": p.model, "model_id": p.model, "endpoint": p.URL,
		}}})
	})
	mux.HandleFunc("POST /v1/chat/completions", p.chat)
	return mux
}

func (p *Provider) chat(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 20<<20))
	if err != nil {
		writeError(w, http.StatusRequestEntityTooLarge, "request_too_large", err.Error())
		return
	}
	p.mu.Lock()
	p.bodies = append(p.bodies[max(0, len(p.bodies)-100):], string(body))
	p.mu.Unlock()
	plain, writer, err := seal.Accept(body, p.sealing.Load())
	switch {
	case errors.Is(err, seal.ErrUnsealed):
		plain = body
	case errors.Is(err, seal.ErrOtherKey):
		writeError(w, http.StatusConflict, "e2ee_key_mismatch", err.Error())
		return
	case err != nil:
		writeError(w, http.StatusBadRequest, "invalid_body", err.Error())
		return
	}
	status, reply, err := p.askModel(r, plain)
	if err != nil {
		writeError(w, http.StatusBadGateway, "provider_error", err.Error())
		return
	}
	if status != http.StatusOK {
		w.WriteHeader(status)
		_, _ = w.Write(reply)
		return
	}
	frames, streamed := p.frames(reply)
	text := fmt.Sprintf("%x:%x", sha256.Sum256(plain), sha256.Sum256(reply))
	if writer != nil {
		if frames, err = p.sealFrames(writer, frames); err != nil {
			writeError(w, http.StatusBadGateway, "provider_error", err.Error())
			return
		}
		text = writer.SignedText()
	}
	key := rand.Text()
	p.mu.Lock()
	p.signed[key] = text
	p.mu.Unlock()
	w.Header().Set("ZG-Res-Key", key)
	w.Header().Set("X-Provider", p.Address.Hex())
	w.Header().Set("X-0G-E2EE", "sealed")
	writeFrames(w, frames, streamed)
}

func (p *Provider) askModel(r *http.Request, body []byte) (status int, reply []byte, err error) {
	request, err := http.NewRequestWithContext(r.Context(), http.MethodPost, p.upstream+"/chat/completions", bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.Header = r.Header.Clone()
	request.Header.Del("Accept-Encoding")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	reply, err = io.ReadAll(response.Body)
	return response.StatusCode, reply, err
}

// frames splits the model's reply, and ends a stream with this Router's trace in place of any other.
func (p *Provider) frames(reply []byte) (frames [][]byte, streamed bool) {
	if bytes.HasPrefix(bytes.TrimSpace(reply), []byte("{")) {
		return [][]byte{reply}, false
	}
	for line := range bytes.Lines(reply) {
		if data, ok := bytes.CutPrefix(line, []byte("data:")); ok && bytes.Contains(data, []byte("{")) {
			frames = append(frames, bytes.ReplaceAll(bytes.TrimSpace(data), []byte(`"x_0g_trace":`), []byte(`"upstream_trace":`)))
		}
	}
	return append(frames, fmt.Appendf(nil, `{"choices":[],"x_0g_trace":{"request_id":%q,"provider":%q}}`, rand.Text(), p.Address.Hex())), true
}

func (p *Provider) sealFrames(writer *seal.Writer, plain [][]byte) ([][]byte, error) {
	sealed := make([][]byte, len(plain))
	for i, frame := range plain {
		var err error
		if sealed[i], err = writer.Seal(frame, i == len(plain)-1); err != nil {
			return nil, err
		}
	}
	switch {
	case len(sealed) < 3:
	case p.is(ReorderedFrames):
		sealed[1], sealed[2] = sealed[2], sealed[1]
	case p.is(DroppedFrame):
		sealed = slices.Delete(sealed, 1, 2)
	case p.is(DroppedEnd):
		sealed = sealed[:len(sealed)-1]
	case p.is(UnsealedFrame):
		sealed[1] = plain[1]
	}
	return sealed, nil
}

func writeFrames(w http.ResponseWriter, frames [][]byte, streamed bool) {
	if !streamed {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(frames[0])
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, frame := range append(frames, []byte("[DONE]")) {
		fmt.Fprintf(w, "data: %s\n\n", frame)
	}
}
