package pluginhost

import "fmt"

// Reserved holds the names that z0g itself uses.
type Reserved struct {
	Tools, Commands, Harnesses, Transports []string
}

// Clashes says which of the plugins' offers are left out because their name is taken.
func (s *Set) Clashes(reserved Reserved) []string {
	var clashes []string
	owners := map[[2]string]string{}
	claim := func(owner, kind string, names ...string) {
		for _, name := range names {
			key := [2]string{kind, name}
			if first, taken := owners[key]; !taken {
				owners[key] = owner
			} else if first != owner {
				clashes = append(clashes, fmt.Sprintf("the %s %s of %s is left out: %s has one of that name", kind, name, owner, first))
			}
		}
	}
	claim("z0g", "tool", reserved.Tools...)
	claim("z0g", "command", reserved.Commands...)
	claim("z0g", "harness", reserved.Harnesses...)
	claim("z0g", "transport", reserved.Transports...)
	for p := range s.usable {
		owner := "the " + p.Name + " plugin"
		for _, tool := range p.Tools {
			claim(owner, "tool", tool.Name)
		}
		for _, command := range p.Commands {
			claim(owner, "command", command.Name)
		}
		for _, skill := range p.Skills {
			claim(owner, "skill", skill.Name)
		}
		for _, harness := range p.Harnesses {
			claim(owner, "harness", namesOf(harness)...)
		}
		for _, transport := range p.Transports {
			claim(owner, "transport", transport.Name)
		}
	}
	return clashes
}
