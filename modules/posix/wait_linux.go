package posix

import (
	"unsafe"

	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

// childInfo is the start of a siginfo_t that tells of a child.
type childInfo struct {
	signal, _, code, _ int32
	pid, uid, status   int32
}

//krait:func posix.waitid(idtype, id, options, /)
func waitID(t *py.Thread, kind, id, options int) (py.Value, error) {
	var whole unix.Siginfo
	info := (*childInfo)(unsafe.Pointer(&whole)) // neither holds pointers
	err := await(t, options, func(options int) (bool, error) {
		err := unix.Waitid(kind, id, &whole, options, nil)
		return info.pid != 0, err
	})
	if info.pid == 0 {
		return py.None, err
	}
	var items []py.Value
	for _, n := range [...]int32{info.pid, info.uid, info.signal, info.status, info.code} {
		items = append(items, py.Int(int(n)))
	}
	return py.NewStructSeq(waitIDResult, items...), err
}
