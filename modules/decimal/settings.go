package decimal

import (
	"slices"

	py "github.com/krait-lang/krait/objects"
)

// Settings is an instance of Context.
type Settings struct {
	py.Header
	calc         calc // its raised stays empty
	flags, traps conditions
	scratch      calc // saves an operator from allocating its copy of calc
}

// SettingsType is the base class of Context.
//
//krait:type Settings
var SettingsType = &py.Type{Name: "_decimal_core.Settings", Doc: "The state of a context.", Flags: py.Subclassable}

//krait:new Settings(*args, **kwargs)
func newSettings(typ *py.Type, _ []py.Value, _ *py.Tuple) *Settings {
	s := py.Alloc[Settings](typ)
	s.calc = calc{prec: 28, emin: -999999, emax: 999999, capitals: true}
	s.traps = invalid | divisionByZero | overflow
	return s
}

//krait:method Settings._assign(other, /)
func (s *Settings) assign(other *Settings) {
	s.calc, s.flags, s.traps = other.calc, other.flags, other.traps
}

// current returns the context of the running thread or task.
func current(t *py.Thread) (*Settings, error) {
	if v := contextVariable.Get(t); !v.IsZero() {
		return explicit(t, v)
	}
	v, err := callHelper(t, contextModule, "getcontext")
	if err != nil {
		return nil, err
	}
	return explicit(t, v)
}

func explicit(t *py.Thread, v py.Value) (*Settings, error) {
	if s, ok := py.As[Settings](v, SettingsType); ok {
		return s, nil
	}
	return nil, t.Errorf(py.TypeError, "optional argument must be a context")
}

// chosen returns the context that an optional argument names.
func chosen(t *py.Thread, v py.Value) (*Settings, error) {
	if v.IsZero() || v.IsNone() {
		return current(t)
	}
	return explicit(t, v)
}

// signal records conditions, and raises if any is trapped.
func (s *Settings) signal(t *py.Thread, raised conditions) error {
	signals := raised
	if raised&anyInvalid != 0 {
		signals = raised&^anyInvalid | invalid
	}
	switch s.flags |= signals &^ noMemory; {
	case raised&noMemory != 0:
		return t.Raise(py.MemoryError)
	case signals&s.traps == 0:
		return nil
	case s.traps&invalid == 0:
		raised &^= anyInvalid
	}
	_, err := callHelper(t, contextModule, "trap", py.Int(int(raised&(s.traps|anyInvalid))))
	return err
}

// result ends an operation that c has computed.
func (s *Settings) result(t *py.Thread, c *calc, x number) (py.Value, error) {
	if err := s.signal(t, c.raised); err != nil {
		return py.Value{}, err
	}
	return x.value(), nil
}

func setInt(t *py.Thread, field *int, v py.Value, low, high int, complaint string) error {
	if v.IsZero() || !py.IsIntLike(v) {
		return t.Errorf(py.TypeError, "an integer is required")
	}
	n, err := t.AsInt(v)
	switch {
	case err != nil:
		return err
	case n < low || n > high:
		return t.Errorf(py.ValueError, "%s", complaint)
	}
	*field = n
	return nil
}

func setBit(t *py.Thread, field *bool, v py.Value, name string) error {
	var n int
	err := setInt(t, &n, v, 0, 1, "valid values for "+name+" are 0 or 1")
	if err == nil {
		*field = n == 1
	}
	return err
}

//krait:getter Settings.prec
func (s *Settings) prec() int { return s.calc.prec }

//krait:setter Settings.prec
func (s *Settings) setPrec(t *py.Thread, v py.Value) error {
	return setInt(t, &s.calc.prec, v, 1, maxPrec, "valid range for prec is [1, MAX_PREC]")
}

//krait:getter Settings.Emin
func (s *Settings) emin() int { return s.calc.emin }

//krait:setter Settings.Emin
func (s *Settings) setEmin(t *py.Thread, v py.Value) error {
	return setInt(t, &s.calc.emin, v, -maxExponent, 0, "valid range for Emin is [MIN_EMIN, 0]")
}

//krait:getter Settings.Emax
func (s *Settings) emax() int { return s.calc.emax }

//krait:setter Settings.Emax
func (s *Settings) setEmax(t *py.Thread, v py.Value) error {
	return setInt(t, &s.calc.emax, v, 0, maxExponent, "valid range for Emax is [0, MAX_EMAX]")
}

//krait:getter Settings.capitals
func (s *Settings) capitals() py.Value { return py.Unbox(py.Bool(s.calc.capitals)) }

//krait:setter Settings.capitals
func (s *Settings) setCapitals(t *py.Thread, v py.Value) error {
	return setBit(t, &s.calc.capitals, v, "capitals")
}

//krait:getter Settings.clamp
func (s *Settings) clamp() py.Value { return py.Unbox(py.Bool(s.calc.clamp)) }

//krait:setter Settings.clamp
func (s *Settings) setClamp(t *py.Thread, v py.Value) error {
	return setBit(t, &s.calc.clamp, v, "clamp")
}

//krait:getter Settings.rounding
func (s *Settings) rounding() *py.Str { return py.Intern(roundingNames[s.calc.rounding]) }

//krait:setter Settings.rounding
func (s *Settings) setRounding(t *py.Thread, v py.Value) error {
	if v.IsZero() {
		v = py.None
	}
	return s.calc.setRounding(t, v)
}

func (c *calc) setRounding(t *py.Thread, v py.Value) error {
	if name, ok := py.AsStr(v); ok {
		if i := slices.Index(roundingNames[:], name.S); i >= 0 {
			c.rounding = rounding(i)
			return nil
		}
	}
	return t.Errorf(py.TypeError, "valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n"+
		"   ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]")
}

//krait:getter Settings._flags
func (s *Settings) flagBits() int { return int(s.flags) }

//krait:setter Settings._flags
func (s *Settings) setFlagBits(bits int) { s.flags = conditions(bits) }

//krait:getter Settings._traps
func (s *Settings) trapBits() int { return int(s.traps) }

//krait:setter Settings._traps
func (s *Settings) setTrapBits(bits int) { s.traps = conditions(bits) }

//krait:method Settings.Etiny()
func (s *Settings) etiny() int { return s.calc.etiny() }

//krait:method Settings.Etop()
func (s *Settings) etop() int { return s.calc.etop() }

//krait:method Settings.create_decimal(num='0', /)
func (s *Settings) createDecimal(t *py.Thread, v py.Value) (py.Value, error) {
	c := s.calc
	x, err := s.convert(t, &c, v)
	if err != nil {
		return py.Value{}, err
	}
	if x.isNaN() && x.coef != zero && x.digits() > c.payloadDigits() {
		x = c.fail(badSyntax)
	}
	return s.result(t, &c, c.fit(x))
}

//krait:method Settings.create_decimal_from_float(f, /)
func (s *Settings) createFromFloat(t *py.Thread, v py.Value) (py.Value, error) {
	x, err := realNumber(t, v)
	if err != nil {
		return py.Value{}, err
	}
	c := s.calc
	return s.result(t, &c, c.fit(x))
}

//krait:method Settings.power(a, b, modulo=None)
func (s *Settings) power(t *py.Thread, a, b, modulo py.Value) (py.Value, error) {
	if modulo.IsNone() {
		return s.apply(t, s.calc, operation{binary: (*calc).power}, a, b)
	}
	return s.apply(t, s.calc, operation{ternary: (*calc).powerModulo}, a, b, modulo)
}

//krait:method Settings.divmod(a, b, /)
func (s *Settings) divMod(t *py.Thread, a, b py.Value) (py.Value, error) {
	operands, err := operandsOf(t, a, b)
	if err != nil {
		return py.Value{}, err
	}
	c := s.calc
	q, r := c.divMod(operands[0], operands[1])
	return py.Pair(q.value(), r.value()), s.signal(t, c.raised)
}
