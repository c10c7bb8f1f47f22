package objects

// The built-in exceptions. Each is laid out as an Exception.
//
//krait:type Exception
var (
	BaseException             = &Type{Name: "BaseException", Flags: Subclassable}
	BaseExceptionGroup        = &Type{Name: "BaseExceptionGroup", Base: BaseException, Flags: Subclassable | Generic, fields: []string{"", "", ""}}
	ExceptionType             = &Type{Name: "Exception", Base: BaseException, Flags: Subclassable}
	ArithmeticError           = &Type{Name: "ArithmeticError", Base: ExceptionType, Flags: Subclassable}
	FloatingPointError        = &Type{Name: "FloatingPointError", Base: ArithmeticError, Flags: Subclassable}
	OverflowError             = &Type{Name: "OverflowError", Base: ArithmeticError, Flags: Subclassable}
	ZeroDivisionError         = &Type{Name: "ZeroDivisionError", Base: ArithmeticError, Flags: Subclassable}
	AssertionError            = &Type{Name: "AssertionError", Base: ExceptionType, Flags: Subclassable}
	AttributeError            = &Type{Name: "AttributeError", Base: ExceptionType, Flags: Subclassable, fields: []string{"name", "obj"}}
	BufferError               = &Type{Name: "BufferError", Base: ExceptionType, Flags: Subclassable}
	EOFError                  = &Type{Name: "EOFError", Base: ExceptionType, Flags: Subclassable}
	ImportError               = &Type{Name: "ImportError", Base: ExceptionType, Flags: Subclassable, fields: []string{"msg", "name", "path", "name_from"}}
	ModuleNotFoundError       = &Type{Name: "ModuleNotFoundError", Base: ImportError, Flags: Subclassable}
	LookupError               = &Type{Name: "LookupError", Base: ExceptionType, Flags: Subclassable}
	IndexError                = &Type{Name: "IndexError", Base: LookupError, Flags: Subclassable}
	KeyError                  = &Type{Name: "KeyError", Base: LookupError, Flags: Subclassable}
	MemoryError               = &Type{Name: "MemoryError", Base: ExceptionType, Flags: Subclassable}
	NameError                 = &Type{Name: "NameError", Base: ExceptionType, Flags: Subclassable, fields: []string{"name"}}
	UnboundLocalError         = &Type{Name: "UnboundLocalError", Base: NameError, Flags: Subclassable}
	OSError                   = &Type{Name: "OSError", Base: ExceptionType, Flags: Subclassable, fields: []string{"errno", "strerror", "filename", "filename2", ""}}
	BlockingIOError           = &Type{Name: "BlockingIOError", Base: OSError, Flags: Subclassable}
	ChildProcessError         = &Type{Name: "ChildProcessError", Base: OSError, Flags: Subclassable}
	ConnectionError           = &Type{Name: "ConnectionError", Base: OSError, Flags: Subclassable}
	BrokenPipeError           = &Type{Name: "BrokenPipeError", Base: ConnectionError, Flags: Subclassable}
	ConnectionAbortedError    = &Type{Name: "ConnectionAbortedError", Base: ConnectionError, Flags: Subclassable}
	ConnectionRefusedError    = &Type{Name: "ConnectionRefusedError", Base: ConnectionError, Flags: Subclassable}
	ConnectionResetError      = &Type{Name: "ConnectionResetError", Base: ConnectionError, Flags: Subclassable}
	FileExistsError           = &Type{Name: "FileExistsError", Base: OSError, Flags: Subclassable}
	FileNotFoundError         = &Type{Name: "FileNotFoundError", Base: OSError, Flags: Subclassable}
	InterruptedError          = &Type{Name: "InterruptedError", Base: OSError, Flags: Subclassable}
	IsADirectoryError         = &Type{Name: "IsADirectoryError", Base: OSError, Flags: Subclassable}
	NotADirectoryError        = &Type{Name: "NotADirectoryError", Base: OSError, Flags: Subclassable}
	PermissionError           = &Type{Name: "PermissionError", Base: OSError, Flags: Subclassable}
	ProcessLookupError        = &Type{Name: "ProcessLookupError", Base: OSError, Flags: Subclassable}
	TimeoutError              = &Type{Name: "TimeoutError", Base: OSError, Flags: Subclassable}
	ReferenceError            = &Type{Name: "ReferenceError", Base: ExceptionType, Flags: Subclassable}
	RuntimeError              = &Type{Name: "RuntimeError", Base: ExceptionType, Flags: Subclassable}
	NotImplementedError       = &Type{Name: "NotImplementedError", Base: RuntimeError, Flags: Subclassable}
	PythonFinalizationError   = &Type{Name: "PythonFinalizationError", Base: RuntimeError, Flags: Subclassable}
	RecursionError            = &Type{Name: "RecursionError", Base: RuntimeError, Flags: Subclassable}
	StopAsyncIteration        = &Type{Name: "StopAsyncIteration", Base: ExceptionType, Flags: Subclassable}
	StopIteration             = &Type{Name: "StopIteration", Base: ExceptionType, Flags: Subclassable, fields: []string{"value"}}
	SyntaxError               = &Type{Name: "SyntaxError", Base: ExceptionType, Flags: Subclassable, fields: []string{"msg", "filename", "lineno", "offset", "text", "end_lineno", "end_offset", "_metadata", "print_file_and_line"}}
	IndentationError          = &Type{Name: "IndentationError", Base: SyntaxError, Flags: Subclassable}
	TabError                  = &Type{Name: "TabError", Base: IndentationError, Flags: Subclassable}
	IncompleteInputError      = &Type{Name: "_IncompleteInputError", Base: SyntaxError, Flags: Subclassable}
	SystemError               = &Type{Name: "SystemError", Base: ExceptionType, Flags: Subclassable}
	TypeError                 = &Type{Name: "TypeError", Base: ExceptionType, Flags: Subclassable}
	ValueError                = &Type{Name: "ValueError", Base: ExceptionType, Flags: Subclassable}
	UnicodeError              = &Type{Name: "UnicodeError", Base: ValueError, Flags: Subclassable}
	UnicodeDecodeError        = &Type{Name: "UnicodeDecodeError", Base: UnicodeError, Flags: Subclassable, fields: unicodeErrorFields}
	UnicodeEncodeError        = &Type{Name: "UnicodeEncodeError", Base: UnicodeError, Flags: Subclassable, fields: unicodeErrorFields}
	UnicodeTranslateError     = &Type{Name: "UnicodeTranslateError", Base: UnicodeError, Flags: Subclassable, fields: unicodeErrorFields}
	Warning                   = &Type{Name: "Warning", Base: ExceptionType, Flags: Subclassable}
	BytesWarning              = &Type{Name: "BytesWarning", Base: Warning, Flags: Subclassable}
	DeprecationWarning        = &Type{Name: "DeprecationWarning", Base: Warning, Flags: Subclassable}
	EncodingWarning           = &Type{Name: "EncodingWarning", Base: Warning, Flags: Subclassable}
	FutureWarning             = &Type{Name: "FutureWarning", Base: Warning, Flags: Subclassable}
	ImportWarning             = &Type{Name: "ImportWarning", Base: Warning, Flags: Subclassable}
	PendingDeprecationWarning = &Type{Name: "PendingDeprecationWarning", Base: Warning, Flags: Subclassable}
	ResourceWarning           = &Type{Name: "ResourceWarning", Base: Warning, Flags: Subclassable}
	RuntimeWarning            = &Type{Name: "RuntimeWarning", Base: Warning, Flags: Subclassable}
	SyntaxWarning             = &Type{Name: "SyntaxWarning", Base: Warning, Flags: Subclassable}
	UnicodeWarning            = &Type{Name: "UnicodeWarning", Base: Warning, Flags: Subclassable}
	UserWarning               = &Type{Name: "UserWarning", Base: Warning, Flags: Subclassable}
	GeneratorExit             = &Type{Name: "GeneratorExit", Base: BaseException, Flags: Subclassable}
	KeyboardInterrupt         = &Type{Name: "KeyboardInterrupt", Base: BaseException, Flags: Subclassable}
	SystemExit                = &Type{Name: "SystemExit", Base: BaseException, Flags: Subclassable, fields: []string{"code"}}
	ExceptionGroup            = &Type{Name: "ExceptionGroup", Base: BaseExceptionGroup, Mixin: ExceptionType, Flags: Subclassable | Weakrefable}
)
