// Package proof exports a chat's file changes with their evidence, and checks such a file offline.
package proof

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
)

const (
	format  = "z0g-proof"
	version = 1
	// MaxSize is the largest proof file.
	MaxSize   = 512 << 20
	maxValues = 4_000_000
)

// Proof is the exported file.
type Proof struct {
	Format   string       `json:"format"`
	Version  int          `json:"version"`
	Changes  []Change     `json:"changes"`
	Evidence evidence.Set `json:"evidence"`
	// Conversation is for people to read. Nothing vouches for it.
	Conversation *pluginapi.Chat `json:"conversation,omitempty"`
}

// Change is one step of one file, in the order that they were made.
type Change struct {
	Path string `json:"path"`
	// Before and After are nil where there was no file.
	Before *pluginapi.FileState `json:"before,omitempty"`
	After  *pluginapi.FileState `json:"after,omitempty"`
	Model  string               `json:"model,omitempty"`
	// Reply is the key of the evidence.
	Reply string `json:"reply,omitempty"`
	// Diff comes only with the replies. It lets a verifier rebuild the file's earlier states.
	Diff string `json:"diff,omitempty"`
}

// Make gathers the changes inside the project. Without replies, the proof holds no
// word of them and no file's content.
func Make(chat pluginapi.Chat, set evidence.Set, replies bool) (*Proof, error) {
	p := &Proof{Format: format, Version: version, Evidence: set.For(chat.Events)}
	for _, event := range chat.Events {
		if c := event.Change; c != nil && !c.IsFolder() && filepath.IsLocal(c.Path) {
			change := Change{Path: c.Path, Before: c.Before, After: c.After, Model: c.Origin.Model, Reply: c.Origin.ResponseKey}
			if replies {
				change.Diff = c.Diff
			}
			p.Changes = append(p.Changes, change)
		}
	}
	if len(p.Changes) == 0 {
		return nil, errors.New("this chat changed no files, so there is nothing to prove")
	}
	for key, reply := range p.Evidence.Replies {
		// Showing only some frames would let the prover cut lines out of a tool call.
		if reply.Exchange != nil && !replies {
			reply.Exchange, reply.Missing = nil, "the sealed reply was left out: export with --with-replies or --with-conversation for level 3"
			p.Evidence.Replies[key] = reply
		}
	}
	return p, nil
}

// Encode returns the proof's file, unless Parse would refuse that for its size.
func (p *Proof) Encode() ([]byte, error) {
	data, err := json.MarshalIndent(p, "", " ")
	data = append(data, '\n')
	return data, cmp.Or(err, checkSize(data))
}

func checkSize(data []byte) error {
	if len(data) > MaxSize || bounded.Values(data) > maxValues {
		return fmt.Errorf("it is over the limit for a proof, which is %d MB and %d million JSON values: export it without the replies", MaxSize>>20, maxValues/1_000_000)
	}
	return nil
}

// Parse reads a proof file.
func Parse(data []byte) (*Proof, error) {
	if err := checkSize(data); err != nil {
		return nil, err
	}
	var p Proof
	err := json.Unmarshal(data, &p)
	if p.Format == format && p.Version > version {
		return nil, fmt.Errorf("it has format %d: update z0g to check it", p.Version)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("it is not a whole proof from `z0g proof export`: %w", err)
	case p.Format != format || len(p.Changes) == 0:
		return nil, errors.New("it is not a proof from `z0g proof export`")
	}
	for _, change := range p.Changes {
		if !filepath.IsLocal(change.Path) || filepath.ToSlash(filepath.Clean(change.Path)) != change.Path {
			return nil, fmt.Errorf("it names %q, which is not a path inside a project", change.Path)
		}
	}
	return &p, nil
}
