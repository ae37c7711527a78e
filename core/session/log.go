package session

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/z0g-dev/z0g/internal/fastjson"
	"github.com/z0g-dev/z0g/pluginapi"
)

// ErrBusy means that another process has the chat open.
var ErrBusy = errors.New("another z0g has this chat open")

// syncDelay groups the fsyncs, each of which costs more than a whole step.
const syncDelay = time.Second

// Log is a chat that is open for writing, and locked. It is safe for concurrent use.
type Log struct {
	mu   sync.Mutex
	file *os.File
	size int64
	// unwritten holds lines until the disk takes them, so that a full disk loses none.
	unwritten []byte
	// streamed is the text or reasoning since the last other event, stored as one.
	streamed     pluginapi.Event
	streamedText []byte
	timer        *time.Timer
	dirty        bool
}

// Create writes a new log, which appears whole or not at all, and opens it.
func Create(path string, header Header, events []pluginapi.Event) (*Log, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, cannotStore(err)
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".new-*")
	if err != nil {
		return nil, cannotStore(err)
	}
	log := &Log{file: file}
	header.Format = Format
	err = errors.Join(lock(file), log.encode(header))
	for i := range events {
		err = errors.Join(err, log.encode(&events[i]))
	}
	if err == nil {
		err = log.write()
	}
	if err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		file.Close()
		os.Remove(file.Name())
		return nil, err
	}
	return log, nil
}

// Open locks and reads a log. A torn last line is cut off.
func Open(path string) (*Log, *Contents, error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, nil, err
	}
	var contents *Contents
	if err = lock(file); err == nil {
		contents, err = Read(path)
	}
	if err == nil && contents.Torn {
		err = file.Truncate(contents.size)
	}
	if err != nil {
		file.Close()
		return nil, nil, err
	}
	return &Log{file: file, size: contents.size}, contents, nil
}

func lock(file *os.File) error {
	err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return ErrBusy
	}
	return err
}

// Append writes an event, so that it survives the death of the process. Pieces
// of text wait to be joined, for a second at most.
func (l *Log) Append(event *pluginapi.Event) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.timer == nil {
		// Its failure comes back at the next write, or at the turn's end.
		l.timer = time.AfterFunc(syncDelay, func() { _ = l.Sync() })
	}
	if event.Kind != l.streamed.Kind || event.Agent != l.streamed.Agent {
		if err := l.endStreamed(); err != nil {
			return err
		}
	}
	if event.Kind == pluginapi.KindText || event.Kind == pluginapi.KindReasoning {
		l.streamed, l.streamedText = *event, append(l.streamedText, event.Text...)
		return nil
	}
	if err := l.encode(event); err != nil {
		return err
	}
	return l.write()
}

func (l *Log) endStreamed() error {
	if len(l.streamedText) == 0 {
		return nil
	}
	event := l.streamed
	event.Text = string(l.streamedText)
	l.streamed, l.streamedText = pluginapi.Event{}, l.streamedText[:0]
	return l.encode(&event)
}

func (l *Log) encode(value any) error {
	line, err := fastjson.AppendLine(l.unwritten, value)
	if err != nil {
		return fmt.Errorf("encoding an event: %w", err)
	}
	l.unwritten = line
	return nil
}

func (l *Log) write() error {
	if len(l.unwritten) == 0 {
		return nil
	}
	if _, err := l.file.WriteAt(l.unwritten, l.size); err != nil {
		// If this fails too, the next Open drops the torn line.
		_ = l.file.Truncate(l.size)
		return cannotStore(err)
	}
	l.size, l.dirty = l.size+int64(len(l.unwritten)), true
	if l.unwritten = l.unwritten[:0]; cap(l.unwritten) > 1<<20 {
		l.unwritten = nil
	}
	return nil
}

func cannotStore(err error) error {
	return fmt.Errorf("cannot store the chat (%w): what was stored is intact; free some space or mend the folder, then go on with z0g --continue", err)
}

// Flush writes all that was appended.
func (l *Log) Flush() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return errors.Join(l.endStreamed(), l.write())
}

// Sync returns once all that was appended is on the disk. Appends do not wait for it.
func (l *Log) Sync() error {
	l.mu.Lock()
	if l.timer != nil {
		l.timer.Stop()
	}
	err := errors.Join(l.endStreamed(), l.write())
	dirty := l.dirty
	l.timer, l.dirty = nil, false
	l.mu.Unlock()
	if err != nil || !dirty {
		return err
	}
	if err := l.file.Sync(); err != nil {
		return cannotStore(err)
	}
	return nil
}

// Close syncs the log and releases its lock.
func (l *Log) Close() error { return errors.Join(l.Sync(), l.file.Close()) }
