package posix

import (
	"math"
	"slices"
	"syscall"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// These use package syscall, which changes every thread of the process.

// setIDs makes a call with user or group IDs, which have 32 bits, or are -1 for no change.
func setIDs(t *py.Thread, kind string, set func() error, ids ...int) error {
	if slices.Min(ids) < -1 {
		return t.Errorf(py.OverflowError, "%s is less than minimum", kind)
	} else if slices.Max(ids) >= math.MaxUint32 {
		return t.Errorf(py.OverflowError, "%s is greater than maximum", kind)
	}
	return pyio.Failure(t, set())
}

//krait:func posix.setuid(uid, /)
func setUID(t *py.Thread, id int) error {
	return setIDs(t, "uid", func() error { return syscall.Setuid(id) }, id)
}

//krait:func posix.seteuid(euid, /)
func setEUID(t *py.Thread, id int) error {
	return setIDs(t, "uid", func() error { return syscall.Seteuid(id) }, id)
}

//krait:func posix.setreuid(ruid, euid, /)
func setREUID(t *py.Thread, real, effective int) error {
	return setIDs(t, "uid", func() error { return syscall.Setreuid(real, effective) }, real, effective)
}

//krait:func posix.setgid(gid, /)
func setGID(t *py.Thread, id int) error {
	return setIDs(t, "gid", func() error { return syscall.Setgid(id) }, id)
}

//krait:func posix.setegid(egid, /)
func setEGID(t *py.Thread, id int) error {
	return setIDs(t, "gid", func() error { return syscall.Setegid(id) }, id)
}

//krait:func posix.setregid(rgid, egid, /)
func setREGID(t *py.Thread, real, effective int) error {
	return setIDs(t, "gid", func() error { return syscall.Setregid(real, effective) }, real, effective)
}

//krait:func posix.setgroups(groups, /)
func setGroups(t *py.Thread, groups py.Value) error {
	ids, err := numbers[int](t, groups)
	if err == nil {
		err = syscall.Setgroups(ids)
	}
	return pyio.Failure(t, err)
}

//krait:func posix.chroot(path)
func chroot(t *py.Thread, v py.Value) error {
	return withPath(t, v, py.None, "chroot", false, func(p path) error { return syscall.Chroot(p.name) })
}
