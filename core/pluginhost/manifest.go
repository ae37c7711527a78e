package pluginhost

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/internal/wire"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	describeTimeout = 10 * time.Second
	maxManifest     = 4 << 20
)

// describe runs the executable for its manifest, with none of the user's secrets.
func describe(path string) (pluginapi.Manifest, error) {
	ctx, cancel := context.WithTimeout(context.Background(), describeTimeout)
	defer cancel()
	stdout, stderr := &capped{full: cancel}, &bounded.Tail{Size: keptOutput}
	cmd := exec.CommandContext(ctx, path, "describe")
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = filepath.Dir(path), environ(nil), stdout, stderr
	cmd.SysProcAttr, cmd.WaitDelay = &syscall.SysProcAttr{Setsid: true}, pipeDelay
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

	var manifest pluginapi.Manifest
	switch err := cmd.Run(); {
	case len(stdout.data) > maxManifest:
		return manifest, fmt.Errorf("`describe` printed over %d MB", maxManifest>>20)
	case ctx.Err() != nil:
		return manifest, fmt.Errorf("`describe` did not end within %s", describeTimeout)
	case errors.Is(err, syscall.ENOEXEC):
		return manifest, errors.New("it is no program for this system, nor a script that starts with #!: add a build for this system, or the folder of its Go source")
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return manifest, fmt.Errorf("`describe` failed: %w%s", err, quote(stderr))
	}
	return parseManifest(stdout.data)
}

// parseManifest tolerates lines before the manifest: libraries and wrappers print them.
func parseManifest(printed []byte) (manifest pluginapi.Manifest, err error) {
	start := bytes.Index(append([]byte("\n"), printed...), []byte("\n{"))
	if start < 0 {
		return manifest, fmt.Errorf("`describe` printed no manifest, only %.200q", printed)
	}
	if err := json.NewDecoder(bytes.NewReader(printed[start:])).Decode(&manifest); err != nil {
		return manifest, fmt.Errorf("its manifest is malformed: %w", err)
	}
	return manifest, validate(manifest)
}

// capped collects output, and calls full once there is too much.
type capped struct {
	data []byte
	full func()
}

func (c *capped) Write(data []byte) (int, error) {
	if len(c.data) > maxManifest {
		c.full()
	} else {
		c.data = append(c.data, data...)
	}
	return len(data), nil
}

func spoken(m pluginapi.Manifest) error {
	if major, _, _ := strings.Cut(m.Protocol, "."); major != strconv.Itoa(wire.Major) {
		return fmt.Errorf("it speaks protocol %q and this z0g speaks %s: update the older of the two", m.Protocol, wire.Version)
	}
	return nil
}

func validate(m pluginapi.Manifest) error {
	if err := spoken(m); err != nil {
		return err
	}
	var faults []string
	fault := func(format string, args ...any) { faults = append(faults, fmt.Sprintf(format, args...)) }
	seen := map[[2]string]bool{}
	name := func(kind, name string, valid func(string) bool) {
		if !valid(name) {
			fault("%q is no name for a %s: %s", name, kind, nameRule)
		} else if seen[[2]string{kind, name}] {
			fault("it has the %s %q twice", kind, name)
		}
		seen[[2]string{kind, name}] = true
	}

	name("plugin", m.Name, validName)
	for _, t := range m.Tools {
		name("tool", t.Name, func(name string) bool { return validName(strings.ToLower(name)) })
		if !knownEffect(t.Effect) {
			fault("the tool %s has the unknown effect %q", t.Name, t.Effect)
		}
		if err := checkSchema(t.Schema); err != nil {
			fault("the schema of the tool %s: %v", t.Name, err)
		}
	}
	var commands func(parent string, specs []pluginapi.CommandSpec)
	commands = func(parent string, specs []pluginapi.CommandSpec) {
		for _, c := range specs {
			name(parent+"command", c.Name, validName)
			for _, flag := range c.Flags {
				name(parent+c.Name+" flag", flag.Name, validName)
			}
			commands(parent+c.Name+" ", c.Subcommands)
		}
	}
	commands("", m.Commands)
	for _, skill := range m.Skills {
		name("skill", skill.Name, validName)
	}
	for _, harness := range m.Harnesses {
		for _, alias := range namesOf(harness) {
			name("harness", alias, validName)
		}
	}
	for _, transport := range m.Transports {
		name("transport", transport.Name, validName)
	}
	for _, variable := range slices.Concat(m.Secrets, m.Variables) {
		if prefix := strings.TrimSuffix(variable, "*"); prefix == "" || strings.ContainsAny(prefix, "*= \n") {
			fault("%q is not a variable's name, or a prefix and a *", variable)
		}
	}
	if slices.Contains(m.Hooks, wire.Watch) && len(m.Watched) == 0 {
		fault("it has a watch hook but watches no kind of event")
	}
	if len(faults) > 0 {
		return errors.New(strings.Join(faults, "; "))
	}
	return nil
}

func checkSchema(raw json.RawMessage) error {
	schema, err := parseSchema(raw)
	if err != nil {
		return err
	}
	if schema.Type != "object" {
		return errors.New(`its type must be "object"`)
	}
	_, err = schema.Resolve(nil)
	return err
}

func knownEffect(effect pluginapi.Effect) bool {
	switch effect {
	case pluginapi.Undeclared, pluginapi.Harmless, pluginapi.Reads, pluginapi.Edits, pluginapi.Runs,
		pluginapi.Web, pluginapi.PrivateNet, pluginapi.Spends, pluginapi.Paid:
		return true
	}
	return false
}

const nameRule = "use up to 64 lower-case letters, digits, - and _, and start with a letter or digit"

func validName(name string) bool {
	return name != "" && len(name) <= 64 && name[0] != '-' && name[0] != '_' &&
		strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") == ""
}

func namesOf(offer pluginapi.Offer) []string { return append([]string{offer.Name}, offer.Aliases...) }
