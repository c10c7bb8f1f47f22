// Package hashlib is _hashlib: message digests on Go's crypto packages.
package hashlib

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"crypto/subtle"
	"encoding"
	"encoding/hex"
	"fmt"
	"hash"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// Module is _hashlib.
//
//krait:module _hashlib
var Module = &py.ModuleDef{Name: "_hashlib", Doc: "Message digests.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.AddTypes(HashType)
	return nil
}

// algorithm returns the constructor that has a canonical name, or nil.
func algorithm(name string) func() hash.Hash {
	switch name {
	case "md5":
		return md5.New
	case "sha1":
		return sha1.New
	case "sha224":
		return sha256.New224
	case "sha256":
		return sha256.New
	case "sha384":
		return sha512.New384
	case "sha512":
		return sha512.New
	case "sha512_224":
		return sha512.New512_224
	case "sha512_256":
		return sha512.New512_256
	case "sha3_224":
		return func() hash.Hash { return sha3.New224() }
	case "sha3_256":
		return func() hash.Hash { return sha3.New256() }
	case "sha3_384":
		return func() hash.Hash { return sha3.New384() }
	case "sha3_512":
		return func() hash.Hash { return sha3.New512() }
	case "shake_128":
		return func() hash.Hash { return extendable{sha3.NewSHAKE128()} }
	case "shake_256":
		return func() hash.Hash { return extendable{sha3.NewSHAKE256()} }
	}
	return nil
}

// extendable is a SHAKE, whose digest has any length.
type extendable struct{ *sha3.SHAKE }

func (extendable) Size() int           { return 0 }
func (extendable) Sum(b []byte) []byte { return b }

// Hash is a digest in progress.
type Hash struct {
	py.Header
	name  string
	state hash.Hash
}

// HashType is the type of every digest.
//
//krait:type Hash
var HashType = &py.Type{Name: "_hashlib.HASH", Doc: "A message digest in progress."}

// lookup returns the canonical form of a name, and its constructor.
func lookup(t *py.Thread, name string) (string, func() hash.Hash, error) {
	if start := algorithm(name); start != nil {
		return name, start, nil
	}
	canonical := strings.NewReplacer("sha-", "sha", "-", "_", "/", "_", "shake1", "shake_1", "shake2", "shake_2").Replace(strings.ToLower(name))
	if start := algorithm(canonical); start != nil {
		return canonical, start, nil
	}
	return "", nil, t.Errorf(py.ValueError, "unsupported hash type %s", name)
}

//krait:method HASH.update(data, /)
func (h *Hash) update(t *py.Thread, data py.Value) error {
	switch {
	case data.Type().IsSubtype(py.StrType):
		return t.Errorf(py.TypeError, "Strings must be encoded before hashing")
	case data.Type().Buffer == nil:
		return t.Errorf(py.TypeError, "object supporting the buffer API required")
	}
	b, err := t.AsBytes(data)
	_, _ = h.state.Write(b) // never fails
	return err
}

//krait:method HASH.copy()
func (h *Hash) copy() *Hash {
	c := *h
	if state, ok := h.state.(interface{ clone() hash.Hash }); ok {
		c.state = state.clone()
		return &c
	}
	c.state = algorithm(h.name)()
	saved, _ := h.state.(encoding.BinaryMarshaler).MarshalBinary() // the standard digests all round-trip
	_ = c.state.(encoding.BinaryUnmarshaler).UnmarshalBinary(saved)
	return &c
}

//krait:method HASH.digest(length=?)
func (h *Hash) digest(t *py.Thread, length py.Value) ([]byte, error) {
	switch fixed := h.state.Size() > 0; {
	case fixed && length.IsZero():
		return h.state.Sum(nil), nil
	case fixed:
		return nil, t.Errorf(py.TypeError, "HASH.digest() takes no arguments (1 given)")
	case length.IsZero():
		return nil, t.Errorf(py.TypeError, "digest() missing required argument 'length' (pos 1)")
	}
	n, err := t.AsInt(length)
	switch {
	case err != nil:
		return nil, err
	case n < 0 || n >= 1<<29:
		return nil, t.Errorf(py.ValueError, "length is out of range")
	}
	out := make([]byte, n)
	_, _ = h.copy().state.(extendable).Read(out) // never fails
	return out, nil
}

//krait:method HASH.hexdigest(length=?)
func (h *Hash) hexDigest(t *py.Thread, length py.Value) (string, error) {
	b, err := h.digest(t, length)
	return hex.EncodeToString(b), err
}

//krait:getter HASH.name
func (h *Hash) algorithmName() string { return h.name }

//krait:getter HASH.digest_size
func (h *Hash) digestSize() int { return h.state.Size() }

//krait:getter HASH.block_size
func (h *Hash) blockSize() int { return h.state.BlockSize() }

//krait:slot HASH.Repr
func (h *Hash) repr() string {
	return fmt.Sprintf("<%s _hashlib.HASH object @ %#x>", h.name, py.Address(h.Value()))
}

//krait:func _hashlib.compare_digest(a, b, /)
func compareDigest(t *py.Thread, a, b py.Value) (bool, error) {
	s1, isStr1 := py.AsStr(a)
	s2, isStr2 := py.AsStr(b)
	switch {
	case isStr1 && isStr2 && (s1.N != len(s1.S) || s2.N != len(s2.S)):
		return false, t.Errorf(py.TypeError, "comparing strings with non-ASCII characters is not supported")
	case isStr1 && isStr2:
		return subtle.ConstantTimeCompare([]byte(s1.S), []byte(s2.S)) == 1, nil
	case a.Type().Buffer == nil && b.Type().Buffer == nil:
		return false, t.Errorf(py.TypeError, "unsupported operand types(s) or combination of types: '%s' and '%s'", a.Type().Name, b.Type().Name)
	}
	x, err := t.AsBytes(a)
	if err != nil {
		return false, err
	}
	y, err := t.AsBytes(b)
	return subtle.ConstantTimeCompare(x, y) == 1, err
}
