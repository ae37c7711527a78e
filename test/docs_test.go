package test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the docs")

// keepsInStep checks the part of a page between <!-- NAME --> and <!-- end -->.
func keepsInStep(w *e2e.World, page, name, want string) {
	w.T.Helper()
	path := filepath.Join(e2e.Root(w.T), "docs", page)
	before, rest, found := strings.Cut(w.Read(path), "<!-- "+name+" -->\n")
	got, after, _ := strings.Cut(rest, "<!-- end -->")
	if found && *update {
		w.Write(path, before+"<!-- "+name+" -->\n"+want+"<!-- end -->"+after)
	} else if got != want {
		w.T.Errorf("the %s in docs/%s are out of date: run go test ./test -run Reference -update", name, page)
	}
}

// helpRows returns the name and description on each line of one section of a help text.
func helpRows(help, section string) (rows [][]string) {
	_, body, _ := strings.Cut(help, "\n"+section+":\n")
	body, _, _ = strings.Cut(body, "\n\n")
	for line := range strings.Lines(body) {
		gap := regexp.MustCompile(`\s{2,}`)
		if section == "Available Commands" {
			gap = regexp.MustCompile(`\s+`)
		}
		if row := gap.Split(strings.TrimSpace(line), 2); !strings.Contains(row[0], "--help") {
			rows = append(rows, row)
		}
	}
	return rows
}

func tableRow(name string, cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return "| `" + strings.ReplaceAll(name, "|", `\|`) + "` | " + strings.Join(cells, " | ") + " |\n"
}

func commandRows(w *e2e.World, path ...string) (table string) {
	for _, row := range helpRows(w.Run(append(path, "--help")...).Exits(0).Stdout, "Available Commands") {
		if row[0] == "help" || len(path) == 1 && path[0] == "completion" {
			continue
		}
		words := append(slices.Clone(path), row[0])
		help := w.Run(append(words, "--help")...).Exits(0).Stdout
		usage := strings.NewReplacer(" [flags]", "", "[command]", "SUBCOMMAND").Replace(helpRows(help, "Usage")[0][0])
		for _, flag := range helpRows(help, "Flags") {
			row[1] += fmt.Sprintf(". `%s`: %s", flag[0], flag[1])
		}
		table += tableRow(usage, row[1]) + commandRows(w, words...)
	}
	return table
}

func TestTheReferenceMatchesTheBinary(t *testing.T) {
	w := newWorld(t)
	const header = "| | |\n|---|---|\n"
	keepsInStep(w, "commands.md", "commands", header+commandRows(w))

	flags, slash := header, header
	for _, row := range helpRows(w.Run("--help").Stdout, "Flags") {
		flags += tableRow(strings.Replace(row[0], ` id[="pick"]`, " [id]", 1), row[1])
	}
	keepsInStep(w, "commands.md", "flags", flags)
	commands := w.Run("--help").Stdout
	for _, row := range helpRows("\nAll:\n"+w.Run("/help").Exits(0).Stdout, "All") {
		if !strings.Contains(commands, "\n  "+strings.Fields(row[0])[0][1:]+" ") {
			slash += tableRow(row[0], row[1])
		}
	}
	keepsInStep(w, "commands.md", "slash commands", slash)

	settings := "| Setting | Variable | Default | Trust | |\n|---|---|---|---|---|\n"
	code := func(text string) string { return strings.Replace("`"+text+"`", "``", "", 1) }
	for _, s := range config.Settings() {
		help := s.Help
		if s.Choices != nil {
			help += ": " + strings.Join(s.Choices, ", ")
		}
		trust := map[bool]string{false: "yes"}[s.Harmless]
		if s.Tightens != nil {
			trust = "to loosen"
		}
		settings += tableRow(s.Key, code(s.Env), code(strings.Trim(fmt.Sprint(s.Default), "[]")), trust, help)
	}
	keepsInStep(w, "configuration.md", "settings", settings)
}

func manual(t *testing.T) []string {
	top, _ := filepath.Glob(e2e.Root(t) + "/*.md")
	docs, _ := filepath.Glob(e2e.Root(t) + "/docs/*.md")
	return append(top, docs...)
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	w := newWorld(t)
	for _, page := range manual(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`).FindAllStringSubmatch(w.Read(page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" && !regexp.MustCompile(`(?mi)^#+ \W*`+strings.ReplaceAll(link[2], "-", `\W*`)+`\W*$`).MatchString(w.Read(target)) {
				t.Errorf("%s: %s has no heading %s", page, link[1], link[2])
			}
		}
	}
}

// A block marked "sh run" is run as it stands, and one marked "json FILE" or the like is first saved as that file.
func TestTheManualsExamplesRun(t *testing.T) {
	t.Parallel()
	ran := 0
	for _, page := range manual(t) {
		w := e2e.New(t)
		w.Env = append(w.Env, "PATH="+filepath.Dir(e2e.Build(t, "cmd/z0g"))+":"+os.Getenv("PATH"))
		w.Write("main.go", "package main\n")
		w.Write("Makefile", "test:\n\t@true\n")
		w.Sh("git init -q; git add .; git commit -qm start")
		w.Serve(func(r router.Request) router.Reply {
			if r.Messages[len(r.Messages)-1].Role == "user" && len(r.Tools) > 0 {
				return together(runs("echo // more >> main.go"), writes("AGENTS.md", fmt.Sprint(len(r.Body))))
			}
			return router.Say("done")
		})
		for _, block := range regexp.MustCompile("(?s)```\\w+ (\\S+)\n(.*?)```\n").FindAllStringSubmatch(w.Read(page), -1) {
			if ran++; block[1] == "run" {
				w.Sh(block[2])
				continue
			}
			w.Write(strings.Replace(block[1], "~", w.Home, 1), block[2])
			w.Run("trust", "--yes").Exits(0)
			for _, check := range []string{"config", "skills", "mcp", "/commands"} {
				result := w.Run(check).Exits(0)
				e2e.Lacks(t, result.Stdout+result.Stderr, "warning")
			}
		}
	}
	if ran < 10 {
		t.Fatalf("only %d examples were found", ran)
	}
}
