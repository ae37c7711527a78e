package policy

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/z0g-dev/z0g/internal/gitrepo"
	"github.com/z0g-dev/z0g/internal/glob"
	"github.com/z0g-dev/z0g/internal/place"
)

// places sorts the disk into the kinds of place that the modes treat differently.
type places struct {
	project, workDir, home string
	ungrantable            bool
	started                time.Time
	// granted may be edited and readable read. Either opens what it holds of a secret folder.
	granted, readable []string
	secret, gitDirs   []string
	temporary         []string
	// globs holds each path rule's absolute patterns.
	globs sync.Map
}

func findPlaces(o Options) *places {
	p := &places{project: o.Project, workDir: o.WorkDir, started: o.started, ungrantable: Ungrantable(o.Project, o.UserHome), temporary: place.Temporary()}
	if homes := place.AllReal(o.UserHome); homes != nil {
		p.home = homes[0]
	}
	p.granted = slices.DeleteFunc(append(place.AllReal(o.AddDirs...), o.Project), func(dir string) bool { return Ungrantable(dir, p.home) })
	readable := slices.Concat(o.Readable, o.AddDirs, []string{o.Project})
	for _, cache := range place.Caches(p.home) {
		readable = append(readable, cache.Path)
	}
	p.readable = place.AllReal(readable...)
	p.secret = append(place.Credentials(p.home), place.AllReal(o.StateDir)...)
	own, common := gitrepo.Dirs(o.Project)
	p.gitDirs = place.AllReal(own, common)
	return p
}

// IsSecretName reports whether a file's name alone marks it as one that holds keys.
func IsSecretName(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	switch filepath.Ext(name) {
	case ".example", ".sample", ".template", ".dist", ".pub":
		return false
	case ".env", ".envrc", ".pem", ".key", ".p12", ".pfx", ".jks", ".keystore", ".tfstate",
		".netrc", ".npmrc", ".pypirc", ".pgpass", ".git-credentials", ".secret", ".mnemonic":
		return true
	}
	switch name {
	case "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "credentials.json", ".dev.vars":
		return true
	}
	return strings.HasPrefix(name, ".env.") || strings.HasPrefix(name, ".env-") || strings.HasPrefix(name, ".env_") || name == ".env~"
}

// IsSecret reports whether a real path holds keys, by its name or its folder.
func (p *Policy) IsSecret(path string) bool { return p.places().isSecret(path) }

// Hides reports whether a listing or search must leave a real path out: it is secret
// or a rule restricts reading it, and no rule or mode lets it be read unasked.
func (p *Policy) Hides(path string) bool { return p.newJudge().hides(path) }

func (j *judge) hides(path string) bool {
	if verdict, ok := j.restricted("read", path); ok {
		return verdict.Decision == Deny || j.mode != Unrestricted
	}
	return j.isSecret(path) && j.mode != Unrestricted && j.find(Allow, "read", path) == nil
}

func (p *places) isSecret(path string) bool {
	if IsSecretName(path) || strings.HasPrefix(path, "/proc/") && (strings.HasSuffix(path, "/environ") || strings.HasSuffix(path, "/mem")) {
		return true
	}
	return slices.ContainsFunc(p.secret, func(secret string) bool {
		// Some file systems ignore case.
		return len(path) >= len(secret) && (len(path) == len(secret) || path[len(secret)] == '/') && strings.EqualFold(path[:len(secret)], secret) &&
			!slices.ContainsFunc(p.readable, func(open string) bool { return place.Branch(open, secret) != "" && place.Under(path, open) })
	})
}

// isProtected reports whether editing a path could make git or z0g run something.
func (p *places) isProtected(path string) bool {
	if slices.ContainsFunc(p.gitDirs, func(dir string) bool { return place.Under(path, dir) && !place.Under(p.project, dir) }) {
		return true
	}
	names := strings.ToLower("/" + p.show(path) + "/")
	return strings.Contains(names, "/.git/") || strings.Contains(names, "/.z0g/")
}

// isTemporary leaves out the neighbours of a project or home that lies in a temporary folder.
func (p *places) isTemporary(path string) bool {
	return slices.ContainsFunc(p.temporary, func(dir string) bool {
		return place.Under(path, dir) && !place.Under(path, place.Branch(p.project, dir)) && !place.Under(path, place.Branch(p.home, dir)) && dir != p.home
	})
}

func (j *judge) read(path string) Verdict {
	verdict, ruled := j.restricted("read", path)
	switch {
	case ruled:
	case j.isSecret(path):
		verdict = j.unlessAllowed("read", path, "it reads "+j.show(path)+", which may hold secrets")
	case !place.UnderAny(path, j.readable) && !j.isTemporary(path) && path != "/dev/null":
		verdict = j.unlessAllowed("read", path, "it reads "+path+", outside the project")
	}
	verdict.ReadOnly = true
	return verdict
}

func (j *judge) edit(path string) Verdict {
	verdict, ruled := j.restricted("edit", path)
	// An edit shows what it replaces, so what must not be read must not be edited.
	if unreadable, ok := j.restricted("read", path); ok && unreadable.Decision > verdict.Decision {
		verdict, ruled = unreadable, true
	}
	reason := "it edits " + j.show(path)
	switch {
	case verdict.Decision == Deny:
		return verdict
	case j.mode == Plan:
		return deniedInPlan(reason)
	case ruled:
		return verdict
	case j.isSecret(path):
		return j.unlessAllowed("edit", path, reason+", which may hold secrets")
	case j.isProtected(path):
		return j.unlessAllowed("edit", path, reason+", which can make git or z0g run programs")
	case place.UnderAny(path, j.granted):
		return Verdict{}
	case place.Under(path, j.project):
		return j.unlessAllowed("edit", path, reason+", and "+j.project+" is too wide to be a project")
	}
	return j.unlessAllowed("edit", path, reason+", outside the project")
}

func (j *judge) unlessAllowed(kind, path, reason string) Verdict {
	if j.find(Allow, kind, path) != nil {
		return Verdict{Approved: true}
	}
	return Verdict{Decision: Confirm, Reason: reason, Grants: []string{kind + ":" + escapeGlob(j.show(path))}}
}

func (p *places) show(path string) string {
	if path == p.project {
		return "."
	}
	if rest := strings.TrimPrefix(path, p.project+"/"); !strings.HasPrefix(rest, "~") {
		return rest
	}
	return path
}

func (j *judge) matchesPath(r *rule, decision Decision, path string) bool {
	globs, ok := j.globs.Load(r)
	if !ok {
		// The rule was checked when it was added.
		patterns, _ := glob.Expand(r.pattern)
		var absolute []string
		for _, pattern := range patterns {
			absolute = append(absolute, j.absoluteGlobs(pattern, decision)...)
		}
		if decision != Allow {
			for i, glob := range absolute {
				absolute[i] = fold(glob)
			}
		}
		globs, _ = j.globs.LoadOrStore(r, slices.Compact(slices.Sorted(slices.Values(absolute))))
	}
	if decision != Allow {
		path = fold(path)
	}
	return slices.ContainsFunc(globs.([]string), func(glob string) bool {
		if !doublestar.MatchUnvalidated(glob, path) {
			return false
		}
		// A wide allow rule such as edit:** does not open what it does not name.
		named := strings.TrimRight(strings.TrimSuffix(glob, "/**"), "*")
		return decision != Allow || (!j.isSecret(path) || j.isSecret(named)) && (r.kind == "read" || !j.isProtected(path) || j.isProtected(named))
	})
}

// absoluteGlobs anchors a pattern, and lets a folder stand for all that is in it.
func (p *places) absoluteGlobs(pattern string, decision Decision) (globs []string) {
	for _, glob := range p.anchored(filepath.Clean(pattern+"/."), decision) {
		globs = append(globs, glob)
		// A link in the project is not the user's word, so it may narrow rights but not widen them.
		base, rest := doublestar.SplitPattern(glob + "/**")
		if resolved, err := place.Real(base); err == nil && (decision != Allow || !place.Under(base, p.project)) {
			globs = append(globs, strings.TrimSuffix(filepath.Join(escapeGlob(resolved), rest), "/**"))
		}
	}
	for _, glob := range globs {
		globs = append(globs, strings.TrimSuffix(glob, "/")+"/**")
	}
	return globs
}

// anchored starts a pattern at the project and, in a rule that restricts, wherever else it may be meant to start.
func (p *places) anchored(pattern string, decision Decision) []string {
	globs := []string{filepath.Clean(place.Expand(pattern, escapeGlob(p.project), escapeGlob(p.home)))}
	switch first, _, nested := strings.Cut(pattern, "/"); {
	case decision == Allow || among(first, "~ ."):
	case first == "**" || !nested && first != "..":
		for _, root := range append([]string{p.project}, p.granted...) {
			globs = append(globs, filepath.Join(escapeGlob(root), "**", pattern))
		}
	default:
		// As in .gitignore, a first slash may mean the project's root.
		globs = append(globs, filepath.Join(escapeGlob(p.project), pattern), filepath.Join(escapeGlob(p.workDir), pattern))
	}
	return globs
}
