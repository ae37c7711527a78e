package zcode

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

const doctorTimeout = 10 * time.Second

// doctor checks the command and the login. A fault is fatal only to those who use this harness.
func doctor(ctx context.Context, host pluginapi.Host) ([]pluginapi.Finding, error) {
	chosen := slices.Contains([]string{"zcode", "z-code"}, host.Info().Harness)
	s, err := readSettings(host)
	if err != nil {
		text, fix, _ := strings.Cut(err.Error(), ": ")
		if !chosen {
			text, fix = text+" (needed only for --harness zcode)", ""
		}
		return []pluginapi.Finding{{Subject: "ZCode", Text: text, Fix: fix, Fatal: chosen}}, nil
	}
	// In an empty folder, ZCode finds no project's .env or hooks.
	dir, err := os.MkdirTemp("", "z0g-doctor-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	launch := harness.Launch{Args: s.Command, Env: s.Environ(host, variables())}

	command := pluginapi.Finding{Subject: "ZCode", Text: strings.Join(s.Command, " ")}
	version, err := askVersion(ctx, dir, launch)
	if err != nil {
		command.Text, command.Fix, command.Fatal = command.Text+": "+err.Error(), "reinstall ZCode; a source build needs Node 24", chosen
		return []pluginapi.Finding{command}, nil
	}
	command.Text += ", CLI " + version

	login := pluginapi.Finding{Subject: "ZCode login"}
	// The credential store is only looked for, never opened.
	_, noLogin := os.Stat(filepath.Join(dataDir(), "v2", "credentials.json"))
	if s.UseRouter {
		login.Text = "not needed: use_router points it at " + host.Info().BaseURL
	} else if models := countModels(ctx, dir, launch); models > 0 {
		login.Text = fmt.Sprintf("the app-server has %d model(s), so approvals work", models)
	} else if noLogin == nil {
		login.Text = "a Z.ai login is stored (not tested). It works in print mode only, where commands need auto mode"
	} else {
		login.Text, login.Fix, login.Fatal = "not signed in, and no provider is set up", loginCure, chosen
	}
	return []pluginapi.Finding{command, login}, nil
}

func askVersion(ctx context.Context, dir string, launch harness.Launch) (version string, err error) {
	ctx, cancel := context.WithTimeout(ctx, doctorTimeout)
	defer cancel()
	process, err := harness.Start(dir, slices.Concat(launch.Args, []string{"--version"}), launch.Env)
	if err != nil {
		return "", err
	}
	context.AfterFunc(ctx, process.Stop)
	_ = process.Lines(func(line []byte) { version = string(line) })
	if code := process.Wait(); code != 0 {
		return "", fmt.Errorf("--version exited with code %d: %s", code, process.Stderr())
	}
	return version, nil
}

func countModels(ctx context.Context, dir string, launch harness.Launch) int {
	ctx, cancel := context.WithTimeout(ctx, doctorTimeout)
	defer cancel()
	process, err := harness.Start(dir, appServer(launch).Args, launch.Env)
	if err != nil {
		return 0
	}
	defer process.Stop()
	var state snapshot
	if harness.NewServer(process, harness.Bare, routine{}).Call(ctx, "session/create", workspace(dir), &state) != nil || state.usable() != nil {
		return 0
	}
	return len(state.Settings.Model.Available)
}
