//go:build !linux

package objects

// AdviseHugePages does nothing on this system.
func AdviseHugePages(_, _ uintptr) {}

// HugePagesAreFast reports false on this system.
func HugePagesAreFast() bool { return false }

// FetchPages does nothing on this system.
func FetchPages(_, _ uintptr) {}
