package pickle

import (
	"bytes"
	"encoding/binary"
	"math"
	"strconv"
	"unicode/utf8"

	py "github.com/krait-lang/krait/objects"
)

// run executes opcodes up to STOP.
func (m *machine) run() (py.Value, error) {
	for {
		op, err := m.opcode()
		if err != nil {
			return py.Value{}, err
		} else if op == opStop {
			return m.top()
		}
		v, err := m.step(op)
		if err != nil {
			return py.Value{}, err
		} else if !v.IsZero() {
			m.stack = append(m.stack, v)
		}
	}
}

// operandSize is the size of the number that follows an opcode.
var operandSize = [256]uint8{
	opProto: 1, opBinInt1: 1, opBinInt2: 2, opBinInt: 4, opBinGet: 1, opLongBinGet: 4, opBinPut: 1, opLongBinPut: 4,
	opExt1: 1, opExt2: 2, opExt4: 4, opLong1: 1, opLong4: 4, opUnicode1: 1, opUnicode4: 4, opUnicode8: 8,
	opString1: 1, opString4: 4, opBytes1: 1, opBytes4: 4, opBytes8: 8, opByteArray8: 8,
}

// popCount is how many values an opcode takes from the stack.
var popCount = [256]int8{
	opTuple1: 1, opTuple2: 2, opTuple3: 3, opAppend: 1, opSetItem: 2, opBuild: 1, opBinPersID: 1, opReadOnlyBuffer: 1,
	opStackGlobal: 2, opReduce: 2, opNewObj: 2, opNewObjEx: 3,
	opTuple: toMark, opList: toMark, opDict: toMark, opFrozenSet: toMark, opPopMark: toMark,
	opAppends: toMark, opSetItems: toMark, opAddItems: toMark, opInst: toMark, opObj: toMark,
}

// step executes one opcode. It returns the value to push, or the zero Value.
func (m *machine) step(op byte) (_ py.Value, err error) {
	switch op {
	case opNone:
		return py.None, nil
	case opTrue, opFalse:
		return py.Bool(op == opTrue), nil
	case opBinFloat:
		b, err := m.take(8)
		if err != nil {
			return py.Value{}, err
		}
		return py.Float(math.Float64frombits(binary.BigEndian.Uint64(b))), nil
	case opProto, opBinInt1, opBinInt2, opBinInt, opBinGet, opLongBinGet, opBinPut, opLongBinPut, opExt1, opExt2, opExt4:
		n, err := m.number(int(operandSize[op]))
		if err != nil {
			return py.Value{}, err
		}
		return m.withNumber(op, n)
	case opLong1, opLong4, opUnicode1, opUnicode4, opUnicode8, opString1, opString4, opBytes1, opBytes4, opBytes8, opByteArray8:
		data, err := m.counted(op, int(operandSize[op]))
		if err != nil {
			return py.Value{}, err
		}
		return m.withData(op, data)
	case opInt, opLong, opFloat, opGet, opPut:
		return m.textNumber(op)
	case opUnicode, opString, opPersID:
		line, err := m.line(0)
		if err != nil {
			return py.Value{}, err
		}
		return m.withLine(op, line)
	case opMemoize:
		return m.withNumber(op, m.memo.len())
	case opEmptyTuple, opEmptyList, opEmptyDict, opEmptySet:
		return m.withValues(op, nil)
	case opGlobal:
		return m.namedGlobal("utf-8")
	case opNextBuffer:
		return m.nextBuffer()
	case opDup:
		return m.top()
	case opFrame:
		err = m.startFrame()
	case opMark:
		m.marks = append(m.marks, len(m.stack))
	case opPop:
		if len(m.marks) > 0 && m.floor() == len(m.stack) {
			_, err = m.pop(toMark)
		} else {
			_, err = m.pop(1)
		}
	default:
		if popCount[op] == 0 {
			return py.Value{}, m.invalid(op)
		}
		values, err := m.pop(int(popCount[op]))
		if err != nil {
			return py.Value{}, err
		}
		return m.withValues(op, values)
	}
	return py.Value{}, err
}

func (m *machine) invalid(op byte) error {
	if op >= ' ' && op <= '~' && op != '\'' && op != '\\' {
		return unpicklingError(m.t, "invalid load key, '%c'.", op)
	}
	return unpicklingError(m.t, `invalid load key, '\x%02x'.`, op)
}

// withNumber executes an opcode whose operand is n.
func (m *machine) withNumber(op byte, n int) (py.Value, error) {
	switch op {
	case opBinInt1, opBinInt2, opBinInt:
		return py.Int(int(int32(n))), nil
	case opGet, opBinGet, opLongBinGet:
		if v := m.memo.get(n); !v.IsZero() {
			return v, nil
		}
		return py.Value{}, unpicklingError(m.t, "Memo value not found at index %d", n)
	case opExt1, opExt2, opExt4:
		return m.extension(int(int32(n)))
	case opProto:
		if n > highestProtocol {
			return py.Value{}, m.t.Errorf(py.ValueError, "unsupported pickle protocol: %d", n)
		}
		m.protocol = n
		return py.Value{}, nil
	}
	v, err := m.top()
	if err != nil {
		return py.Value{}, err
	} else if n < 0 {
		return py.Value{}, m.t.Errorf(py.ValueError, "negative PUT argument")
	}
	m.memo.put(n, v)
	return py.Value{}, nil
}

// withData executes an opcode whose operand is counted bytes.
func (m *machine) withData(op byte, data []byte) (py.Value, error) {
	switch op {
	case opLong1, opLong4:
		return decodeLong(data), nil
	case opString1, opString4:
		return m.oldString(data)
	case opBytes1, opBytes4, opBytes8:
		return py.NewBytes(bytes.Clone(data)), nil
	case opByteArray8:
		return py.NewByteArray(bytes.Clone(data)), nil
	}
	if utf8.Valid(data) {
		return py.CopyStr(data).Value(), nil
	}
	return m.decode(data, "utf-8", "surrogatepass")
}

func (m *machine) decode(data []byte, encoding, errors string) (py.Value, error) {
	s, err := m.t.Decode(data, encoding, errors)
	if err != nil {
		return py.Value{}, err
	}
	return s.Value(), nil
}

// oldString converts a str of Python 2.
func (m *machine) oldString(data []byte) (py.Value, error) {
	if m.encoding == "bytes" {
		return py.NewBytes(bytes.Clone(data)), nil
	}
	return m.decode(data, m.encoding, m.errors)
}

// textNumber executes an opcode of protocol 0 whose operand is a number.
func (m *machine) textNumber(op byte) (py.Value, error) {
	line, err := m.line(1)
	switch text := string(line); {
	case err != nil:
		return py.Value{}, err
	case op == opFloat:
		return m.t.Call(py.FloatType.Value(), py.Latin1Str(line).Value())
	case op == opInt && (text == "00" || text == "01"):
		return py.Bool(text == "01"), nil
	case op == opLong:
		line = bytes.TrimSuffix(line, []byte{'L'})
	}
	small, err := strconv.Atoi(string(line))
	v := py.Int(small)
	if err != nil {
		v, err = m.t.Call(py.IntType.Value(), py.Latin1Str(line).Value())
	}
	if err != nil || op == opInt || op == opLong {
		return v, err
	}
	index, err := m.t.AsInt(v)
	if err != nil {
		return py.Value{}, err
	}
	return m.withNumber(op, index)
}

// withLine executes an opcode of protocol 0 whose operand is text.
func (m *machine) withLine(op byte, line []byte) (py.Value, error) {
	switch last := len(line) - 1; {
	case op == opUnicode:
		return m.decode(line, "raw-unicode-escape", "strict")
	case op == opPersID && !py.IsASCII(string(line)):
		return py.Value{}, unpicklingError(m.t, asciiIDs)
	case op == opPersID:
		return m.persistent(py.CopyStr(line).Value())
	case last < 1 || line[0] != line[last] || line[0] != '"' && line[0] != '\'':
		return py.Value{}, unpicklingError(m.t, "the STRING opcode argument must be quoted")
	}
	result, err := m.t.CallImported("_codecs", "escape_decode", py.NewBytes(bytes.Clone(line[1:len(line)-1])))
	if err == nil {
		result, err = m.t.GetItem(result, py.Int(0))
	}
	if err == nil {
		line, err = m.t.AsBytes(result)
	}
	if err != nil {
		return py.Value{}, err
	}
	return m.oldString(line)
}

// withValues executes an opcode whose operands come from the stack.
func (m *machine) withValues(op byte, values []py.Value) (py.Value, error) {
	switch op {
	case opPopMark:
		return py.Value{}, nil
	case opEmptyTuple, opTuple, opTuple1, opTuple2, opTuple3:
		return py.NewTuple(values...).Value(), nil
	case opEmptyList, opList:
		list := py.NewList().Value()
		return list, m.extend(list, values)
	case opEmptyDict, opDict:
		dict := py.NewDict().Value()
		return dict, m.setItems(op, dict, values)
	case opEmptySet:
		return py.NewSet(py.SetType).Value(), nil
	case opFrozenSet:
		return m.t.Call(py.FrozenSetType.Value(), py.NewTuple(values...).Value())
	case opBinPersID:
		return m.persistent(values[0])
	case opReadOnlyBuffer:
		return m.readOnly(values[0])
	case opStackGlobal:
		if values[0].Type() != py.StrType || values[1].Type() != py.StrType {
			return py.Value{}, unpicklingError(m.t, "STACK_GLOBAL requires str")
		}
		return m.global(values[0], values[1])
	case opReduce:
		args, ok := py.As[py.Tuple](values[1], py.TupleType)
		if !ok {
			return py.Value{}, m.t.Errorf(py.TypeError, "argument list must be a tuple")
		}
		return m.t.Call(values[0], args.Items()...)
	case opNewObj, opNewObjEx:
		return m.newObject(op, values)
	case opInst, opObj:
		return m.oldInstance(op, values)
	}
	target, err := m.top()
	switch {
	case err != nil:
	case op == opAppend, op == opAppends:
		err = m.extend(target, values)
	case op == opSetItem, op == opSetItems:
		err = m.setItems(op, target, values)
	case op == opAddItems:
		err = m.addItems(target, values)
	default:
		err = m.build(target, values[0])
	}
	return py.Value{}, err
}
