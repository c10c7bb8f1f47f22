//go:build !linux

package semaphore

import (
	"sync/atomic"
	"time"
)

// sleepWhileZero takes a short nap: without futexes, waiters poll.
func sleepWhileZero(_ *atomic.Int32, limit time.Duration) { time.Sleep(min(limit, time.Millisecond)) }

func wakeOne(*atomic.Int32) {}
