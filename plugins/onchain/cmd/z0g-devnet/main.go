// Command z0g-devnet runs a local 0G network and prints the settings that point z0g at it.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/z0g-dev/z0g/plugins/onchain/devnet"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
)

func main() {
	var options devnet.Options
	flag.IntVar(&options.Port, "port", 0, "first of eight ports to listen on (default: any free ones)")
	flag.StringVar(&options.Contracts, "contracts", "", "`folder` of 0G's contract artifacts (default: the storage client's module)")
	modelURL := flag.String("model-url", "", "base `URL` of an OpenAI-compatible server, to run a provider in front of it")
	model := flag.String("model", "0gm-1.0-35b-a3b", "the model that this server runs")
	flag.Parse()
	if err := run(options, strings.TrimRight(*modelURL, "/"), *model); err != nil {
		fmt.Fprintln(os.Stderr, "z0g-devnet:", err)
		os.Exit(1)
	}
}

func run(options devnet.Options, modelURL, model string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	network, err := devnet.Start(ctx, options)
	if err != nil {
		return err
	}
	defer network.Close()
	settings := network.Env()
	if modelURL != "" {
		provider, err := network.AddProvider(ctx, modelURL, model)
		if err != nil {
			return err
		}
		settings = append(settings, provider.Env()...)
	}
	fmt.Fprintln(os.Stderr, "Funded accounts. Their keys are public: never send them real funds.")
	for account := range devnet.Accounts {
		fmt.Fprintln(os.Stderr, account, keys.Address(&devnet.Key(account).PublicKey), devnet.KeyText(account))
	}
	fmt.Println(strings.Join(append(settings, "ready"), "\n"))
	<-ctx.Done()
	return nil
}
