package pyio

import (
	"errors"
	"os"
	"slices"
	"time"
	"weak"

	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

// CPython flushes and closes a file the moment it is dropped. Here a stream
// with unwritten data is kept alive on a list instead, and flushed before
// anything could look for that data: an open, a stat, a new process, the exit.
// In case the process is killed, that is also done FlushDelay after a write.
// The descriptor of a dropped file is closed once the collector has found it.
// Like descriptors, these tables belong to the process.
var (
	unflushed  []*listing
	owners     = map[int]weak.Pointer[FileIO]{}
	nextSweep  = 64 // the number of owners at which dead ones are looked for
	flushIsDue bool
)

// FlushDelay is how long what has been written to a file may stay in its buffer.
const FlushDelay = 2 * time.Second

// A listing is a stream's place among the unflushed.
type listing struct {
	listed bool
	// named is set for a file that was opened by name. Flushing anything else
	// early could block, or reorder standard output.
	named bool
	// standard is set for sys.stdout and sys.stderr, and wraps for text over a stream written in Python.
	standard, wraps bool
	flush           func(t *py.Thread) error // nil once the stream is closed
}

// noteWrite notes that the stream has new unwritten data.
func (l *listing) noteWrite(t *py.Thread) {
	if l.enlist(); l.named && !flushIsDue {
		flushSoon(t.Interp.Runtime)
	}
}

func flushSoon(rt py.Runtime) {
	flushIsDue = true
	time.AfterFunc(FlushDelay, func() {
		rt.Later(func(t *py.Thread) {
			flushIsDue = false
			FlushFiles(t)
		})
	})
}

func (l *listing) enlist() {
	if !l.listed && l.flush != nil {
		l.listed = true
		unflushed = append(unflushed, l)
	}
}

// delist notes that the stream will never need flushing again.
func (l *listing) delist() {
	if l.listed {
		unflushed = slices.DeleteFunc(unflushed, func(other *listing) bool { return other == l })
	}
	l.listed, l.flush = false, nil
}

// flushListed flushes the streams that want selects. Those that fail stay
// listed, and keep their data, unless there is a report function.
func flushListed(t *py.Thread, want func(*listing) bool, report func(error)) {
	list := unflushed
	unflushed = nil
	for _, l := range list {
		l.listed = false
		if l.flush == nil {
			continue
		}
		if !want(l) {
			l.enlist()
		} else if err := l.flush(t); err != nil && report != nil {
			report(err)
		} else if err != nil {
			l.enlist()
		}
	}
}

// FlushFiles writes out what has been written to files that are not closed.
func FlushFiles(t *py.Thread) {
	if FlushOwed(t); len(unflushed) > 0 {
		flushListed(t, func(l *listing) bool { return l.named }, nil)
	}
}

// FlushAll writes out every stream at exit. Failures of the standard streams are
// for the caller to report.
func FlushAll(t *py.Thread) {
	FlushOwed(t)
	flushListed(t, func(l *listing) bool { return !l.standard }, func(err error) {
		t.Unraisable(err, "Exception ignored while finalizing file", py.Value{})
	})
	flushListed(t, func(*listing) bool { return true }, nil)
}

// FlushWrappers hands the text of unclosed streams to the streams under them, such
// as a GzipFile, before those are finalized.
func FlushWrappers(t *py.Thread) {
	flushListed(t, func(l *listing) bool { return l.wraps }, nil)
}

// finalizeWriters runs before a file is read. If a binary stream is still writing
// to it, a dropped object such as a GzipFile may have its end to write.
func finalizeWriters(t *py.Thread, reader *FileIO) {
	for _, owner := range owners {
		if f := owner.Value(); f != nil && f.writable && !f.underText && f.identity == reader.identity {
			if FlushWrappers(t); py.AnyFinalizers() {
				t.CollectGarbage()
				FlushFiles(t)
			}
			return
		}
	}
}

// own records that f will close its descriptor.
func own(f *FileIO) {
	if len(owners) >= nextSweep {
		CloseDropped()
	}
	owners[f.fd] = weak.Make(f)
}

// Disown records that fd has been closed, so that its number may be used again.
func Disown(fd int) { delete(owners, fd) }

// CloseDropped closes the descriptors of the files that have been collected.
func CloseDropped() {
	for fd, owner := range owners {
		if owner.Value() == nil {
			delete(owners, fd)
			_ = unix.Close(fd) // nobody is left to tell
		}
	}
	nextSweep = 2*len(owners) + 64
}

// WithDescriptors is Syscall for a call that makes descriptors. If there are
// none left, it closes those of dropped files and sockets and tries again.
func WithDescriptors(t *py.Thread, f func() error) error {
	err := Syscall(t, f)
	if errors.Is(err, unix.EMFILE) || errors.Is(err, unix.ENFILE) {
		FlushFiles(t)
		t.CollectGarbage()
		CloseDropped()
		err = Syscall(t, f)
	}
	return err
}

// ReadFile returns the contents of a file, with all that the program has written to it.
func ReadFile(t *py.Thread, name string) (data []byte, err error) {
	FlushFiles(t)
	err = WithDescriptors(t, func() (err error) {
		data, err = os.ReadFile(name)
		return err
	})
	return data, Failure(t, err, py.String(name))
}
