package report

import (
	"io"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/krait-lang/krait/vm"
)

// A message is an encoded protocol buffer. The field numbers below are those of
// pprof's profile.proto.
type message []byte

func (m message) int(field protowire.Number, n int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(n))
}

func (m message) bytes(field protowire.Number, b []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), b)
}

// pprofWriter adds each string, function and location to the profile when it is first used.
type pprofWriter struct {
	profile   message
	strings   map[string]int
	functions map[*vm.Code]int
	locations map[place]int
}

// WriteProfile writes the samples in the format that "go tool pprof" reads.
func (s *Sampler) WriteProfile(out io.Writer) error {
	w := &pprofWriter{strings: map[string]int{}, functions: map[*vm.Code]int{}, locations: map[place]int{}}
	w.str("")
	w.add(1, message{}.int(1, w.str("wall")).int(2, w.str("nanoseconds")))
	for _, sample := range s.samples {
		var m message
		for _, p := range sample.stack {
			m = m.int(1, w.location(p))
		}
		w.add(2, m.int(2, int(sample.time)))
	}
	_, err := out.Write(w.profile)
	return err
}

func (w *pprofWriter) add(field protowire.Number, m message) { w.profile = w.profile.bytes(field, m) }

func (w *pprofWriter) str(s string) int {
	if _, ok := w.strings[s]; !ok {
		w.strings[s] = len(w.strings)
		w.add(6, message(s))
	}
	return w.strings[s]
}

func (w *pprofWriter) function(code *vm.Code) int {
	if w.functions[code] == 0 {
		id := len(w.functions) + 1
		w.functions[code] = id
		w.add(5, message{}.int(1, id).int(2, w.str(code.QualName)).int(4, w.str(code.Filename)).int(5, int(code.FirstLine)))
	}
	return w.functions[code]
}

func (w *pprofWriter) location(p place) int {
	if w.locations[p] == 0 {
		id := len(w.locations) + 1
		w.locations[p] = id
		w.add(4, message{}.int(1, id).bytes(4, message{}.int(1, w.function(p.code)).int(2, p.line())))
	}
	return w.locations[p]
}
