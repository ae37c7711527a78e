package llm

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"slices"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	// longestPrefill bounds how long keep-alives alone may hold a request open.
	longestPrefill = 10 * time.Minute
	// drainWait is how long the end of the body may lag [DONE] and still save the connection.
	drainWait = 20 * time.Millisecond
)

// exchange is one request to one model. It is go-openai's HTTPDoer for that request.
type exchange struct {
	client  *Client
	target  target
	request Request

	assembly assembly
	header   http.Header
	body     io.Reader
	frames   *frames
	idle     *time.Timer
	// seen, seenBytes and seenAt are the frame count, size and time at the last progress.
	seen, seenBytes int
	seenAt          time.Time
	received        int
}

func (x *exchange) run(ctx context.Context) (*Reply, *failure) {
	timeout := x.client.options.IdleTimeout
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	x.seenAt = time.Now()
	x.idle = time.AfterFunc(timeout, func() { cancel(fmt.Errorf("the server sent nothing for %v (idleTimeout)", timeout)) })
	defer x.idle.Stop()

	if err := x.stream(ctx); err != nil {
		return nil, networkFailure(cmp.Or(context.Cause(ctx), err))
	}
	a := &x.assembly
	switch {
	case !x.frames.done && a.finish == "":
		return nil, &failure{remedy: retryModel, message: "the reply was cut off"}
	case a.finish == "content_filter":
		return nil, &failure{message: "the server's content filter stopped the reply"}
	case a.finish == "error" || a.finish == "abort" || a.finish == "network_error":
		return nil, &failure{remedy: retryModel, message: "the server ended the reply with " + a.finish}
	case a.trace.Verified != nil && !*a.trace.Verified && x.target.tier != Standard:
		return nil, &failure{message: "the Router could not verify the provider's enclave, so nothing in the reply was run"}
	}
	reply := a.reply(len(x.request.Tools) > 0)
	if reply.Text == "" && len(reply.Calls) == 0 && !reply.Cut {
		return nil, &failure{remedy: retryModel, message: "the reply was empty"}
	}
	model := x.client.describe(x.target)
	reply.Usage = a.account(model)
	reply.ContextWindow = model.Context
	reply.ContextUsed = reply.Usage.Input + reply.Usage.Output
	provider := cmp.Or(a.trace.Provider, x.header.Get("X-Provider"))
	reply.Origin = pluginapi.Origin{
		Model: x.target.name, ResponseID: a.id, Provider: provider,
		RequestID:   cmp.Or(a.trace.RequestID, x.header.Get("X-Request-ID")),
		ResponseKey: x.header.Get("ZG-Res-Key"),
		Privacy:     x.target.endpoint.reached(x.target.tier, x.header, provider != ""),
	}
	return reply, nil
}

func (x *exchange) stream(ctx context.Context) error {
	config := openai.DefaultConfig(x.target.endpoint.Key)
	config.BaseURL, config.HTTPClient = x.target.endpoint.BaseURL, x
	stream, err := openai.NewClientWithConfig(config).CreateChatCompletionStream(ctx, x.parameters())
	if err != nil {
		return err
	}
	defer stream.Close()
	for {
		frame, err := stream.RecvRaw()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = x.assembly.add(frame)
		}
		if err != nil {
			return err
		}
	}
	if x.client.options.Transport != nil {
		// A transport's verdict on the exchange is the way that its body ends.
		_, err = io.Copy(io.Discard, x)
		return err
	}
	x.idle.Reset(drainWait)
	_, _ = io.Copy(io.Discard, x.body)
	return nil
}

func (x *exchange) parameters() openai.ChatCompletionRequest {
	options, model := x.client.options, x.client.describe(x.target)
	limit := cmp.Or(options.MaxTokens, model.MaxOutput)
	if model.MaxOutput > 0 {
		limit = min(limit, model.MaxOutput)
	}
	if model.Context > 0 {
		// Servers count the reply's limit against the window.
		limit = min(limit, max(model.Context-x.request.Tokens(), model.Context/8))
	}
	//nolint:staticcheck // Only OpenAI's reasoning models want the newer field; 0G and local servers read max_tokens.
	request := openai.ChatCompletionRequest{
		Model: x.target.id, MaxTokens: limit, ReasoningEffort: options.Effort,
		Temperature:   max(float32(options.Temperature), math.SmallestNonzeroFloat32),
		StreamOptions: &openai.StreamOptions{IncludeUsage: true},
	}
	if openai.NewReasoningValidator().Validate(request) != nil {
		request.MaxTokens, request.MaxCompletionTokens, request.Temperature = 0, limit, 0 //nolint:staticcheck // as above
	}
	return request
}

// Do sends go-openai's request with the history and 0G's headers, and normalises the reply.
func (x *exchange) Do(request *http.Request) (*http.Response, error) {
	if err := x.fillBody(request); err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "z0g")
	if x.target.endpoint.Name == "" {
		request.Header.Set("X-Title", "z0g")
		x.target.tier.setHeaders(request.Header)
	}
	send := x.client.http.Do
	if transport := x.client.options.Transport; transport != nil {
		request.Header.Del("Authorization")
		send = transport.RoundTrip
	}
	response, err := send(request)
	if err != nil && x.client.options.Transport != nil {
		return nil, &failure{message: err.Error()}
	}
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		return nil, httpFailure(response)
	}
	if _, plaintext := transitMark(response.Header); plaintext && x.target.tier == Private && x.target.endpoint.Name == "" {
		response.Body.Close()
		return nil, &failure{message: "the reply is marked as plaintext, though sealing was required, so none of it was used: " + weakerPrivacy}
	}
	x.header, x.body = response.Header, response.Body
	x.frames = &frames{source: bufio.NewReaderSize(x, 16<<10), Closer: response.Body}
	response.Body = x.frames
	return response, nil
}

// fillBody puts the encoded messages where go-openai left none, without copying them.
func (x *exchange) fillBody(request *http.Request) error {
	shell, err := io.ReadAll(request.Body)
	if err != nil {
		return err
	}
	// go-openai would omit a zero, so the least float stood in for it.
	shell = bytes.Replace(shell, []byte(`"temperature":1e-45`), []byte(`"temperature":0`), 1)
	before, after, found := bytes.Cut(shell, []byte(`"messages":null`))
	if !found {
		return errors.New("go-openai left no place for the messages")
	}
	system := encodeMessage(openai.ChatCompletionMessage{Role: openai.ChatMessageRoleSystem, Content: x.request.System})
	parts := append(make(net.Buffers, 0, len(x.request.Messages)+9), before, []byte(`"messages":[`), system[1:])
	sees := x.client.sees(x.target)
	for _, message := range x.request.Messages {
		parts = append(parts, message.encode(sees))
	}
	parts = append(parts, []byte("]"))
	if len(x.request.Tools) > 0 {
		parts = append(parts, []byte(`,"tools":`), x.request.Tools, []byte(`,"tool_choice":"auto"`))
	}
	parts = append(parts, after)

	request.ContentLength = 0
	for _, part := range parts {
		request.ContentLength += int64(len(part))
	}
	request.GetBody = func() (io.ReadCloser, error) {
		unread := slices.Clone(parts)
		return io.NopCloser(&unread), nil
	}
	request.Body, err = request.GetBody()
	return err
}

// Read takes bytes from the network. All text so far is shown before it waits.
func (x *exchange) Read(p []byte) (int, error) {
	x.assembly.prose.flush()
	if x.frames.count > x.seen {
		x.seen, x.seenAt, x.seenBytes = x.frames.count, time.Now(), x.received
	}
	if time.Since(x.seenAt) < longestPrefill {
		x.idle.Reset(x.client.options.IdleTimeout)
	}
	n, err := x.body.Read(p)
	if x.received += n; x.received > maxReply || x.received-x.seenBytes > maxFrame {
		return 0, &failure{message: fmt.Sprintf("the reply is over the limit of %d MB, or of %d MB in one frame", maxReply>>20, maxFrame>>20)}
	}
	return n, err
}
