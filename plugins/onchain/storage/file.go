// Package storage moves files to and from 0G Storage. The protocol is the official client's:
// its node and indexer calls, shard selection, padding, Merkle proofs and contract bindings.
// The order of those calls is z0g's, since the client's own drivers (v1.3.0) do not fit:
//
//   - transfer.Uploader signs and sends the payment itself, so it cannot be recorded first. Even
//     with SkipTx it pays whenever no node has seen the file yet, as just after a payment.
//   - transfer.FileSegmentUploader wants its segments in memory, asks a node about the file
//     before each one, and gives up at the first node that fails.
//   - transfer.Downloader writes only to a named file, and leaves a partial one when it fails.
package storage

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math/big"
	"math/bits"
	"runtime"
	"strings"

	"github.com/0gfoundation/0g-storage-client/contract"
	"github.com/0gfoundation/0g-storage-client/core"
	"github.com/0gfoundation/0g-storage-client/core/merkle"
	"github.com/0gfoundation/0g-storage-client/node"
	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"
)

const (
	chunkSize     = core.DefaultChunkSize
	segmentChunks = core.DefaultSegmentMaxChunks
	segmentSize   = core.DefaultSegmentSize
	// MaxSize is the most that 0G Storage takes under one root.
	MaxSize = 4 << 30
)

// File is content with its Merkle tree.
type File struct {
	Root common.Hash
	Size int64
	// Nodes are the subtrees that the Flow contract is told of.
	Nodes   []contract.SubmissionNode
	content io.ReaderAt
	tree    *merkle.Tree
}

// ParseRoot reads a content root, in either case and with or without 0x.
func ParseRoot(text string) (common.Hash, error) {
	raw, err := hex.DecodeString(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "0x"))
	if err != nil || len(raw) != common.HashLength {
		return common.Hash{}, fmt.Errorf("%q is not a content root, which is 0x and 64 hex digits", text)
	}
	return common.Hash(raw), nil
}

// Sectors returns how many sectors are paid for to store size bytes.
func Sectors(size int64) int64 {
	padded, _ := core.ComputePaddedSize(core.NumSplits(size, chunkSize))
	return int64(padded)
}

// Hash reads the content once, on every core, and keeps one hash for each 256 KB.
func Hash(ctx context.Context, content io.ReaderAt, size int64, progress Progress) (*File, error) {
	if size == 0 {
		return nil, errors.New("it is empty, and 0G Storage holds no empty files")
	}
	if size > MaxSize {
		return nil, fmt.Errorf("it is over the limit of %d GB for one root: split it", MaxSize>>30)
	}
	f := &File{Size: size, content: content}
	sectors := Sectors(size)
	roots := make([]common.Hash, core.NumSplits(sectors, segmentChunks))
	meter := newMeter(progress, "Hashing", len(roots))
	err := each(ctx, len(roots), runtime.GOMAXPROCS(0), func(_ context.Context, i int, buffer []byte) error {
		first := int64(i) * segmentChunks
		data, err := f.read(buffer, first, min(segmentChunks, sectors-first))
		roots[i] = chunkRoot(data)
		meter.add(1)
		return err
	})
	if err != nil {
		return nil, err
	}
	f.tree = treeOf(roots)
	f.Root = f.tree.Root()
	return f, f.split(roots)
}

// split cuts the sectors into descending powers of two.
func (f *File) split(segmentRoots []common.Hash) error {
	for first, end := int64(0), Sectors(f.Size); first < end; {
		height := bits.Len64(uint64(end-first)) - 1
		count := int64(1) << height
		subtree := contract.SubmissionNode{Height: big.NewInt(int64(height))}
		if count >= segmentChunks {
			subtree.Root = treeOf(segmentRoots[first/segmentChunks:][:count/segmentChunks]).Root()
		} else {
			data, err := f.read(make([]byte, count*chunkSize), first, count)
			if err != nil {
				return err
			}
			subtree.Root = chunkRoot(data)
		}
		f.Nodes = append(f.Nodes, subtree)
		first += count
	}
	return nil
}

// read returns count chunks from the first, with zeros past the end of the content.
func (f *File) read(buffer []byte, first, count int64) ([]byte, error) {
	data, offset := buffer[:count*chunkSize], first*chunkSize
	real := max(0, min(int64(len(data)), f.Size-offset))
	clear(data[real:])
	if n, err := f.content.ReadAt(data[:real], offset); int64(n) < real {
		return data, fmt.Errorf("the file shrank or failed while it was read: %w", err)
	}
	return data, nil
}

// Segment returns a segment with its proof. Its data lies in buffer, which must hold a whole one.
func (f *File) Segment(index int, buffer []byte) (node.SegmentWithProof, error) {
	data, err := f.read(buffer, int64(index)*segmentChunks, chunksIn(index, f.Size))
	return node.SegmentWithProof{Root: f.Root, Data: data, Index: uint64(index), Proof: f.tree.ProofAt(index), FileSize: uint64(f.Size)}, err
}

// Segments returns how many segments hold size bytes.
func Segments(size int64) int { return int(core.NumSplits(size, segmentSize)) }

func chunksIn(segment int, size int64) int64 {
	return min(segmentChunks, int64(core.NumSplits(size, chunkSize))-int64(segment)*segmentChunks)
}

func treeOf(hashes []common.Hash) *merkle.Tree {
	var builder merkle.TreeBuilder
	for _, hash := range hashes {
		builder.AppendHash(hash)
	}
	return builder.Build()
}

// each calls do for 0 to count-1 on several workers, each with a segment's worth of buffer.
func each(ctx context.Context, count, workers int, do func(ctx context.Context, i int, buffer []byte) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for worker := range min(workers, count) {
		group.Go(func() error {
			buffer := make([]byte, segmentSize)
			for i := worker; i < count; i += workers {
				if err := errors.Join(ctx.Err(), do(ctx, i, buffer)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
