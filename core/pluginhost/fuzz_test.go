package pluginhost

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/z0g-dev/z0g/core/tool"
	"github.com/z0g-dev/z0g/internal/wire"
	"github.com/z0g-dev/z0g/pluginapi"
)

func FuzzManifest(f *testing.F) {
	f.Add([]byte("hello\n" + `{"protocol":"1.0","name":"a","secrets":["A_*"],"harnesses":[{"name":"h","aliases":["i"]}],"commands":[{"name":"c","flags":[{"name":"f"}],"subcommands":[{"name":"d"}]}],` +
		`"tools":[{"name":"t","effect":"reads","schema":{"type":"object","properties":{"p":{"type":["array","null"],"items":{"enum":[1]}},"q":{"$ref":"#"}}}}]}`))
	f.Add([]byte(`{"protocol":"1","name":"a","tools":[{"name":"t","schema":{"type":"object","properties":{"p":null}}}]}`))
	f.Fuzz(func(t *testing.T, printed []byte) {
		manifest, err := parseManifest(printed)
		if err != nil {
			return
		}
		if !filepath.IsLocal(manifest.Name) || filepath.Base(manifest.Name) != manifest.Name {
			t.Fatalf("%q is taken as a name", manifest.Name)
		}
		set := Set{All: []*Plugin{{Manifest: manifest}}}
		tools := set.Tools(nil, nil)
		if len(tools) != len(manifest.Tools) {
			t.Fatalf("%d of %d tools are offered", len(tools), len(manifest.Tools))
		}
		for _, offered := range tools {
			if _, err := json.Marshal(tool.Portable(offered.Schema)); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// unpacksInside fails if anything lands beside the folder.
func unpacksInside(t *testing.T, name string, archive []byte) {
	base := t.TempDir()
	if err := os.WriteFile(filepath.Join(base, name), archive, 0o600); err != nil {
		t.Fatal(err)
	}
	_ = unpack(filepath.Join(base, name), filepath.Join(base, "source"))
	entries, _ := os.ReadDir(base)
	for _, entry := range entries {
		if entry.Name() != name && entry.Name() != "source" {
			t.Fatalf("%s was written outside the folder", entry.Name())
		}
	}
}

// FuzzTar builds the archive from its entries, since a header's checksum would stop nearly every mutation.
func FuzzTar(f *testing.F) {
	f.Add("link", "..", byte(tar.TypeSymlink), "link/out")
	f.Add("./a/b", "", byte(tar.TypeDir), "a/../../out")
	f.Add("link", "../a.tgz", byte(tar.TypeLink), "link")
	f.Fuzz(func(t *testing.T, first, target string, kind byte, second string) {
		var archive bytes.Buffer
		packed, _ := gzip.NewWriterLevel(&archive, gzip.NoCompression)
		entries := tar.NewWriter(packed)
		_ = entries.WriteHeader(&tar.Header{Name: first, Linkname: target, Typeflag: kind})
		_ = entries.WriteHeader(&tar.Header{Name: second, Typeflag: tar.TypeReg})
		_, _ = entries.Close(), packed.Close()
		unpacksInside(t, "a.tgz", archive.Bytes())
	})
}

func FuzzZip(f *testing.F) {
	var archive bytes.Buffer
	entries := zip.NewWriter(&archive)
	_ = entries.AddFS(fstest.MapFS{"bin/z0g-plugin-a": {Data: []byte("#!/bin/sh")}})
	_, _ = entries.Create("../out")
	_ = entries.Close()
	f.Add(archive.Bytes())
	f.Fuzz(func(t *testing.T, archive []byte) { unpacksInside(t, "a.zip", archive) })
}

type emitted struct {
	scratch
	events []pluginapi.Event
}

func (e *emitted) Emit(event pluginapi.Event) { e.events = append(e.events, event) }

func FuzzFrame(f *testing.F) {
	f.Add(wire.Emit, `{"kind":"usage","reply":{"origin":{"privacy":"e2e"},"usage":{"cost_usd":-1}}}`, true)
	f.Add(wire.Emit, `{"kind":"tool_call","call":{"id":"a","args":[1]}}`, true)
	f.Add(wire.Emit, `{"kind":"notice","change":{"path":"a"},"record":{"owner":"z0g"}}`, false)
	f.Add(wire.Approve, `{"effect":"edits","target":"a"}`, false)
	f.Add(wire.Record, `{"name":"a","data":{}}`, false)
	f.Fuzz(func(t *testing.T, method, text string, harness bool) {
		host := &emitted{}
		in := &invocation{method: wire.Tool, plugin: &Plugin{}, services: host}
		if harness {
			in.method = wire.Harness
		}
		frame := &wire.Frame{Method: method, Json: text}
		_ = in.notified(frame)
		_, _, _ = in.serve(t.Context(), frame)
		for _, event := range host.events {
			if event.Change != nil || event.Record != nil || event.End != nil {
				t.Fatalf("%+v claims what only z0g may", event)
			}
			if reply := event.Reply; reply != nil && (reply.Usage.CostUSD < 0 || harness && reply.Origin.Privacy != "") {
				t.Fatalf("%+v was taken", reply)
			}
		}
	})
}
