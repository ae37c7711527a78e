package pluginapi

import (
	"encoding/json"
	"time"
)

// Kind says what an [Event] reports and which of its fields are set.
// A reader skips kinds that it does not know.
type Kind string

// The kinds of event. A turn runs from KindTurn to KindEnd. One step of it is
// reasoning and text, the usage of that reply, its tool calls, and then each
// call's file changes and result.
const (
	KindTurn       Kind = "turn"        // Text and Attachments are the user's prompt.
	KindInput      Kind = "input"       // Text and Attachments reach the model mid-turn; Level is LevelNote when z0g wrote them.
	KindText       Kind = "text"        // Text is the next piece of the answer.
	KindReasoning  Kind = "reasoning"   // Text is the next piece of the model's thinking.
	KindRestart    Kind = "restart"     // The text and reasoning of the unfinished reply are void; Text says why.
	KindUsage      Kind = "usage"       // Reply describes a finished model reply.
	KindToolCall   Kind = "tool_call"   // Call is about to be judged and run.
	KindToolOutput Kind = "tool_output" // Text is live output or progress of Call.ID. It is not stored.
	KindFileChange Kind = "file_change" // Change is one changed file.
	KindToolResult Kind = "tool_result" // Result ends a call.
	KindQuestion   Kind = "question"    // Question was put to the user, who gave Answer.
	KindPlan       Kind = "plan"        // Plan replaces the checklist.
	KindNotice     Kind = "notice"      // Text is for the user alone, at Level.
	KindRecord     Kind = "record"      // Record is data kept with the chat.
	KindEnd        Kind = "end"         // End closes the turn.
)

// Event is one thing that happened in a chat. The same events feed the screen,
// the chat log, --jsonl, editors and plugins.
type Event struct {
	Kind Kind      `json:"kind"`
	Time time.Time `json:"time"`
	// Turn counts the chat's turns from 1. The host sets it, and Time.
	Turn int `json:"turn,omitempty"`
	// Agent is the label of the subagent that caused the event, if one did.
	Agent string `json:"agent,omitempty"`

	Text        string       `json:"text,omitempty"`
	Level       Level        `json:"level,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
	Reply       *Reply       `json:"reply,omitempty"`
	Call        *Call        `json:"call,omitempty"`
	Result      *Result      `json:"result,omitempty"`
	Change      *Change      `json:"change,omitempty"`
	Question    *Question    `json:"question,omitempty"`
	Answer      *Answer      `json:"answer,omitempty"`
	Plan        []Step       `json:"plan,omitempty"`
	Record      *Record      `json:"record,omitempty"`
	End         *End         `json:"end,omitempty"`
}

// Level is the weight of a notice.
type Level string

// The levels of a notice.
const (
	LevelNote    Level = "note"
	LevelWarning Level = "warning"
	LevelError   Level = "error"
	LevelOutput  Level = "output" // what a command printed, to be shown as it is
)

// Notice returns an event that tells the user something.
func Notice(level Level, text string) Event {
	return Event{Kind: KindNotice, Level: level, Text: text}
}

// Attachment is a file that goes with a prompt or a tool's result.
type Attachment struct {
	Name      string `json:"name,omitempty"`
	MediaType string `json:"media_type"`
	// Path is the file's real path, when it came from the disk.
	Path string `json:"path,omitempty"`
	Data []byte `json:"data,omitempty"`
}

// Origin says who produced a reply. It holds what the server stated; none of it is signed.
type Origin struct {
	// Harness is empty for the built-in loop.
	Harness    string `json:"harness,omitempty"`
	Model      string `json:"model,omitempty"`
	ResponseID string `json:"response_id,omitempty"`
	// Provider is the 0G provider's address, and empty when the reply did not come from 0G.
	Provider  string `json:"provider,omitempty"`
	RequestID string `json:"request_id,omitempty"`
	// ResponseKey is the id under which the provider keeps its signature.
	ResponseKey string `json:"response_key,omitempty"`
	// Privacy is the tier that the reply reached: e2e, private, enclave, verified,
	// standard, unconfirmed, local or external. Other harnesses leave it empty.
	Privacy string `json:"privacy,omitempty"`
}

// Reply is the account of one model reply.
type Reply struct {
	Origin Origin `json:"origin"`
	Usage  Usage  `json:"usage"`
	// ContextUsed and ContextWindow are in tokens, and zero when unknown.
	ContextUsed   int `json:"context_used,omitempty"`
	ContextWindow int `json:"context_window,omitempty"`
}

// Usage counts tokens and money. Cached is part of Input, and Reasoning of Output.
type Usage struct {
	Input     int `json:"input"`
	Output    int `json:"output"`
	Cached    int `json:"cached,omitempty"`
	Reasoning int `json:"reasoning,omitempty"`
	// CostUSD means something only when Priced is true.
	CostUSD float64 `json:"cost_usd,omitempty"`
	Priced  bool    `json:"priced,omitempty"`
}

// Plus returns the sum of two usages.
func (u Usage) Plus(v Usage) Usage {
	return Usage{
		Input: u.Input + v.Input, Output: u.Output + v.Output,
		Cached: u.Cached + v.Cached, Reasoning: u.Reasoning + v.Reasoning,
		CostUSD: u.CostUSD + v.CostUSD, Priced: u.Priced || v.Priced,
	}
}

// Call is a request to run a tool. Models reuse ids, so an id is unique only within one step.
type Call struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	// Args is a JSON object.
	Args json.RawMessage `json:"args,omitempty"`
}

// Result is what a call gave back to the model.
type Result struct {
	CallID string       `json:"call_id"`
	Name   string       `json:"name,omitempty"`
	Text   string       `json:"text"`
	Images []Attachment `json:"images,omitempty"`
	Failed bool         `json:"failed,omitempty"`
	// Denied marks a failed call that the policy, a hook or the user refused.
	Denied bool `json:"denied,omitempty"`
}

// Change is one file's step from one state to the next.
type Change struct {
	// Path is relative to the project, with slashes, or absolute in an added folder.
	// That of a folder ends in a slash. One has a change only if it came or went empty, or got another mode.
	Path string `json:"path"`
	// Before is nil for a new file, and After for a deleted one.
	Before *FileState `json:"before,omitempty"`
	After  *FileState `json:"after,omitempty"`
	// Folders is how many folders above the path were made or removed with it.
	Folders int `json:"folders,omitempty"`
	// Diff is a unified diff, empty for binary and very large files.
	Diff string `json:"diff,omitempty"`
	// Lost says why undo cannot bring Before back, if it cannot.
	Lost string `json:"lost,omitempty"`
	// Unsure marks a change that was found after a long call. The user may have made it meanwhile.
	Unsure bool   `json:"unsure,omitempty"`
	CallID string `json:"call_id,omitempty"`
	Tool   string `json:"tool,omitempty"`
	Origin Origin `json:"origin"`
}

// IsFolder reports whether the change is that of a folder, and of no file.
func (c Change) IsFolder() bool { return len(c.Path) > 0 && c.Path[len(c.Path)-1] == '/' }

// FileState identifies a file's content.
type FileState struct {
	// SHA256 is the hex hash of the bytes, or of a link's target. It is empty when they were never read.
	SHA256 string `json:"sha256,omitempty"`
	// Mode holds the permission bits.
	Mode uint32 `json:"mode,omitempty"`
	Link bool   `json:"link,omitempty"`
}

// Step is one line of the checklist.
type Step struct {
	Step string `json:"step"`
	// Status is pending, in_progress or completed.
	Status string `json:"status"`
}

// Record is data that z0g or a plugin keeps with a chat. The model never sees it.
type Record struct {
	// Owner is the plugin's name, or "z0g".
	Owner string          `json:"owner"`
	Name  string          `json:"name"`
	Data  json.RawMessage `json:"data,omitempty"`
}

// End says how a turn ended.
type End struct {
	Status Status `json:"status"`
	Error  string `json:"error,omitempty"`
}

// Status is the outcome of a turn.
type Status string

// The outcomes of a turn.
const (
	StatusDone        Status = "done"
	StatusFailed      Status = "failed"
	StatusInterrupted Status = "interrupted"
)

// Chat is a whole stored chat.
type Chat struct {
	ID      string    `json:"id"`
	Title   string    `json:"title"`
	Created time.Time `json:"created"`
	Events  []Event   `json:"events"`
}
