package media

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"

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
	return []pluginapi.Action{{Effect: pluginapi.Paid, Target: args.describe(m), Detail: strings.TrimSpace(args.Prompt + "\n" + exposure(host))}}, err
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
	return pluginapi.Report(host, struct {
		Files []string `json:"files"`
		receipt
	}{files, bill}, files...)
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
	limited, done := working(ctx, host, "Generating "+args.describe(m))
	images, replies, err := requestImages(limited, host, m, args)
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
		if file, err := d.save(ctx, host, image.Data); err != nil {
			failures = append(failures, err)
		} else {
			files = append(files, file)
		}
	}
	if failures != nil && files != nil {
		failures = append(failures, fmt.Errorf("only %s could be saved", strings.Join(files, ", ")))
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
