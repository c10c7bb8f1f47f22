// Package time is Python's time module.
package time

import (
	"math"
	"runtime"
	"time"

	"golang.org/x/sys/unix"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Module is time.
//
//krait:module time
var Module = &py.ModuleDef{Name: "time", Doc: "Clocks, sleeping and calendar time.", Init: initModule}

func initModule(t *py.Thread, m *py.Module) error {
	for name, id := range map[string]int{
		"CLOCK_REALTIME": unix.CLOCK_REALTIME, "CLOCK_MONOTONIC": unix.CLOCK_MONOTONIC, "CLOCK_MONOTONIC_RAW": unix.CLOCK_MONOTONIC_RAW,
		"CLOCK_PROCESS_CPUTIME_ID": unix.CLOCK_PROCESS_CPUTIME_ID, "CLOCK_THREAD_CPUTIME_ID": unix.CLOCK_THREAD_CPUTIME_ID,
	} {
		m.Add(name, py.Int(id))
	}
	addHostConstants(m)
	m.Add("struct_time", py.NewStructSeqType("time.struct_time", 9, "tm_year", "tm_mon", "tm_mday", "tm_hour",
		"tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst", "tm_zone", "tm_gmtoff").Value())
	m.Add("_STRUCT_TM_ITEMS", py.Int(11))
	loadZone(m)
	return nil
}

func seconds(ns int64) float64 { return float64(ns) / 1e9 }

//krait:func time.time_ns()
func timeNS() int64 { return time.Now().UnixNano() }

//krait:func time.time()
func now() float64 { return seconds(timeNS()) }

// origin ties Go's monotonic clock, which needs no system call, to the system's.
var origin struct {
	time time.Time
	ns   int64
}

//krait:func time.monotonic_ns()
//krait:func time.perf_counter_ns()
func monotonicNS() int64 {
	if origin.ns == 0 {
		origin.ns, origin.time = readClock(unix.CLOCK_MONOTONIC), time.Now()
	}
	return origin.ns + int64(time.Since(origin.time))
}

//krait:func time.monotonic()
//krait:func time.perf_counter()
func monotonic() float64 { return seconds(monotonicNS()) }

// readClock reads a clock that every supported system has.
func readClock(id int32) int64 {
	var ts unix.Timespec
	_ = unix.ClockGettime(id, &ts)
	return ts.Nano()
}

//krait:func time.process_time_ns()
func processTimeNS() int64 { return readClock(unix.CLOCK_PROCESS_CPUTIME_ID) }

//krait:func time.process_time()
func processTime() float64 { return seconds(processTimeNS()) }

// A thread's clock means something only if its goroutine stays on one system
// thread, so the first reading pins it there.
//
//krait:func time.thread_time_ns()
func threadTimeNS() int64 {
	runtime.LockOSThread()
	return readClock(unix.CLOCK_THREAD_CPUTIME_ID)
}

//krait:func time.thread_time()
func threadTime() float64 { return seconds(threadTimeNS()) }

//krait:func time.clock_gettime_ns(clk_id, /)
func clockGettimeNS(t *py.Thread, id int) (int64, error) {
	var ts unix.Timespec
	if err := unix.ClockGettime(int32(id), &ts); err != nil {
		return 0, t.OSError(err)
	}
	return ts.Nano(), nil
}

//krait:func time.clock_gettime(clk_id, /)
func clockGettime(t *py.Thread, id int) (float64, error) {
	ns, err := clockGettimeNS(t, id)
	return seconds(ns), err
}

//krait:func time.get_clock_info(name, /)
func getClockInfo(t *py.Thread, name string) (py.Value, error) {
	clock, ok := map[string]string{
		"time": "REALTIME", "monotonic": "MONOTONIC", "perf_counter": "MONOTONIC",
		"process_time": "PROCESS_CPUTIME_ID", "thread_time": "THREAD_CPUTIME_ID",
	}[name]
	if !ok {
		return py.Value{}, t.Errorf(py.ValueError, "unknown clock")
	}
	info := py.NewDict()
	info.SetString("implementation", py.String("clock_gettime(CLOCK_"+clock+")"))
	info.SetString("monotonic", py.Bool(name != "time"))
	info.SetString("adjustable", py.Bool(name == "time"))
	info.SetString("resolution", py.Float(1e-9))
	return py.NewNamespace(info), nil
}

// AsSeconds converts a duration or a timestamp.
func AsSeconds(t *py.Thread, v py.Value) (float64, error) {
	if !py.IsFloatLike(v) {
		if !py.HasIndex(v) {
			return 0, t.Errorf(py.TypeError, "'%s' object cannot be interpreted as an integer or float", v.Type().Name)
		}
		n, err := t.AsClampedInt(v)
		return float64(n), err
	}
	x := py.Unbox(v).Float()
	if math.IsNaN(x) {
		return 0, t.Errorf(py.ValueError, "Invalid value NaN (not a number)")
	}
	return x, nil
}

//krait:func time.sleep(object, /)
func sleep(t *py.Thread, v py.Value) error {
	length, err := AsSeconds(t, v)
	switch {
	case err != nil:
		return err
	case math.Abs(length)*1e9 >= math.MaxInt64:
		return t.Errorf(py.OverflowError, "timestamp out of range for C PyTime_t")
	case length < 0:
		return t.Errorf(py.ValueError, "sleep length must be non-negative")
	}
	if pyio.FlushOwed(t); length >= pyio.FlushDelay.Seconds() {
		pyio.FlushFiles(t)
	}
	_, err = vm.ThreadOf(t).Wait(nil, time.Duration(math.Ceil(length*1e9)))
	return err
}
