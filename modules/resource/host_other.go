//go:build !linux

package resource

import py "github.com/krait-lang/krait/objects"

func addHostConstants(*py.Module) {}
