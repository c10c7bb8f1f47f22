package syntax

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type parseCase struct {
	source, want string
	mode         Mode
}

// loadCases reads the files that testdata/record.py describes.
func loadCases(t testing.TB) (cases []parseCase) {
	paths, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		mode, _, _ := strings.Cut(filepath.Base(path), "_")
		for text := range strings.SplitSeq(strings.Trim(string(data), "\n"), "\n\n") {
			source, want, _ := strings.Cut(text, "\n=> ")
			cases = append(cases, parseCase{
				source: source + "\n",
				want:   strings.ReplaceAll(want, "\n=> ", "\n"),
				mode:   map[string]Mode{"exec": Exec, "eval": Eval, "single": Single}[mode],
			})
		}
	}
	require.NotEmpty(t, cases)
	return cases
}

func TestParseMatchesCPython(t *testing.T) {
	for _, c := range loadCases(t) {
		assert.Equal(t, c.want, outcome(c.source, c.mode), c.source)
	}
}

func TestLineEndings(t *testing.T) {
	const source = "if a:\n\tb = '''c\nd''' \\\n  'e'\n"
	for _, ending := range []string{"\r\n", "\r"} {
		assert.Equal(t, outcome(source, Exec), outcome(strings.ReplaceAll(source, "\n", ending), Exec))
	}
}

func TestIncomplete(t *testing.T) {
	for source, want := range map[string]bool{
		"if a:\n": true, "f(a,\n": true, "'''a\n": true, "a + \\\n": true, "try:\n  a\n": true, "@a\n": true,
		"a +\n": false, "'a\n": false, "f(a b\n)\n": false, "if a:\nb\n": false,
	} {
		_, _, err := Parse("", source, Single)
		var e *Error
		require.ErrorAs(t, err, &e, source)
		assert.Equal(t, want, e.Incomplete, source)
	}
}

func TestDeepNestingIsAnError(t *testing.T) {
	for _, unit := range []string{"-", "not ", "(", "[a if ", "lambda: ", "a if b else ", "a ** ", "f'{", "a ", "(a b ", "{a: b, "} {
		for _, n := range []int{150, 100_000} {
			_, _, err := Parse("", strings.Repeat(unit, n)+"$", Exec)
			assert.Error(t, err, unit)
		}
	}
}

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"\xef\xbb\xbfa\r\n":                      "a\n",
		"# coding: latin-1\n'\xe9'":              "# coding: latin-1\n'é'",
		"#!python\n# fileencoding=Latin_1\n\xe9": "#!python\n# fileencoding=Latin_1\né",
		"a # coding: none\n":                     "a # coding: none\n",
	} {
		text, err := Decode("f", []byte(data))
		require.NoError(t, err)
		assert.Equal(t, want, text)
	}
	for data, want := range map[string]string{
		"a\n'\xe9'":                    `Non-UTF-8 code starting with '\xe9' in file f on line 2`,
		"\xef\xbb\xbf# coding: cp1252": "encoding problem: cp1252 with BOM",
		"# coding: none":               "unknown encoding: none",
	} {
		_, err := Decode("f", []byte(data))
		assert.ErrorContains(t, err, want)
	}
}

// FuzzParse checks that any text yields either a tree or an Error.
func FuzzParse(f *testing.F) {
	for _, c := range loadCases(f) {
		f.Add(c.source, uint8(c.mode))
	}
	f.Fuzz(func(t *testing.T, source string, mode uint8) {
		root, _, err := Parse("", source, Mode(mode%3))
		if _, failed := errors.AsType[*Error](err); failed == (root != nil) {
			t.Fatalf("tree %v, error %v", root, err)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	data, err := os.ReadFile("testdata/record.py")
	require.NoError(b, err)
	source := string(data)
	b.SetBytes(int64(len(source)))
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := Parse("", source, Exec); err != nil {
			b.Fatal(err)
		}
	}
}
