package engine

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"

	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/pluginapi"
)

// MostAttached is the limit, in bytes, on one attachment or piped input.
const MostAttached = 7 << 20

// Files lists the project's files from the working folder, for completion.
func (e *Engine) Files(ctx context.Context) ([]string, error) { return e.workspace.Files(ctx) }

// Attach reads a text file or an image that the user named.
func (e *Engine) Attach(path string) (pluginapi.Attachment, error) {
	if isURI(path) {
		return attachURI(path)
	}
	absolute, err := e.workspace.Resolve(path)
	if err != nil {
		return pluginapi.Attachment{}, err
	}
	data, err := workspace.ReadFile(absolute, MostAttached)
	if err != nil {
		return pluginapi.Attachment{}, fmt.Errorf("attaching %s: %w", path, err)
	}
	attachment, err := NewAttachment(path, data)
	attachment.Path = absolute
	return attachment, err
}

// NewAttachment makes an attachment of text or an image.
func NewAttachment(name string, data []byte) (pluginapi.Attachment, error) {
	if len(data) > MostAttached {
		return pluginapi.Attachment{}, fmt.Errorf("%s is over the limit of %d MB: save it in the project and name it in the task, so that the model reads it in parts", name, MostAttached>>20)
	}
	if kind := workspace.ImageType(data); kind != "" {
		return pluginapi.Attachment{Name: name, MediaType: kind, Data: data}, nil
	}
	text, err := workspace.Decode(data)
	if err != nil || workspace.IsBinary(data) {
		return pluginapi.Attachment{}, fmt.Errorf("%s is neither text nor a PNG, JPEG, GIF or WebP image", name)
	}
	return pluginapi.Attachment{Name: name, MediaType: "text/plain", Data: []byte(strings.ToValidUTF8(text.Body, "\uFFFD"))}, nil
}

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

// Mentioned attaches the files that text names as @path. An @word that names no file is only a word.
func (e *Engine) Mentioned(text string) (attachments []pluginapi.Attachment, err error) {
	for _, word := range mentions(text) {
		for _, name := range []string{word, strings.TrimRight(word, ".,;:!?)")} {
			path, err := e.workspace.Resolve(e.Config().Expand(name))
			if info, missing := os.Stat(path); err != nil || missing != nil || !info.Mode().IsRegular() {
				continue
			}
			// The text may be a paste, such as "curl -d @.env".
			if e.policy.Hides(path) {
				e.Notify(pluginapi.LevelWarning, name+" was not attached, since it is a secret file or a rule hides it: start z0g with --attach to send it")
				break
			}
			attachment, err := e.Attach(path)
			if err != nil {
				return nil, err
			}
			attachment.Name = name
			attachments = append(attachments, attachment)
			break
		}
	}
	return attachments, nil
}

// Mention writes a path so that [Engine.Mentioned] finds it.
func Mention(path string) string {
	if strings.Contains(path, " ") {
		return `@"` + path + `"`
	}
	return "@" + path
}

// mentions finds each @path and @"path with spaces", once.
func mentions(text string) (paths []string) {
	seen := map[string]bool{"": true}
	for _, parts := range regexp.MustCompile(`(?:^|\s)@(?:"([^"\n]*)"|(\S+))`).FindAllStringSubmatch(text, -1) {
		if path := parts[1] + parts[2]; !seen[path] {
			paths, seen[path] = append(paths, path), true
		}
	}
	return paths
}
