package main

import "github.com/krait-lang/krait/amd64"

var newMachine = amd64.New
