package posix

// The settings that the C library reports.

import (
	"strconv"
	"strings"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"

	"github.com/krait-lang/krait/libm"
	py "github.com/krait-lang/krait/objects"
)

// settings yields the entries of a table of NAME=number.
func settings(table string) func(yield func(string, int) bool) {
	return func(yield func(string, int) bool) {
		for entry := range strings.FieldsSeq(table) {
			name, digits, _ := strings.Cut(entry, "=")
			if n, _ := strconv.Atoi(digits); !yield(name, n) {
				return
			}
		}
	}
}

// Return the dicts sysconf_names, pathconf_names and confstr_names.
//
//krait:func posix._configuration_names()
func configurationNames() *py.Tuple {
	var dicts []py.Value
	for _, table := range [...]string{sysconfNames, pathconfNames, confstrNames} {
		d := py.NewDict()
		for name, n := range settings(table) {
			d.SetString(name, py.Int(n))
		}
		dicts = append(dicts, d.Value())
	}
	return py.NewTuple(dicts...)
}

// setting converts the name or the number of a setting.
func setting(t *py.Thread, table string, v py.Value) (int, error) {
	wanted, isName := py.AsStr(v)
	if !isName && !py.IsIntLike(v) {
		return 0, t.Errorf(py.TypeError, "configuration names must be strings or integers")
	}
	for name, n := range settings(table) {
		if isName && name == wanted.S || py.Unbox(v) == py.Int(n) {
			return n, nil
		}
	}
	if isName {
		return 0, t.Errorf(py.ValueError, "unrecognized configuration name")
	}
	return 0, t.OSError(unix.EINVAL)
}

// libc returns a function of the C library, whose type is F.
func libc[F any](name string) (f F) {
	purego.RegisterLibFunc(&f, libm.Library(), name)
	return f
}

//krait:func posix.sysconf(name, /)
func sysconf(t *py.Thread, name py.Value) (int, error) {
	n, err := setting(t, sysconfNames, name)
	if err != nil {
		return 0, err
	}
	return libc[func(int) int]("sysconf")(n), nil
}

//krait:func posix.pathconf(path, name)
//krait:func posix.fpathconf(fd, name, /)
func pathconf(t *py.Thread, file, name py.Value) (value int, err error) {
	n, err := setting(t, pathconfNames, name)
	if err != nil {
		return 0, err
	}
	// C answers -1 both for no limit and for a failure, so stat finds the failures.
	err = withPath(t, file, py.None, "pathconf", true, func(p path) error {
		var st unix.Stat_t
		if p.fd >= 0 {
			value = libc[func(int, int) int]("fpathconf")(p.fd, n)
			return unix.Fstat(p.fd, &st)
		}
		value = libc[func(string, int) int]("pathconf")(p.name, n)
		return unix.Stat(p.name, &st)
	})
	return value, err
}

//krait:func posix.confstr(name, /)
func confstr(t *py.Thread, name py.Value) (*py.Str, error) {
	n, err := setting(t, confstrNames, name)
	if err != nil {
		return nil, err
	}
	text := make([]byte, unix.PathMax)
	if libc[func(int, []byte, int) int]("confstr")(n, text, len(text)) == 0 {
		return nil, nil
	}
	return py.FSDecode(unix.ByteSliceToString(text)), nil
}
