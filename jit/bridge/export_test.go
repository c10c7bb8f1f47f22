package bridge

// DisableBarrier makes generated code believe that the collector is never marking.
func (s *Stack) DisableBarrier() { s.flag = new(uint32) }
