package vm

// Plan says how the arguments of a call reach the parameters. It depends only
// on the code, the number of defaults and the shape of the call.
type Plan struct {
	// Params has an entry for each parameter but *args and **kwargs.
	Params []Source
	// The arguments from RestStart up to RestEnd make *args.
	RestStart, RestEnd int
	// RestKeywords lists the arguments that go to **kwargs.
	RestKeywords []int
}

// Source says where the value of a parameter comes from.
type Source struct {
	Kind  SourceKind
	Index int32
}

// SourceKind is the kind of a Source.
type SourceKind uint8

// The kinds of Source.
const (
	FromArgument  SourceKind = iota // args[Index]
	FromDefault                     // Function.Defaults[Index]
	FromKwDefault                   // Function.KwDefaults, under the parameter's name
)
