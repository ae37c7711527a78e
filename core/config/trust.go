package config

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/internal/place"
	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/internal/textfile"
)

// Claim is something in a project that would run a program, move an endpoint,
// supply a key, weaken privacy or widen rights.
type Claim struct {
	Path string
	// Text is what the user consents to, with secrets masked. For a file that runs
	// programs it is the very text that was hashed.
	Text string
	// Stops is set when the claim cannot be skipped: data would go somewhere unexpected, or a restriction would lapse.
	Stops   bool
	Trusted bool
	hash    string
	// holds are the records of restrictions that the project has lost, which consent removes.
	holds []string
}

type trustFile struct {
	// Hashes has the consented hash of each claim, by path.
	Hashes map[string]string `json:"hashes"`
	// Grants are the rules that the user answered "always" to.
	Grants []string `json:"grants"`
}

func trustPath(projectState string) string { return filepath.Join(projectState, "trust.json") }

func readTrust(projectState string) (trustFile, error) {
	var trust trustFile
	_, err := readObject(trustPath(projectState))
	if err == nil {
		err = textfile.ReadJSON(trustPath(projectState), &trust)
	}
	if os.IsNotExist(err) {
		return trust, nil
	}
	return trust, err
}

func (c *Config) claim(path, shown, content string, endpoint bool) bool {
	sum := sha256.Sum256([]byte(content))
	claim := Claim{Path: path, Text: shown, Stops: endpoint, hash: hex.EncodeToString(sum[:])}
	claim.Trusted = c.trust.Hashes[path] == claim.hash
	c.Claims = append(c.Claims, claim)
	return claim.Trusted
}

// screen takes out of a project's layer all that needs trust and does not have it.
func (c *Config) screen(layers []layer, at int) {
	l := layers[at]
	held := map[string]any{}
	for key, value := range l.settings {
		if setting, _ := Find(key); tightens(layers[:at], setting, value) {
			c.tightened = append(c.tightened, [2]string{key, l.source})
		} else if !setting.Harmless {
			held[key] = value
		}
	}
	for name, value := range l.variables {
		if name != keyVariable {
			held[name] = value
		}
	}

	var shown strings.Builder
	var matters, endpoint bool
	for _, name := range sortedKeys(held) {
		value, _ := json.Marshal(held[name])
		if redact.SecretName(name) {
			value = []byte(Mask(fmt.Sprint(held[name])))
		}
		fmt.Fprintf(&shown, "%s = %s\n", name, value)
		if !moot(layers, at, name, held[name]) {
			matters, endpoint = true, endpoint || movesEndpoint(name)
		}
	}
	content, _ := json.Marshal(held)
	if !matters {
		c.overridden = append(c.overridden, restrictionsOf(l)...)
	}
	if !matters || !c.claim(l.source, shown.String(), string(content), endpoint) {
		for name := range held {
			delete(l.settings, name)
			delete(l.variables, name)
		}
	}
	c.restrictions = append(c.restrictions, restrictionsOf(l)...)
}

// moot reports whether a project's value changes nothing: the user's own sources
// already give that value, or override it.
func moot(layers []layer, at int, name string, value any) bool {
	setting, _ := Find(name)
	for i, l := range slices.Backward(layers) {
		other, has := l.settings[name]
		if variable, ok := l.variables[name]; ok {
			other, has = variable, true
		}
		if has && !l.project {
			return i > at && !setting.Adds || reflect.DeepEqual(other, value)
		}
	}
	return false
}

func movesEndpoint(name string) bool {
	return slices.ContainsFunc([]string{"URL", "RPC", "INDEXER", "NETWORK"}, func(ending string) bool {
		return strings.HasSuffix(strings.ToUpper(name), ending) && name != "sandbox.network"
	})
}

// claimFiles notes the project's files that start programs.
func (c *Config) claimFiles() {
	paths := []string{c.ProjectFile("hooks.json"), c.ProjectFile("verify"), c.ProjectFile("mcp.json"), filepath.Join(c.Project, ".mcp.json")}
	for _, path := range paths {
		text, err := textfile.Read(path)
		switch {
		case os.IsNotExist(err):
		case err != nil:
			c.Warnings = append(c.Warnings, "skipped "+err.Error())
		case !place.Under(realPath(path), c.Project):
			c.Warnings = append(c.Warnings, fmt.Sprintf("skipped %s: it links outside the project", c.Show(path)))
		case strings.TrimSpace(text) != "":
			if c.claim(path, text, text, false) && filepath.Base(path) == "hooks.json" {
				c.restrictions = append(c.restrictions, fmt.Sprintf("%s: the hooks with the hash %.8x", path, sha256.Sum256([]byte(text))))
			}
		}
	}
	if dir := c.ProjectFile("plugins"); dir != "" {
		if listing := checksums(dir); listing != "" {
			c.claim(dir, listing, listing, false)
		}
	}
}

func checksums(dir string) string {
	var listing strings.Builder
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		hash := sha256.New()
		file, err := os.Open(path)
		if err == nil {
			_, err = io.Copy(hash, file)
			file.Close()
		}
		fmt.Fprintf(&listing, "%s  sha256 %x\n", entry.Name(), hash.Sum(nil))
		if err != nil {
			fmt.Fprintf(&listing, "  (%v)\n", err)
		}
	}
	return listing.String()
}

// Claim returns the claim of a path, such as one from [Places.ProjectFile].
func (c *Config) Claim(path string) (Claim, bool) {
	for _, claim := range c.Claims {
		if claim.Path == path {
			return claim, true
		}
	}
	return Claim{}, false
}

// Untrusted returns the claims that still wait for consent.
func (c *Config) Untrusted() []Claim {
	return slices.DeleteFunc(slices.Clone(c.Claims), func(claim Claim) bool { return claim.Trusted })
}

// CheckSafe fails if work could go somewhere that the user does not expect: the
// project moves an endpoint or drops a restriction without trust, or a file that may hold an endpoint or
// a deny rule cannot be read.
func (c *Config) CheckSafe() error {
	if c.Broken != nil {
		return c.Broken
	}
	for _, claim := range c.Untrusted() {
		if claim.holds != nil {
			return fmt.Errorf("nothing was sent, since %sPut them back, as z0g undo may, or run z0g trust to go on without them", claim.Text)
		}
		if claim.Stops {
			return fmt.Errorf("%s moves an endpoint, and you have not trusted it, so nothing was sent:\n%sRun z0g trust to accept this, or remove the line", c.Show(claim.Path), claim.Text)
		}
	}
	return nil
}

// Trust records consent to the claims as they are now. It takes effect at the next [Load].
func (c *Config) Trust(claims ...Claim) error {
	return EditJSON(trustPath(c.ProjectState), func(tree map[string]any) error {
		hashes, _ := tree["hashes"].(map[string]any)
		if hashes == nil {
			hashes = map[string]any{}
		}
		for _, claim := range claims {
			if claim.holds == nil {
				hashes[claim.Path] = claim.hash
			}
			for _, hold := range claim.holds {
				os.Remove(hold)
			}
		}
		tree["hashes"] = hashes
		return nil
	})
}

// Distrust forgets every consent and grant for this project.
func (p Places) Distrust() error { return os.RemoveAll(trustPath(p.ProjectState)) }

// Grants returns the rules that the user had allowed for this project at [Load].
func (c *Config) Grants() []string { return c.trust.Grants }

// SaveGrants allows rules for this project from now on.
func (p Places) SaveGrants(rules []string) error {
	return EditJSON(trustPath(p.ProjectState), func(tree map[string]any) error {
		for _, rule := range rules {
			setMember(tree, "grants", rule, true)
		}
		return nil
	})
}
