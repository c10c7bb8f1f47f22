package vm

import (
	"syscall"
	"unsafe"
)

// setDefaultAction takes sig away from Go's runtime, which has no call for that.
func setDefaultAction(sig syscall.Signal) {
	const maskSize = 8
	var action [4]uintptr // all zero is SIG_DFL
	_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(sig), uintptr(unsafe.Pointer(&action)), 0, maskSize, 0, 0)
}
