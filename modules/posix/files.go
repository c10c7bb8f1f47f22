package posix

import (
	"math"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

func statValue(st *unix.Stat_t) py.Value {
	items := []py.Value{
		py.Int(int(st.Mode)), py.Uint(st.Ino), py.Int(int64(st.Dev)), py.Int(int(st.Nlink)), py.Int(int(st.Uid)), py.Int(int(st.Gid)), py.Int(st.Size),
		16: py.Int(int(st.Blksize)), py.Int(st.Blocks), py.Int(int64(st.Rdev)),
	}
	for i, when := range [...]unix.Timespec{st.Atim, st.Mtim, st.Ctim} {
		items[7+i] = py.Int(when.Sec)
		items[10+i] = py.Float(float64(when.Sec) + float64(1e-9*float64(when.Nsec)))
		items[13+i] = py.IntAdd(py.IntMul(py.Int(when.Sec), py.Int(int(1e9))), py.Int(when.Nsec))
	}
	return py.NewStructSeq(statResult, items...)
}

func statAs(t *py.Thread, v, dirFD py.Value, function string, follow bool) (py.Value, error) {
	var st unix.Stat_t
	err := withPath(t, v, dirFD, function, function != "lstat", func(p path) error {
		if p.fd >= 0 {
			return unix.Fstat(p.fd, &st)
		}
		return unix.Fstatat(p.dir, p.name, &st, noFollow(follow))
	})
	return statValue(&st), err
}

//krait:func posix.stat(path, *, dir_fd=None, follow_symlinks=True)
func stat(t *py.Thread, v, dirFD py.Value, follow bool) (py.Value, error) {
	return statAs(t, v, dirFD, "stat", follow)
}

//krait:func posix.lstat(path, *, dir_fd=None)
func lstat(t *py.Thread, v, dirFD py.Value) (py.Value, error) {
	return statAs(t, v, dirFD, "lstat", false)
}

//krait:func posix.fstat(fd)
func fstat(t *py.Thread, fd int) (py.Value, error) {
	var st unix.Stat_t
	err := unix.Fstat(fd, &st)
	return statValue(&st), pyio.Failure(t, err)
}

//krait:func posix.statvfs(path)
func statVFS(t *py.Thread, v py.Value) (py.Value, error) {
	var st unix.Statfs_t
	err := withPath(t, v, py.None, "statvfs", true, func(p path) error {
		if p.fd >= 0 {
			return unix.Fstatfs(p.fd, &st)
		}
		return unix.Statfs(p.name, &st)
	})
	return py.NewStructSeq(statVFSResult, py.Int(int(st.Bsize)), py.Int(int(st.Bsize)), py.Uint(st.Blocks), py.Uint(st.Bfree), py.Uint(st.Bavail),
		py.Uint(st.Files), py.Uint(st.Ffree), py.Uint(st.Ffree), py.Int(int(st.Flags)), py.Int(unix.NAME_MAX),
		py.Uint(uint64(uint32(st.Fsid.Val[0]))|uint64(st.Fsid.Val[1])<<32)), err
}

//krait:func posix.access(path, mode, *, dir_fd=None, effective_ids=False, follow_symlinks=True)
func access(t *py.Thread, v py.Value, mode int, dirFD py.Value, effective, follow bool) (allowed bool, err error) {
	flags := noFollow(follow)
	if effective {
		flags |= unix.AT_EACCESS
	}
	err = withPath(t, v, dirFD, "access", false, func(p path) error {
		allowed = unix.Faccessat(p.dir, p.name, uint32(mode), flags) == nil
		return nil
	})
	return allowed, err
}

//krait:func posix.chmod(path, mode, *, dir_fd=None, follow_symlinks=True)
func chmod(t *py.Thread, v py.Value, mode int, dirFD py.Value, follow bool) error {
	err := withPath(t, v, dirFD, "chmod", true, func(p path) error {
		if p.fd >= 0 {
			return unix.Fchmod(p.fd, uint32(mode))
		}
		return unix.Fchmodat(p.dir, p.name, uint32(mode), noFollow(follow))
	})
	if e, ok := err.(*py.Exception); ok && !follow && e.Field("errno") == py.Int(int(unix.EOPNOTSUPP)) {
		return t.Errorf(py.NotImplementedError, "chmod: follow_symlinks unavailable on this platform")
	}
	return err
}

//krait:func posix.chown(path, uid, gid, *, dir_fd=None, follow_symlinks=True)
func chown(t *py.Thread, v py.Value, uid, gid int, dirFD py.Value, follow bool) error {
	return withPath(t, v, dirFD, "chown", true, func(p path) error {
		if p.fd >= 0 {
			return unix.Fchown(p.fd, uid, gid)
		}
		return unix.Fchownat(p.dir, p.name, uid, gid, noFollow(follow))
	})
}

//krait:func posix.utime(path, times=None, *, ns=?, dir_fd=None, follow_symlinks=True)
func utime(t *py.Thread, v, seconds, nanoseconds, dirFD py.Value, follow bool) error {
	var stamps []unix.Timespec
	if !seconds.IsNone() && !nanoseconds.IsZero() {
		return t.Errorf(py.ValueError, "utime: you may specify either 'times' or 'ns' but not both")
	}
	if given := nanoseconds.Or(seconds); !given.IsNone() {
		pair, ok := py.As[py.Tuple](given, py.TupleType)
		if !ok || pair.N != 2 {
			return t.Errorf(py.TypeError, "utime: 'times' must be either a tuple of two ints or None")
		}
		for _, item := range pair.Items() {
			stamp, err := timespec(t, item, nanoseconds.IsZero())
			if err != nil {
				return err
			}
			stamps = append(stamps, stamp)
		}
	}
	return withPath(t, v, dirFD, "utime", false, func(p path) error {
		return unix.UtimesNanoAt(p.dir, p.name, stamps, noFollow(follow))
	})
}

func timespec(t *py.Thread, v py.Value, inSeconds bool) (unix.Timespec, error) {
	if !inSeconds {
		ns, err := t.AsInt64(v)
		return unix.NsecToTimespec(ns), err
	}
	x, err := t.AsFloat(v)
	whole := math.Floor(x)
	return unix.Timespec{Sec: int64(whole), Nsec: int64((x - whole) * 1e9)}, err
}

//krait:func posix.truncate(path, length)
func truncate(t *py.Thread, v py.Value, length int64) error {
	return withPath(t, v, py.None, "truncate", true, func(p path) error {
		if p.fd >= 0 {
			return unix.Ftruncate(p.fd, length)
		}
		return unix.Truncate(p.name, length)
	})
}

//krait:func posix.mkdir(path, mode=511, *, dir_fd=None)
func mkdir(t *py.Thread, v py.Value, mode int, dirFD py.Value) error {
	return withPath(t, v, dirFD, "mkdir", false, func(p path) error { return unix.Mkdirat(p.dir, p.name, uint32(mode)) })
}

//krait:func posix.rmdir(path, *, dir_fd=None)
func rmdir(t *py.Thread, v, dirFD py.Value) error {
	return withPath(t, v, dirFD, "rmdir", false, func(p path) error { return unix.Unlinkat(p.dir, p.name, unix.AT_REMOVEDIR) })
}

//krait:func posix.unlink(path, *, dir_fd=None)
//krait:func posix.remove(path, *, dir_fd=None)
func unlink(t *py.Thread, v, dirFD py.Value) error {
	return withPath(t, v, dirFD, "unlink", false, func(p path) error { return unix.Unlinkat(p.dir, p.name, 0) })
}

//krait:func posix.rename(src, dst, *, src_dir_fd=None, dst_dir_fd=None)
//krait:func posix.replace(src, dst, *, src_dir_fd=None, dst_dir_fd=None)
func rename(t *py.Thread, src, dst, srcDirFD, dstDirFD py.Value) error {
	return withPaths(t, src, dst, srcDirFD, dstDirFD, "rename", func(src, dst path) error {
		return unix.Renameat(src.dir, src.name, dst.dir, dst.name)
	})
}

//krait:func posix.link(src, dst, *, src_dir_fd=None, dst_dir_fd=None, follow_symlinks=True)
func link(t *py.Thread, src, dst, srcDirFD, dstDirFD py.Value, follow bool) error {
	flags := 0
	if follow {
		flags = unix.AT_SYMLINK_FOLLOW
	}
	return withPaths(t, src, dst, srcDirFD, dstDirFD, "link", func(src, dst path) error {
		return unix.Linkat(src.dir, src.name, dst.dir, dst.name, flags)
	})
}

//krait:func posix.symlink(src, dst, target_is_directory=False, *, dir_fd=None)
func symlink(t *py.Thread, src, dst py.Value, _ bool, dirFD py.Value) error {
	return withPaths(t, src, dst, py.None, dirFD, "symlink", func(src, dst path) error {
		return unix.Symlinkat(src.name, dst.dir, dst.name)
	})
}

//krait:func posix.readlink(path, *, dir_fd=None)
func readlink(t *py.Thread, v, dirFD py.Value) (py.Value, error) {
	var target [unix.PathMax]byte
	var source path
	var n int
	err := withPath(t, v, dirFD, "readlink", false, func(p path) (err error) {
		source = p
		n, err = unix.Readlinkat(p.dir, p.name, target[:])
		return err
	})
	if err != nil {
		return py.Value{}, err
	}
	return source.like(string(target[:n])), nil
}

//krait:func posix.chdir(path)
func chdir(t *py.Thread, v py.Value) error {
	return withPath(t, v, py.None, "chdir", true, func(p path) error {
		if p.fd >= 0 {
			return unix.Fchdir(p.fd)
		}
		return unix.Chdir(p.name)
	})
}

//krait:func posix.getcwdb()
func getcwdb(t *py.Thread) ([]byte, error) {
	dir, err := unix.Getwd()
	return []byte(dir), pyio.Failure(t, err)
}

//krait:func posix.getcwd()
func getcwd(t *py.Thread) (*py.Str, error) {
	dir, err := getcwdb(t)
	return py.FSDecode(string(dir)), err
}

//krait:func posix.umask(mask, /)
func umask(mask int) int { return unix.Umask(mask) }
