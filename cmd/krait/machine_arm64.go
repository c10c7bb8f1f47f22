package main

import "github.com/krait-lang/krait/arm64"

var newMachine = arm64.New
