package policy

import (
	"cmp"
	"slices"
	"strings"
)

// part is one simple command of a command line, and what it was found to do.
type part struct {
	// forms are its texts that an allow rule may match, the one to offer first.
	forms []string
	// aliases are further texts that deny and ask rules match, such as the program without its folder.
	aliases []string
	// grant is a pattern for commands like it, if a wider one than its text is safe to offer.
	grant string
	// acts says why the part may do more than read, and final why undo could not take that back.
	acts, final string
	// paths are the verdicts on the files that it names, and redirects those on the files after > and <.
	paths, redirects []Verdict
	// lost are the files and folders that it was found to destroy.
	lost []string
}

// command judges every part of a command line. The strictest verdict stands.
func (j *judge) command(line string, unconfined bool) Verdict {
	named := j.toolAllowed || j.names(line)
	verdict, _ := j.restricted("bash", line)
	verdict.ReadOnly = true
	byRule, byMode, grantable := false, false, verdict.Decision == Allow
	for _, part := range j.parts(line) {
		judged := j.part(part, named)
		if judged.Decision > verdict.Decision {
			verdict.Decision, verdict.Reason = judged.Decision, judged.Reason
		}
		for _, grant := range judged.Grants {
			if !slices.Contains(verdict.Grants, grant) {
				verdict.Grants = append(verdict.Grants, grant)
			}
		}
		grantable = grantable && (judged.Decision == Allow || judged.Grants != nil)
		verdict.ReadOnly = verdict.ReadOnly && judged.ReadOnly
		byRule = byRule || judged.Approved
		byMode = byMode || !judged.Approved && !judged.ReadOnly
	}
	verdict.Approved = verdict.Decision == Allow && byRule && !byMode
	if unconfined && !verdict.Approved && verdict.Decision != Deny {
		const reason = "it asks to run outside the sandbox"
		if j.mode == Plan {
			return deniedInPlan(reason)
		}
		if verdict.Approved = named && verdict.Decision == Allow; !verdict.Approved {
			verdict.Decision, verdict.Reason = Confirm, cmp.Or(verdict.Reason, reason)
			verdict.Grants = []string{"bash:" + escapeCommand(line)}
		}
	}
	if !grantable || verdict.Decision != Confirm || slices.ContainsFunc(verdict.Grants, func(g string) bool { return strings.Contains(g, "\n") }) {
		verdict.Grants = nil
	}
	return verdict
}

// names reports whether an allow rule gives one of these texts in full, or allows any command.
func (j *judge) names(texts ...string) bool {
	return slices.ContainsFunc(j.lists[Allow], func(r *rule) bool {
		pieces := splitAtStars(r.pattern)
		return r.kind == "bash" && (r.pattern == "*" || len(pieces) == 1 && slices.Contains(texts, pieces[0]))
	})
}

// part judges one part of a line. With named, a rule names the whole line.
func (j *judge) part(p *part, named bool) Verdict {
	verdict, _ := j.restricted("bash", slices.Concat(p.forms, p.aliases)...)
	verdict.ReadOnly = p.acts == ""
	ungrantable := verdict.Decision != Allow
	raise := func(other Verdict) {
		if other.Decision > verdict.Decision {
			verdict.Decision, verdict.Reason = other.Decision, other.Reason
		}
		verdict.Grants = append(verdict.Grants, other.Grants...)
		ungrantable = ungrantable || other.Decision != Allow && other.Grants == nil
	}
	allowed := named || j.find(Allow, "bash", p.forms...) != nil
	// A rule with a * vouches for a program, not for every file that it may be given.
	// Its forms leave out its redirections, so only a rule for the whole line names those.
	namesPaths := j.names(p.forms...)
	for i, path := range slices.Concat(p.paths, p.redirects) {
		if (named || namesPaths && i < len(p.paths)) && path.Grants != nil {
			path = Verdict{Approved: true}
		}
		raise(path)
		verdict.Approved = verdict.Approved || path.Approved && verdict.ReadOnly
	}
	var grants []string
	if p.grant != "" && p.final == "" {
		grants = []string{"bash:" + p.grant}
	} else if p.forms != nil {
		grants = []string{"bash:" + escapeCommand(p.forms[0])}
	}
	switch {
	case p.acts != "" && j.mode == Plan:
		raise(deniedInPlan(p.acts))
	case allowed:
		verdict.Approved = verdict.Approved || p.acts != "" || j.ungrantable
	case p.final != "":
		raise(Verdict{Decision: Confirm, Reason: p.final + ", which undo cannot take back", Grants: grants})
	case p.acts != "" && (j.mode == Ask || j.ungrantable):
		raise(Verdict{Decision: Confirm, Reason: p.acts, Grants: grants})
	}
	if ungrantable {
		verdict.Grants = nil
	}
	return verdict
}
