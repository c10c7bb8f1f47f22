package tests

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Every row of the breadth benchmark runs, and every builtin and method has a row.
func TestBreadthRows(t *testing.T) {
	if os.Getenv("KRAIT_TEST_EMULATOR") != "" {
		t.Skip("krait cannot start itself under an emulator")
	}
	t.Parallel()
	folder, err := filepath.Abs("../bench/breadth")
	require.NoError(t, err)
	files, err := filepath.Glob(filepath.Join(folder, "*.txt"))
	require.NoError(t, err)
	cmd := command(t, append([]string{filepath.Join(folder, "driver.py"), "check"}, files...)...)
	cmd.Dir = t.TempDir()
	_, stderr, status := outcome(t, cmd)
	require.Zero(t, status, stderr)
}
