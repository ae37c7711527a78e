package onchain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"github.com/ethereum/go-ethereum/common"

	"github.com/z0g-dev/z0g/pluginapi"
	"github.com/z0g-dev/z0g/plugins/onchain/storage"
)

const publicWarning = "An upload is public and permanent: anyone can read it, and nobody can delete it."

type uploadArgs struct {
	Path string `json:"path"`
}

func (p *plugin) uploadTool() pluginapi.Tool {
	tool := pluginapi.NewTool("upload_0g_storage",
		"Returns the file's content root. It costs 0G, and the file becomes public for ever.", pluginapi.Spends,
		func(ctx context.Context, host pluginapi.Host, args uploadArgs) (string, error) {
			u, err := p.prepareUpload(ctx, host, args.Path)
			if err != nil {
				return "", err
			}
			defer u.source.Close()
			if err := u.Run(ctx); err != nil {
				return "", err
			}
			return fmt.Sprintf("Root: %s\n%s", u.Root, u.outcome()), nil
		})
	return pluginapi.WithPreview(tool, func(ctx context.Context, host pluginapi.Host, args uploadArgs) ([]pluginapi.Action, error) {
		u, err := p.prepareUpload(ctx, host, args.Path)
		if err != nil {
			return nil, err
		}
		defer u.source.Close()
		return u.account.approval(ctx, args.Path, u.Cost, u.what...)
	})
}

func (p *plugin) uploadCommand() pluginapi.Command {
	return command("upload FILE", "Put a file on 0G Storage, in public, and print its root",
		func(ctx context.Context, host pluginapi.Host, in pluginapi.Invocation) error {
			u, err := p.prepareUpload(ctx, host, in.Args[0])
			if err != nil {
				return err
			}
			defer u.source.Close()
			if err := u.account.confirm(ctx, "Upload this file?", u.Cost, u.what...); err != nil {
				return err
			}
			if err := u.Run(ctx); err != nil {
				return err
			}
			note(host, pluginapi.LevelNote, "%s", u.outcome())
			return pluginapi.Report(host, fields{"root": u.Root, "size": u.Size, "tx": txOrNil(u.Tx)}, u.Root.Hex())
		})
}

type fileUpload struct {
	*storage.Upload
	account *account
	source  *os.File
	what    []string
}

func (p *plugin) prepareUpload(ctx context.Context, host pluginapi.Host, path string) (_ *fileUpload, err error) {
	u := &fileUpload{}
	if u.account, err = p.spender(ctx, host); err != nil {
		return nil, err
	}
	located, err := host.Locate(ctx, path, pluginapi.Reads)
	if err != nil {
		return nil, err
	}
	// Without O_NONBLOCK, opening a named pipe would wait for ever.
	if u.source, err = os.OpenFile(located.Path, os.O_RDONLY|syscall.O_NONBLOCK, 0); err != nil {
		return nil, err
	}
	if err := u.price(ctx, located); err != nil {
		u.source.Close()
		return nil, fmt.Errorf("cannot upload %s: %w", path, err)
	}
	return u, nil
}

func (u *fileUpload) price(ctx context.Context, located pluginapi.File) error {
	info, err := u.source.Stat()
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file: put a folder in an archive first")
	case located.Secret:
		return errors.New("it is a secret file, and an upload is public")
	}
	u.what = []string{fmt.Sprintf("File:     %s (%s)", located.Path, storage.FormatSize(info.Size())), publicWarning}
	if err := u.screen(); err != nil {
		return err
	}
	u.Upload, err = u.account.prepare(ctx, u.source, info.Size())
	return err
}

func (u *fileUpload) outcome() string {
	if u.Tx == (common.Hash{}) {
		return fmt.Sprintf("Stored on the %s. It was paid for before.", u.account.Chain)
	}
	return fmt.Sprintf("Stored on the %s. Transaction: %s", u.account.Chain, u.account.Chain.TxLink(u.Tx))
}

// prepare hashes and prices content.
func (a *account) prepare(ctx context.Context, content io.ReaderAt, size int64) (*storage.Upload, error) {
	client, err := openStorage(a.host, a.Chain.Network)
	if err != nil {
		return nil, err
	}
	file, err := storage.Hash(ctx, content, size, a.host.Progress)
	if err != nil {
		return nil, err
	}
	return client.Prepare(ctx, a.Payer, file)
}

func txOrNil(hash common.Hash) any {
	if hash == (common.Hash{}) {
		return nil
	}
	return hash
}
