//go:build full

package test

import (
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

func TestTUIApprovalsShowTheDiffAndTheCost(t *testing.T) {
	w := newWorld(t)
	w.Install(probePackage)
	w.Write("a.txt", "one\ntwo\n")
	w.Write(".z0g/settings.json", `{"permissions": {"ask": ["edit:**"]}}`)
	w.Script(edits("a.txt", "two", "three"), router.Use("probe_spend", router.Args{"do": "echo", "text": "an upload"}), router.Say("over"))
	p := openPane(w, 100, 40, "--onchain").send("go").sees(armed, "2 - two", "2 + three")
	w.Has("a.txt", "one\ntwo\n")
	p.send("y").sees(armed, "│ an upload", "│ costs 1 0G")
	p.send("n").sees("over", idle)
	w.Has("a.txt", "one\nthree\n")
	e2e.Contains(t, heard(w, 2), "denied")
}

func TestTUIRunsAPluginsCommand(t *testing.T) {
	w := newWorld(t)
	w.Install(probePackage)
	p := openPane(w, 100, 40, "").press("/prob").sees("Probe the host").send("e do echo hello --loud").sees("HELLO", idle)
	p.send("/probe do ask").sees("Go on?", armed).send("y").sees(`"yes":true`, idle)
	p.send("/probe do wait").sees("  waiting").press("Escape").sees(idle)
	p.send("/probe do crash").sees("the probe broke", idle).send("/image a fox").sees("needs the media plugin", idle)
}

func TestTUIUnderAHarness(t *testing.T) {
	for name, b := range map[string]brain{"zcode": zcodeBrain(zcodeStandIn, "app-server"), "acp": acpStandIn()} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := harness(t, b)
			h.then(h.writes("a.txt", "new\n"), h.runs("touch ran"), router.Say("All finished."))
			p := openPane(h.World, 100, 50, "").send("work").sees(armed, "│ touch ran", "ask · "+name)
			p.send("y").sees("All finished.", "Write a.txt", "1 + new", idle).loses("private").send("/undo --force").sees("Undid turn 1", idle)
			h.Has("a.txt", e2e.Missing)
			h.Has("ran", e2e.Missing)
		})
	}
}
