//go:build full && linux

package test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
)

// wire is z0g on a bare pseudo-terminal, so that no terminal's own time is measured.
type wire struct {
	*os.File
	b   *testing.B
	cmd *exec.Cmd
}

func onWire(b *testing.B, cmd *exec.Cmd) wire {
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 100, Rows: 40})
	if err != nil {
		b.Fatal(err)
	}
	return wire{file, b, cmd}
}

// echo types keys, and reads until text is drawn.
func (w wire) echo(keys, text string) {
	_, err := w.WriteString(keys)
	var seen []byte
	for buffer := make([]byte, 1<<16); err == nil && !bytes.Contains(seen, []byte(text)); {
		var n int
		n, err = w.Read(buffer)
		seen = append(seen[max(len(seen)-len(text), 0):], buffer[:n]...)
	}
	if err != nil {
		w.b.Fatalf("waiting for %q: %v", text, err)
	}
}

func (w wire) end() {
	_ = w.cmd.Process.Kill()
	_ = w.cmd.Wait()
	w.Close()
}

func reportSpread(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
}

// BenchmarkTUIReady times from launch to the input box, which is drawn once keys are being read.
func BenchmarkTUIReady(b *testing.B) {
	w := e2e.New(b)
	answersAnything(w)
	w.Run("an earlier chat").Exits(0)
	var times []time.Duration
	for b.Loop() {
		cmd, start := w.Command(), time.Now()
		z0g := onWire(b, cmd)
		z0g.echo("", idle)
		times = append(times, time.Since(start))
		z0g.end()
	}
	reportSpread(b, times)
}

// BenchmarkTUIEcho times a key's echo while Markdown streams at 1,000 chunks a second.
func BenchmarkTUIEcho(b *testing.B) {
	w := e2e.New(b)
	w.Script(router.Reply{Raw: streamsForever})
	z0g := onWire(b, w.Command())
	defer z0g.end()
	z0g.echo("", idle)
	z0g.echo("go\r", "flowing")
	var times []time.Duration
	for n := 0; b.Loop(); n++ {
		key, start := string(rune('α'+n%24)), time.Now()
		z0g.echo("\x15"+key, key)
		times = append(times, time.Since(start))
		// Keys come at any point between two frames.
		time.Sleep(time.Duration(n%17) * time.Millisecond)
	}
	reportSpread(b, times)
}

func streamsForever(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	chunks := strings.SplitAfter("- The **answer** keeps flowing with `code` and plain words, well past the edge of one row of the screen, and then it ends.\n", " ")
	for n, start := 0, time.Now(); r.Context().Err() == nil; n++ {
		time.Sleep(time.Until(start.Add(time.Duration(n) * time.Millisecond)))
		fmt.Fprintf(w, `data: {"choices":[{"delta":{"content":%q}}]}`+"\n\n", chunks[n%len(chunks)])
		_ = http.NewResponseController(w).Flush()
	}
}

// BenchmarkTUIIdle reports the processor time of each idle second after a turn.
func BenchmarkTUIIdle(b *testing.B) {
	w := e2e.New(b)
	answersAnything(w)
	z0g := onWire(b, w.Command())
	defer z0g.end()
	z0g.echo("", idle)
	z0g.echo("go\r", "answer")
	time.Sleep(2 * time.Second)
	used := func() (total time.Duration) {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", z0g.cmd.Process.Pid))
		for _, thread := range threads {
			var spent time.Duration
			if _, err := fmt.Sscan(w.Read(thread), &spent); err != nil {
				b.Fatal(err)
			}
			total += spent
		}
		return total
	}
	before := used()
	for b.Loop() {
		time.Sleep(time.Second)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64((used()-before).Microseconds())/float64(b.N), "cpu-µs/s")
}
