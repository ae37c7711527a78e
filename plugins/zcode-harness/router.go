package zcode

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"time"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/internal/harness"
)

// routerModel is the model that use_router gives ZCode, or "".
func (s settings) routerModel(t *harness.Turn) string {
	if !s.UseRouter {
		return ""
	}
	return cmp.Or(t.Task.Model, t.Info.Model)
}

// pointAtRouter writes a provider file for z0g's endpoint, and returns the variable that names it.
func pointAtRouter(ctx context.Context, t *harness.Turn) (string, error) {
	key, model := t.Host.Env("ZOG_API_KEY"), cmp.Or(t.Task.Model, t.Info.Model)
	if key == "" && t.Info.Router {
		return "", errors.New("use_router needs an API key: run z0g login")
	}
	type object = harness.Object
	config, err := json.Marshal(object{"schemaVersion": 1, "config": object{
		"providerConfigRules": object{"providerRules": []object{{"providerId": "0g", "config": object{
			"group":            "standard-personal",
			"access":           object{"type": "api-key", "apiKey": cmp.Or(key, "none")},
			"api":              object{"type": "openai-chat-completions", "baseUrl": t.Info.BaseURL},
			"personalModelIds": []string{model},
		}}}},
		"modelConfigRules":      object{"providerModelRules": []object{}, "manualProviderModelRules": []object{}},
		"defaultModelSelection": object{"providerId": "0g", "modelId": model},
	}})
	if err != nil {
		return "", err
	}
	path, err := t.Cache("provider_config.json", config)
	if err != nil {
		return "", err
	}
	if t.Once("use_router") {
		t.Notice(pluginapi.LevelWarning, "ZCode calls "+t.Info.BaseURL+" itself. It asks for no privacy tier, its tools can read your key, and it may still contact Z.ai.")
	}
	if _, set := t.Prices[model]; !set {
		t.Prices = listedPrices(ctx, t, path+".prices")
	}
	return "ZCODE_PERSONAL_PROVIDER_CONFIG_FILE=" + path, nil
}

// listedPrices reads the Router's catalogue, once in a chat. Without it, the cost is unknown.
func listedPrices(ctx context.Context, t *harness.Turn, kept string) map[string]harness.Price {
	prices := map[string]harness.Price{}
	if data, err := os.ReadFile(kept); err == nil && json.Unmarshal(data, &prices) == nil {
		return prices
	}
	var catalogue struct {
		Data []struct {
			ID      string
			Pricing *struct {
				Prompt     float64  `json:",string"`
				Completion float64  `json:",string"`
				Cached     *float64 `json:"cached_prompt,string"`
			} `json:"pricing_usd"`
		}
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	if request, err := http.NewRequestWithContext(ctx, http.MethodGet, t.Info.BaseURL+"/models", nil); err == nil {
		if response, err := http.DefaultClient.Do(request); err == nil {
			_ = json.NewDecoder(bounded.Reader(response.Body, 16<<20)).Decode(&catalogue)
			response.Body.Close()
		}
	}
	for _, row := range catalogue.Data {
		if p := row.Pricing; p != nil {
			if p.Cached != nil {
				*p.Cached *= 1e6
			}
			prices[row.ID] = harness.Price{Input: p.Prompt * 1e6, Output: p.Completion * 1e6, Cached: p.Cached}
		}
	}
	if data, err := json.Marshal(prices); err == nil {
		_ = os.WriteFile(kept, data, 0o600)
	}
	return prices
}
