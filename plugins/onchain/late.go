package onchain

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/z0g-dev/z0g/internal/atomicfile"
	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/evidence"
)

func latePath(host pluginapi.Host, responseKey string) string {
	return filepath.Join(host.Info().ProjectDataDir, "late-evidence", fmt.Sprintf("%x.json", sha256.Sum256([]byte(responseKey))))
}

// keepTrying goes on after the hook has returned, until the signature expires or z0g ends.
// It can no longer reach the chat, so it leaves what it gets in a file for takeLate.
func (p *plugin) keepTrying(source evidence.Source, w wanted, had *evidence.Signature, path string) {
	key, found := w.origin.ResponseKey, evidence.NewSet()
	for pause := time.Second; !found.Complete(key) && time.Since(w.made)+pause < evidence.Lifetime; pause *= 2 {
		time.Sleep(pause)
		// There is nobody to tell of a failure, and the level will show it.
		_ = p.collector.Collect(context.Background(), source, w.origin, had, func(reply evidence.Reply, enclave *evidence.Enclave) error {
			if found.Add(key, reply, enclave); enclave == nil {
				return nil
			}
			had = reply.Signature
			data, err := json.Marshal(found)
			if err != nil {
				return err
			}
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				return err
			}
			return atomicfile.Write(path, data, 0o600)
		})
	}
}

// takeLate moves what keepTrying found for the chat's changes into the chat.
func (g *gathering) takeLate(ctx context.Context, host pluginapi.Host, chat pluginapi.Chat) error {
	for _, event := range chat.Events {
		if event.Change == nil || !from0G(event.Change.Origin) {
			continue
		}
		key := event.Change.Origin.ResponseKey
		var late evidence.Set
		if data, err := os.ReadFile(latePath(host, key)); err != nil || json.Unmarshal(data, &late) != nil {
			continue
		}
		if reply := late.Replies[key]; !g.stored.Complete(key) {
			if err := g.store(ctx, host, key, reply, late.Enclaves[reply.Enclave]); err != nil {
				return err
			}
		}
		if err := os.Remove(latePath(host, key)); err != nil {
			return err
		}
	}
	return nil
}
