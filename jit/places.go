package jit

import (
	"iter"

	"github.com/krait-lang/krait/jit/build"
	"github.com/krait-lang/krait/vm"
)

// Places yields the code and the instruction of each call in progress on t, innermost
// first. Unlike reading t's frames, it does not make machine code exit.
func Places(t *vm.Thread) iter.Seq2[*vm.Code, int] {
	return func(yield func(*vm.Code, int) bool) {
		th, _ := t.JITState.(*thread)
		if th != nil && len(th.exposed) > 0 {
			// The program has looked at its stack, so some native frames are on the chain.
			th.engine.Materialize(t)
			th = nil
		}
		f := t.Frame
		var taken *vm.Frame // by machine code, whose snapshot has stood in for it
		interpretedUpTo := func(end *vm.Frame) bool {
			for ; f != end && f != nil; f = f.Back {
				if f != taken && !yield(f.Proc.Code, f.PC) {
					return false
				}
			}
			return true
		}
		if th != nil && len(th.roots) > 0 {
			for native := range th.stack.Walk {
				root := th.roots[native.Level-1]
				if !interpretedUpTo(root.frame) {
					return
				}
				for code, pc := range native.Snapshot.Data.(*build.Snapshot).Places {
					if !yield(code, pc) {
						return
					}
				}
				if root.taken {
					taken = root.frame
				}
			}
		}
		interpretedUpTo(nil)
	}
}
