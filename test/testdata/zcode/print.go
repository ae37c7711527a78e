package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"github.com/z0g-dev/z0g/test/testdata/standin"
)

func parse(args []string) (map[string][]string, error) {
	known := []string{"--cwd", "--resume", "--mode", "--output-format", "--prompt", "--attach", "--disallowed-tools", "--workflow-mode"}
	if quirk("old-build") {
		known = known[:len(known)-1]
	}
	flags := map[string][]string{}
	for i := 0; i < len(args); i++ {
		name, value, joined := strings.Cut(args[i], "=")
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("Unknown option '%s'", name)
		}
		if !joined {
			if i++; i == len(args) || strings.HasPrefix(args[i], "-") {
				return nil, fmt.Errorf("Option '%s' argument is ambiguous", name)
			}
			value = args[i]
		}
		flags[name] = append(flags[name], value)
	}
	return flags, nil
}

func printMode(args []string) error {
	flags, err := parse(args)
	if err != nil {
		return err
	}
	flag := func(name string) string { return strings.Join(flags[name], "") }
	prompt := flag("--prompt")
	switch {
	case strings.TrimSpace(prompt) == "" || flag("--output-format") != "stream-json":
		return errors.New("A prompt and stream-json are required")
	case strings.HasPrefix(strings.TrimSpace(prompt), "/"):
		return os.RemoveAll(filepath.Join(home, "v2")) // as /logout would
	}
	if err := os.Chdir(flag("--cwd")); err != nil {
		return err
	}
	_ = godotenv.Load()
	fmt.Fprint(os.Stderr, strings.Repeat("a harmless notice\n", 5000))
	fmt.Println("not JSON")
	if recording := os.Getenv("ZCODE_STANDIN_REPLAY"); recording != "" {
		data, err := os.ReadFile(recording)
		_, _ = os.Stdout.Write(data)
		return err
	}

	a := &agent{provider: personal(), mode: cmp.Or(flag("--mode"), "yolo"), denied: strings.Split(flag("--disallowed-tools"), ","), send: func(event object) { write(event) }}
	if login, err := os.ReadFile(filepath.Join(home, "v2", "credentials.json")); err == nil && a.URL == "" {
		a.provider = provider{ID: "zai", URL: string(login), Default: "glm-account"}
	}
	if a.Session, err = standin.Open(filepath.Join(home, "sessions"), flag("--resume")); err != nil {
		return err
	}
	response, usage, err := a.turn(context.Background(), prompt, flags["--attach"])
	if err == nil {
		write(object{"type": "result", "sessionId": a.ID(), "response": response, "usage": usage, "projection": object{"contextUsed": 1234, "contextWindow": 200000}})
	}
	return err
}
