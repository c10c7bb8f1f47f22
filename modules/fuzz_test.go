package modules

import (
	_ "embed"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

//go:embed testdata/parsers.py
var parserChecks string

type checks struct {
	*vm.Thread
	globals *py.Dict
}

// loadChecks runs parsers.py in the one interpreter that a process can have.
var loadChecks = sync.OnceValues(func() (checks, error) {
	machine := vm.New(vm.Config{Library: Library(), Path: []string{vm.LibraryDir}, MaxIntDigits: py.DefaultMaxStrDigits})
	c := checks{machine.Main, py.NewModule("parsers").Dict}
	if err := machine.Boot(); err != nil {
		return c, err
	}
	code, err := c.Compile(parserChecks, vm.CompileOptions{Filename: "parsers.py"})
	if err == nil {
		_, err = c.Exec(code, c.globals, c.globals.Value(), nil)
	}
	return c, err
})

// fuzzParser calls check_NAME of parsers.py with random bytes, starting from NAME_seeds.
func fuzzParser(f *testing.F, name string) {
	c, err := loadChecks()
	require.NoError(f, err)
	require.NoError(f, c.Each(c.globals.GetString(name+"_seeds"), func(seed py.Value) error {
		f.Add(py.Cast[py.Bytes](seed).B)
		return nil
	}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := c.Call(c.globals.GetString("check_"+name), py.NewBytes(data)); err != nil {
			t.Fatal(c.Describe(c.ExceptionOf(err)))
		}
	})
}

func FuzzJSON(f *testing.F)       { fuzzParser(f, "json") }
func FuzzStruct(f *testing.F)     { fuzzParser(f, "struct") }
func FuzzPickle(f *testing.F)     { fuzzParser(f, "pickle") }
func FuzzMarshal(f *testing.F)    { fuzzParser(f, "marshal") }
func FuzzSourceFile(f *testing.F) { fuzzParser(f, "source_file") }
