package mcp

import (
	"context"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/core/workspace"
	"github.com/z0g-dev/z0g/pluginapi"
)

// mostImage is the size, in bytes, above which a request could not carry an image.
const mostImage = 5 << 20

func render(parts []sdk.Content) tool.Output {
	var output tool.Output
	var lines []string
	binary := func(mediaType string, data []byte) {
		// A format that the model cannot read would stay in the chat, and fail every later request.
		if kind := workspace.ImageType(data); kind != "" && len(data) <= mostImage {
			output.Images = append(output.Images, pluginapi.Attachment{MediaType: kind, Data: data})
		}
		lines = append(lines, fmt.Sprintf("[%s, %d bytes]", mediaType, len(data)))
	}
	for _, part := range parts {
		switch part := part.(type) {
		case *sdk.TextContent:
			lines = append(lines, part.Text)
		case *sdk.ImageContent:
			binary(part.MIMEType, part.Data)
		case *sdk.AudioContent:
			binary(part.MIMEType, part.Data)
		case *sdk.ResourceLink:
			lines = append(lines, fmt.Sprintf("[resource %s: %s]", part.URI, part.Name))
		case *sdk.EmbeddedResource:
			if r := part.Resource; r != nil && r.Blob != nil {
				binary(r.MIMEType, r.Blob)
			} else if r != nil {
				lines = append(lines, r.Text)
			}
		}
	}
	output.Text = strings.Join(lines, "\n")
	return output
}

// Prompt is a server's prompt, as a slash command.
type Prompt struct {
	Name, Args, Summary string
	Expand              func(ctx context.Context, args string) (string, error)
}

// Prompts returns the servers' prompts, named SERVER:PROMPT.
func (h *Hub) Prompts() []Prompt {
	var prompts []Prompt
	for _, s := range h.Servers {
		listing := s.Listing()
		if listing == nil {
			continue
		}
		for _, listed := range listing.Prompts {
			var shown []string
			for _, argument := range listed.Arguments {
				if shown = append(shown, strings.ToUpper(argument.Name)); !argument.Required {
					shown[len(shown)-1] = "[" + shown[len(shown)-1] + "]"
				}
			}
			prompts = append(prompts, Prompt{
				Name: strings.ToLower(plain(s.Name) + ":" + plain(listed.Name)), Args: strings.Join(shown, " "), Summary: listed.Description,
				Expand: func(ctx context.Context, args string) (string, error) { return s.expand(ctx, listed, args) },
			})
		}
	}
	return prompts
}

// expand gives each argument one word, and the last the rest of the line.
func (s *Server) expand(ctx context.Context, listed ListedPrompt, line string) (string, error) {
	values := map[string]string{}
	for i, argument := range listed.Arguments {
		value := strings.TrimSpace(line)
		if line = ""; i < len(listed.Arguments)-1 {
			value, line, _ = strings.Cut(value, " ")
		}
		if value != "" {
			values[argument.Name] = value
		} else if argument.Required {
			return "", pluginapi.UsageError(fmt.Sprintf("the prompt %s needs a value for %s", listed.Name, argument.Name))
		}
	}
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	a, err := s.await(ctx)
	if err != nil {
		return "", err
	}
	result, err := a.session.GetPrompt(ctx, &sdk.GetPromptParams{Name: listed.Name, Arguments: values})
	if err != nil {
		return "", fmt.Errorf("the MCP server %s: %w", s.Name, s.discreet(err))
	}
	var parts []sdk.Content
	for _, message := range present(result.Messages) {
		parts = append(parts, message.Content)
	}
	return strings.TrimSpace(render(parts).Text + "\n\n" + line), nil
}
