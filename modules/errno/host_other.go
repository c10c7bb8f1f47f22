//go:build !linux

package errno

import py "github.com/krait-lang/krait/objects"

func addHostConstants(*py.Module) {}
