package pluginapi_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"testing"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/pluginapi/plugintest"
)

func TestArgumentsHaveTheSchemaOfTheirJSONForm(t *testing.T) {
	type args struct {
		Raw    json.RawMessage
		Data   []byte
		Amount *big.Int
	}
	tool := pluginapi.NewTool("p_show", "Show.", pluginapi.Harmless, func(_ context.Context, _ pluginapi.Host, a args) (string, error) {
		return fmt.Sprintf("%s %s %s", a.Raw, a.Data, a.Amount), nil
	})
	host := plugintest.New(t, pluginapi.Plugin{Name: "p", Tools: []pluginapi.Tool{tool}})
	if got, err := host.Tool("p_show", args{json.RawMessage(`{"a":1}`), []byte("b"), big.NewInt(7)}); got != `{"a":1} b 7` {
		t.Errorf("%q, %v", got, err)
	}
}
