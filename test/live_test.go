//go:build live

package test

import (
	"os"
	"testing"

	"github.com/z0g-dev/z0g/internal/e2e"
)

func TestLiveDefaultModelsCallToolsPrivately(t *testing.T) {
	key := os.Getenv("ZOG_API_KEY")
	if key == "" {
		t.Fatal("set ZOG_API_KEY: this test makes a few paid requests to the 0G Router")
	}
	for _, model := range []string{"0gm-1.0-35b-a3b", "glm-5.3"} {
		t.Run(model, func(t *testing.T) {
			w := e2e.New(t)
			w.Env = append(w.Env, "ZOG_API_KEY="+key, "ZOG_BASE_URL="+os.Getenv("ZOG_BASE_URL"), "ZOG_FALLBACKS=none")
			w.Write("word.txt", "marzipan\n")
			got := decoded[summary](t, w.Run("--json", "--model", model, "--max-cost", "0.25", "Read word.txt, and write its word in capitals to loud.txt.").Exits(0).Stdout)
			e2e.Contains(t, w.Read("loud.txt"), "MARZIPAN")
			equal(t, got.Model+" "+got.Privacy, model+" private")
			if got.CostUSD == 0 || got.Changes[0].Node == "" {
				t.Fatalf("the replies carried no bill or provider: %+v", got)
			}
		})
	}
}
