package storage

import (
	"encoding/binary"
	"sync"

	"github.com/cloudflare/circl/simd/keccakf1600"
	"github.com/ethereum/go-ethereum/common"
)

const (
	ways      = 4
	rateWords = 17
)

// hasher computes four Keccak-256 hashes at once. Hashing is most of a transfer's work,
// and this is four times as fast as the client's core.SegmentRoot.
type hasher struct {
	state keccakf1600.StateX4
	level [segmentChunks * common.HashLength]byte
}

var hashers = sync.Pool{New: func() any { return new(hasher) }}

// chunkRoot returns the Merkle root of at most a segment's whole chunks.
func chunkRoot(chunks []byte) common.Hash {
	h := hashers.Get().(*hasher)
	defer hashers.Put(h)
	const pair = 2 * common.HashLength
	level := h.hashEach(chunks, chunkSize)
	for len(level) > common.HashLength {
		paired := len(level) / pair * pair
		level = append(h.hashEach(level[:paired], pair), level[paired:]...) // an odd node rises unchanged
	}
	return common.Hash(level)
}

// hashEach writes the hash of each size bytes to h.level, where the input may lie too.
func (h *hasher) hashEach(input []byte, size int) []byte {
	words, count := (*[25 * ways]uint64)(h.state.Initialize(false)), len(input)/size
	for first := 0; first < count; first += ways {
		group := min(ways, count-first)
		clear(words[:])
		for done := 0; done <= size/8; done += rateWords {
			take := min(rateWords, size/8-done)
			for way := range group {
				block := input[(first+way)*size+done*8:][:take*8]
				for i := range take {
					words[i*ways+way] ^= binary.LittleEndian.Uint64(block[i*8:])
				}
				if take < rateWords { // Keccak's padding, which is not SHA-3's
					words[take*ways+way] ^= 1
					words[(rateWords-1)*ways+way] ^= 1 << 63
				}
			}
			h.state.Permute()
		}
		for way := range group {
			hash := h.level[(first+way)*common.HashLength:]
			for i := range common.HashLength / 8 {
				binary.LittleEndian.PutUint64(hash[i*8:], words[i*ways+way])
			}
		}
	}
	return h.level[:count*common.HashLength]
}
