// Package zlib is Python's zlib module. It calls the system's zlib, as CPython
// does, because Go's compressor gives other bytes and other sizes.
package zlib

import (
	"bytes"
	"hash/crc32"
	"slices"
	"sync/atomic"

	py "github.com/krait-lang/krait/objects"
)

// Module is zlib.
//
//krait:module zlib
var Module = &py.ModuleDef{Name: "zlib", Doc: "DEFLATE compression and its checksums.", Init: initModule}

func initModule(t *py.Thread, m *py.Module) error {
	if err := library.Load(); err != nil {
		return t.Errorf(py.ImportError, "zlib needs the system's zlib library: %s", err)
	}
	for name, n := range map[string]int{
		"DEFLATED": 8, "DEF_BUF_SIZE": 16384, "DEF_MEM_LEVEL": 8, "MAX_WBITS": 15,
		"Z_NO_COMPRESSION": 0, "Z_BEST_SPEED": 1, "Z_BEST_COMPRESSION": 9, "Z_DEFAULT_COMPRESSION": -1,
		"Z_DEFAULT_STRATEGY": 0, "Z_FILTERED": 1, "Z_HUFFMAN_ONLY": 2, "Z_RLE": 3, "Z_FIXED": 4,
		"Z_NO_FLUSH": 0, "Z_PARTIAL_FLUSH": 1, "Z_SYNC_FLUSH": 2, "Z_FULL_FLUSH": 3, "Z_FINISH": 4, "Z_BLOCK": 5, "Z_TREES": 6,
	} {
		m.Add(name, py.Int(n))
	}
	m.Add("ZLIB_VERSION", py.String(cString(version())))
	m.Add("ZLIB_RUNTIME_VERSION", py.String(cString(version())))
	m.AddTypes(bufferingType)
	return t.AddException(m, "zlib.error", py.ExceptionType)
}

func (s *stream) failure(t *py.Thread, status int, doing string) error {
	reason := map[int]string{
		bufferError: ": incomplete or truncated stream", streamError: ": inconsistent stream state", dataError: ": invalid input data",
	}[status]
	if s.z.message != 0 {
		reason = ": " + cString(s.z.message)
	}
	return t.ModuleErrorf("zlib", "error", "Error %d while %s%s", status, doing, reason)
}

func checksumStart(t *py.Thread, v py.Value) (uint32, error) {
	n, err := t.Index(v)
	if err != nil {
		return 0, err
	}
	return uint32(py.IntLow64(n)), nil
}

// CRC32 is crc32 of both zlib and binascii.
//
//krait:func zlib.crc32(data, value=0, /)
func CRC32(t *py.Thread, data []byte, start py.Value) (int, error) {
	crc, err := checksumStart(t, start)
	return int(crc32.Update(crc, crc32.IEEETable, data)), err
}

//krait:func zlib.adler32(data, value=1, /)
func adler32(t *py.Thread, data []byte, start py.Value) (int, error) {
	const modulus = 65521
	sum, err := checksumStart(t, start)
	low, high := int(sum&0xffff), int(sum>>16)
	for chunk := range slices.Chunk(data, 1<<20) {
		for _, c := range chunk {
			low += int(c)
			high += low
		}
		low, high = low%modulus, high%modulus
	}
	return high%modulus<<16 | low%modulus, err
}

//krait:func zlib.compress(data, /, level=-1, wbits=15)
func compress(t *py.Thread, data []byte, level, wbits int) ([]byte, error) {
	s := spare.Swap(nil)
	if s == nil || s.level != level || s.wbits != wbits || s.do("Reset") != statusOK {
		if s != nil {
			s.end()
		}
		s = &deflater{newStream(false), level, wbits}
		if s.start(level, 8, wbits, 8, 0) != statusOK {
			return nil, t.ModuleErrorf("zlib", "error", "Bad compression level")
		}
	}
	defer spare.Store(s)
	out, _, _ := s.pump(data, finishStream, -1)
	return out, nil
}

// A deflater is a compressing stream and its settings.
type deflater struct {
	*stream
	level, wbits int
}

// spare is what compress last used. A new stream takes 256 KB, which malloc maps afresh each time.
var spare atomic.Pointer[deflater]

//krait:func zlib.decompress(data, /, wbits=15, bufsize=16384)
func decompress(t *py.Thread, data []byte, wbits, bufsize int) ([]byte, error) {
	if bufsize < 0 {
		return nil, t.Errorf(py.ValueError, "bufsize must be non-negative")
	}
	s := newStream(true)
	defer s.end()
	if status := s.start(wbits); status != statusOK {
		return nil, s.failure(t, status, "preparing to decompress data")
	}
	out, _, status := s.pump(data, finishStream, -1)
	if status != streamEnd {
		return nil, s.failure(t, status, "decompressing data")
	}
	return out, nil
}

// codec is a compression or a decompression object.
type codec struct {
	py.Header
	*stream
	dict         py.Value
	unused, tail []byte
	eof, hungry  bool
}

var (
	//krait:type codec
	compressType = &py.Type{Name: "zlib.Compress"}
	//krait:type codec
	decompressType = &py.Type{Name: "zlib.Decompress"}
	// bufferingType keeps the input that it has not used, like bz2's and lzma's decompressors.
	//
	//krait:type codec
	bufferingType = &py.Type{Name: "zlib._ZlibDecompressor"}
)

func newCodec(t *py.Thread, typ *py.Type, dict py.Value, settings ...int) (*codec, error) {
	if !dict.IsZero() && dict.Type().Buffer == nil {
		return nil, t.Errorf(py.TypeError, "zdict argument must support the buffer protocol")
	}
	c := &codec{Header: py.Header{Type: typ}, stream: newStream(typ != compressType), dict: dict, hungry: true}
	if c.start(settings...) != statusOK {
		return nil, t.Errorf(py.ValueError, "Invalid initialization option")
	}
	if !dict.IsZero() && (typ == compressType || settings[0] < 0) { // otherwise the stream asks for it
		return c, c.useDictionary(t)
	}
	return c, nil
}

func (c *codec) useDictionary(t *py.Thread) error {
	dict, err := t.AsBytes(c.dict)
	if status := c.setDictionary(dict); err == nil && status != statusOK {
		return c.failure(t, status, "setting zdict")
	}
	return err
}

//krait:func zlib.compressobj(level=-1, method=8, wbits=15, memLevel=8, strategy=0, zdict=?)
func compressObject(t *py.Thread, level, method, wbits, memLevel, strategy int, dict py.Value) (*codec, error) {
	return newCodec(t, compressType, dict, level, method, wbits, memLevel, strategy)
}

//krait:func zlib.decompressobj(wbits=15, zdict=?)
func decompressObject(t *py.Thread, wbits int, dict py.Value) (*codec, error) {
	return newCodec(t, decompressType, dict, wbits)
}

//krait:new _ZlibDecompressor(wbits=15, zdict=?)
func newBuffering(t *py.Thread, typ *py.Type, wbits int, dict py.Value) (*codec, error) {
	return newCodec(t, typ, dict, wbits)
}

//krait:method Compress.copy()
//krait:method Compress.__copy__()
//krait:method Decompress.copy()
//krait:method Decompress.__copy__()
func (c *codec) copy(t *py.Thread) (*codec, error) {
	duplicate := *c
	var status int
	if duplicate.stream, status = c.clone(); status != statusOK {
		return nil, t.Errorf(py.ValueError, "Inconsistent stream state")
	}
	return &duplicate, nil
}

//krait:method Compress.__deepcopy__(memo, /)
//krait:method Decompress.__deepcopy__(memo, /)
func (c *codec) deepCopy(t *py.Thread, _ py.Value) (*codec, error) { return c.copy(t) }

func (c *codec) deflate(t *py.Thread, data []byte, mode int, doing string) ([]byte, error) {
	out, _, status := c.pump(data, mode, -1)
	switch status {
	case streamError:
		return nil, c.failure(t, status, doing)
	case streamEnd:
		c.end()
	}
	return out, nil
}

//krait:method Compress.compress(data, /)
func (c *codec) compress(t *py.Thread, data []byte) ([]byte, error) {
	return c.deflate(t, data, noFlush, "compressing data")
}

//krait:method Compress.flush(mode=4, /)
func (c *codec) flushCompressed(t *py.Thread, mode int) ([]byte, error) {
	if mode == noFlush {
		return nil, nil
	}
	return c.deflate(t, nil, mode, "flushing")
}

func (c *codec) inflate(t *py.Thread, data []byte, limit int) ([]byte, error) {
	out, rest, status := c.pump(data, syncFlush, limit)
	if status == needDict && !c.dict.IsZero() {
		if err := c.useDictionary(t); err != nil {
			return nil, err
		}
		out, rest, status = c.pump(rest, syncFlush, limit)
	}
	c.tail, c.hungry = bytes.Clone(rest), len(rest) == 0 && len(out) != limit
	switch status {
	case streamEnd:
		c.unused, c.tail, c.eof, c.hungry = slices.Concat(c.unused, rest), nil, true, false
	case statusOK, bufferError:
	default:
		return nil, c.failure(t, status, "decompressing data")
	}
	return out, nil
}

//krait:method Decompress.decompress(data, /, max_length=0)
func (c *codec) decompress(t *py.Thread, data []byte, limit int) ([]byte, error) {
	switch {
	case limit < 0:
		return nil, t.Errorf(py.ValueError, "max_length must be non-negative")
	case limit == 0:
		limit = -1
	}
	return c.inflate(t, data, limit)
}

//krait:method Decompress.flush(length=16384, /)
func (c *codec) flushDecompressed(t *py.Thread, length int) ([]byte, error) {
	if length <= 0 {
		return nil, t.Errorf(py.ValueError, "length must be greater than zero")
	}
	out, err := c.inflate(t, c.tail, -1)
	if c.eof {
		c.end()
		return out, nil
	}
	return out, err
}

//krait:method _ZlibDecompressor.decompress(data, max_length=-1)
func (c *codec) decompressBuffered(t *py.Thread, data []byte, limit int) ([]byte, error) {
	if c.eof {
		return nil, t.Errorf(py.EOFError, "End of stream already reached")
	}
	return c.inflate(t, append(c.tail, data...), limit)
}

//krait:getter Decompress.unused_data
//krait:getter _ZlibDecompressor.unused_data
func (c *codec) unusedData() []byte { return c.unused }

//krait:getter Decompress.unconsumed_tail
func (c *codec) unconsumedTail() []byte { return c.tail }

//krait:getter Decompress.eof
//krait:getter _ZlibDecompressor.eof
func (c *codec) atEnd() bool { return c.eof }

//krait:getter _ZlibDecompressor.needs_input
func (c *codec) needsInput() bool { return c.hungry }
