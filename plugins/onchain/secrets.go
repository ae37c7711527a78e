package onchain

import (
	"crypto/ecdsa"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/crypto"

	"github.com/z0g-dev/z0g/internal/redact"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/storage"
)

// scanned is how much of a file the slow patterns search. The user's own keys are sought in all of it.
const scanned = 1 << 20

// screen refuses a file that holds a key. What only looks like a secret is for the user, and never the model, to overrule.
func (u *fileUpload) screen() error {
	head, err := io.ReadAll(io.NewSectionReader(u.source, 0, scanned))
	if err != nil {
		return err
	}
	own, err := holdsAny(u.source, u.account.secrets())
	if err != nil {
		return err
	}
	// Without its zero bytes, UTF-16 reads as text too.
	text := strings.ReplaceAll(string(head), "\x00", "")
	if narrow, _ := holdsAny(strings.NewReader(text), u.account.secrets()); own || narrow || strings.Contains(text, `"kdfparams"`) && strings.Contains(text, `"ciphertext"`) {
		return errors.New("it holds a wallet key, a keystore or your API key, and an upload is public")
	}
	_, kinds := redact.Scan(text)
	found := strings.Join(slices.Compact(kinds), ", ")
	if slices.Contains(kinds, "private key") || found != "" && u.account.host.Info().ByModel {
		return fmt.Errorf("it seems to hold a secret (%s), and an upload is public: take that out first", found)
	}
	if found != "" {
		u.what = append(u.what, "WARNING: it seems to hold a secret ("+found+").")
	}
	return nil
}

// holdsAny searches content of any size for the secrets.
func holdsAny(content io.ReaderAt, secrets []string) (bool, error) {
	const step, overlap = 256 << 10, 4 << 10
	var known redact.Redactor
	known.Add(secrets...)
	window := make([]byte, step+overlap)
	for offset := int64(0); offset <= storage.MaxSize; offset += step {
		n, err := content.ReadAt(window, offset)
		if text := string(window[:n]); known.Text(text) != text {
			return true, nil
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return false, err
		}
	}
	return false, nil
}

func (a *account) secrets() []string { return secretsOf(a.host, a.Key) }

// secretsOf lists the values that must never be published. key may be nil.
func secretsOf(host pluginapi.Host, key *ecdsa.PrivateKey) []string {
	secrets := []string{host.Env("ZOG_API_KEY"), host.Env("ZOG_WALLET_KEY"), host.Env("ZOG_WALLET_PASSWORD")}
	if key != nil {
		secrets = append(secrets, fmt.Sprintf("%#x", crypto.FromECDSA(key)))
	}
	return secrets
}
