//go:build !linux

package posix

import py "github.com/krait-lang/krait/objects"

func niceness(priority int) int { return priority }

func addSystemFunctions(*py.Module) {}
