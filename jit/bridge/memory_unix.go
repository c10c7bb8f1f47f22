//go:build (linux || darwin) && (amd64 || arm64)

package bridge

import (
	"os"

	"golang.org/x/sys/unix"
)

const private = unix.MAP_PRIVATE | unix.MAP_ANON

func mapCode(size int) ([]byte, error) { return unix.Mmap(-1, 0, size, unix.PROT_NONE, private) }

// mapStack maps memory whose lowest page faults.
func mapStack(size int) ([]byte, error) {
	memory, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, private|unix.MAP_NORESERVE)
	if err != nil {
		return nil, err
	}
	if err := unix.Mprotect(memory[:os.Getpagesize()], unix.PROT_NONE); err != nil {
		unmap(memory)
		return nil, err
	}
	return memory, nil
}

// unmap and release only save memory, so a failure is harmless.
func unmap(memory []byte)   { _ = unix.Munmap(memory) }
func release(memory []byte) { _ = unix.Madvise(memory, unix.MADV_DONTNEED) }

// writeCode copies text to span, which lies within pages.
//
// It does not use macOS's MAP_JIT, which is for pages that are writable and
// executable at once. A binary signed with the hardened runtime needs the
// entitlement com.apple.security.cs.allow-unsigned-executable-memory.
func writeCode(pages, span, text []byte) error {
	if err := unix.Mprotect(pages, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		return err
	}
	copy(span, text)
	if err := unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC); err != nil {
		return err
	}
	flushInstructions(address(span), address(span)+uintptr(len(span)))
	return nil
}
