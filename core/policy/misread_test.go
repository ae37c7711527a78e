package policy

import (
	"os"
	"os/exec"
	"testing"
)

func TestACommandThatOnlyBashSeesIsNotRunUnasked(t *testing.T) {
	_, options := world(t)
	options.Allow = []string{"bash:echo *", "bash:cat *"}
	p := mustNew(t, options)
	for _, line := range []string{
		"ls # all \\\ntouch x", "echo \"$\\\n(touch x)\"", "cat <<E\n$\\\n(touch x)\nE", "cat <<E\n\\\nE\ntouch x\nE", "cat <<E\nE\\\n\ntouch x\nE",
		"cat <<'E'F\n \\\nEF\ntouch x\nEF", "cat <<ls\n$?ls\necho '$(touch x)'\nls", "cat <<E\n$(echo '\nE\ntouch x\n')\nE",
		"echo $(cat <<E\nE);touch x\nE\n)", "echo `echo $$#;touch x`", "[[ a =~ (<(touch x)) ]]", "!(touch x)", `echo "${a:-'$(touch x)'}"`, "echo ${a:-<(touch x)}", "echo $(('$(touch x)'))",
		"echo >&'$(touch x)'", `echo 1>&\$\(touch\ x\)`, "a='$(touch x)'; echo >&\"$a\"",
	} {
		cmd := exec.Command("bash", "-c", line)
		cmd.Dir = t.TempDir()
		_, _ = cmd.CombinedOutput()
		if _, err := os.Stat(cmd.Dir + "/x"); err != nil {
			t.Errorf("%q: bash did not run the command", line)
		}
		if got, reason := inModes(p, runs(line)); got != "daa" {
			t.Errorf("%q: got %s%s", line, got, reason)
		}
	}
}

func TestACommandInAnOddPlaceIsJudged(t *testing.T) {
	_, options := world(t)
	options.Deny = []string{"bash:touch *"}
	p := mustNew(t, options)
	for _, line := range []string{"a=$(touch x) export b=1", "a=$(touch x) declare b", "echo $(echo ''#;touch x\n)", "cat <<E\n$(touch x)"} {
		if got, reason := inModes(p, runs(line)); got != "ddd" {
			t.Errorf("%q: got %s%s", line, got, reason)
		}
	}
	if got, reason := inModes(p, runs("PATH=/x export b=1")); got != "dar" {
		t.Errorf("got %s%s", got, reason)
	}
}

func TestJoinedLinesAndHereDocumentsAsPeopleWriteThemRun(t *testing.T) {
	_, options := world(t)
	p := mustNew(t, options)
	for _, line := range []string{
		"grep -n \"#1\" \\\n  a.txt && \\\n  ls # done", "echo 'a\\\n#b\\\n'", "cat <<'E'\n# a\\\nb\nE\nls", "cat <<E\nRUN a \\\n  b\nc\\\\\n$HOME\nE", "cat <<-\\E\n\ta\n\tE",
		"cat <<E\nE", "cat <<\"END OF IT\" | wc\n\né\nEND OF IT\n", "cat <<A <<B\na\nA\nb\nB", "[[ a =~ ^(a|b)$ ]]", "[[ a == '$(b)' ]]",
		"echo \"$(cat <<'E'\nFix `a` \\\nE\n)\"", "echo `ls`", "ls 2>&1 >&2 3>&-",
		"#!/bin/bash\necho $# ${#a} ${a##*/} $((10#$a)) a#b \"$a\"#b \"é$a#\";# c", "cat <<E\n# $a# b\nE", "[[ a =~ ^# ]]", "echo ${HOME:-$(echo '$(')}",
	} {
		if got, reason := inModes(p, runs(line)); got[2] != 'r' {
			t.Errorf("%q: got %s%s", line, got, reason)
		}
	}
}
