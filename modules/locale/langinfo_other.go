//go:build !linux

package locale

import py "github.com/krait-lang/krait/objects"

func addItems(*py.Module) {}
