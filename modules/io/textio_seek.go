package pyio

import (
	"cmp"
	"io"
	"math/big"
	"unicode/utf8"

	py "github.com/krait-lang/krait/objects"
)

// A cookie is a position in a text stream: seek to the byte position, give the
// decoder its flags, feed it some bytes, and skip some of its output. Usually
// only the position is not zero, so that the packed cookie is a byte offset.
type cookie struct {
	position, flags, feed, skip, final int64
}

func (c *cookie) fields() [5]*int64 {
	return [...]*int64{&c.position, &c.flags, &c.feed, &c.skip, &c.final}
}

func (c cookie) pack() py.Value {
	var words []big.Word
	for _, field := range c.fields() {
		words = append(words, big.Word(*field))
	}
	return py.NewBig(new(big.Int).SetBits(words))
}

func unpackCookie(v py.Value) (c cookie, ok bool) {
	words, fields := py.BigOf(v).Bits(), c.fields()
	for i := range min(len(words), len(fields)) {
		*fields[i] = int64(words[i])
	}
	return c, len(words) <= len(fields)
}

func (f *TextIO) checkSeekable(t *py.Thread) error {
	err := f.checkOpen(t)
	if err == nil && !f.seekable {
		return unsupported(t, "underlying stream is not seekable")
	}
	return err
}

//krait:method TextIOWrapper.tell()
func textTell(t *py.Thread, f *TextIO) (py.Value, error) {
	if err := f.checkSeekable(t); err != nil {
		return py.Value{}, err
	} else if f.iterating {
		return py.Value{}, t.Errorf(py.OSError, "telling position disabled by 'next()' call")
	} else if err := run(t, f.Value(), "flush"); err != nil {
		return py.Value{}, err
	}
	position, err := f.forward(t, "tell")
	if err != nil || f.snapshot == nil {
		return position, err
	}
	end, err := t.AsInt64(position)
	if err != nil {
		return py.Value{}, err
	}
	saved, err := f.decoder.state(t)
	if err != nil {
		return py.Value{}, err
	}
	c, err := f.locate(t, end-int64(len(f.snapshot.pending)))
	return c.pack(), chain(err, f.decoder.setState(t, saved))
}

// locate returns the cookie for the consumed part of the snapshot, whose input
// begins at start. It looks for the longest prefix of the input that the decoder
// uses up without producing more than has been consumed.
func (f *TextIO) locate(t *py.Thread, start int64) (cookie, error) {
	input, flags, skip := f.snapshot.pending, f.snapshot.flags, f.next
	prefix := 0
	for low, high, probe, missing := 0, len(input), 0, skip; low < high && skip > 0; {
		// Text is spread evenly over most input, so the search interpolates.
		probe = min(max(probe+missing*len(input)/len(f.decoded), low+1), high)
		produced, state, err := f.replay(t, f.snapshot.flags, input[:probe], false)
		if err != nil {
			return cookie{}, err
		} else if missing = f.next - produced; missing < 0 {
			high = probe - 1
		} else {
			low, prefix, flags, skip = probe, probe-len(state.pending), state.flags, missing
		}
	}
	for feed := 1; skip > 0; feed++ {
		final := prefix+feed > len(input)
		fed := input[prefix:min(prefix+feed, len(input))]
		produced, state, err := f.replay(t, flags, fed, final)
		switch {
		case err != nil:
			return cookie{}, err
		case produced <= skip && len(state.pending) == 0 && !final:
			prefix, feed, flags, skip = prefix+feed, 0, state.flags, skip-produced
		case produced >= skip:
			return cookie{start + int64(prefix), flags, int64(len(fed)), int64(skip), py.Bool(final).Int()}, nil
		case final:
			return cookie{}, t.Errorf(py.OSError, "can't reconstruct logical file position")
		}
	}
	return cookie{position: start + int64(prefix), flags: flags}, nil
}

// replay decodes input afresh and returns the size of the text and the final state.
func (f *TextIO) replay(t *py.Thread, flags int64, input []byte, final bool) (int, decoderState, error) {
	if err := f.decoder.setState(t, decoderState{flags: flags}); err != nil {
		return 0, decoderState{}, err
	}
	s, err := f.decoder.decode(t, input, final)
	if err != nil {
		return 0, decoderState{}, err
	}
	state, err := f.decoder.state(t)
	return len(s), state, err
}

//krait:method TextIOWrapper.seek(cookie, whence=0, /)
func textSeek(t *py.Thread, f *TextIO, target py.Value, whence int) (py.Value, error) {
	err := f.checkSeekable(t)
	if err == nil {
		target, err = t.Index(target)
	}
	switch {
	case err != nil:
	case whence < io.SeekStart || whence > io.SeekEnd:
		err = t.Errorf(py.ValueError, "invalid whence (%d, should be 0, 1 or 2)", whence)
	case whence == io.SeekCurrent && target != py.Int(0):
		err = unsupported(t, "can't do nonzero cur-relative seeks")
	case whence == io.SeekEnd && target != py.Int(0):
		err = unsupported(t, "can't do nonzero end-relative seeks")
	case whence == io.SeekCurrent:
		target, err = call(t, f.Value(), "tell")
	case py.IntSign(target) < 0:
		err = t.Errorf(py.ValueError, "negative seek position %d", py.BigOf(target))
	}
	if err == nil {
		err = run(t, f.Value(), "flush")
	}
	if err == nil && whence == io.SeekEnd {
		target, err = f.forward(t, "seek", py.Int(0), py.Int(io.SeekEnd))
	}
	if err == nil {
		target, err = t.Index(target)
	}
	if err != nil {
		return py.Value{}, err
	}
	c, ok := unpackCookie(target)
	if !ok {
		return py.Value{}, t.Errorf(py.OverflowError, "int too big to convert")
	}
	return target, f.restore(t, c)
}

func (f *TextIO) restore(t *py.Thread, c cookie) error {
	if _, err := f.forward(t, "seek", py.Int(c.position)); err != nil {
		return err
	}
	f.discardDecoded()
	atStart := c.position == 0 && c.flags == 0
	err := f.resetEncoder(t, atStart)
	switch {
	case err != nil || f.decoder == nil:
		return err
	case atStart:
		err = f.decoder.reset(t)
	default:
		err = f.decoder.setState(t, decoderState{flags: c.flags})
	}
	if f.snapshot = (&decoderState{flags: c.flags}); err != nil || c.skip == 0 {
		return err
	}
	if f.snapshot.pending, err = f.readBuffer(t, "read", py.Int(c.feed)); err != nil {
		return err
	}
	f.decoded, err = f.decoder.decode(t, f.snapshot.pending, c.final != 0)
	if c.skip < 0 || c.skip > int64(len(f.decoded)) || c.skip < int64(len(f.decoded)) && !utf8.RuneStart(f.decoded[c.skip]) {
		return cmp.Or(err, t.Errorf(py.OSError, "can't restore logical file position"))
	}
	f.next = int(c.skip)
	return nil
}
