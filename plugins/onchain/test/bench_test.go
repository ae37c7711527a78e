package test

import (
	"crypto/ecdh"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/internal/router"
	"github.com/z0g-dev/z0g/plugins/onchain/devnet"
	"github.com/z0g-dev/z0g/plugins/onchain/seal"
)

// BenchmarkTransfer times `z0g upload` and `z0g download` on the devnet. Run it with -benchtime 3x.
func BenchmarkTransfer(b *testing.B) {
	benchmarkTransfers(b, func(u *user, args ...string) *exec.Cmd { return u.Command(append(args, "--yes")...) })
}

func benchmarkTransfers(b *testing.B, command func(*user, ...string) *exec.Cmd) {
	for _, size := range []int{10 << 10, 16 << 20, 256 << 20} {
		b.Run(fmt.Sprint(size>>10, "KB"), func(b *testing.B) {
			u := alone(b)
			u.do("wallet")
			var up, down time.Duration
			var peak int
			for range b.N {
				u.Sh(fmt.Sprint("head -c ", size, " /dev/urandom > file"))
				root := u.measure(command(u, "upload", "file"), &up, &peak)
				u.measure(command(u, "download", strings.TrimSpace(root), "copy"), &down, &peak)
				u.Sh("cmp file copy && rm copy")
			}
			b.ReportMetric(up.Seconds()/float64(b.N), "s/up")
			b.ReportMetric(down.Seconds()/float64(b.N), "s/down")
			b.ReportMetric(float64(peak)/1024, "peak-MB")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// measure runs a command, adding its time to total, and raising peak to the KB that it and its children held.
func (u *user) measure(cmd *exec.Cmd, total *time.Duration, peak *int) string {
	done, sampled := make(chan struct{}), make(chan struct{})
	var out strings.Builder
	cmd.Stdout = &out
	u.Sh("sync") // or the command would wait for the disk to take what came before it
	start := time.Now()
	check(cmd.Start())
	go func() {
		defer close(sampled)
		for {
			select {
			case <-done:
				return
			case <-time.After(20 * time.Millisecond):
				*peak = max(*peak, highWater(fmt.Sprint(cmd.Process.Pid)))
			}
		}
	}()
	check(cmd.Wait())
	*total += time.Since(start)
	close(done)
	<-sampled
	return out.String()
}

// highWater is 0 on systems without /proc.
func highWater(pid string) (kb int) {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(rest, &kb)
	for _, list := range ok(filepath.Glob("/proc/" + pid + "/task/*/children")) {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			kb += highWater(child)
		}
	}
	return kb
}

func chatRequest(size int) []byte {
	message := map[string]string{"role": "user", "content": strings.Repeat("if err != nil {\n\treturn \"é\"\n}\n", 30)}
	return ok(json.Marshal(map[string]any{"model": model, "stream": true, "messages": slices.Repeat([]any{message}, size/1100)}))
}

func BenchmarkSealRequest(b *testing.B) {
	target := seal.Target{Key: ok(ecdh.X25519().GenerateKey(rand.Reader)).PublicKey().Bytes(), Model: model}
	for _, size := range []int{20 << 10, 1 << 20} {
		body := chatRequest(size)
		b.Run(fmt.Sprint(size>>10, "KB"), func(b *testing.B) {
			for b.Loop() {
				_, _, err := seal.Request(body, target)
				check(err)
			}
		})
	}
}

func BenchmarkOpenFrame(b *testing.B) {
	key := ok(ecdh.X25519().GenerateKey(rand.Reader))
	sealed, reader, err := seal.Request(chatRequest(2000), seal.Target{Key: key.PublicKey().Bytes()})
	check(err)
	_, writer, err := seal.Accept(sealed, key)
	check(err)
	frames := make([][]byte, b.N)
	for i := range frames {
		frames[i] = ok(writer.Seal([]byte(`{"id":"chatcmpl-4f1c2a9e-77d0-4c53-9f0b-2f6a1d3e8b45","object":"chat.completion.chunk","created":1760000000,"model":"glm-5.3",`+
			`"choices":[{"index":0,"delta":{"content":" token"},"finish_reason":null}]}`), false))
	}
	b.ResetTimer()
	for _, frame := range frames {
		ok(reader.Open(frame))
	}
}

// BenchmarkManyFields times what a stranger's proof can ask of the canonical form.
func BenchmarkManyFields(b *testing.B) {
	var fields, unbound strings.Builder
	for i := range 40_000 {
		fmt.Fprintf(&fields, `"k%07d":1,`, i)
		fmt.Fprintf(&unbound, `"u%07d",`, i)
	}
	message := []byte(`{` + fields.String() + `"_e2ee":{"unbound_fields":[` + unbound.String() + `""]}}`)
	for b.Loop() {
		ok(seal.Describe(message, nil))
	}
}

// BenchmarkVerifyProof times `z0g proof verify` on 1,000 changes at level 3, each from a sealed reply of its own.
func BenchmarkVerifyProof(b *testing.B) {
	u := alone(b)
	var replies []router.Reply
	for i := range 1000 {
		replies = append(replies, write(fmt.Sprint("src/", i, ".go"), strings.Repeat(fmt.Sprintln("// line of file", i), 40)))
		if i%50 == 49 {
			replies = append(replies, router.Say("done"))
		}
	}
	u.behindProvider(devnet.Honest, replies...)
	u.set("ZOG_PRIVACY=e2e", "ZOG_CONTEXT_WINDOW=10000000")
	u.Run("write").Exits(0)
	for range 19 {
		u.Run("--continue", "more").Exits(0)
	}
	u.do("proof", "export", "proof.json", "--with-conversation")
	for b.Loop() {
		u.Run("proof", "verify", "proof.json", "--min-level", "3").Exits(0).Says("holds for 1000 changes")
	}
}
