package engine

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/z0g-dev/z0g/core/config"
)

func TestTheSavedKeyGoesOnlyWhereItWasMeantTo(t *testing.T) {
	const elsewhere = "https://llm.example/v1"
	for _, c := range []struct{ saved, url, key, want string }{
		{want: "sk-saved"},
		{url: "https://router-api-testnet.integratenetwork.work/v1", want: "sk-saved"},
		{url: "http://127.0.0.1:1/v1", want: "sk-saved"},
		{saved: "ZOG_BASE_URL=" + elsewhere, want: "sk-saved"},
		{url: elsewhere, key: "sk-its-own", want: "sk-its-own"},
		{url: elsewhere},
	} {
		home := t.TempDir()
		t.Setenv("ZOG_HOME", home)
		t.Setenv("ZOG_BASE_URL", c.url)
		t.Setenv("ZOG_API_KEY", c.key)
		t.Setenv("OG_API_KEY", "")
		if err := os.WriteFile(filepath.Join(home, ".env"), []byte("ZOG_API_KEY=sk-saved\n"+c.saved), 0o600); err != nil {
			t.Fatal(err)
		}
		cfg, err := config.Load(t.TempDir(), nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := endpoint(cfg).Key; got != c.want {
			t.Errorf("%+v gave the key %q", c, got)
		}
		e := &Engine{}
		e.config.Store(cfg)
		if got := (&services{e: e}).Environment()["ZOG_API_KEY"]; got != c.want {
			t.Errorf("%+v gave plugins the key %q", c, got)
		}
	}
}
