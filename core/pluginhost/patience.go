package pluginhost

import (
	"context"
	"time"

	"github.com/z0g-dev/z0g/internal/wire"
)

// How long a plugin may be silent before its call counts as hung. The clock
// stops while z0g owes it an answer, as when the user is being asked.
const (
	hookPatience = 30 * time.Second
	workPatience = 5 * time.Minute
)

// supervise cancels the call when ctx ends or the plugin goes silent, and kills
// a plugin that does not heed that.
func (in *invocation) supervise(ctx, streaming context.Context, hangUp context.CancelCauseFunc) {
	timer := time.NewTimer(in.patience)
	defer timer.Stop()
	for {
		select {
		case <-streaming.Done():
			return
		case <-ctx.Done():
			if streaming.Err() != nil {
				return
			}
			go in.send(&wire.Frame{Method: wire.Cancel})
			select {
			case <-streaming.Done():
			case <-time.After(grace):
				in.giveUp(hangUp, in.fault("ignored the cancel, so it was stopped"))
			}
			return
		case <-timer.C:
			silence := time.Since(time.Unix(0, in.heard.Load()))
			switch {
			case silence < in.patience:
				timer.Reset(in.patience - silence)
			case in.owed.Load() > 0 || in.openEnded() && in.process.answers(streaming):
				timer.Reset(in.patience)
			default:
				in.giveUp(hangUp, in.fault("was silent for %s, so it was stopped: plugins.%s.call_timeout sets the limit", in.patience, in.plugin.Name))
				return
			}
		}
	}
}

// openEnded reports whether silence is normal: such calls have limits of their own, or end when the user says.
func (in *invocation) openEnded() bool {
	return in.method == wire.Command || in.method == wire.Harness || in.method == wire.Transport
}

// giveUp fails the call and replaces the process, which may be stuck for good.
func (in *invocation) giveUp(hangUp context.CancelCauseFunc, cause error) {
	p := in.plugin
	p.mu.Lock()
	if p.process == in.process {
		p.process = nil
	}
	p.mu.Unlock()
	hangUp(cause)
	_ = in.process.lifeline.Close()
	if !in.process.exitsWithin(grace / 3) {
		in.process.kill()
	}
}

// answers reports whether the process still responds at all.
func (p *process) answers(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, grace)
	defer cancel()
	stream, err := p.client.Invoke(ctx)
	if err != nil || stream.Send(&wire.Frame{Method: wire.Ping, Json: "{}"}) != nil {
		return false
	}
	_, err = stream.Recv()
	return err == nil
}
