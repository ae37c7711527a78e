package cli

import (
	"context"
	"fmt"
	"os"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/config"
	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/ui/words"
	"github.com/z0g-dev/z0g/pluginapi"
)

func (a *app) doctorCommand() *cobra.Command {
	return command("doctor", "Test the key, the model, the sandbox and the plugins", a.withEngine(func(ctx context.Context, e *engine.Engine, _ []string) error {
		findings := append(append(modelFindings(ctx, e), machineFindings(e)...), e.PluginFindings(ctx)...)
		var err error
		for _, finding := range findings {
			mark := "ok  "
			if finding.Fatal {
				mark, err = "FAIL", errReported
			} else if finding.Fix != "" {
				mark = "note"
			}
			if !a.flags.json {
				a.printf("%s  %-9s %s\n%s", mark, finding.Subject, a.redact(finding.Text), when(finding.Fix != "", fmt.Sprintf("%16s%s\n", "", finding.Fix)))
			}
		}
		if a.flags.json {
			if err := a.printJSON(findings); err != nil {
				return err
			}
		}
		return err
	}))
}

func modelFindings(ctx context.Context, e *engine.Engine) []pluginapi.Finding {
	cfg := e.Config()
	findings := []pluginapi.Finding{{Subject: "version", Text: fullVersion()}, {Subject: "endpoint", Text: cfg.BaseURL + " (" + cfg.Show(cfg.Source("baseUrl")) + ")"}}
	if cfg.APIKey != "" {
		findings = append(findings, pluginapi.Finding{Subject: "key", Text: config.Mask(cfg.APIKey) + " from " + cfg.KeySource()})
	}
	origin, err := e.Probe(ctx)
	if err != nil {
		// Under another harness, z0g's own model is not needed.
		fatal := e.Status().Harness == engine.Builtin
		return append(findings, pluginapi.Finding{Subject: "model", Text: cfg.Model + " did not answer", Fix: err.Error(), Fatal: fatal})
	}
	privacy := pluginapi.Finding{Subject: "privacy", Text: origin.Privacy}
	if origin.Privacy == llm.Unconfirmed {
		privacy.Fix = "the reply carried no privacy mark from the 0G Router itself, so z0g does not call it private"
	}
	return append(findings, pluginapi.Finding{Subject: "model", Text: origin.Model + " answered a test request"}, privacy)
}

func machineFindings(e *engine.Engine) []pluginapi.Finding {
	cfg, status := e.Config(), e.Status()
	sandbox := pluginapi.Finding{Subject: "sandbox", Text: words.Join("on", status.SandboxNote)}
	if !status.Sandboxed {
		sandbox.Text, sandbox.Fix = "off: "+status.SandboxNote, "commands in auto mode run with all your rights: use ask mode, or a container"
	}
	findings := []pluginapi.Finding{sandbox}
	for _, program := range []string{"bash", "git"} {
		path, err := exec.LookPath(program)
		finding := pluginapi.Finding{Subject: program, Text: path}
		if err != nil {
			finding.Text, finding.Fix, finding.Fatal = "not found", "install it", program == "bash"
		}
		findings = append(findings, finding)
	}
	if info, err := os.Stat(cfg.UserEnv()); err == nil && info.Mode().Perm()&0o077 != 0 {
		findings = append(findings, pluginapi.Finding{Subject: "keys", Text: "other users can read " + cfg.Show(cfg.UserEnv()), Fix: "chmod 600 " + cfg.UserEnv()})
	}
	for _, claim := range cfg.Untrusted() {
		findings = append(findings, pluginapi.Finding{Subject: "trust", Text: cfg.Show(claim.Path) + " is not trusted", Fix: "review it with z0g trust"})
	}
	return append(findings, pluginapi.Finding{Subject: "project", Text: cfg.Project}, pluginapi.Finding{Subject: "log", Text: cfg.DebugLog() + " (written under --debug)"})
}
