//go:build deps

// Package deps pins the modules that the packages under construction import.
package deps

import (
	_ "github.com/ebitengine/purego"
	_ "github.com/stretchr/testify/require"
	_ "github.com/twitchyliquid64/golang-asm/obj/x86"
	_ "golang.org/x/arch/x86/x86asm"
	_ "golang.org/x/sys/unix"
	_ "golang.org/x/text/unicode/norm"
)
