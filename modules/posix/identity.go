package posix

import (
	"syscall"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// These use package syscall, which changes every thread of the process.

//krait:func posix.setuid(uid, /)
func setUID(t *py.Thread, id int) error { return pyio.Failure(t, syscall.Setuid(id)) }

//krait:func posix.seteuid(euid, /)
func setEUID(t *py.Thread, id int) error { return pyio.Failure(t, syscall.Seteuid(id)) }

//krait:func posix.setreuid(ruid, euid, /)
func setREUID(t *py.Thread, real, effective int) error {
	return pyio.Failure(t, syscall.Setreuid(real, effective))
}

//krait:func posix.setgid(gid, /)
func setGID(t *py.Thread, id int) error { return pyio.Failure(t, syscall.Setgid(id)) }

//krait:func posix.setegid(egid, /)
func setEGID(t *py.Thread, id int) error { return pyio.Failure(t, syscall.Setegid(id)) }

//krait:func posix.setregid(rgid, egid, /)
func setREGID(t *py.Thread, real, effective int) error {
	return pyio.Failure(t, syscall.Setregid(real, effective))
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
