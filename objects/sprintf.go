package objects

import "fmt"

// ReprOf and StrOf mark an operand of Sprintf and Errorf that stands for repr(v)
// or str(v). Its verb is %v.
type (
	ReprOf Value
	StrOf  Value
)

// Sprintf is fmt.Sprintf, with operands that may be a ReprOf or a StrOf.
func (t *Thread) Sprintf(format string, args ...any) (string, error) {
	for i, arg := range args {
		var s *Str
		var err error
		switch v := arg.(type) {
		case ReprOf:
			s, err = t.Repr(Value(v))
		case StrOf:
			s, err = t.Str(Value(v))
		default:
			continue
		}
		if err != nil {
			return "", err
		}
		args[i] = s.S
	}
	return fmt.Sprintf(format, args...), nil
}
