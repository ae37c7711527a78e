// Command z0g-plugin-onchain adds 0G Storage, 0G Chain and enclave proofs to z0g.
package main

import (
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain"
)

func main() { pluginapi.Serve(onchain.Plugin()) }
