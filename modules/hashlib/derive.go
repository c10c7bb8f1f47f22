package hashlib

// Deriving keys from passwords.

import (
	"crypto/pbkdf2"

	"golang.org/x/crypto/scrypt"

	py "github.com/krait-lang/krait/objects"
)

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

//krait:func _hashlib.scrypt(password, *, salt, n, r, p, maxmem=0, dklen=64)
func deriveHardKey(t *py.Thread, password, salt []byte, cost, blockSize, parallelism, maxMemory, length int) ([]byte, error) {
	const most = 1<<31 - 1
	if maxMemory == 0 {
		maxMemory = 32 << 20
	}
	switch {
	case cost < 2 || cost&(cost-1) != 0:
		return nil, t.Errorf(py.ValueError, "n must be a power of 2.")
	case maxMemory < 0 || maxMemory > most:
		return nil, t.Errorf(py.ValueError, "maxmem must be positive and smaller than %d", most)
	case length <= 0 || length > most:
		return nil, t.Errorf(py.ValueError, "dklen must be greater than 0 and smaller than %d", most)
	case blockSize < 1 || parallelism < 1 || 128*float64(blockSize)*(float64(cost)+2+float64(parallelism)) > float64(maxMemory):
		return nil, t.Errorf(py.ValueError, "Invalid parameter combination for n, r, p, maxmem.")
	}
	key, err := scrypt.Key(password, salt, cost, blockSize, parallelism, length)
	if err != nil {
		return nil, t.Errorf(py.ValueError, "Invalid parameter combination for n, r, p, maxmem.")
	}
	return key, nil
}
