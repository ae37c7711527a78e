// Package skills holds the skills that ship inside z0g.
package skills

import "embed"

// Bundled has the 0G skills, which are always offered, as bundled/NAME.md.
//
//go:embed bundled
var Bundled embed.FS

// Starter has the general skills that `z0g skills add starter` installs, as starter/NAME.md.
//
//go:embed starter
var Starter embed.FS
