package media

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
)

// model is a row of the catalogue.
type model struct {
	ID      string
	Async   bool `json:"async_supported"`
	Pricing struct {
		Image, Prompt json.Number
	} `json:"pricing_usd"`
	Images struct {
		Max int `json:"max_n"`
	} `json:"image_capabilities"`
}

// lookUp finds a model in the catalogue. Without one, a call still works, at an unknown price.
func lookUp(ctx context.Context, host pluginapi.Host, id string) model {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	var catalogue struct{ Data []model }
	if answer, err := send(ctx, host, http.MethodGet, "/models", "", nil); err == nil {
		_ = json.Unmarshal(answer.body, &catalogue) // an odd row spoils only itself
	}
	for _, m := range catalogue.Data {
		if m.ID == id {
			return m
		}
	}
	return model{ID: id}
}

// price is zero for an amount that no bill can hold.
func price(listed json.Number) float64 {
	value, err := listed.Float64()
	if err != nil || value < 0 || value > 1e30 {
		return 0
	}
	return value
}
