package media

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/z0g-dev/z0g/internal/netaddr"
	"github.com/z0g-dev/z0g/pluginapi"
)

// receipt is what a paid call cost, and how private it was.
type receipt struct {
	Model   string   `json:"model"`
	Privacy string   `json:"privacy"`
	CostUSD *float64 `json:"cost_usd"`
	cost    string
}

type traced struct {
	Trace *struct {
		Billing struct {
			Currency string
			Total    json.Number `json:"total_cost"`
			MicroUSD json.Number `json:"total_cost_usd_micro"`
		}
	} `json:"x_0g_trace"`
}

// account reads a call's replies, first to last, and adds its cost to the chat's.
// estimate is the catalogue's price in dollars, or zero.
func account(host pluginapi.Host, model string, estimate float64, replies ...*reply) receipt {
	r := receipt{Model: model, Privacy: tier(host, replies), cost: "cost unknown"}
	if estimate > 0 {
		r.CostUSD, r.cost = &estimate, "about "+dollars(estimate)
	}
	for _, answer := range replies {
		var body struct {
			traced
			Data traced
		}
		_ = json.Unmarshal(answer.body, &body) // subtitles are not JSON, and data may be a list
		trace := cmp.Or(body.Trace, body.Data.Trace)
		if trace == nil {
			continue
		}
		bill := trace.Billing
		if bill.Currency == "usd" {
			bill.MicroUSD = cmp.Or(bill.MicroUSD, bill.Total)
		}
		if usd := price(bill.MicroUSD) / 1e6; bill.MicroUSD != "" {
			r.CostUSD, r.cost = &usd, dollars(usd)
		} else if bill.Total != "" {
			r.cost = fmt.Sprintf("%.6g 0G", price(bill.Total)/1e18)
		}
	}
	if r.CostUSD != nil {
		host.Emit(pluginapi.Event{Kind: pluginapi.KindUsage, Reply: &pluginapi.Reply{
			Origin: pluginapi.Origin{Model: model, Privacy: r.Privacy}, Usage: pluginapi.Usage{CostUSD: *r.CostUSD, Priced: true},
		}})
	}
	host.Emit(pluginapi.Notice(pluginapi.LevelNote, r.String()))
	return r
}

// tier is private only when the Router marked every reply as sealed.
func tier(host pluginapi.Host, replies []*reply) string {
	sealed, marked := true, true
	for _, answer := range replies {
		mark := cmp.Or(answer.header.Get("X-0G-E2EE"), answer.header.Get("X-0G-Encrypted-Transit-Status"))
		sealed, marked = sealed && (mark == "sealed" || mark == "encrypted"), marked && mark != ""
	}
	switch router := host.Info().Router; {
	case !router && marked:
		return "unconfirmed" // any server can send a mark
	case !router && netaddr.Loopback(host.Info().BaseURL):
		return "local"
	case !router:
		return "external"
	case trustMode(host) != "private":
		return trustMode(host)
	case sealed:
		return "private"
	case marked:
		return "enclave"
	}
	return "unconfirmed"
}

func (r receipt) String() string {
	meaning := map[string]string{"enclave": " (not sealed: the Router could read it)"}
	return r.Model + " · " + r.Privacy + meaning[r.Privacy] + " · " + r.cost
}

func dollars(amount float64) string { return fmt.Sprintf("$%.4f", amount) }
