package checkpoint

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/internal/testtree"
)

func FuzzLedgerAfterAnyDamage(f *testing.F) {
	f.Add("\"/a\" 1 2 3 4 81a4 0 git:1\n\"/b", "/odd \"\n\xe9", int64(-1), uint64(math.MaxUint64))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, damage, path string, time int64, inode uint64) {
		want := entry{Size: 1, Mtime: time, Ctime: time, Inode: inode, Mode: 0o644, ID: hash(nil), Racy: true}
		l := ledger{pending: []byte(damage + "\n")}
		if l.add(path[:min(len(path), 4096)], &want); len(l.pending) > 64<<10 {
			return
		}
		testtree.Check(t, os.WriteFile(dir+"/ledger", l.pending, 0o600))
		if got := readLedger(dir+"/ledger", math.MaxInt64)[path[:min(len(path), 4096)]]; got == nil || *got != want {
			t.Fatalf("got %+v", got)
		}
	})
}

func FuzzSpeltNamesLeadBack(f *testing.F) {
	f.Add("caf\xe9\\x41")
	f.Add(`a\x41\xzz\x`)
	f.Add(`caf\xe9`)
	s := Open("/state", workspace.New("/project", "/project", nil))
	f.Fuzz(func(t *testing.T, name string) {
		if name == "" || strings.HasPrefix(name, "/") {
			return
		}
		if spelt := s.spell("/project/" + name); OnDisk(spelt) != name {
			t.Fatalf("%q led to %q", spelt, OnDisk(spelt))
		}
	})
}
