package zcode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

// maxArgument stays under Linux's limit of 131,071 bytes for one argument.
const maxArgument = 120_000

// print runs one process for the turn.
func (s settings) print(ctx context.Context, t *harness.Turn, launch harness.Launch) error {
	if t.Task.Model != "" && !s.UseRouter {
		return fmt.Errorf("ZCode's print mode cannot honour --model %s: choose the model in ZCode, or give ZCode an API-key provider so that its app-server can be used", t.Task.Model)
	}
	if len(t.Task.Rules) > 0 {
		if err := t.Confirm("ZCode's print mode cannot honour the rules "+strings.Join(t.Task.Rules, ", "), "use the app-server transport"); err != nil {
			return err
		}
	}
	var servers []string
	for _, server := range t.Task.MCPServers {
		servers = append(servers, cmp.Or(strings.Join(server.Judged, ", "), server.Name))
	}
	if notice := fmt.Sprintf("ZCode's print mode cannot take MCP servers, so it lacks %.300s.", strings.Join(servers, ", ")); len(servers) > 0 && t.Once(notice) {
		t.Notice(pluginapi.LevelWarning, notice)
	}

	r, err := s.printOnce(ctx, t, launch)
	if err != nil && r != nil && !r.began && t.Conversation() != "" && ctx.Err() == nil {
		t.Lost(err)
		_, err = s.printOnce(ctx, t, launch)
	}
	return withCure(err)
}

func (s settings) printOnce(ctx context.Context, t *harness.Turn, launch harness.Launch) (*reader, error) {
	args, err := s.printArgs(t)
	if err != nil {
		return nil, err
	}
	launch.Args = slices.Concat(launch.Args, args)
	process, err := t.Start(launch)
	if err != nil {
		return nil, err
	}
	process.CloseInput()
	defer context.AfterFunc(ctx, process.Stop)()

	r := newReader(t)
	var identified, finished bool
	var unsaved error
	err = process.Lines(func(line []byte) {
		var e event
		if !harness.Decode(line, &e) {
			return
		}
		// A failed run has no last line, so the id is taken from the first.
		if !identified && e.SessionID != "" {
			identified, unsaved = true, t.Remember(e.SessionID)
		}
		finished = finished || e.Type == "result"
		r.read(e)
	})
	process.Stop()
	if code := process.Wait(); code != 0 || !finished {
		err = cmp.Or(err, fmt.Errorf("ZCode exited with code %d and no result: %s", code, cmp.Or(process.Stderr(), "no message")))
	}
	return r, cmp.Or(r.report(s.routerModel(t)), err, unsaved)
}

func (s settings) printArgs(t *harness.Turn) ([]string, error) {
	// The mode is always given, since ZCode's default is yolo.
	mode := map[string]string{"plan": "plan", "ask": "edit", "auto": "yolo", "unrestricted": "yolo"}[t.Info.Mode]
	if mode == "" {
		return nil, errors.New("ZCode has nothing that matches the mode " + t.Info.Mode)
	}
	// These tools wait for an answer that print mode cannot give.
	disallowed := append([]string{"AskUserQuestion", "EnterPlanMode", "ExitPlanMode"}, s.DisallowedTools...)
	args := []string{"--cwd", t.Info.WorkDir, "--mode", mode, "--output-format", "stream-json", "--disallowed-tools=" + strings.Join(disallowed, ",")}
	if id := t.Conversation(); id != "" {
		args = append(args, "--resume", id)
	}
	if s.workflows() {
		args = append(args, "--workflow-mode", s.WorkflowMode)
	}
	for _, file := range t.Files {
		args = append(args, "--attach", file.Path)
	}
	prompt, err := t.Prompt()
	if len(prompt) > maxArgument {
		var path string
		path, err = t.Cache("request.txt", []byte(prompt))
		args = append(args, "--attach", path)
		prompt = "My request is in the attached file, " + path + ". If the attachment is cut short, read the rest of the file first."
	}
	// As two arguments, a prompt that starts with a dash would be refused.
	return append(args, "--prompt="+prompt), err
}
