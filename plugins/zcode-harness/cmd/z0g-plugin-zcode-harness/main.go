// Command z0g-plugin-zcode-harness serves the zcode-harness plugin to z0g.
package main

import (
	"github.com/z0g-dev/z0g/plugins/internal/harness"
	zcode "github.com/z0g-dev/z0g/plugins/zcode-harness"
)

func main() { harness.Serve(zcode.Plugin) }
