package posix

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// spawn starts a program. Go cannot fork, so this is the only way to make a
// process. Descriptor i of the child is fds[i] of the parent, or closed for -1.
//
//krait:func posix._spawn(path, argv, env, fds, *, cwd=None, new_session=False, process_group=-1, uid=-1, gid=-1, groups=None)
func spawn(t *py.Thread, program, argv, env, fds, cwd py.Value, newSession bool, group, uid, gid int, groups py.Value) (pid int, err error) {
	attr := syscall.ProcAttr{Sys: &syscall.SysProcAttr{Setsid: newSession, Setpgid: group >= 0, Pgid: max(0, group)}}
	name, args, err := command(t, program, argv, env, &attr.Env)
	if err == nil && !cwd.IsNone() {
		attr.Dir, err = t.FSPath(cwd)
	}
	if err == nil {
		attr.Files, err = numbers[uintptr](t, fds)
	}
	if err == nil && (uid >= 0 || gid >= 0 || !groups.IsNone()) {
		attr.Sys.Credential, err = credential(t, uid, gid, groups)
	}
	if err != nil {
		return 0, err
	}
	pyio.FlushFiles(t)
	err = pyio.WithDescriptors(t, func() (err error) {
		pid, err = forkExec(name, args, attr)
		return err
	})
	return pid, pyio.Failure(t, err, program)
}

// command converts a program, its arguments, and a list of "NAME=value" or None.
func command(t *py.Thread, program, argv, env py.Value, environment *[]string) (name string, args []string, err error) {
	if *environment = os.Environ(); !env.IsNone() {
		*environment, err = fsPaths(t, env)
	}
	if err == nil {
		name, err = t.FSPath(program)
	}
	if err == nil {
		args, err = fsPaths(t, argv)
	}
	return name, args, err
}

func credential(t *py.Thread, uid, gid int, groups py.Value) (c *syscall.Credential, err error) {
	c = &syscall.Credential{Uid: uint32(unix.Getuid()), Gid: uint32(unix.Getgid()), NoSetGroups: groups.IsNone()}
	if uid >= 0 {
		c.Uid = uint32(uid)
	}
	if gid >= 0 {
		c.Gid = uint32(gid)
	}
	if !groups.IsNone() {
		c.Groups, err = numbers[uint32](t, groups)
	}
	return c, err
}

func numbers[T int | uint32 | uintptr](t *py.Thread, iterable py.Value) (list []T, err error) {
	err = t.Each(iterable, func(v py.Value) error {
		n, err := t.AsInt(v)
		list = append(list, T(n))
		return err
	})
	return list, err
}

//krait:func posix._exec(path, argv, env, /)
func exec(t *py.Thread, program, argv, env py.Value) error {
	var environment []string
	name, args, err := command(t, program, argv, env, &environment)
	if err != nil {
		return err
	}
	pyio.FlushFiles(t)
	return t.OSError(unix.Exec(name, args, environment), program)
}

//krait:func posix.kill(pid, signal, /)
func kill(t *py.Thread, pid, signal int) error {
	pyio.FlushFiles(t)
	if err := unix.Kill(pid, unix.Signal(signal)); err != nil {
		return t.OSError(err)
	}
	if pid == unix.Getpid() && signal != 0 {
		// CPython runs the handler before kill returns. Go delivers through a goroutine.
		t.Interp.Runtime.Blocking(t, func() { time.Sleep(2 * time.Millisecond) })
	}
	return t.Interp.Runtime.Poll(t)
}

//krait:func posix._exit(status)
func exit(t *py.Thread, status int) {
	pyio.FlushFiles(t)
	unix.Exit(status)
}

// abort first takes SIGABRT away from Go, which would answer it with a dump of its goroutines.
//
//krait:func posix.abort()
func abort(t *py.Thread) {
	pyio.FlushFiles(t)
	libc[func(signal, handler int)]("signal")(int(unix.SIGABRT), 0)
	libc[func()]("abort")()
}

//krait:func posix.getpid()
func getpid() int { return unix.Getpid() }

//krait:func posix.getppid()
func getppid() int { return unix.Getppid() }

//krait:func posix.getuid()
func getuid() int { return unix.Getuid() }

//krait:func posix.geteuid()
func geteuid() int { return unix.Geteuid() }

//krait:func posix.getgid()
func getgid() int { return unix.Getgid() }

//krait:func posix.getegid()
func getegid() int { return unix.Getegid() }

//krait:func posix.getgroups()
func getgroups(t *py.Thread) (*py.List, error) {
	ids, err := unix.Getgroups()
	list := py.NewList()
	for _, id := range ids {
		list.Append(py.Int(id))
	}
	return list, pyio.Failure(t, err)
}

//krait:func posix.getpgid(pid)
func getpgid(t *py.Thread, pid int) (int, error) {
	group, err := unix.Getpgid(pid)
	return group, pyio.Failure(t, err)
}

//krait:func posix.setpgid(pid, pgrp, /)
func setpgid(t *py.Thread, pid, group int) error { return pyio.Failure(t, unix.Setpgid(pid, group)) }

//krait:func posix.getsid(pid, /)
func getsid(t *py.Thread, pid int) (int, error) {
	session, err := unix.Getsid(pid)
	return session, pyio.Failure(t, err)
}

//krait:func posix.setsid()
func setsid(t *py.Thread) error {
	_, err := unix.Setsid()
	return pyio.Failure(t, err)
}
