// Command z0g-plugin-media serves the media plugin to z0g.
package main

import (
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/media"
)

func main() { pluginapi.Serve(media.Plugin()) }
