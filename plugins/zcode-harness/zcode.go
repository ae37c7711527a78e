// Package zcode lets Z.ai's ZCode do a chat's coding, over its app-server or its print mode.
package zcode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

const pluginName = "zcode-harness"

// Plugin returns the ZCode harness plugin.
func Plugin(chats *harness.Chats) pluginapi.Plugin {
	run := func(ctx context.Context, host pluginapi.Host, task pluginapi.Task) error {
		s, err := readSettings(host)
		if err != nil {
			return err
		}
		return chats.Run(ctx, host, task, harness.Agent{Name: "zcode", Label: "ZCode", Plugin: pluginName}, s.Settings, s.work)
	}
	return pluginapi.Plugin{
		Name:    pluginName,
		Summary: "Let Z.ai's ZCode do the coding.",
		// The key is used only with use_router.
		Secrets:   []string{"ZOG_API_KEY"},
		Variables: append(variables(), "ZOG_ZCODE_PATH"),
		Hooks:     pluginapi.Hooks{Doctor: doctor},
		Harnesses: []pluginapi.Harness{{Name: "zcode", Aliases: []string{"z-code"}, Summary: "Z.ai's ZCode", Run: run, Close: chats.Close}},
	}
}

func variables() []string {
	return harness.Variables("ZCODE_*", "ZAI_OAUTH_ORIGIN", "ZAI_BUSINESS_BASE_URL", "ZAI_OAUTH_CLIENT_ID", "BIGMODEL_API_BASE_URL")
}

// settings are those under plugins.zcode-harness.
type settings struct {
	harness.Settings
	Transport       string   `json:"transport"`
	WorkflowMode    string   `json:"workflow_mode"`
	DisallowedTools []string `json:"disallowed_tools"`
	UseRouter       bool     `json:"use_router"`
}

func readSettings(host pluginapi.Host) (s settings, err error) {
	if err := host.Config(&s); err != nil {
		return s, err
	}
	if s.Transport = cmp.Or(strings.ToLower(strings.TrimSpace(s.Transport)), "auto"); !slices.Contains([]string{"auto", "app-server", "print"}, s.Transport) {
		return s, fmt.Errorf("plugins.%s.transport is %q: use auto, app-server or print", pluginName, s.Transport)
	}
	if !slices.Contains([]string{"", "disabled", "onDemand", "alwaysOn"}, s.WorkflowMode) {
		return s, fmt.Errorf("plugins.%s.workflow_mode is %q: use disabled, onDemand or alwaysOn", pluginName, s.WorkflowMode)
	}
	if line := host.Env("ZOG_ZCODE_PATH"); line != "" {
		if s.Command, err = harness.ParseCommand(line); err != nil {
			return s, err
		}
	}
	if len(s.Command) == 0 {
		s.Command = harness.Command{"zcode"}
	}
	if s.Command, err = s.Command.Find(); err != nil {
		return s, fmt.Errorf("%w: install ZCode, or set ZOG_ZCODE_PATH or plugins.%s.command to it (`node PATH` works)", err, pluginName)
	}
	return s, nil
}

// workflows is false for "disabled", the default, which is left unsaid because older builds refuse the option.
func (s settings) workflows() bool { return s.WorkflowMode != "" && s.WorkflowMode != "disabled" }

// dataDir is where ZCode keeps its login and sessions.
func dataDir() string {
	return filepath.Join(cmp.Or(os.Getenv("ZCODE_DATA_BASE_DIR"), os.Getenv("HOME")), ".zcode")
}

func (s settings) work(ctx context.Context, t *harness.Turn) error {
	launch := harness.Launch{Args: s.Command, Env: s.Environ(t.Host, variables()), State: []string{dataDir(), "~/.zcode"}}
	// The sandbox can grant only a folder that exists.
	_ = os.MkdirAll(dataDir(), 0o700)
	if s.UseRouter {
		variable, err := pointAtRouter(ctx, t)
		if err != nil {
			return err
		}
		launch.Env = append(launch.Env, variable)
	}

	const fellBack = "print mode"
	if s.Transport == "print" || s.Transport == "auto" && t.Seen(fellBack) {
		return s.print(ctx, t, launch)
	}
	err := s.serve(ctx, t, launch)
	if !errors.Is(err, errNoAppServer) || s.Transport != "auto" || ctx.Err() != nil {
		return err
	}
	t.Disconnect()
	t.Once(fellBack)
	t.Notice(pluginapi.LevelWarning, fmt.Sprintf("%v. Using print mode, which cannot ask for approval: commands need auto mode.", err))
	return s.print(ctx, t, launch)
}
