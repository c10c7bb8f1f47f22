package bytecode

import (
	"bytes"
	"flag"
	"fmt"
	"go/format"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite table_gen.go")

func TestGeneratedConstants(t *testing.T) {
	var b bytes.Buffer
	b.WriteString("// Code generated from table.go by go generate. DO NOT EDIT.\n\npackage bytecode\n\n// The opcodes.\nconst (\n")
	for i, op := range Ops {
		fmt.Fprintf(&b, "%s Op = %d // %s\n", op.Name, i, op.Doc)
	}
	b.WriteString(")\n\n// The intrinsics.\nconst (\n")
	for i, in := range Intrinsics {
		fmt.Fprintf(&b, "%s IntrinsicID = %d // %s\n", in.Name, i, in.Doc)
	}
	b.WriteString(")\n")
	want, err := format.Source(b.Bytes())
	require.NoError(t, err)
	if *update {
		require.NoError(t, os.WriteFile("table_gen.go", want, 0o644))
	}
	got, err := os.ReadFile("table_gen.go")
	require.NoError(t, err)
	require.Equal(t, string(want), string(got), "run go generate ./bytecode")
}
