//go:build !linux

package vm

import "syscall"

// setDefaultAction leaves sig to Go's runtime.
func setDefaultAction(syscall.Signal) {}
