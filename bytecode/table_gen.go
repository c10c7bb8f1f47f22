// Code generated from table.go by go generate. DO NOT EDIT.

package bytecode

// The opcodes.
const (
	Move             Op = 0  // A = B
	CheckBound       Op = 1  // raise UnboundLocalError for Locals[A] if R[A] is unbound
	Clear            Op = 2  // make R[A] unbound
	MakeCell         Op = 3  // R[A] = a new cell holding R[A]; it is empty if R[A] is unbound
	LoadCell         Op = 4  // A = the contents of cell B; an empty one raises NameError if Locals[B] is a FreeVar, else UnboundLocalError
	StoreCell        Op = 5  // the contents of cell A = B
	DelCell          Op = 6  // empty cell A; an empty one raises as in LoadCell
	LoadGlobal       Op = 7  // A = name C from the globals, else the builtins
	StoreGlobal      Op = 8  // name C in the globals = B
	DelGlobal        Op = 9  // delete name C from the globals, or raise NameError
	LoadName         Op = 10 // A = name C from the locals mapping, else the globals, else the builtins
	StoreName        Op = 11 // name C in the locals mapping = B
	DelName          Op = 12 // delete name C from the locals mapping, or raise NameError
	LoadDictOrGlobal Op = 13 // A = name C from mapping B, else as LoadGlobal
	LoadDictOrCell   Op = 14 // A = Locals[C].Name from mapping B, else as LoadCell of C
	Add              Op = 15 // A = B + C
	Sub              Op = 16 // A = B - C
	Mul              Op = 17 // A = B * C
	MatMul           Op = 18 // A = B @ C
	TrueDiv          Op = 19 // A = B / C
	FloorDiv         Op = 20 // A = B // C
	Mod              Op = 21 // A = B % C
	Pow              Op = 22 // A = B ** C
	LShift           Op = 23 // A = B << C
	RShift           Op = 24 // A = B >> C
	And              Op = 25 // A = B & C
	Xor              Op = 26 // A = B ^ C
	Or               Op = 27 // A = B | C
	Neg              Op = 28 // A = -B
	Pos              Op = 29 // A = +B
	Invert           Op = 30 // A = ~B
	Not              Op = 31 // A = not B
	Compare          Op = 32 // A = B op C, where Sub is the operator, Lt to Ge; the result may be any object
	Is               Op = 33 // A = B is C; B is not C if Sub == Negated
	In               Op = 34 // A = B in C; B not in C if Sub == Negated
	Jump             Op = 35 // jump forward to A
	JumpIf           Op = 36 // jump to A if bool(B) == sense
	JumpCompare      Op = 37 // jump to A if bool(B op C) == sense, where op is Instr.Comparison
	JumpIs           Op = 38 // jump to A if (B is C) == sense
	JumpIn           Op = 39 // jump to A if (B in C) == sense
	Loop             Op = 40 // jump back to A, the header of Loops[B]; signal handlers and other threads may run
	GetIter          Op = 41 // A = iter(B); Sub == 1 says that B is the result of the previous instruction, a call, and is used by this loop alone
	ForIter          Op = 42 // A = next(B), or jump to C, leaving A alone, if B is exhausted; B is a register
	CloseIter        Op = 43 // a loop whose GetIter had Sub == 1 is left early: if A is a generator that the call itself created, so that nothing else refers to it, finalise it now; otherwise do nothing. See also OwnedIter
	Return           Op = 44 // return A
	GetItem          Op = 45 // A = B[C]
	SetItem          Op = 46 // A[B] = C
	DelItem          Op = 47 // del A[B]
	GetSlice         Op = 48 // A = B[R[C]:R[C+1]:R[C+2]]; an omitted bound is None
	SetSlice         Op = 49 // A[R[C]:R[C+1]:R[C+2]] = B
	GetAttr          Op = 50 // A = B.C
	SetAttr          Op = 51 // A.C = B
	DelAttr          Op = 52 // del A.C
	LoadMethod       Op = 53 // R[A], R[A+1] = the function and self if B.C is a method; else B.C and the unbound value
	LoadSuperAttr    Op = 54 // A = R[B](R[B+1], R[B+2]).C, where R[B] is the global named super; if Sub == 0 the source says super(), so anything but the builtin is called with no arguments
	LoadSuperMethod  Op = 55 // as LoadSuperAttr, with a result like LoadMethod's
	Call             Op = 56 // A = R[B](the C registers from B+1)
	CallMethod       Op = 57 // A = R[B](R[B+1] unless it is unbound, the C registers from B+2)
	CallKw           Op = 58 // as Call, with the count and keywords of Shapes[C]
	CallMethodKw     Op = 59 // as CallMethod, with the count and keywords of Shapes[C]
	CallEx           Op = 60 // A = R[B](*R[B+1]) if C == 1, or R[B](*R[B+1], **R[B+2]) if C == 2; R[B+1] may be any object, and R[B+2] is a new dict whose keys are unchecked
	MakeFunction     Op = 61 // A = a function of code Consts[B], closed over the cells in that code's Captures; the registers from C hold the parts named in Sub: WithDefaults, WithKwDefaults, WithAnnotate
	BuildTuple       Op = 62 // A = a tuple of the C registers from B
	BuildList        Op = 63 // A = a list of the C registers from B
	BuildSet         Op = 64 // A = a set of the C registers from B, added in order
	BuildDict        Op = 65 // A = a dict of the C pairs of key and value from B
	BuildSlice       Op = 66 // A = slice(R[B], R[B+1], R[B+2])
	ListAppend       Op = 67 // append B to A, an exact list
	ListExtend       Op = 68 // extend A, an exact list, by B; TypeError 'Value after * must be an iterable, not T'
	SetAdd           Op = 69 // add B to A, an exact set
	SetUpdate        Op = 70 // A.update(B) on an exact set
	DictSet          Op = 71 // A[B] = C on an exact dict
	DictUpdate       Op = 72 // update A, an exact dict, from mapping B; TypeError "'T' object is not a mapping"
	DictMerge        Op = 73 // as DictUpdate, for the ** argument of a call of C: a repeated key or a non-mapping is a TypeError that names C
	Unpack           Op = 74 // the C registers from A = the items of B, which must have exactly C; B may be among them
	UnpackEx         Op = 75 // as Unpack, but R[A+Sub] is starred: it gets a list of the items that the other C-1 leave
	Format           Op = 76 // A = format(B, C), after applying str, repr or ascii to B if Sub is 's', 'r' or 'a'; C is a str, empty if omitted
	BuildString      Op = 77 // A = the concatenation of the C strs from B
	Yield            Op = 78 // yield B; on resumption A = the value sent. In an async generator this produces an item, whereas what YieldFrom yields goes to the event loop
	YieldFrom        Op = 79 // send R[C], at first None, to the iterator in register B. If it returns, A = its result. If it yields, yield that; resumption stores the value sent in R[C] and runs this instruction again. throw and close go to B first
	Raise            Op = 80 // raise A; raise A from B if Sub == 1
	RaiseHandled     Op = 81 // a bare raise: Reraise sys.exception(), or raise RuntimeError if there is none
	Reraise          Op = 82 // go on unwinding with the exception instance A, leaving its traceback and context alone
	PushExc          Op = 83 // A = the handled exception, or None; the handled exception = B
	PopExc           Op = 84 // the handled exception = A, an exception or None
	JumpExcMatch     Op = 85 // jump to A if ('except C' catches exception B) == sense; TypeError unless C is an exception class or a tuple of them
	Intrinsic        Op = 86 // A = Intrinsics[Sub](the C registers from B)
)

// The intrinsics.
const (
	PrintExpr               IntrinsicID = 0  // (value): call sys.displayhook
	LoadLocals              IntrinsicID = 1  // (): the frame's locals mapping
	LoadBuildClass          IntrinsicID = 2  // (): __build_class__ from the builtins
	LoadAssertionError      IntrinsicID = 3  // (): the class AssertionError
	LoadNotImplementedError IntrinsicID = 4  // (): the class NotImplementedError
	LoadStopAsyncIteration  IntrinsicID = 5  // (): the class StopAsyncIteration
	LoadHelper              IntrinsicID = 6  // (module, name): that attribute of a module, imported without consulting __import__; type parameters, aliases and templates are made by calling such helpers
	SetupAnnotations        IntrinsicID = 7  // (): store an empty dict as __annotations__ in the locals mapping unless it has that key
	ListToTuple             IntrinsicID = 8  // (list): tuple(list)
	ImportName              IntrinsicID = 9  // (name, fromlist, level): __import__(name, globals, locals mapping or None, fromlist, level)
	ImportFrom              IntrinsicID = 10 // (module, name): that attribute, else that submodule from sys.modules, else raise ImportError
	ImportStar              IntrinsicID = 11 // (module): copy its public names to the locals mapping
	LoadEnter               IntrinsicID = 12 // (manager): type(manager).__enter__ bound to it, or the with statement's TypeError
	LoadExit                IntrinsicID = 13 // (manager): likewise __exit__, which is looked up first
	LoadAsyncEnter          IntrinsicID = 14 // (manager): likewise __aenter__
	LoadAsyncExit           IntrinsicID = 15 // (manager): likewise __aexit__
	ExcType                 IntrinsicID = 16 // (exception): its type
	ExcTraceback            IntrinsicID = 17 // (exception): its traceback, or None
	ExcGroupMatch           IntrinsicID = 18 // (exception or None, classes): the tuple (match, rest) for 'except* classes', either of which may be None; a bare exception that matches is wrapped in a group; a match becomes the handled exception
	ExcGroupMerge           IntrinsicID = 19 // (original, list): the exception that leaves a try with except* clauses, or None; the list holds what each clause raised and, last, the unmatched rest or None
	GetYieldFromIter        IntrinsicID = 20 // (x): x if it is a generator, or a coroutine in code flagged Coroutine or IterableCoroutine; else iter(x)
	GetAwaitable            IntrinsicID = 21 // (x, origin): the iterator that 'await x' drives; origin, for the error message, is 0 for await, 1 for __aenter__ and 2 for __aexit__
	GetAsyncIter            IntrinsicID = 22 // (x): x.__aiter__(), with the checks of async for
	GetAsyncNext            IntrinsicID = 23 // (iterator): the iterator that 'await iterator.__anext__()' drives
	MatchSequence           IntrinsicID = 24 // (subject): whether its type is flagged as a sequence for patterns
	MatchMapping            IntrinsicID = 25 // (subject): whether its type is flagged as a mapping for patterns
	MatchLen                IntrinsicID = 26 // (subject): len(subject)
	MatchKeys               IntrinsicID = 27 // (subject, keys): the tuple of subject.get(key) for a tuple of keys, or None if one is missing; ValueError for a repeated key
	MatchClass              IntrinsicID = 28 // (subject, class, count, names): the tuple of attributes for count positional sub-patterns and a tuple of keyword names, or None if subject is no instance or lacks one
)
