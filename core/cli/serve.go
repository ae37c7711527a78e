package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/ui/acp"
	"github.com/z0g-dev/z0g/core/ui/mcpserver"
	"github.com/z0g-dev/z0g/pluginapi"
)

func (a *app) serveCommand() *cobra.Command {
	var asMCP, asACP bool
	var port int
	var serve *cobra.Command
	serve = command("serve", "Serve z0g to another agent (--mcp) or to an editor (--acp)", func(ctx context.Context, _ []string) error {
		// Standard output is the protocol's alone.
		a.printer.Answer, a.printer.Terminal, a.printer.Keyboard = io.Discard, false, nil
		overHTTP := serve.Flags().Changed("port")
		switch {
		case asMCP == asACP || asACP && overHTTP:
			return usage("usage: z0g serve --mcp [--port N], or z0g serve --acp")
		case asMCP:
			return a.serveMCP(ctx, overHTTP, port)
		}
		var loading sync.Mutex
		return acp.Serve(ctx, os.Stdin, os.Stdout, version, func(dir string, servers []pluginapi.MCPServer, front engine.Frontend) (*engine.Engine, error) {
			loading.Lock()
			defer loading.Unlock()
			cfg, err := a.loadConfig(cmp.Or(dir, a.flags.cwd))
			if err != nil {
				return nil, err
			}
			options := a.options
			options.MCPServers, options.Plugins = servers, nil
			return a.newEngine(cfg, front, options)
		})
	})
	serve.Flags().BoolVar(&asMCP, "mcp", false, "speak the Model Context Protocol on standard input and output")
	serve.Flags().BoolVar(&asACP, "acp", false, "speak the Agent Client Protocol on standard input and output")
	serve.Flags().IntVar(&port, "port", 0, "with --mcp, serve HTTP on this loopback `port` (0 picks one), and print the secret URL")
	return only(shellOnly, serve)
}

func (a *app) serveMCP(ctx context.Context, overHTTP bool, port int) error {
	server := &mcpserver.Server{
		Version: version, Log: a.printer,
		Models: func(ctx context.Context, e *engine.Engine) (any, error) {
			models, err := e.Models(ctx)
			return listModels(models), err
		},
		Delegate: func(front engine.Frontend) (*engine.Engine, error) {
			// Each task is a chat with a cap of its own, so many tasks could spend without limit.
			cfg, err := a.engine.Config().With("onchain", false)
			if err == nil {
				// A chat that is gone on with must not bring a wider mode than the server's.
				cfg, err = cfg.With("mode", cfg.Mode)
			}
			if err != nil {
				return nil, err
			}
			options := a.options
			options.Plugins = nil
			return a.newEngine(cfg, front, options)
		},
	}
	e, err := a.start(server.Frontend())
	if err != nil {
		return err
	}
	if !overHTTP {
		return server.Offer(e).Stdio(ctx)
	}
	url, stop, err := server.Offer(e).Listen(port)
	if err != nil {
		return err
	}
	defer stop()
	fmt.Fprintln(a.out, url)
	<-ctx.Done()
	return nil
}
