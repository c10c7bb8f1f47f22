package time

// Broken-down time and the local zone.

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"strings"
	"syscall"
	"time"

	py "github.com/krait-lang/krait/objects"
)

// local is the zone of the process, as of the last call of tzset.
var local = time.UTC

func loadZone(m *py.Module) {
	local = systemZone()
	year := time.Now().Year()
	winterName, winter := time.Date(year, time.January, 1, 0, 0, 0, 0, local).Zone()
	summerName, summer := time.Date(year, time.July, 1, 0, 0, 0, 0, local).Zone()
	if summer < winter {
		winterName, winter, summerName, summer = summerName, summer, winterName, winter
	}
	m.Add("timezone", py.Int(-winter))
	m.Add("altzone", py.Int(-summer))
	m.Add("daylight", py.Int(min(summer-winter, 1)))
	m.Add("tzname", py.NewTuple(py.String(winterName), py.String(summerName)).Value())
}

// systemZone reads TZ, which names a zone, a file or a POSIX rule. Go's own
// local zone knows no rules and is read only once.
func systemZone() *time.Location {
	name, set := os.LookupEnv("TZ")
	if name = strings.TrimPrefix(name, ":"); !set {
		name = "/etc/localtime"
	}
	var data []byte
	if strings.HasPrefix(name, "/") {
		data, _ = os.ReadFile(name) // without the file, the zone is UTC
	} else if zone, err := time.LoadLocation(name); err == nil {
		return zone
	} else {
		// A zone file with one type, no transitions, and the rule as its footer.
		block := bytes.Join([][]byte{[]byte("TZif2"), make([]byte, 31), {0, 0, 0, 1, 0, 0, 0, 4}, make([]byte, 6), []byte("UTC\x00")}, nil)
		data = fmt.Appendf(nil, "%s%[1]s\n%s\n", block, name)
	}
	if zone, err := time.LoadLocationFromTZData(name, data); err == nil {
		return zone
	}
	return time.UTC
}

//krait:func time.tzset()
func tzset(t *py.Thread) error {
	m, err := t.Interp.Runtime.Import(t, "time")
	if module, ok := py.As[py.Module](m, py.ModuleType); err == nil && ok {
		loadZone(module)
	}
	return err
}

// fields is broken-down time. They are as in struct_time, but need not agree with each other.
type fields struct {
	year, month, day, hour, minute, second, weekday, yearday, dst int
	zone                                                          string
	offset                                                        int
}

func fieldsOf(at time.Time) fields {
	f := fields{
		year: at.Year(), month: int(at.Month()), day: at.Day(), hour: at.Hour(), minute: at.Minute(), second: at.Second(),
		weekday: (int(at.Weekday()) + 6) % 7, yearday: at.YearDay(),
	}
	if f.zone, f.offset = at.Zone(); at.IsDST() {
		f.dst = 1
	}
	return f
}

// fieldsAt breaks down a timestamp, or the present for None.
func fieldsAt(t *py.Thread, stamp py.Value, zone *time.Location) (fields, error) {
	if stamp.IsNone() {
		return fieldsOf(time.Now().In(zone)), nil
	}
	switch x, err := AsSeconds(t, stamp); {
	case err != nil:
		return fields{}, err
	case math.Abs(x) >= math.MaxInt64:
		return fields{}, t.Errorf(py.OverflowError, "timestamp out of range for platform time_t")
	case math.Abs(x) > math.MaxInt32*365.2425*86400:
		return fields{}, t.OSError(syscall.EOVERFLOW)
	default:
		return fieldsOf(time.Unix(int64(math.Floor(x)), 0).In(zone)), nil
	}
}

func structTimeAt(t *py.Thread, stamp py.Value, zone *time.Location) (py.Value, error) {
	f, err := fieldsAt(t, stamp, zone)
	if err != nil {
		return py.Value{}, err
	}
	typ, err := t.ImportAttr("time", "struct_time")
	if err != nil {
		return py.Value{}, err
	}
	return t.Call(typ, py.NewTuple(py.Int(f.year), py.Int(f.month), py.Int(f.day), py.Int(f.hour), py.Int(f.minute),
		py.Int(f.second), py.Int(f.weekday), py.Int(f.yearday), py.Int(f.dst), py.String(f.zone), py.Int(f.offset)).Value())
}

//krait:func time.gmtime(seconds=None, /)
func gmtime(t *py.Thread, stamp py.Value) (py.Value, error) {
	return structTimeAt(t, stamp, time.FixedZone("GMT", 0))
}

//krait:func time.localtime(seconds=None, /)
func localtime(t *py.Thread, stamp py.Value) (py.Value, error) { return structTimeAt(t, stamp, local) }

// parseFields reads a tuple or a struct_time without checking its ranges.
func parseFields(t *py.Thread, v py.Value, function string) (f fields, err error) {
	tuple, ok := py.As[py.Tuple](v, py.TupleType)
	switch {
	case !ok:
		return f, t.Errorf(py.TypeError, "Tuple or struct_time argument required")
	case tuple.Len() != 9:
		return f, t.Errorf(py.TypeError, "%s(): illegal time tuple argument", function)
	}
	for i, field := range []*int{&f.year, &f.month, &f.day, &f.hour, &f.minute, &f.second, &f.weekday, &f.yearday, &f.dst} {
		switch *field, err = t.AsInt(tuple.Items()[i]); {
		case err != nil:
			return f, err
		case *field > math.MaxInt32:
			return f, t.Errorf(py.OverflowError, "signed integer is greater than maximum")
		case *field < math.MinInt32:
			return f, t.Errorf(py.OverflowError, "signed integer is less than minimum")
		}
	}
	if f.year < math.MinInt32+1900 {
		return f, t.Errorf(py.OverflowError, "year out of range")
	}
	if v.Type().Name == "time.struct_time" {
		if zone, _ := t.GetAttr(v, py.Intern("tm_zone")); !zone.IsZero() && zone.Type() == py.StrType {
			f.zone = py.Cast[py.Str](zone).S
		}
		if offset, _ := t.GetAttr(v, py.Intern("tm_gmtoff")); offset.IsInt() {
			f.offset = int(offset.Int())
		}
	}
	return f, nil
}

// fieldsToShow reads and checks an optional argument that is to be formatted.
func fieldsToShow(t *py.Thread, v py.Value, function string) (fields, error) {
	if v.IsZero() {
		return fieldsAt(t, py.None, local)
	}
	f, err := parseFields(t, v, function)
	if err != nil {
		return f, err
	}
	for _, c := range []struct {
		name         string
		value, limit int
	}{
		{"month", f.month, 12}, {"day of month", f.day, 31}, {"hour", f.hour, 23}, {"minute", f.minute, 59},
		{"seconds", f.second, 61}, {"day of week", (f.weekday + 1) % 7, 6}, {"day of year", f.yearday, 366},
	} {
		if c.value < 0 || c.value > c.limit {
			return f, t.Errorf(py.ValueError, "%s out of range", c.name)
		}
	}
	f.month, f.day, f.yearday, f.weekday = max(f.month, 1), max(f.day, 1), max(f.yearday, 1), (f.weekday+7)%7
	return f, nil
}

// instant returns the local time that f names. The dst field picks the offset, if the zone has such a one nearby.
func (f fields) instant() time.Time {
	wall := func(zone *time.Location) time.Time {
		return time.Date(f.year, time.Month(f.month), f.day, f.hour, f.minute, f.second, 0, zone)
	}
	at := wall(local)
	for _, days := range []int{0, -1, 1, -120, 120, 183} {
		if near := at.AddDate(0, 0, days); f.dst >= 0 && near.IsDST() == (f.dst > 0) {
			return wall(time.FixedZone(near.Zone())).In(local)
		}
	}
	if f.dst > 0 {
		return at.Add(-time.Hour)
	}
	return at
}

//krait:func time.mktime(tuple, /)
func mktime(t *py.Thread, v py.Value) (float64, error) {
	f, err := parseFields(t, v, "mktime")
	return float64(f.instant().Unix()), err
}

const asctimeFormat = "%a %b %e %H:%M:%S %Y"

//krait:func time.asctime(tuple=?, /)
func asctime(t *py.Thread, v py.Value) (string, error) {
	f, err := fieldsToShow(t, v, "asctime")
	if err != nil {
		return "", err
	}
	return f.format(asctimeFormat), nil
}

//krait:func time.ctime(seconds=None, /)
func ctime(t *py.Thread, stamp py.Value) (string, error) {
	f, err := fieldsAt(t, stamp, local)
	if err != nil {
		return "", err
	}
	return f.format(asctimeFormat), nil
}

//krait:func time.strftime(format, tuple=?, /)
func strftime(t *py.Thread, format string, v py.Value) (string, error) {
	f, err := fieldsToShow(t, v, "strftime")
	if err != nil {
		return "", err
	}
	return f.format(format), nil
}

//krait:func time.strptime(*args)
func strptime(t *py.Thread, args []py.Value) (py.Value, error) {
	parse, err := t.ImportAttr("_strptime", "_strptime_time")
	if err != nil {
		return py.Value{}, err
	}
	return t.Call(parse, args...)
}

// Return the local zone's offset from UTC, in seconds, at a whole POSIX time.
//
//krait:func time._local_offset(seconds, /)
func localOffset(stamp int64) int {
	_, offset := time.Unix(stamp, 0).In(local).Zone()
	return offset
}
