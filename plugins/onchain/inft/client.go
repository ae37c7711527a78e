package inft

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/internal/bounded"
	"github.com/z0g-dev/z0g/plugins/onchain/envelope"
	"github.com/z0g-dev/z0g/plugins/onchain/keys"
)

// Remote is an oracle at a URL.
type Remote struct {
	url string
	key *ecdsa.PublicKey
}

// Connect asks an oracle for its key.
func Connect(ctx context.Context, url string) (*Remote, error) {
	r := &Remote{url: url}
	text, err := r.call(ctx, http.MethodGet, "/v1/key", nil)
	if err == nil {
		r.key, err = keys.Parse(string(text))
	}
	if err != nil {
		return nil, fmt.Errorf("no oracle answers at %s (%w): start one with `z0g oracle serve`, or correct ZOG_ORACLE_URL", url, err)
	}
	return r, nil
}

// Address is the account that signs the oracle's proofs.
func (r *Remote) Address() common.Address { return keys.Address(r.key) }

// Reseal hands the oracle a token's content key, and returns its answer as JSON for a [Resealed].
func (r *Remote) Reseal(ctx context.Context, s *State, owner *ecdsa.PrivateKey, contentKey []byte, to common.Address, toKey *ecdsa.PublicKey, clone bool) ([]byte, error) {
	if r.Address() != s.Oracle {
		return nil, fmt.Errorf("the oracle at %s is %s, but this token trusts only %s: correct ZOG_ORACLE_URL", r.url, r.Address(), s.Oracle)
	}
	action, err := s.Action(ctx, to, clone)
	if err != nil {
		return nil, err
	}
	asked := order{Token: s.Token, To: to, ToKey: keys.Bytes(toKey), Clone: clone}
	statement := asked.statement(action, s.chain.ChainID)
	if asked.ContentKey, err = keys.Seal(r.key, contentKey, statement); err != nil {
		return nil, err
	}
	asked.Signature = keys.Sign(owner, statement)
	body, err := json.Marshal(asked)
	if err != nil {
		return nil, err
	}
	answer, err := r.call(ctx, http.MethodPost, "/v1/reseal", body)
	var resealed Resealed
	if err == nil {
		err = json.Unmarshal(answer, &resealed)
	}
	// The answer is kept for retries, so a useless one would block them.
	if err == nil {
		_, err = envelope.Parse(resealed.Envelope)
	}
	if err != nil {
		return nil, fmt.Errorf("the oracle did not re-encrypt the chat: %w", err)
	}
	return answer, nil
}

func (r *Remote) call(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, r.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: 5 * time.Minute}).Do(request)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(bounded.Reader(response.Body, 2*envelope.MaxSize))
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%.300s", bytes.TrimSpace(answer))
	}
	return answer, err
}
