// Package test holds the plugin's tests that need the devnet, in one package because
// go-ethereum is slow to link. Most run the real z0g and the real plugin.
package test
