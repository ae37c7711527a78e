// Package media makes images and transcribes speech on 0G Compute. Every call
// costs money, so none is ever repeated, and no result is dropped once paid for.
package media

import (
	"cmp"
	"errors"

	"github.com/z0g-dev/z0g/pluginapi"
)

// Plugin returns the media plugin.
func Plugin() pluginapi.Plugin {
	image := pluginapi.NewTool("generate_image", "Saves new files. Each is billed.", pluginapi.Paid, imageTool)
	speech := pluginapi.NewTool("transcribe_audio", "Billed by length.", pluginapi.Paid, transcribeTool)
	return pluginapi.Plugin{
		Name:      "media",
		Summary:   "Make images and transcribe speech on 0G Compute.",
		Secrets:   []string{"ZOG_API_KEY"},
		Variables: []string{"ZOG_IMAGE_MODEL", "ZOG_TRANSCRIBE_MODEL"},
		Tools:     []pluginapi.Tool{pluginapi.WithPreview(image, previewImage), pluginapi.WithPreview(speech, previewTranscript)},
		Commands: []pluginapi.Command{
			{
				Name: "image", Args: "PROMPT [out.png]", Summary: "Generate an image", Run: imageCommand,
				Flags: []pluginapi.Flag{
					{Name: "num", Value: "N", Usage: "how many images to make (default 1)"},
					{Name: "size", Value: "WxH", Usage: "the size in pixels, such as 1024x1024"},
				},
			},
			{
				Name: "transcribe", Args: "FILE", Summary: "Transcribe an audio file", Run: transcribeCommand,
				Flags: []pluginapi.Flag{
					{Name: "language", Value: "CODE", Usage: "the spoken language, such as en (default: detected)"},
					{Name: "format", Value: "FORMAT", Usage: "text, srt or vtt (default: by the output's name, else text)"},
					{Name: "output", Value: "FILE", Usage: "write to this file in place of standard output"},
				},
			},
		},
	}
}

// settings are those under plugins.media.
type settings struct {
	ImageModel      string `json:"imageModel"`
	TranscribeModel string `json:"transcribeModel"`
}

func readSettings(host pluginapi.Host) (s settings, err error) {
	if err = host.Config(&s); host.Info().Privacy == "e2e" {
		err = errors.New("media cannot be sealed end to end, so nothing was sent: pass --privacy private to accept that 0G's gateway, and perhaps its Router, read it")
	}
	s.ImageModel = cmp.Or(host.Env("ZOG_IMAGE_MODEL"), s.ImageModel, "z-image-turbo")
	s.TranscribeModel = cmp.Or(host.Env("ZOG_TRANSCRIBE_MODEL"), s.TranscribeModel, "whisper-large-v3")
	return s, err
}
