package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// wrapper returns statements that bind and convert args and kwnames, call fn
// with the leading arguments first, and return its result as the given type.
func (g *generator) wrapper(sig pySignature, fn goSignature, leading []string, result string) (string, error) {
	if len(fn.params) != len(leading)+len(sig.params) {
		return "", fmt.Errorf("%s has %d parameters besides the thread, and needs %d", fn.name, len(fn.params), len(leading)+len(sig.params))
	}
	goTypes := fn.params[len(leading):]
	if sig.varArgs && sig.varKw && len(sig.named) == 0 && goTypes[1] == "*py.Tuple" {
		return returnStatement(fn, fn.call(append(leading, "args", "kwnames")), result)
	}

	var binding, conversions string
	source := "a"
	if sig.fixed() {
		source = "args"
		binding = fmt.Sprintf("if kwnames != nil || len(args) != %d {\nreturn %sdef.Mismatch(t, args, kwnames)\n}\n", sig.posOnly, zeroBeforeError(result))
	} else {
		binding = fmt.Sprintf("var a [%d]py.Value\nc := def.Bind(t, a[:], args, kwnames)\n", len(sig.named))
	}
	args, index := leading, 0
	for i, p := range sig.params {
		switch {
		case strings.HasPrefix(p.name, "**"):
			args = append(args, "c.Kwargs")
		case strings.HasPrefix(p.name, "*"):
			args = append(args, "def.Rest(args, kwnames)")
		default:
			arg, err := g.convert(goTypes[i], fmt.Sprintf("%s[%d]", source, index), index, p.value)
			if err != nil {
				return "", fmt.Errorf("parameter %s: %w", p.name, err)
			}
			if goTypes[i] != "py.Value" {
				conversions += fmt.Sprintf("p%d := %s\n", index, arg)
				arg = fmt.Sprintf("p%d", index)
			}
			args = append(args, arg)
			index++
		}
	}
	if sig.fixed() && conversions != "" {
		binding += "c := def.Converter(t)\n"
	}
	if !sig.fixed() || conversions != "" {
		conversions += checkConversions(result)
	}
	epilogue, err := returnStatement(fn, fn.call(args), result)
	return binding + conversions + epilogue, err
}

func zeroBeforeError(result string) string {
	if result == "" {
		return ""
	}
	return "py.Value{}, "
}

func checkConversions(result string) string {
	return "if c.Err != nil {\nreturn " + zeroBeforeError(result) + "c.Err\n}\n"
}

// selfArgument converts the receiver, whose type the caller has checked.
func selfArgument(fn goSignature, self string) string {
	if len(fn.params) == 0 {
		return self
	}
	switch typ := fn.params[0]; {
	case typ == "float64":
		return "py.Unbox(" + self + ").Float()"
	case typ == "string":
		return "py.Cast[py.Str](" + self + ").S"
	case strings.HasPrefix(typ, "*"):
		return "py.Cast[" + typ[1:] + "](" + self + ")"
	}
	return self
}

// scalars gives the Converter method and the zero value of each scalar type.
var scalars = map[string]struct{ method, zero string }{
	"int": {"Int", "0"}, "int64": {"Int64", "0"}, "float64": {"Float", "0"}, "complex128": {"Complex", "0"}, "bool": {"Bool", "false"},
}

// convert returns the expression that turns arg, the index'th parameter, into a goType.
func (g *generator) convert(goType, arg string, index int, value string) (string, error) {
	fallback, err := parseDefault(value)
	if err != nil {
		return "", err
	}
	if s, ok := scalars[goType]; ok {
		switch {
		case value == "None" && goType != "bool":
			return "", fmt.Errorf("a %s cannot be None", goType)
		case fallback.native == "":
			fallback.native = s.zero
		case goType == "bool" && fallback.native != "true" && fallback.native != "false":
			fallback.native = strconv.FormatBool(fallback.native != "0")
		}
		return fmt.Sprintf("c.%s(%s, %s)", s.method, arg, fallback.native), nil
	}
	if fallback.object != "" {
		arg = fmt.Sprintf("%s.Or(%s)", arg, fallback.object)
	}
	nullable := value == "None" // None converts to the zero value
	switch {
	case goType == "py.Value":
		return arg, nil
	case goType == "string":
		return fmt.Sprintf("c.String(%s, %d, %t)", arg, index, nullable), nil
	case goType == "[]byte":
		return fmt.Sprintf("c.Bytes(%s, %t)", arg, nullable), nil
	case strings.HasPrefix(goType, "*"):
		classes, err := g.typesLaidOutAs(goType[1:])
		return fmt.Sprintf("py.Cast[%s](c.Instance(%s, %d, %t, %s))", goType[1:], arg, index, nullable, classes), err
	}
	return "", fmt.Errorf("cannot convert to %s", goType)
}

// typesLaidOutAs returns an argument list of the types whose instances are the given struct.
func (g *generator) typesLaidOutAs(layout string) (list string, err error) {
	p, prefix := g.file.pkg, ""
	if name, rest, ok := strings.Cut(layout, "."); ok {
		prefix, layout = name+".", rest
		if p = g.objects; name != "py" {
			if p, err = g.loader.importPackage(g.file.importPath(name)); err != nil {
				return "", err
			}
		}
	}
	return prefix + strings.Join(p.typesLaidOutAs(layout), ", "+prefix), nil
}

// A constant is a default, as a Go scalar and as a Value. Either may be missing.
type constant struct{ native, object string }

var namedConstants = map[string]constant{
	"":            {},
	"?":           {},
	"None":        {"", "py.None"},
	"True":        {"true", "py.True"},
	"False":       {"false", "py.False"},
	"()":          {"", "py.EmptyTuple.Value()"},
	"sys.maxsize": {"math.MaxInt", "py.Int(math.MaxInt)"},
}

var quoted = regexp.MustCompile(`^(b?)['"](.*)['"]$`)

func parseDefault(text string) (constant, error) {
	if c, ok := namedConstants[text]; ok {
		return c, nil
	}
	if _, err := strconv.ParseInt(text, 0, 64); err == nil {
		return constant{text, "py.Int(" + text + ")"}, nil
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		return constant{text, "py.Float(" + text + ")"}, nil
	}
	if m := quoted.FindStringSubmatch(text); m != nil {
		literal := `"` + strings.ReplaceAll(m[2], `"`, `\"`) + `"`
		if m[1] == "b" {
			return constant{"", "py.NewBytes([]byte(" + literal + "))"}, nil
		}
		return constant{"", "py.Intern(" + literal + ").Value()"}, nil
	}
	return constant{}, fmt.Errorf("unsupported default %s", text)
}

// boxers names the function that makes a Value of each result type.
var boxers = map[string]string{
	"int": "py.Int", "int64": "py.Int", "uint64": "py.Uint", "float64": "py.Float", "complex128": "py.NewComplex",
	"bool": "py.Bool", "string": "py.String", "[]byte": "py.NewBytes",
}

// returnStatement returns code that evaluates call and returns a want and an error.
func returnStatement(fn goSignature, call, want string) (string, error) {
	box := boxers[fn.result]
	switch {
	case fn.result == want && fn.fails:
		return "return " + call + "\n", nil
	case fn.result == want && want == "":
		return call + "\nreturn nil\n", nil
	case fn.result == want:
		return "return " + call + ", nil\n", nil
	case fn.result == "string" && want == "*py.Str" && fn.fails:
		return "r, err := " + call + "\nif err != nil {\nreturn nil, err\n}\nreturn py.NewStr(r), nil\n", nil
	case fn.result == "string" && want == "*py.Str":
		return "return py.NewStr(" + call + "), nil\n", nil
	case want != "py.Value":
		return "", fmt.Errorf("%s must return (%s, error)", fn.name, want)
	case fn.result == "" && fn.fails:
		return "return py.NoneResult(" + call + ")\n", nil
	case fn.result == "":
		return call + "\nreturn py.None, nil\n", nil
	case strings.HasPrefix(fn.result, "*"):
		box = "py.OrNone"
	case box == "":
		return "", fmt.Errorf("cannot convert the result from %s", fn.result)
	}
	if fn.fails {
		return "r, err := " + call + "\nreturn py.Result(" + box + "(r), err)\n", nil
	}
	return "return " + box + "(" + call + "), nil\n", nil
}
