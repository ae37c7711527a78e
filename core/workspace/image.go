package workspace

import (
	"net/http"
	"slices"
	"unicode/utf8"
)

// ImageType returns the media type of an image that models take, by its first bytes, or "".
func ImageType(head []byte) string {
	// The sniffer would also take a text that starts with "GIF89a" for an image.
	if kind := http.DetectContentType(head); slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, kind) && (!utf8.Valid(head) || IsBinary(head)) {
		return kind
	}
	return ""
}
