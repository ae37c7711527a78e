package builtin

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	pageLines = 2000
	maxImage  = 10 << 20
)

type readArgs struct {
	Path   string `json:"path"`
	Offset int    `json:"offset,omitempty" jsonschema:"first line, from 1; negative counts from the end"`
	Limit  int    `json:"limit,omitempty" jsonschema:"most lines"`
	Column int    `json:"column,omitempty" jsonschema:"first byte of a very long line"`
}

func (f *fileTools) read(_ context.Context, call *tool.Call, args readArgs) (tool.Job, error) {
	path, err := f.ws.Resolve(args.Path)
	return tool.Job{Actions: actionOn(pluginapi.Reads, path), Run: func(ctx context.Context) (tool.Output, error) {
		output, err := f.readFile(ctx, path, args, call.SeesImages)
		return output, f.explain(path, err)
	}}, err
}

func (f *fileTools) readFile(ctx context.Context, path string, args readArgs, seesImages bool) (tool.Output, error) {
	file, stat, err := workspace.Open(path)
	if err != nil {
		return tool.Output{}, err
	}
	defer file.Close()
	var whole bytes.Buffer
	whole.Grow(int(min(stat.Size, smallFile)) + bytes.MinRead)
	if _, err := whole.ReadFrom(io.LimitReader(file, smallFile)); err != nil {
		return tool.Output{}, err
	}
	head := whole.Bytes()
	f.seen.Store(path, f.version(head, stat))
	if kind := workspace.ImageType(head); kind != "" {
		return f.image(path, kind, seesImages)
	}
	if workspace.IsBinary(head) {
		return tool.Output{}, fmt.Errorf("%s is a binary file of %d bytes: use a command that understands it", f.ws.Show(path), stat.Size)
	}
	text := func() *bufio.Reader {
		var source io.Reader = bytes.NewReader(head)
		if stat.Size > smallFile {
			source = io.NewSectionReader(file, 0, stat.Size)
		}
		if len(head) > 0 && head[0] >= 0xef {
			source = transform.NewReader(source, unicode.BOMOverride(transform.Nop))
		}
		if workspace.EndsLinesInCR(head) {
			source = workspace.CRAsLF{Reader: source}
		}
		return bufio.NewReaderSize(source, min(len(head), 64<<10))
	}
	if args.Offset < 0 {
		lines, err := skipLines(ctx, text(), -1)
		if err != nil {
			return tool.Output{}, err
		}
		args.Offset += lines + 1
	}
	page, err := readPage(ctx, text(), max(args.Offset, 1), max(args.Column, 1), args.Limit)
	return tool.Output{Text: page}, err
}

func (f *fileTools) image(path, kind string, seesImages bool) (tool.Output, error) {
	if !seesImages {
		return tool.Output{}, fmt.Errorf("%s is an image, and this model cannot see images", f.ws.Show(path))
	}
	data, err := workspace.ReadFile(path, maxImage)
	if err != nil {
		return tool.Output{}, err
	}
	return tool.Output{
		Text:   fmt.Sprintf("%s (%s, %d bytes)", f.ws.Show(path), kind, len(data)),
		Images: []pluginapi.Attachment{{Name: filepath.Base(path), MediaType: kind, Path: path, Data: data}},
	}, nil
}

// skipLines passes over a number of lines, or all if it is negative, and returns how many there were.
func skipLines(ctx context.Context, reader *bufio.Reader, count int) (skipped int, err error) {
	for unfinished := 0; skipped != count && ctx.Err() == nil; {
		chunk, err := reader.Peek(reader.Size())
		if len(chunk) == 0 {
			if errors.Is(err, io.EOF) {
				err = nil
			}
			return skipped + unfinished, err
		}
		end, lines := len(chunk), bytes.Count(chunk, []byte{'\n'})
		if count >= 0 && skipped+lines >= count {
			end, lines = 0, count-skipped
			for range lines {
				end += bytes.IndexByte(chunk[end:], '\n') + 1
			}
		}
		if skipped, unfinished = skipped+lines, 1; chunk[end-1] == '\n' {
			unfinished = 0
		}
		if _, err := reader.Discard(end); err != nil {
			return skipped, err
		}
	}
	return skipped, ctx.Err()
}

func readPage(ctx context.Context, reader *bufio.Reader, first, column, limit int) (string, error) {
	skipped, err := skipLines(ctx, reader, first-1)
	if err == nil {
		_, err = reader.Discard(column - 1)
	}
	var rest strings.Builder
	if err == nil {
		_, err = reader.Peek(1)
	}
	if err == nil {
		_, err = io.CopyBuffer(&rest, io.LimitReader(reader, pageBytes+1), make([]byte, 4<<10))
	}
	switch {
	case errors.Is(err, io.EOF) && first == 1 && column == 1:
		return "[the file is empty]", nil
	case errors.Is(err, io.EOF) && column == 1:
		return "", fmt.Errorf("offset %d is past the end: the file has %d lines", first, skipped)
	case errors.Is(err, io.EOF):
		return "", fmt.Errorf("column %d of line %d is past the end of the file", column, first)
	case err != nil:
		return "", err
	}
	if limit <= 0 {
		limit = pageLines
	}
	text, end, lines := rest.String(), 0, 0
	for line := range strings.Lines(text) {
		if lines == limit || end+len(line) > pageBytes {
			break
		}
		end, lines = end+len(line), lines+1
	}
	switch {
	case end == len(text):
		return text, nil
	case lines > 0:
		return fmt.Sprintf("%s[lines %d-%d; there is more: read on with offset=%d]", text[:end], first, first+lines-1, first+lines), nil
	}
	for end = pageBytes; end > pageBytes-utf8.UTFMax && !utf8.RuneStart(text[end]); {
		end--
	}
	return fmt.Sprintf("%s\n[line %d is cut here: read on with offset=%d column=%d, or search it with search_files]", text[:end], first, first, column+end), nil
}
