package compiler

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

var update = flag.Bool("update", false, "rewrite testdata/listings.txt")

// checkCases runs the paragraphs of a file, each "program => result", through
// result, and returns the file as it would be if they all passed.
func checkCases(t *testing.T, path string, result func(src string) string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	paragraphs := strings.Split(strings.TrimSuffix(string(data), "\n"), "\n\n")
	for i, p := range paragraphs[1:] {
		src, want, ok := strings.Cut(p, "=> ")
		require.True(t, ok, p)
		got := result(src)
		if paragraphs[i+1] = src + "=> " + got; !*update {
			assert.Equal(t, want, got, src)
		}
	}
	return strings.Join(paragraphs, "\n\n") + "\n"
}

func compile(t *testing.T, src string, opts Options) *bc.Code {
	opts.Source = src
	code, err := CompileSource(syntax.Exec, opts)
	require.NoError(t, err, src)
	require.NoError(t, bc.Verify(code), src)
	return code
}

func TestListings(t *testing.T) {
	const path = "testdata/listings.txt"
	text := checkCases(t, path, func(src string) string {
		f := compile(t, src, Options{}).Consts[0].(*bc.Code)
		listing, _, _ := strings.Cut(bc.Disassemble(f)+"\n", "\n\n")
		return listing
	})
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
}

func TestErrors(t *testing.T) {
	checkCases(t, "testdata/errors.txt", func(src string) string {
		_, err := CompileSource(syntax.Exec, Options{Source: src, Warn: func(w syntax.Warning) error { return w.AsError }})
		var e *syntax.Error
		require.ErrorAs(t, err, &e, src)
		return fmt.Sprintf("%d:%d-%d:%d %s", e.Line, e.Offset, e.EndLine, e.EndOffset, e.Msg)
	})
}

func TestOptions(t *testing.T) {
	const src = "'the doc'\nassert check()\nx: hint = __debug__\n"
	for _, c := range []struct {
		opts       Options
		has, lacks []string
	}{
		{Options{}, []string{"the doc", "check", "True", "__annotate__"}, nil},
		{Options{Optimize: 1}, []string{"the doc", "False"}, []string{"check"}},
		{Options{Optimize: 2}, nil, []string{"the doc"}},
		{Options{OmitAnnotations: true}, []string{"StoreName True, x"}, []string{"hint", "annota"}},
		{Options{Flags: bc.FutureAnnotations}, []string{`"hint"`}, []string{"__annotate__"}},
	} {
		listing := bc.Disassemble(compile(t, src, c.opts))
		for _, s := range c.has {
			assert.Contains(t, listing, s)
		}
		for _, s := range c.lacks {
			assert.NotContains(t, listing, s)
		}
	}
}

func TestLongDisplaysKeepFramesSmall(t *testing.T) {
	items := strings.Repeat("f(x), ", 5000)
	src := fmt.Sprintf("[%s]\n(%s)\n{%s}\n{%s}\n", items, items, items, strings.Repeat("x: f(x), ", 5000))
	assert.Less(t, compile(t, src, Options{}).NumRegs, int32(2*maxDisplayRegs))
}

// Every Python file of the project compiles to valid code that survives the cache.
func TestProjectSources(t *testing.T) {
	for _, root := range []string{"../modules/lib", "../tests/compiler", "../bench"} {
		require.NoError(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".py" {
				return err
			}
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			code := compile(t, string(data), Options{Filename: path})
			loaded, err := bc.Unmarshal(bc.Marshal(code), path)
			require.NoError(t, err, path)
			assert.Equal(t, bc.Disassemble(code), bc.Disassemble(loaded), path)
			return nil
		}))
	}
}

// Whatever parses either is rejected or compiles to valid code.
func FuzzCompile(f *testing.F) {
	for _, path := range []string{"testdata/errors.txt", "testdata/listings.txt"} {
		data, err := os.ReadFile(path)
		require.NoError(f, err)
		for p := range strings.SplitSeq(string(data), "\n\n") {
			src, _, _ := strings.Cut(p, "=> ")
			f.Add(src)
		}
	}
	f.Fuzz(func(t *testing.T, src string) {
		if code, err := CompileSource(syntax.Exec, Options{Source: src}); err == nil {
			require.NoError(t, bc.Verify(code))
		}
	})
}
