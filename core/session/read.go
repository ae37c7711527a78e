package session

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/segmentio/encoding/json"

	"github.com/z0g-dev/z0g/pluginapi"
)

// Format is the version of the logs that this z0g writes.
const Format = 1

// Header is the first line of a log.
type Header struct {
	Format  int       `json:"format"`
	ID      string    `json:"id"`
	Title   string    `json:"title"`
	Created time.Time `json:"created"`
	Project string    `json:"project"`
}

// Contents is a log as read from the disk.
type Contents struct {
	Header
	Events []pluginapi.Event
	// Torn is true when the last line was cut short, and so left out.
	Torn bool
	size int64
}

// Read reads a log. It takes no lock, so the chat may be in use.
func Read(path string) (*Contents, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	whole := data[:bytes.LastIndexByte(data, '\n')+1]
	first, rest, _ := bytes.Cut(whole, []byte("\n"))
	contents := &Contents{Torn: len(whole) < len(data), size: int64(len(whole))}
	if contents.Header, err = parseHeader(path, first); err != nil {
		return nil, err
	}

	lines := bytes.Split(rest, []byte("\n"))
	lines = lines[:len(lines)-1]
	contents.Events = make([]pluginapi.Event, len(lines))
	workers := min(runtime.GOMAXPROCS(0), 1+len(lines)/1000)
	errs := make([]error, workers)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for i := worker * len(lines) / workers; i < (worker+1)*len(lines)/workers && errs[worker] == nil; i++ {
				if json.Unmarshal(lines[i], &contents.Events[i]) != nil || !Whole(&contents.Events[i]) {
					errs[worker] = damaged(path, i+2)
				}
			}
		})
	}
	group.Wait()
	return contents, cmp.Or(errs...)
}

func damaged(path string, line int) error {
	return fmt.Errorf("%s is damaged at line %d, and was left as it is: mend or delete that line, or start another chat with --new", path, line)
}

func parseHeader(path string, line []byte) (Header, error) {
	var header Header
	err := json.Unmarshal(line, &header)
	if header.Format > Format {
		return header, fmt.Errorf("%s has chat format %d, and this z0g reads up to format %d: upgrade z0g", path, header.Format, Format)
	}
	if err != nil || header.Format < 1 {
		return header, damaged(path, 1)
	}
	return header, nil
}

func readHeader(path string, buffer *bufio.Reader) (Header, time.Time, error) {
	file, err := os.Open(path)
	if err != nil {
		return Header{}, time.Time{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return Header{}, time.Time{}, err
	}
	buffer.Reset(io.LimitReader(file, 64<<10))
	line, _ := buffer.ReadBytes('\n')
	header, err := parseHeader(path, line)
	return header, info.ModTime(), err
}
