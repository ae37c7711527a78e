package onchain

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
	"github.com/z0g-dev/z0g/plugins/onchain/seal"
)

// opened returns the reply in the clear. Its body ends cleanly only once the enclave's
// signature over this exchange has been checked, and z0g runs no tool call before that.
func (c *sealedCall) opened(ctx context.Context, sealed *http.Response, reader *seal.Reader, enclave *evidence.Enclave) *http.Response {
	body, out := io.Pipe()
	go func() {
		defer sealed.Body.Close()
		err := reader.Relay(sealed.Body, out)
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
