package objects

// Union is a typing.Union.
type Union struct {
	Header
	Args *Tuple
}

var (
	GenericAliasType = &Type{Name: "types.GenericAlias"}
	UnionType        = &Type{Name: "typing.Union"}
)

var classGetItemDef = BuiltinDef{Name: "__class_getitem__", Kind: ClassMethodKind}

func NewGenericAlias(origin, args Value) Value { panic("pending") }
func firstWeakRef(Value) Value                 { return None }
func sizeOf(Value) int                         { panic("pending") }
