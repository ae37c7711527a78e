// Package wire is the protocol between z0g and a plugin, as both ends speak it:
// go-plugin's handshake, then one gRPC stream of frames for each invocation.
package wire

//go:generate buf generate

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
)

// A plugin works with any z0g of the same major version. A minor version only adds.
const (
	Major   = 1
	Version = "1.0"
)

// MaxFrame is the size of the largest frame, in either direction.
const MaxFrame = 256 << 20

// The methods that open an invocation.
const (
	Tool         = "tool"
	Preview      = "preview"
	Command      = "command"
	Watch        = "watch"
	BeforeTool   = "before_tool"
	AfterTool    = "after_tool"
	Doctor       = "doctor"
	Attest       = "attest"
	Harness      = "harness"
	CloseHarness = "close_harness"
	Transport    = "transport"
	Ping         = "ping"
)

// The methods that z0g sends during an invocation.
const (
	Reply  = "reply"
	Cancel = "cancel"
)

// The methods that a plugin sends without waiting.
const (
	Print    = "print"
	Progress = "progress"
	Emit     = "emit"
	Response = "response"
	Body     = "body"
	Result   = "result"
)

// The host services, which z0g answers with a Reply.
const (
	Ask        = "ask"
	Approve    = "approve"
	ReadFile   = "read_file"
	WriteFile  = "write_file"
	Locate     = "locate"
	Chat       = "chat"
	ImportChat = "import_chat"
	Record     = "record"
	Records    = "records"
	Sandbox    = "sandbox"
)

// Start is the JSON of an invocation's first frame.
type Start[Info, Input any] struct {
	// Name is the tool, harness or transport, or a command's words.
	Name   string            `json:"name,omitempty"`
	Info   Info              `json:"info"`
	Config json.RawMessage   `json:"config,omitempty"`
	Env    map[string]string `json:"env,omitempty"`
	Input  Input             `json:"input"`
}

// Finished is the input of AfterTool.
type Finished[Call, Result any] struct {
	Call   Call   `json:"call"`
	Result Result `json:"result"`
}

// Head is an HTTP request or response without its body.
type Head struct {
	Method string      `json:"method,omitempty"`
	URL    string      `json:"url,omitempty"`
	Status int         `json:"status,omitempty"`
	Header http.Header `json:"header,omitempty"`
}

// Params holds the arguments of the host services that take no public type.
type Params struct {
	Path     string          `json:"path,omitempty"`
	Effect   string          `json:"effect,omitempty"`
	ID       string          `json:"id,omitempty"`
	Name     string          `json:"name,omitempty"`
	Data     json.RawMessage `json:"data,omitempty"`
	Writable []string        `json:"writable,omitempty"`
	Readable []string        `json:"readable,omitempty"`
}

// Handshake is what go-plugin checks before the first call.
func Handshake() plugin.HandshakeConfig {
	return plugin.HandshakeConfig{ProtocolVersion: Major, MagicCookieKey: "Z0G_PLUGIN", MagicCookieValue: "serve"}
}

// Service is the name under which go-plugin dispenses a [PluginClient].
const Service = "z0g"

// Plugins binds the service to go-plugin. The host passes no server.
func Plugins(server PluginServer) plugin.PluginSet {
	return plugin.PluginSet{Service: binding{server: server}}
}

type binding struct {
	plugin.NetRPCUnsupportedPlugin
	server PluginServer
}

func (b binding) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	RegisterPluginServer(server, b.server)
	return nil
}

func (binding) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return NewPluginClient(conn), nil
}
