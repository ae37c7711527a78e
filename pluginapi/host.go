package pluginapi

import (
	"context"

	"github.com/hashicorp/go-hclog"

	"github.com/z0g-dev/z0g/internal/wire"
)

// Errors that host services wrap. They keep their identity across the wire, as
// does fs.ErrNotExist.
var (
	ErrDenied   = wire.ErrDenied
	ErrNoAnswer = wire.ErrNoAnswer
)

// Host is what z0g offers a plugin during one invocation. It is safe for
// concurrent use, and its services fail once the invocation has returned.
type Host interface {
	// Info describes the run that made this invocation.
	Info() Info
	// Config decodes the settings under plugins.<name> into target, as encoding/json would.
	// A key that a struct has no field for is an error, which lists those that it has.
	Config(target any) error
	// Env returns a secret or variable that the plugin declares, from the
	// environment or a .env file. Any other name gives "".
	Env(name string) string
	// Logger writes to z0g's debug log.
	Logger() hclog.Logger

	// Print writes a command's result to standard output, or to the screen in a chat.
	Print(text string)
	// Progress shows a passing line of status.
	Progress(text string)
	// Emit adds an event to the chat. A harness may emit any kind but turn, end,
	// file change and record; everything else may emit notices and usage.
	Emit(event Event)
	// Ask puts a question to the user, or fails with [ErrNoAnswer].
	Ask(ctx context.Context, question Question) (Answer, error)
	// Approve has the policy, and if need be the user, judge an action that only
	// came to light during the call. A refusal wraps [ErrDenied].
	Approve(ctx context.Context, action Action) error

	// ReadFile reads a file that the policy lets the caller read.
	ReadFile(ctx context.Context, path string) ([]byte, error)
	// WriteFile writes a file that the policy lets the caller edit, so that undo can take it back.
	WriteFile(ctx context.Context, path string, data []byte) error
	// Locate judges a path for Reads or Edits, for a caller that streams the file itself.
	Locate(ctx context.Context, path string, effect Effect) (File, error)

	// Chat returns a chat with secrets redacted. An empty id means the open chat,
	// which for a command on the command line is the project's latest.
	Chat(ctx context.Context, id string) (Chat, error)
	// ImportChat stores a copy as a new chat and returns its id. The copy brings
	// no mode, grant or undo history.
	ImportChat(ctx context.Context, chat Chat) (string, error)
	// Record stores data with the open chat, and returns once it is on disk.
	// A harness's is written at once, and synced when its turn ends.
	Record(ctx context.Context, name string, data any) error
	// Records returns what this plugin has stored with the open chat under name, oldest first.
	Records(ctx context.Context, name string) ([]Record, error)

	// Sandbox returns the words to put before a command line so that it runs
	// confined, with the extra paths writable or readable. It returns none when
	// the sandbox is off.
	Sandbox(ctx context.Context, writable, readable []string) ([]string, error)
}

// Info describes the run that invoked a plugin.
type Info struct {
	// Project and WorkDir are real, absolute paths.
	Project string `json:"project"`
	WorkDir string `json:"work_dir"`
	// DataDir is a private folder for this plugin, and ProjectDataDir one for this
	// plugin in this project. The plugin creates them when it needs them.
	DataDir        string `json:"data_dir"`
	ProjectDataDir string `json:"project_data_dir"`
	ChatID         string `json:"chat_id,omitempty"`
	// Mode is plan, ask, auto or unrestricted.
	Mode string `json:"mode"`
	// ByModel is true when a model made the call, and false when the user typed it.
	ByModel bool `json:"by_model,omitempty"`
	// Trusted is true when the user has trusted the project's files.
	Trusted bool `json:"trusted,omitempty"`
	Onchain bool `json:"onchain,omitempty"`
	// JSON is true under --json.
	JSON bool `json:"json,omitempty"`
	// BaseURL, Model and Privacy are the user's settings for the model endpoint.
	BaseURL string `json:"base_url"`
	Model   string `json:"model"`
	Privacy string `json:"privacy"`
	// Router is true when BaseURL is the 0G Router, whose privacy marks count.
	Router bool `json:"router,omitempty"`
	// Harness is the name of the chat's harness; z0g for the built-in loop.
	Harness string `json:"harness,omitempty"`
	// Version is z0g's own.
	Version string `json:"version"`
}

// File is a path that the policy has judged.
type File struct {
	// Path is absolute, with links resolved.
	Path string `json:"path"`
	// Secret is true for a file that holds keys, such as .env.
	Secret bool `json:"secret,omitempty"`
}
