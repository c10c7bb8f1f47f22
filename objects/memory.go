package objects

import (
	"math/bits"

	"golang.org/x/sys/unix"
)

// CheckSize raises MemoryError unless count items of size bytes can be allocated.
// Go ends the process when an allocation fails, so a size that the program chose
// is first tried on the kernel.
func (t *Thread) CheckSize(count, size int) error {
	high, total := bits.Mul64(uint64(count), uint64(size))
	if high == 0 && (total < 1<<30 || total < 1<<46 && CanAllocate(int(total))) {
		return nil
	}
	return t.Raise(MemoryError)
}

// checkRangeFits raises an error if iterable is a range whose items no memory could hold.
func (t *Thread) checkRangeFits(iterable Value) error {
	if iterable.Type() != RangeType {
		return nil
	}
	n, err := t.Len(iterable)
	if err != nil {
		return err
	}
	return t.CheckSize(n, valueSize)
}

// CanAllocate reports whether the kernel would grant size more bytes.
func CanAllocate(size int) bool {
	b, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	return err == nil && unix.Munmap(b) == nil
}
