package vm

// A cache file is a key line, a checksum, a byte for usesOf, and marshalled bytecode.
// The key names the build and the version of the source. Any mismatch is a miss,
// and a failure to write is ignored, so the cache changes nothing but speed.

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// CacheTag is sys.implementation.cache_tag.
const CacheTag = "krait-314"

// LoadSource returns the code of a module's source file.
func (t *Thread) LoadSource(filename string) (*Code, error) {
	vm := t.VM
	var data []byte
	var err error
	if !IsEmbedded(filename) { // the build identifies embedded source
		if data, err = vm.Config.ReadFile(&t.Thread, filename); err != nil {
			return nil, err
		}
	}
	path := vm.cachePath(filename)
	key := fmt.Appendf(nil, "%s %d %d %x\n", vm.Config.BuildID, vm.Config.Optimize, len(data), crc32.ChecksumIEEE(data))
	if compiled, uses := readCache(path, key, filename); compiled != nil {
		return NewCode(compiled), t.prepareFor(uses)
	}
	if IsEmbedded(filename) {
		if data, err = vm.ReadFile(filename); err != nil {
			return nil, t.OSError(err, py.String(filename))
		}
	}
	src, err := t.DecodeSource(filename, data)
	if err != nil {
		return nil, err
	}
	code, err := t.Compile(src, CompileOptions{Filename: filename, Optimize: vm.Config.Optimize})
	if err == nil && path != "" && (vm.isInstalled(filename) || vm.Sys.GetString("dont_write_bytecode").Bits == 0) {
		writeCache(path, key, code.Code)
	}
	return code, err
}

// isInstalled reports whether a file belongs to the standard library or to an installed
// package. Those are cached in the user's cache directory: their own may be read-only,
// and a file left there would keep an uninstalled package importable.
func (vm *VM) isInstalled(filename string) bool {
	return IsEmbedded(filename) || vm.isBorrowed(filename) ||
		filepath.IsAbs(filename) && (strings.Contains(filename, "/site-packages/") || strings.Contains(filename, "/dist-packages/"))
}

// cachePath returns the cache file of a source file, or "".
func (vm *VM) cachePath(filename string) string {
	config := &vm.Config
	suffix := "." + CacheTag + ".kbc"
	if config.Optimize > 0 {
		suffix = fmt.Sprintf(".%s.opt-%d.kbc", CacheTag, config.Optimize)
	}
	name := strings.TrimSuffix(filepath.Clean(filename), ".py") + suffix
	switch {
	case config.BuildID == "":
		return ""
	case !vm.isInstalled(filename) && config.PycachePrefix != "":
		return filepath.Join(config.PycachePrefix, filepath.Join("/", name))
	case !vm.isInstalled(filename):
		dir, _ := filepath.Split(filename) // see Absolute
		return dir + "__pycache__/" + filepath.Base(name)
	case config.CacheDir == "":
		return ""
	}
	return filepath.Join(config.CacheDir, strings.TrimPrefix(name, LibraryDir))
}

// readTrusted reads a file that nobody but this user and root can have written.
func readTrusted(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if owner := int(info.Sys().(*syscall.Stat_t).Uid); owner != 0 && owner != os.Geteuid() || info.Mode()&0o022 != 0 {
		return nil, fs.ErrPermission
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}

func readCache(path string, key []byte, filename string) (compiled *bc.Code, uses int) {
	data, err := readTrusted(path)
	data, current := bytes.CutPrefix(data, key)
	if err != nil || !current || len(data) < 5 || binary.LittleEndian.Uint32(data) != crc32.ChecksumIEEE(data[4:]) {
		return nil, 0
	}
	compiled, _ = bc.UnmarshalLazily(data[5:], filename) // nil is a miss
	return compiled, int(data[4])
}

func writeCache(path string, key []byte, compiled *bc.Code) {
	if dir, _ := filepath.Split(path); os.MkdirAll(dir, 0o777) != nil {
		return
	}
	payload := append([]byte{byte(usesOf(compiled))}, bc.Marshal(compiled)...)
	data := append(binary.LittleEndian.AppendUint32(key, crc32.ChecksumIEEE(payload)), payload...)
	temporary := fmt.Sprintf("%s.%d", path, os.Getpid())
	if os.WriteFile(temporary, data, 0o644) != nil || os.Rename(temporary, path) != nil {
		_ = os.Remove(temporary)
	}
}
