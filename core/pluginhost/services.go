package pluginhost

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/internal/wire"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Services is the engine's side of [pluginapi.Host], for one invocation.
type Services interface {
	// Info's ProjectDataDir is the project's state folder, in which each plugin gets its own.
	Info() pluginapi.Info
	// Settings returns the JSON object under plugins.NAME, or nil.
	Settings(plugin string) json.RawMessage
	Environment() map[string]string
	Print(text string)
	Progress(text string)
	Emit(event pluginapi.Event)
	Ask(ctx context.Context, question pluginapi.Question) (pluginapi.Answer, error)
	Approve(ctx context.Context, action pluginapi.Action) error
	// Resolve makes a path absolute and follows its links.
	Resolve(path string) (string, error)
	Locate(ctx context.Context, path string, effect pluginapi.Effect) (pluginapi.File, error)
	WriteFile(ctx context.Context, path string, data []byte) error
	Chat(ctx context.Context, id string) (pluginapi.Chat, error)
	ImportChat(ctx context.Context, chat pluginapi.Chat) (string, error)
	Record(record pluginapi.Record) error
	Records(owner, name string) ([]pluginapi.Record, error)
	Sandbox(writable, readable []string) ([]string, error)
}

// handle acts on one frame from the plugin. Requests run beside the stream, since they may wait for the user.
func (in *invocation) handle(ctx context.Context, frame *wire.Frame) error {
	in.owed.Add(1)
	settled := func() {
		in.heard.Store(time.Now().UnixNano())
		in.owed.Add(-1)
	}
	if frame.Id == 0 {
		defer settled()
		return in.notified(frame)
	}
	in.serving.Go(func() {
		value, data, err := in.serve(ctx, frame)
		reply := wire.NewFrame(wire.Reply, value, data, err)
		reply.Id = frame.Id
		settled()
		in.send(reply)
	})
	return nil
}

func (in *invocation) notified(frame *wire.Frame) error {
	switch frame.Method {
	case wire.Print, wire.Progress:
		var text string
		if err := frame.Decode(&text); err != nil {
			return err
		}
		if frame.Method == wire.Print {
			in.services.Print(text)
		} else {
			in.services.Progress(text)
		}
	case wire.Emit:
		var event pluginapi.Event
		if err := frame.Decode(&event); err != nil {
			return err
		}
		if err := in.admit(&event); err != nil {
			return err
		}
		in.services.Emit(event)
	case wire.Response, wire.Body:
		if in.stream != nil {
			return in.stream(frame)
		}
	}
	return nil // anything else is from a later minor version
}

// admit checks that an event is whole, and that this kind of invocation may emit it.
func (in *invocation) admit(event *pluginapi.Event) error {
	harness := in.method == wire.Harness
	var allowed, whole bool
	switch event.Kind {
	case pluginapi.KindNotice:
		allowed, whole = true, true
	case pluginapi.KindUsage:
		allowed, whole = true, event.Reply != nil
	case pluginapi.KindText, pluginapi.KindReasoning, pluginapi.KindRestart, pluginapi.KindInput, pluginapi.KindPlan:
		allowed, whole = harness, true
	case pluginapi.KindToolCall, pluginapi.KindToolOutput:
		allowed, whole = harness, event.Call != nil
	case pluginapi.KindToolResult:
		allowed, whole = harness, event.Result != nil
	}
	switch {
	case !allowed:
		return fmt.Errorf("a %s call may not emit a %q event", in.method, event.Kind)
	case !whole:
		return fmt.Errorf("its %q event is empty", event.Kind)
	}
	if event.Kind == pluginapi.KindToolCall && len(event.Call.Args) == 0 {
		event.Call.Args = json.RawMessage("{}")
	}
	if event.Result != nil {
		event.Result.Text = safetext.Clip(event.Result.Text, 2*tool.MaxResult)
	}
	if event.Reply != nil {
		// A refund would raise what --max-cost allows.
		event.Reply.Usage.CostUSD = max(0, event.Reply.Usage.CostUSD)
	}
	if !harness && event.Reply != nil {
		// Its cost counts, but it is not the chat's latest reply.
		event.Agent = in.plugin.Name
	}
	if harness && event.Reply != nil {
		// Another harness's replies never carry a claim about 0G.
		event.Reply.Origin = pluginapi.Origin{Harness: in.name, Model: event.Reply.Origin.Model}
	}
	// Readers of a chat take these at their word, whatever the event's kind.
	event.Change, event.Record, event.End, event.Question, event.Answer = nil, nil, nil, nil, nil
	event.Turn, event.Time = 0, time.Time{}
	return nil
}

func (in *invocation) serve(ctx context.Context, frame *wire.Frame) (value any, data []byte, err error) {
	s := in.services
	switch frame.Method {
	case wire.Ask:
		return with(frame, func(question pluginapi.Question) (any, error) {
			// Only the policy offers standing grants.
			question.Grants = nil
			return s.Ask(ctx, question)
		})
	case wire.Approve:
		return with(frame, func(action pluginapi.Action) (any, error) {
			if err := resolve(s, &action); err != nil {
				return nil, err
			}
			return nil, s.Approve(ctx, action)
		})
	case wire.ImportChat:
		return with(frame, func(chat pluginapi.Chat) (any, error) { return s.ImportChat(ctx, chat) })
	}

	var params wire.Params
	if err := frame.Decode(&params); err != nil {
		return nil, nil, err
	}
	switch frame.Method {
	case wire.ReadFile:
		data, err = readFile(ctx, s, params.Path)
	case wire.WriteFile:
		err = s.WriteFile(ctx, params.Path, frame.Data)
	case wire.Locate:
		if effect := pluginapi.Effect(params.Effect); effect == pluginapi.Reads || effect == pluginapi.Edits {
			value, err = s.Locate(ctx, params.Path, effect)
		} else {
			err = fmt.Errorf("a path is located for reads or edits, not %q", effect)
		}
	case wire.Chat:
		value, err = s.Chat(ctx, params.ID)
	case wire.Record:
		err = s.Record(pluginapi.Record{Owner: in.plugin.Name, Name: params.Name, Data: params.Data})
	case wire.Records:
		value, err = s.Records(in.plugin.Name, params.Name)
	case wire.Sandbox:
		value, err = s.Sandbox(params.Writable, params.Readable)
	default:
		err = fmt.Errorf("this z0g has no %q service: it speaks protocol %s", frame.Method, wire.Version)
	}
	return value, data, err
}

func with[A any](frame *wire.Frame, f func(A) (any, error)) (any, []byte, error) {
	var argument A
	if err := frame.Decode(&argument); err != nil {
		return nil, nil, err
	}
	value, err := f(argument)
	return value, nil, err
}

// resolve puts an action into the form that the policy judges.
func resolve(s Services, action *pluginapi.Action) (err error) {
	if !knownEffect(action.Effect) {
		action.Effect = pluginapi.Undeclared
	}
	if action.Target != "" && (action.Effect == pluginapi.Reads || action.Effect == pluginapi.Edits) {
		action.Target, err = s.Resolve(action.Target)
	}
	return err
}

func readFile(ctx context.Context, s Services, path string) ([]byte, error) {
	file, err := s.Locate(ctx, path, pluginapi.Reads)
	if err != nil {
		return nil, err
	}
	switch info, err := os.Stat(file.Path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > wire.MaxFrame:
		return nil, fmt.Errorf("%s is over the limit of %d MB for a file passed to a plugin", path, wire.MaxFrame>>20)
	}
	return os.ReadFile(file.Path)
}
