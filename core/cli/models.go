package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/z0g-dev/z0g/core/engine"
	"github.com/z0g-dev/z0g/core/llm"
	"github.com/z0g-dev/z0g/core/ui/jsonl"
	"github.com/z0g-dev/z0g/core/ui/words"
)

// listedModel is one entry of `z0g models --json`. All but tier are z0gcode's fields.
type listedModel struct {
	ID         string   `json:"id"`
	Name       string   `json:"name"`
	Type       string   `json:"type"`
	Context    *int     `json:"context_length"`
	MaxOutput  *int     `json:"max_output"`
	PriceIn    *float64 `json:"price_in_per_1m"`
	PriceOut   *float64 `json:"price_out_per_1m"`
	Tools      bool     `json:"tools"`
	Vision     bool     `json:"vision"`
	Verifiable bool     `json:"verifiable"`
	Private    bool     `json:"private"`
	TEE        *string  `json:"tee"`
	// Discount stays null: the catalogue gives no savings, and z0g has no dated, sourced table of vendors' prices.
	Discount *float64 `json:"discount_pct"`
	Tier     llm.Tier `json:"tier"`
}

func listModels(models []llm.Model) []listedModel {
	listed := []listedModel{}
	for _, m := range models {
		perMillion := func(of string) *float64 {
			price, ok := m.Price(of)
			if price = math.Round(price*1e12) / 1e6; !ok {
				return nil
			}
			return &price
		}
		listed = append(listed, listedModel{
			ID: m.ID, Name: cmp.Or(m.Name, m.ID), Type: m.Type, Context: jsonl.OrNull(m.Context), MaxOutput: jsonl.OrNull(m.MaxOutput), PriceIn: perMillion("prompt"), PriceOut: perMillion("completion"),
			Tools: slices.Contains(m.Parameters, "tools"), Vision: m.Sees(), Verifiable: m.Tier() != llm.Standard && m.Attested, Private: m.Verifiability == "TeeML", TEE: jsonl.OrNull(m.TEE), Tier: m.Tier(),
		})
	}
	return listed
}

func (a *app) modelsCommand() *cobra.Command {
	return command("models", "List the models by privacy tier, with prices and limits", a.withEngine(func(ctx context.Context, e *engine.Engine, _ []string) error {
		models, err := e.Models(ctx)
		if err != nil {
			return err
		}
		if a.flags.json {
			return a.printJSON(listModels(models))
		}
		if len(models) == 0 {
			a.printf("%s lists no models.\n", e.Config().BaseURL)
		}
		var media []string
		for _, model := range models {
			if !model.Chats() {
				media = append(media, model.ID)
			}
		}
		a.printModels(e, listModels(slices.DeleteFunc(slices.Clone(models), func(m llm.Model) bool { return !m.Chats() })))
		if len(media) > 0 {
			a.printf("Not for chat: %s\n", listed(media))
		}
		return nil
	}))
}

func (a *app) printModels(e *engine.Engine, models []listedModel) {
	dollars := func(price *float64) string {
		if price == nil {
			return ""
		}
		return fmt.Sprintf("$%.3g", *price)
	}
	tokens := func(n *int) string {
		if n == nil {
			return ""
		}
		return words.Tokens(*n)
	}
	for _, group := range []struct {
		tier    llm.Tier
		meaning string
	}{
		{llm.Private, "sealed from 0G's gateway to the model's enclave"},
		{llm.Enclave, "the model runs in an enclave, and the Router may read"},
		{llm.Verified, "the route is attested, and the model's vendor may read"},
		{llm.Standard, "whoever hosts the model may read"},
	} {
		rows := [][]string{{"", "model", "in/1M", "out/1M", "context", "output", ""}}
		for _, m := range models {
			if m.Tier == group.tier {
				rows = append(rows, []string{when(m.ID == e.Config().Model, "*"), m.ID, dollars(m.PriceIn), dollars(m.PriceOut),
					tokens(m.Context), tokens(m.MaxOutput), words.Join(when(m.Tools, "tools"), when(m.Vision, "vision"))})
			}
		}
		if len(rows) > 1 {
			a.printf("%s: %s\n", group.tier, group.meaning)
			a.printTable(rows)
			a.printf("\n")
		}
	}
	if !e.OnRouter() {
		a.printf("%s is not the 0G Router, so these tiers are only its own word.\n", e.Config().BaseURL)
	}
}
