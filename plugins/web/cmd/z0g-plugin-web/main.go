// Command z0g-plugin-web serves the web plugin to z0g.
package main

import (
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/web"
)

func main() { pluginapi.Serve(web.Plugin()) }
