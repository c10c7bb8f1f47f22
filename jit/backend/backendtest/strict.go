package backendtest

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Go reads these settings only at start-up. They make it check each collection
// against a second one, and overwrite what it frees.
const strictSettings = "gccheckmark=1,clobberfree=1"

// InStrictChild reports whether RunStrictChild started this process.
func InStrictChild() bool { return os.Getenv("GODEBUG") == strictSettings }

// RunStrictChild runs the current test again in a process whose collector checks
// itself. Under an emulator, KRAIT_TEST_EMULATOR must hold the emulator's command.
func RunStrictChild(t *testing.T) (output string, err error) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	args := append(strings.Fields(os.Getenv("KRAIT_TEST_EMULATOR")), self, "-test.run=^"+t.Name()+"$", "-test.timeout=5m")
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Env = append(os.Environ(), "GODEBUG="+strictSettings)
	out, err := cmd.CombinedOutput()
	return string(out), err
}
