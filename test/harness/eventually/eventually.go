// Package eventually waits for assertions to hold. It imports nothing else of this project.
package eventually

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// patience is long because tests share few cores with many servers. Only a failing test waits it out.
const patience = 90 * time.Second

// T is what an attempt asserts on.
type T = *assert.CollectT

// Holds retries check until all its assertions pass, and otherwise fails the test with the last attempt's.
func Holds(t testing.TB, check func(T)) {
	t.Helper()
	require.EventuallyWithT(t, check, patience, 50*time.Millisecond)
}
