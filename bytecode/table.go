package bytecode

// Ops is the opcode table. The constants in table_gen.go are its indexes.
var Ops = [...]OpInfo{
	// Variables.
	{Name: "Move", A: Dst, B: Src, Doc: "A = B"},
	{Name: "CheckBound", A: Var, Flags: MayRaise, Doc: "raise UnboundLocalError for Locals[A] if R[A] is unbound"},
	{Name: "Clear", A: Dst, Doc: "make R[A] unbound"},
	{Name: "MakeCell", A: InOut, Doc: "R[A] = a new cell holding R[A]; it is empty if R[A] is unbound"},
	{Name: "LoadCell", A: Dst, B: Var, Flags: MayRaise, Doc: "A = the contents of cell B; an empty one raises NameError if Locals[B] is a FreeVar, else UnboundLocalError"},
	{Name: "StoreCell", A: Var, B: Src, Doc: "the contents of cell A = B"},
	{Name: "DelCell", A: Var, Flags: MayRaise, Doc: "empty cell A; an empty one raises as in LoadCell"},
	{Name: "LoadGlobal", A: Dst, C: Name, Flags: dynamic, Doc: "A = name C from the globals, else the builtins"},
	{Name: "StoreGlobal", B: Src, C: Name, Doc: "name C in the globals = B"},
	{Name: "DelGlobal", C: Name, Flags: MayRaise, Doc: "delete name C from the globals, or raise NameError"},
	{Name: "LoadName", A: Dst, C: Name, Flags: dynamic, Doc: "A = name C from the locals mapping, else the globals, else the builtins"},
	{Name: "StoreName", B: Src, C: Name, Flags: dynamic, Doc: "name C in the locals mapping = B"},
	{Name: "DelName", C: Name, Flags: dynamic, Doc: "delete name C from the locals mapping, or raise NameError"},
	{Name: "LoadDictOrGlobal", A: Dst, B: Src, C: Name, Flags: dynamic, Doc: "A = name C from mapping B, else as LoadGlobal"},
	{Name: "LoadDictOrCell", A: Dst, B: Src, C: Var, Flags: dynamic, Doc: "A = Locals[C].Name from mapping B, else as LoadCell of C"},

	// Operators. Sub == InPlace selects the augmented form of a binary one.
	{Name: "Add", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B + C"},
	{Name: "Sub", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B - C"},
	{Name: "Mul", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B * C"},
	{Name: "MatMul", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B @ C"},
	{Name: "TrueDiv", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B / C"},
	{Name: "FloorDiv", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B // C"},
	{Name: "Mod", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B % C"},
	{Name: "Pow", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B ** C"},
	{Name: "LShift", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B << C"},
	{Name: "RShift", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B >> C"},
	{Name: "And", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B & C"},
	{Name: "Xor", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B ^ C"},
	{Name: "Or", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B | C"},
	{Name: "Neg", A: Dst, B: Src, Flags: dynamic, Doc: "A = -B"},
	{Name: "Pos", A: Dst, B: Src, Flags: dynamic, Doc: "A = +B"},
	{Name: "Invert", A: Dst, B: Src, Flags: dynamic, Doc: "A = ~B"},
	{Name: "Not", A: Dst, B: Src, Flags: dynamic, Doc: "A = not B"},
	{Name: "Compare", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B op C, where Sub is the operator, Lt to Ge; the result may be any object"},
	{Name: "Is", A: Dst, B: Src, C: Src, Doc: "A = B is C; B is not C if Sub == Negated"},
	{Name: "In", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B in C; B not in C if Sub == Negated"},

	// Control flow. Instr.Sense gives the sense of a conditional jump.
	{Name: "Jump", A: Target, Flags: Terminator, Doc: "jump forward to A"},
	{Name: "JumpIf", A: Target, B: Src, Flags: dynamic, Doc: "jump to A if bool(B) == sense"},
	{Name: "JumpCompare", A: Target, B: Src, C: Src, Flags: dynamic, Doc: "jump to A if bool(B op C) == sense, where op is Instr.Comparison"},
	{Name: "JumpIs", A: Target, B: Src, C: Src, Doc: "jump to A if (B is C) == sense"},
	{Name: "JumpIn", A: Target, B: Src, C: Src, Flags: dynamic, Doc: "jump to A if (B in C) == sense"},
	{Name: "Loop", A: Target, B: LoopIndex, Flags: dynamic | Terminator, Doc: "jump back to A, the header of Loops[B]; signal handlers and other threads may run"},
	{Name: "GetIter", A: Dst, B: Src, Flags: dynamic, Doc: "A = iter(B); Sub == 1 says that B is the result of the previous instruction, a call, and is used by this loop alone"},
	{Name: "ForIter", A: Dst, B: Src, C: Target, Flags: dynamic, Doc: "A = next(B), or jump to C, leaving A alone, if B is exhausted; B is a register"},
	{Name: "CloseIter", A: Src, Flags: RunsPython, Doc: "a loop whose GetIter had Sub == 1 is left early: if A is a generator that the call itself created, so that nothing else refers to it, finalise it now; otherwise do nothing. See also OwnedIter"},
	{Name: "Return", A: Src, Flags: Terminator, Doc: "return A"},

	// Items and attributes.
	{Name: "GetItem", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = B[C]"},
	{Name: "SetItem", A: Src, B: Src, C: Src, Flags: dynamic, Doc: "A[B] = C"},
	{Name: "DelItem", A: Src, B: Src, Flags: dynamic, Doc: "del A[B]"},
	{Name: "GetSlice", A: Dst, B: Src, C: SrcTriple, Flags: dynamic, Doc: "A = B[R[C]:R[C+1]:R[C+2]]; an omitted bound is None"},
	{Name: "SetSlice", A: Src, B: Src, C: SrcTriple, Flags: dynamic, Doc: "A[R[C]:R[C+1]:R[C+2]] = B"},
	{Name: "GetAttr", A: Dst, B: Src, C: Name, Flags: dynamic, Doc: "A = B.C"},
	{Name: "SetAttr", A: Src, B: Src, C: Name, Flags: dynamic, Doc: "A.C = B"},
	{Name: "DelAttr", A: Src, C: Name, Flags: dynamic, Doc: "del A.C"},
	{Name: "LoadMethod", A: DstPair, B: Src, C: Name, Flags: dynamic, Doc: "R[A], R[A+1] = the function and self if B.C is a method; else B.C and the unbound value"},
	{Name: "LoadSuperAttr", A: Dst, B: SrcTriple, C: Name, Flags: dynamic, Doc: "A = R[B](R[B+1], R[B+2]).C, where R[B] is the global named super; if Sub == 0 the source says super(), so anything but the builtin is called with no arguments"},
	{Name: "LoadSuperMethod", A: DstPair, B: SrcTriple, C: Name, Flags: dynamic, Doc: "as LoadSuperAttr, with a result like LoadMethod's"},

	// Calls and functions.
	{Name: "Call", A: Dst, B: Callee, C: Count, Flags: dynamic, Doc: "A = R[B](the C registers from B+1)"},
	{Name: "CallMethod", A: Dst, B: CalleePair, C: Count, Flags: dynamic, Doc: "A = R[B](R[B+1] unless it is unbound, the C registers from B+2)"},
	{Name: "CallKw", A: Dst, B: Callee, C: Shape, Flags: dynamic, Doc: "as Call, with the count and keywords of Shapes[C]"},
	{Name: "CallMethodKw", A: Dst, B: CalleePair, C: Shape, Flags: dynamic, Doc: "as CallMethod, with the count and keywords of Shapes[C]"},
	{Name: "CallEx", A: Dst, B: Callee, C: Count, Flags: dynamic, Doc: "A = R[B](*R[B+1]) if C == 1, or R[B](*R[B+1], **R[B+2]) if C == 2; R[B+1] may be any object, and R[B+2] is a new dict whose keys are unchecked"},
	{Name: "MakeFunction", A: Dst, B: CodeIndex, C: FuncParts, Doc: "A = a function of code Consts[B], closed over the cells in that code's Captures; the registers from C hold the parts named in Sub: WithDefaults, WithKwDefaults, WithAnnotate"},

	// Containers and strings.
	{Name: "BuildTuple", A: Dst, B: SrcRange, C: Count, Doc: "A = a tuple of the C registers from B"},
	{Name: "BuildList", A: Dst, B: SrcRange, C: Count, Doc: "A = a list of the C registers from B"},
	{Name: "BuildSet", A: Dst, B: SrcRange, C: Count, Flags: dynamic, Doc: "A = a set of the C registers from B, added in order"},
	{Name: "BuildDict", A: Dst, B: SrcPairs, C: Count, Flags: dynamic, Doc: "A = a dict of the C pairs of key and value from B"},
	{Name: "BuildSlice", A: Dst, B: SrcTriple, Doc: "A = slice(R[B], R[B+1], R[B+2])"},
	{Name: "ListAppend", A: Src, B: Src, Doc: "append B to A, an exact list"},
	{Name: "ListExtend", A: Src, B: Src, Flags: dynamic, Doc: "extend A, an exact list, by B; TypeError 'Value after * must be an iterable, not T'"},
	{Name: "SetAdd", A: Src, B: Src, Flags: dynamic, Doc: "add B to A, an exact set"},
	{Name: "SetUpdate", A: Src, B: Src, Flags: dynamic, Doc: "A.update(B) on an exact set"},
	{Name: "DictSet", A: Src, B: Src, C: Src, Flags: dynamic, Doc: "A[B] = C on an exact dict"},
	{Name: "DictUpdate", A: Src, B: Src, Flags: dynamic, Doc: "update A, an exact dict, from mapping B; TypeError \"'T' object is not a mapping\""},
	{Name: "DictMerge", A: Src, B: Src, C: Src, Flags: dynamic, Doc: "as DictUpdate, for the ** argument of a call of C: a repeated key or a non-mapping is a TypeError that names C"},
	{Name: "Unpack", A: DstRange, B: Src, C: Count, Flags: dynamic, Doc: "the C registers from A = the items of B, which must have exactly C; B may be among them"},
	{Name: "UnpackEx", A: DstRange, B: Src, C: Count, Flags: dynamic, Doc: "as Unpack, but R[A+Sub] is starred: it gets a list of the items that the other C-1 leave"},
	{Name: "Format", A: Dst, B: Src, C: Src, Flags: dynamic, Doc: "A = format(B, C), after applying str, repr or ascii to B if Sub is 's', 'r' or 'a'; C is a str, empty if omitted"},
	{Name: "BuildString", A: Dst, B: SrcRange, C: Count, Doc: "A = the concatenation of the C strs from B"},

	// Generators and coroutines. An exception thrown in is raised at the suspended pc.
	{Name: "Yield", A: Dst, B: Src, Flags: dynamic | Suspends, Doc: "yield B; on resumption A = the value sent. In an async generator this produces an item, whereas what YieldFrom yields goes to the event loop"},
	{Name: "YieldFrom", A: Dst, B: Src, C: InOut, Flags: dynamic | Suspends, Doc: "send R[C], at first None, to the iterator in register B. If it returns, A = its result. If it yields, yield that; resumption stores the value sent in R[C] and runs this instruction again. throw and close go to B first"},

	// Exceptions. Each generator has a handled exception of its own, and
	// sys.exception() falls back on its caller's while that is None.
	{Name: "Raise", A: Src, B: Src, Flags: dynamic | Terminator, Doc: "raise A; raise A from B if Sub == 1"},
	{Name: "RaiseHandled", Flags: MayRaise | Terminator, Doc: "a bare raise: Reraise sys.exception(), or raise RuntimeError if there is none"},
	{Name: "Reraise", A: Src, Flags: MayRaise | Terminator, Doc: "go on unwinding with the exception instance A, leaving its traceback and context alone"},
	{Name: "PushExc", A: Dst, B: Src, Doc: "A = the handled exception, or None; the handled exception = B"},
	{Name: "PopExc", A: Src, Doc: "the handled exception = A, an exception or None"},
	{Name: "JumpExcMatch", A: Target, B: Src, C: Src, Flags: MayRaise, Doc: "jump to A if ('except C' catches exception B) == sense; TypeError unless C is an exception class or a tuple of them"},

	{Name: "Intrinsic", A: Dst, B: SrcRange, C: Count, Flags: dynamic, Doc: "A = Intrinsics[Sub](the C registers from B)"},
}

// Intrinsics is the table of operations too rare to deserve an opcode. Those
// whose Doc gives no result return None.
var Intrinsics = [...]IntrinsicInfo{
	{Name: "PrintExpr", Args: 1, Doc: "(value): call sys.displayhook"},
	{Name: "LoadLocals", Doc: "(): the frame's locals mapping"},
	{Name: "LoadBuildClass", Doc: "(): __build_class__ from the builtins"},
	{Name: "LoadAssertionError", Doc: "(): the class AssertionError"},
	{Name: "LoadNotImplementedError", Doc: "(): the class NotImplementedError"},
	{Name: "LoadStopAsyncIteration", Doc: "(): the class StopAsyncIteration"},
	{Name: "LoadHelper", Args: 2, Doc: "(module, name): that attribute of a module, imported without consulting __import__; type parameters, aliases and templates are made by calling such helpers"},
	{Name: "SetupAnnotations", Doc: "(): store an empty dict as __annotations__ in the locals mapping unless it has that key"},
	{Name: "ListToTuple", Args: 1, Doc: "(list): tuple(list)"},

	{Name: "ImportName", Args: 3, Doc: "(name, fromlist, level): __import__(name, globals, locals mapping or None, fromlist, level)"},
	{Name: "ImportFrom", Args: 2, Doc: "(module, name): that attribute, else that submodule from sys.modules, else raise ImportError"},
	{Name: "ImportStar", Args: 1, Doc: "(module): copy its public names to the locals mapping"},

	{Name: "LoadEnter", Args: 1, Doc: "(manager): type(manager).__enter__ bound to it, or the with statement's TypeError"},
	{Name: "LoadExit", Args: 1, Doc: "(manager): likewise __exit__, which is looked up first"},
	{Name: "LoadAsyncEnter", Args: 1, Doc: "(manager): likewise __aenter__"},
	{Name: "LoadAsyncExit", Args: 1, Doc: "(manager): likewise __aexit__"},
	{Name: "ExcType", Args: 1, Doc: "(exception): its type"},
	{Name: "ExcTraceback", Args: 1, Doc: "(exception): its traceback, or None"},
	{Name: "ExcGroupMatch", Args: 2, Doc: "(exception or None, classes): the tuple (match, rest) for 'except* classes', either of which may be None; a bare exception that matches is wrapped in a group; a match becomes the handled exception"},
	{Name: "ExcGroupMerge", Args: 2, Doc: "(original, list): the exception that leaves a try with except* clauses, or None; the list holds what each clause raised and, last, the unmatched rest or None"},

	{Name: "GetYieldFromIter", Args: 1, Doc: "(x): x if it is a generator, or a coroutine in code flagged Coroutine or IterableCoroutine; else iter(x)"},
	{Name: "GetAwaitable", Args: 2, Doc: "(x, origin): the iterator that 'await x' drives; origin, for the error message, is 0 for await, 1 for __aenter__ and 2 for __aexit__"},
	{Name: "GetAsyncIter", Args: 1, Doc: "(x): x.__aiter__(), with the checks of async for"},
	{Name: "GetAsyncNext", Args: 1, Doc: "(iterator): the iterator that 'await iterator.__anext__()' drives"},

	{Name: "MatchSequence", Args: 1, Doc: "(subject): whether its type is flagged as a sequence for patterns"},
	{Name: "MatchMapping", Args: 1, Doc: "(subject): whether its type is flagged as a mapping for patterns"},
	{Name: "MatchLen", Args: 1, Doc: "(subject): len(subject)"},
	{Name: "MatchKeys", Args: 2, Doc: "(subject, keys): the tuple of subject.get(key) for a tuple of keys, or None if one is missing; ValueError for a repeated key"},
	{Name: "MatchClass", Args: 4, Doc: "(subject, class, count, names): the tuple of attributes for count positional sub-patterns and a tuple of keyword names, or None if subject is no instance or lacks one"},
}
