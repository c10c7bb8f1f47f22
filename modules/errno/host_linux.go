package errno

import (
	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

func addHostConstants(m *py.Module) {
	m.Add("EDEADLOCK", py.Int(int(unix.EDEADLOCK)))
	m.Add("EUCLEAN", py.Int(int(unix.EUCLEAN)))
}
