// Package standin is the small coding agent inside the stand-ins for ZCode and for
// an ACP agent. Its model is the scripted Router, so one script drives every harness.
package standin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/sashabaranov/go-openai"
)

// Session is a stored conversation.
type Session struct {
	ID       string
	Messages []openai.ChatCompletionMessage
	dir      string
}

// Open loads a session from dir, or makes one if id is empty.
func Open(dir, id string) (*Session, error) {
	s := &Session{ID: id, dir: dir}
	if id == "" {
		s.ID = fmt.Sprintf("sess_%x", time.Now().UnixNano())
		return s, s.save()
	}
	data, err := os.ReadFile(filepath.Join(dir, id))
	if err != nil {
		return nil, errors.New("Session not found: " + id)
	}
	return s, json.Unmarshal(data, s)
}

func (s *Session) save() error {
	data, _ := json.Marshal(s)
	return errors.Join(os.MkdirAll(s.dir, 0o700), os.WriteFile(filepath.Join(s.dir, s.ID), data, 0o600))
}

// Call is a tool call: Write, Bash, or any other name.
type Call struct {
	ID, Name string
	Raw      json.RawMessage
	Command  string
	Workdir  string
	Path     string `json:"file_path"`
	Content  string
}

// Run does the call. Like ZCode, it gives a shell a process group of its own.
func (c Call) Run() (text string, exit int, err error) {
	switch c.Name {
	case "Write":
		return "File written", 0, os.WriteFile(c.Path, []byte(c.Content), 0o644)
	case "Bash":
		cmd := exec.Command("bash", "-c", c.Command)
		cmd.Dir = c.Workdir
		cmd.SysProcAttr, cmd.WaitDelay = &syscall.SysProcAttr{Setpgid: true}, 5*time.Second
		out, _ := cmd.CombinedOutput()
		return string(out), cmd.ProcessState.ExitCode(), nil
	}
	if name, ok := strings.CutPrefix(c.Name, "mcp__z0g__"); ok && len(MCPServers) > 0 {
		text, err = MCPServers[0].call(name, c.Raw)
		return text, 0, err
	}
	return "ok", 0, nil
}

// MCPServers are those that the client passed.
var MCPServers []MCPServer

// MCPServer has the same form in both protocols.
type MCPServer struct {
	Name, Command, Type, URL string
	Args                     []string
	Env, Headers             []struct{ Name, Value string }
}

func (s MCPServer) call(name string, args json.RawMessage) (string, error) {
	ctx, transport := context.Background(), &mcp.StreamableClientTransport{Endpoint: s.URL}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "stand-in"}, nil).Connect(ctx, transport, nil)
	if err != nil {
		return "", err
	}
	defer session.Close()
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: args})
	if err != nil {
		return "", err
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError {
		return text, errors.New(text)
	}
	return text, nil
}

// Turn is how one turn reaches its model and its client.
type Turn struct {
	BaseURL, Key, Model string
	Text, Reasoning     func(delta string)
	// Tool returns the result that the model reads.
	Tool func(Call) string
	// Input and Output are the tokens used.
	Input, Output int
}

// Run runs the turn, and returns its last answer.
func (t *Turn) Run(ctx context.Context, s *Session, prompt string) (string, error) {
	config := openai.DefaultConfig(t.Key)
	config.BaseURL = t.BaseURL
	s.Messages = append(s.Messages, openai.ChatCompletionMessage{Role: "user", Content: prompt})
	for {
		if err := s.save(); err != nil {
			return "", err
		}
		reply, err := t.ask(ctx, openai.NewClientWithConfig(config), s)
		if err != nil {
			return "", err
		}
		if s.Messages = append(s.Messages, reply); len(reply.ToolCalls) == 0 {
			return reply.Content, s.save()
		}
		for _, wanted := range reply.ToolCalls {
			call := Call{ID: wanted.ID, Name: wanted.Function.Name, Raw: json.RawMessage(wanted.Function.Arguments)}
			_ = json.Unmarshal(call.Raw, &call)
			s.Messages = append(s.Messages, openai.ChatCompletionMessage{Role: "tool", ToolCallID: call.ID, Content: t.Tool(call) + "\n"})
		}
	}
}

func (t *Turn) ask(ctx context.Context, client *openai.Client, s *Session) (openai.ChatCompletionMessage, error) {
	reply := openai.ChatCompletionMessage{Role: "assistant"}
	request := openai.ChatCompletionRequest{Model: t.Model, Messages: s.Messages}
	for _, name := range []string{"Write", "Bash"} {
		request.Tools = append(request.Tools, openai.Tool{Type: "function", Function: &openai.FunctionDefinition{Name: name, Parameters: json.RawMessage(`{"type":"object","properties":{}}`)}})
	}
	stream, err := client.CreateChatCompletionStream(ctx, request)
	if err != nil {
		return reply, err
	}
	defer stream.Close()
	for {
		chunk, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return reply, nil
		} else if err != nil {
			return reply, err
		}
		if chunk.Usage != nil {
			t.Input, t.Output = t.Input+chunk.Usage.PromptTokens, t.Output+chunk.Usage.CompletionTokens
		}
		for _, choice := range chunk.Choices {
			if delta := choice.Delta.ReasoningContent; delta != "" {
				reply.ReasoningContent += delta
				t.Reasoning(delta)
			}
			if delta := choice.Delta.Content; delta != "" {
				reply.Content += delta
				t.Text(delta)
			}
			for _, call := range choice.Delta.ToolCalls {
				if call.ID != "" {
					reply.ToolCalls = append(reply.ToolCalls, call)
				} else {
					reply.ToolCalls[len(reply.ToolCalls)-1].Function.Arguments += call.Function.Arguments
				}
			}
		}
	}
}

// Log appends a line to dir/log, for a test to read.
func Log(dir string, values ...any) {
	_ = os.MkdirAll(dir, 0o700)
	if file, err := os.OpenFile(filepath.Join(dir, "log"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		fmt.Fprintln(file, values...)
		file.Close()
	}
}
