//go:build !amd64 && !arm64

package main

import (
	"errors"

	"github.com/krait-lang/krait/jit/backend"
)

func newMachine() (backend.Machine, error) { return nil, errors.ErrUnsupported }
