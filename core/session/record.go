// Package session stores chats as append-only logs of events, and folds a log into a chat's state.
package session

import (
	"encoding/json"
	"fmt"

	"github.com/z0g-dev/z0g/pluginapi"
)

// Owner marks the records that z0g itself keeps.
const Owner = "z0g"

// A Fact is data of z0g's own that goes into the log as a record.
type Fact interface{ name() string }

// Switches are the settings that hold for one chat. Empty fields stay as they were.
type Switches struct {
	Mode    string `json:"mode,omitempty"`
	Harness string `json:"harness,omitempty"`
	Onchain *bool  `json:"onchain,omitempty"`
}

// Undo says that the file changes of some turns were taken back.
type Undo struct {
	Turns []int `json:"turns"`
}

// Redo takes back the latest Undo.
type Redo struct{}

// Rewind drops a turn and all later ones from the conversation. The log keeps them.
type Rewind struct {
	From int `json:"from"`
}

// Handled says which harness took the current turn. The built-in loop leaves none.
type Handled struct {
	Harness string `json:"harness"`
}

// Copied opens the life of a fork or an import.
type Copied struct {
	From string `json:"from"`
	// Foreign is set when the turns so far happened on another machine, so undo must not reach them.
	Foreign bool `json:"foreign,omitempty"`
}

func (Switches) name() string   { return "switches" }
func (Undo) name() string       { return "undo" }
func (Redo) name() string       { return "redo" }
func (Rewind) name() string     { return "rewind" }
func (Handled) name() string    { return "handled" }
func (Copied) name() string     { return "copied" }
func (Compaction) name() string { return "compaction" }

// Record returns the event that stores a fact.
func Record(fact Fact) pluginapi.Event {
	data, err := json.Marshal(fact)
	if err != nil {
		panic(fmt.Sprintf("%T has no JSON form: %v", fact, err))
	}
	return pluginapi.Event{Kind: pluginapi.KindRecord, Record: &pluginapi.Record{Owner: Owner, Name: fact.name(), Data: data}}
}

// As returns the fact that an event stores, if it is of this type.
func As[F Fact](event *pluginapi.Event) (F, bool) {
	var fact F
	record := event.Record
	if record == nil || record.Owner != Owner || record.Name != fact.name() {
		return fact, false
	}
	err := json.Unmarshal(record.Data, &fact)
	return fact, err == nil
}

// Whole reports whether an event has the part that its kind promises. Events
// from plugins, imports and the disk are checked once, so that readers need not.
func Whole(event *pluginapi.Event) bool {
	switch event.Kind {
	case pluginapi.KindUsage:
		return event.Reply != nil
	case pluginapi.KindToolCall, pluginapi.KindToolOutput:
		return event.Call != nil
	case pluginapi.KindToolResult:
		return event.Result != nil
	case pluginapi.KindFileChange:
		return event.Change != nil
	case pluginapi.KindQuestion:
		return event.Question != nil
	case pluginapi.KindRecord:
		return event.Record != nil
	case pluginapi.KindEnd:
		return event.End != nil
	}
	return event.Kind != ""
}
