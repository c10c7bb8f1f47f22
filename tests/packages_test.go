package tests

import (
	"archive/zip"
	"bytes"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const wheelName = "greet-1.0-py3-none-any.whl"

// serveIndex serves one wheel over TLS. It returns the URL and a file with the certificate.
func serveIndex(t *testing.T) (url, certificate string) {
	var wheel bytes.Buffer
	w := zip.NewWriter(&wheel)
	require.NoError(t, w.AddFS(fstest.MapFS{
		"greet/__init__.py":            file(""),
		"greet/word.txt":               file("hello"),
		"greet-1.0.dist-info/METADATA": file("Metadata-Version: 2.1\nName: greet\nVersion: 1.0\n"),
		"greet-1.0.dist-info/WHEEL":    file("Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"),
		"greet-1.0.dist-info/RECORD":   file(""),
	}))
	require.NoError(t, w.Close())
	server := httptest.NewUnstartedServer(http.FileServerFS(fstest.MapFS{"greet/" + wheelName: {Data: wheel.Bytes()}}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	certificate = filepath.Join(t.TempDir(), "server.pem")
	require.NoError(t, os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	return server.URL, certificate
}

func TestTLSVerifiesCertificates(t *testing.T) {
	t.Parallel()
	url, certificate := serveIndex(t)
	stdout, stderr, _ := outcome(t, borrowing(t, command(t, "-c", `
import socket, ssl, sys, urllib.request
url, trusting = sys.argv[1], ssl.create_default_context(cafile=sys.argv[2])
print(b"greet" in urllib.request.urlopen(url, context=trusting).read())
for context, name in (trusting, "example.com"), (trusting, "other.invalid"), (ssl.create_default_context(), "example.com"):
    try:
        plain = socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])))
        print(context.wrap_socket(plain, server_hostname=name).version())
    except ssl.SSLCertVerificationError as error:
        print(error.reason)
`, url, certificate)))
	assert.Equal(t, "True\nTLSv1.3\nCERTIFICATE_VERIFY_FAILED\nCERTIFICATE_VERIFY_FAILED\n", stdout, stderr)
}

func TestPipInstallsIntoVirtualEnvironment(t *testing.T) {
	t.Parallel()
	url, certificate := serveIndex(t)
	env := t.TempDir()
	if _, _, status := outcome(t, borrowing(t, command(t, "-m", "ensurepip", "--version"))); status != 0 {
		t.Skip("the installed CPython has no ensurepip")
	}
	run := func(program string, args ...string) string {
		cmd := borrowing(t, command(t, args...))
		cmd.Path, cmd.Args[0], cmd.Env = program, program, append(cmd.Env, "PIP_CONFIG_FILE="+os.DevNull)
		stdout, stderr, status := outcome(t, cmd)
		require.Zero(t, status, stdout+stderr)
		return stdout
	}
	run(binary, "-m", "venv", env)
	python := filepath.Join(env, "bin", "python")
	run(python, "-m", "pip", "install", "--disable-pip-version-check", "--cert", certificate, "--index-url", url, "greet")
	assert.Equal(t, "1.0 hello\n", run(python, "-c",
		"from importlib import metadata, resources; print(metadata.version('greet'), (resources.files('greet') / 'word.txt').read_text())"))
}
