package acp

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/policy"
	"github.com/z0g-dev/z0g/pluginapi"
)

// session is one chat in an editor, and its engine's front end.
type session struct {
	id         sdk.SessionId
	dir        string
	connection *sdk.AgentSideConnection
	engine     *engine.Engine
	// running is held through a prompt.
	running   sync.Mutex
	announced sync.Once

	mu sync.Mutex
	// stop ends the running prompt, and is nil between prompts.
	stop context.CancelFunc
	// held are the notices from between prompts, when an editor expects no message.
	held  []pluginapi.Event
	calls map[string]*call
	count int
}

func (s *session) update(update sdk.SessionUpdate) {
	// An editor that has gone ends the whole server.
	_ = s.connection.SessionUpdate(context.Background(), sdk.SessionNotification{SessionId: s.id, Update: update})
}

func (s *session) prompt(ctx context.Context, blocks []sdk.ContentBlock) error {
	in, err := toInput(blocks)
	if err != nil {
		return err
	}
	s.announced.Do(s.announceCommands)
	// A new prompt cancels the one before, which may still be winding down.
	s.running.Lock()
	defer s.running.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.setStop(cancel)
	defer s.setStop(nil)

	mode := s.engine.Status().Mode
	err = s.engine.Submit(ctx, in)
	if now := s.engine.Status().Mode; now != mode {
		s.update(sdk.SessionUpdate{CurrentModeUpdate: &sdk.SessionCurrentModeUpdate{CurrentModeId: sdk.SessionModeId(now)}})
	}
	return cmp.Or(ctx.Err(), err)
}

func (s *session) setStop(stop context.CancelFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop = stop
	for _, event := range s.held {
		s.show(event)
	}
	s.held = nil
}

func (s *session) close() error {
	s.mu.Lock()
	if s.stop != nil {
		s.stop()
	}
	s.mu.Unlock()
	s.running.Lock()
	defer s.running.Unlock()
	return s.engine.Close()
}

// replay sends a loaded chat to the editor.
func (s *session) replay() error {
	chat, err := s.engine.Chat("")
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, event := range chat.Events {
		prompt := event.Kind == pluginapi.KindTurn || event.Kind == pluginapi.KindInput
		if prompt && event.Agent == "" && event.Level != pluginapi.LevelNote {
			s.update(sdk.UpdateUserMessageText(event.Text))
		} else if event.Kind != pluginapi.KindNotice {
			s.show(event)
		}
	}
	return err
}

func (s *session) modes() *sdk.SessionModeState {
	current := s.engine.Status().Mode
	modes := []sdk.SessionMode{
		{Id: "plan", Name: "Plan", Description: new("Read and plan; change nothing")},
		{Id: "ask", Name: "Ask", Description: new("Edit files; ask before commands")},
		{Id: "auto", Name: "Auto", Description: new("Also run commands, in the sandbox")},
	}
	if current == policy.Unrestricted {
		modes = append(modes[:1], sdk.SessionMode{Id: sdk.SessionModeId(current), Name: "Unrestricted"})
	}
	return &sdk.SessionModeState{CurrentModeId: sdk.SessionModeId(current), AvailableModes: modes}
}

func (s *session) announceCommands() {
	var commands []sdk.AvailableCommand
	for _, command := range s.engine.Commands() {
		// The editor picks the chat, and has no hidden input for a key.
		if command.Hidden || slices.Contains([]string{"new", "clear", "resume", "fork", "login"}, command.Name) {
			continue
		}
		available := sdk.AvailableCommand{Name: command.Name, Description: command.Summary}
		if hint := command.Args; hint != "" || command.Expand != nil {
			available.Input = &sdk.AvailableCommandInput{Unstructured: &sdk.UnstructuredCommandInput{Hint: hint}}
		}
		commands = append(commands, available)
	}
	s.update(sdk.SessionUpdate{AvailableCommandsUpdate: &sdk.SessionAvailableCommandsUpdate{AvailableCommands: commands}})
}

func toInput(blocks []sdk.ContentBlock) (engine.Input, error) {
	var in engine.Input
	attach := func(name, encoded string) error {
		data, err := base64.StdEncoding.DecodeString(encoded)
		if err != nil {
			return fmt.Errorf("%s is not base64: %w", name, err)
		}
		attachment, err := engine.NewAttachment(name, data)
		in.Attachments = append(in.Attachments, attachment)
		return err
	}
	for _, block := range blocks {
		var err error
		switch {
		case block.Text != nil:
			in.Text += block.Text.Text
		case block.ResourceLink != nil:
			// The model reads it, if the policy lets it.
			in.Text += " " + linked(block.ResourceLink.Uri) + " "
		case block.Image != nil:
			err = attach("the image", block.Image.Data)
		case block.Resource != nil && block.Resource.Resource.TextResourceContents != nil:
			contents := block.Resource.Resource.TextResourceContents
			in.Attachments = append(in.Attachments, pluginapi.Attachment{Name: linked(contents.Uri), MediaType: "text/plain", Data: []byte(contents.Text)})
		case block.Resource != nil && block.Resource.Resource.BlobResourceContents != nil:
			contents := block.Resource.Resource.BlobResourceContents
			err = attach(path.Base(linked(contents.Uri)), contents.Blob)
		default:
			err = fmt.Errorf("z0g takes text, images and files in a prompt, but not audio")
		}
		if err != nil {
			return in, err
		}
	}
	return in, nil
}

// linked turns a file's URI into the path that tools take, with any range of lines after it.
func linked(uri string) string {
	address, err := url.Parse(uri)
	if err != nil || address.Scheme != "file" {
		return uri
	}
	return strings.TrimSpace(address.Path + " " + address.Fragment)
}

func fromEditor(servers []sdk.McpServer) []pluginapi.MCPServer {
	var all []pluginapi.MCPServer
	for _, server := range servers {
		values := map[string]string{}
		if stdio := server.Stdio; stdio != nil {
			for _, variable := range stdio.Env {
				values[variable.Name] = variable.Value
			}
			all = append(all, pluginapi.MCPServer{Name: stdio.Name, Command: stdio.Command, Args: stdio.Args, Env: values})
		} else if http := server.Http; http != nil {
			for _, header := range http.Headers {
				values[header.Name] = header.Value
			}
			all = append(all, pluginapi.MCPServer{Name: http.Name, URL: http.Url, Headers: values})
		}
	}
	return all
}
