package policy

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/z0g-dev/z0g/internal/ignore"
	"github.com/z0g-dev/z0g/internal/place"
	"github.com/z0g-dev/z0g/pluginapi"
)

// OutsideSandbox, as the Detail of an action that runs a command, asks to run it
// unconfined. That takes the user's approval in every mode but unrestricted.
const OutsideSandbox = "This command asks to run outside the sandbox."

// ClaimsReadOnly, as the Detail of an undeclared action, passes on a server's own word.
// It counts only in plan mode, and only for a tool that the user's rule allows.
const ClaimsReadOnly = "Its server says that it only reads."

// ParseMode returns the mode of a name.
func ParseMode(name string) (Mode, error) {
	if mode := Mode(name); slices.Contains([]Mode{Plan, Ask, Auto, Unrestricted}, mode) {
		return mode, nil
	}
	return "", fmt.Errorf("%q is not a mode: use ask, auto or plan", name)
}

// Options are what a policy is made from. Paths are absolute.
type Options struct {
	// Mode is Ask when empty.
	Mode             Mode
	Deny, Ask, Allow []string
	Project, WorkDir string
	AddDirs          []string
	// Readable are further folders that may be read, such as those of skills.
	Readable []string
	UserHome string
	// StateDir is z0g's own folder, which is secret.
	StateDir string
	// started is when the run began. Files made since are taken for its own.
	started time.Time
}

// Policy judges actions. It is safe for concurrent use.
type Policy struct {
	options Options
	rules   *rules
	places  func() *places
	repos   repositories

	mu   sync.Mutex
	mode Mode
}

// New returns a policy, or an error that names a malformed rule.
func New(options Options) (*Policy, error) {
	mode, err := ParseMode(string(cmp.Or(options.Mode, Ask)))
	if err != nil {
		return nil, err
	}
	set := &rules{}
	for decision, texts := range [][]string{Allow: options.Allow, Confirm: options.Ask, Deny: options.Deny} {
		for _, text := range texts {
			if err := set.add(Decision(decision), text); err != nil {
				return nil, err
			}
		}
	}
	options.started = time.Now()
	return newPolicy(options, set, mode), nil
}

func newPolicy(options Options, set *rules, mode Mode) *Policy {
	options.WorkDir = cmp.Or(options.WorkDir, options.Project)
	return &Policy{options: options, rules: set, mode: mode, places: sync.OnceValue(func() *places { return findPlaces(options) })}
}

// Within returns a policy with the same rules, now and later, for a subagent that
// works in another folder or mode.
func (p *Policy) Within(project, workDir string, mode Mode) *Policy {
	options := p.options
	options.Project, options.WorkDir = project, workDir
	return newPolicy(options, p.rules, mode)
}

// Mode returns the present mode.
func (p *Policy) Mode() Mode {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.mode
}

// SetMode changes the mode.
func (p *Policy) SetMode(mode Mode) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.mode = mode
}

// Grant adds allow rules.
func (p *Policy) Grant(rules ...string) {
	for _, text := range rules {
		// A malformed rule allows nothing, which is the safe outcome.
		_ = p.rules.add(Allow, text)
	}
}

// Ungrantable reports whether a folder is too wide to be handed over as a project:
// the user's home, or one that holds it at the top of the disk.
func Ungrantable(project, userHome string) bool {
	return project == "/" || slices.ContainsFunc(place.AllReal(userHome), func(home string) bool {
		return project == home || filepath.Dir(home) == project && (project == "/home" || project == "/Users")
	})
}

// Judge decides on one action. Deny rules come first, then what plan mode denies,
// ask rules, allow rules, and last the mode.
func (p *Policy) Judge(action pluginapi.Action) Verdict {
	j := p.newJudge()
	j.toolAllowed = j.find(Allow, "tool", action.Tool) != nil
	verdict := j.action(action)
	if ruled, ok := j.restricted("tool", action.Tool); ok && ruled.Decision >= verdict.Decision {
		ruled.ReadOnly = verdict.ReadOnly
		verdict = ruled
	}
	if j.mode == Unrestricted && verdict.Decision != Deny {
		return Verdict{Approved: true, ReadOnly: verdict.ReadOnly}
	}
	return verdict
}

// judge holds the mode and rules still for one judgement.
type judge struct {
	*places
	mode        Mode
	lists       [3][]*rule
	repos       *repositories
	toolAllowed bool
	// The rest is what reading a command line has met so far.
	steps    int
	deadline time.Time
	ignores  map[string]*ignore.Tree
	lastFind findCall
	// staging are the git commands that stage, commit or stash files.
	staging []gitCall
}

func (p *Policy) newJudge() *judge {
	return &judge{places: p.places(), mode: p.Mode(), lists: p.rules.current(), repos: &p.repos}
}

func (j *judge) action(action pluginapi.Action) Verdict {
	var grants []string
	if action.Tool != "" {
		grants = []string{"tool:" + escapeGlob(action.Tool)}
	}
	switch action.Effect {
	case pluginapi.Harmless:
		return Verdict{ReadOnly: true}
	case pluginapi.Reads:
		return j.read(j.target(action))
	case pluginapi.Edits:
		return j.edit(j.target(action))
	case pluginapi.Web, pluginapi.PrivateNet:
		return j.web(action, grants)
	case pluginapi.Runs:
		if action.Target != "" {
			return j.command(action.Target, action.Detail == OutsideSandbox)
		}
		return j.byMode("it runs a command", grants)
	case pluginapi.Spends:
		// No "always" is offered, since each payment has its own cost.
		return j.byMode("it spends or publishes", nil)
	case pluginapi.Paid:
		return j.byMode("it is billed to your account", grants)
	}
	if j.mode == Plan && j.toolAllowed && action.Detail == ClaimsReadOnly {
		return Verdict{Approved: true}
	}
	return j.byMode("it does not declare what it does", grants)
}

func (j *judge) target(action pluginapi.Action) string {
	if action.Target == "" {
		return j.project
	}
	return filepath.Clean(place.Expand(action.Target, j.workDir, j.home))
}

// byMode judges what plan mode denies, ask mode asks about and auto mode runs.
func (j *judge) byMode(reason string, grants []string) Verdict {
	switch {
	case j.mode == Plan:
		return deniedInPlan(reason)
	case j.toolAllowed:
		return Verdict{Approved: true}
	case j.mode == Ask:
		return Verdict{Decision: Confirm, Reason: reason, Grants: grants}
	}
	return Verdict{}
}

func deniedInPlan(reason string) Verdict {
	return Verdict{Decision: Deny, Reason: reason + ", and plan mode changes nothing"}
}

// restricted applies the deny and ask rules of one kind to the forms of a subject.
func (j *judge) restricted(kind string, subjects ...string) (Verdict, bool) {
	if r := j.find(Deny, kind, subjects...); r != nil {
		return Verdict{Decision: Deny, Reason: "the rule " + r.text + " denies it"}, true
	}
	if r := j.find(Confirm, kind, subjects...); r != nil {
		return Verdict{Decision: Confirm, Reason: "the rule " + r.text + " asks for it"}, true
	}
	return Verdict{}, false
}
