// Package pluginflags parses the flags of a plugin's command, the same way on
// the command line, in a chat and in the test host.
package pluginflags

import (
	"strconv"

	"github.com/spf13/pflag"

	"github.com/z0g-dev/z0g/pluginapi"
)

// Bind adds the flags to set. The map that it returns fills as set parses.
func Bind(set *pflag.FlagSet, flags []pluginapi.Flag) map[string][]string {
	given := map[string][]string{}
	for _, flag := range flags {
		if flag.Name == "help" {
			continue // that one is z0g's
		}
		added := set.VarPF(value{flag, given}, flag.Name, "", flag.Usage)
		if flag.Value == "" {
			added.NoOptDefVal = "true"
		}
	}
	return given
}

// Parse reads the words that follow a command's name.
func Parse(flags []pluginapi.Flag, words []string) (pluginapi.Invocation, error) {
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.Usage = func() {}
	given := Bind(set, flags)
	if err := set.Parse(words); err != nil {
		return pluginapi.Invocation{}, pluginapi.UsageError(err.Error())
	}
	return pluginapi.Invocation{Args: set.Args(), Flags: given}, nil
}

type value struct {
	flag  pluginapi.Flag
	given map[string][]string
}

func (v value) String() string { return "" }

func (v value) Type() string {
	if v.flag.Value == "" {
		return "bool"
	}
	return v.flag.Value
}

func (v value) Set(text string) error {
	if v.flag.Value == "" {
		// A switch is on by being present, so --anchor=false must leave no trace.
		if on, err := strconv.ParseBool(text); !on {
			delete(v.given, v.flag.Name)
			return err
		}
		text = "true"
	}
	v.given[v.flag.Name] = append(v.given[v.flag.Name], text)
	return nil
}
