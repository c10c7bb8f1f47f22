package tests

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const modulePath = "github.com/krait-lang/krait/"

// mayImport lists, for each top-level directory, the others that it may import.
var mayImport = map[string]string{
	"internal": "",
	"libm":     "",
	"bytecode": "",
	"syntax":   "internal",
	"compiler": "internal bytecode syntax",
	"objects":  "internal libm",
	"vm":       "internal bytecode syntax compiler objects",
	"modules":  "internal libm bytecode syntax compiler objects vm",
	"jit":      "internal libm bytecode objects vm modules",
	"amd64":    "internal jit",
	"arm64":    "internal jit",
	"cmd":      "internal syntax objects vm modules jit amd64 arm64",
	"bench":    "",
	"tests":    "",
	"tools":    "internal",
}

func TestImportsRunOneWay(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, modulePath+"...").Output()
	require.NoError(t, err)
	top := func(path string) string { return strings.Split(strings.TrimPrefix(path, modulePath), "/")[0] }
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		from := top(paths[0])
		require.Contains(t, mayImport, from)
		if strings.HasSuffix(paths[0], "test") {
			continue // only tests import it
		}
		for _, path := range paths[1:] {
			if strings.HasPrefix(path, modulePath) && top(path) != from {
				assert.Contains(t, strings.Fields(mayImport[from]), top(path), "%s imports %s", paths[0], path)
			}
		}
	}
}
