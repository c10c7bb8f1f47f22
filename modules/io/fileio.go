package pyio

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

// FileIO is a stream over a file descriptor.
type FileIO struct {
	IOBase
	fd                                     int // -1 when closed
	readable, writable, appending, created bool
	closeFD, named                         bool
	underText                              bool
	identity                               [2]uint64 // the device and the inode
	blockSize, size                        int       // when the file was opened
}

//krait:type FileIO
var fileType = &py.Type{Name: "_io.FileIO", Base: rawBaseType, Flags: streamFlags, Doc: "An unbuffered binary file."}

//krait:new FileIO(*args, **kwargs)
func fileNew(typ *py.Type, _ []py.Value, _ *py.Tuple) *FileIO {
	f := py.Alloc[FileIO](typ)
	f.fd, f.closeFD = -1, true
	return f
}

//krait:init FileIO(file, mode='r', closefd=True, opener=None)
func fileInit(t *py.Thread, f *FileIO, file py.Value, mode string, closeFD bool, opener py.Value) error {
	if err := f.closeDescriptor(t); err != nil {
		return err
	}
	*f = FileIO{IOBase: IOBase{Header: f.Header, dict: f.dict}, fd: -1, closeFD: closeFD}
	flags, err := f.setMode(t, mode)
	if err != nil {
		return err
	}
	fd, err := f.obtain(t, file, flags, opener)
	if err != nil {
		return err
	}
	var stat unix.Stat_t
	if err = unix.Fstat(fd, &stat); err != nil {
		err = t.OSError(err)
	} else if stat.Mode&unix.S_IFMT == unix.S_IFDIR {
		err = t.OSError(unix.EISDIR, file)
	} else {
		err = t.SetAttr(f.Value(), py.Intern("name"), file)
	}
	if err != nil {
		if f.named {
			_ = unix.Close(fd)
		}
		return err
	}
	f.fd, f.blockSize, f.size = fd, int(stat.Blksize), int(stat.Size)
	f.named = stat.Mode&unix.S_IFMT == unix.S_IFREG && fd > 2
	if f.identity = [2]uint64{uint64(stat.Dev), stat.Ino}; f.named && !f.writable {
		finalizeWriters(t, f)
	}
	if closeFD {
		own(f)
	}
	if f.appending {
		_, _ = unix.Seek(fd, 0, io.SeekEnd) // a pipe has no end
	}
	return nil
}

// setMode returns the flags of open(2) for a mode.
func (f *FileIO) setMode(t *py.Thread, mode string) (flags int, err error) {
	if strings.Trim(mode, "rwxab+") != "" {
		return 0, t.Errorf(py.ValueError, "invalid mode: %s", mode)
	}
	kind := strings.NewReplacer("b", "", "+", "").Replace(mode)
	if len(kind) != 1 || strings.Count(mode, "+") > 1 {
		return 0, t.Errorf(py.ValueError, "Must have exactly one of create/read/write/append mode and at most one plus")
	}
	both := strings.Contains(mode, "+")
	f.readable, f.writable, f.appending, f.created = both || kind == "r", both || kind != "r", kind == "a", kind == "x"
	switch kind {
	case "w":
		flags = unix.O_CREAT | unix.O_TRUNC
	case "x":
		flags = unix.O_CREAT | unix.O_EXCL
	case "a":
		flags = unix.O_CREAT | unix.O_APPEND
	}
	if both {
		flags |= unix.O_RDWR
	} else if f.writable {
		flags |= unix.O_WRONLY
	}
	return flags | unix.O_CLOEXEC, nil
}

// obtain returns the descriptor that file is, or opens the file that it names.
func (f *FileIO) obtain(t *py.Thread, file py.Value, flags int, opener py.Value) (int, error) {
	if file.IsBool() {
		if err := t.Warn(py.RuntimeWarning, "bool is used as a file descriptor"); err != nil {
			return 0, err
		}
	}
	if py.HasIndex(file) {
		fd, err := t.AsClampedInt(file)
		if math.MinInt32 <= fd && fd < 0 {
			return 0, t.Errorf(py.ValueError, "negative file descriptor")
		} else if fd == int(int32(fd)) {
			return fd, err
		}
	}
	path, err := t.FSPath(file)
	if err != nil {
		return 0, err
	} else if !f.closeFD {
		return 0, t.Errorf(py.ValueError, "Cannot use closefd=False with file name")
	}
	f.named = true
	if opener.IsNone() {
		fd, err := OpenFD(t, unix.AT_FDCWD, path, flags, 0o666)
		return fd, Failure(t, err, file)
	}
	result, err := t.Call(opener, file, py.Int(flags))
	if err != nil {
		return 0, err
	} else if !py.IsIntLike(result) {
		return 0, t.Errorf(py.TypeError, "expected integer from opener")
	}
	fd, err := t.AsInt(result)
	if fd < 0 {
		return 0, t.Errorf(py.ValueError, "opener returned %d", fd)
	}
	unix.CloseOnExec(fd)
	return fd, err
}

func (f *FileIO) closeDescriptor(t *py.Thread) error {
	fd := f.fd
	if f.fd = -1; fd < 0 || !f.closeFD {
		return nil
	}
	Disown(fd)
	return Failure(t, unix.Close(fd))
}

//krait:method FileIO.close()
func fileClose(t *py.Thread, f *FileIO) error {
	return chain(baseClose(t, &f.IOBase), f.closeDescriptor(t))
}

// check raises unless the file is open and able to do what is named.
func (f *FileIO) check(t *py.Thread, able bool, what string) error {
	switch {
	case f.fd < 0:
		return t.Errorf(py.ValueError, "I/O operation on closed file")
	case !able:
		return unsupported(t, "File not open for "+what)
	}
	return nil
}

func (f *FileIO) checkOpen(t *py.Thread) error { return f.check(t, true, "") }

// transferred turns EAGAIN into the count -1.
func transferred(t *py.Thread, n int, err error) (int, error) {
	if err == unix.EAGAIN {
		return -1, nil
	}
	return n, Failure(t, err)
}

func countOrNone(n int, err error) (py.Value, error) {
	if n < 0 {
		return py.None, err
	}
	return py.Int(n), err
}

// read returns -1 if nothing is ready.
func (f *FileIO) read(t *py.Thread, b []byte) (int, error) {
	if err := f.check(t, f.readable, "reading"); err != nil {
		return 0, err
	}
	n, err := ReadFD(t, f.fd, b)
	return transferred(t, n, err)
}

// write returns -1 if there is no room.
func (f *FileIO) write(t *py.Thread, b []byte) (int, error) {
	if err := f.check(t, f.writable, "writing"); err != nil {
		return 0, err
	}
	n, err := WriteFD(t, f.fd, b)
	return transferred(t, n, err)
}

//krait:method FileIO.readinto(buffer, /)
func fileReadInto(t *py.Thread, f *FileIO, buffer py.Value) (py.Value, error) {
	b, err := t.AsWritable(buffer, "readinto")
	if err != nil {
		return py.Value{}, err
	}
	return countOrNone(f.read(t, b))
}

//krait:method FileIO.write(b, /)
func fileWrite(t *py.Thread, f *FileIO, b []byte) (py.Value, error) {
	return countOrNone(f.write(t, b))
}

//krait:method FileIO.read(size=-1, /)
func fileRead(t *py.Thread, f *FileIO, sizeValue py.Value) (py.Value, error) {
	size, err := optionalSize(t, sizeValue)
	if err == nil {
		err = t.CheckSize(max(0, size), 1)
	}
	if err != nil {
		return py.Value{}, err
	} else if size < 0 {
		return fileReadAll(t, f)
	}
	b := make([]byte, size)
	n, err := f.read(t, b)
	return bytesOrNone(Fit(b[:max(0, n)]), n >= 0, err)
}

// Fit returns b without keeping a much larger array alive.
func Fit(b []byte) []byte {
	if len(b) < cap(b)/2 {
		return slices.Clone(b)
	}
	return b
}

//krait:method FileIO.readall()
func fileReadAll(t *py.Thread, f *FileIO) (py.Value, error) {
	position, _ := unix.Seek(f.fd, 0, io.SeekCurrent)
	b := make([]byte, 0, max(0, f.size-int(position))+1)
	for {
		if len(b) == cap(b) {
			b = py.Grow(b, max(len(b)/2, 8<<10))
		}
		n, err := f.read(t, b[len(b):cap(b)])
		if err != nil || n <= 0 {
			return bytesOrNone(Fit(b), n == 0, err)
		}
		b = b[:len(b)+n]
	}
}

//krait:method FileIO.seek(pos, whence=0, /)
func fileSeek(t *py.Thread, f *FileIO, offset int64, whence int) (int64, error) {
	if err := f.checkOpen(t); err != nil {
		return 0, err
	}
	position, err := unix.Seek(f.fd, offset, whence)
	return position, Failure(t, err)
}

//krait:method FileIO.tell()
func fileTell(t *py.Thread, f *FileIO) (int64, error) { return fileSeek(t, f, 0, io.SeekCurrent) }

//krait:method FileIO.truncate(size=None, /)
func fileTruncate(t *py.Thread, f *FileIO, sizeValue py.Value) (size int64, err error) {
	if err := f.check(t, f.writable, "writing"); err != nil {
		return 0, err
	}
	if sizeValue.IsNone() {
		size, err = fileTell(t, f)
	} else {
		size, err = t.AsInt64(sizeValue)
	}
	if err != nil {
		return 0, err
	}
	f.size = 0
	return size, Failure(t, unix.Ftruncate(f.fd, size))
}

//krait:method FileIO.fileno()
func fileFileno(t *py.Thread, f *FileIO) (int, error) { return f.fd, f.checkOpen(t) }

//krait:method FileIO.readable()
func fileReadable(t *py.Thread, f *FileIO) (bool, error) { return f.readable, f.checkOpen(t) }

//krait:method FileIO.writable()
func fileWritable(t *py.Thread, f *FileIO) (bool, error) { return f.writable, f.checkOpen(t) }

//krait:method FileIO.seekable()
func fileSeekable(t *py.Thread, f *FileIO) (bool, error) {
	_, err := unix.Seek(f.fd, 0, io.SeekCurrent)
	return err == nil, f.checkOpen(t)
}

//krait:method FileIO.isatty()
func fileIsatty(t *py.Thread, f *FileIO) (bool, error) { return IsTerminal(f.fd), f.checkOpen(t) }

//krait:getter FileIO.closed
func fileClosed(f *FileIO) bool { return f.fd < 0 }

//krait:getter FileIO.closefd
func fileCloseFD(f *FileIO) bool { return f.closeFD }

//krait:getter FileIO._blksize
func fileBlockSize(f *FileIO) int {
	if f.blockSize > 1 {
		return f.blockSize
	}
	return defaultBufferSize
}

//krait:getter FileIO.mode
func fileMode(f *FileIO) string {
	mode := "wb"
	switch {
	case f.created:
		mode = "xb"
	case f.appending:
		mode = "ab"
	case f.readable:
		mode = "rb"
	}
	if f.readable && f.writable {
		mode += "+"
	}
	return mode
}

//krait:slot FileIO.Repr
func fileRepr(t *py.Thread, f *FileIO) (string, error) {
	if f.fd < 0 {
		return "<" + f.Type.Name + " [closed]>", nil
	}
	s, err := reprAttrs(t, f.Value(), "name", "mode", "closefd")
	if !strings.Contains(s, " name=") {
		s = strings.Replace(s, " ", fmt.Sprintf(" fd=%d ", f.fd), 1)
	}
	return s, err
}
