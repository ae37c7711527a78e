package redact

import "encoding/binary"

// A sieve spares a long text one pass for each known value. It notes four bytes at
// every fifth offset, so a value of eight or more that stands in the text covers one such sample.
type sieve [1 << 10]uint64

const sample, stride = 4, 5

func slot(text string, at int) (word int, bit uint64) {
	hash := binary.LittleEndian.Uint32([]byte(text[at:at+sample])) * 0x9e3779b1 >> 16
	return int(hash >> 6), 1 << (hash & 63)
}

// candidates returns the values that may stand in the text.
func candidates(text string, values []string) (found []string) {
	var s sieve
	for at := 0; at+sample <= len(text); at += stride {
		word, bit := slot(text, at)
		s[word] |= bit
	}
	for _, value := range values {
		if s.mayHold(value) {
			found = append(found, value)
		}
	}
	return found
}

func (s *sieve) mayHold(value string) bool {
	for at := range stride {
		for ; at+sample <= len(value); at += stride {
			if word, bit := slot(value, at); s[word]&bit == 0 {
				break
			}
		}
		if at+sample > len(value) {
			return true
		}
	}
	return false
}
