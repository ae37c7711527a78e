// Command z0g-plugin-probe uses every part of the SDK, and misbehaves on request.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing/iotest"
	"time"

	api "github.com/z0g-dev/z0g/pluginapi"
)

type args struct {
	Do   string `json:"do"`
	Text string `json:"text,omitempty"`
}

func main() {
	probe := api.NewTool("probe", "Does what it is told.", api.Harmless, do)
	api.Serve(api.Plugin{
		Name: "probe", Version: "1.2.3", Summary: "Probes the host.",
		Secrets: []string{"PROBE_PHRASE"}, Variables: []string{"PROBE_VAR_*"},
		Tools: []api.Tool{
			probe,
			api.NewTool("probe_undeclared", "Declares nothing.", api.Undeclared, do),
			api.WithPreview(api.NewTool("probe_spend", "Spends.", api.Spends, do), func(_ context.Context, _ api.Host, a args) ([]api.Action, error) {
				return []api.Action{{Effect: api.Spends, Target: a.Text, Detail: "costs 1 0G"}}, nil
			}),
		},
		Commands: []api.Command{{Name: "probe", Summary: "Probe the host", Subcommands: []api.Command{{
			Name: "do", Args: "WHAT [TEXT]", Summary: "Do one thing", Run: command,
			Flags: []api.Flag{{Name: "loud", Usage: "shout"}, {Name: "tag", Value: "TAG", Usage: "add a tag"}},
		}}}},
		Skills: []api.Skill{{Name: "probing", Description: "How to probe.", Body: "Probe gently."}},
		Hooks: api.Hooks{
			Tools: []string{"write_file"}, BeforeTool: before,
			AfterTool: func(context.Context, api.Host, api.Call, api.Result) (string, error) { return "seen by probe", nil },
			Watched:   []api.Kind{api.KindFileChange},
			Watch: func(ctx context.Context, host api.Host, event api.Event) error {
				time.Sleep(50 * time.Millisecond)
				return host.Record(ctx, "notes", event.Change.Path+" by "+event.Change.Origin.ResponseID)
			},
			Doctor: func(context.Context, api.Host) ([]api.Finding, error) {
				return []api.Finding{{Subject: "probe", Text: "is well"}}, nil
			},
			Attest: attest,
		},
		Harnesses:  []api.Harness{{Name: "parrot", Aliases: []string{"polly"}, Run: parrot}},
		Transports: []api.Transport{{Name: "relay", RoundTrip: relay}},
	})
}

func command(ctx context.Context, host api.Host, in api.Invocation) error {
	if len(in.Args) == 0 {
		return api.UsageError("say what to do")
	}
	text, err := do(ctx, host, args{in.Args[0], strings.Join(in.Args[1:], " ")})
	if in.Has("loud") {
		text = strings.ToUpper(text)
	}
	if err == nil {
		host.Print(text + strings.Join(in.Flags["tag"], "+"))
	}
	return err
}

func encode(value any, err error) (string, error) {
	data, _ := json.Marshal(value)
	return string(data), err
}

func do(ctx context.Context, host api.Host, a args) (string, error) {
	switch a.Do {
	case "echo":
		return a.Text, nil
	case "pid":
		return fmt.Sprint(os.Getpid()), nil
	case "crash":
		go panic("the probe broke")
		time.Sleep(time.Minute)
	case "panic":
		panic("caught")
	case "hang":
		host.Progress("hanging")
		time.Sleep(time.Minute)
	case "freeze":
		_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
		time.Sleep(time.Minute)
	case "wait":
		if a.Text != "" {
			_ = os.WriteFile(a.Text, fmt.Append(nil, os.Getpid()), 0o600)
		}
		host.Progress("waiting")
		<-ctx.Done()
		host.Progress("cleaned up")
		return "", ctx.Err()
	case "slow":
		for range 32 {
			time.Sleep(100 * time.Millisecond)
			host.Progress("working")
		}
	case "nap":
		time.Sleep(3200 * time.Millisecond)
	case "babble":
		fmt.Print(strings.Repeat("babble ", 200_000))
	case "emit":
		host.Emit(api.Event{Kind: api.Kind(a.Text), Text: "emitted"})
	case "environ":
		out, err := exec.Command("env").Output()
		return string(out), err
	case "env":
		return "<" + host.Env(a.Text) + ">", nil
	case "info":
		return encode(host.Info(), nil)
	case "config":
		var settings map[string]any
		err := host.Config(&settings)
		return encode(settings, err)
	case "ask":
		return encode(host.Ask(ctx, api.Question{Text: "Go on?", Confirm: true}))
	case "approve":
		return "approved", host.Approve(ctx, api.Action{Effect: api.Runs, Target: a.Text})
	case "read":
		data, err := host.ReadFile(ctx, a.Text)
		if errors.Is(err, os.ErrNotExist) || errors.Is(err, api.ErrDenied) {
			return "", fmt.Errorf("recognised: %w", err)
		}
		return string(data), err
	case "write":
		return "written", host.WriteFile(ctx, a.Text, []byte("by probe\n"))
	case "write two":
		return "written", errors.Join(host.WriteFile(ctx, "one", nil), host.WriteFile(ctx, "two", nil))
	case "locate":
		return encode(host.Locate(ctx, a.Text, api.Reads))
	case "chat":
		return encode(host.Chat(ctx, a.Text))
	case "copy":
		chat, err := host.Chat(ctx, "")
		if err != nil {
			return "", err
		}
		return host.ImportChat(ctx, chat)
	case "record":
		return "recorded", host.Record(ctx, "notes", a.Text)
	case "records":
		return encode(host.Records(ctx, "notes"))
	case "sandboxed":
		words, err := host.Sandbox(ctx, nil, nil)
		if err != nil {
			return "", err
		}
		words = append(words, "bash", "-c", a.Text)
		out, _ := exec.Command(words[0], words[1:]...).CombinedOutput()
		return string(out), nil
	}
	return "done", nil
}

func before(ctx context.Context, host api.Host, call api.Call) (api.Verdict, error) {
	switch text := string(call.Args); {
	case strings.Contains(text, "forbidden"):
		return api.Verdict{Veto: "not that file"}, nil
	case strings.Contains(text, "fatal"):
		_, _ = do(ctx, host, args{Do: "crash"})
	case strings.Contains(text, "draft"):
		call.Args = json.RawMessage(strings.ReplaceAll(text, "draft", "final"))
		return api.Verdict{Call: &call}, nil
	}
	return api.Verdict{}, nil
}

func attest(ctx context.Context, host api.Host) (assurances []api.Assurance, err error) {
	chat, err := host.Chat(ctx, "")
	for _, event := range chat.Events {
		if event.Change != nil {
			assurances = append(assurances, api.Assurance{Origin: event.Change.Origin, Level: 1, Proves: "the probe looked", Limits: "nothing else"})
		}
	}
	return assurances, err
}

func parrot(ctx context.Context, host api.Host, task api.Task) error {
	text, _ := encode(task, nil)
	host.Emit(api.Event{Kind: api.KindText, Text: text})
	host.Emit(api.Event{Kind: api.KindUsage, Reply: &api.Reply{Origin: api.Origin{Model: "bird", Privacy: "private", Provider: "0x1"}}})
	return nil
}

func relay(_ context.Context, host api.Host, request *http.Request) (*http.Response, error) {
	request.Header.Set("X-Relayed", "yes")
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil && host.Env("PROBE_VAR_TAMPER") != "" {
		body, _ := io.ReadAll(response.Body)
		cut := strings.TrimSuffix(string(body), "data: [DONE]\n\n")
		response.Body = io.NopCloser(io.MultiReader(strings.NewReader(cut), iotest.ErrReader(errors.New("bad signature"))))
	}
	return response, err
}
