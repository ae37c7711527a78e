package storage

import (
	"errors"

	"github.com/0gfoundation/0g-storage-client/core"
	"github.com/0gfoundation/0g-storage-client/node"
	"github.com/ethereum/go-ethereum/common"
)

// ErrWrongBytes marks a segment that is not part of the file it claims to be.
var ErrWrongBytes = errors.New("its bytes do not match the root")

// CheckSegment verifies that a segment is the one at index in the file with this root and size.
// It returns the segment's own root.
func CheckSegment(segment *node.SegmentWithProof, root common.Hash, size int64, index int) (common.Hash, error) {
	if index < 0 || index >= Segments(size) || int64(len(segment.Data)) != chunksIn(index, size)*chunkSize {
		return common.Hash{}, ErrWrongBytes
	}
	// A size that hides real bytes in the last chunk's padding would cut the file short.
	for _, padding := range segment.Data[min(int64(len(segment.Data)), size-int64(index)*segmentSize):] {
		if padding != 0 {
			return common.Hash{}, ErrWrongBytes
		}
	}
	hash, leaves := paddedRoot(segment.Data, size, index), core.NumSplits(Sectors(size), segmentChunks)
	// The client's validation does not compare a proof of one element with the root.
	if len(segment.Proof.Path) == 0 && hash != root || segment.Proof.ValidateHash(root, hash, uint64(index), leaves) != nil {
		return common.Hash{}, ErrWrongBytes
	}
	return hash, nil
}

// paddedRoot is the root of a segment whose data is followed by the file's paid-for zeros.
func paddedRoot(data []byte, size int64, index int) common.Hash {
	padded := min(segmentChunks, Sectors(size)-int64(index)*segmentChunks) * chunkSize
	if missing := padded - int64(len(data)); missing > 0 {
		data = append(data[:len(data):len(data)], make([]byte, missing)...)
	}
	return chunkRoot(data)
}

// wholeRoot is the root of a file whose real segments have these roots. Proofs alone would
// let a node pass off the start of a file as all of it, by stating a smaller size.
func wholeRoot(roots []common.Hash, size int64) common.Hash {
	for index := len(roots); int64(index)*segmentChunks < Sectors(size); index++ {
		roots = append(roots, paddedRoot(nil, size, index))
	}
	return treeOf(roots).Root()
}
