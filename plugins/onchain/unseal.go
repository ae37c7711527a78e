package onchain

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/segmentio/encoding/json"

	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/seal"
)

const maxSealedReply = 256 << 20

// opened returns the reply in the clear. Its body ends cleanly only once the enclave's
// signature over this exchange has been checked, and z0g runs no tool call before that.
func (c *sealedCall) opened(ctx context.Context, sealed *http.Response, reader *seal.Reader, enclave *evidence.Enclave) *http.Response {
	body, out := io.Pipe()
	go func() {
		defer sealed.Body.Close()
		err := openFrames(io.LimitReader(sealed.Body, maxSealedReply), reader, out)
		if err == nil {
			err = c.checkSignature(ctx, sealed.Header.Get("ZG-Res-Key"), reader, enclave)
		}
		if err == nil {
			_, err = io.WriteString(out, "data: [DONE]\n\n")
		} else {
			c.plugin.verified.Delete(c.router + c.model)
			err = fmt.Errorf("the sealed reply is void, and none of its tool calls ran: %w", err)
		}
		out.CloseWithError(err)
	}()
	header := sealed.Header.Clone()
	header.Del("Content-Length")
	header.Set("Content-Type", "text/event-stream")
	header.Set("X-Provider", enclave.Record.Provider.Hex())
	return &http.Response{StatusCode: http.StatusOK, Header: header, Body: body}
}

func openFrames(stream io.Reader, reader *seal.Reader, out io.Writer) error {
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, maxSealedReply)
	for lines.Scan() {
		frame, isData := bytes.CutPrefix(lines.Bytes(), []byte("data:"))
		frame = bytes.TrimSpace(frame)
		if isData && string(frame) == "[DONE]" {
			break
		}
		// A reply that is not streamed is one line of JSON.
		if len(frame) == 0 || !isData && frame[0] != '{' {
			continue
		}
		reader.Whole = !isData
		plain, err := reader.Open(frame)
		if err != nil {
			var refusal struct{ Error struct{ Message string } }
			if errors.Is(err, seal.ErrUnsealed) && json.Unmarshal(frame, &refusal) == nil && refusal.Error.Message != "" {
				return fmt.Errorf("the Router reports: %.300s", refusal.Error.Message)
			}
			return err
		}
		// Sealed JSON may hold line breaks as white space, which would split the frame.
		if _, err := fmt.Fprintf(out, "data: %s\n\n", bytes.ReplaceAll(plain, []byte("\n"), nil)); err != nil {
			return err
		}
	}
	return lines.Err()
}

func (c *sealedCall) checkSignature(ctx context.Context, responseKey string, reader *seal.Reader, enclave *evidence.Enclave) error {
	expected, err := reader.SignedText()
	if err != nil {
		return err
	}
	signature, err := c.source.Signature(ctx, enclave.Record, responseKey)
	if err != nil {
		return err
	}
	if err := cmp.Or(enclave.Record.CheckSignature(signature), signature.Covers(expected)); err != nil {
		return err
	}
	c.plugin.collector.Keep(responseKey, evidence.Reply{Signature: signature, Exchange: &reader.Exchange}, enclave)
	return nil
}
