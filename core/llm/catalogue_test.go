package llm

import (
	"math"
	"testing"
)

func TestACatalogueMustBeAList(t *testing.T) {
	for body, valid := range map[string]bool{`{"data":[]}`: true, `{}`: false, `null`: false, `{"error":{"message":"later"}}`: false} {
		if _, err := parseCatalogue([]byte(body)); (err == nil) != valid {
			t.Errorf("%s gave %v", body, err)
		}
	}
}

func TestAModelThatSpeaksAnotherFormatDoesNotChat(t *testing.T) {
	models, _ := parseCatalogue([]byte(`{"data":[{"id":"a","supported_formats":["anthropic"]},{"id":"b","supported_formats":["anthropic","openai"]},{"id":"c"}]}`))
	if models[0].Chats() || !models[1].Chats() || !models[2].Chats() {
		t.Fatalf("%+v", models)
	}
}

// No catalogue and no usage may give a cost that --max-cost would miss, or that a chat could not store.
func FuzzCatalogueAndCost(f *testing.F) {
	for _, price := range []string{`"0.00000008"`, `"-1"`, `"NaN"`, `1e308`} {
		f.Add([]byte(`{"data":[{"id":"m","context_length":9,"pricing_usd":{"prompt":`+price+`,"completion":"1","cached_prompt":0}},null,{"id":7}]}`), 100, 10, 5)
	}
	f.Add([]byte(`{"data":[{"id":"m","context_length":-1,"max_completion_tokens":-1,"pricing_usd":{"prompt":1,"completion":1,"cached_prompt":0}}]}`), 1, -10, 500)
	f.Fuzz(func(t *testing.T, data []byte, input, output, cached int) {
		models, _ := parseCatalogue(data)
		a := assembly{usage: usage{Prompt: input, Completion: output}}
		a.usage.PromptDetails.Cached = cached
		for _, model := range models {
			u := a.account(model)
			if model.ID == "" || min(model.Context, model.MaxOutput, u.Input, u.Output, u.Cached) < 0 || max(model.Context, u.Input) > math.MaxInt/100 || !(u.CostUSD >= 0) || math.IsInf(u.CostUSD, 0) {
				t.Fatalf("%+v gave %+v", model, u)
			}
		}
	})
}
