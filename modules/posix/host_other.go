//go:build !linux

package posix

import (
	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

// The numbers that macOS gives the settings of sysconf, pathconf and confstr.
const (
	sysconfNames = `SC_ARG_MAX=1 SC_CHILD_MAX=2 SC_CLK_TCK=3 SC_NGROUPS_MAX=4 SC_OPEN_MAX=5 SC_PAGESIZE=29 SC_PAGE_SIZE=29
		SC_NPROCESSORS_CONF=57 SC_NPROCESSORS_ONLN=58 SC_PHYS_PAGES=200`
	pathconfNames = `PC_LINK_MAX=1 PC_MAX_CANON=2 PC_MAX_INPUT=3 PC_NAME_MAX=4 PC_PATH_MAX=5 PC_PIPE_BUF=6`
	confstrNames  = `CS_PATH=1`
)

func initHost(*py.Module) {}

// eachThread applies a setting to a process. Only Linux keeps one for each thread.
func eachThread(pid int, set func(id int) error) error { return set(pid) }

func makeNodeAt(dir int, name string, mode uint32, device int) error {
	switch {
	case dir != unix.AT_FDCWD:
		return unix.ENOTSUP
	case mode&unix.S_IFMT == unix.S_IFIFO:
		return unix.Mkfifo(name, mode&^unix.S_IFMT)
	}
	return unix.Mknod(name, mode, device)
}
