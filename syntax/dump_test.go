package syntax

import (
	"fmt"
	"math"
	"reflect"
	"strings"
)

var enumNames = map[reflect.Type]string{
	reflect.TypeFor[Context]():       "Load Store Del",
	reflect.TypeFor[BoolOperator]():  "And Or",
	reflect.TypeFor[Operator]():      "Add Sub Mult MatMult Div Mod Pow LShift RShift BitOr BitXor BitAnd FloorDiv",
	reflect.TypeFor[UnaryOperator](): "Invert Not UAdd USub",
	reflect.TypeFor[CmpOp]():         "Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn",
}

// dump prints a tree in the form that testdata/record.py gives CPython's.
func dump(b *strings.Builder, v reflect.Value) {
	if names, ok := enumNames[v.Type()]; ok {
		b.WriteString(strings.Fields(names)[v.Uint()])
		return
	}
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if v.IsNil() {
			b.WriteByte('-')
		} else if v.Type() == reflect.TypeFor[any]() {
			dumpConstant(b, v.Interface())
		} else {
			dump(b, v.Elem())
		}
	case reflect.Slice:
		b.WriteByte('[')
		for i := range v.Len() {
			b.WriteString(" "[:min(i, 1)])
			dump(b, v.Index(i))
		}
		b.WriteByte(']')
	case reflect.Struct:
		b.WriteString("(" + strings.ToLower(strings.TrimSuffix(v.Type().Name(), "Stmt")))
		for _, field := range v.Fields() {
			if s, ok := field.Interface().(Span); ok {
				fmt.Fprintf(b, "@%d:%d-%d:%d", s.Line, s.Col, s.EndLine, s.EndCol)
				continue
			}
			b.WriteByte(' ')
			dump(b, field)
		}
		b.WriteByte(')')
	case reflect.Bool:
		b.WriteString(map[bool]string{false: "0", true: "1"}[v.Bool()])
	default:
		if v.Interface() == "" {
			b.WriteByte('-')
		} else {
			fmt.Fprint(b, v)
		}
	}
}

func dumpConstant(b *strings.Builder, c any) {
	switch c := c.(type) {
	case string:
		fmt.Fprintf(b, "s%x", c)
	case Bytes:
		fmt.Fprintf(b, "b%x", c)
	case float64:
		fmt.Fprintf(b, "f%016x", math.Float64bits(c))
	case complex128:
		fmt.Fprintf(b, "j%016x", math.Float64bits(imag(c)))
	case Ellipsis:
		b.WriteString("...")
	default:
		fmt.Fprint(b, c)
	}
}

// outcome describes everything that parsing src yields, one line for each
// warning and one for the tree or the error.
func outcome(src string, mode Mode) string {
	var b strings.Builder
	root, warnings, err := Parse("<case>", src, mode)
	if e, ok := err.(*Error); ok {
		return fmt.Sprintf("%s@%d:%d-%d:%d %s", e.Kind, e.Line, e.Offset, e.EndLine, e.EndOffset, e.Msg)
	}
	for _, w := range warnings {
		fmt.Fprintf(&b, "SyntaxWarning@%d %s\n", w.Line, w.Msg)
	}
	dump(&b, reflect.ValueOf(root))
	return b.String()
}
