// Package posix is the native part of module os.
package posix

import (
	"os"
	"strings"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
)

// Module is posix.
//
//krait:module posix
var Module = &py.ModuleDef{Name: "posix", Doc: "The system calls behind module os.", Init: initModule}

type constant struct {
	name  string
	value int
}

func addConstants(m *py.Module, constants []constant) {
	for _, c := range constants {
		m.Add(c.name, py.Int(c.value))
	}
}

var constants = [...]constant{
	{"F_OK", unix.F_OK}, {"R_OK", unix.R_OK}, {"W_OK", unix.W_OK},
	{"X_OK", unix.X_OK}, {"O_RDONLY", unix.O_RDONLY}, {"O_WRONLY", unix.O_WRONLY},
	{"O_RDWR", unix.O_RDWR}, {"O_ACCMODE", unix.O_ACCMODE}, {"O_APPEND", unix.O_APPEND},
	{"O_ASYNC", unix.O_ASYNC}, {"O_CLOEXEC", unix.O_CLOEXEC}, {"O_CREAT", unix.O_CREAT},
	{"O_DIRECTORY", unix.O_DIRECTORY}, {"O_DSYNC", unix.O_DSYNC}, {"O_EXCL", unix.O_EXCL},
	{"O_NDELAY", unix.O_NDELAY}, {"O_NOCTTY", unix.O_NOCTTY}, {"O_NOFOLLOW", unix.O_NOFOLLOW},
	{"O_NONBLOCK", unix.O_NONBLOCK}, {"O_SYNC", unix.O_SYNC}, {"O_TRUNC", unix.O_TRUNC},
	{"SEEK_DATA", unix.SEEK_DATA}, {"SEEK_HOLE", unix.SEEK_HOLE}, {"WNOHANG", unix.WNOHANG},
	{"WUNTRACED", unix.WUNTRACED}, {"WCONTINUED", unix.WCONTINUED}, {"PRIO_PROCESS", unix.PRIO_PROCESS},
	{"PRIO_PGRP", unix.PRIO_PGRP}, {"PRIO_USER", unix.PRIO_USER},
	{"F_ULOCK", unlock}, {"F_LOCK", lock}, {"F_TLOCK", tryLock}, {"F_TEST", testLock},
	{"EX_OK", 0}, {"EX_USAGE", 64}, {"EX_DATAERR", 65}, {"EX_NOINPUT", 66}, {"EX_NOUSER", 67}, {"EX_NOHOST", 68},
	{"EX_UNAVAILABLE", 69}, {"EX_SOFTWARE", 70}, {"EX_OSERR", 71}, {"EX_OSFILE", 72}, {"EX_CANTCREAT", 73},
	{"EX_IOERR", 74}, {"EX_TEMPFAIL", 75}, {"EX_PROTOCOL", 76}, {"EX_NOPERM", 77}, {"EX_CONFIG", 78},
}

var statResult, statVFSResult, terminalSize, timesResult, unameResult *py.Type

func initModule(_ *py.Thread, m *py.Module) error {
	addConstants(m, constants[:])
	initHost(m)
	if statResult == nil {
		statResult = py.NewStructSeqType("os.stat_result", 10, "st_mode", "st_ino", "st_dev", "st_nlink", "st_uid", "st_gid", "st_size", "", "", "",
			"st_atime", "st_mtime", "st_ctime", "st_atime_ns", "st_mtime_ns", "st_ctime_ns", "st_blksize", "st_blocks", "st_rdev")
		statVFSResult = py.NewStructSeqType("os.statvfs_result", 10, "f_bsize", "f_frsize", "f_blocks", "f_bfree", "f_bavail", "f_files", "f_ffree", "f_favail", "f_flag", "f_namemax", "f_fsid")
		terminalSize = py.NewStructSeqType("os.terminal_size", 2, "columns", "lines")
		timesResult = py.NewStructSeqType("posix.times_result", 5, "user", "system", "children_user", "children_system", "elapsed")
		unameResult = py.NewStructSeqType("posix.uname_result", 5, "sysname", "nodename", "release", "version", "machine")
	}
	m.AddTypes(statResult, statVFSResult, terminalSize, timesResult, unameResult, dirEntryType)
	m.Add("error", py.OSError.Value())
	return nil
}

//krait:func posix._environ()
func environ(t *py.Thread) (*py.Dict, error) {
	d := py.NewDict()
	for _, entry := range os.Environ() {
		if name, value, ok := strings.Cut(entry, "="); ok {
			if err := d.Set(t, py.NewBytes([]byte(name)), py.NewBytes([]byte(value))); err != nil {
				return nil, err
			}
		}
	}
	return d, nil
}

//krait:func posix.putenv(name, value, /)
func putenv(t *py.Thread, name, value py.Value) error {
	texts, err := fsPaths(t, py.NewTuple(name, value).Value())
	if err != nil {
		return err
	} else if strings.Contains(texts[0], "=") {
		return t.Errorf(py.ValueError, "illegal environment variable name")
	}
	return pyio.Failure(t, unix.Setenv(texts[0], texts[1]))
}

//krait:func posix.unsetenv(name, /)
func unsetenv(t *py.Thread, name py.Value) error {
	text, err := t.FSPath(name)
	if err == nil && (text == "" || strings.Contains(text, "=")) {
		err = unix.EINVAL
	} else if err == nil {
		err = unix.Unsetenv(text)
	}
	return pyio.Failure(t, err)
}
