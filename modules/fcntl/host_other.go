//go:build !linux

package fcntl

import py "github.com/krait-lang/krait/objects"

func addHostConstants(*py.Module) {}
