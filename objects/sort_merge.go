package objects

import (
	"errors"
	"slices"
)

// mergeSorter sorts positions by merging natural runs in the order that powersort
// gives, with galloping. It makes the same comparisons as CPython, in the same
// order, because that decides the result when the keys have no consistent order:
// NaNs, sets, or a careless __lt__.
type mergeSorter struct {
	t    *Thread // nil allows only plain comparisons
	keys List
	// err is the first error. Later comparisons are all false, which ends the sort soon.
	err       error
	minGallop int
	scratch   []int64
}

var errNotPlain = errors.New("the keys are not plain")

// gallopWins is the streak of one run in a merge at which galloping pays.
const gallopWins = 7

func (s *mergeSorter) less(i, j int64) bool {
	if s.err != nil {
		return false
	}
	a, b := s.keys.At(int(i)), s.keys.At(int(j))
	if order := PlainOrder(a, b); order != Unordered {
		return order == Before
	}
	if s.t == nil {
		s.err = errNotPlain
		return false
	}
	less, err := s.t.CompareBool(Lt, a, b)
	s.err = err
	return less && err == nil
}

func (s *mergeSorter) sort(a []int64) {
	type run struct{ start, power int }
	minRun, odd := len(a), 0
	for ; minRun >= 64; minRun >>= 1 {
		odd |= minRun & 1
	}
	minRun += odd
	s.minGallop = gallopWins

	stack := make([]run, 0, 8)
	mergeAt := func(i, end int) {
		s.merge(a[stack[i].start:end], stack[i+1].start-stack[i].start)
		stack = slices.Delete(stack, i+1, i+2)
	}
	for start, end := 0, 0; start < len(a) && s.err == nil; start = end {
		natural := s.findRun(a[start:])
		end = min(start+max(natural, minRun), len(a))
		s.insert(a[start:end], natural)
		if len(stack) > 0 {
			power := boundaryPower(stack[len(stack)-1].start, start, end, len(a))
			for len(stack) > 1 && stack[len(stack)-2].power > power {
				mergeAt(len(stack)-2, start)
			}
			stack[len(stack)-1].power = power
		}
		stack = append(stack, run{start: start})
	}
	for n := len(stack); n > 1 && s.err == nil; n-- {
		if last := stack[n-1].start; n > 2 && stack[n-2].start-stack[n-3].start < len(a)-last {
			mergeAt(n-3, last)
		} else {
			mergeAt(n-2, len(a))
		}
	}
}

// boundaryPower returns the first binary place at which the midpoints of two
// neighbouring runs differ, as fractions of n.
func boundaryPower(start, boundary, end, n int) int {
	left, right := start+boundary, boundary+end
	for power := 1; ; power++ {
		if left >= n {
			left, right = left-n, right-n
		} else if right >= n {
			return power
		}
		left, right = 2*left, 2*right
	}
}

// findRun returns the length of the run at the start of a, which it makes rise.
func (s *mergeSorter) findRun(a []int64) int {
	n := s.risesUntil(a, 1)
	if n == len(a) || n > 1 && s.less(a[0], a[n-1]) {
		return n
	}
	// The run falls. Each stretch of equal keys is reversed twice, to stay in order.
	slices.Reverse(a[:n])
	equalFrom := n
	for n++; n < len(a); n++ {
		if s.less(a[n], a[n-1]) {
			slices.Reverse(a[equalFrom:n])
			equalFrom = n
		} else if s.less(a[n-1], a[n]) {
			break
		}
	}
	slices.Reverse(a[equalFrom:n])
	slices.Reverse(a[:n])
	return s.risesUntil(a, n)
}

func (s *mergeSorter) risesUntil(a []int64, n int) int {
	for n < len(a) && !s.less(a[n], a[n-1]) {
		n++
	}
	return n
}

// insert extends the sorted prefix of a to all of it by binary insertion.
func (s *mergeSorter) insert(a []int64, sorted int) {
	for ; sorted < len(a); sorted++ {
		x, low := a[sorted], 0
		for high := sorted; low < high; {
			if mid := (low + high) / 2; s.less(x, a[mid]) {
				high = mid
			} else {
				low = mid + 1
			}
		}
		copy(a[low+1:], a[low:sorted])
		a[low] = x
	}
}

// gallop returns how many of the first n indices satisfy ahead, which holds for a
// prefix of them. backward is set if the indices count from the end of a run.
func gallop(n int, backward bool, ahead func(int) bool) int {
	low, high := 0, 0
	for high < n && ahead(high) {
		low, high = high+1, 2*high+1
	}
	for high = min(high, n); low < high; {
		mid := (low + high) / 2
		if backward {
			mid = (low + high - 1) / 2
		}
		if ahead(mid) {
			low = mid + 1
		} else {
			high = mid
		}
	}
	return low
}

// merge merges the runs a[:mid] and a[mid:]. The shorter one is copied out; if
// that is the second, the merge runs on the mirror image.
func (s *mergeSorter) merge(a []int64, mid int) {
	if s.t == nil {
		checkpoint()
	} else if s.err == nil {
		s.err = s.t.Interrupted()
	}
	placed := gallop(mid, false, func(i int) bool { return !s.less(a[mid], a[i]) })
	if a, mid = a[placed:], mid-placed; mid == 0 {
		return
	}
	placed = gallop(len(a)-mid, true, func(i int) bool { return !s.less(a[len(a)-1-i], a[mid-1]) })
	switch a = a[:len(a)-placed]; {
	case len(a) == mid:
	case mid <= len(a)-mid:
		s.mergeForward(a, mid, false)
	default:
		slices.Reverse(a)
		s.mergeForward(a, len(a)-mid, true)
		slices.Reverse(a)
	}
}

// mergeForward merges runs of which the second has the first item and the first
// has the last.
func (s *mergeSorter) mergeForward(a []int64, mid int, mirrored bool) {
	s.scratch = append(s.scratch[:0], a[:mid]...)
	left, right := s.scratch, a[mid:]
	before := func(r, l int64) bool {
		if mirrored {
			return s.less(l, r)
		}
		return s.less(r, l)
	}
	// take moves n items of a run to the output, and reports whether the merge goes on.
	take := func(run *[]int64, n int) bool {
		a = a[copy(a, (*run)[:n]):]
		*run = (*run)[n:]
		return len(left) > 1 && len(right) > 0
	}
	var leftWins, rightWins int
	gallopLeft := func() bool {
		leftWins = gallop(len(left), mirrored, func(i int) bool { return !before(right[0], left[i]) })
		return take(&left, leftWins) && take(&right, 1)
	}
	gallopRight := func() bool {
		rightWins = gallop(len(right), mirrored, func(i int) bool { return before(right[i], left[0]) })
		return take(&right, rightWins) && take(&left, 1)
	}
	if mirrored {
		gallopLeft, gallopRight = gallopRight, gallopLeft
	}
	for more := take(&right, 1); more; {
		for leftWins, rightWins = 0, 0; more && max(leftWins, rightWins) < s.minGallop; {
			if before(right[0], left[0]) {
				leftWins, rightWins, more = 0, rightWins+1, take(&right, 1)
			} else {
				leftWins, rightWins, more = leftWins+1, 0, take(&left, 1)
			}
		}
		if !more {
			break
		}
		for s.minGallop++; more; {
			s.minGallop = max(s.minGallop-1, 1)
			if more = gallopLeft() && gallopRight(); more && max(leftWins, rightWins) < gallopWins {
				s.minGallop++
				break
			}
		}
	}
	copy(a[copy(a, right):], left)
}
