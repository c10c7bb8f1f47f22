package time

import (
	"math"

	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

func addHostConstants(m *py.Module) {
	for name, n := range map[string]int{
		"CLOCK_BOOTTIME": unix.CLOCK_BOOTTIME, "CLOCK_TAI": unix.CLOCK_TAI,
	} {
		m.Add(name, py.Int(n))
	}
}

//krait:func time.clock_getres(clk_id, /)
func clockResolution(t *py.Thread, id int) (float64, error) {
	var ts unix.Timespec
	if err := unix.ClockGetres(int32(id), &ts); err != nil {
		return 0, t.OSError(err)
	}
	return seconds(ts.Nano()), nil
}

//krait:func time.clock_settime_ns(clk_id, time, /)
func setClockNS(t *py.Thread, id int, ns int64) error {
	ts := unix.NsecToTimespec(ns)
	if err := unix.ClockSettime(int32(id), &ts); err != nil {
		return t.OSError(err)
	}
	return nil
}

//krait:func time.clock_settime(clk_id, time, /)
func setClock(t *py.Thread, id int, when py.Value) error {
	x, err := AsSeconds(t, when)
	if err != nil {
		return err
	} else if !(math.Abs(x) < math.MaxInt64/1e9) {
		return t.Errorf(py.OverflowError, "timestamp out of range for platform time_t")
	}
	return setClockNS(t, id, int64(math.Floor(x*1e9)))
}
