package builtins

import py "github.com/krait-lang/krait/objects"

// helper is one of the names that CPython's module site adds for interactive use.
type helper struct {
	py.Header
	name, text string
}

//krait:type helper
var helperType = &py.Type{Name: "_sitebuiltins._Helper"}

func addSiteHelpers(m *py.Module) {
	for _, h := range []helper{
		{name: "quit", text: "Use quit() or Ctrl-D (i.e. EOF) to exit"},
		{name: "exit", text: "Use exit() or Ctrl-D (i.e. EOF) to exit"},
		{name: "copyright", text: "Copyright the krait authors."},
		{name: "credits", text: "krait implements the language that the Python community designed."},
		{name: "license", text: "krait's terms come with its source."},
		{name: "help", text: "Type help() for interactive help, or help(object) for help about object."},
	} {
		h.Type = helperType
		m.Add(h.name, h.Value())
	}
}

//krait:slot _Helper.Repr
func (h *helper) repr() string { return h.text }

//krait:slot _Helper.Call
func (h *helper) call(t *py.Thread, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
	switch h.name {
	case "quit", "exit":
		if len(args) == 0 {
			args = []py.Value{py.None}
		}
		return py.Value{}, t.Raise(py.SystemExit, args...)
	case "help":
		help, err := t.ImportAttr("pydoc", "help")
		if err != nil {
			return py.Value{}, err
		}
		return t.CallKw(help, args, kwnames)
	}
	return py.None, printValues(t, []py.Value{h.Value()}, py.None, py.None, py.None, false)
}
