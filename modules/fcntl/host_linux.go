package fcntl

import (
	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

func addHostConstants(m *py.Module) {
	for name, n := range map[string]int{
		"F_ADD_SEALS": unix.F_ADD_SEALS, "F_GET_SEALS": unix.F_GET_SEALS, "F_SEAL_GROW": unix.F_SEAL_GROW,
		"F_SEAL_SEAL": unix.F_SEAL_SEAL, "F_SEAL_SHRINK": unix.F_SEAL_SHRINK, "F_SEAL_WRITE": unix.F_SEAL_WRITE,
		"F_GETLEASE": unix.F_GETLEASE, "F_SETLEASE": unix.F_SETLEASE, "F_GETPIPE_SZ": unix.F_GETPIPE_SZ,
		"F_SETPIPE_SZ": unix.F_SETPIPE_SZ, "F_GETSIG": unix.F_GETSIG, "F_SETSIG": unix.F_SETSIG,
		"F_NOTIFY": unix.F_NOTIFY, "F_OFD_GETLK": unix.F_OFD_GETLK, "F_OFD_SETLK": unix.F_OFD_SETLK,
		"F_OFD_SETLKW": unix.F_OFD_SETLKW, "FICLONE": unix.FICLONE, "FICLONERANGE": unix.FICLONERANGE,
	} {
		m.Add(name, py.Int(n))
	}
}
