package tui

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/internal/safetext"
	"github.com/z0g-dev/z0g/internal/textfile"
	"github.com/z0g-dev/z0g/pluginapi"
)

// suspend blanks the frame first, so that the shell's prompt follows the transcript.
func (m *model) suspend() {
	m.pager = &pager{}
	m.after(blankFor, func(m *model) { m.cmds = append(m.cmds, tea.Suspend) })
}

// openEditor lets the user write the draft in their own editor.
func (m *model) openEditor() {
	file, err := os.CreateTemp("", "z0g-prompt-*.md")
	if m.failed(err) {
		return
	}
	_, err = file.WriteString(m.draft.retyped())
	if m.failed(cmp.Or(err, file.Close())) {
		os.Remove(file.Name())
		return
	}
	program := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), "vi")
	cmd := exec.Command("sh", "-c", program+` "$1"`, "sh", file.Name())
	cmd.Stdin, cmd.Stdout, m.lent = os.Stdin, os.Stdout, true
	m.cmds = append(m.cmds, tea.ExecProcess(cmd, func(err error) tea.Msg {
		defer os.Remove(file.Name())
		text, unread := textfile.Read(file.Name())
		return step(func(m *model) {
			if m.lent, err = false, cmp.Or(err, unread); err != nil {
				m.failed(fmt.Errorf("the editor %s failed, so the draft is as it was: %w", program, err))
				return
			}
			m.draft.replace(strings.TrimRight(text, "\n"))
		})
	}))
}

// clipboard returns the system's programs that take text and give an image, if there is a desktop.
func clipboard() (write, readImage []string) {
	switch {
	case runtime.GOOS == "darwin":
		return []string{"pbcopy"}, []string{"osascript", "-e", "the clipboard as «class PNGf»"}
	case os.Getenv("WAYLAND_DISPLAY") != "":
		return []string{"wl-copy"}, []string{"wl-paste", "--type", "image/png"}
	case os.Getenv("DISPLAY") != "":
		return []string{"xclip", "-selection", "clipboard"}, []string{"xclip", "-selection", "clipboard", "-target", "image/png", "-out"}
	}
	return nil, nil
}

const clipboardWait = 5 * time.Second

func (m *model) pasteImage() {
	_, program := clipboard()
	if program == nil {
		m.hint = "no clipboard here: name the image with @"
		return
	}
	m.later(func() step {
		ctx, cancel := context.WithTimeout(m.ctx, clipboardWait)
		defer cancel()
		data, err := exec.CommandContext(ctx, program[0], program[1:]...).Output()
		if digits, ok := strings.CutPrefix(string(data), "«data PNGf"); ok {
			data, err = hex.DecodeString(strings.TrimRight(digits, "»\n"))
		}
		return func(m *model) {
			if err != nil || len(data) == 0 {
				m.hint = program[0] + " found no image on the clipboard, or is not installed"
			} else if image, err := engine.NewAttachment("clipboard.png", data); !m.failed(err) {
				m.draft.attach(image)
			}
		}
	})
}

// copyAnswer asks both the terminal, which also works over SSH, and the desktop.
func (m *model) copyAnswer() {
	m.later(func() step {
		chat, err := m.engine.Chat("")
		answer := safetext.Block(lastAnswer(chat.Events))
		if program, _ := clipboard(); program != nil && answer != "" {
			ctx, cancel := context.WithTimeout(m.ctx, clipboardWait)
			defer cancel()
			cmd := exec.CommandContext(ctx, program[0], program[1:]...)
			cmd.Stdin = strings.NewReader(answer)
			_ = cmd.Run()
		}
		return func(m *model) {
			if m.hint = "there is no answer to copy yet"; !m.failed(err) && answer != "" {
				m.hint, m.cmds = "sent the last answer to the clipboard", append(m.cmds, tea.SetClipboard(answer))
			}
		}
	})
}

func lastAnswer(events []pluginapi.Event) string {
	var last string
	var reply strings.Builder
	for _, event := range events {
		switch {
		case event.Agent != "":
		case event.Kind == pluginapi.KindText:
			reply.WriteString(event.Text)
		case event.Kind == pluginapi.KindRestart:
			reply.Reset()
		case event.Kind == pluginapi.KindUsage || event.Kind == pluginapi.KindToolCall || event.Kind == pluginapi.KindEnd:
			last = cmp.Or(strings.TrimSpace(reply.String()), last)
			reply.Reset()
		}
	}
	return last
}
