// Package modules is the standard library. Importing it registers the native
// modules, each a package below this one; the Python ones are in lib.
package modules

import (
	"embed"
	"io/fs"

	_ "github.com/krait-lang/krait/modules/abc"
	_ "github.com/krait-lang/krait/modules/array"
	_ "github.com/krait-lang/krait/modules/binascii"
	_ "github.com/krait-lang/krait/modules/bisect"
	_ "github.com/krait-lang/krait/modules/builtins"
	_ "github.com/krait-lang/krait/modules/bz2"
	_ "github.com/krait-lang/krait/modules/cmath"
	_ "github.com/krait-lang/krait/modules/codecs"
	_ "github.com/krait-lang/krait/modules/collections"
	_ "github.com/krait-lang/krait/modules/contextvars"
	_ "github.com/krait-lang/krait/modules/copy"
	_ "github.com/krait-lang/krait/modules/csv"
	_ "github.com/krait-lang/krait/modules/decimal"
	_ "github.com/krait-lang/krait/modules/errno"
	_ "github.com/krait-lang/krait/modules/fcntl"
	_ "github.com/krait-lang/krait/modules/fractions"
	_ "github.com/krait-lang/krait/modules/functools"
	_ "github.com/krait-lang/krait/modules/gc"
	_ "github.com/krait-lang/krait/modules/hashlib"
	_ "github.com/krait-lang/krait/modules/heapq"
	_ "github.com/krait-lang/krait/modules/imp"
	_ "github.com/krait-lang/krait/modules/io"
	_ "github.com/krait-lang/krait/modules/itertools"
	_ "github.com/krait-lang/krait/modules/json"
	_ "github.com/krait-lang/krait/modules/locale"
	_ "github.com/krait-lang/krait/modules/lsprof"
	_ "github.com/krait-lang/krait/modules/lzma"
	_ "github.com/krait-lang/krait/modules/marshal"
	_ "github.com/krait-lang/krait/modules/math"
	_ "github.com/krait-lang/krait/modules/mmap"
	_ "github.com/krait-lang/krait/modules/opcode"
	_ "github.com/krait-lang/krait/modules/operator"
	_ "github.com/krait-lang/krait/modules/pickle"
	_ "github.com/krait-lang/krait/modules/posix"
	_ "github.com/krait-lang/krait/modules/random"
	_ "github.com/krait-lang/krait/modules/re"
	_ "github.com/krait-lang/krait/modules/resource"
	_ "github.com/krait-lang/krait/modules/select"
	_ "github.com/krait-lang/krait/modules/semaphore"
	_ "github.com/krait-lang/krait/modules/signal"
	_ "github.com/krait-lang/krait/modules/socket"
	_ "github.com/krait-lang/krait/modules/statistics"
	_ "github.com/krait-lang/krait/modules/string"
	_ "github.com/krait-lang/krait/modules/struct"
	_ "github.com/krait-lang/krait/modules/syntax"
	_ "github.com/krait-lang/krait/modules/sys"
	_ "github.com/krait-lang/krait/modules/termios"
	_ "github.com/krait-lang/krait/modules/thread"
	_ "github.com/krait-lang/krait/modules/time"
	_ "github.com/krait-lang/krait/modules/tls"
	_ "github.com/krait-lang/krait/modules/tracemalloc"
	_ "github.com/krait-lang/krait/modules/types"
	_ "github.com/krait-lang/krait/modules/typing"
	_ "github.com/krait-lang/krait/modules/unicodedata"
	_ "github.com/krait-lang/krait/modules/weakref"
	_ "github.com/krait-lang/krait/modules/xml"
	_ "github.com/krait-lang/krait/modules/zlib"
)

//go:embed all:lib
var embedded embed.FS

// Library returns the source of the Python modules.
func Library() fs.FS {
	lib, _ := fs.Sub(embedded, "lib") // fails only for a malformed name
	return lib
}
