package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	changes, err := pendingChanges(nil)
	require.NoError(t, err)
	for path := range changes {
		t.Errorf("%s is stale: run go generate ./objects", path)
	}
}

func TestParseSignature(t *testing.T) {
	name, s, err := parseSignature(`m.f(a, b=', ', /, c=(), *rest, d, e=?, **kw)`)
	require.NoError(t, err)
	assert.Equal(t, "m.f", name)
	assert.Equal(t, []pyParam{{"a", ""}, {"b", "', '"}, {"c", "()"}, {"d", ""}, {"e", "?"}}, s.named)
	assert.Equal(t, 2, s.posOnly)
	assert.Equal(t, 3, s.positional)
	assert.Equal(t, uint64(0b1001), s.required())
	assert.True(t, s.varArgs && s.varKw)
	assert.False(t, s.fixed())
}
