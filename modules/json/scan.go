// Package json is the scanner and the encoder behind Python's json package.
package json

import (
	"strconv"
	"strings"
	"unicode/utf16"

	py "github.com/krait-lang/krait/objects"
)

// Module is _json_codec.
//
//krait:module _json_codec
var Module = &py.ModuleDef{Name: "_json_codec", Doc: "The scanner and the encoder of the json package."}

// A scanner reads one value. Its positions are byte offsets into doc.
type scanner struct {
	t      *py.Thread
	doc    *py.Str
	text   string
	strict bool
	keys   map[string]*py.Str // so that equal keys share one object

	objectHook, pairsHook               py.Value // None if absent
	parseFloat, parseInt, parseConstant py.Value
}

// The attributes of a JSONDecoder that a scanner uses.
var settingNames = [...]py.Name{
	{S: "strict"}, {S: "object_hook"}, {S: "object_pairs_hook"}, {S: "parse_float"}, {S: "parse_int"}, {S: "parse_constant"},
}

func (s *scanner) readSettings(decoder py.Value) (err error) {
	var strict py.Value
	for i, place := range [...]*py.Value{&strict, &s.objectHook, &s.pairsHook, &s.parseFloat, &s.parseInt, &s.parseConstant} {
		if *place, err = s.t.GetAttr(decoder, settingNames[i].Str()); err != nil {
			return err
		}
	}
	s.strict, err = s.t.Truth(strict)
	return err
}

// Return the value at an index of a string, and the index after it. Raise
// StopIteration(index) where a value is expected and none begins.
//
//krait:func _json_codec.scan(decoder, string, idx, /)
func scan(t *py.Thread, decoder py.Value, doc *py.Str, index int) (py.Value, error) {
	if index < 0 {
		return py.Value{}, t.Errorf(py.ValueError, "idx cannot be negative")
	}
	s := scanner{t: t, doc: doc, text: doc.S, keys: map[string]*py.Str{}}
	if err := s.readSettings(decoder); err != nil {
		return py.Value{}, err
	}
	if index > doc.N {
		return py.Value{}, t.Raise(py.StopIteration, py.Int(index))
	}
	return s.result(s.value(doc.Offset(index)))
}

// Return the string that begins at an index, just after its opening quote, and
// the index after its closing quote.
//
//krait:func _json_codec.scanstring(string, end, strict=True, /)
func scanString(t *py.Thread, doc *py.Str, index int, strict bool) (py.Value, error) {
	if index < 0 || index > doc.N {
		return py.Value{}, t.Errorf(py.ValueError, "end is out of bounds")
	}
	s := scanner{t: t, doc: doc, text: doc.S, strict: strict}
	text, end, err := s.string(doc.Offset(index))
	return s.result(py.CopyText(text).Value(), end, err)
}

func (s *scanner) result(v py.Value, end int, err error) (py.Value, error) {
	if err != nil {
		return py.Value{}, err
	}
	return py.Pair(v, py.Int(s.doc.Position(end))), nil
}

func (s *scanner) fail(message string, at int) error {
	class, err := s.t.ImportAttr("json", "JSONDecodeError")
	typ, ok := py.AsType(class)
	if err != nil || !ok {
		return s.t.Errorf(py.ValueError, "%s", message)
	}
	index := -1
	if at >= 0 {
		index = s.doc.Position(at)
	}
	return s.t.Raise(typ, py.String(message), s.doc.Value(), py.Int(index))
}

// peek returns the byte at i, or 0 at the end.
func (s *scanner) peek(i int) byte {
	if i < len(s.text) {
		return s.text[i]
	}
	return 0
}

func (s *scanner) skipSpace(i int) int {
	for c := s.peek(i); c == ' ' || c == '\n' || c == '\t' || c == '\r'; c = s.peek(i) {
		i++
	}
	return i
}

var literals = [...]struct {
	text  string
	value py.Value // zero for those that parse_constant converts
}{{"null", py.None}, {"true", py.True}, {"false", py.False}, {text: "NaN"}, {text: "Infinity"}, {text: "-Infinity"}}

func (s *scanner) value(i int) (v py.Value, end int, err error) {
	switch c := s.peek(i); {
	case c == '"':
		text, end, err := s.string(i + 1)
		return py.CopyText(text).Value(), end, err
	case c == '{':
		return s.object(i)
	case c == '[':
		return s.array(i)
	case isDigit(c) || c == '-' && isDigit(s.peek(i+1)):
		return s.number(i)
	}
	for _, l := range literals {
		if strings.HasPrefix(s.text[i:], l.text) {
			if v = l.value; v.IsZero() {
				v, err = s.t.Call(s.parseConstant, py.String(l.text))
			}
			return v, i + len(l.text), err
		}
	}
	return v, 0, s.t.Raise(py.StopIteration, py.Int(s.doc.Position(i)))
}

// items reads what lies between the bracket at i and closer, with item.
func (s *scanner) items(i int, closer byte, kind string, item func(i int) (int, error)) (end int, err error) {
	if err := s.t.Enter(" while decoding a JSON " + kind + " from a unicode string"); err != nil {
		return 0, err
	}
	defer s.t.Leave()
	for i = s.skipSpace(i + 1); s.peek(i) != closer; {
		if i, err = item(i); err != nil {
			return 0, err
		}
		if i = s.skipSpace(i); s.peek(i) == closer {
			break
		}
		comma := i
		if s.peek(comma) != ',' {
			return 0, s.fail("Expecting ',' delimiter", comma)
		}
		if i = s.skipSpace(comma + 1); s.peek(i) == closer {
			return 0, s.fail("Illegal trailing comma before end of "+kind, comma)
		}
	}
	return i + 1, nil
}

func (s *scanner) array(i int) (py.Value, int, error) {
	list := py.NewList()
	end, err := s.items(i, ']', "array", func(i int) (int, error) {
		v, end, err := s.value(i)
		if err == nil {
			list.Append(v)
		}
		return end, err
	})
	return list.Value(), end, err
}

func (s *scanner) object(i int) (v py.Value, end int, err error) {
	dict := py.NewDict()
	var pairs []py.Value
	end, err = s.items(i, '}', "object", func(i int) (int, error) {
		key, i, err := s.key(i)
		if err != nil {
			return 0, err
		}
		v, end, err := s.value(i)
		switch {
		case err != nil:
		case s.pairsHook.IsNone():
			dict.SetStr(key, v)
		default:
			pairs = append(pairs, py.Pair(key.Value(), v))
		}
		return end, err
	})
	switch v = dict.Value(); {
	case err != nil:
	case !s.pairsHook.IsNone():
		v, err = s.t.Call(s.pairsHook, py.NewList(pairs...).Value())
	case !s.objectHook.IsNone():
		v, err = s.t.Call(s.objectHook, v)
	}
	return v, end, err
}

// key reads a key and its colon, and returns where the value begins.
func (s *scanner) key(i int) (*py.Str, int, error) {
	if s.peek(i) != '"' {
		return nil, 0, s.fail("Expecting property name enclosed in double quotes", i)
	}
	text, i, err := s.string(i + 1)
	if err != nil {
		return nil, 0, err
	}
	if i = s.skipSpace(i); s.peek(i) != ':' {
		return nil, 0, s.fail("Expecting ':' delimiter", i)
	}
	key := s.keys[text]
	if key == nil {
		key = py.CopyText(text)
		s.keys[text] = key
	}
	return key, s.skipSpace(i + 1), nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (s *scanner) skipDigits(i int) int {
	for isDigit(s.peek(i)) {
		i++
	}
	return i
}

func (s *scanner) number(start int) (v py.Value, end int, err error) {
	end = start
	if s.peek(end) == '-' {
		end++
	}
	if end++; s.peek(end-1) != '0' {
		end = s.skipDigits(end)
	}
	wholeEnd := end
	if s.peek(end) == '.' && isDigit(s.peek(end+1)) {
		end = s.skipDigits(end + 1)
	}
	if s.peek(end)|0x20 == 'e' {
		digits := end + 1
		if c := s.peek(digits); c == '+' || c == '-' {
			digits++
		}
		if isDigit(s.peek(digits)) {
			end = s.skipDigits(digits)
		}
	}
	text, parse := s.text[start:end], s.parseInt
	if end > wholeEnd {
		if parse = s.parseFloat; parse == py.FloatType.Value() {
			x, _ := strconv.ParseFloat(text, 64) // an overflow gives an infinity, as in Python
			return py.Float(x), end, nil
		}
	} else if n, err := strconv.ParseInt(text, 10, 64); err == nil && parse == py.IntType.Value() {
		return py.Int(n), end, nil
	}
	v, err = s.t.Call(parse, py.CopyText(text).Value())
	return v, end, err
}

// The escapes of one letter, and the characters they stand for.
const escapeLetters, escapedChars = `"\bfnrt/`, "\"\\\b\f\n\r\t/"

// string reads from just after an opening quote. The result may alias the document.
func (s *scanner) string(start int) (text string, end int, err error) {
	var unescaped []byte
	plain := start // where the text that has not been copied begins
	for i := start; i < len(s.text); {
		switch c := s.text[i]; {
		case c == '"' && plain == start:
			return s.text[start:i], i + 1, nil
		case c == '"':
			return string(append(unescaped, s.text[plain:i]...)), i + 1, nil
		case c < ' ' && s.strict:
			return "", 0, s.fail("Invalid control character at", i)
		case c == '\\' && i+1 < len(s.text):
			r, next, err := s.escape(i)
			if err != nil {
				return "", 0, err
			}
			unescaped = py.AppendRune(append(unescaped, s.text[plain:i]...), r)
			i, plain = next, next
		default:
			i++
		}
	}
	return "", 0, s.fail("Unterminated string starting at", start-1)
}

func (s *scanner) escape(i int) (r rune, end int, err error) {
	if n := strings.IndexByte(escapeLetters, s.text[i+1]); n >= 0 {
		return rune(escapedChars[n]), i + 2, nil
	}
	if s.text[i+1] != 'u' {
		return 0, 0, s.fail(`Invalid \escape`, i)
	}
	r, ok := s.codeUnit(i)
	if !ok {
		return 0, 0, s.fail(`Invalid \uXXXX escape`, i+1)
	}
	if low, ok := s.codeUnit(i + 6); ok && utf16.IsSurrogate(r) {
		if pair := utf16.DecodeRune(r, low); pair > 0xffff {
			return pair, i + 12, nil
		}
	}
	return r, i + 6, nil
}

// codeUnit reads a \uXXXX at i.
func (s *scanner) codeUnit(i int) (rune, bool) {
	if i+6 > len(s.text) || s.text[i:i+2] != `\u` {
		return 0, false
	}
	n, err := strconv.ParseUint(s.text[i+2:i+6], 16, 16)
	return rune(n), err == nil
}
