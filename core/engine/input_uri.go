package engine

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
)

func isURI(text string) bool {
	return strings.HasPrefix(text, "data:") && strings.Contains(text, ",") || strings.Contains(text, "://")
}

// attachURI takes the content of a data URI. Nothing is ever downloaded for an attachment.
func attachURI(uri string) (pluginapi.Attachment, error) {
	header, body, _ := strings.Cut(uri, ",")
	if !strings.HasPrefix(header, "data:") {
		return pluginapi.Attachment{}, fmt.Errorf("%s is a remote address: download it into the project, then attach the file", uri)
	}
	text, err := url.PathUnescape(body)
	data := []byte(text)
	if err == nil && strings.HasSuffix(header, ";base64") {
		data, err = base64.StdEncoding.DecodeString(text)
	}
	if err != nil {
		return pluginapi.Attachment{}, fmt.Errorf("the attached data URI is malformed: %w", err)
	}
	return NewAttachment("attachment", data)
}
