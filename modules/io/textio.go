package pyio

import (
	"cmp"

	py "github.com/krait-lang/krait/objects"
)

const textChunkSize = 8 << 10

// TextIO is a TextIOWrapper.
type TextIO struct {
	IOBase
	buffer py.Value  // zero before __init__ and after detach
	direct *Buffered // buffer, if it and its raw stream are of built-in types
	file   *FileIO   // under direct, or buffer itself in an unbuffered stream

	mode             py.Value // zero unless open made the stream
	encoding, errors string
	newline          newlineMode
	chunkSize        int

	detached, writable, seekable bool
	lineBuffering, writeThrough  bool
	// verbatim is set while a str without surrogates needs only to be appended to pending.
	verbatim bool
	// iterating is set from next() to the next flush. It disables tell, so no snapshots are kept.
	iterating bool

	encoder py.Value // zero for a standard encoding
	pending []byte   // encoded, but not yet given to buffer
	listing

	decoder decoder // nil unless readable
	decoded string
	next    int // how much of decoded has been consumed
	// snapshot is the decoder's flags and the input that decoded came from.
	snapshot *decoderState
}

//krait:type TextIO
var textType = &py.Type{Name: "_io.TextIOWrapper", Base: textBaseType, Flags: streamFlags, Doc: "A text stream over a buffered binary stream."}

// AsText returns the stream behind v if its methods are the built-in ones, or else nil.
func AsText(v py.Value) *TextIO {
	if v.Type() != textType || py.Cast[TextIO](v).dict != nil {
		return nil
	}
	return py.Cast[TextIO](v)
}

//krait:new TextIOWrapper(*args, **kwargs)
func textNew(typ *py.Type, _ []py.Value, _ *py.Tuple) *TextIO { return py.Alloc[TextIO](typ) }

//krait:init TextIOWrapper(buffer, encoding=None, errors=None, newline=None, line_buffering=False, write_through=False)
func textInit(t *py.Thread, f *TextIO, buffer py.Value, encoding, errors *py.Str, newline py.Value, lineBuffering, writeThrough bool) (err error) {
	f.delist()
	*f = TextIO{IOBase: f.IOBase, chunkSize: textChunkSize, lineBuffering: lineBuffering, writeThrough: writeThrough}
	if f.newline, err = parseNewline(t, newline); err != nil {
		return err
	}
	if f.seekable, err = ask(t, buffer, "seekable"); err != nil {
		return err
	}
	if err := f.setCodec(t, buffer, textOr(encoding, "locale"), textOr(errors, "strict")); err != nil {
		return err
	}
	f.attach(buffer)
	return nil
}

func textOr(s *py.Str, fallback string) string {
	if s == nil {
		return fallback
	}
	return s.S
}

func (f *TextIO) attach(buffer py.Value) {
	f.buffer = buffer
	if typ := buffer.Type(); typ == readerType || typ == writerType || typ == randomType {
		if b := py.Cast[Buffered](buffer); b.file != nil {
			f.direct, f.file, f.named = b, b.file, b.named
		}
	} else if typ == fileType {
		f.file = py.Cast[FileIO](buffer)
	}
	if f.wraps = f.file == nil; !f.wraps {
		f.file.underText, f.standard = true, f.file.fd <= 2
	}
	if f.writable && !buffer.Type().IsSubtype(bytesIOType) {
		f.flush = f.flushUnclosed
	}
}

// setCodec makes the encoder and the decoder that buffer needs.
func (f *TextIO) setCodec(t *py.Thread, buffer py.Value, encoding, errors string) error {
	if encoding == "locale" {
		encoding = "UTF-8"
	}
	readable, err := ask(t, buffer, "readable")
	if err != nil {
		return err
	}
	writable, err := ask(t, buffer, "writable")
	if err != nil {
		return err
	}
	if py.StandardEncoding(encoding) != "" {
		f.useCodec(encoding, errors, readable, writable, nil, py.Value{})
		return nil
	}
	lookup, err := t.ImportAttr("_codecs", "lookup_text")
	if err != nil {
		return err
	}
	info, err := t.Call(lookup, py.String(encoding))
	var decoder, encoder py.Value
	if err == nil && readable {
		decoder, err = call(t, info, "incrementaldecoder", py.String(errors))
	}
	if err == nil && writable {
		encoder, err = call(t, info, "incrementalencoder", py.String(errors))
	}
	if err != nil {
		return err
	}
	f.useCodec(encoding, errors, readable, writable, objectDecoder{decoder}, encoder)
	if !writable || !f.seekable {
		return nil
	}
	position, err := call(t, buffer, "tell")
	if err != nil {
		return err
	}
	return f.resetEncoder(t, position == py.Int(0))
}

// useCodec installs a codec. A standard one has neither decoder nor encoder.
func (f *TextIO) useCodec(encoding, errors string, readable, writable bool, d decoder, encoder py.Value) {
	standard := py.StandardEncoding(encoding)
	f.encoding, f.errors, f.writable, f.encoder, f.decoder = encoding, errors, writable, encoder, nil
	f.verbatim = writable && !readable && standard == "utf-8" && !f.newline.rewrites()
	if !readable {
		return
	}
	if f.decoder = d; d == nil {
		f.decoder = &standardDecoder{encoding: standard, errors: errors}
	}
	if f.newline.isUniversal() {
		f.decoder = &newlineDecoder{inner: f.decoder, translates: !f.newline.given}
	}
}

//krait:method TextIOWrapper.reconfigure(*, encoding=None, errors=None, newline=?, line_buffering=None, write_through=None)
func textReconfigure(t *py.Thread, f *TextIO, encoding, errors *py.Str, newline, lineBuffering, writeThrough py.Value) (err error) {
	changesCodec := encoding != nil || errors != nil || !newline.IsZero()
	if changesCodec && f.decoded != "" {
		return unsupported(t, "It is not possible to set the encoding or newline of stream after the first read")
	}
	mode, options := f.newline, [2]bool{f.lineBuffering, f.writeThrough}
	if !newline.IsZero() {
		if mode, err = parseNewline(t, newline); err != nil {
			return err
		}
	}
	for i, v := range [2]py.Value{lineBuffering, writeThrough} {
		if !v.IsNone() {
			n, err := t.AsInt(v)
			if options[i] = n != 0; err != nil {
				return err
			}
		}
	}
	if err := run(t, f.Value(), "flush"); err != nil {
		return err
	}
	if f.newline, f.lineBuffering, f.writeThrough = mode, options[0], options[1]; !changesCodec {
		return nil
	}
	handler := f.errors
	if encoding != nil {
		handler = "strict"
	}
	return f.setCodec(t, f.buffer, textOr(encoding, f.encoding), textOr(errors, handler))
}

func (f *TextIO) checkAttached(t *py.Thread) error {
	switch {
	case f.detached:
		return t.Errorf(py.ValueError, "underlying buffer has been detached")
	case f.buffer.IsZero():
		return t.Errorf(py.ValueError, "I/O operation on uninitialized object")
	}
	return nil
}

// isDirect reports whether the stream is open and built-in all the way down.
func (f *TextIO) isDirect() bool {
	return f.file != nil && f.file.fd >= 0 && (f.direct == nil || f.direct.file != nil)
}

func (f *TextIO) checkOpen(t *py.Thread) error {
	if f.isDirect() {
		return nil
	}
	if err := f.checkAttached(t); err != nil {
		return err
	}
	return checkOpen(t, f.Value())
}

//krait:method TextIOWrapper.close()
func textClose(t *py.Thread, f *TextIO) error {
	if err := f.checkAttached(t); err != nil {
		return err
	}
	buffer := f.buffer
	if closed, err := isClosed(t, buffer); closed || err != nil {
		return err
	}
	err := run(t, f.Value(), "flush")
	f.delist()
	return chain(err, run(t, buffer, "close"))
}

//krait:method TextIOWrapper.detach()
func textDetach(t *py.Thread, f *TextIO) (py.Value, error) {
	if err := run(t, f.Value(), "flush"); err != nil {
		return py.Value{}, err
	}
	buffer, err := f.buffer, f.checkAttached(t)
	f.buffer, f.direct, f.file, f.detached = py.Value{}, nil, nil, true
	f.delist()
	return buffer, err
}

//krait:method TextIOWrapper.truncate(pos=None, /)
func textTruncate(t *py.Thread, f *TextIO, size py.Value) (py.Value, error) {
	if err := run(t, f.Value(), "flush"); err != nil {
		return py.Value{}, err
	}
	return f.forward(t, "truncate", size)
}

func (f *TextIO) forward(t *py.Thread, method string, args ...py.Value) (py.Value, error) {
	if err := f.checkAttached(t); err != nil {
		return py.Value{}, err
	}
	return call(t, f.buffer, method, args...)
}

func (f *TextIO) bufferAttr(t *py.Thread, name string) (py.Value, error) {
	if err := f.checkAttached(t); err != nil {
		return py.Value{}, err
	}
	return attr(t, f.buffer, name)
}

//krait:slot TextIOWrapper.Repr
func textRepr(t *py.Thread, f *TextIO) (string, error) {
	if !f.detached && f.buffer.IsZero() {
		return "", f.checkAttached(t)
	}
	return reprAttrs(t, f.Value(), "name", "mode", "encoding")
}

//krait:getter TextIOWrapper.newlines
func textNewlines(f *TextIO) py.Value {
	if d, ok := f.decoder.(*newlineDecoder); ok {
		return d.newlines()
	}
	return py.None
}

//krait:setter TextIOWrapper._CHUNK_SIZE
func textSetChunkSize(t *py.Thread, f *TextIO, v py.Value) error {
	if v.IsZero() {
		return t.Errorf(py.AttributeError, "cannot delete attribute")
	}
	size, err := t.AsInt(v)
	if err != nil || size <= 0 {
		return cmp.Or(err, t.Errorf(py.ValueError, "a strictly positive integer is required"))
	}
	f.chunkSize = size
	return nil
}

//krait:getter TextIOWrapper._CHUNK_SIZE
func textGetChunkSize(f *TextIO) int { return f.chunkSize }

//krait:getter TextIOWrapper.mode
func textMode(t *py.Thread, f *TextIO) (py.Value, error) {
	if f.mode.IsZero() {
		return py.Value{}, t.NoAttribute(f.Value(), py.Intern("mode"))
	}
	return f.mode, nil
}

//krait:setter TextIOWrapper.mode
func textSetMode(f *TextIO, mode py.Value) { f.mode = mode }

//krait:getter TextIOWrapper.buffer
func textBuffer(f *TextIO) py.Value { return f.buffer.Or(py.None) }

//krait:getter TextIOWrapper.encoding
func textEncoding(f *TextIO) string { return f.encoding }

//krait:getter TextIOWrapper.errors
func textErrors(f *TextIO) string { return f.errors }

//krait:getter TextIOWrapper.line_buffering
func textLineBuffering(f *TextIO) bool { return f.lineBuffering }

//krait:getter TextIOWrapper.write_through
func textWriteThrough(f *TextIO) bool { return f.writeThrough }

//krait:getter TextIOWrapper.name
func textName(t *py.Thread, f *TextIO) (py.Value, error) { return f.bufferAttr(t, "name") }

//krait:getter TextIOWrapper.closed
func textClosed(t *py.Thread, f *TextIO) (py.Value, error) { return f.bufferAttr(t, "closed") }

//krait:method TextIOWrapper.fileno()
func textFileno(t *py.Thread, f *TextIO) (py.Value, error) { return f.forward(t, "fileno") }

//krait:method TextIOWrapper.isatty()
func textIsatty(t *py.Thread, f *TextIO) (py.Value, error) { return f.forward(t, "isatty") }

//krait:method TextIOWrapper.readable()
func textReadable(t *py.Thread, f *TextIO) (py.Value, error) { return f.forward(t, "readable") }

//krait:method TextIOWrapper.writable()
func textWritable(t *py.Thread, f *TextIO) (py.Value, error) { return f.forward(t, "writable") }

//krait:method TextIOWrapper.seekable()
func textSeekable(t *py.Thread, f *TextIO) (py.Value, error) { return f.forward(t, "seekable") }
