package bridge

import "runtime"

// BeginCollection returns as soon as the collector is marking. On a single processor
// it has then marked little. The result is closed when the collection has ended.
func BeginCollection() chan struct{} {
	done := make(chan struct{})
	go func() {
		runtime.GC()
		close(done)
	}()
	for *barrierFlag() == 0 {
		select {
		case <-done:
			return done
		default:
			runtime.Gosched()
		}
	}
	return done
}
