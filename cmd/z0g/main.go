// Command z0g is a terminal coding agent whose model runs privately on 0G Compute.
package main

import (
	"os"

	"github.com/z0g-dev/z0g/core/cli"
	"github.com/z0g-dev/z0g/core/sandbox"
)

func main() {
	sandbox.PinMain()
	os.Exit(cli.Main(os.Args[1:]))
}
