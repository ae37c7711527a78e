package pluginhost

import "fmt"

// KnownCommands gives the plugin of each command that might be on offer: those of
// z0g's own plugins, which a lean install lacks, and those of disabled or broken ones.
func (s *Set) KnownCommands() map[string]string {
	commands := map[string]string{"image": "media", "transcribe": "media"}
	for _, name := range []string{"share", "pull", "mint", "upload", "download", "deploy", "wallet", "names", "viewer", "inft", "oracle", "proof"} {
		commands[name] = "onchain"
	}
	for _, p := range s.All {
		for _, command := range p.Commands {
			commands[command.Name] = p.Name
		}
	}
	return commands
}

// Missing explains why what, which the named plugin would offer, is not there.
func (s *Set) Missing(what, plugin string) error {
	switch p := s.Find(plugin); {
	case p == nil:
		return fmt.Errorf("%s needs the %s plugin, which is not installed. Add it from a release archive with `z0g plugins add ARCHIVE %[2]s`, "+
			"or from a clone of z0g with `z0g plugins add ./plugins/%[2]s`", what, plugin)
	case p.Disabled:
		return fmt.Errorf("%s needs the %s plugin, which is disabled: run `z0g plugins enable %[2]s`", what, plugin)
	case p.Problem != "":
		return p.unusable()
	default:
		return fmt.Errorf("the %s plugin at %s does not offer %s: update it", plugin, p.Path, what)
	}
}
