package session

import (
	"cmp"
	"slices"
	"time"

	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/pluginapi"
)

// Turn is one prompt and what it changed.
type Turn struct {
	Number int       `json:"turn"`
	Time   time.Time `json:"time"`
	// Prompt is shortened to one line.
	Prompt string `json:"prompt"`
	// Status is empty while the turn runs, and after a crash.
	Status pluginapi.Status `json:"status"`
	// Changes come without their diffs.
	Changes []pluginapi.Change `json:"changes"`
	Undone  bool               `json:"undone"`
	// Rewound turns are no longer part of the conversation.
	Rewound bool `json:"rewound"`
	// Foreign turns came with an imported chat.
	Foreign bool `json:"foreign,omitempty"`
}

// State is the fold of a chat's log.
type State struct {
	Conversation
	Switches Switches
	Turns    []Turn
	Plan     []pluginapi.Step
	Usage    pluginapi.Usage
	// LastReply is the account of the main agent's latest reply.
	LastReply pluginapi.Reply
	// Redoable has the turns of each undo that can still be taken back, the latest last.
	Redoable [][]int
	// LastHarness is the plugin harness that ran the latest turn, if nothing has
	// since made its own memory of the chat untrue.
	LastHarness string
}

// Fold replays a log.
func Fold(events []pluginapi.Event) *State {
	state := &State{}
	dropped := rewound(events)
	for i := range events {
		if !dropped[i] {
			state.converse(&events[i])
		}
		state.account(&events[i])
	}
	return state
}

// Apply takes in the next event. After a Rewind, the log must be folded afresh.
func (s *State) Apply(event *pluginapi.Event) {
	s.converse(event)
	s.account(event)
}

// Current returns a log's events without the conversation of rewound turns.
func Current(events []pluginapi.Event) []pluginapi.Event {
	dropped := rewound(events)
	current := make([]pluginapi.Event, 0, len(events))
	for i, event := range events {
		_, compacts := As[Compaction](&event)
		if !dropped[i] || event.Kind == pluginapi.KindFileChange || event.Kind == pluginapi.KindRecord && !compacts {
			current = append(current, event)
		}
	}
	return current
}

func rewound(events []pluginapi.Event) []bool {
	dropped := make([]bool, len(events))
	from := 0
	for i := len(events) - 1; i >= 0; i-- {
		dropped[i] = from > 0 && events[i].Turn >= from
		if rewind, ok := As[Rewind](&events[i]); ok && (from == 0 || rewind.From < from) {
			from = rewind.From
		}
	}
	return dropped
}

func (s *State) converse(event *pluginapi.Event) {
	if event.Agent != "" {
		return
	}
	s.Conversation.Apply(event)
	if event.Kind == pluginapi.KindPlan {
		s.Plan = event.Plan
	}
}

// Turn returns the turn with this number, or nil.
func (s *State) Turn(number int) *Turn {
	if number < 1 || number > len(s.Turns) {
		return nil
	}
	return &s.Turns[number-1]
}

func (s *State) account(event *pluginapi.Event) {
	turn := s.Turn(len(s.Turns))
	switch event.Kind {
	case pluginapi.KindTurn:
		if event.Agent == "" {
			s.Turns = append(s.Turns, Turn{Number: len(s.Turns) + 1, Time: event.Time, Prompt: safetext.Short(event.Text, 72)})
			s.LastHarness = ""
		}
	case pluginapi.KindUsage:
		if s.Usage = s.Usage.Plus(event.Reply.Usage); event.Agent == "" {
			s.LastReply = *event.Reply
		}
	case pluginapi.KindFileChange:
		if change := *event.Change; turn != nil {
			change.Diff = ""
			turn.Changes, s.Redoable = append(turn.Changes, change), nil
		}
	case pluginapi.KindEnd:
		if turn != nil && event.Agent == "" {
			turn.Status = event.End.Status
		}
	case pluginapi.KindRecord:
		s.accountRecord(event)
	}
}

func (s *State) accountRecord(event *pluginapi.Event) {
	if switches, ok := As[Switches](event); ok {
		s.Switches = Switches{cmp.Or(switches.Mode, s.Switches.Mode), cmp.Or(switches.Harness, s.Switches.Harness), cmp.Or(switches.Onchain, s.Switches.Onchain)}
	}
	if handled, ok := As[Handled](event); ok {
		s.LastHarness = handled.Harness
	}
	if undo, ok := As[Undo](event); ok {
		s.markUndone(undo.Turns, true)
		s.Redoable = append(s.Redoable, undo.Turns)
	}
	if _, ok := As[Redo](event); ok && len(s.Redoable) > 0 {
		last := len(s.Redoable) - 1
		s.markUndone(s.Redoable[last], false)
		s.Redoable = s.Redoable[:last]
	}
	if rewind, ok := As[Rewind](event); ok {
		for i := max(rewind.From-1, 0); i < len(s.Turns); i++ {
			s.Turns[i].Rewound = true
		}
		s.LastHarness = ""
	}
	if copied, ok := As[Copied](event); ok {
		if s.LastHarness = ""; copied.Foreign {
			for i := range s.Turns {
				s.Turns[i].Foreign = true
			}
			s.Switches, s.Redoable = Switches{}, nil
		}
	}
}

func (s *State) markUndone(numbers []int, undone bool) {
	for i := range s.Turns {
		if slices.Contains(numbers, i+1) {
			s.Turns[i].Undone = undone
		}
	}
	s.LastHarness = ""
}
