package config

import (
	"os"
	"testing"
)

func FuzzAnUntrustedProjectWidensNothing(f *testing.F) {
	f.Add(`{"permissions": {"deny": "read:a", "allow": ["bash:*"]}, "sandbox.enabled": false, "providers": {"a": {"baseUrl": 1}}}`, "ZOG_MODE=auto\nexport ZOG_BASE_URL='http://x'")
	f.Add(`{"plugins": {"a": {"b": [1]}, "a.b": {}}, "mode": "plan", "fallbacks": "a, b", "maxSteps": 1e3}`, "ZOG_SANDBOX=off # mine")
	home, project := f.TempDir(), f.TempDir()
	f.Setenv("ZOG_HOME", home)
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
	})
}
