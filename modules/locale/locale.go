// Package locale is module _locale. The locales are the C library's, as they are for CPython.
package locale

import (
	"runtime"
	"slices"
	"strings"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"

	"github.com/krait-lang/krait/libm"
	py "github.com/krait-lang/krait/objects"
)

// Module is _locale.
//
//krait:module _locale
var Module = &py.ModuleDef{Name: "_locale", Doc: "The native part of module locale.", Init: initModule}

// conventions is the start of C's struct lconv.
type conventions struct {
	texts   [len(textNames)]*byte
	numbers [len(numberNames)]uint8
}

var (
	textNames = [...]string{
		"decimal_point", "thousands_sep", "grouping", "int_curr_symbol", "currency_symbol",
		"mon_decimal_point", "mon_thousands_sep", "mon_grouping", "positive_sign", "negative_sign",
	}
	numberNames = [...]string{
		"int_frac_digits", "frac_digits", "p_cs_precedes", "p_sep_by_space", "n_cs_precedes", "n_sep_by_space", "p_sign_posn", "n_sign_posn",
	}
)

// charMax marks a convention that a locale lacks, and the end of grouping.
const charMax = 127

var libc struct {
	setlocale  func(category int32, name *byte) *byte
	localeconv func() *conventions
	strcoll    func(a, b string) int32
	strxfrm    func(key []byte, s string, size int) int
}

func initModule(t *py.Thread, m *py.Module) error {
	purego.RegisterLibFunc(&libc.setlocale, libm.Library(), "setlocale")
	purego.RegisterLibFunc(&libc.localeconv, libm.Library(), "localeconv")
	purego.RegisterLibFunc(&libc.strcoll, libm.Library(), "strcoll")
	purego.RegisterLibFunc(&libc.strxfrm, libm.Library(), "strxfrm")
	categories := []string{"LC_CTYPE", "LC_NUMERIC", "LC_TIME", "LC_COLLATE", "LC_MONETARY", "LC_MESSAGES", "LC_ALL"}
	if runtime.GOOS == "darwin" {
		categories = []string{"LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MONETARY", "LC_NUMERIC", "LC_TIME", "LC_MESSAGES"}
	}
	for i, name := range categories {
		m.Add(name, py.Int(i))
	}
	addItems(m)
	m.Add("CHAR_MAX", py.Int(charMax))
	libc.setlocale(int32(slices.Index(categories, "LC_CTYPE")), new(byte)) // as CPython does when it starts
	class, err := t.NewClass("locale.Error", py.ExceptionType)
	if err == nil {
		m.AddTypes(class)
	}
	return err
}

func text(p *byte) *py.Str { return py.FSDecode(unix.BytePtrToString(p)) }

//krait:func _locale.setlocale(category, locale=None, /)
func setLocale(t *py.Thread, category int, name *py.Str) (*py.Str, error) {
	var request *byte
	if name != nil {
		request = &append([]byte(name.S), 0)[0]
	}
	result := libc.setlocale(int32(category), request)
	if result == nil {
		class, err := t.ImportAttr("_locale", "Error")
		if err != nil {
			return nil, err
		}
		return nil, t.Errorf(py.Cast[py.Type](class), "unsupported locale setting")
	}
	current, c := text(result), libc.localeconv()
	t.Interp.Numerals = &py.Numerals{Point: text(c.texts[0]).S, Separator: text(c.texts[1]).S, Groups: unix.BytePtrToString(c.texts[2])}
	return current, nil
}

//krait:func _locale.localeconv()
func localeConv() *py.Dict {
	c, d := libc.localeconv(), py.NewDict()
	for i, name := range textNames {
		if strings.HasSuffix(name, "grouping") {
			d.SetString(name, groups(unix.BytePtrToString(c.texts[i])).Value())
		} else {
			d.SetString(name, text(c.texts[i]).Value())
		}
	}
	for i, name := range numberNames {
		d.SetString(name, py.Int(int(min(c.numbers[i], charMax))))
	}
	return d
}

// groups lists the sizes of groups of digits. A final 0 repeats the size before it.
func groups(sizes string) *py.List {
	list := py.NewList()
	if sizes == "" {
		return list
	}
	for _, size := range []byte(sizes + "\x00") {
		if list.Append(py.Int(int(min(size, charMax)))); size >= charMax {
			break
		}
	}
	return list
}

//krait:func _locale.strcoll(os1, os2, /)
func collate(t *py.Thread, a, b string) (int, error) {
	if err := checkText(t, a+b); err != nil {
		return 0, err
	}
	return int(libc.strcoll(a, b)), nil
}

// checkText refuses what a C string cannot hold.
func checkText(t *py.Thread, s string) error {
	if strings.Contains(s, "\x00") {
		return t.Errorf(py.ValueError, "embedded null character")
	}
	return nil
}

//krait:func _locale.strxfrm(string, /)
func sortKey(t *py.Thread, s string) (*py.Str, error) {
	if err := checkText(t, s); err != nil {
		return nil, err
	}
	key := make([]byte, libc.strxfrm(nil, s, 0)+1)
	key = key[:libc.strxfrm(key, s, len(key))]
	if string(key) == s {
		return py.NewStr(s), nil
	}
	return py.Latin1Str(key), nil
}
