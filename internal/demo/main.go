// Command demo shows the real z0g mending a failing test, with the scripted Router in place of a model.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/z0g-dev/z0g/internal/router"
	"github.com/z0g-dev/z0g/internal/sample"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: demo PATH-TO-Z0G")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(binary string) error {
	dir, err := os.MkdirTemp("", "z0g-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	project := filepath.Join(dir, "median")
	if err := sample.Write(project); err != nil {
		return err
	}
	server := router.Start(router.Script(sample.Replies()...))
	defer server.Close()

	fmt.Println("SCRIPTED DEMO: the model's replies are a fixed script, served on loopback.\nz0g, its sandbox, the edit and the tests are real.")
	for _, args := range [][]string{{"goal", "--auto", sample.Task}, {"attest"}, {"undo"}} {
		fmt.Printf("\n$ z0g %s\n", strings.Join(args, " "))
		cmd := exec.Command(binary, append([]string{"--cwd", project}, args...)...)
		for _, variable := range os.Environ() {
			if !strings.HasPrefix(variable, "ZOG_") {
				cmd.Env = append(cmd.Env, variable)
			}
		}
		cmd.Env = append(cmd.Env, "ZOG_HOME="+filepath.Join(dir, "home"), "ZOG_BASE_URL="+server.URL, "ZOG_API_KEY="+router.Key)
		cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
		if err := cmd.Run(); err != nil {
			return err
		}
	}
	return nil
}
