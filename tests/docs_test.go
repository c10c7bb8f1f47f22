package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	namedScript = regexp.MustCompile(`^# (\w+\.py)\n`)
)

// A console block of the manual is a transcript: commands after "$ ", each with its
// output, in which "..." stands for any text. A python block whose first line is a
// comment with a file name is that file, for the transcripts of the same page.
func TestManualExamples(t *testing.T) {
	if os.Getenv("KRAIT_TEST_EMULATOR") != "" {
		t.Skip("the shell cannot start krait under an emulator")
	}
	pages, err := filepath.Glob("../docs/*.md")
	require.NoError(t, err)
	transcripts := 0
	for _, page := range append(pages, "../README.md") {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		dir := t.TempDir()
		for _, block := range fencedBlock.FindAllStringSubmatch(string(text), -1) {
			language, body := block[1], block[2]
			if name := namedScript.FindStringSubmatch(body); language == "python" && name != nil {
				require.NoError(t, os.WriteFile(filepath.Join(dir, name[1]), []byte(body), 0o600))
			} else if language == "console" {
				transcripts++
				t.Run(filepath.Base(page), func(t *testing.T) { checkTranscript(t, dir, body) })
			}
		}
	}
	assert.Positive(t, transcripts)
}

func checkTranscript(t *testing.T, dir, transcript string) {
	bin := t.TempDir()
	require.NoError(t, os.Symlink(binary, filepath.Join(bin, "krait")))
	for _, exchange := range strings.Split("\n"+transcript, "\n$ ")[1:] {
		line, want, _ := strings.Cut(exchange, "\n")
		cmd := exec.CommandContext(t.Context(), "sh", "-c", "exec 2>&1; "+line)
		cmd.Dir, cmd.Env = dir, append(command(t).Env, "PATH="+bin+":"+os.Getenv("PATH"))
		got, _, status := outcome(t, cmd)
		require.Zero(t, status, "%s\n%s", line, got)
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(want)), `\.\.\.`, ".*")
		assert.Regexp(t, "(?s)^"+pattern+"$", strings.TrimSpace(got), line)
	}
}
