// Package errno is module errno.
package errno

import (
	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

// Module is errno.
//
//krait:module errno
var Module = &py.ModuleDef{Name: "errno", Doc: "The system's error numbers.", Init: initModule}

func initModule(t *py.Thread, m *py.Module) error {
	m.Add("EWOULDBLOCK", py.Int(int(unix.EWOULDBLOCK)))
	m.Add("EOPNOTSUPP", py.Int(int(unix.EOPNOTSUPP)))
	m.Add("ENOTSUP", py.Int(int(unix.ENOTSUP)))
	addHostConstants(m)
	names := py.NewDict()
	for code := range 256 {
		if name := unix.ErrnoName(unix.Errno(code)); name != "" {
			m.Add(name, py.Int(code))
			if err := names.Set(t, py.Int(code), py.String(name)); err != nil {
				return err
			}
		}
	}
	m.Add("errorcode", names.Value())
	return nil
}
