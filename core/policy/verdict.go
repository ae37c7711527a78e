// Package policy decides whether an action runs, asks or is denied, from the
// mode, the user's rules and what the action would touch.
package policy

// Mode is how much the agent may do unasked.
type Mode string

// The modes, from the strictest.
const (
	Plan         Mode = "plan"
	Ask          Mode = "ask"
	Auto         Mode = "auto"
	Unrestricted Mode = "unrestricted"
)

// Decision is the outcome of judging an action. A larger one is stricter.
type Decision int

// The decisions.
const (
	Allow Decision = iota
	Confirm
	Deny
)

// Verdict is the policy's word on one action.
type Verdict struct {
	Decision Decision
	// Reason says why the action asks or is denied, as a clause: "it reads outside the project".
	Reason string
	// Grants are the narrowest rules that would let the action run unasked. They
	// are empty when no rule should be offered.
	Grants []string
	// Approved is true when the user's own rule allowed a command, which then runs outside the sandbox.
	Approved bool
	// ReadOnly is true when the action cannot change a file, so it needs no checkpoint.
	ReadOnly bool
}
