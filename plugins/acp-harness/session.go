package acp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

const (
	protocolVersion = 1
	greetTimeout    = time.Minute
	authRequired    = -32000
)

// session is what is known of a running agent.
type session struct {
	id, model string
	greeting  greeting
	// spent is the conversation's cost so far, which is all that agents report.
	spent float64
}

// greeting is the result of initialize.
type greeting struct {
	ProtocolVersion   int
	AuthMethods       []struct{ Name, Description string }
	AgentCapabilities struct {
		LoadSession         bool
		MCPCapabilities     struct{ HTTP bool }
		PromptCapabilities  struct{ Image bool }
		SessionCapabilities struct{ Resume *struct{} }
	}
}

// opened is the result of making, loading or resuming a session.
type opened struct {
	SessionID     string
	ConfigOptions []option
	// Modes and Models are what agents had before config options.
	Modes  struct{ AvailableModes []struct{ ID string } }
	Models struct {
		CurrentModelID  string
		AvailableModels []struct{ ModelID string }
	}
}

type option struct {
	ID, Category, CurrentValue string
	Value                      string
	// Options holds values, or groups of them.
	Options []option
}

func (o option) values() (values []string) {
	for _, inner := range o.Options {
		if values = append(values, inner.values()...); inner.Value != "" {
			values = append(values, inner.Value)
		}
	}
	return values
}

// choice is a setting of the session, and how to change it.
type choice struct {
	current string
	values  []string
	method  string
	params  func(value string) harness.Object
}

func (o opened) choice(category string) choice {
	for _, option := range o.ConfigOptions {
		if cmp.Or(option.Category, option.ID) == category {
			return choice{option.CurrentValue, option.values(), "session/set_config_option", func(value string) harness.Object {
				return harness.Object{"configId": option.ID, "value": value}
			}}
		}
	}
	c := choice{method: "session/set_" + category, params: func(value string) harness.Object { return harness.Object{category + "Id": value} }}
	if category == "mode" {
		for _, mode := range o.Modes.AvailableModes {
			c.values = append(c.values, mode.ID)
		}
		return c
	}
	c.current = o.Models.CurrentModelID
	for _, model := range o.Models.AvailableModels {
		c.values = append(c.values, model.ModelID)
	}
	return c
}

func (s *session) open(ctx context.Context, t *harness.Turn, server *harness.Server) error {
	greet, cancel := context.WithTimeoutCause(ctx, greetTimeout, fmt.Errorf("it did not answer within %s", greetTimeout))
	defer cancel()
	hello := harness.Object{"protocolVersion": protocolVersion, "clientCapabilities": harness.Object{}, "clientInfo": harness.Object{"name": "z0g", "version": t.Info.Version}}
	if err := server.Call(greet, "initialize", hello, &s.greeting); err != nil {
		return fmt.Errorf("%w. Does the command start it in ACP mode?", err)
	} else if s.greeting.ProtocolVersion != protocolVersion {
		return fmt.Errorf("it speaks version %d of ACP, not %d", s.greeting.ProtocolVersion, protocolVersion)
	}
	state, err := s.resumeOrCreate(ctx, t, server)
	if err != nil {
		return err
	}
	set := func(c choice, value string) error {
		if value == c.current {
			return nil
		}
		params := c.params(value)
		params["sessionId"] = state.SessionID
		return server.Call(ctx, c.method, params, nil)
	}

	// Outside plan mode, the agent's asking mode leaves each decision to z0g's policy.
	modes, wanted := state.choice("mode"), []string{"default", "build", "read-only"}
	if t.Info.Mode == "plan" {
		wanted = slices.Insert(wanted, 0, "plan")
	}
	if i := slices.IndexFunc(wanted, func(mode string) bool { return slices.Contains(modes.values, mode) }); i >= 0 {
		if err := set(modes, wanted[i]); err != nil {
			return err
		}
	}

	models := state.choice("model")
	if s.model = models.current; t.Task.Model != "" {
		i := slices.IndexFunc(models.values, func(id string) bool { return id == t.Task.Model || strings.HasSuffix(id, "/"+t.Task.Model) })
		if i < 0 {
			return fmt.Errorf("it cannot honour --model %s: it offers %.600s", t.Task.Model, cmp.Or(strings.Join(models.values, ", "), "no choice of model"))
		}
		s.model = models.values[i]
		if err := set(models, s.model); err != nil {
			return err
		}
	}
	s.id = state.SessionID
	return t.Remember(s.id)
}

func (s *session) resumeOrCreate(ctx context.Context, t *harness.Turn, server *harness.Server) (state opened, err error) {
	can := s.greeting.AgentCapabilities
	servers := slices.DeleteFunc(slices.Clone(t.Task.MCPServers), func(server pluginapi.MCPServer) bool {
		unfit := server.Command == "" && !can.MCPCapabilities.HTTP
		if notice := t.Label + " takes no MCP server by URL, so it lacks the tools of " + server.Name; unfit && t.Once(notice) {
			t.Notice(pluginapi.LevelWarning, notice)
		}
		return unfit
	})
	params := harness.Object{"cwd": t.Info.WorkDir, "mcpServers": harness.MCPServers(servers)}
	if id := t.Conversation(); id != "" {
		params["sessionId"] = id
		switch {
		case can.SessionCapabilities.Resume != nil:
			err = server.Call(ctx, "session/resume", params, &state)
		case can.LoadSession:
			err = server.Call(ctx, "session/load", params, &state)
		default:
			err = &harness.Refusal{Message: "it keeps none"}
		}
		if _, refused := errors.AsType[*harness.Refusal](err); !refused {
			// Until the agent states its total, this turn's share of it is unknown.
			state.SessionID, s.spent = id, -1
			return state, err
		}
		t.Lost(err)
		delete(params, "sessionId")
	}
	err = server.Call(ctx, "session/new", params, &state)
	return state, err
}

// withCure names the agent, and adds how to sign in if that is what it wants.
func (s *session) withCure(t *harness.Turn, err error) error {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*harness.Refusal](err); ok && refusal.Code == authRequired {
		cure := "run it once by itself"
		if methods := s.greeting.AuthMethods; len(methods) > 0 {
			cure = cmp.Or(methods[0].Description, methods[0].Name)
		}
		err = fmt.Errorf("%w. To sign in: %s. A key in a variable must be listed in plugins.%s.env_passthrough", err, cure, pluginName)
	}
	return fmt.Errorf("%s failed: %w", t.Label, err)
}
