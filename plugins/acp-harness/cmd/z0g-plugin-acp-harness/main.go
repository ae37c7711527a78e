// Command z0g-plugin-acp-harness serves the acp-harness plugin to z0g.
package main

import (
	acp "github.com/z0g-dev/z0g/plugins/acp-harness"
	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

func main() { harness.Serve(acp.Plugin) }
