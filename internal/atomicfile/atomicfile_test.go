package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/z0g-dev/z0g/internal/testtree"
)

func TestNothingPassesThroughTheTemporaryFolder(t *testing.T) {
	dir, temporary, then := t.TempDir(), t.TempDir(), time.Unix(1e9, 0)
	t.Setenv("TMPDIR", temporary)
	testtree.Check(t, os.Chtimes(temporary, then, then))
	testtree.Check(t, Write(filepath.Join(dir, "a"), []byte("a"), 0o600))
	pending, err := Begin(filepath.Join(dir, "b"), KeepMode(dir, 0o600))
	testtree.Check(t, err)
	testtree.Check(t, pending.CloseAtomicallyReplace())
	if info, _ := os.Stat(temporary); !info.ModTime().Equal(then) || testtree.Read(t, dir+"/a") != "a" {
		t.Error("the temporary folder was written to, or the file was not")
	}
}

func TestAFileWithTheLongestNameIsReplacedAndKeepsItsMode(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, strings.Repeat("n", 255))
	testtree.Check(t, Write(path, []byte("old"), 0o600))
	testtree.Check(t, os.Chmod(path, 0o767))
	testtree.Check(t, Write(path, []byte("new"), 0o600))
	files, _ := os.ReadDir(dir)
	if info, _ := os.Stat(path); info.Mode() != 0o767 || testtree.Read(t, path) != "new" || len(files) != 1 {
		t.Errorf("mode %v, files %v", info.Mode(), files)
	}
}
