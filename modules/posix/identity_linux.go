package posix

import (
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

//krait:func posix.getresuid()
func getRESUID() *py.Tuple {
	real, effective, saved := unix.Getresuid()
	return py.NewTuple(py.Int(real), py.Int(effective), py.Int(saved))
}

//krait:func posix.getresgid()
func getRESGID() *py.Tuple {
	real, effective, saved := unix.Getresgid()
	return py.NewTuple(py.Int(real), py.Int(effective), py.Int(saved))
}

//krait:func posix.setresuid(ruid, euid, suid, /)
func setRESUID(t *py.Thread, real, effective, saved int) error {
	return setIDs(t, "uid", func() error { return syscall.Setresuid(real, effective, saved) }, real, effective, saved)
}

//krait:func posix.setresgid(rgid, egid, sgid, /)
func setRESGID(t *py.Thread, real, effective, saved int) error {
	return setIDs(t, "gid", func() error { return syscall.Setresgid(real, effective, saved) }, real, effective, saved)
}

const maxGroups = 1 << 16

//krait:func posix.getgrouplist(user, group, /)
func groupsOf(user string, group int) *py.List {
	ids, count := make([]uint32, maxGroups), []int32{maxGroups}
	libc[func(string, int, []uint32, []int32)]("getgrouplist")(user, group, ids, count)
	list := py.NewList()
	for _, id := range ids[:min(count[0], maxGroups)] {
		list.Append(py.Int(int(id)))
	}
	return list
}

//krait:func posix.initgroups(username, gid, /)
func initGroups(t *py.Thread, user py.Value, group int) error {
	name, err := t.FSPath(user)
	if err != nil {
		return err
	}
	return setGroups(t, groupsOf(name, group).Value())
}

// A namespace belongs to a system thread, so the next two pin their goroutine to its thread.

//krait:func posix.unshare(flags)
func unshare(t *py.Thread, flags int) error {
	runtime.LockOSThread()
	return pyio.Failure(t, unix.Unshare(flags))
}

//krait:func posix.setns(fd, nstype=0)
func setNamespace(t *py.Thread, file py.Value, kind int) error {
	fd, err := pyio.DescriptorOf(t, file)
	if err != nil {
		return err
	}
	runtime.LockOSThread()
	return pyio.Failure(t, unix.Setns(fd, kind))
}
