package vm

import (
	"fmt"
	"slices"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

func plural(n int) string {
	if n == 1 {
		return ""
	}
	return "s"
}

func (t *Thread) unexpectedKeyword(fn *Function, keyword py.Value, kwnames *py.Tuple) error {
	code := fn.Proc.Code
	var positionalOnly, candidates []string
	for i, local := range code.Locals[:code.ArgCount+code.KwOnlyCount] {
		if i >= int(code.PosOnlyCount) {
			candidates = append(candidates, local.Name)
		} else if slices.ContainsFunc(kwnames.Items(), func(k py.Value) bool { return t.text(k) == local.Name }) {
			positionalOnly = append(positionalOnly, local.Name)
		}
	}
	if len(positionalOnly) > 0 {
		return t.Errorf(py.TypeError, "%s() got some positional-only arguments passed as keyword arguments: '%s'", fn.QualName(), strings.Join(positionalOnly, ", "))
	}
	hint := ""
	if near := py.Suggest(t.text(keyword), candidates); near != "" {
		hint = ". Did you mean '" + near + "'?"
	}
	return t.Errorf(py.TypeError, "%s() got an unexpected keyword argument '%s'%s", fn.QualName(), t.text(keyword), hint)
}

func (t *Thread) tooManyArguments(fn *Function, given int, keywordOnly []Source) error {
	argc := int(fn.Proc.Code.ArgCount)
	takes := fmt.Sprintf("%d positional argument%s", argc, plural(argc))
	if n := fn.Defaults.Len(); n > 0 {
		takes = fmt.Sprintf("from %d to %d positional arguments", argc-n, argc)
	}
	keywords := 0
	for _, src := range keywordOnly {
		if src.Kind == FromArgument {
			keywords++
		}
	}
	got := fmt.Sprintf("%d were", given)
	if keywords > 0 {
		got = fmt.Sprintf("%d positional argument%s (and %d keyword-only argument%s) were", given, plural(given), keywords, plural(keywords))
	} else if given == 1 {
		got = "1 was"
	}
	return t.Errorf(py.TypeError, "%s() takes %s but %s given", fn.QualName(), takes, got)
}

// missingArguments reports the missing positional arguments, or else the keyword-only ones.
func (t *Thread) missingArguments(fn *Function, params []Source) error {
	kind := "keyword-only"
	if slices.Contains(params, Source{Kind: unfilled}) {
		kind, params = "positional", params[:fn.Proc.Code.ArgCount]
	}
	var names []string
	for i, src := range params {
		if src.Kind == unfilled || src.Kind == FromKwDefault && fn.KwDefault(i).IsZero() {
			names = append(names, py.QuoteStr(fn.Proc.Code.Locals[i].Name))
		}
	}
	n := len(names)
	list := strings.Join(names, " and ")
	if n > 2 {
		list = strings.Join(names[:n-1], ", ") + ", and " + names[n-1]
	}
	return t.Errorf(py.TypeError, "%s() missing %d required %s argument%s: %s", fn.QualName(), n, kind, plural(n), list)
}
