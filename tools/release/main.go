// Release writes dist/krait-OS-ARCH.tar.gz for each system that krait runs on, or
// for those that its arguments name, such as linux/arm64. Run it at the project's root.
package main

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var targets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64"}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 {
		targets = os.Args[1:]
	}
	for _, target := range targets {
		if err := release(target); err != nil {
			log.Fatalf("%s: %v", target, err)
		}
	}
}

func release(target string) (err error) {
	stage, err := os.MkdirTemp("", "krait-release")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	system, cpu, _ := strings.Cut(target, "/")
	name := "krait-" + system + "-" + cpu
	build := exec.Command("go", "build", "-ldflags=-s", "-o", filepath.Join(stage, name, "bin", "krait"), "./cmd/krait")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+cpu), os.Stderr
	if err := build.Run(); err != nil {
		return err
	}
	if err := errors.Join(os.CopyFS(filepath.Join(stage, name, "docs"), os.DirFS("docs")), os.MkdirAll("dist", 0o755)); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join("dist", name+".tar.gz"))
	if err != nil {
		return err
	}
	fmt.Println(file.Name())
	compressor := gzip.NewWriter(file)
	archive := tar.NewWriter(compressor)
	return errors.Join(archive.AddFS(os.DirFS(stage)), archive.Close(), compressor.Close(), file.Close())
}
