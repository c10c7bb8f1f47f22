package locale

import (
	"strconv"
	"strings"

	"github.com/ebitengine/purego"

	"github.com/krait-lang/krait/libm"
	py "github.com/krait-lang/krait/objects"
)

// items yields the constants of nl_langinfo with glibc's numbers.
func items(yield func(name string, item int) bool) {
	for _, run := range [...]struct {
		first  int
		names  string // of consecutive items
		series int    // if not zero, the name is a prefix that is numbered up to this
	}{
		{14, "CODESET", 0}, {0x10000, "RADIXCHAR THOUSEP", 0}, {0x4000f, "CRNCYSTR", 0}, {0x50000, "YESEXPR NOEXPR", 0},
		{0x20000, "ABDAY_", 7}, {0x20007, "DAY_", 7}, {0x2000e, "ABMON_", 12}, {0x2001a, "MON_", 12},
		{0x20026, "AM_STR PM_STR D_T_FMT D_FMT T_FMT T_FMT_AMPM ERA", 0}, {0x2002e, "ERA_D_FMT ALT_DIGITS ERA_D_T_FMT ERA_T_FMT", 0},
	} {
		names := strings.Fields(run.names)
		for n := range run.series {
			names = append(names[:n], run.names+strconv.Itoa(n+1))
		}
		for i, name := range names {
			if !yield(name, run.first+i) {
				return
			}
		}
	}
}

func addItems(m *py.Module) {
	for name, item := range items {
		m.Add(name, py.Int(item))
	}
}

// langInfo takes only known items, because for some others glibc returns no string.
//
//krait:func _locale.nl_langinfo(key, /)
func langInfo(t *py.Thread, key int) (*py.Str, error) {
	for _, item := range items {
		if item == key {
			var query func(item int) string
			purego.RegisterLibFunc(&query, libm.Library(), "nl_langinfo")
			return py.FSDecode(query(item)), nil
		}
	}
	return nil, t.Errorf(py.ValueError, "unsupported langinfo constant")
}
