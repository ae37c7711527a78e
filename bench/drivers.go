//go:build linux

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// job is a task or a command to give to a process.
type job struct {
	// last is in the end of the answer.
	text, last string
	// serves says that the process goes on after its answer.
	serves     bool
	keys       []string
	sent, done time.Time
}

// A driver gives a job to a prepared process, and returns its output once it has ended.
type driver func(cmd *exec.Cmd, j *job) ([]byte, error)

func headless(flags ...string) driver {
	return func(cmd *exec.Cmd, j *job) ([]byte, error) {
		cmd.Args = append(append(cmd.Args, flags...), j.text)
		return cmd.CombinedOutput()
	}
}

// asCommand times a command from launch to exit, or a server until it says where it listens.
func asCommand(flags ...string) driver {
	return func(cmd *exec.Cmd, j *job) (output []byte, err error) {
		if cmd.Args = append(cmd.Args, flags...); len(flags) > 0 {
			// JSON has other words, so the exit code is the check.
			j.last = ""
		}
		words := strings.Fields(j.text)
		if j.text[0] == '/' {
			words = []string{j.text}
		}
		if cmd.Args = append(cmd.Args, words...); j.text == "login" {
			cmd.Stdin = strings.NewReader("sk-benchmark\n")
		}
		if j.sent = time.Now(); !j.serves {
			output, err = cmd.CombinedOutput()
			j.done = time.Now()
			return output, err
		}
		stdout, err := cmd.StdoutPipe()
		if err = cmp.Or(err, cmd.Start()); err != nil {
			return nil, err
		}
		output, err = bufio.NewReader(stdout).ReadBytes('\n')
		j.done = time.Now()
		stop(cmd)
		return output, err
	}
}

func stop(cmd *exec.Cmd) {
	_ = cmd.Process.Signal(syscall.SIGTERM)
	_ = cmd.Wait()
}

// rpc drives a server on standard input and output. next gives each request, from the reply to the one before.
func rpc(flag string, next func(n int, dir, task string, reply []byte) (method string, params object)) driver {
	return func(cmd *exec.Cmd, j *job) ([]byte, error) {
		cmd.Args = append(cmd.Args, "serve", flag)
		stdin, inErr := cmd.StdinPipe()
		stdout, outErr := cmd.StdoutPipe()
		if err := cmp.Or(inErr, outErr, cmd.Start()); err != nil {
			return nil, err
		}
		lines := bufio.NewReaderSize(stdout, 1<<20)
		var output, reply []byte
		for n := 0; ; n++ {
			method, params := next(n, cmd.Dir, j.text, reply)
			if method == "" {
				break
			}
			j.sent, output = time.Now(), nil
			fmt.Fprintln(stdin, encode(object{"jsonrpc": "2.0", "id": n, "method": method, "params": params}))
			for reply = nil; !bytes.Contains(reply[:min(len(reply), 40)], []byte(`"id":`)); output = append(output, reply...) {
				var err error
				if reply, err = lines.ReadBytes('\n'); err != nil {
					return output, err
				}
			}
			if j.done = time.Now(); bytes.Contains(reply[:min(len(reply), 40)], []byte(`"error":`)) {
				stop(cmd)
				return reply, errors.New("the request failed")
			}
		}
		stdin.Close()
		_, _ = io.Copy(io.Discard, lines)
		return output, cmd.Wait()
	}
}

// overACP works in the chat of this id, or in a new one.
func overACP(chat string) driver {
	return rpc("--acp", func(n int, dir, task string, reply []byte) (string, object) {
		_, id, _ := bytes.Cut(reply, []byte(`"sessionId":"`))
		id, _, _ = bytes.Cut(id, []byte(`"`))
		open := "session/new"
		if chat != "" {
			open = "session/load"
		}
		return []string{"initialize", open, "session/prompt", ""}[n], []object{
			{"protocolVersion": 1}, {"cwd": dir, "mcpServers": []any{}, "sessionId": chat}, {"sessionId": cmp.Or(chat, string(id)), "prompt": []object{{"type": "text", "text": task}}}, nil,
		}[n]
	})
}

// overMCP calls a tool, or with none hands over the task.
func overMCP(tool string, args object) driver {
	return rpc("--mcp", func(n int, _, task string, _ []byte) (string, object) {
		call := object{"name": tool, "arguments": args}
		if tool == "" {
			call = object{"name": "run_task", "arguments": object{"task": task}}
		}
		return []string{"initialize", "tools/call", ""}[n], []object{
			{"protocolVersion": "2025-06-18", "capabilities": object{}, "clientInfo": object{"name": "bench", "version": "1"}},
			call, nil,
		}[n]
	})
}
