package workspace

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/text/encoding"
)

const (
	// Below indexFrom bytes of text, reading it all is as quick as asking an index.
	indexFrom      = 4 << 20
	maxIndexedFile = 16 << 20
	maxIndexBytes  = 32 << 20
	// indexDelay lets the result of a search reach the model before the work starts.
	indexDelay = 50 * time.Millisecond
)

// index remembers which runs of three bytes each version of a file holds, so that
// later searches read only the files that may match. It is keyed by Stat, so a
// file that anyone has changed is simply not in it.
type index struct {
	mu       sync.RWMutex
	files    map[Stat]trigrams
	size     int
	building atomic.Bool
}

// trigrams is a Bloom filter of one hash. An empty one stands for a binary file.
type trigrams []uint64

// trigramHash takes the low three bytes, without the bit that sets a letter's case.
func trigramHash(window uint32) uint32 { return (window | 0xff202020) * 0x9e3779b1 >> 14 }

func trigramsOf(data []byte) trigrams {
	if IsBinary(data) {
		return trigrams{}
	}
	// Larger files repeat themselves more, so they need fewer bits a byte.
	words := 1 << min(bits.Len(uint(len(data)/192)), (bits.Len(uint(len(data)))+1)/2, 12)
	set, mask := make(trigrams, words), uint32(words*64-1)
	for ; len(data) >= 4; data = data[1:] {
		bit := trigramHash(binary.LittleEndian.Uint32(data)) & mask
		set[bit/64] |= 1 << (bit % 64)
	}
	if len(data) == 3 {
		bit := hashAt(data) & mask
		set[bit/64] |= 1 << (bit % 64)
	}
	return set
}

func hashAt(text []byte) uint32 {
	return trigramHash(uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16)
}

func (t trigrams) mayHold(l literal) bool {
	for text := l.text; len(text) >= 3; text = text[1:] {
		if bit := hashAt(text) & uint32(len(t)*64-1); t[bit/64]&(1<<(bit%64)) == 0 {
			return false
		}
	}
	return true
}

func (x *index) empty() bool {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return len(x.files) == 0
}

// rulesOut reports whether a file is known not to match.
func (x *index) rulesOut(stat Stat, sets []anyOf) bool {
	x.mu.RLock()
	set, known := x.files[stat]
	x.mu.RUnlock()
	return known && (len(set) == 0 || slices.ContainsFunc(sets, func(either anyOf) bool {
		return !slices.ContainsFunc(either, set.mayHold)
	}))
}

// learn indexes, in the background, those of the files that are not in the index yet.
func (x *index) learn(list func() (files []Entry, scanned time.Time)) {
	if !x.building.CompareAndSwap(false, true) {
		return
	}
	time.AfterFunc(indexDelay, func() {
		defer x.building.Store(false)
		files, scanned := list()
		var unknown int64
		files = slices.DeleteFunc(files, func(file Entry) bool {
			_, known := x.files[file.Stat]
			skip := known || file.Size > maxIndexedFile || !file.Settled(scanned)
			if !skip {
				// Opening a file costs about as much as reading 16 KB.
				unknown += file.Size + 16<<10
			}
			return skip
		})
		if unknown < indexFrom {
			return
		}
		var buffer []byte
		for _, entry := range files {
			if x.size > maxIndexBytes {
				return
			}
			buffer = slices.Grow(buffer[:0], int(entry.Size))[:entry.Size]
			x.add(entry, buffer)
		}
	})
}

func (x *index) add(entry Entry, buffer []byte) {
	file, stat, err := Open(entry.Path)
	if err != nil {
		return
	}
	defer file.Close()
	if _, err := file.ReadAt(buffer, 0); err != nil || stat != entry.Stat || Encoding(buffer) != encoding.Nop {
		return
	}
	set := trigramsOf(buffer)
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.files == nil {
		x.files = map[Stat]trigrams{}
	}
	x.files[stat] = set
	x.size += 8*len(set) + 80
}
