package media

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/z0g-dev/z0g/pluginapi"
)

// defaultMaxImages holds where the catalogue states no limit.
const defaultMaxImages = 4

type imageArgs struct {
	Prompt string `json:"prompt"`
	Path   string `json:"path,omitempty" jsonschema:"default image.png"`
	N      int    `json:"n,omitempty" jsonschema:"default 1"`
	Size   string `json:"size,omitempty" jsonschema:"such as 1024x1024"`
}

func (args *imageArgs) check(ctx context.Context, host pluginapi.Host) (model, error) {
	if strings.TrimSpace(args.Prompt) == "" {
		return model{}, pluginapi.UsageError("describe the image to make")
	}
	s, err := readSettings(host)
	if err != nil {
		return model{}, err
	}
	m := lookUp(ctx, host, s.ImageModel)
	if args.N = cmp.Or(args.N, 1); args.N < 1 || args.N > cmp.Or(m.Images.Max, defaultMaxImages) {
		return m, pluginapi.UsageError(fmt.Sprintf("%s makes 1 to %d images at a time", m.ID, cmp.Or(m.Images.Max, defaultMaxImages)))
	}
	return m, nil
}

func (args imageArgs) describe(m model) string {
	text := "an image"
	if args.N > 1 {
		text = fmt.Sprint(args.N, " images")
	}
	if each := price(m.Pricing.Image); each > 0 {
		return fmt.Sprintf("%s with %s, for about %s", text, m.ID, dollars(each*float64(args.N)))
	}
	return fmt.Sprintf("%s with %s, at an unknown price", text, m.ID)
}

func previewImage(ctx context.Context, host pluginapi.Host, args imageArgs) ([]pluginapi.Action, error) {
	m, err := args.check(ctx, host)
	return []pluginapi.Action{{Effect: pluginapi.Paid, Target: args.describe(m), Detail: args.Prompt}}, err
}

func imageTool(ctx context.Context, host pluginapi.Host, args imageArgs) (string, error) {
	files, bill, err := generate(ctx, host, args)
	return fmt.Sprintf("Saved %s (%s).", strings.Join(files, ", "), bill), err
}

func imageCommand(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
	args, words := imageArgs{Size: in.Value("size")}, in.Args
	if last := len(words) - 1; last > 0 && imageType(words[last]) != "" {
		args.Path, words = words[last], words[:last]
	}
	args.Prompt = strings.Join(words, " ")
	var err error
	if args.N, err = strconv.Atoi(cmp.Or(in.Value("num"), "1")); err != nil || args.N < 1 {
		return pluginapi.UsageError("--num takes a whole number from 1")
	}
	files, bill, err := generate(ctx, host, args)
	if err != nil {
		return err
	}
	return show(host, strings.Join(files, "\n"), struct {
		Files []string `json:"files"`
		receipt
	}{files, bill})
}

// show prints a command's result as text, or under --json as an object.
func show(host pluginapi.Host, text string, object any) error {
	if host.Info().JSON {
		encoded, err := json.Marshal(object)
		if err != nil {
			return err
		}
		text = string(encoded)
	}
	host.Print(text)
	return nil
}

func imageType(path string) string {
	return map[string]string{".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp", ".gif": "gif"}[strings.ToLower(filepath.Ext(path))]
}

func generate(ctx context.Context, host pluginapi.Host, args imageArgs) (files []string, bill receipt, err error) {
	m, err := args.check(ctx, host)
	if err != nil {
		return nil, bill, err
	}
	destinations, err := reserveImages(ctx, host, args)
	if err != nil {
		return nil, bill, err
	}
	bounded, done := working(ctx, host, "Generating "+args.describe(m))
	images, replies, err := requestImages(bounded, host, m, args)
	done()
	if err != nil {
		return nil, bill, err
	}
	bill = account(host, m.ID, price(m.Pricing.Image)*float64(len(images)), replies...)

	var failures []error
	for i, image := range images {
		d := destinations[min(i, len(destinations)-1)]
		d.replace = d.replace && i < len(destinations)
		kind, ok := strings.CutPrefix(http.DetectContentType(image.Data), "image/")
		if !ok {
			failures = append(failures, errors.New("the Router sent something that is not an image"))
			continue
		}
		if kind != imageType(d.path) { // a file's name must not lie about its format
			d = destination{path: strings.TrimSuffix(d.path, filepath.Ext(d.path)) + "." + kind}
		}
		file, err := d.save(ctx, host, image.Data)
		files, failures = append(files, file), append(failures, err)
	}
	return files, bill, errors.Join(failures...)
}

func reserveImages(ctx context.Context, host pluginapi.Host, args imageArgs) ([]destination, error) {
	base := cmp.Or(args.Path, "image.png")
	if imageType(base) == "" {
		base += ".png"
	}
	destinations := make([]destination, args.N)
	for i := range destinations {
		path := base
		if args.N > 1 {
			path = numbered(base, i+1)
		}
		if args.Path == "" {
			path = unused(host, path)
		}
		var err error
		if destinations[i], err = reserve(ctx, host, path); err != nil {
			return nil, err
		}
	}
	return destinations, nil
}

type image struct {
	Data []byte `json:"b64_json"`
}

func requestImages(ctx context.Context, host pluginapi.Host, m model, args imageArgs) ([]image, []*reply, error) {
	body, err := json.Marshal(map[string]any{
		"model": m.ID, "prompt": args.Prompt, "n": args.N, "size": cmp.Or(args.Size, "1024x1024"), "response_format": "b64_json",
	})
	if err != nil {
		return nil, nil, err
	}
	path := "/images/generations"
	if m.Async {
		path = "/async" + path
	}
	first, err := pay(ctx, host, path, "application/json", body)
	if err != nil {
		return nil, nil, err
	}
	last, result := first, first.body
	if m.Async {
		if last, result, err = awaitJob(ctx, host, first); err != nil {
			return nil, nil, err
		}
	}
	var made struct{ Data []image }
	if json.Unmarshal(result, &made) != nil || len(made.Data) == 0 {
		return nil, nil, errors.New("the Router's reply holds no image. It may have been billed, so it was not tried again")
	}
	return made.Data, []*reply{first, last}, nil
}

// awaitJob polls a job to its end. Polling is free, so it outlasts a passing fault.
func awaitJob(ctx context.Context, host pluginapi.Host, last *reply) (*reply, json.RawMessage, error) {
	var job struct {
		JobID, Status, ErrorMessage string
		Provider                    string `json:"provider_address"`
		Data                        json.RawMessage
	}
	for faults := 0; ; {
		if json.Unmarshal(last.body, &job) != nil || job.JobID == "" && job.Status != "completed" {
			return nil, nil, errors.New("the Router's reply holds no job. It may have been billed, so it was not tried again")
		}
		if job.Status == "failed" {
			return nil, nil, fmt.Errorf("the job failed: %s", strings.ReplaceAll(job.ErrorMessage, job.JobID, "(id)"))
		} else if job.Status == "completed" && job.Data != nil {
			return last, job.Data, nil
		}
		wait := 2 * time.Second
		if seconds, err := strconv.ParseFloat(last.header.Get("Retry-After"), 64); err == nil {
			wait = min(max(time.Duration(seconds*float64(time.Second)), 50*time.Millisecond), 30*time.Second)
		}
		if !sleep(ctx, wait) {
			return nil, nil, fmt.Errorf("stopped waiting for the job, which may still be billed: %w", ctx.Err())
		}
		path := "/async/jobs/" + url.PathEscape(job.JobID) + "?provider_address=" + url.QueryEscape(job.Provider)
		if next, err := send(ctx, host, http.MethodGet, path, "", nil); err == nil {
			last, faults = next, 0
		} else if faults++; faults == 10 {
			return nil, nil, fmt.Errorf("lost track of the job, which may still be billed: %s", strings.ReplaceAll(err.Error(), job.JobID, "(id)"))
		}
	}
}
