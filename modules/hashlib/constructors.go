package hashlib

import py "github.com/krait-lang/krait/objects"

// started feeds a new digest its first data, which has two names.
func started(t *py.Thread, h *Hash, data, text py.Value) (*Hash, error) {
	if !data.IsZero() && !text.IsZero() {
		return nil, t.Errorf(py.TypeError, "'data' and 'string' are mutually exclusive and support for 'string' keyword parameter is slated for removal in a future version.")
	} else if data = data.Or(text); data.IsZero() {
		return h, nil
	}
	return h, h.update(t, data)
}

// Start a digest with the named algorithm.
//
//krait:func _hashlib.new(name, data=?, *, usedforsecurity=True, string=?)
func newHash(t *py.Thread, name string, data py.Value, _ bool, text py.Value) (*Hash, error) {
	name, start, err := lookup(t, name)
	if err != nil {
		return nil, err
	}
	return started(t, &Hash{py.Header{Type: HashType}, name, start()}, data, text)
}

//krait:func _hashlib.blake2(parameters, last_node, key_block, /, data=?, *, usedforsecurity=True, string=?)
func newBlake2(t *py.Thread, parameters []byte, lastNode bool, keyBlock []byte, data py.Value, _ bool, text py.Value) (*Hash, error) {
	h := &Hash{Header: py.Header{Type: HashType}}
	switch size := len(parameters); {
	case size == 64 && parameters[0] <= 64:
		h.name, h.state = "blake2b", startBlake2[uint64](parameters, lastNode)
	case size == 32 && parameters[0] <= 32:
		h.name, h.state = "blake2s", startBlake2[uint32](parameters, lastNode)
	default:
		return nil, t.Errorf(py.ValueError, "invalid parameter block")
	}
	_, _ = h.state.Write(keyBlock) // never fails
	return started(t, h, data, text)
}

// The rest have CPython's names, because a pickle of hashlib.md5 has that name in it.

//krait:func _hashlib.openssl_md5(data=?, *, usedforsecurity=True, string=?)
func newMD5(t *py.Thread, data py.Value, secure bool, text py.Value) (*Hash, error) {
	return newHash(t, "md5", data, secure, text)
}

//krait:func _hashlib.openssl_sha1(data=?, *, usedforsecurity=True, string=?)
func newSHA1(t *py.Thread, data py.Value, secure bool, text py.Value) (*Hash, error) {
	return newHash(t, "sha1", data, secure, text)
}

//krait:func _hashlib.openssl_sha224(data=?, *, usedforsecurity=True, string=?)
func newSHA224(t *py.Thread, data py.Value, secure bool, text py.Value) (*Hash, error) {
	return newHash(t, "sha224", data, secure, text)
}

//krait:func _hashlib.openssl_sha256(data=?, *, usedforsecurity=True, string=?)
func newSHA256(t *py.Thread, data py.Value, secure bool, text py.Value) (*Hash, error) {
	return newHash(t, "sha256", data, secure, text)
}

//krait:func _hashlib.openssl_sha384(data=?, *, usedforsecurity=True, string=?)
func newSHA384(t *py.Thread, data py.Value, secure bool, text py.Value) (*Hash, error) {
	return newHash(t, "sha384", data, secure, text)
}

//krait:func _hashlib.openssl_sha512(data=?, *, usedforsecurity=True, string=?)
func newSHA512(t *py.Thread, data py.Value, secure bool, text py.Value) (*Hash, error) {
	return newHash(t, "sha512", data, secure, text)
}

//krait:func _hashlib.openssl_sha3_224(data=?, *, usedforsecurity=True, string=?)
func newSHA3x224(t *py.Thread, data py.Value, secure bool, text py.Value) (*Hash, error) {
	return newHash(t, "sha3_224", data, secure, text)
}

//krait:func _hashlib.openssl_sha3_256(data=?, *, usedforsecurity=True, string=?)
func newSHA3x256(t *py.Thread, data py.Value, secure bool, text py.Value) (*Hash, error) {
	return newHash(t, "sha3_256", data, secure, text)
}

//krait:func _hashlib.openssl_sha3_384(data=?, *, usedforsecurity=True, string=?)
func newSHA3x384(t *py.Thread, data py.Value, secure bool, text py.Value) (*Hash, error) {
	return newHash(t, "sha3_384", data, secure, text)
}

//krait:func _hashlib.openssl_sha3_512(data=?, *, usedforsecurity=True, string=?)
func newSHA3x512(t *py.Thread, data py.Value, secure bool, text py.Value) (*Hash, error) {
	return newHash(t, "sha3_512", data, secure, text)
}

//krait:func _hashlib.openssl_shake_128(data=?, *, usedforsecurity=True, string=?)
func newSHAKE128(t *py.Thread, data py.Value, secure bool, text py.Value) (*Hash, error) {
	return newHash(t, "shake_128", data, secure, text)
}

//krait:func _hashlib.openssl_shake_256(data=?, *, usedforsecurity=True, string=?)
func newSHAKE256(t *py.Thread, data py.Value, secure bool, text py.Value) (*Hash, error) {
	return newHash(t, "shake_256", data, secure, text)
}
