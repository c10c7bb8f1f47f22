//go:build !linux

package objects

// AdviseHugePages does nothing on this system.
func AdviseHugePages([]byte) {}
