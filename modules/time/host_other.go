//go:build !linux

package time

import py "github.com/krait-lang/krait/objects"

func addHostConstants(*py.Module) {}
