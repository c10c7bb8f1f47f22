// Package xml is the module _xml, the tokenizer on which module pyexpat is built.
package xml

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// Module is _xml.
//
//krait:module _xml
var Module = &py.ModuleDef{Name: "_xml", Doc: "The tokens of an XML document."}

// Return a list of (kind, line, column, text, ...). It stops at the first of kind "error".
//
//krait:func _xml.tokens(document, /)
func tokens(document string) *py.List {
	d := xml.NewDecoder(strings.NewReader(document))
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var list []py.Value
	for {
		line, column := d.InputPos()
		add := func(kind string, texts ...string) {
			items := []py.Value{py.String(kind), py.Int(line), py.Int(column - 1)}
			for _, text := range texts {
				items = append(items, py.String(text))
			}
			list = append(list, py.NewTuple(items...).Value())
		}
		start := d.InputOffset()
		token, err := d.RawToken()
		source := document[start:d.InputOffset()]
		switch token := token.(type) {
		case xml.StartElement:
			add("start", tag(token, source)...)
		case xml.EndElement:
			add("end", qualified(token.Name))
		case xml.CharData:
			if strings.HasPrefix(source, "<![CDATA[") {
				add("cdata", string(token))
			} else {
				add("text", string(token))
			}
		case xml.Comment:
			add("comment", string(token))
		case xml.ProcInst:
			add("instruction", token.Target, string(token.Inst))
		case xml.Directive:
			add("directive", string(token))
		default:
			if syntax := (*xml.SyntaxError)(nil); errors.As(err, &syntax) {
				add("error", syntax.Msg)
			} else if err != io.EOF {
				add("error", err.Error())
			}
			return py.NewList(list...)
		}
	}
}

func qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

// tag returns an element's name, and then the names and values of its attributes.
func tag(element xml.StartElement, source string) []string {
	// XML reads literal white space in a value as spaces, which encoding/xml does not do.
	if strings.ContainsAny(source, "\t\r\n") {
		spaced := strings.NewReplacer("\r\n", " ", "\t", " ", "\r", " ", "\n", " ").Replace(source)
		if token, err := xml.NewDecoder(strings.NewReader(spaced)).RawToken(); err == nil {
			element = token.(xml.StartElement)
		}
	}
	texts := []string{qualified(element.Name)}
	for _, attribute := range element.Attr {
		texts = append(texts, qualified(attribute.Name), attribute.Value)
	}
	return texts
}
