package main

import (
	"cmp"
	"os"
	"path/filepath"
)

// needsSite reports whether module site could find anything. Most runs skip it.
func (o *options) needsSite() bool {
	if o.NoSite {
		return false
	}
	const packages = "lib/python3.14/site-packages"
	prefix := filepath.Dir(filepath.Dir(o.Executable))
	userBase := cmp.Or(os.Getenv("PYTHONUSERBASE"), filepath.Join(os.Getenv("HOME"), ".local"))
	places := []string{filepath.Join(prefix, "pyvenv.cfg"), filepath.Join(prefix, packages), filepath.Join(userBase, packages)}
	for _, dir := range o.Path[:len(o.Path)-1] {
		places = append(places, filepath.Join(dir, "sitecustomize.py"))
	}
	for _, place := range places {
		if _, err := os.Stat(place); err == nil {
			return true
		}
	}
	return os.Getenv("VIRTUAL_ENV") != ""
}
