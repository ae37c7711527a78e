package pluginapi

import (
	"context"
	"net/http"

	"github.com/z0g-dev/z0g/internal/wire"
)

// Plugin is everything that one executable offers. Only Name is required.
type Plugin struct {
	// Name is the NAME of z0g-plugin-NAME.
	Name    string
	Version string
	Summary string
	// Secrets and Variables are the names that [Host.Env] answers to. A trailing *
	// matches any ending. Variables are in the plugin's environment too. Secrets
	// are not, and are redacted from all that the model and the chat log receive.
	Secrets   []string
	Variables []string

	Tools      []Tool
	Commands   []Command
	Hooks      Hooks
	Skills     []Skill
	Harnesses  []Harness
	Transports []Transport
}

// Command is run by the user, as `z0g NAME` or `/NAME`.
type Command struct {
	Name    string
	Summary string
	// Args shows the arguments in help, such as "ROOT [FILE]".
	Args        string
	Flags       []Flag
	Subcommands []Command
	// Run may be nil when there are subcommands. An error makes z0g exit 1, and
	// a [UsageError] 2.
	Run func(ctx context.Context, host Host, in Invocation) error
}

// Flag is a command's option.
type Flag struct {
	Name  string `json:"name"`
	Usage string `json:"usage"`
	// Value names the flag's value in help. A flag without one is a switch.
	Value string `json:"value,omitempty"`
}

// Invocation is what the user typed after a command's name.
type Invocation struct {
	Args []string `json:"args,omitempty"`
	// Flags holds each value given for a flag, in order; "true" for a switch.
	Flags map[string][]string `json:"flags,omitempty"`
}

// Has reports whether the flag was given.
func (in Invocation) Has(flag string) bool { return len(in.Flags[flag]) > 0 }

// Value returns the last value given for the flag, or "".
func (in Invocation) Value(flag string) string {
	values := in.Flags[flag]
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}

// UsageError reports a command line that makes no sense.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// Is lets the error keep its kind across the wire.
func (UsageError) Is(target error) bool { return target == wire.ErrUsage }

// Hooks are called at fixed points of z0g's work. Each may be nil.
type Hooks struct {
	// Watch receives the events of the kinds in Watched, in order, beside the turn.
	// z0g waits a bounded time for it before exiting.
	Watch   func(ctx context.Context, host Host, event Event) error
	Watched []Kind
	// WatchedIf narrows that to the events in which each of these fields is set. They
	// are JSON paths, such as "change.origin.provider". Other events do not start the plugin.
	WatchedIf []string
	// BeforeTool may veto or change a call. An error denies it.
	BeforeTool func(ctx context.Context, host Host, call Call) (Verdict, error)
	// AfterTool returns text to add to the result that the model reads.
	AfterTool func(ctx context.Context, host Host, call Call, result Result) (string, error)
	// Tools limits BeforeTool and AfterTool to the names that match these globs.
	Tools []string
	// Doctor adds findings to `z0g doctor`.
	Doctor func(ctx context.Context, host Host) ([]Finding, error)
	// Attest adds what the plugin can prove about the open chat's replies to `z0g attest`.
	Attest func(ctx context.Context, host Host) ([]Assurance, error)
}

// Verdict is a hook's word on a call. The zero value lets it pass.
type Verdict struct {
	// Veto is the reason to refuse the call.
	Veto string `json:"veto,omitempty"`
	// Call replaces the call's arguments, which are then validated and judged afresh.
	Call *Call `json:"call,omitempty"`
}

// Finding is one line of `z0g doctor`.
type Finding struct {
	Subject string `json:"subject"`
	Text    string `json:"text"`
	// Fix is the cure for a problem, and empty when all is well.
	Fix string `json:"fix,omitempty"`
	// Fatal makes doctor exit 1.
	Fatal bool `json:"fatal,omitempty"`
}

// Assurance is what has been checked about one reply.
type Assurance struct {
	// Origin is that of the reply's changes, whole: a server may repeat a response id.
	Origin Origin `json:"origin"`
	Level  int    `json:"level"`
	Proves string `json:"proves"`
	// Limits says what the level does not prove and what was not checked.
	Limits string `json:"limits"`
	// Failure is set when evidence contradicts itself, which makes attest exit 1.
	Failure string `json:"failure,omitempty"`
}

// Skill is know-how that the model reads on demand.
type Skill struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Body        string `json:"body"`
}

// Harness does a turn's work in place of the built-in loop.
type Harness struct {
	Name    string
	Aliases []string
	Summary string
	// Run reports its work through [Host.Emit] and returns when the turn is over
	// or ctx ends. z0g finds the file changes itself.
	Run func(ctx context.Context, host Host, task Task) error
	// Close, if set, releases what the harness keeps for the chat in [Info].
	Close func(ctx context.Context, host Host) error
}

// Task is one turn's work for a harness.
type Task struct {
	Prompt      string       `json:"prompt"`
	Attachments []Attachment `json:"attachments,omitempty"`
	// Instructions is the named agent's own prompt, if there is one.
	Instructions string `json:"instructions,omitempty"`
	// Model is set only when the user chose one for this harness.
	Model string `json:"model,omitempty"`
	// Resumable is true when this harness ran the previous turn of this very chat
	// and nothing was undone since, so a conversation id that it recorded still
	// holds. Otherwise it replays the history from [Host.Chat].
	Resumable  bool        `json:"resumable,omitempty"`
	MCPServers []MCPServer `json:"mcp_servers,omitempty"`
	// Rules are the user's deny and ask rules. They hold only for what the harness
	// passes to [Host.Approve], so it must name those that it cannot honour.
	Rules []string `json:"rules,omitempty"`
}

// MCPServer is a server for a harness to use: a command, or else a URL.
type MCPServer struct {
	Name    string            `json:"name"`
	Command string            `json:"command,omitempty"`
	Args    []string          `json:"args,omitempty"`
	Env     map[string]string `json:"env,omitempty"`
	URL     string            `json:"url,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
	// Judged names the tools whose calls z0g judges when they reach the server, so
	// that a harness need not have them approved first.
	Judged []string `json:"judged,omitempty"`
}

// Transport carries the built-in loop's model requests when the user passes
// --privacy NAME. It gets the OpenAI-style request, without credentials, and
// streams back an OpenAI-style reply. An error while the body is read voids the
// reply, and none of its tool calls run.
type Transport struct {
	Name      string
	Summary   string
	RoundTrip func(ctx context.Context, host Host, request *http.Request) (*http.Response, error)
}
