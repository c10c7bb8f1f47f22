//go:build !linux

package posix

import py "github.com/krait-lang/krait/objects"

func addHostConstants(*py.Module) {}

// eachThread applies a setting to a process. Only Linux keeps one for each thread.
func eachThread(pid int, set func(id int) error) error { return set(pid) }
