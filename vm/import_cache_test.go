package vm

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/compiler"
	"github.com/krait-lang/krait/syntax"
)

func TestCacheThatOthersCanWriteIsIgnored(t *testing.T) {
	code, err := compiler.CompileSource(syntax.Exec, compiler.Options{Source: "x = 1"})
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "m.kbc")
	writeCache(path, []byte("key"), code)
	cached, _ := readCache(path, []byte("key"), "m.py")
	assert.NotNil(t, cached)
	for _, mode := range []os.FileMode{0o664, 0o646} {
		require.NoError(t, os.Chmod(path, mode))
		cached, _ = readCache(path, []byte("key"), "m.py")
		assert.Nil(t, cached)
	}
}
