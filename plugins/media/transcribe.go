package media

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime/multipart"
	"os"
	"path/filepath"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
)

const (
	maxAudio = 200 << 20
	// maxInline is the longest transcript that reaches the model whole.
	maxInline = 40_000
)

type transcribeArgs struct {
	Path     string `json:"path"`
	Language string `json:"language,omitempty" jsonschema:"such as en; default detected"`
	Format   string `json:"format,omitempty" jsonschema:"text (default), srt or vtt"`
	Output   string `json:"output,omitempty" jsonschema:"new file to save to"`
}

func (args *transcribeArgs) check() error {
	if extension := strings.ToLower(filepath.Ext(args.Output)); args.Format == "" && (extension == ".srt" || extension == ".vtt") {
		args.Format = extension[1:]
	}
	args.Format = strings.ToLower(cmp.Or(args.Format, "text"))
	if args.Format != "text" && args.Format != "srt" && args.Format != "vtt" {
		return pluginapi.UsageError(fmt.Sprintf("%q is not a format: use text, srt or vtt", args.Format))
	}
	return nil
}

func previewTranscript(ctx context.Context, host pluginapi.Host, args transcribeArgs) ([]pluginapi.Action, error) {
	s, err := readSettings(host)
	if err = cmp.Or(err, args.check()); err != nil {
		return nil, err
	}
	cost := "at an unknown price"
	if second := price(lookUp(ctx, host, s.TranscribeModel).Pricing.Prompt); second > 0 {
		cost = "for about " + dollars(second*60) + " a minute"
	}
	return []pluginapi.Action{{Effect: pluginapi.Paid, Target: fmt.Sprintf("a transcript of %s by %s, %s", args.Path, s.TranscribeModel, cost), Detail: exposure(host)}}, nil
}

type transcript struct {
	Text string `json:"text"`
	File string `json:"file,omitempty"`
	receipt
}

func transcribeTool(ctx context.Context, host pluginapi.Host, args transcribeArgs) (string, error) {
	t, err := transcribe(ctx, host, args)
	if err == nil && t.File == "" && len(t.Text) > maxInline {
		extension := strings.Replace(cmp.Or(args.Format, "text"), "text", "txt", 1)
		t.File, err = destination{path: filepath.Base(args.Path) + "." + extension}.save(ctx, host, []byte(t.Text))
	}
	if t.File != "" {
		return fmt.Sprintf("Saved %s (%s).", t.File, t.receipt), err
	}
	return cmp.Or(t.Text, "No speech was heard."), err
}

func transcribeCommand(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	if len(in.Args) != 1 {
		return pluginapi.UsageError("give one audio file")
	}
	t, err := transcribe(ctx, host, transcribeArgs{in.Args[0], in.Value("language"), in.Value("format"), in.Value("output")})
	if err != nil {
		return err
	}
	return pluginapi.Report(host, t, cmp.Or(t.File, t.Text))
}

func transcribe(ctx context.Context, host pluginapi.Host, args transcribeArgs) (t transcript, err error) {
	s, err := readSettings(host)
	if err = cmp.Or(err, args.check()); err != nil {
		return t, err
	}
	audio, err := readAudio(ctx, host, args.Path)
	if err != nil {
		return t, err
	}
	var output destination
	if args.Output != "" {
		if output, err = reserve(ctx, host, args.Output); err != nil {
			return t, err
		}
	}

	limited, done := working(ctx, host, fmt.Sprintf("Transcribing %s with %s", args.Path, s.TranscribeModel))
	contentType, body := form(s.TranscribeModel, args, audio)
	answer, err := pay(limited, host, "/audio/transcriptions", contentType, body)
	done()
	if err != nil {
		return t, err
	}
	t.receipt = account(host, s.TranscribeModel, 0, answer)
	// Subtitles come bare, or wrapped like plain text.
	var wrapped struct{ Text *string }
	if json.Unmarshal(answer.body, &wrapped) == nil && wrapped.Text != nil {
		t.Text = *wrapped.Text
	} else if t.Text = string(answer.body); args.Format == "text" || json.Valid(answer.body) {
		return t, fmt.Errorf("the Router's reply holds no transcript: %.200q", answer.body)
	}
	if t.Text = strings.TrimSpace(t.Text); args.Format != "text" && t.Text != "" && !strings.Contains(t.Text, "-->") {
		host.Emit(pluginapi.Notice(pluginapi.LevelWarning, "the provider sent plain text in place of subtitles"))
	}
	if args.Output != "" {
		t.File, err = output.save(ctx, host, []byte(t.Text+"\n"))
	}
	return t, err
}

func readAudio(ctx context.Context, host pluginapi.Host, path string) ([]byte, error) {
	file, err := host.Locate(ctx, path, pluginapi.Reads)
	if err != nil {
		return nil, err
	}
	switch info, err := os.Stat(file.Path); {
	case errors.Is(err, os.ErrNotExist):
		return nil, fmt.Errorf("there is no file %s", path)
	case err != nil:
		return nil, err
	case file.Secret:
		return nil, fmt.Errorf("%s holds secrets, so it is not sent", path)
	case !info.Mode().IsRegular() || info.Size() == 0:
		return nil, fmt.Errorf("%s is empty, or not a file", path)
	case info.Size() > maxAudio:
		return nil, fmt.Errorf("%s is over the limit of %d MB: split it, or compress it", path, maxAudio>>20)
	}
	return os.ReadFile(file.Path)
}

// form encodes the request. Writing to memory cannot fail.
func form(model string, args transcribeArgs, audio []byte) (contentType string, body []byte) {
	var buffer bytes.Buffer
	writer := multipart.NewWriter(&buffer)
	_ = writer.WriteField("model", model)
	// Only a JSON reply can carry the bill.
	_ = writer.WriteField("response_format", strings.Replace(args.Format, "text", "json", 1))
	if args.Language != "" {
		_ = writer.WriteField("language", args.Language)
	}
	part, _ := writer.CreateFormFile("file", filepath.Base(args.Path))
	_, _ = part.Write(audio)
	_ = writer.Close()
	return writer.FormDataContentType(), buffer.Bytes()
}
