package mcp

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	// From this version on, a server sends no requests. It returns its question, and the client calls again with the answer.
	roundTripProtocol = "2026-07-28"
	// answerLimit ends a call whose client never comes back.
	answerLimit = 10 * time.Minute
	questionID  = "approval"
)

// Caller is the client behind one call.
type Caller struct {
	request  atomic.Pointer[sdk.CallToolRequest]
	progress atomic.Int64

	// These are set for a call that may take several requests.
	questions chan *sdk.ElicitParams
	answers   chan *sdk.ElicitResult
	done      chan *sdk.CallToolResult
	cancel    context.CancelFunc
	expiry    *time.Timer
}

// Progress tells the client of a step, if it asked to be told.
func (c *Caller) Progress(ctx context.Context, text string) {
	request := c.request.Load()
	if token := request.Params.GetProgressToken(); token != nil {
		_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Message: text, Progress: float64(c.progress.Add(1))})
	}
}

// Confirm puts a yes-or-no question to the client's user, or fails with [pluginapi.ErrNoAnswer].
func (c *Caller) Confirm(ctx context.Context, text string) (bool, error) {
	// A ticked box keeps a client that accepts every form by itself from approving.
	schema := json.RawMessage(`{"type":"object","properties":{"allow":{"type":"boolean","title":"Allow"}},"required":["allow"]}`)
	answer := c.ask(ctx, &sdk.ElicitParams{Mode: "form", Message: text, RequestedSchema: schema})
	if answer == nil {
		return false, pluginapi.ErrNoAnswer
	}
	return answer.Action == "accept" && answer.Content["allow"] == true, nil
}

func (c *Caller) ask(ctx context.Context, question *sdk.ElicitParams) (answer *sdk.ElicitResult) {
	if c.questions == nil {
		answer, _ = c.request.Load().Session.Elicit(ctx, question)
		return answer
	}
	select {
	case c.questions <- question:
	case <-ctx.Done():
		return nil
	}
	select {
	case answer = <-c.answers:
	case <-ctx.Done():
		// The late answer must not be taken for another question's.
		c.cancel()
	}
	return answer
}

// call runs a request's tool, or goes on with the call that the request answers.
func (o *Offer) call(ctx context.Context, request *sdk.CallToolRequest, run func(context.Context, *Caller) *sdk.CallToolResult) (*sdk.CallToolResult, error) {
	if state := request.Params.RequestState; state != "" {
		paused, ok := o.paused.LoadAndDelete(state)
		if !ok {
			return nil, errors.New("that question was answered already, or has expired: make the call again")
		}
		c := paused.(*Caller)
		c.expiry.Stop()
		c.request.Store(request)
		answer, _ := request.Params.InputResponses[questionID].(*sdk.ElicitResult)
		c.answers <- answer
		return o.await(ctx, c), nil
	}
	c := &Caller{}
	c.request.Store(request)
	if can := request.ClientCapabilities(); request.ProtocolVersion() < roundTripProtocol || can == nil || can.Elicitation == nil {
		return run(ctx, c), nil
	}
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	c.questions, c.answers, c.done, c.cancel = make(chan *sdk.ElicitParams), make(chan *sdk.ElicitResult, 1), make(chan *sdk.CallToolResult, 1), cancel
	go func() {
		defer cancel()
		c.done <- run(lasting, c)
	}()
	return o.await(ctx, c), nil
}

// await returns the call's result, or its next question.
func (o *Offer) await(ctx context.Context, c *Caller) *sdk.CallToolResult {
	defer context.AfterFunc(ctx, c.cancel)()
	select {
	case result := <-c.done:
		return result
	case question := <-c.questions:
		state := rand.Text()
		c.expiry = time.AfterFunc(answerLimit, func() {
			o.paused.Delete(state)
			c.cancel()
		})
		o.paused.Store(state, c)
		return &sdk.CallToolResult{InputRequests: sdk.InputRequestMap{questionID: question}, RequestState: state}
	}
}
