package codecs

import py "github.com/krait-lang/krait/objects"

// These are the functions that module codecs exports for each encoding.

//krait:func _codecs.ascii_encode(str, errors=None, /)
func asciiEncode(t *py.Thread, s *py.Str, errors string) (*py.Tuple, error) {
	return asciiCodec.encode(t, s, errors)
}

//krait:func _codecs.ascii_decode(data, errors=None, /)
func asciiDecode(t *py.Thread, b []byte, errors string) (*py.Tuple, error) {
	return asciiCodec.decode(t, b, errors, true)
}

//krait:func _codecs.latin_1_encode(str, errors=None, /)
func latin1Encode(t *py.Thread, s *py.Str, errors string) (*py.Tuple, error) {
	return latin1Codec.encode(t, s, errors)
}

//krait:func _codecs.latin_1_decode(data, errors=None, /)
func latin1Decode(t *py.Thread, b []byte, errors string) (*py.Tuple, error) {
	return latin1Codec.decode(t, b, errors, true)
}

//krait:func _codecs.utf_8_encode(str, errors=None, /)
func utf8Encode(t *py.Thread, s *py.Str, errors string) (*py.Tuple, error) {
	return utf8Codec.encode(t, s, errors)
}

//krait:func _codecs.utf_8_decode(data, errors=None, final=False, /)
func utf8Decode(t *py.Thread, b []byte, errors string, final bool) (*py.Tuple, error) {
	return utf8Codec.decode(t, b, errors, final)
}

//krait:func _codecs.utf_16_encode(str, errors=None, byteorder=0, /)
func utf16Encode(t *py.Thread, s *py.Str, errors string, order int) (*py.Tuple, error) {
	return encodeWide(t, s, errors, 2, order)
}

//krait:func _codecs.utf_16_ex_decode(data, errors=None, byteorder=0, final=False, /)
func utf16ExDecode(t *py.Thread, b []byte, errors string, order int, final bool) (*py.Tuple, error) {
	return decodeWide(t, b, errors, 2, order, final)
}

//krait:func _codecs.utf_16_decode(data, errors=None, final=False, /)
func utf16Decode(t *py.Thread, b []byte, errors string, final bool) (*py.Tuple, error) {
	return withoutOrder(decodeWide(t, b, errors, 2, 0, final))
}

//krait:func _codecs.utf_16_le_encode(str, errors=None, /)
func utf16LEEncode(t *py.Thread, s *py.Str, errors string) (*py.Tuple, error) {
	return encodeWide(t, s, errors, 2, -1)
}

//krait:func _codecs.utf_16_le_decode(data, errors=None, final=False, /)
func utf16LEDecode(t *py.Thread, b []byte, errors string, final bool) (*py.Tuple, error) {
	return withoutOrder(decodeWide(t, b, errors, 2, -1, final))
}

//krait:func _codecs.utf_16_be_encode(str, errors=None, /)
func utf16BEEncode(t *py.Thread, s *py.Str, errors string) (*py.Tuple, error) {
	return encodeWide(t, s, errors, 2, 1)
}

//krait:func _codecs.utf_16_be_decode(data, errors=None, final=False, /)
func utf16BEDecode(t *py.Thread, b []byte, errors string, final bool) (*py.Tuple, error) {
	return withoutOrder(decodeWide(t, b, errors, 2, 1, final))
}

//krait:func _codecs.utf_32_encode(str, errors=None, byteorder=0, /)
func utf32Encode(t *py.Thread, s *py.Str, errors string, order int) (*py.Tuple, error) {
	return encodeWide(t, s, errors, 4, order)
}

//krait:func _codecs.utf_32_ex_decode(data, errors=None, byteorder=0, final=False, /)
func utf32ExDecode(t *py.Thread, b []byte, errors string, order int, final bool) (*py.Tuple, error) {
	return decodeWide(t, b, errors, 4, order, final)
}

//krait:func _codecs.utf_32_decode(data, errors=None, final=False, /)
func utf32Decode(t *py.Thread, b []byte, errors string, final bool) (*py.Tuple, error) {
	return withoutOrder(decodeWide(t, b, errors, 4, 0, final))
}

//krait:func _codecs.utf_32_le_encode(str, errors=None, /)
func utf32LEEncode(t *py.Thread, s *py.Str, errors string) (*py.Tuple, error) {
	return encodeWide(t, s, errors, 4, -1)
}

//krait:func _codecs.utf_32_le_decode(data, errors=None, final=False, /)
func utf32LEDecode(t *py.Thread, b []byte, errors string, final bool) (*py.Tuple, error) {
	return withoutOrder(decodeWide(t, b, errors, 4, -1, final))
}

//krait:func _codecs.utf_32_be_encode(str, errors=None, /)
func utf32BEEncode(t *py.Thread, s *py.Str, errors string) (*py.Tuple, error) {
	return encodeWide(t, s, errors, 4, 1)
}

//krait:func _codecs.utf_32_be_decode(data, errors=None, final=False, /)
func utf32BEDecode(t *py.Thread, b []byte, errors string, final bool) (*py.Tuple, error) {
	return withoutOrder(decodeWide(t, b, errors, 4, 1, final))
}
