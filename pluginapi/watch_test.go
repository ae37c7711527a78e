package pluginapi

import "testing"

func TestWatches(t *testing.T) {
	change := Event{Kind: KindFileChange, Change: &Change{Path: "a", After: &FileState{Mode: 0o644}, Origin: Origin{Provider: "0x1"}}}
	for path, want := range map[string]bool{
		"change": true, "change.origin.provider": true, "change.after.mode": true, "change.later_field": true, "change.path.part": true,
		"text": false, "reply.origin": false, "change.before": false, "change.after.link": false, "change.origin.response_key": false,
	} {
		m := Manifest{Watched: []Kind{KindFileChange}, WatchedIf: []string{"change.path", path}}
		if m.Watches(change) != want || m.Watches(Event{Kind: KindText, Change: change.Change}) {
			t.Errorf("%s: want %t, and only for the watched kind", path, want)
		}
	}
}
