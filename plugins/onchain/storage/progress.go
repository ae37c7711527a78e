package storage

import (
	"fmt"
	"sync"
	"time"
)

// Progress shows a passing line of status. It may be nil.
type Progress func(line string)

func (p Progress) show(line string) {
	if p != nil {
		p(line)
	}
}

// meter reports a percentage each second, and nothing of a short job.
type meter struct {
	progress Progress
	verb     string
	total    int

	mu    sync.Mutex
	done  int
	shown time.Time
}

func newMeter(progress Progress, verb string, total int) *meter {
	return &meter{progress: progress, verb: verb, total: total, shown: time.Now()}
}

func (m *meter) add(segments int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done += segments
	if time.Since(m.shown) > time.Second {
		m.shown = time.Now()
		m.progress.show(fmt.Sprintf("%s %d%% of %s", m.verb, min(100, 100*m.done/m.total), FormatSize(int64(m.total)*segmentSize)))
	}
}

// FormatSize writes a number of bytes for people.
func FormatSize(size int64) string {
	switch {
	case size < 1<<10:
		return fmt.Sprintf("%d bytes", size)
	case size < 1<<20:
		return fmt.Sprintf("%.1f KB", float64(size)/(1<<10))
	}
	return fmt.Sprintf("%.1f MB", float64(size)/(1<<20))
}
