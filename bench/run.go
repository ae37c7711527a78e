//go:build linux

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const runLimit = 3 * time.Minute

// run is one process's measurements.
type run struct {
	*endpoint
	// asked is when the task was sent to a process that was already running.
	start, asked, end time.Time
	cpu               time.Duration
	// memory is the process's peak by the last request, and family that with its children's, in MB.
	memory, family float64
}

func (l *lab) home(a agent) string {
	return filepath.Join(l.scratch, "homes", strings.ReplaceAll(a.name, " ", "-"))
}

func (l *lab) prepare(ctx context.Context, a agent, dir, url string) (*exec.Cmd, error) {
	home := l.home(a)
	for name, content := range a.files {
		path := filepath.Join(home, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(strings.ReplaceAll(content, `"URL"`, `"`+url+`"`)), 0o600)); err != nil {
			return nil, err
		}
	}
	cmd := exec.CommandContext(ctx, a.command[0], a.command[1:]...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	cmd.Env = []string{"HOME=" + home, "PWD=" + dir, "LANG=C.UTF-8", "TERM=xterm-256color", "SHELL=/bin/bash", "PATH=/usr/bin:/bin"}
	if a.peer {
		// Only the peers get ripgrep.
		cmd.Env = append(cmd.Env, "PATH="+filepath.Join(l.cache, "conda/bin")+":/usr/bin:/bin")
	}
	for _, variable := range a.env {
		cmd.Env = append(cmd.Env, strings.Replace(variable, "=URL", "="+url, 1))
	}
	return cmd, os.MkdirAll(home, 0o700)
}

// measure runs an agent on a script, and fails unless it did all the work.
func (l *lab) measure(a agent, dir string, s script, drive driver) (*run, error) {
	r := &run{endpoint: newEndpoint(a, s)}
	server := httptest.NewUnstartedServer(r.endpoint)
	server.Config.ConnState = r.noteConnection
	if s.tls {
		server.StartTLS()
		certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
		a.files, a.env = map[string]string{"roots.pem": string(certificate)}, append(slices.Clone(a.env), "SSL_CERT_FILE="+filepath.Join(l.home(a), "roots.pem"))
	} else {
		server.Start()
	}
	defer server.Close()
	ctx, cancel := context.WithTimeout(context.Background(), runLimit)
	defer cancel()
	cmd, err := l.prepare(ctx, a, dir, server.URL+"/v1")
	if err != nil {
		return nil, err
	}
	r.atLast = func() {
		if len(s.steps) > 0 {
			r.memory, r.family = peakMemory(cmd.Process.Pid)
		}
	}
	r.start = time.Now()
	j := &job{text: "do the scripted work", last: lastWord}
	output, err := drive(cmd, j)
	r.asked, r.end = j.sent, time.Now()
	if err == nil && !bytes.Contains(output, []byte(lastWord)) {
		err = errors.New("the end of the answer was not shown")
		// Crush at times leaves before its last words. Counting that run can only favour the peer.
		if a.peer && s.chunks > 1 {
			fmt.Fprintf(os.Stderr, "%s: %v\n", a.name, err)
			err = nil
		}
	}
	if err = cmp.Or(err, r.check()); err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", a.name, err, output[max(0, len(output)-1500):])
	}
	r.cpu = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return r, nil
}

// peakMemory reads /proc, since the figure that wait gives starts from this program's own.
func peakMemory(pid int) (own, family float64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if _, after, found := bytes.Cut(status, []byte("VmHWM:")); found {
		_, _ = fmt.Sscan(string(after), &own)
	}
	own /= 1024
	family = own
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			_, _ = fmt.Sscan(child, &pid)
			_, below := peakMemory(pid)
			family += below
		}
	}
	return own, family
}

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

// stepTimes returns the time from each reply to the next request, for the steps that pick takes.
func (r *run) stepTimes(pick func(i int, s step) bool) (times []float64) {
	for i, s := range r.script.steps {
		if pick(i, s) {
			times = append(times, ms(r.arrived[i+1].Sub(r.replied[i])))
		}
	}
	return times
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func figure(value float64) string {
	switch {
	case value >= 100 || value == float64(int(value)):
		return fmt.Sprintf("%.0f", value)
	case value >= 2:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.2f", value)
}

// spread writes a median, with half the range as a share of it.
func spread(values []float64) string {
	middle := median(values)
	if half := (slices.Max(values) - slices.Min(values)) / 2; middle > 0 && half/middle >= 0.005 {
		return fmt.Sprintf("%s ±%.0f%%", figure(middle), 100*half/middle)
	}
	return figure(middle)
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func printHeader(cells ...string) {
	printRow(cells...)
	fmt.Println("|---" + strings.Repeat("|---:", len(cells)-1) + "|")
}
