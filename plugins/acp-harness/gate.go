package acp

import (
	"cmp"
	"crypto/rand"
	"os"

	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

// gateScript is the shell that opencode is given. opencode does not ask about a line that
// calls no program, such as "> ~/.bashrc", so the gate runs only the lines that were approved.
const gateScript = `#!/bin/sh
for approved in "${0%/*}"/../*/*.approved; do
	[ "$(cat "$approved" 2>/dev/null && echo .)" = "$2." ] && SHELL=$(command -v bash) exec bash "$@"
done
echo "z0g was not asked about this line, so it did not run: put a program in it, such as true" >&2
exit 126
`

// gate returns the variable that makes the gate the agent's shell.
func gate(t *harness.Turn) (string, error) {
	path, err := t.Cache("bash", []byte(gateScript))
	return "SHELL=" + path, cmp.Or(err, os.Chmod(path, 0o700))
}

// openGate lets an approved call's command through, until the call has finished.
func (l *listener) openGate(call *toolCall) (err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if command := call.command(); l.gated && command != "" {
		call.approval, err = l.turn.Cache(rand.Text()+".approved", []byte(command))
	}
	return err
}
