package test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/internal/e2e"
	"github.com/z0g-dev/z0g/internal/router"
	"github.com/z0g-dev/z0g/plugins/onchain/devnet"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
)

func ok[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func fails(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", parts)
	}
	e2e.Contains(t, err.Error(), parts...)
}

func noise(seed byte, size int) string {
	data := make([]byte, size)
	ok(rand.NewChaCha8([32]byte{seed}).Read(data))
	return string(data)
}

func startNetwork(t testing.TB) *devnet.Devnet {
	net := ok(devnet.Start(t.Context(), devnet.Options{}))
	t.Cleanup(func() { check(net.Close()) })
	return net
}

func addressOf(account int) common.Address { return keys.Address(&devnet.Key(account).PublicKey) }

// user is one person's machine, with the plugin and one of the devnet's wallets.
type user struct {
	*e2e.World
	net     *devnet.Devnet
	account int
}

func newUser(t testing.TB, net *devnet.Devnet, account int) *user {
	u := &user{World: e2e.New(t), net: net, account: account}
	u.Install("plugins/onchain/cmd/z0g-plugin-onchain")
	u.set(net.Env()...)
	u.set("ZOG_WALLET_KEY=" + devnet.KeyText(account))
	return u
}

func alone(t testing.TB) *user { return newUser(t, startNetwork(t), 0) }

func (u *user) set(settings ...string) { u.Env = append(u.Env, settings...) }

// with returns the same user with some settings changed.
func (u *user) with(settings ...string) *user {
	other, world := *u, *u.World
	world.Env = append(append([]string{}, u.Env...), settings...)
	other.World = &world
	return &other
}

func (u *user) configure(onchain string) {
	u.Write(filepath.Join(u.State, "settings.json"), `{"plugins": {"onchain": `+onchain+`}}`)
}

func (u *user) address() string { return addressOf(u.account).Hex() }

func (u *user) publicKey() string { return keys.Text(&devnet.Key(u.account).PublicKey) }

// paid fails the test unless the user's account has sent this many transactions in all.
func (u *user) paid(transactions uint64) {
	u.T.Helper()
	equal(u.T, "the number of transactions", ok(u.net.Chain.Client.PendingNonceAt(u.T.Context(), addressOf(u.account))), transactions)
}

// do runs a command that must succeed, agrees to what it asks, and returns its --json result.
func (u *user) do(args ...string) result {
	u.T.Helper()
	var fields result
	out := u.Run(append(args, "--json", "--yes")...).Exits(0).Stdout
	if err := json.Unmarshal([]byte(out), &fields); err != nil {
		u.T.Fatalf("%v in %q", err, out)
	}
	return fields
}

type result map[string]any

func (r result) text(name string) string { return fmt.Sprint(r[name]) }

// refused runs a command that must fail with these words.
func (u *user) refused(command string, words ...string) {
	u.T.Helper()
	u.Run(append(strings.Fields(command), "--yes")...).Exits(1).Says(words...)
}

// chat has the model write a file in a new chat.
func (u *user) chat(prompt string) {
	u.T.Helper()
	u.Script(write("hello.go", "package main\n"), router.Say("The greeting is in hello.go."))
	u.Run(prompt).Exits(0)
}

func write(path, content string) router.Reply {
	return router.Use("write_file", router.Args{"path": path, "content": content})
}

// serve starts a command that listens, and returns its URL.
func (u *user) serve(args ...string) string {
	u.T.Helper()
	cmd := u.Command(append(args, "--listen", "127.0.0.1:0")...)
	out := ok(cmd.StdoutPipe())
	cmd.Stderr = os.Stderr
	check(cmd.Start())
	u.T.Cleanup(func() {
		check(cmd.Process.Signal(syscall.SIGINT))
		_ = cmd.Wait()
	})
	_, url, _ := strings.Cut(ok(bufio.NewReader(out).ReadString('\n')), " at ")
	return strings.Fields(url)[0]
}

// onDisk returns all that the user's home and project hold.
func (u *user) onDisk() string {
	var all strings.Builder
	check(filepath.WalkDir(filepath.Dir(u.Home), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			all.Write(ok(os.ReadFile(path)))
		}
		return err
	}))
	return all.String()
}
