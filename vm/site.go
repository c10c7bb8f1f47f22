package vm

import (
	"math"

	py "github.com/krait-lang/krait/objects"
)

// A site is one entry in the inline cache of an instruction. The entries of an
// instruction form a list, newest first, that ends at emptySite.
type site struct {
	// The dispatch loop has shortcuts for three kinds of entry. Each of these is the
	// type's version if that shortcut applies, and otherwise noVersion.
	fieldVersion, methodVersion, cellVersion uint32

	kind       siteKind
	version    uint32 // of the object's type
	shape      *py.Shape
	access     py.Access
	value      py.Value // the method; or the module, class or callee that the entry is for
	ownVersion uint32   // of that class
	typ        *py.Type
	function   *Function // __init__, or a twin
	twin       *twinChoice
	next       *site
}

type siteKind uint8

const (
	noSite       siteKind = iota
	instanceAttr          // of any object with that type and shape
	ownAttr               // of one module or class
	constructor
	twinCall
)

const (
	noVersion = math.MaxUint32
	// maxSites bounds the entries of one instruction.
	maxSites = 8
)

var emptySite = site{fieldVersion: noVersion, methodVersion: noVersion, cellVersion: noVersion}

// inlineField returns the entry, from s on, that finds the attribute in obj itself, or nil.
func (s *site) inlineField(obj py.Value) *site {
	for s != nil && (s.fieldVersion != obj.P.Type.Version || s.shape != py.Cast[py.Instance](obj).Shape()) {
		s = s.next
	}
	return s
}

func (s *site) field(obj py.Value) *py.Value {
	return at(py.Cast[py.Value](obj), 1+s.access.Field.Index)
}

// method returns the entry, from s on, that has obj's method, or nil.
func (s *site) method(obj py.Value) *site {
	for s != nil && (s.methodVersion != obj.P.Type.Version || s.shape != nil && s.shape != py.Cast[py.Instance](obj).Shape()) {
		s = s.next
	}
	return s
}

// ownAttribute returns the attribute of a module or a class that s has a cell for, or the zero Value.
func (s *site) ownAttribute(obj py.Value) py.Value {
	if s.cellVersion != obj.P.Type.Version || s.value != obj || s.typ != py.ModuleType && py.Cast[py.Type](obj).Version != s.ownVersion {
		return py.Value{}
	}
	return s.access.Cell.V
}

// stale reports whether a class that the entry relies on has changed.
func (s *site) stale() bool {
	if s.kind == twinCall {
		return false
	}
	if s.kind != instanceAttr && s.typ != py.ModuleType && py.Cast[py.Type](s.value).Version != s.ownVersion {
		return true
	}
	return s.typ.Version != s.version
}

// findSite returns the entry at pc of the given kind for one module, class or callee.
func (p *Proc) findSite(pc int, kind siteKind, v py.Value) *site {
	for s := *at(p.sites, pc); s != &emptySite; s = s.next {
		if s.value == v && s.kind == kind && v.Type() == s.typ && !s.stale() {
			return s
		}
	}
	return nil
}

// makeRoom drops the stale entries at pc, and reports whether another fits.
func (p *Proc) makeRoom(pc int) bool {
	n := 0
	for link := at(p.sites, pc); *link != &emptySite; {
		if s := *link; s.stale() {
			*link = s.next
		} else {
			link, n = &s.next, n+1
		}
	}
	return n < maxSites
}

// addSite adds an entry for an object of type typ.
func (p *Proc) addSite(pc int, typ *py.Type, s site) *site {
	p.Remember()
	head := at(p.sites, pc)
	s.fieldVersion, s.methodVersion, s.cellVersion = noVersion, noVersion, noVersion
	s.typ, s.version, s.next = typ, typ.Version, *head
	*head = &s
	return &s
}

var nameInit = py.Name{S: "__init__"}

// Initializer returns __init__ of class if calling the class is no more than
// allocating an instance and running that Python function. The answer holds
// until the Version of the class or of its metaclass changes.
func Initializer(class *py.Type) *Function {
	if init := class.Lookup(nameInit.Str()); class.Uses(py.ObjectNew) && class.Type.Uses(py.TypeCall) && init.Type() == FunctionType {
		return py.Cast[Function](init)
	}
	return nil
}

// initializer is Initializer of any callee, through the cache of the call at f.PC.
func (f *Frame) initializer(callee py.Value) *Function {
	if !callee.Type().Uses(py.TypeCall) {
		return nil
	}
	class := py.Cast[py.Type](callee)
	if class.Flags&py.HeapType == 0 {
		return nil
	}
	if s := f.Proc.findSite(f.PC, constructor, callee); s != nil {
		return s.function
	}
	init := Initializer(class)
	if f.Proc.makeRoom(f.PC) {
		f.Proc.addSite(f.PC, class.Type, site{kind: constructor, value: callee, ownVersion: class.Version, function: init})
	}
	return init
}
