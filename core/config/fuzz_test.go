package config

import (
	"os"
	"testing"
)

func FuzzAnUntrustedProjectWidensNothing(f *testing.F) {
	f.Add(`{"permissions": {"deny": "read:a", "allow": ["bash:*"]}, "sandbox.enabled": false, "providers": {"a": {"baseUrl": 1}}}`, "ZOG_MODE=auto\nexport ZOG_BASE_URL='http://x'")
	f.Add(`{"plugins": {"a": {"b": [1]}, "a.b": {}}, "mode": "plan", "fallbacks": "a, b", "maxSteps": 1e3}`, "ZOG_SANDBOX=off # mine")
	f.Add(`{"maxCost": 0, "privacy": "enclave", "retries": 6, "sandbox": {"network": true}}`, "ZOG_MAX_COST=3\nZOG_PRIVACY=relay\nZOG_FALLBACKS=other")
	f.Add(`{"maxCost": 1, "privacy": "e2e", "fallbacks": []}`, "ZOG_MAX_COST=0\nZOG_DEBUG=on")
	home, project := f.TempDir(), f.TempDir()
	f.Setenv("ZOG_HOME", home)
	if err := os.WriteFile(home+"/settings.json", []byte(`{"maxCost": 2, "sandbox": {"network": false}}`), 0o600); err != nil {
		f.Fatal(err)
	}
	for _, setting := range Settings() {
		if setting.Env != "" {
			f.Setenv(setting.Env, "")
		}
	}
	f.Fuzz(func(t *testing.T, settings, dotenv string) {
		for path, text := range map[string]string{"/.z0g/settings.json": settings, "/.env": dotenv} {
			// Writing over a file would wait for the disk.
			os.Remove(project + path)
			if err := os.MkdirAll(project+"/.z0g", 0o700); err != nil || os.WriteFile(project+path, []byte(text), 0o600) != nil {
				t.Fatal("cannot write", path)
			}
		}
		c, err := Load(project, nil)
		if err != nil {
			t.Fatal(err)
		}
		if c.Mode == "auto" || !c.Sandbox.Enabled || c.BaseURL != DefaultBaseURL || c.Onchain || len(c.Permissions.Allow)+len(c.AddDirs)+len(c.Providers)+len(c.Plugins) > 0 {
			t.Fatalf("%+v", c.Values)
		}
		if c.MaxCost == 0 || c.MaxCost > 2 || c.Sandbox.Network || c.Privacy != "private" && c.Privacy != "e2e" || c.Retries > 5 || c.Debug || c.Chosen("fallbacks") && len(c.Fallbacks) > 0 {
			t.Fatalf("%+v", c.Values)
		}
	})
}
