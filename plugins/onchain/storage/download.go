package storage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/0gfoundation/0g-storage-client/node"
	"github.com/ethereum/go-ethereum/common"
)

// ErrNotFound marks a root that the network does not hold.
var ErrNotFound = errors.New("no file with that root")

// Stored is a file that nodes say they hold.
type Stored struct {
	client  *Client
	root    common.Hash
	holders []*holder
}

type holder struct {
	*node.ZgsClient
	info *node.FileInfo

	mu     sync.Mutex
	faults int
	last   error
}

// tolerance is how often a node is asked for one segment. One that fails that often for every transfer is asked no more.
const tolerance = 3

// Locate finds the nodes that hold a root.
func (c *Client) Locate(ctx context.Context, root common.Hash) (*Stored, error) {
	listed, err := c.indexer.GetFileLocations(ctx, root.Hex())
	if err != nil && !strings.Contains(err.Error(), "file not found") {
		return nil, c.indexerError(err)
	}
	stored := &Stored{client: c, root: root}
	nodes := c.connect(listed)
	infos, faults := fileInfos(ctx, nodes, root)
	for i, info := range infos {
		if info != nil && info.Finalized && info.Tx.Size > 0 && info.Tx.Size <= MaxSize {
			stored.holders = append(stored.holders, &holder{ZgsClient: nodes[i], info: info})
		}
	}
	if len(stored.holders) > 0 {
		return stored, nil
	}
	if err := errors.Join(faults...); err != nil {
		return nil, fmt.Errorf("no storage node that holds %s answers; try again later:\n%w", root, err)
	}
	return nil, fmt.Errorf("%w (%s) is stored on the %s: check the root and the network, or wait if it was only just uploaded", ErrNotFound, root, c.network)
}

// Download writes the file to out and returns its size, to which out must then be cut.
// Every byte is checked against the root.
func (s *Stored) Download(ctx context.Context, out io.WriterAt, limit int64) (size int64, err error) {
	var tried []int64
	for _, h := range s.holders {
		if size = int64(h.info.Tx.Size); slices.Contains(tried, size) {
			continue
		}
		tried = append(tried, size)
		if size > limit {
			err = fmt.Errorf("the file has %s, over the limit of %s here", FormatSize(size), FormatSize(limit))
		} else if err = s.download(ctx, out, size); err == nil {
			return size, nil
		}
	}
	return 0, err
}

func (s *Stored) download(ctx context.Context, out io.WriterAt, size int64) error {
	roots := make([]common.Hash, Segments(size))
	meter := newMeter(s.client.Progress, "Downloading", len(roots))
	err := each(ctx, len(roots), transfers, func(ctx context.Context, i int, _ []byte) (err error) {
		var data []byte
		if data, roots[i], err = s.segment(ctx, size, i); err != nil {
			return err
		}
		offset := int64(i) * segmentSize
		_, err = out.WriteAt(data[:min(int64(len(data)), size-offset)], offset)
		meter.add(1)
		return err
	})
	if err == nil && wholeRoot(roots, size) != s.root {
		return fmt.Errorf("a storage node misstates the size of %s: %w", s.root, ErrWrongBytes)
	}
	return err
}

// segment asks each node that should have a segment until one gives the right bytes.
func (s *Stored) segment(ctx context.Context, size int64, index int) ([]byte, common.Hash, error) {
	var candidates []*holder
	for _, h := range s.holders {
		if int64(h.info.Tx.Size) == size && holds(h.ZgsClient, h.info, index) {
			candidates = append(candidates, h)
		}
	}
	fault := errors.New("no node that answers holds it")
	for try := range tolerance * len(candidates) {
		h := candidates[(index+try)%len(candidates)]
		if last := h.givenUp(); last != nil {
			fault = last
			continue
		}
		segment, err := h.DownloadSegmentWithProofByTxSeq(ctx, h.info.Tx.Seq, uint64(index))
		if err == nil && segment == nil {
			err = errors.New("it no longer has the data")
		}
		if err == nil {
			var root common.Hash
			if root, err = CheckSegment(segment, s.root, size, index); err == nil {
				h.note(nil)
				return segment.Data, root, nil
			}
		}
		fault = fmt.Errorf("node %s: %w", h.URL(), err)
		h.note(fault)
	}
	return nil, common.Hash{}, fmt.Errorf("cannot get part %d of %d (%w): try again later", index+1, Segments(size), fault)
}

// note counts failures in a row.
func (h *holder) note(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.last = err; err == nil {
		h.faults = 0
	} else {
		h.faults++
	}
}

func (h *holder) givenUp() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.faults < tolerance*transfers {
		return nil
	}
	return h.last
}

// Fetch returns the verified bytes of a file of at most limit bytes.
func (c *Client) Fetch(ctx context.Context, root common.Hash, limit int64) ([]byte, error) {
	stored, err := c.Locate(ctx, root)
	if err != nil {
		return nil, err
	}
	var largest int64
	for _, h := range stored.holders {
		if size := int64(h.info.Tx.Size); size <= limit {
			largest = max(largest, size)
		}
	}
	data := make(memory, largest)
	size, err := stored.Download(ctx, data, limit)
	return data[:size], err
}

type memory []byte

func (m memory) WriteAt(data []byte, offset int64) (int, error) { return copy(m[offset:], data), nil }
