package pluginapi

// Effect is the kind of thing that a tool does. The user's mode and rules judge
// effects, not names.
type Effect string

// The effects. An [Action]'s Target is given beside each.
const (
	Undeclared Effect = ""                // anything at all: asks, and is denied in plan mode
	Harmless   Effect = "harmless"        // touches nothing outside the chat
	Reads      Effect = "reads"           // a path, or none for the project at large
	Edits      Effect = "edits"           // a path, or none for the project at large
	Runs       Effect = "runs"            // a shell command
	Web        Effect = "web"             // a public URL or host
	PrivateNet Effect = "private_network" // a loopback, private or link-local URL or host
	Spends     Effect = "spends"          // pays or publishes on a chain; offered only with on-chain on
	Paid       Effect = "paid"            // billed to the model account
)

// Action is one concrete thing that is about to be done, for the policy to judge
// and the user to approve.
type Action struct {
	// Tool is the name that a tool:NAME rule matches. The host fills it in when it is empty.
	Tool   string `json:"tool,omitempty"`
	Effect Effect `json:"effect,omitempty"`
	Target string `json:"target,omitempty"`
	// Listed marks a private host that the user's settings count as the public web.
	Listed bool `json:"listed,omitempty"`
	// Detail is shown whole with the question: a diff, a cost, a warning.
	Detail string `json:"detail,omitempty"`
}

// Question is put to the user. With Actions it is an approval, with Options a
// choice, and with neither it asks for a line of text.
type Question struct {
	Text   string `json:"text"`
	Detail string `json:"detail,omitempty"`
	// CallID is the tool call that is waiting, if one is.
	CallID  string   `json:"call_id,omitempty"`
	Actions []Action `json:"actions,omitempty"`
	// Grants are the rules that the answer "always" adds for this project. Without any it is not offered.
	Grants []string `json:"grants,omitempty"`
	// Options are suggested answers; the user may type another.
	Options []string `json:"options,omitempty"`
	// Confirm makes it a yes-or-no question about a command, which --yes answers.
	Confirm bool `json:"confirm,omitempty"`
	// Secret hides the typed answer and keeps it out of the chat.
	Secret bool `json:"secret,omitempty"`
}

// Answer is the user's reply to a [Question].
type Answer struct {
	// Yes and Always answer an approval or a confirmation.
	Yes    bool `json:"yes,omitempty"`
	Always bool `json:"always,omitempty"`
	// Text is the chosen option, the typed line, or the reason for a no.
	Text string `json:"text,omitempty"`
}
