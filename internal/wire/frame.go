package wire

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// The errors that keep their identity across the wire, beside context.Canceled and fs.ErrNotExist.
var (
	ErrDenied   = errors.New("denied")
	ErrNoAnswer = errors.New("nobody is there to answer")
	ErrUsage    = errors.New("bad usage")
)

type kind struct {
	name string
	err  error
}

func kinds() []kind {
	return []kind{
		{"denied", ErrDenied}, {"no_answer", ErrNoAnswer}, {"usage", ErrUsage},
		{"canceled", context.Canceled}, {"not_found", fs.ErrNotExist},
	}
}

// NewFrame returns a frame that carries value, or else the failure.
func NewFrame(method string, value any, data []byte, failure error) *Frame {
	frame := &Frame{Method: method}
	if failure == nil {
		failure = frame.fill(value, data)
	}
	if failure != nil {
		frame.Failure = &Failure{Message: validText(failure.Error())}
		for _, kind := range kinds() {
			if errors.Is(failure, kind.err) {
				frame.Failure.Kind = kind.name
				break
			}
		}
	}
	return frame
}

func (f *Frame) fill(value any, data []byte) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	// The margin leaves room for the frame's other fields.
	if size := len(encoded) + len(data); size > MaxFrame-1024 {
		return fmt.Errorf("%d MB is over the limit of %d MB for one message between z0g and a plugin", size>>20, MaxFrame>>20)
	}
	f.Json, f.Data = validText(string(encoded)), data
	return nil
}

// validText makes text fit for a protobuf string, which must be UTF-8.
func validText(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// Decode returns the frame's failure, or reads its JSON into target, which may be nil.
func (f *Frame) Decode(target any) error {
	if f.Failure != nil {
		return f.Failure
	}
	if target == nil || f.Json == "" {
		return nil
	}
	if err := json.Unmarshal([]byte(f.Json), target); err != nil {
		return fmt.Errorf("the %q frame is malformed: %w", f.Method, err)
	}
	return nil
}

func (f *Failure) Error() string { return f.Message }

// Unwrap returns the error that the failure's kind stands for.
func (f *Failure) Unwrap() error {
	for _, kind := range kinds() {
		if kind.name == f.Kind {
			return kind.err
		}
	}
	return nil
}
