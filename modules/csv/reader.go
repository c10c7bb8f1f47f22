// Package csv is _csv: the reader and the writer of Python's csv module, which
// keeps the dialects and checks them.
package csv

import (
	"strings"
	"unicode/utf8"

	py "github.com/krait-lang/krait/objects"
)

// Module is _csv.
//
//krait:module _csv
var Module = &py.ModuleDef{Name: "_csv", Doc: "Reading and writing rows of delimited text.", Init: initModule}

const limitName = "_field_limit"

func initModule(t *py.Thread, m *py.Module) error {
	m.AddTypes(ReaderType, WriterType)
	m.Add(limitName, py.Int(128<<10))
	return t.AddException(m, "_csv.Error", py.ExceptionType)
}

func csvError(t *py.Thread, format string, args ...any) error {
	return t.ModuleErrorf("_csv", "Error", format, args...)
}

// The values of csv.QUOTE_*.
const (
	quoteMinimal = iota
	quoteAll
	quoteNonNumeric
	quoteNone
	quoteStrings
	quoteNotNull
)

// noChar stands for a quotechar or an escapechar of None.
const noChar = -1

// A format is a dialect that has been checked.
type format struct {
	dialect                        py.Value
	delimiter, quote, escape       rune
	terminator                     string
	quoting                        int64
	doubleQuote, skipSpace, strict bool
}

func readFormat(t *py.Thread, dialect py.Value) (f format, err error) {
	get := func(name string) py.Value {
		v, failure := t.GetAttr(dialect, py.Intern(name))
		if failure != nil {
			v, err = py.None, failure
		}
		return v
	}
	char := func(name string) rune {
		if s, ok := py.AsStr(get(name)); ok && s.N == 1 {
			return s.Rune(0)
		}
		return noChar
	}
	f = format{
		dialect: dialect, delimiter: char("delimiter"), quote: char("quotechar"), escape: char("escapechar"),
		quoting:     get("quoting").Int(),
		doubleQuote: get("doublequote") == py.True, skipSpace: get("skipinitialspace") == py.True, strict: get("strict") == py.True,
	}
	if s, ok := py.AsStr(get("lineterminator")); ok {
		f.terminator = s.S
	}
	return f, err
}

// A Reader is an iterator over the rows in an iterator of lines.
type Reader struct {
	py.Header
	format
	lines    py.Value
	settings *py.Dict // the module's namespace, which holds the limit on a field's length
	lineNum  int

	state  state
	row    *py.List
	field  []byte
	length int // of field, in characters
	quoted bool
}

// ReaderType is the type of csv.reader's result.
//
//krait:type Reader
var ReaderType = &py.Type{Name: "_csv.reader", Doc: "An iterator over rows."}

// Where the reader is within a row.
type state uint8

const (
	atRow state = iota
	atField
	inField
	afterEscape
	afterEscapedNewline
	inQuotes
	afterEscapeInQuotes
	afterQuote
	afterRow
)

// endOfLine follows the characters of each line.
const endOfLine = -2

//krait:func _csv.open_reader(lines, dialect, settings, /)
func openReader(t *py.Thread, lines, dialect py.Value, settings *py.Dict) (r *Reader, err error) {
	r = &Reader{Header: py.Header{Type: ReaderType}, lines: lines, settings: settings}
	r.format, err = readFormat(t, dialect)
	return r, err
}

//krait:member ReaderType.dialect
func (r *Reader) getDialect() py.Value { return r.dialect }

//krait:member ReaderType.line_num
func (r *Reader) getLineNum() int { return r.lineNum }

//krait:slot ReaderType.Next
func (r *Reader) next(t *py.Thread) (py.Value, error) {
	row := py.NewList()
	r.state, r.row, r.field, r.length, r.quoted = atRow, row, r.field[:0], 0, false
	limit := int(r.settings.GetString(limitName).Int())
	for {
		v, err := t.Next(r.lines)
		switch {
		case err != nil || v.IsZero() && r.length == 0 && r.state != inQuotes:
			return py.Value{}, err
		case v.IsZero() && r.strict:
			return py.Value{}, csvError(t, "unexpected end of data")
		case v.IsZero():
			return row.Value(), r.endField(t)
		case r.row != row:
			return py.Value{}, csvError(t, "iterator has already advanced the reader")
		}
		line, ok := py.AsStr(v)
		if !ok {
			return py.Value{}, csvError(t, "iterator should return strings, not %s (the file should be opened in text mode)", v.Type().Name)
		}
		r.lineNum++
		if text := strings.TrimRight(line.S, "\r\n"); r.state == atRow && len(text) <= limit && r.isSimple(text) {
			return r.split(text), nil
		}
		for rest := line.S; rest != ""; {
			c, size := py.DecodeRune(rest)
			if err := r.consume(t, c); err != nil {
				return py.Value{}, err
			}
			rest = r.consumeOrdinary(rest[size:])
			if r.length > limit {
				return py.Value{}, csvError(t, "field larger than field limit (%d)", limit)
			}
		}
		if err := r.consume(t, endOfLine); err != nil || r.state == atRow {
			return row.Value(), err
		}
	}
}

// isSimple reports whether a line, less its end, is a row of strs that only the delimiter sets apart.
func (r *Reader) isSimple(text string) bool {
	if r.skipSpace || r.delimiter >= utf8.RuneSelf || r.quoting != quoteMinimal && r.quoting != quoteAll {
		return false
	}
	for i := range len(text) {
		if c := rune(text[i]); c >= utf8.RuneSelf || c == r.quote || c == r.escape || c == '\n' || c == '\r' {
			return false
		}
	}
	return text != ""
}

func (r *Reader) split(text string) py.Value {
	delimiter := byte(r.delimiter)
	row := py.MakeList(py.ValueStorage, 1+strings.Count(text, string(r.delimiter)))
	for end := 0; end >= 0; text = text[end+1:] {
		if end = strings.IndexByte(text, delimiter); end >= 0 {
			row.Append(py.CopyText(text[:end]).Value())
		} else {
			row.Append(py.CopyText(text).Value())
		}
	}
	return row.Value()
}

func endsRow(c rune) bool { return c == '\n' || c == '\r' || c == endOfLine }

// add appends c to the field and goes to the next state.
func (r *Reader) add(c rune, next state) {
	if c == endOfLine {
		c = '\n'
	}
	r.field = py.AppendRune(r.field, c)
	r.length++
	r.state = next
}

// consumeOrdinary adds to an open field the ASCII characters that mean nothing
// special at the start of s, and returns the rest.
func (r *Reader) consumeOrdinary(s string) string {
	n := 0
	for ; n < len(s) && (r.state == inField || r.state == inQuotes); n++ {
		if c := rune(s[n]); c < ' ' || c > '~' || c == r.delimiter || c == r.quote || c == r.escape {
			break
		}
	}
	r.field, r.length = append(r.field, s[:n]...), r.length+n
	return s[n:]
}

func (r *Reader) consume(t *py.Thread, c rune) error {
	isQuote := c == r.quote && r.quoting != quoteNone
	switch r.state {
	case afterRow:
		if !endsRow(c) {
			return csvError(t, "new-line character seen in unquoted field - do you need to open the file with newline=''?")
		}
		r.endRow(c)
	case afterEscape:
		if r.add(c, inField); c == '\n' || c == '\r' {
			r.state = afterEscapedNewline
		}
	case afterEscapeInQuotes:
		r.add(c, inQuotes)
	case inQuotes:
		switch {
		case c == r.escape:
			r.state = afterEscapeInQuotes
		case isQuote && r.doubleQuote:
			r.state = afterQuote
		case isQuote:
			r.state = inField
		case c != endOfLine:
			r.add(c, inQuotes)
		}
	default:
		return r.consumeUnquoted(t, c, isQuote)
	}
	return nil
}

func (r *Reader) consumeUnquoted(t *py.Thread, c rune, isQuote bool) error {
	starting := r.state == atRow || r.state == atField
	switch {
	case r.state == afterEscapedNewline && c == endOfLine:
	case r.state == atRow && endsRow(c):
		r.endRow(c)
	case endsRow(c):
		r.endRow(c)
		return r.endField(t)
	case starting && isQuote:
		r.state, r.quoted = inQuotes, true
	case starting && c == ' ' && r.skipSpace:
		r.state = atField
	case c == r.delimiter:
		r.state = atField
		return r.endField(t)
	case r.state == afterQuote && isQuote:
		r.add(c, inQuotes)
	case r.state == afterQuote && r.strict:
		return csvError(t, "'%c' expected after '%c'", r.delimiter, r.quote)
	case c == r.escape && r.state != afterQuote:
		r.state = afterEscape
	case r.state == afterEscapedNewline:
		r.add(c, afterEscapedNewline)
	default:
		r.add(c, inField)
	}
	return nil
}

func (r *Reader) endRow(c rune) {
	if r.state = afterRow; c == endOfLine {
		r.state = atRow
	}
}

func (r *Reader) endField(t *py.Thread) (err error) {
	v := py.CopyStr(r.field).Value()
	switch {
	case r.quoted:
	case r.length == 0 && (r.quoting == quoteNotNull || r.quoting == quoteStrings):
		v = py.None
	case r.length > 0 && (r.quoting == quoteNonNumeric || r.quoting == quoteStrings):
		if v, err = t.Call(py.FloatType.Value(), v); err != nil {
			return err
		}
	}
	r.row.Append(v)
	r.field, r.length, r.quoted = r.field[:0], 0, false
	return nil
}
