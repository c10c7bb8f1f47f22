package pyio

import py "github.com/krait-lang/krait/objects"

// pair is a BufferedRWPair.
type pair struct {
	IOBase
	reader, writer py.Value
}

//krait:type pair
var pairType = &py.Type{Name: "_io.BufferedRWPair", Base: bufferedBaseType, Flags: streamFlags, Doc: "A buffered stream made of a reader and a writer."}

//krait:new BufferedRWPair(*args, **kwargs)
func pairNew(typ *py.Type, _ []py.Value, _ *py.Tuple) *pair {
	p := py.Alloc[pair](typ)
	p.reader, p.writer = bufferedNew(readerType, nil, nil).Value(), bufferedNew(writerType, nil, nil).Value()
	return p
}

//krait:init BufferedRWPair(reader, writer, buffer_size=131072, /)
func pairInit(t *py.Thread, p *pair, reader, writer py.Value, size int) error {
	if err := bufferedInit(t, py.Cast[Buffered](p.reader), reader, size); err != nil {
		return err
	}
	return bufferedInit(t, py.Cast[Buffered](p.writer), writer, size)
}

//krait:method BufferedRWPair.close()
func pairClose(t *py.Thread, p *pair) error {
	return chain(run(t, p.writer, "close"), run(t, p.reader, "close"))
}

//krait:getter BufferedRWPair.closed
func pairClosed(t *py.Thread, p *pair) (py.Value, error) { return attr(t, p.writer, "closed") }

//krait:method BufferedRWPair.isatty()
func pairIsatty(t *py.Thread, p *pair) (bool, error) {
	if terminal, err := ask(t, p.writer, "isatty"); terminal || err != nil {
		return terminal, err
	}
	return ask(t, p.reader, "isatty")
}

//krait:method BufferedRWPair.read(*args)
func pairRead(t *py.Thread, p *pair, args []py.Value) (py.Value, error) {
	return call(t, p.reader, "read", args...)
}

//krait:method BufferedRWPair.read1(*args)
func pairRead1(t *py.Thread, p *pair, args []py.Value) (py.Value, error) {
	return call(t, p.reader, "read1", args...)
}

//krait:method BufferedRWPair.peek(*args)
func pairPeek(t *py.Thread, p *pair, args []py.Value) (py.Value, error) {
	return call(t, p.reader, "peek", args...)
}

//krait:method BufferedRWPair.readinto(*args)
func pairReadInto(t *py.Thread, p *pair, args []py.Value) (py.Value, error) {
	return call(t, p.reader, "readinto", args...)
}

//krait:method BufferedRWPair.readinto1(*args)
func pairReadInto1(t *py.Thread, p *pair, args []py.Value) (py.Value, error) {
	return call(t, p.reader, "readinto1", args...)
}

//krait:method BufferedRWPair.readable(*args)
func pairReadable(t *py.Thread, p *pair, args []py.Value) (py.Value, error) {
	return call(t, p.reader, "readable", args...)
}

//krait:method BufferedRWPair.write(*args)
func pairWrite(t *py.Thread, p *pair, args []py.Value) (py.Value, error) {
	return call(t, p.writer, "write", args...)
}

//krait:method BufferedRWPair.flush(*args)
func pairFlush(t *py.Thread, p *pair, args []py.Value) (py.Value, error) {
	return call(t, p.writer, "flush", args...)
}

//krait:method BufferedRWPair.writable(*args)
func pairWritable(t *py.Thread, p *pair, args []py.Value) (py.Value, error) {
	return call(t, p.writer, "writable", args...)
}
