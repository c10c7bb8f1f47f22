// Package mmap is the module _mmap, the mapped memory on which module mmap is built.
package mmap

import (
	"bytes"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// Module is _mmap.
//
//krait:module _mmap
var Module = &py.ModuleDef{Name: "_mmap", Doc: "Mapped memory, on which module mmap is built.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	for name, n := range map[string]int{
		"PROT_READ": unix.PROT_READ, "PROT_WRITE": unix.PROT_WRITE, "PROT_EXEC": unix.PROT_EXEC,
		"MAP_SHARED": unix.MAP_SHARED, "MAP_PRIVATE": unix.MAP_PRIVATE, "MAP_ANON": unix.MAP_ANON, "MAP_ANONYMOUS": unix.MAP_ANON,
		"MAP_NORESERVE": unix.MAP_NORESERVE, "MADV_NORMAL": unix.MADV_NORMAL, "MADV_RANDOM": unix.MADV_RANDOM,
		"MADV_SEQUENTIAL": unix.MADV_SEQUENTIAL, "MADV_WILLNEED": unix.MADV_WILLNEED, "MADV_DONTNEED": unix.MADV_DONTNEED,
		"PAGESIZE": unix.Getpagesize(), "ALLOCATIONGRANULARITY": unix.Getpagesize(),
	} {
		m.Add(name, py.Int(n))
	}
	m.AddTypes(mappingType)
	return nil
}

// A mapping keeps its addresses until it is collected, which is after every view of it.
type mapping struct {
	py.Header
	memory   []byte
	readOnly bool
}

//krait:type mapping
var mappingType = &py.Type{Name: "_mmap._Mapping"}

//krait:new _Mapping(fd, offset, length, prot, flags, /)
func newMapping(t *py.Thread, typ *py.Type, fd, offset, length, prot, flags int) (*mapping, error) {
	memory, err := unix.Mmap(fd, int64(offset), length, prot|unix.PROT_READ, flags)
	if err != nil {
		return nil, t.OSError(err)
	}
	m := &mapping{Header: py.Header{Type: typ}, memory: memory, readOnly: prot&unix.PROT_WRITE == 0}
	runtime.AddCleanup(m, func(memory []byte) { _ = unix.Munmap(memory) }, memory)
	return m, nil
}

//krait:slot _Mapping.Buffer
func (m *mapping) buffer() py.Buffer {
	return py.Buffer{Bytes: m.memory, Format: "B", ItemSize: 1, ReadOnly: m.readOnly}
}

// Give up the memory. Views that are still in use see zeros from then on.
//
//krait:method _Mapping.release()
func (m *mapping) release(t *py.Thread) error {
	const flags = unix.MAP_FIXED | unix.MAP_PRIVATE | unix.MAP_ANON | unix.MAP_NORESERVE
	_, err := unix.MmapPtr(-1, 0, unsafe.Pointer(&m.memory[0]), uintptr(len(m.memory)), unix.PROT_READ|unix.PROT_WRITE, flags)
	return pyio.Failure(t, err)
}

// part returns the memory from start to stop, as far as it exists.
func (m *mapping) part(start, stop int) []byte {
	stop = min(max(stop, 0), len(m.memory))
	return m.memory[min(max(start, 0), stop):stop]
}

//krait:method _Mapping.find(text, start, stop, last, /)
func (m *mapping) find(text []byte, start, stop int, last bool) int {
	search := bytes.Index
	if last {
		search = bytes.LastIndex
	}
	if i := search(m.part(start, stop), text); i >= 0 && start <= stop {
		return start + i
	}
	return -1
}

//krait:method _Mapping.flush(start, stop, /)
func (m *mapping) flush(t *py.Thread, start, stop int) error {
	return pyio.Failure(t, pyio.Syscall(t, func() error { return unix.Msync(m.part(start, stop), unix.MS_SYNC) }))
}

//krait:method _Mapping.advise(option, start, stop, /)
func (m *mapping) advise(t *py.Thread, option, start, stop int) error {
	return pyio.Failure(t, unix.Madvise(m.part(start, stop), option))
}
