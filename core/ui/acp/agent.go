// Package acp is the front end behind `z0g serve --acp`, for editors that speak the Agent Client Protocol.
package acp

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"sync"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Build makes the engine of one session.
type Build func(dir string, servers []pluginapi.MCPServer, front engine.Frontend) (*engine.Engine, error)

type agent struct {
	build   Build
	version string
	// connected closes once connection is set.
	connected  chan struct{}
	connection *sdk.AgentSideConnection

	mu       sync.Mutex
	sessions map[sdk.SessionId]*session
}

// Serve talks to one editor until it leaves or ctx ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string, build Build) error {
	a := &agent{build: build, version: version, connected: make(chan struct{}), sessions: map[sdk.SessionId]*session{}}
	messages := newIntake(in, out)
	a.connection = sdk.NewAgentSideConnection(a, out, messages)
	a.connection.SetLogger(slog.New(slog.DiscardHandler))
	close(a.connected)
	var err error
	select {
	case <-a.connection.Done():
		err = messages.Err()
	case <-ctx.Done():
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, s := range a.sessions {
		err = errors.Join(err, s.close())
	}
	return err
}

// failure gives an editor the whole message, which the SDK would hide behind "Internal error".
func failure(err error) error {
	if err == nil {
		return nil
	}
	code := sdk.NewInternalError(nil).Code
	if errors.Is(err, llm.ErrNoKey) {
		code = sdk.NewAuthRequired(nil).Code
	}
	return sdk.NewRequestError(code, err.Error(), nil)
}

func (a *agent) Initialize(context.Context, sdk.InitializeRequest) (sdk.InitializeResponse, error) {
	return sdk.InitializeResponse{
		ProtocolVersion: sdk.ProtocolVersionNumber,
		AgentInfo:       &sdk.Implementation{Name: "z0g", Version: a.version},
		AuthMethods:     []sdk.AuthMethod{},
		AgentCapabilities: sdk.AgentCapabilities{
			LoadSession:         true,
			McpCapabilities:     sdk.McpCapabilities{Http: true},
			PromptCapabilities:  sdk.PromptCapabilities{Image: true, EmbeddedContext: true},
			SessionCapabilities: sdk.SessionCapabilities{Close: &sdk.SessionCloseCapabilities{}, List: &sdk.SessionListCapabilities{}},
		},
	}, nil
}

// open starts a session on a stored chat, or with no id on a new one.
func (a *agent) open(dir string, servers []sdk.McpServer, id sdk.SessionId) (*session, error) {
	<-a.connected
	s := &session{connection: a.connection, dir: dir}
	var err error
	if s.engine, err = a.build(dir, fromEditor(servers), s); err != nil {
		return nil, err
	}
	if id != "" {
		if err := s.engine.Open(string(id), engine.ToContinue); err != nil {
			return nil, errors.Join(err, s.engine.Close())
		}
	}
	s.id = cmp.Or(id, sdk.SessionId(s.engine.Status().ChatID))
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sessions[s.id] = s
	s.engine.Warm(context.Background())
	return s, nil
}

func (a *agent) NewSession(_ context.Context, request sdk.NewSessionRequest) (sdk.NewSessionResponse, error) {
	s, err := a.open(request.Cwd, request.McpServers, "")
	if err != nil {
		return sdk.NewSessionResponse{}, failure(err)
	}
	// An editor takes updates for a session only once it has the reply that names it.
	defer time.AfterFunc(100*time.Millisecond, func() { s.announced.Do(s.announceCommands) })
	return sdk.NewSessionResponse{SessionId: s.id, Modes: s.modes()}, nil
}

func (a *agent) LoadSession(ctx context.Context, request sdk.LoadSessionRequest) (sdk.LoadSessionResponse, error) {
	// The session may be open already, and would then hold the chat's lock.
	_, _ = a.CloseSession(ctx, sdk.CloseSessionRequest{SessionId: request.SessionId})
	s, err := a.open(request.Cwd, request.McpServers, request.SessionId)
	if err == nil {
		err = s.replay()
	}
	if err != nil {
		return sdk.LoadSessionResponse{}, failure(err)
	}
	s.announced.Do(s.announceCommands)
	return sdk.LoadSessionResponse{Modes: s.modes()}, nil
}

func (a *agent) find(id sdk.SessionId) (*session, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if s := a.sessions[id]; s != nil {
		return s, nil
	}
	return nil, sdk.NewRequestError(sdk.NewInvalidParams(nil).Code, "there is no open session "+string(id), nil)
}

func (a *agent) Prompt(ctx context.Context, request sdk.PromptRequest) (sdk.PromptResponse, error) {
	s, err := a.find(request.SessionId)
	if err != nil {
		return sdk.PromptResponse{}, err
	}
	if err = s.prompt(ctx, request.Prompt); errors.Is(err, context.Canceled) {
		return sdk.PromptResponse{StopReason: sdk.StopReasonCancelled}, nil
	}
	return sdk.PromptResponse{StopReason: sdk.StopReasonEndTurn}, failure(err)
}

// Cancel has nothing to do: the SDK ends the prompt's context.
func (a *agent) Cancel(context.Context, sdk.CancelNotification) error { return nil }

func (a *agent) SetSessionMode(_ context.Context, request sdk.SetSessionModeRequest) (sdk.SetSessionModeResponse, error) {
	s, err := a.find(request.SessionId)
	if err != nil {
		return sdk.SetSessionModeResponse{}, err
	}
	mode, err := policy.ParseMode(string(request.ModeId))
	if err == nil {
		err = s.engine.SetMode(mode)
	}
	return sdk.SetSessionModeResponse{}, failure(err)
}

func (a *agent) CloseSession(_ context.Context, request sdk.CloseSessionRequest) (sdk.CloseSessionResponse, error) {
	s, err := a.find(request.SessionId)
	if err != nil {
		return sdk.CloseSessionResponse{}, err
	}
	a.mu.Lock()
	delete(a.sessions, request.SessionId)
	a.mu.Unlock()
	return sdk.CloseSessionResponse{}, failure(s.close())
}

func (a *agent) ListSessions(_ context.Context, request sdk.ListSessionsRequest) (sdk.ListSessionsResponse, error) {
	response := sdk.ListSessionsResponse{Sessions: []sdk.SessionInfo{}}
	e, err := a.build(*cmp.Or(request.Cwd, new("")), nil, &session{})
	if err != nil {
		return response, failure(err)
	}
	chats, err := e.Chats()
	for _, chat := range chats {
		response.Sessions = append(response.Sessions, sdk.SessionInfo{SessionId: sdk.SessionId(chat.ID), Cwd: e.Config().WorkDir, Title: &chat.Title, UpdatedAt: new(chat.Updated.Format(time.RFC3339))})
	}
	return response, failure(errors.Join(err, e.Close()))
}

// The key comes from `z0g login`, and the other methods are not among the capabilities that Initialize gives.

func (a *agent) Authenticate(context.Context, sdk.AuthenticateRequest) (sdk.AuthenticateResponse, error) {
	return sdk.AuthenticateResponse{}, sdk.NewMethodNotFound(sdk.AgentMethodAuthenticate)
}

func (a *agent) Logout(context.Context, sdk.LogoutRequest) (sdk.LogoutResponse, error) {
	return sdk.LogoutResponse{}, sdk.NewMethodNotFound(sdk.AgentMethodLogout)
}

func (a *agent) DeleteSession(context.Context, sdk.DeleteSessionRequest) (sdk.DeleteSessionResponse, error) {
	return sdk.DeleteSessionResponse{}, sdk.NewMethodNotFound(sdk.AgentMethodSessionDelete)
}

func (a *agent) ResumeSession(context.Context, sdk.ResumeSessionRequest) (sdk.ResumeSessionResponse, error) {
	return sdk.ResumeSessionResponse{}, sdk.NewMethodNotFound(sdk.AgentMethodSessionResume)
}

func (a *agent) SetSessionConfigOption(context.Context, sdk.SetSessionConfigOptionRequest) (sdk.SetSessionConfigOptionResponse, error) {
	return sdk.SetSessionConfigOptionResponse{}, sdk.NewMethodNotFound(sdk.AgentMethodSessionSetConfigOption)
}
