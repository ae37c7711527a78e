package abiargs

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/z0g-dev/z0g/plugins/onchain/network"
)

// convert returns the Go value that go-ethereum packs as the type.
func convert(t abi.Type, raw json.RawMessage) (reflect.Value, error) {
	if !plausible(t, maxWords) {
		return reflect.Value{}, errors.New("no transaction can hold this type: check the ABI")
	}
	value, text := reflect.New(t.GetType()).Elem(), string(unquote(raw))
	if string(raw) == "null" {
		return value, errors.New("null is no value")
	}
	switch t.T {
	case abi.StringTy:
		value.SetString(text)
	case abi.BoolTy:
		if text != "true" && text != "false" {
			return value, fmt.Errorf("%s is neither true nor false", text)
		}
		value.SetBool(text == "true")
	case abi.AddressTy:
		address, err := network.ParseAddress(text)
		return reflect.ValueOf(address), err
	case abi.IntTy, abi.UintTy:
		return value, setInteger(value, t, text)
	case abi.BytesTy, abi.FixedBytesTy, abi.FunctionTy:
		return value, setBytes(value, text)
	case abi.SliceTy, abi.ArrayTy:
		return value, setList(value, t, text)
	case abi.TupleTy:
		return value, setTuple(value, t, text)
	default:
		return value, errors.New("no constructor can take this type")
	}
	return value, nil
}

// setInteger never goes through a float, so 1e30 and 2^256-1 are exact.
func setInteger(value reflect.Value, t abi.Type, text string) error {
	number, ok := new(big.Rat), regexp.MustCompile(`^-?(0[xX][0-9a-fA-F]+|\d+(\.\d+)?([eE]\+?\d{1,2})?)$`).MatchString(text)
	if ok {
		_, ok = number.SetString(text)
	}
	if !ok || !number.IsInt() {
		return fmt.Errorf("%s is not a whole number", text)
	}
	n := number.Num()
	low, high := new(big.Int), new(big.Int).Lsh(big.NewInt(1), uint(t.Size))
	if t.T == abi.IntTy {
		low.Neg(high.Rsh(high, 1))
	}
	switch {
	case n.Cmp(low) < 0 || n.Cmp(high) >= 0:
		return fmt.Errorf("%s does not fit in %s", text, t)
	case value.CanInt():
		value.SetInt(n.Int64())
	case value.CanUint():
		value.SetUint(n.Uint64())
	default:
		value.Set(reflect.ValueOf(n))
	}
	return nil
}

func setBytes(value reflect.Value, text string) error {
	data, err := hexutil.Decode(text)
	switch {
	case err != nil:
		return fmt.Errorf("bytes are 0x and pairs of hex digits: %w", err)
	case value.Kind() == reflect.Slice:
		value.SetBytes(data)
	case len(data) != value.Len():
		return fmt.Errorf("it needs %d bytes, not %d", value.Len(), len(data))
	default:
		copy(value.Bytes(), data)
	}
	return nil
}

func setList(value reflect.Value, t abi.Type, text string) error {
	var items []json.RawMessage
	if json.Unmarshal([]byte(text), &items) != nil {
		return fmt.Errorf("%s is not a JSON list", text)
	}
	if t.T == abi.SliceTy {
		value.Set(reflect.MakeSlice(value.Type(), len(items), len(items)))
	}
	if len(items) != value.Len() {
		return fmt.Errorf("it needs %d items, not %d", value.Len(), len(items))
	}
	for i, item := range items {
		element, err := convert(*t.Elem, item)
		if err != nil {
			return fmt.Errorf("item %d: %w", i+1, err)
		}
		value.Index(i).Set(element)
	}
	return nil
}

// setTuple takes the fields in order as a list, or by name as an object.
func setTuple(value reflect.Value, t abi.Type, text string) error {
	var items []json.RawMessage
	var named map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &items) != nil && json.Unmarshal([]byte(text), &named) == nil && len(named) == len(t.TupleElems) {
		for _, name := range t.TupleRawNames {
			if item, ok := named[name]; ok {
				items = append(items, item)
			}
		}
	}
	if len(items) != len(t.TupleElems) {
		return fmt.Errorf("it needs a JSON list or object with the fields %s", strings.Join(t.TupleRawNames, ", "))
	}
	for i, item := range items {
		field, err := convert(*t.TupleElems[i], item)
		if err != nil {
			return fmt.Errorf("field %s: %w", t.TupleRawNames[i], err)
		}
		value.Field(i).Set(field)
	}
	return nil
}

// maxWords is far more than fits in a deployment.
const maxWords = 1 << 16

// plausible fails for sizes that go-ethereum parses, and that would fill the memory.
func plausible(t abi.Type, words int) bool {
	switch t.T {
	case abi.ArrayTy:
		return t.Size > 0 && t.Size <= words && plausible(*t.Elem, words/t.Size)
	case abi.SliceTy:
		return plausible(*t.Elem, words)
	case abi.TupleTy:
		return !slices.ContainsFunc(t.TupleElems, func(field *abi.Type) bool { return !plausible(*field, words) })
	}
	return t.Size <= 256
}
