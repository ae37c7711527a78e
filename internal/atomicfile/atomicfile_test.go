package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/internal/testtree"
)

func TestNothingPassesThroughTheTemporaryFolder(t *testing.T) {
	dir, temporary, then := t.TempDir(), t.TempDir(), time.Unix(1e9, 0)
	t.Setenv("TMPDIR", temporary)
	testtree.Check(t, os.Chtimes(temporary, then, then))
	testtree.Check(t, Write(filepath.Join(dir, "a"), []byte("a"), 0o600))
	pending, err := Begin(filepath.Join(dir, "b"))
	testtree.Check(t, err)
	testtree.Check(t, pending.CloseAtomicallyReplace())
	if info, _ := os.Stat(temporary); !info.ModTime().Equal(then) || testtree.Read(t, dir+"/a") != "a" {
		t.Error("the temporary folder was written to, or the file was not")
	}
}
