//go:build linux

package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/core/session"
)

// place is a project and a home of some size, with the z0g that works there.
type place struct {
	*lab
	agent
	dir, url string
}

// column is one way through a tour.
type column struct {
	name  string
	scale int
	drive driver
	chat  bool
}

// timeCommands times every command on three sizes of input, and on the middle one through each interface.
func (l *lab) timeCommands(s *services) error {
	p, err := l.table(s, tour, []column{
		{"small", 1, asCommand(), false}, {"large", 100, asCommand(), false}, {"--json", 100, asCommand("--json"), false},
		{"TUI", 100, onTerminal, true}, {"ACP", 100, overACP("long-1"), true}, {"10× large", 1000, asCommand(), false},
	})
	if err != nil {
		return err
	}
	return p.untimed("")
}

// table prints a tour's times, and returns the last place that it furnished.
func (l *lab) table(s *services, tour func(scale int) []command, columns []column) (p place, err error) {
	header, rows := []string{"ms"}, make([][]string, len(tour(1)))
	for n, column := range columns {
		if header = append(header, column.name); n == 0 || column.scale != columns[n-1].scale {
			if p, err = l.furnish(s, column.scale); err != nil {
				return p, err
			}
		}
		times, err := p.tours(tour(column.scale), column.drive, column.chat)
		if err != nil {
			return p, fmt.Errorf("%s: %w", column.name, err)
		}
		for i := range rows {
			if rows[i] = append(rows[i], ""); len(times[i]) > 0 {
				rows[i][n] = figure(median(times[i]))
			}
		}
	}
	printHeader(header...)
	for i, c := range tour(1) {
		printRow(append([]string{c.line}, rows[i]...)...)
	}
	return p, nil
}

// furnish makes 10 files, 10 chats and a skill for each unit of scale, and a chat of 100 messages for each, which then changes every file.
func (l *lab) furnish(s *services, scale int) (place, error) {
	p := place{lab: l, agent: l.withPlugins(s), dir: filepath.Join(l.scratch, "tour/project"), url: s.URL}
	p.command = []string{p.command[0], "--auto", "--yes", "--resume=long-1"}
	p.env = append(p.env, "ZOG_CONTEXT_WINDOW=100000000", "QUOTE="+s.quote, "SOURCE="+l.source, "PATH="+filepath.Dir(p.command[0])+":"+os.Getenv("PATH"))
	if err := sh(l.scratch, `rm -rf tour "$0"; mkdir -p tour/project; cd tour/project; printf 'test:\n\ttrue\n' > Makefile; `+files(10*scale, `d" int(i / 100) "`)+skills(scale)+commitAll, l.home(p.agent)); err != nil {
		return p, err
	}
	if _, err := p.bash("z0g look"); err != nil {
		return p, err
	}
	found, _ := filepath.Glob(filepath.Join(l.home(p.agent), ".z0gcode/projects/*"))
	store := session.StoreIn(strings.Join(found, ""))
	err := writeChat(store, "long-1", 100*scale)
	for i := 1; i < 10*scale && err == nil; i++ {
		err = writeChat(store, fmt.Sprint("chat-", i), 8)
	}
	if err == nil {
		_, err = p.bash(`ZOG_BASE_URL=` + s.provider + ` z0g --auto --resume long-1 "change all"; rm -rf ../../saved; mkdir ../../saved; cp -a "$HOME" ../../saved/home; cp -a .. ../../saved/tour`)
	}
	return p, err
}

// tours makes each run from the same start, and returns each command's times.
func (p place) tours(commands []command, drive driver, chat bool) ([][]float64, error) {
	oracle, err := p.prepare(context.Background(), p.agent, p.scratch, p.url)
	if err != nil {
		return nil, err
	}
	oracle.Args, oracle.Env = []string{"z0g", "oracle", "serve"}, append(oracle.Env, asOracle)
	if err := oracle.Start(); err != nil {
		return nil, err
	}
	defer stop(oracle)
	times := make([][]float64, len(commands))
	for range p.runs {
		if err := sh(p.scratch, `rm -rf tour "$0"; cp -a saved/tour .; cp -a saved/home "$0"; git -C tour/project status; sync`, p.home(p.agent)); err != nil {
			return nil, err
		}
		for i, c := range commands {
			if chat && c.terminalOnly {
				continue
			}
			took, err := p.time(c, drive, chat)
			if err != nil {
				return nil, fmt.Errorf("z0g %s: %w", c.line, err)
			}
			times[i] = append(times[i], took)
		}
	}
	return times, nil
}

func (p place) time(c command, drive driver, chat bool) (float64, error) {
	x, err := p.bash(c.before)
	ctx, cancel := context.WithTimeout(context.Background(), runLimit)
	defer cancel()
	cmd, prepareErr := p.prepare(ctx, p.agent, p.dir, p.url)
	if err = cmp.Or(err, prepareErr); err != nil {
		return 0, err
	}
	j := &job{text: strings.ReplaceAll(c.line, "$X", x), last: c.want, serves: c.serves, keys: c.keys}
	if chat {
		j.text = "/" + strings.TrimPrefix(j.text, "/")
	}
	if c.env != "" {
		cmd.Env = append(cmd.Env, strings.Split(strings.ReplaceAll(c.env, "$X", x), "\n")...)
	}
	output, err := drive(cmd, j)
	if err == nil && !bytes.Contains(output, []byte(j.last)) {
		err = fmt.Errorf("it did not say %q", c.want)
	}
	if err != nil {
		return 0, fmt.Errorf("%w\n%s", err, output[max(0, len(output)-600):])
	}
	return ms(j.done.Sub(j.sent)), nil
}

// bash runs a line of set-up with z0g's home and settings, and returns its output.
func (p place) bash(line string) (string, error) {
	shell := p.agent
	shell.command = []string{"/bin/bash", "-ec", line}
	cmd, err := p.prepare(context.Background(), shell, p.dir, p.url)
	if err != nil {
		return "", err
	}
	output, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w\n%s", line, err, failed.Stderr)
	}
	return strings.TrimSpace(string(output)), err
}

// untimed fails if a command under parent is not on the tour. serve is left to the cases that go through it.
func (p place) untimed(parent string) error {
	help, err := p.bash("z0g " + parent + "--help | sed -n '/^Available Commands/,/^$/s/^  \\([a-z]*\\) .*/\\1/p'")
	if help == "" && !slices.ContainsFunc(tour(1), func(c command) bool { return strings.HasPrefix(c.line+" ", parent) }) {
		return cmp.Or(err, fmt.Errorf("z0g %sis not timed: add it to the tour", parent))
	}
	for name := range strings.FieldsSeq(help) {
		if name != "serve" && name != "completion" {
			err = cmp.Or(err, p.untimed(parent+name+" "))
		}
	}
	return err
}
