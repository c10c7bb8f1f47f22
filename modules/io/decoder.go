package pyio

import (
	"slices"
	"unicode/utf8"

	py "github.com/krait-lang/krait/objects"
)

// decoder is an incremental decoder, as module codecs defines it.
type decoder interface {
	decode(t *py.Thread, input []byte, final bool) (string, error)
	state(t *py.Thread) (decoderState, error)
	setState(t *py.Thread, state decoderState) error
	reset(t *py.Thread) error
}

type decoderState struct {
	pending []byte // input that has not been decoded
	flags   int64
}

func (s decoderState) value() py.Value {
	return py.NewTuple(py.NewBytes(s.pending), py.Int(s.flags)).Value()
}

func parseDecoderState(t *py.Thread, v py.Value) (state decoderState, err error) {
	tuple, ok := py.As[py.Tuple](v, py.TupleType)
	if !ok || tuple.N != 2 || !tuple.Items()[0].Type().IsSubtype(py.BytesType) {
		return state, t.Errorf(py.TypeError, "illegal decoder state")
	}
	state.pending = py.Cast[py.Bytes](tuple.Items()[0]).B
	state.flags, err = t.AsInt64(tuple.Items()[1])
	return state, err
}

// standardDecoder decodes UTF-8, ASCII or Latin-1 without importing any codec.
type standardDecoder struct {
	encoding, errors string
	pending          []byte
}

func (d *standardDecoder) decode(t *py.Thread, input []byte, final bool) (string, error) {
	if len(d.pending) > 0 {
		input = slices.Concat(d.pending, input)
	}
	end := len(input)
	if d.encoding == "utf-8" && !final {
		// Hold back the last character if the rest of it may still come.
		for i := end - 1; i >= max(0, end-3); i-- {
			if utf8.RuneStart(input[i]) {
				if !utf8.FullRune(input[i:]) || input[i] == 0xED && end-i < 3 {
					end = i
				}
				break
			}
		}
	}
	s, err := t.Decode(input[:end], d.encoding, d.errors)
	if err != nil {
		return "", err
	}
	d.pending = slices.Clone(input[end:])
	return s.S, nil
}

func (d *standardDecoder) state(*py.Thread) (decoderState, error) {
	return decoderState{pending: d.pending}, nil
}

func (d *standardDecoder) setState(_ *py.Thread, state decoderState) error {
	d.pending = state.pending
	return nil
}

func (d *standardDecoder) reset(t *py.Thread) error { return d.setState(t, decoderState{}) }

// objectDecoder is a decoder written in Python.
type objectDecoder struct{ object py.Value }

func (d objectDecoder) decode(t *py.Thread, input []byte, final bool) (string, error) {
	v, err := call(t, d.object, "decode", py.NewBytes(slices.Clone(input)), py.Bool(final))
	return decodedText(t, v, err)
}

func decodedText(t *py.Thread, v py.Value, err error) (string, error) {
	if err != nil {
		return "", err
	}
	s, ok := py.AsStr(v)
	if !ok {
		return "", t.Errorf(py.TypeError, "decoder should return a string result, not '%s'", v.Type().Name)
	}
	return s.S, nil
}

func (d objectDecoder) state(t *py.Thread) (decoderState, error) {
	v, err := call(t, d.object, "getstate")
	if err != nil {
		return decoderState{}, err
	}
	return parseDecoderState(t, v)
}

func (d objectDecoder) setState(t *py.Thread, state decoderState) error {
	return run(t, d.object, "setstate", state.value())
}

func (d objectDecoder) reset(t *py.Thread) error { return run(t, d.object, "reset") }
