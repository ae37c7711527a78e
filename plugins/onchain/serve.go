package onchain

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"strconv"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/inft"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
	"github.com/z0g-dev/z0g/plugins/onchain/network"
	"github.com/z0g-dev/z0g/plugins/onchain/viewer"
)

const (
	viewerAddress = "127.0.0.1:7856"
	oracleAddress = "127.0.0.1:7857"
	localViewer   = "http://" + viewerAddress
)

func listenFlag(address string) pluginapi.Flag {
	return pluginapi.Flag{Name: "listen", Value: "HOST:PORT", Usage: "where to listen (default " + address + ")"}
}

// serve answers requests until the user stops the command.
func serve(ctx context.Context, host pluginapi.Host, what, address string, handler http.Handler) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w: choose another address with --listen", err)
	}
	url := "http://" + listener.Addr().String()
	if err := pluginapi.Report(host, fields{"url": url}, fmt.Sprintf("%s is at %s (Ctrl+C stops it)", what, url)); err != nil {
		return err
	}
	server := &http.Server{Handler: handler, ReadTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}

func viewerURL(host pluginapi.Host) (string, error) {
	return network.ParseURL("ZOG_VIEWER_URL", cmp.Or(host.Env("ZOG_VIEWER_URL"), localViewer))
}

func viewerCommand() pluginapi.Command {
	return pluginapi.Command{Name: "viewer", Summary: "The web page that opens share links", Subcommands: []pluginapi.Command{
		command("serve", "Run the viewer on this machine", serveViewer, listenFlag(viewerAddress)),
		command("export DIR", "Write the viewer as a static site", exportViewer),
	}}
}

// site is the viewer for 0G's networks and the user's own.
func site(host pluginapi.Host) (viewer.Site, error) {
	own, err := network.FromEnv(host.Env)
	gateways := map[string]string{}
	for _, n := range append(network.Public(), own) {
		if n.Indexer != "" {
			gateways[n.Name] = n.Indexer
		}
	}
	return viewer.Build(gateways), err
}

func serveViewer(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	s, err := site(host)
	if err != nil {
		return err
	}
	return serve(ctx, host, "The viewer", cmp.Or(in.Value("listen"), viewerAddress), s)
}

func exportViewer(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	s, err := site(host)
	if err != nil {
		return err
	}
	files := map[string][]byte{}
	for name, content := range s.Files() {
		files[filepath.Join(in.Args[0], name)] = content
	}
	if err := export(ctx, host, files, viewer.Wrote); err != nil {
		return err
	}
	return pluginapi.Report(host, fields{"folder": in.Args[0]}, "Wrote the viewer into "+strconv.Quote(in.Args[0])+". Put it on a static host, and set ZOG_VIEWER_URL to its address.")
}

func (p *plugin) oracleCommand() pluginapi.Command {
	return pluginapi.Command{Name: "oracle", Summary: "The service that re-encrypts tokens as they change hands", Subcommands: []pluginapi.Command{
		command("serve", "Run an oracle that signs with this wallet", p.serveOracle, listenFlag(oracleAddress)),
	}}
}

func (p *plugin) serveOracle(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) (err error) {
	var oracle inft.Oracle
	if oracle.Key, err = p.key(ctx, host); err != nil {
		return err
	}
	if oracle.Chain, err = dial(ctx, host); err != nil {
		return err
	}
	if oracle.Storage, err = openStorage(host, oracle.Chain.Network); err != nil {
		return err
	}
	return serve(ctx, host, "The oracle "+keys.Address(&oracle.Key.PublicKey).Hex(), cmp.Or(in.Value("listen"), oracleAddress), oracle.Handler())
}

func connectOracle(ctx context.Context, host pluginapi.Host) (*inft.Remote, error) {
	url, err := network.ParseURL("ZOG_ORACLE_URL", cmp.Or(host.Env("ZOG_ORACLE_URL"), "http://"+oracleAddress))
	if err != nil {
		return nil, err
	}
	return inft.Connect(ctx, url)
}
