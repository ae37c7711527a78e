package builtin

import "github.com/z0g-dev/z0g/core/sandbox"

// guarding decides when the sandbox's guard looks at git's files: often enough to catch what
// sandboxed commands plant, and never across what the user or an approved command does.
// The shell's lock covers it.
type guarding struct {
	// confined are the sandboxed commands of which something may still be running.
	confined []*process
	guard    *sandbox.Guard
	// sweepDue is set from the end of a sandboxed command until Sweep, the next start or the turn's end.
	sweepDue bool
	// buried began before the first command that may have written since ignored folders were last searched.
	buried   *sandbox.Guard
	warnings []string
}

func (s *Shell) guardBefore(p *process) {
	if s.sweepDue = false; len(s.confined) > 0 {
		s.sweep()
	} else if p.confined {
		s.guard = s.options.Sandbox.Guard()
	}
	if !p.confined {
		s.sweepBuried()
	}
}

func (s *Shell) guardAfter(p *process) {
	switch s.sweepDue = p.confined; {
	case len(s.confined) == 0:
	case p.confined:
		s.sweep()
	default:
		// What an approved command did to the repository is the user's wish.
		s.guard = s.options.Sandbox.Guard()
		s.buried = s.guard
	}
}

// Sweep guards the repositories that the last command made, which only a scan of
// the tree brings to light. Call it right after that scan.
func (s *Shell) Sweep() (warnings []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.sweepDue {
		return nil
	}
	if s.sweepDue = false; s.buried == nil {
		s.buried = s.guard
	}
	return s.guard.SweepNew()
}

// SweepBuried guards the repositories inside ignored folders. That is too slow for each
// command, so it comes before one that runs outside the sandbox; call it at a turn's end too.
func (s *Shell) SweepBuried() (warnings []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.confined) > 0 {
		s.sweep()
	}
	s.sweepBuried()
	// A command that only read is followed by no scan. A later turn's would take the user's changes for its.
	s.sweepDue = false
	return s.takeWarnings()
}

func (g *guarding) sweep() {
	g.confined = stillRunning(g.confined)
	g.warnings = append(g.warnings, g.guard.Sweep()...)
}

func (g *guarding) sweepBuried() {
	if g.warnings = append(g.warnings, g.buried.SweepBuried()...); len(g.confined) == 0 {
		g.buried = nil
	}
}

func (g *guarding) takeWarnings() []string {
	warnings := g.warnings
	g.warnings = nil
	return warnings
}
