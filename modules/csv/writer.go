package csv

import (
	"slices"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// A Writer passes rows, as lines, to a write method.
type Writer struct {
	py.Header
	format
	write py.Value
}

// WriterType is the type of csv.writer's result.
//
//krait:type Writer
var WriterType = &py.Type{Name: "_csv.writer", Doc: "Writes rows to a file."}

//krait:func _csv.open_writer(write, dialect, /)
func openWriter(t *py.Thread, write, dialect py.Value) (w *Writer, err error) {
	w = &Writer{Header: py.Header{Type: WriterType}, write: write}
	w.format, err = readFormat(t, dialect)
	return w, err
}

//krait:member WriterType.dialect
func (w *Writer) getDialect() py.Value { return w.dialect }

// Write each row of an iterable.
//
//krait:method WriterType.writerows(rows, /)
func (w *Writer) writeRows(t *py.Thread, rows py.Value) error {
	return t.Each(rows, func(row py.Value) error {
		_, err := w.writeRow(t, row)
		return err
	})
}

// Write the fields of an iterable as one line.
//
//krait:method WriterType.writerow(row, /)
func (w *Writer) writeRow(t *py.Thread, row py.Value) (py.Value, error) {
	fields, err := t.Iter(row)
	if py.IsError(err, py.TypeError) {
		err = csvError(t, "iterable expected, not %s", row.Type().Name)
	}
	if err != nil {
		return py.Value{}, err
	}
	var line []byte
	var last py.Value
	err = t.Each(fields, func(field py.Value) (err error) {
		if !last.IsZero() {
			line = py.AppendRune(line, w.delimiter)
		}
		last = field
		line, err = w.appendField(t, line, field)
		return err
	})
	if err == nil && len(line) == 0 && !last.IsZero() {
		// A blank line would read back as no fields at all.
		line, err = w.appendEmpty(t, line, last, "single empty field record must be quoted")
	}
	if err != nil {
		return py.Value{}, err
	}
	return t.Call(w.write, py.AdoptStr(append(line, w.terminator...)).Value())
}

// appendEmpty appends an empty field that must be quoted to be seen.
func (w *Writer) appendEmpty(t *py.Thread, line []byte, field py.Value, ifImpossible string) ([]byte, error) {
	if w.quoting == quoteNone || field.IsNone() && (w.quoting == quoteStrings || w.quoting == quoteNotNull) {
		return nil, csvError(t, "%s", ifImpossible)
	}
	return py.AppendRune(py.AppendRune(line, w.quote), w.quote), nil
}

func (w *Writer) alwaysQuotes(field py.Value) bool {
	switch w.quoting {
	case quoteNonNumeric:
		return !py.HasIndex(field) && field.Type().Float == nil && !field.Type().IsSubtype(py.ComplexType)
	case quoteStrings:
		return field.Type().IsSubtype(py.StrType)
	case quoteNotNull:
		return !field.IsNone()
	}
	return w.quoting == quoteAll
}

func (w *Writer) appendField(t *py.Thread, line []byte, field py.Value) (_ []byte, err error) {
	text, ok := py.AsStr(field)
	if field.IsNone() {
		text = py.EmptyStr
	} else if !ok {
		if text, err = t.Str(field); err != nil {
			return nil, err
		}
	}
	start, quoted := len(line), w.alwaysQuotes(field)
	if text.N == 0 && !quoted && w.delimiter == ' ' && w.skipSpace {
		return w.appendEmpty(t, line, field, "empty field must be quoted if delimiter is a space and skipinitialspace is true")
	}
	for _, c := range py.Runes(text.S) {
		switch {
		case c != w.delimiter && c != w.escape && c != w.quote && !endsRow(c) && !strings.ContainsRune(w.terminator, c):
		case w.quoting == quoteNone || c == w.escape || c == w.quote && !w.doubleQuote:
			if w.escape == noChar {
				return nil, csvError(t, "need to escape, but no escapechar set")
			}
			line = py.AppendRune(line, w.escape)
		case c == w.quote:
			line, quoted = py.AppendRune(line, c), true
		default:
			quoted = true
		}
		line = py.AppendRune(line, c)
	}
	if quoted {
		line = py.AppendRune(slices.Insert(line, start, py.AppendRune(nil, w.quote)...), w.quote)
	}
	return line, nil
}
