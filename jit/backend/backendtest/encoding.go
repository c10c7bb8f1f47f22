package backendtest

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/ir"
)

var update = flag.Bool("update", false, "record testdata/encodings.txt with GNU binutils")

// An Encoding pairs a use of an emitter with the assembly that it should amount to.
type Encoding struct {
	Emit     func(e backend.Emitter)
	Assembly string // for GNU as, with ";" between instructions
}

// Op emits in. If it has a target, that is the start of the code: the label 0.
func Op(f backend.Form, dst backend.Reg, args ...backend.Loc) func(backend.Emitter) {
	return func(e backend.Emitter) {
		in := backend.Inst{Form: f, Dst: dst, Target: e.Assembler().Here()}
		copy(in.Args[:], args)
		e.Op(&in)
	}
}

// Plain emits an operation that has neither a test nor a width.
func Plain(op ir.Op, dst backend.Reg, args ...backend.Loc) func(backend.Emitter) {
	return Op(backend.Form{Op: op, Type: op.Info().Type}, dst, args...)
}

// Lanewise emits an operation on vectors whose lanes have size bytes.
func Lanewise(op ir.Op, size int, dst backend.Reg, args ...backend.Loc) func(backend.Emitter) {
	return Op(backend.Form{Op: op, LaneSize: size}, dst, args...)
}

// Elements emits a Load or Store of elements of width w in lanes of size bytes.
func Elements(op ir.Op, w ir.Width, size int, dst backend.Reg, args ...backend.Loc) func(backend.Emitter) {
	return Op(backend.Form{Op: op, Width: w, LaneSize: size}, dst, args...)
}

// Move emits a move.
func Move(dst, src backend.Loc) func(backend.Emitter) {
	return func(e backend.Emitter) { e.Move(dst, src) }
}

// CheckEncodings compares m's code with the bytes in testdata/encodings.txt. With
// -update it first records those with the binutils for target, after a preamble.
func CheckEncodings(t *testing.T, m backend.Machine, target, preamble string, cases []Encoding) {
	path := filepath.Join("testdata", "encodings.txt")
	if *update {
		var b bytes.Buffer
		for _, c := range cases {
			fmt.Fprintf(&b, "%s\t%x\n", c.Assembly, assemble(t, target, preamble+"\n0: "+c.Assembly+"\n"))
		}
		require.NoError(t, os.WriteFile(path, b.Bytes(), 0o644))
	}
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	recorded := map[string]string{}
	for line := range strings.Lines(string(data)) {
		assembly, code, _ := strings.Cut(strings.TrimSpace(line), "\t")
		recorded[assembly] = code
	}
	for _, c := range cases {
		e := m.NewEmitter()
		c.Emit(e)
		end := e.Assembler().Here()
		text, _, err := e.Assembler().Finish()
		if assert.NoError(t, err, c.Assembly) {
			assert.Equal(t, recorded[c.Assembly], fmt.Sprintf("%x", text[:e.Assembler().Offset(end)]), c.Assembly)
		}
	}
}

func assemble(t *testing.T, target, source string) []byte {
	file := filepath.Join(t.TempDir(), "code")
	as := exec.Command(target+"-as", "-o", file)
	as.Stdin = strings.NewReader(source)
	for _, cmd := range []*exec.Cmd{as, exec.Command(target+"-objcopy", "-O", "binary", "-j", ".text", file)} {
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s%s", source, out)
	}
	code, err := os.ReadFile(file)
	require.NoError(t, err)
	return code
}
