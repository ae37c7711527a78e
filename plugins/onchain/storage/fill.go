package storage

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/0gfoundation/0g-storage-client/node"

	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

// nodeLimit is below the five minutes of silence after which z0g stops a tool.
const nodeLimit = 4 * time.Minute

// fill gives one node the segments of its shard and waits until it calls the file final.
func (u *Upload) fill(ctx context.Context, n *node.ZgsClient, workers int, meter *meter) error {
	info, err := u.await(ctx, n, false)
	if err != nil || info.Finalized {
		return err
	}
	var mine []int
	for i := range Segments(u.Size) {
		if holds(n, info, i) {
			mine = append(mine, i)
		}
	}
	err = each(ctx, len(mine), workers, func(ctx context.Context, i int, buffer []byte) error {
		segment, err := u.Segment(mine[i], buffer)
		if err != nil {
			return err
		}
		defer meter.add(1)
		return u.put(ctx, n, segment)
	})
	if err != nil || len(mine) == 0 {
		return err
	}
	_, err = u.await(ctx, n, true)
	return err
}

func (u *Upload) put(ctx context.Context, n *node.ZgsClient, segment node.SegmentWithProof) error {
	faults := 0
	return network.Poll(ctx, nodeLimit, func() (bool, error) {
		_, err := n.UploadSegmentsByTxSeq(ctx, []node.SegmentWithProof{segment}, u.seq)
		switch {
		case err == nil, strings.Contains(err.Error(), "already uploaded"), strings.Contains(err.Error(), "already been uploaded"):
			return true, nil
		case strings.Contains(err.Error(), "too many data writing"):
			return false, nil
		}
		if _, changed := CheckSegment(&segment, u.Root, u.Size, int(segment.Index)); changed != nil {
			return false, errors.New("the file changed while it was being uploaded, so restore it first")
		}
		if faults++; faults < tolerance {
			return false, nil
		}
		return false, err
	})
}

// await waits until the node has seen the payment, or has finalized the file.
func (u *Upload) await(ctx context.Context, n *node.ZgsClient, final bool) (info *node.FileInfo, err error) {
	faults := 0
	err = network.Poll(ctx, nodeLimit, func() (bool, error) {
		if info, err = n.GetFileInfoByTxSeq(ctx, u.seq); err == nil {
			faults = 0
		} else if faults++; faults == tolerance {
			return false, err
		}
		return info != nil && (info.Finalized || !final), nil
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("it has not caught up with the chain")
	}
	return info, err
}
