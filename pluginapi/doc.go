// Package pluginapi is the SDK for z0g's plugins.
//
// A plugin is an executable named z0g-plugin-NAME whose main function fills in a
// [Plugin] and calls [Serve]. It may offer tools for the model, commands for the
// user, hooks, skills, a harness and a model transport. Each of its functions
// gets a [Host], through which it reads its settings, asks the user, and reaches
// files and chats under z0g's policy.
//
// z0g starts the process at its first use and may call it concurrently. Tests
// call the same functions in process, through package plugintest.
// `z0g plugins new NAME` writes a first plugin, and docs/plugins.md is the guide.
package pluginapi
