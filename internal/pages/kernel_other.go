//go:build !linux

package pages

func preferHuge(span) {}
func fetch(span)      {}
