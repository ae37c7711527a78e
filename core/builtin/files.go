package builtin

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/pluginapi"
)

// pageBytes leaves room in a result for a note on how to get the rest.
const pageBytes = tool.MaxResult - 2<<10

// fileTools are one agent's file tools, and its memory of what it has read.
type fileTools struct {
	ws     *workspace.Workspace
	hidden func(path string) bool
	seed   maphash.Seed
	// seen holds, by path, the version of each file that the agent last read or wrote.
	seen sync.Map
	// earlier says when a stored chat last did so, in the runs before this one.
	earlier func(path string) (time.Time, bool)
}

// Files returns the tools that read, list, search, write and edit files, for one
// agent. hidden says which real paths a listing or search must leave out, and
// history is the chat so far.
func Files(ws *workspace.Workspace, hidden func(path string) bool, history ...pluginapi.Event) []tool.Tool {
	if hidden == nil {
		hidden = func(string) bool { return false }
	}
	f := &fileTools{ws: ws, hidden: hidden, seed: maphash.MakeSeed(), earlier: lastSeen(ws, history)}
	return []tool.Tool{
		tool.New("read_file", "Read a text file or an image. A long file comes in pages.", pluginapi.Reads, f.read),
		tool.New("list_dir", "List a folder (default: the working folder).", pluginapi.Reads, f.list),
		tool.New("search_files", "Search file contents, or with only a glob find files by name. Skips ignored and binary files. Use it instead of grep and find.", pluginapi.Reads, f.search),
		tool.New("write_file", "Create a file and its folders, or replace a whole file. To change part of one use edit_file.", pluginapi.Edits, f.write),
		tool.New("edit_file", "Replace exact text in a file. old_string must match once unless replace_all is set. For several changes give edits: they apply in order, all or none.", pluginapi.Edits, f.edit),
	}
}

// lastSeen finds when a chat last read or wrote a file whole. It parses nothing until it is asked.
func lastSeen(ws *workspace.Workspace, history []pluginapi.Event) func(path string) (time.Time, bool) {
	type sight struct {
		args json.RawMessage
		time time.Time
	}
	var sights []sight
	open := map[string]json.RawMessage{}
	for i := range history {
		switch event := &history[i]; {
		case event.Agent != "":
		case event.Kind == pluginapi.KindToolCall:
			open[event.Call.ID] = event.Call.Args
		case event.Kind == pluginapi.KindToolResult:
			if result := event.Result; !result.Failed && (result.Name == "read_file" || result.Name == "write_file") {
				sights = append(sights, sight{open[result.CallID], event.Time})
			}
			delete(open, event.Result.CallID)
		}
	}
	return func(path string) (time.Time, bool) {
		for _, s := range slices.Backward(sights) {
			var args struct{ Path string }
			if json.Unmarshal(s.args, &args) != nil {
				continue
			}
			if resolved, _ := ws.Resolve(args.Path); resolved == path {
				return s.time, true
			}
		}
		return time.Time{}, false
	}
}

// smallFile is the size up to which a file is read whole, and known by its bytes.
const smallFile = 1 << 20

// version identifies a small file by its bytes, and a large one, which is never read whole, by its Stat.
func (f *fileTools) version(data []byte, stat workspace.Stat) uint64 {
	if stat.Size > smallFile {
		return maphash.Comparable(f.seed, stat)
	}
	return maphash.Bytes(f.seed, data)
}

func actionOn(effect pluginapi.Effect, path string) []pluginapi.Action {
	return []pluginapi.Action{{Effect: effect, Target: path}}
}

// explain words a file error for the model, with the cure where there is one.
func (f *fileTools) explain(path string, err error) error {
	name := f.ws.Show(path)
	switch pathErr, isPathErr := errors.AsType[*fs.PathError](err); {
	case !isPathErr || pathErr.Path != path:
		return err
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s does not exist: find the right name with search_files or list_dir", name)
	case errors.Is(err, syscall.EISDIR):
		return fmt.Errorf("%s is a folder: list it with list_dir, or name a file in it", name)
	default:
		return fmt.Errorf("cannot %s %s: %w", pathErr.Op, name, pathErr.Err)
	}
}
