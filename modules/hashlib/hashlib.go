// Package hashlib is _hashlib: message digests on Go's crypto packages.
package hashlib

import (
	"crypto/md5"
	"crypto/pbkdf2"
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

// algorithm returns the canonical form of a name and its constructor, or nil.
func algorithm(name string) (string, func() hash.Hash) {
	switch name {
	case "md5":
		return name, md5.New
	case "sha1":
		return name, sha1.New
	case "sha224":
		return name, sha256.New224
	case "sha256":
		return name, sha256.New
	case "sha384":
		return name, sha512.New384
	case "sha512":
		return name, sha512.New
	case "sha3_224":
		return name, func() hash.Hash { return sha3.New224() }
	case "sha3_256":
		return name, func() hash.Hash { return sha3.New256() }
	case "sha3_384":
		return name, func() hash.Hash { return sha3.New384() }
	case "sha3_512":
		return name, func() hash.Hash { return sha3.New512() }
	case "shake_128":
		return name, func() hash.Hash { return extendable{sha3.NewSHAKE128()} }
	case "shake_256":
		return name, func() hash.Hash { return extendable{sha3.NewSHAKE256()} }
	}
	respelled := strings.NewReplacer("sha-", "sha", "-", "_", "shake1", "shake_1", "shake2", "shake_2").Replace(strings.ToLower(name))
	if respelled != name {
		return algorithm(respelled)
	}
	return name, nil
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

func lookup(t *py.Thread, name string) (string, func() hash.Hash, error) {
	canonical, start := algorithm(name)
	if start == nil {
		return "", nil, t.Errorf(py.ValueError, "unsupported hash type %s", name)
	}
	return canonical, start, nil
}

//krait:func _hashlib.new(name, /)
func newHash(t *py.Thread, name string) (*Hash, error) {
	name, start, err := lookup(t, name)
	if err != nil {
		return nil, err
	}
	return &Hash{py.Header{Type: HashType}, name, start()}, nil
}

//krait:func _hashlib.blake2(parameters, last_node, /)
func newBlake2(t *py.Thread, parameters []byte, lastNode bool) (*Hash, error) {
	switch size := len(parameters); {
	case size == 64 && parameters[0] <= 64:
		return &Hash{py.Header{Type: HashType}, "blake2b", startBlake2[uint64](parameters, lastNode)}, nil
	case size == 32 && parameters[0] <= 32:
		return &Hash{py.Header{Type: HashType}, "blake2s", startBlake2[uint32](parameters, lastNode)}, nil
	}
	return nil, t.Errorf(py.ValueError, "invalid parameter block")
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
	_, start := algorithm(h.name)
	c.state = start()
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

//krait:func _hashlib.pbkdf2_hmac(hash_name, password, salt, iterations, dklen=None)
func deriveKey(t *py.Thread, name string, password, salt []byte, iterations int, length py.Value) ([]byte, error) {
	_, start, err := lookup(t, name)
	if err != nil {
		return nil, err
	}
	n := start().Size()
	if !length.IsNone() {
		n, err = t.AsInt(length)
	}
	switch {
	case err != nil:
		return nil, err
	case iterations < 1:
		return nil, t.Errorf(py.ValueError, "iteration value must be greater than 0.")
	case n < 1 || start().Size() == 0:
		return nil, t.Errorf(py.ValueError, "key length must be greater than 0.")
	}
	key, err := pbkdf2.Key(start, string(password), salt, iterations, n)
	if err != nil {
		return nil, t.Errorf(py.OverflowError, "key length is too great.")
	}
	return key, nil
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
