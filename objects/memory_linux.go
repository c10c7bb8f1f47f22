package objects

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// AdviseHugePages asks the kernel to back the untouched part of b with huge pages.
func AdviseHugePages(b []byte) {
	toPage := -uintptr(unsafe.Pointer(&b[0])) % uintptr(os.Getpagesize())
	_ = unix.Madvise(b[toPage:], unix.MADV_HUGEPAGE) // a refusal costs only speed
}
