package build

import (
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/krait-lang/krait/internal/ucd"
	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
)

// byStr is bySequence for a str.
func (b *builder) byStr(s operand, k func(sequenceView)) {
	n := b.word(s.val, strLen)
	ascii := b.Cmp(ir.Eq, n, b.word(s.val, strSize))
	byByte := func(token *ir.Value) {
		k(sequenceView{n, func(i *ir.Value) val {
			code := b.Load(ir.Uint8, ir.Immutable, ir.Addr{Base: b.Pin(b.word(s.val, strData), token), Index: i, Scale: 1})
			b.asciiCodes[code] = true
			return b.char(code)
		}})
	}
	c := s.class()
	switch known := s.known(); {
	case !known.IsZero() && py.Cast[py.Str](known).IsASCII(), known.IsZero() && c != nil && len(c.Variants) == 1 && c.Variants[0].Word == 1:
		byByte(b.guard(ascii))
	default:
		k(sequenceView{n, func(i *ir.Value) val { return b.callGo(readsOnly, (*py.Str).At, s.x, i).object(py.StrType) }})
	}
}

// char returns the str of a code point below 256.
func (b *builder) char(code *ir.Value) val {
	const words = int64(unsafe.Sizeof(py.Str{}) / 8)
	return objectVal(b.AddPtr(ir.Addr{Base: address(b, &py.Chars[0]), Index: b.OpInt(ir.Mul, code, words), Scale: 8}), py.StrType)
}

// charCode returns the code point of a str that char made, or nil.
func (b *builder) charCode(s val) *ir.Value {
	if k := s.known(); !k.IsZero() && len(py.Cast[py.Str](k).S) == 1 {
		return b.Int(int64(py.Cast[py.Str](k).S[0]))
	}
	if p := s.x.Unpinned(); p.Op == ir.AddPtr && p.Args[0] == address(b, &py.Chars[0]) && !p.Args[1].IsConst() {
		return p.Args[1].Args[0]
	}
	return nil
}

// isASCII reports whether code, which may be nil, is known to be below 128.
func (b *builder) isASCII(code *ir.Value) bool {
	return code != nil && (b.asciiCodes[code] || code.IsConst() && code.Aux < utf8.RuneSelf)
}

// onlyByte returns the only byte of s, or -1 if it has another size.
func (b *builder) onlyByte(s val) *ir.Value {
	if code := b.charCode(s); code != nil {
		return code
	}
	return b.choose(b.CmpInt(ir.Eq, b.word(s, strSize), 1), ir.Either,
		func() words {
			return words{b.Load(ir.Uint8, ir.Immutable, ir.At(b.Pin(b.word(s, strData), b.Anchor()), 0))}
		},
		func() words { return words{b.Int(-1)} })[0]
}

func (b *builder) compareStrs(op py.CompareOp, x, y val) *ir.Value {
	p, q := b.charCode(x), b.charCode(y)
	switch {
	case p != nil && q != nil:
		return b.Cmp(relations[op], p, q)
	case !op.IsEquality():
		return b.CmpInt(relations[op], b.callGo(ir.NoEffects, orderStrs, x.x, y.x).word(), 0)
	case madeBy(x, (*py.Str).Reversed) != nil:
		return b.CmpInt(relations[op], b.mirrors(y, madeBy(x, (*py.Str).Reversed)), 1)
	case madeBy(y, (*py.Str).Reversed) != nil:
		return b.CmpInt(relations[op], b.mirrors(x, madeBy(y, (*py.Str).Reversed)), 1)
	case b.isASCII(p) || b.isASCII(q):
		return b.Cmp(relations[op], b.onlyByte(x), b.onlyByte(y))
	}
	order := b.choose(b.Cmp(ir.Eq, x.x, y.x), ir.Either, func() words { return words{b.Int(0)} }, func() words {
		return b.choose(b.Cmp(ir.Ne, b.word(x, strSize), b.word(y, strSize)), ir.Either,
			func() words { return words{b.Int(1)} },
			func() words { return words{b.callGo(ir.NoEffects, orderStrs, x.x, y.x).word()} })
	})[0]
	return b.CmpInt(relations[op], order, 0)
}

// mirrors returns whether x == y[::-1].
func (b *builder) mirrors(x val, y *ir.Value) *ir.Value {
	if m, n := madeBy(x, py.IntStr), madeBy(objectVal(y, py.StrType), py.IntStr); m != nil && n != nil {
		return b.callGo(ir.NoEffects, numeralsMirror, m, n).word()
	}
	return b.callGo(ir.NoEffects, strsMirror, x.x, y).word()
}

func strsMirror(x, y *py.Str) bool {
	if !x.IsASCII() || len(x.S) != len(y.S) {
		return x.N == y.N && x.S == y.Reversed().S
	}
	for i := range len(x.S) {
		if x.S[i] != y.S[len(y.S)-1-i] {
			return false
		}
	}
	return true
}

// numeralsMirror is strsMirror for str(m) and str(n). No numeral ends in a minus sign.
func numeralsMirror(m, n int64) bool {
	if m < 0 || n < 0 || n%10 == 0 {
		return m == 0 && n == 0
	}
	var reversed uint64
	for rest := uint64(n); rest > 0; rest /= 10 {
		reversed = reversed*10 + rest%10
	}
	return reversed == uint64(m)
}

// orderStrs compares by code point, which is also the order of the encoded bytes.
func orderStrs(x, y *py.Str) int { return strings.Compare(x.S, y.S) }

const joinedAtOnce = 8

// buildString joins the parts of an f-string, a few at a time.
func (b *builder) buildString() {
	var parts []any
	join := func() *ir.Value {
		for len(parts) < joinedAtOnce {
			parts = append(parts, address(b, py.EmptyStr))
		}
		return b.callGo(ir.Allocates, joinStrs, parts...).word()
	}
	for i := range b.in.C {
		if len(parts) == joinedAtOnce {
			parts = []any{join()}
		}
		parts = append(parts, b.pointer(b.reg(b.in.B+i)))
	}
	b.produce(objectVal(join(), py.StrType))
}

func joinStrs(s0, s1, s2, s3, s4, s5, s6, s7 *py.Str) *py.Str {
	return py.JoinStrs([]py.Value{s0.Value(), s1.Value(), s2.Value(), s3.Value(), s4.Value(), s5.Value(), s6.Value(), s7.Value()})
}

// charClasses are the methods that ask one property of every character.
var charClasses = map[string]ucd.Flags{
	"str.isalpha": ucd.Alpha, "str.isalnum": ucd.Alnum, "str.isdigit": ucd.Digit, "str.isspace": ucd.Space,
	"str.islower": ucd.Lower, "str.isupper": ucd.Upper,
}

// classify builds a call of such a method on a character that was taken from
// an ASCII str, or returns the zero val.
func (b *builder) classify(s val, flags ucd.Flags) val {
	code := b.charCode(s)
	if !b.isASCII(code) {
		return val{}
	}
	has := b.Load(ir.Uint16, ir.Immutable, ir.Addr{Base: address(b, py.ASCIIFlags()), Index: code, Scale: 2})
	return boolVal(b.CmpInt(ir.Ne, b.OpInt(ir.And, has, int64(flags)), 0))
}

// format builds a field of an f-string.
func (b *builder) format(x operand) {
	spec := b.reg(b.in.C).known()
	switch plain := spec == py.EmptyStr.Value() && (b.in.Sub == 0 || b.in.Sub == 's'); {
	case plain && x.typ == py.StrType:
		b.produce(x.val)
	case plain && x.kind == small:
		b.produce(b.numeral(py.IntStr, x.x))
	case effectsOn(x) == readsOnly && b.in.Sub == 0:
		b.produce(b.invoke(readsOnly, (*py.Thread).Format, b.Context(), x, b.pointer(b.reg(b.in.C))).object(py.StrType))
	default:
		b.generic()
	}
}

// numeral spells an int. The call is dropped if only questions that the int can
// answer are asked of the text.
func (b *builder) numeral(spell func(int64) *py.Str, n *ir.Value) val {
	return b.callGo(ir.Allocates, spell, n).object(py.StrType)
}

// madeBy returns the argument of the call of fn that made s, or nil.
func madeBy(s val, fn any) *ir.Value {
	if s.kind != object {
		return nil
	}
	call := s.x.Unpinned()
	if call.Op == ir.Result {
		call = call.Args[0]
	}
	if call.Op != ir.CallGo || call.Helper != helperFor(fn, ir.Allocates) {
		return nil
	}
	return call.Args[0]
}

func binaryNumeral(n int64) *py.Str { return py.IntLiteral(py.Int(n), 2) }

// strExpression returns the result of an intrinsic that makes or examines a str,
// or an unbound val.
func (b *builder) strExpression(name string, args []operand) val {
	switch x := args[0]; {
	case name == "builtins.bin" && len(args) == 1 && x.kind == small:
		return b.numeral(binaryNumeral, x.x)
	case x.typ != py.StrType:
	case len(args) == 1 && charClasses[name] != 0:
		return b.classify(x.val, charClasses[name])
	case name == "builtins.len" && len(args) == 1 && madeBy(x.val, py.IntStr) != nil:
		return smallVal(b.callGo(ir.NoEffects, py.DecimalSize, madeBy(x.val, py.IntStr)).word())
	case name == "str.count" && len(args) == 2 && args[1].known() == py.Chars['1'].Value() && madeBy(x.val, binaryNumeral) != nil:
		n := madeBy(x.val, binaryNumeral) // negating the least int wraps, and keeps its one bit
		return smallVal(b.Op(ir.Popcount, b.Select(b.CmpInt(ir.Lt, n, 0), b.Op(ir.Sub, b.Int(0), n), n)))
	}
	return val{}
}
