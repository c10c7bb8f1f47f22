package build

import (
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/modules/array"
	"github.com/krait-lang/krait/modules/collections"
	"github.com/krait-lang/krait/modules/functools"
	"github.com/krait-lang/krait/modules/itertools"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// This file holds all that machine code knows of the memory of objects.

// The alias classes. The bits of a Value have the class after that of its pointer.
const (
	classThread ir.Class = iota + 1 // the depth of the stack, and the JIT's own words
	classStress
	classScratch
	_
	classRegister // of a frame or a generator
	_
	classGlobal // the cell of a global or of a class attribute
	_
	classCell // the cell of a closure
	_
	classAttr
	_
	classItem // of a list in ValueStorage, or of a deque
	_
	classEntry // of a dict
	_
	classSlot // of a dict's index, or a set's code
	classBitmap
	classIntItem
	classFloatItem
	classByteItem
	classShape
	classListLen
	classListArray // Data, Cap and Storage
	classBufferLen
	classBufferArray
	classFixedLen // of a tuple or a str
	classTableLen // of a dict, a set or a deque
	classTable    // the rest of their headers
	classCursor   // the position of an iterator
	_
	classGenerator
	classFunction
	classRandom
	classBuffer // the items of an array or a bytearray; one class for each ir.Width follows
)

// Lengths are the classes that hold a number of items.
var Lengths = ir.Classes(classListLen, classBufferLen, classFixedLen, classTableLen)

// What changing the length of a list, and changing a dict or a set, can write.
var (
	listClasses = ir.Classes(classListLen, classListArray, classItem, classItem+1,
		classIntItem, classFloatItem, classByteItem)
	tableClasses = ir.Classes(classTableLen, classTable, classSlot, classBitmap, classEntry, classEntry+1)
)

func bitsClass(pointer ir.Class) ir.Class {
	if pointer == ir.Immutable {
		return ir.Immutable
	}
	return pointer + 1
}

const (
	valueSize     = unsafe.Sizeof(py.Value{})
	offValueBits  = unsafe.Offsetof(py.Value{}.Bits)
	offHeaderType = unsafe.Offsetof(py.Header{}.Type)
	offShape      = unsafe.Sizeof(py.Header{}) // of an Instance
	offSliceLen   = unsafe.Sizeof(uintptr(0))  // within a Go slice or string

	offThreadDepth = unsafe.Offsetof(vm.Thread{}.Depth)
	offFrameRegs   = unsafe.Offsetof(vm.Frame{}.Regs)
	offFrameGen    = unsafe.Offsetof(vm.Frame{}.Gen)
	offFramePC     = unsafe.Offsetof(vm.Frame{}.PC)
	offProcNative  = unsafe.Offsetof(vm.Proc{}.Native)
	offProcArity   = unsafe.Offsetof(vm.Proc{}.Arity)
	offProcResumes = unsafe.Offsetof(vm.Proc{}.Resumes)
	offGenFrame    = unsafe.Offsetof(vm.Generator{}.Frame)

	offSetBitmap  = unsafe.Offsetof(py.Set{}.Bitmap)
	offDictMask   = unsafe.Offsetof(py.Dict{}.Mask)
	entrySize     = unsafe.Sizeof(py.DictEntry{})
	offEntryValue = unsafe.Offsetof(py.DictEntry{}.Value)
)

// A field is a word or a Value in an object.
type field struct {
	// index is the field's place in a virtual object.
	index  int
	offset uintptr
	// kind is small, float, boolean, object (which may be nil) or dynamic.
	kind  kind
	class ir.Class
	typ   *py.Type // of an object that is never nil
	// via, if not zero, is the offset of a pointer to the memory that holds the field.
	via      uintptr
	viaClass ir.Class
	// narrow marks an integer of one byte.
	narrow bool
	// cursor marks a field that changes as a loop goes round.
	cursor bool
}

// The fields of objects that are never virtual, or not by these fields.
var (
	listData    = field{offset: unsafe.Offsetof(py.List{}.Data), kind: object, class: classListArray}
	listLen     = field{offset: unsafe.Offsetof(py.List{}.N), kind: small, class: classListLen}
	listCap     = field{offset: unsafe.Offsetof(py.List{}.Cap), kind: small, class: classListArray}
	listStorage = field{offset: unsafe.Offsetof(py.List{}.Storage), kind: small, class: classListArray, narrow: true}
	tupleLen    = field{offset: unsafe.Offsetof(py.Tuple{}.N), kind: small, class: classFixedLen}
	strData     = field{offset: unsafe.Offsetof(py.Str{}.S), kind: object}
	strSize     = field{offset: unsafe.Offsetof(py.Str{}.S) + offSliceLen, kind: small, class: classFixedLen}
	strLen      = field{offset: unsafe.Offsetof(py.Str{}.N), kind: small, class: classFixedLen}
	bytesData   = field{offset: unsafe.Offsetof(py.Bytes{}.B), kind: object, class: classBufferArray}
	bytesCap    = field{offset: unsafe.Offsetof(py.Bytes{}.B) + 2*offSliceLen, kind: small, class: classBufferArray}
	bytesLen    = field{offset: unsafe.Offsetof(py.Bytes{}.B) + offSliceLen, kind: small, class: classBufferLen}
	setLen      = field{offset: unsafe.Offsetof(py.Set{}.N), kind: small, class: classTableLen}
	dictLen     = field{offset: unsafe.Offsetof(py.Dict{}.N), kind: small, class: classTableLen}
	dictEntries = field{offset: unsafe.Offsetof(py.Dict{}.Entries), kind: object, class: classTable}
	dictUsed    = field{offset: unsafe.Offsetof(py.Dict{}.Entries) + offSliceLen, kind: small, class: classTableLen}
	dictIndex   = field{offset: unsafe.Offsetof(py.Dict{}.Index), kind: object, class: classTable}
	dictBits    = field{offset: unsafe.Offsetof(py.Dict{}.Bits), kind: small, class: classTable, narrow: true}
	setCodes    = field{offset: unsafe.Offsetof(py.Set{}.Codes), kind: object, class: classTable}
	setSlots    = field{offset: unsafe.Offsetof(py.Set{}.Codes) + offSliceLen, kind: small, class: classTableLen}
	setKeys     = field{offset: unsafe.Offsetof(py.Set{}.Keys), kind: object, class: classTable}
	setMixed    = field{offset: unsafe.Offsetof(py.Set{}.Mixed), kind: boolean, class: classTable, narrow: true}
	setFill     = field{offset: unsafe.Offsetof(py.Set{}.Fill), kind: small, class: classTableLen}
	// Zero until it is computed, so a stale value only sends a search the long way.
	strHash = field{offset: py.StrHashOffset, kind: small}
	// A dict enters cell mode only in a call that may run Python.
	dictCells = field{offset: unsafe.Offsetof(py.Dict{}.Unbound), kind: object, class: classFunction}

	arrayData = field{offset: unsafe.Offsetof(array.Array{}.Data), kind: object, class: classBufferArray}
	arrayRoom = field{offset: unsafe.Offsetof(array.Array{}.Room), kind: small, class: classBufferArray}
	arrayLen  = field{offset: unsafe.Offsetof(array.Array{}.N), kind: small, class: classBufferLen}
	arrayCode = field{offset: unsafe.Offsetof(array.Array{}.Code), kind: small, narrow: true}

	dequeItems   = field{offset: unsafe.Offsetof(collections.Deque{}.Items), kind: object, class: classTable}
	dequeCap     = field{offset: unsafe.Offsetof(collections.Deque{}.Items) + offSliceLen, kind: small, class: classTableLen}
	dequeHead    = field{offset: unsafe.Offsetof(collections.Deque{}.Head), kind: small, class: classTable}
	dequeLen     = field{offset: unsafe.Offsetof(collections.Deque{}.N), kind: small, class: classTableLen}
	dequeMaxLen  = field{offset: unsafe.Offsetof(collections.Deque{}.MaxLen), kind: small, class: classTable}
	dequeChanges = field{offset: unsafe.Offsetof(collections.Deque{}.Changes), kind: small, class: classTable}

	boxedNumber = field{offset: unsafe.Offsetof(py.Boxed{}.V), kind: dynamic}
	boxedFloat  = field{offset: unsafe.Offsetof(py.Boxed{}.V) + offValueBits, kind: float}

	cacheFunc   = field{offset: unsafe.Offsetof(functools.Cache{}.Func), kind: dynamic}
	cacheMisses = field{offset: unsafe.Offsetof(functools.Cache{}.Misses), kind: small, class: classTable}

	// __setstate__ changes a partial, but only in a call that may run Python.
	partialFunc     = field{offset: unsafe.Offsetof(functools.Partial{}.Func), kind: dynamic, class: classCell}
	partialArgs     = field{offset: unsafe.Offsetof(functools.Partial{}.Args), kind: object, class: classFunction, typ: py.TupleType}
	partialKeywords = field{offset: unsafe.Offsetof(functools.Partial{}.Keywords), kind: object, class: classFunction, typ: py.DictType}
	partialHoles    = field{offset: unsafe.Offsetof(functools.Partial{}.Holes), kind: small, class: classFunction}

	repeatItem    = field{offset: unsafe.Offsetof(itertools.Repeat{}.Item), kind: dynamic}
	repeatLeft    = field{offset: unsafe.Offsetof(itertools.Repeat{}.Left), kind: small, class: classCursor}
	arrangerItems = field{offset: unsafe.Offsetof(itertools.Arranger{}.Items), kind: object}
	arrangerLen   = field{offset: unsafe.Offsetof(itertools.Arranger{}.Items) + offSliceLen, kind: small}
	countNext     = field{index: 0, offset: unsafe.Offsetof(itertools.Count{}.Next), kind: dynamic, class: classCursor, cursor: true}
	countStep     = field{index: 1, offset: unsafe.Offsetof(itertools.Count{}.Step), kind: dynamic}

	namespaceDict      = field{offset: unsafe.Offsetof(py.Namespace{}.Dict), kind: object, class: classFunction}
	functionAttrs      = field{offset: vm.FunctionAttrsOffset, kind: object, class: classFunction}
	functionDict       = field{offset: vm.FunctionDictOffset, kind: object, class: classFunction} // within functionAttrs
	functionKwDefaults = field{offset: unsafe.Offsetof(vm.Function{}.KwDefaults), kind: object, class: classFunction}

	globalValue    = field{offset: unsafe.Offsetof(py.Cell{}.V), kind: dynamic, class: classGlobal}
	functionProc   = field{offset: unsafe.Offsetof(vm.Function{}.Proc), kind: object, class: classFunction}
	genProc        = field{offset: offGenFrame + unsafe.Offsetof(vm.Frame{}.Proc), kind: object}
	genFrameObject = field{offset: offGenFrame + unsafe.Offsetof(vm.Frame{}.Object), kind: object, class: classGenerator}
	genLink        = field{offset: vm.GeneratorLinkOffset, kind: object, class: classGenerator}
	wrapperSlot    = field{offset: unsafe.Offsetof(py.MethodWrapper{}.Wrapper), kind: object}
	wrapperSelf    = field{offset: unsafe.Offsetof(py.MethodWrapper{}.Self), kind: dynamic}
	builtinDef     = field{offset: unsafe.Offsetof(py.Builtin{}.Def), kind: object}
	builtinSelf    = field{offset: unsafe.Offsetof(py.Builtin{}.Self), kind: dynamic}
)

// sizedTypes are the types whose length is a field.
var sizedTypes = []struct {
	typ    *py.Type
	length *field
}{
	{py.ListType, &listLen}, {py.TupleType, &tupleLen}, {py.StrType, &strLen}, {py.DictType, &dictLen},
	{py.SetType, &setLen}, {py.FrozenSetType, &setLen}, {py.BytesType, &bytesLen}, {py.ByteArrayType, &bytesLen},
	{array.ArrayType, &arrayLen}, {collections.DequeType, &dequeLen},
}

// The fields of the forms below.
var (
	cellValue = field{index: 0, offset: unsafe.Offsetof(py.Cell{}.V), kind: dynamic, class: classCell}

	methodFunc = field{index: 0, offset: unsafe.Offsetof(py.Method{}.Func), kind: dynamic}
	methodSelf = field{index: 1, offset: unsafe.Offsetof(py.Method{}.Self), kind: dynamic}

	functionClosure  = field{index: 0, offset: unsafe.Offsetof(vm.Function{}.Closure), kind: object}
	functionAnnotate = field{index: 2, via: vm.FunctionAttrsOffset, viaClass: classFunction, offset: vm.AnnotateOffset, kind: dynamic, class: classFunction}
	functionDefaults = field{index: 1, offset: unsafe.Offsetof(vm.Function{}.Defaults), kind: object, class: classFunction}

	complexReal = field{index: 0, offset: unsafe.Offsetof(py.Complex{}.Real), kind: float}
	complexImag = field{index: 1, offset: unsafe.Offsetof(py.Complex{}.Imag), kind: float}

	// A slice has the layout of a range.
	rangeStart = field{index: 0, offset: unsafe.Offsetof(py.Range{}.Start), kind: dynamic}
	rangeStop  = field{index: 1, offset: unsafe.Offsetof(py.Range{}.Stop), kind: dynamic}
	rangeStep  = field{index: 2, offset: unsafe.Offsetof(py.Range{}.Step), kind: dynamic}

	rangeIterNext = field{index: 0, offset: unsafe.Offsetof(py.RangeIter{}.Next), kind: small, class: classCursor, cursor: true}
	rangeIterStop = field{index: 1, offset: unsafe.Offsetof(py.RangeIter{}.Stop), kind: small}
	rangeIterStep = field{index: 2, offset: unsafe.Offsetof(py.RangeIter{}.Step), kind: small}

	seqIterSeq   = field{index: 0, offset: unsafe.Offsetof(py.SeqIter{}.Seq), kind: dynamic}
	seqIterIndex = field{index: 1, offset: unsafe.Offsetof(py.SeqIter{}.Index), kind: small, class: classCursor, cursor: true}

	enumerateIter  = field{index: 0, offset: unsafe.Offsetof(py.Enumerate{}.Iter), kind: dynamic}
	enumerateCount = field{index: 1, offset: unsafe.Offsetof(py.Enumerate{}.Count), kind: dynamic, class: classCursor, cursor: true}

	mapFunc  = field{index: 0, offset: unsafe.Offsetof(py.Map{}.Func), kind: dynamic}
	mapIters = field{index: 1, offset: unsafe.Offsetof(py.Map{}.Iters), kind: object, typ: py.TupleType}

	zipIters  = field{index: 0, offset: unsafe.Offsetof(py.Zip{}.Iters), kind: object, typ: py.TupleType}
	zipStrict = field{index: 1, offset: unsafe.Offsetof(py.Zip{}.Strict), kind: boolean, narrow: true}

	viewDict = field{index: 0, offset: unsafe.Offsetof(py.DictView{}.Dict), kind: object, typ: py.DictType}

	dictIterDict  = field{index: 0, offset: unsafe.Offsetof(py.DictIter{}.Dict), kind: object, class: classCursor}
	dictIterIndex = field{index: 1, offset: unsafe.Offsetof(py.DictIter{}.Index), kind: small, class: classCursor, cursor: true}
	dictIterLen   = field{index: 2, offset: unsafe.Offsetof(py.DictIter{}.N), kind: small, class: classCursor}
	dictIterLeft  = field{index: 3, offset: unsafe.Offsetof(py.DictIter{}.Left), kind: small, class: classCursor, cursor: true}

	setIterSet   = field{index: 0, offset: unsafe.Offsetof(py.SetIter{}.Set), kind: object, class: classCursor}
	setIterIndex = field{index: 1, offset: unsafe.Offsetof(py.SetIter{}.Index), kind: small, class: classCursor, cursor: true}
	setIterLen   = field{index: 2, offset: unsafe.Offsetof(py.SetIter{}.N), kind: small, class: classCursor}
	setIterLeft  = field{index: 3, offset: unsafe.Offsetof(py.SetIter{}.Left), kind: small, class: classCursor, cursor: true}

	dequeIterDeque   = field{index: 0, offset: unsafe.Offsetof(collections.DequeIter{}.Deque), kind: object, typ: collections.DequeType}
	dequeIterLeft    = field{index: 1, offset: unsafe.Offsetof(collections.DequeIter{}.Left), kind: small, class: classCursor, cursor: true}
	dequeIterChanges = field{index: 2, offset: unsafe.Offsetof(collections.DequeIter{}.Changes), kind: small}

	generatorFunc    = field{index: genFunc, offset: offGenFrame + unsafe.Offsetof(vm.Frame{}.Func), kind: object, typ: vm.FunctionType}
	generatorState   = field{index: genState, offset: unsafe.Offsetof(vm.Generator{}.State), kind: small, class: classGenerator, narrow: true}
	generatorPrivate = field{index: genPrivate, offset: unsafe.Offsetof(vm.Generator{}.Private), kind: boolean, class: classGenerator, narrow: true}
	generatorPC      = field{index: genPC, offset: offGenFrame + offFramePC, kind: small, class: classGenerator}
)

// The places of a generator's fields.
const (
	genFunc = iota
	genState
	genPC
	genPrivate
	genRegs
)

// The forms of virtual objects.
var (
	cellForm      = pooledForm[py.Cell](py.CellLayout.ID(), cellValue)
	methodForm    = pooledForm[py.Method](py.MethodLayout.ID(), methodFunc, methodSelf)
	complexForm   = pooledForm[py.Complex](py.AtomLayout, complexReal, complexImag)
	rangeForm     = pooledForm[py.Range](py.RangeLayout.ID(), rangeStart, rangeStop, rangeStep)
	rangeIterForm = pooledForm[py.RangeIter](py.AtomLayout, rangeIterNext, rangeIterStop, rangeIterStep)
	seqIterForm   = pooledForm[py.SeqIter](py.SeqIterLayout.ID(), seqIterSeq, seqIterIndex)
	enumerateForm = pooledForm[py.Enumerate](py.EnumerateLayout.ID(), enumerateIter, enumerateCount)
	mapForm       = pooledForm[py.Map](py.MapLayout.ID(), mapFunc, mapIters)
	countForm     = structForm[itertools.Count](countNext, countStep)
	zipForm       = pooledForm[py.Zip](py.ZipLayout.ID(), zipIters, zipStrict)
	viewForm      = structForm[py.DictView](viewDict)
	dictIterForm  = structForm[py.DictIter](dictIterDict, dictIterIndex, dictIterLen, dictIterLeft)
	setIterForm   = structForm[py.SetIter](setIterSet, setIterIndex, setIterLen, setIterLeft)
	dequeIterForm = structForm[collections.DequeIter](dequeIterDeque, dequeIterLeft, dequeIterChanges)

	functionForm  = &form{fixed: []field{functionClosure, functionDefaults}, alloc: allocFunction}
	annotatedForm = &form{fixed: []field{functionClosure, functionDefaults, functionAnnotate}, alloc: allocAnnotated}
	keywordsForm  = &form{element: keywordValue, alloc: allocKeywords}
	tupleForm     = &form{element: tupleItem, alloc: allocTuple}
	instanceForm  = &form{element: inlineAttr, alloc: allocInstance}
	// The variant of a list is settled, from its items, when it is allocated.
	listForm      = &form{element: listItem, alloc: allocList}
	generatorForm = &form{fixed: []field{generatorFunc, generatorState, generatorPC, generatorPrivate}, element: generatorReg, alloc: allocGenerator}
)

func tupleItem(i int) field {
	return field{index: i, offset: uintptr(i+1) * valueSize, kind: dynamic}
}

func inlineAttr(i int) field {
	return field{index: i, offset: uintptr(i+1) * valueSize, kind: dynamic, class: classAttr}
}

func listItem(i int) field {
	return field{index: i, via: listData.offset, viaClass: listData.class, offset: uintptr(i) * valueSize, kind: dynamic, class: classItem}
}

func keywordValue(i int) field {
	return field{index: i, via: dictEntries.offset, viaClass: dictEntries.class, offset: uintptr(i)*entrySize + offEntryValue, kind: dynamic, class: classEntry}
}

func generatorReg(r int) field {
	return field{index: genRegs + r, via: offGenFrame + offFrameRegs, offset: uintptr(r) * valueSize, kind: dynamic, class: classRegister}
}
