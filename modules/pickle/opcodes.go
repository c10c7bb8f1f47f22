package pickle

import py "github.com/krait-lang/krait/objects"

// The stack and the memo.
const (
	opProto      = 0x80
	opFrame      = 0x95
	opStop       = '.'
	opMark       = '('
	opPop        = '0'
	opPopMark    = '1'
	opDup        = '2'
	opGet        = 'g'
	opBinGet     = 'h'
	opLongBinGet = 'j'
	opPut        = 'p'
	opBinPut     = 'q'
	opLongBinPut = 'r'
	opMemoize    = 0x94
)

// Numbers and other simple values.
const (
	opNone     = 'N'
	opTrue     = 0x88
	opFalse    = 0x89
	opFloat    = 'F'
	opBinFloat = 'G'
	opInt      = 'I'
	opBinInt   = 'J'
	opBinInt1  = 'K'
	opBinInt2  = 'M'
	opLong     = 'L'
	opLong1    = 0x8a
	opLong4    = 0x8b
)

// Text and bytes. The String family is Python 2's str.
const (
	opUnicode        = 'V'
	opUnicode1       = 0x8c
	opUnicode4       = 'X'
	opUnicode8       = 0x8d
	opString         = 'S'
	opString1        = 'U'
	opString4        = 'T'
	opBytes1         = 'C'
	opBytes4         = 'B'
	opBytes8         = 0x8e
	opByteArray8     = 0x96
	opNextBuffer     = 0x97
	opReadOnlyBuffer = 0x98
)

// Containers.
const (
	opEmptyTuple = ')'
	opTuple      = 't'
	opTuple1     = 0x85
	opTuple2     = 0x86
	opTuple3     = 0x87
	opEmptyList  = ']'
	opList       = 'l'
	opAppend     = 'a'
	opAppends    = 'e'
	opEmptyDict  = '}'
	opDict       = 'd'
	opSetItem    = 's'
	opSetItems   = 'u'
	opEmptySet   = 0x8f
	opAddItems   = 0x90
	opFrozenSet  = 0x91
)

// Other objects.
const (
	opGlobal      = 'c'
	opStackGlobal = 0x93
	opExt1        = 0x82
	opExt2        = 0x83
	opExt4        = 0x84
	opPersID      = 'P'
	opBinPersID   = 'Q'
	opReduce      = 'R'
	opBuild       = 'b'
	opInst        = 'i'
	opObj         = 'o'
	opNewObj      = 0x81
	opNewObjEx    = 0x92
)

// opcodeNames are the names of the opcodes in module pickle.
var opcodeNames = [256]string{
	opProto: "PROTO", opFrame: "FRAME", opStop: "STOP", opMark: "MARK", opPop: "POP",
	opPopMark: "POP_MARK", opDup: "DUP", opGet: "GET", opBinGet: "BINGET", opLongBinGet: "LONG_BINGET",
	opPut: "PUT", opBinPut: "BINPUT", opLongBinPut: "LONG_BINPUT", opMemoize: "MEMOIZE", opNone: "NONE",
	opTrue: "NEWTRUE", opFalse: "NEWFALSE", opFloat: "FLOAT", opBinFloat: "BINFLOAT", opInt: "INT",
	opBinInt: "BININT", opBinInt1: "BININT1", opBinInt2: "BININT2", opLong: "LONG", opLong1: "LONG1",
	opLong4: "LONG4", opUnicode: "UNICODE", opUnicode1: "SHORT_BINUNICODE", opUnicode4: "BINUNICODE", opUnicode8: "BINUNICODE8",
	opString: "STRING", opString1: "SHORT_BINSTRING", opString4: "BINSTRING", opBytes1: "SHORT_BINBYTES", opBytes4: "BINBYTES",
	opBytes8: "BINBYTES8", opByteArray8: "BYTEARRAY8", opNextBuffer: "NEXT_BUFFER", opReadOnlyBuffer: "READONLY_BUFFER", opEmptyTuple: "EMPTY_TUPLE",
	opTuple: "TUPLE", opTuple1: "TUPLE1", opTuple2: "TUPLE2", opTuple3: "TUPLE3", opEmptyList: "EMPTY_LIST",
	opList: "LIST", opAppend: "APPEND", opAppends: "APPENDS", opEmptyDict: "EMPTY_DICT", opDict: "DICT",
	opSetItem: "SETITEM", opSetItems: "SETITEMS", opEmptySet: "EMPTY_SET", opAddItems: "ADDITEMS", opFrozenSet: "FROZENSET",
	opGlobal: "GLOBAL", opStackGlobal: "STACK_GLOBAL", opExt1: "EXT1", opExt2: "EXT2", opExt4: "EXT4",
	opPersID: "PERSID", opBinPersID: "BINPERSID", opReduce: "REDUCE", opBuild: "BUILD", opInst: "INST",
	opObj: "OBJ", opNewObj: "NEWOBJ", opNewObjEx: "NEWOBJ_EX",
}

func opcodeDict() *py.Dict {
	d := py.NewDict()
	for code, name := range opcodeNames {
		if name != "" {
			d.SetString(name, py.NewBytes([]byte{byte(code)}))
		}
	}
	return d
}
