package media

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
)

// maxPollFaults is how many polls in a row may fail.
const maxPollFaults = 10

// job is the Router's word on work that runs by itself. A sealed job's id is a key, so no error holds it.
type job struct {
	JobID, Status, ErrorMessage string
	Provider                    string `json:"provider_address"`
	Data                        json.RawMessage
}

func (j job) done() bool { return j.Status == "completed" && len(j.Data) > len("null") }

// awaitJob polls a job to its end. Polling is free, so it outlasts a passing fault.
func awaitJob(ctx context.Context, host pluginapi.Host, last *reply) (*reply, json.RawMessage, error) {
	var j job
	if json.Unmarshal(last.body, &j) != nil || j.JobID == "" && !j.done() {
		return nil, nil, errors.New("the Router's reply holds no job. It may have been billed, so it was not tried again")
	}
	path := "/async/jobs/" + url.PathEscape(j.JobID) + "?provider_address=" + url.QueryEscape(j.Provider)
	hideID := strings.NewReplacer(j.JobID, "(id)").Replace
	for faults := 0; !j.done(); {
		if j.Status == "failed" {
			return nil, nil, fmt.Errorf("the job failed: %.300s", hideID(j.ErrorMessage))
		}
		if !sleep(ctx, last.retryAfter()) {
			return nil, nil, fmt.Errorf("stopped waiting for the job, which may still be billed: %w", ctx.Err())
		}
		next, err := send(ctx, host, http.MethodGet, path, "", nil)
		var polled job
		if err == nil && json.Unmarshal(next.body, &polled) == nil && polled.Status != "" {
			j, last, faults = polled, next, 0
		} else if faults++; faults == maxPollFaults {
			return nil, nil, fmt.Errorf("lost track of the job, which may still be billed: %s", hideID(cmp.Or(err, errors.New("the reply holds no status")).Error()))
		}
	}
	return last, j.Data, nil
}

func (r *reply) retryAfter() time.Duration {
	seconds, err := strconv.ParseFloat(r.header.Get("Retry-After"), 64)
	if err != nil {
		return 2 * time.Second
	}
	return max(time.Duration(min(seconds, 30)*float64(time.Second)), 50*time.Millisecond)
}
