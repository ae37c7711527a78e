package router

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// check holds a request to the strictest rules that real servers are known to
// apply. thought has the ids of the calls that came with reasoning.
func (r Request) check(thought map[string]bool) error {
	if r.Model == "" || len(r.Messages) == 0 {
		return errors.New("model and messages are required")
	}
	var open []string
	for i, m := range r.Messages {
		if m.Role != "tool" && len(open) > 0 {
			return fmt.Errorf("message %d comes before the results of %v", i, open)
		}
		if m.Text() == "" && len(m.ToolCalls) == 0 {
			return fmt.Errorf("message %d has no content", i)
		}
		switch m.Role {
		case "user":
		case "system":
			if i > 0 {
				return fmt.Errorf("message %d: a system message must come first", i)
			}
		case "assistant":
			for _, call := range m.ToolCalls {
				var args map[string]any
				switch {
				case call.ID == "" || call.Type != "function" || call.Function.Name == "" || slices.Contains(open, call.ID):
					return fmt.Errorf("message %d has a malformed call", i)
				case json.Unmarshal([]byte(call.Function.Arguments), &args) != nil:
					return fmt.Errorf("message %d: arguments are not a JSON object", i)
				case thought[call.ID] && m.Reasoning == "":
					return fmt.Errorf("message %d: reasoning_content must be sent back", i)
				}
				open = append(open, call.ID)
			}
		case "tool":
			at := slices.Index(open, m.ToolCallID)
			if at < 0 {
				return fmt.Errorf("message %d answers no open call", i)
			}
			open = slices.Delete(open, at, at+1)
		default:
			return fmt.Errorf("message %d has the role %q", i, m.Role)
		}
	}
	if len(open) > 0 || r.Messages[len(r.Messages)-1].Role == "assistant" {
		return errors.New("the last message must be a prompt or the last of the results")
	}
	return r.checkTools()
}

func (r Request) checkTools() error {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	seen := map[string]bool{}
	for _, tool := range r.Tools {
		name := tool.Function.Name
		if tool.Type != "function" || name == "" || len(name) > 64 || strings.Trim(name, allowed) != "" || seen[name] {
			return fmt.Errorf("the tool name %q is malformed or repeated", name)
		}
		seen[name] = true
		if tool.Function.Parameters["type"] != "object" {
			return fmt.Errorf("tool %s: parameters must be an object", name)
		}
		if err := checkSchema(tool.Function.Parameters); err != nil {
			return fmt.Errorf("tool %s: %w", name, err)
		}
	}
	return nil
}

func checkSchema(value any) error {
	schema, _ := value.(map[string]any)
	children, _ := schema["anyOf"].([]any)
	switch typed := schema["type"] != nil; {
	case typed && children != nil:
		return errors.New("type must not stand beside anyOf")
	case !typed && children == nil && schema["$ref"] == nil:
		return errors.New("a schema has no type")
	}
	properties, _ := schema["properties"].(map[string]any)
	for _, property := range properties {
		children = append(children, property)
	}
	if items := schema["items"]; items != nil {
		children = append(children, items)
	}
	for _, child := range children {
		if err := checkSchema(child); err != nil {
			return err
		}
	}
	return nil
}
