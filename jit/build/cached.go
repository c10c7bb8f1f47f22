package build

import (
	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/modules/functools"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// callCached builds a call of a function that lru_cache has wrapped, and reports
// whether callee is one. A miss is a native call, so memoised recursion stays in
// machine code.
func (b *builder) callCached(callee operand, args arguments) bool {
	if callee.typ != functools.CacheType || args.kwnames != nil || len(args.values) == 0 {
		return false
	}
	for i, arg := range args.values {
		args.values[i].val = b.concrete(b.expect(arg).val)
	}
	key := func() []any {
		values := make([]val, len(args.values))
		for i, arg := range args.values {
			values[i] = arg.val
		}
		return append([]any{callee.x}, b.scratch(values)...)
	}
	found := b.callGo(writes(tableClasses), findCached, key()...)
	hit, missing := found.value(), found.word()
	b.fork(b.Cmp(ir.Ne, hit.x, b.Nil()), ir.Either, func() {
		hit.x = b.Pin(hit.x, b.Anchor())
		b.produce(hit)
	}, func() {
		b.guard(missing)
		b.byType(callee.part(0, b.get(callee.val, cacheFunc)), func(fn operand) {
			if fn.typ != vm.FunctionType {
				b.generic()
				return
			}
			b.byTarget(fn, func(t target) {
				params := b.bind(t, args)
				if params == nil || len(params) > MaxParams || t.like.Proc.Code.Flags&bc.Resumable != 0 {
					b.generic()
					return
				}
				b.byNativeCode(t, func(code *ir.Value) {
					b.set(callee.val, cacheMisses, smallVal(b.OpInt(ir.Add, b.word(callee.val, cacheMisses), 1)))
					result := b.callNative(code, t.fn, params)
					b.callGo(writes(tableClasses), (*functools.Cache).PutPlain, append(key(), result)...)
					b.produce(result)
				})
			})
		})
	})
	return true
}

// findCached returns the cached result for args, or whether there is surely none.
func findCached(c *functools.Cache, args []py.Value) (hit py.Value, missing bool) {
	if c.Typed || c.MaxSize == 0 {
		return py.Value{}, false
	}
	i := c.FindPlain(args)
	if i >= 0 {
		return c.Hit(i), false
	}
	return py.Value{}, i == py.Missing
}
