package bundle

import (
	"encoding/json"
	"slices"

	"github.com/z0g-dev/z0g/pluginapi"
)

// fact is any of the records in which z0g notes an undo, a redo or a rewind.
type fact struct {
	name  string
	Turns []int
	From  int
}

func factOf(event pluginapi.Event) (f fact) {
	if r := event.Record; r != nil && r.Owner == "z0g" && json.Unmarshal(r.Data, &f) == nil {
		f.name = r.Name
	}
	return f
}

// Standing returns the chat without the file changes that were undone.
func Standing(chat pluginapi.Chat) pluginapi.Chat {
	undone := map[int]bool{}
	var redoable [][]int
	mark := func(turns []int, value bool) {
		for _, turn := range turns {
			undone[turn] = value
		}
	}
	for _, event := range chat.Events {
		switch f := factOf(event); {
		case f.name == "undo":
			mark(f.Turns, true)
			redoable = append(redoable, f.Turns)
		case f.name == "redo" && len(redoable) > 0:
			mark(redoable[len(redoable)-1], false)
			redoable = redoable[:len(redoable)-1]
		}
	}
	chat.Events = slices.DeleteFunc(slices.Clone(chat.Events), func(e pluginapi.Event) bool { return e.Change != nil && undone[e.Turn] })
	return chat
}

// Remembered returns the chat without the turns that the user rewound, whose changes a host
// still lists, and without a title that may be such a turn's prompt. Events of the spared kinds stay.
func Remembered(chat pluginapi.Chat, spared ...pluginapi.Kind) pluginapi.Chat {
	var kept []pluginapi.Event
	for _, event := range chat.Events {
		if f := factOf(event); f.name == "rewind" {
			kept = slices.DeleteFunc(kept, func(e pluginapi.Event) bool {
				return e.Turn >= f.From && e.Record == nil && !slices.Contains(spared, e.Kind)
			})
			if f.From <= 1 {
				chat.Title = "" // it may be the rewound prompt
			}
		}
		kept = append(kept, event)
	}
	chat.Events = kept
	return chat
}

// Changes returns the chat with its file changes and nothing that was said.
func Changes(chat pluginapi.Chat) pluginapi.Chat {
	chat.Title, chat.Events = "", slices.DeleteFunc(slices.Clone(chat.Events), func(e pluginapi.Event) bool { return e.Change == nil })
	return chat
}
