// Package tls is the module _tls, the client side of TLS on which module ssl is built.
//
// A client does no I/O: Python feeds it what the peer sent, and takes what it has to send.
package tls

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"iter"
	"net"
	"os"
	"runtime"
	"time"

	py "github.com/krait-lang/krait/objects"
)

// Module is _tls.
//
//krait:module _tls
var Module = &py.ModuleDef{Name: "_tls", Doc: "TLS clients, on which module ssl is built.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.AddTypes(clientType)
	return nil
}

// ciphers are those offered up to TLS 1.2. Every server has them, and every sound policy allows them.
var ciphers = []uint16{
	tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, tls.TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384,
	tls.TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256, tls.TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384,
}

// wire is the connection as crypto/tls sees it.
type wire struct {
	net.Conn // nil: crypto/tls needs only the methods below
	in, out  bytes.Buffer
	ended    bool
	// pause suspends a handshake, which crypto/tls cannot start again after an error.
	pause func(struct{}) bool
}

func (w *wire) Read(b []byte) (int, error) {
	for w.in.Len() == 0 {
		if w.ended {
			return 0, io.ErrUnexpectedEOF // only the peer's alert ends the data properly
		} else if w.pause == nil || !w.pause(struct{}{}) {
			return 0, os.ErrDeadlineExceeded // crypto/tls lets a read be retried after this
		}
	}
	return w.in.Read(b)
}

func (w *wire) Write(b []byte) (int, error)      { return w.out.Write(b) }
func (w *wire) SetWriteDeadline(time.Time) error { return nil }
func (w *wire) Close() error                     { return nil }

type client struct {
	py.Header
	wire   *wire     `walk:"-"`
	conn   *tls.Conn `walk:"-"`
	resume func() (struct{}, bool)
}

//krait:type client
var clientType = &py.Type{Name: "_tls.Client"}

// failure raises the ssl module's exception for an error of crypto/tls.
func failure(t *py.Thread, err error) error {
	if err == nil {
		return nil
	}
	name := "SSLError"
	if errors.As(err, new(*tls.CertificateVerificationError)) {
		name = "SSLCertVerificationError"
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		name = "SSLEOFError"
	}
	e, err := t.CallImported("ssl", "_failure", py.String(name), py.String(err.Error()))
	if err != nil {
		return err
	}
	return t.Throw(py.Cast[py.Exception](e))
}

// roots are certificates in PEM form, and identity is a certificate chain with its key, or empty.
//
//krait:new Client(hostname, verify, check_hostname, roots, system_roots, identity, versions, protocols, /)
func newClient(t *py.Thread, typ *py.Type, hostname string, verify, checkHostname bool, roots []byte, systemRoots bool,
	identity []byte, versions *py.Tuple, protocols py.Value) (*client, error) {
	config := &tls.Config{ServerName: hostname, CipherSuites: ciphers, InsecureSkipVerify: true} // VerifyConnection does the checks
	for i, bound := range []*uint16{&config.MinVersion, &config.MaxVersion}[:min(2, len(versions.Items()))] {
		n, err := t.AsInt(versions.Items()[i])
		if err != nil {
			return nil, err
		}
		*bound = uint16(n)
	}
	if err := t.Each(protocols, func(v py.Value) error {
		name, err := t.AsBytes(v)
		config.NextProtos = append(config.NextProtos, string(name))
		return err
	}); err != nil {
		return nil, err
	}
	if len(identity) > 0 {
		certificate, err := tls.X509KeyPair(identity, identity)
		if err != nil {
			return nil, failure(t, err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	if verify {
		options := x509.VerifyOptions{Roots: x509.NewCertPool()}
		if systemRoots {
			var err error
			if options.Roots, err = x509.SystemCertPool(); err != nil {
				return nil, failure(t, err)
			}
		}
		options.Roots.AppendCertsFromPEM(roots)
		if checkHostname {
			options.DNSName = hostname
		}
		config.VerifyConnection = func(state tls.ConnectionState) error { return verifyChain(state.PeerCertificates, options) }
	}
	w := &wire{}
	conn := tls.Client(w, config)
	resume, stop := iter.Pull(func(pause func(struct{}) bool) {
		w.pause = pause
		_ = conn.Handshake() // conn remembers the error
		w.pause = nil
	})
	c := &client{Header: py.Header{Type: typ}, wire: w, conn: conn, resume: resume}
	runtime.AddCleanup(c, func(stop func()) { stop() }, stop)
	return c, nil
}

func verifyChain(chain []*x509.Certificate, options x509.VerifyOptions) error {
	options.Intermediates = x509.NewCertPool()
	for _, certificate := range chain[1:] {
		options.Intermediates.AddCert(certificate)
	}
	if _, err := chain[0].Verify(options); err != nil {
		return &tls.CertificateVerificationError{UnverifiedCertificates: chain, Err: err}
	}
	return nil
}

// Take in data from the peer, and say whether that was the last.
//
//krait:method Client.feed(data, ended, /)
func (c *client) feed(data []byte, ended bool) {
	c.wire.in.Write(data)
	c.wire.ended = ended
}

// Return the data that is to be sent to the peer.
//
//krait:method Client.drain()
func (c *client) drain() []byte { return bytes.Clone(c.wire.out.Next(c.wire.out.Len())) }

// Go on with the handshake. Return False if it needs more data.
//
//krait:method Client.handshake()
func (c *client) handshake(t *py.Thread) (bool, error) {
	if _, paused := c.resume(); paused {
		return false, nil
	}
	return true, failure(t, c.conn.Handshake())
}

// After the handshake, return the next record's contents, b"" at the end, or None if it needs more data.
//
//krait:method Client.read()
func (c *client) read(t *py.Thread) (py.Value, error) {
	var record [16 << 10]byte
	n, err := c.conn.Read(record[:])
	if n > 0 || err == io.EOF {
		return py.NewBytes(bytes.Clone(record[:n])), nil
	} else if errors.Is(err, os.ErrDeadlineExceeded) {
		err = nil
	}
	return py.None, failure(t, err)
}

//krait:method Client.write(data, /)
func (c *client) write(t *py.Thread, data []byte) (int, error) {
	n, err := c.conn.Write(data)
	return n, failure(t, err)
}

//krait:method Client.close_write()
func (c *client) closeWrite(t *py.Thread) error { return failure(t, c.conn.CloseWrite()) }

// After the handshake, return the version, the cipher, the protocol, the peer's
// certificate, its common name, and its alternative names.
//
//krait:method Client.state()
func (c *client) state() *py.Tuple {
	s := c.conn.ConnectionState()
	peer, names := &x509.Certificate{}, []py.Value(nil)
	if len(s.PeerCertificates) > 0 {
		peer = s.PeerCertificates[0]
	}
	for _, name := range peer.DNSNames {
		names = append(names, py.Pair(py.String("DNS"), py.String(name)))
	}
	for _, ip := range peer.IPAddresses {
		names = append(names, py.Pair(py.String("IP Address"), py.String(ip.String())))
	}
	return py.NewTuple(py.Int(int(s.Version)), py.String(tls.CipherSuiteName(s.CipherSuite)), py.String(s.NegotiatedProtocol),
		py.NewBytes(peer.Raw), py.String(peer.Subject.CommonName), py.NewTuple(names...).Value())
}
