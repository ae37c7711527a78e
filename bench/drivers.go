//go:build linux

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os/exec"
	"syscall"
	"time"

	"github.com/creack/pty"
)

// rpc drives a server on standard input and output. next gives each request, from the reply to the one before.
func rpc(flag string, next func(n int, dir, task string, reply []byte) (method string, params object)) driver {
	return func(cmd *exec.Cmd, task string) ([]byte, error) {
		cmd.Args = append(cmd.Args, "serve", flag)
		stdin, inErr := cmd.StdinPipe()
		stdout, outErr := cmd.StdoutPipe()
		if err := cmp.Or(inErr, outErr, cmd.Start()); err != nil {
			return nil, err
		}
		lines := bufio.NewReaderSize(stdout, 1<<20)
		var output, reply []byte
		for n := 0; ; n++ {
			method, params := next(n, cmd.Dir, task, reply)
			if method == "" {
				break
			}
			fmt.Fprintln(stdin, encode(object{"jsonrpc": "2.0", "id": n, "method": method, "params": params}))
			for reply = nil; !bytes.Contains(reply[:min(len(reply), 40)], []byte(`"id":`)); output = append(output[max(0, len(output)-4096):], reply...) {
				var err error
				if reply, err = lines.ReadBytes('\n'); err != nil {
					return output, err
				}
			}
		}
		stdin.Close()
		_, _ = io.Copy(io.Discard, lines)
		return output, cmd.Wait()
	}
}

func overACP() driver {
	return rpc("--acp", func(n int, dir, task string, reply []byte) (string, object) {
		_, id, _ := bytes.Cut(reply, []byte(`"sessionId":"`))
		id, _, _ = bytes.Cut(id, []byte(`"`))
		return []string{"initialize", "session/new", "session/prompt", ""}[n], []object{
			{"protocolVersion": 1}, {"cwd": dir, "mcpServers": []any{}}, {"sessionId": string(id), "prompt": []object{{"type": "text", "text": task}}}, nil,
		}[n]
	})
}

func overMCP() driver {
	return rpc("--mcp", func(n int, _, task string, _ []byte) (string, object) {
		return []string{"initialize", "tools/call", ""}[n], []object{
			{"protocolVersion": "2025-06-18", "capabilities": object{}, "clientInfo": object{"name": "bench", "version": "1"}},
			{"name": "run_task", "arguments": object{"task": task}}, nil,
		}[n]
	})
}

// onTerminal types the task into the interactive chat, and leaves once the answer is on the screen.
func onTerminal(cmd *exec.Cmd, task string) ([]byte, error) {
	cmd.Args = append(cmd.Args, "--new")
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 120, Rows: 40})
	if err != nil {
		return nil, err
	}
	defer terminal.Close()
	var seen []byte
	buffer := make([]byte, 64<<10)
	read := func() ([]byte, error) {
		n, err := terminal.Read(buffer)
		// Like any terminal, it says what it is. z0g would wait half a second for that as it leaves.
		if bytes.Contains(buffer[:n], []byte("\x1b[c")) {
			fmt.Fprint(terminal, "\x1b[?62c")
		}
		return buffer[:n], err
	}
	// Each is typed once the text before it has appeared.
	for _, exchange := range [][2]string{{"auto", task}, {"work", "\r"}, {lastWord, ""}} {
		for seen = nil; !bytes.Contains(seen, []byte(exchange[0])); {
			more, err := read()
			if seen = append(seen[max(0, len(seen)-4096):], more...); err != nil {
				return seen, err
			}
		}
		if exchange[1] == "\r" {
			// An Enter on the heels of other keys is taken for part of a paste.
			time.Sleep(pasteGap)
		}
		fmt.Fprint(terminal, exchange[1])
	}
	go func() {
		for _, err := read(); err == nil; _, err = read() {
		}
	}()
	err = cmd.Process.Signal(syscall.SIGTERM)
	_ = cmd.Wait()
	return seen, err
}

const pasteGap = 100 * time.Millisecond
