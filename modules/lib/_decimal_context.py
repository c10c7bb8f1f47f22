"""The signals and contexts of module decimal."""

import numbers
from collections import namedtuple
from collections.abc import Iterator, MutableMapping

from _decimal_core import ROUND_HALF_UP, Decimal, Settings, current

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "decimal"  # the __module__ of what follows

IEEE_CONTEXT_MAX_BITS = 512

numbers.Number.register(Decimal)
DecimalTuple = namedtuple("DecimalTuple", "sign digits exponent", module="decimal")


def _condition(name: str, doc: str, *bases: type) -> Any:
    return type(name, bases, {"__doc__": doc, "__module__": "decimal"})


DecimalException = _condition("DecimalException", "The base of all signals.", ArithmeticError)
InvalidOperation = _condition("InvalidOperation", "The result is not a number.", DecimalException)
ConversionSyntax = _condition("ConversionSyntax", "Text does not spell a number.", InvalidOperation)
DivisionImpossible = _condition("DivisionImpossible", "An integer quotient has too many digits.", InvalidOperation)
DivisionUndefined = _condition("DivisionUndefined", "Zero was divided by zero.", InvalidOperation, ZeroDivisionError)
InvalidContext = _condition("InvalidContext", "The context is unusable.", InvalidOperation)
FloatOperation = _condition("FloatOperation", "A float was mixed with decimals.", DecimalException, TypeError)
DivisionByZero = _condition("DivisionByZero", "A number was divided by zero.", DecimalException, ZeroDivisionError)
Clamped = _condition("Clamped", "An exponent was changed to fit its range.", DecimalException)
Rounded = _condition("Rounded", "Digits were dropped, if only zeros.", DecimalException)
Inexact = _condition("Inexact", "Digits other than zeros were dropped.", DecimalException)
Subnormal = _condition("Subnormal", "The result is below the normal range.", DecimalException)
Overflow = _condition("Overflow", "The result is too large.", Inexact, Rounded)
Underflow = _condition("Underflow", "A subnormal result is inexact.", Inexact, Rounded, Subnormal)

# In the order of the native module's bits.
_CONDITIONS = (
    InvalidOperation, ConversionSyntax, DivisionImpossible, DivisionUndefined, FloatOperation, DivisionByZero,
    Overflow, Underflow, Subnormal, Inexact, Rounded, Clamped,
)  # fmt: skip
_BITS = {condition: 1 << i for i, condition in enumerate(_CONDITIONS) if InvalidOperation not in condition.__bases__}
_FLAG_ORDER = (
    Clamped,
    DivisionByZero,
    Inexact,
    InvalidOperation,
    FloatOperation,
    Overflow,
    Rounded,
    Subnormal,
    Underflow,
)
_TRAP_ORDER = tuple(dict.fromkeys((Clamped, InvalidOperation, *_FLAG_ORDER)))
_FIELDS = ("prec", "rounding", "Emin", "Emax", "capitals", "clamp", "flags", "traps")


def trap(bits: int) -> None:
    """Raise the signal of the first of some conditions."""
    conditions = [condition for i, condition in enumerate(_CONDITIONS) if bits >> i & 1]
    raise (conditions[0] if conditions[0] in _BITS else InvalidOperation)(conditions)


def rational_parts(value: object) -> tuple[int, int] | None:
    """Return the numerator and denominator of a rational number."""
    return (int(value.numerator), int(value.denominator)) if isinstance(value, numbers.Rational) else None


def _bit(signal: object) -> int:
    if not isinstance(signal, type) or signal not in _BITS:
        raise KeyError(
            "valid values for signals are:\n  [InvalidOperation, FloatOperation, DivisionByZero,\n"
            "   Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped]"
        )
    return _BITS[signal]


def _bits_of(signals: object) -> int:
    if not isinstance(signals, (dict, SignalDict)):
        raise TypeError("argument must be a signal dict")
    if set(signals) != set(_BITS):
        raise KeyError("invalid signal dict")
    return sum(bit for signal, bit in _BITS.items() if signals[signal])


class SignalDict(MutableMapping[type, bool]):
    """A view of a context's flags or traps."""

    __slots__ = ("_context", "_field")

    def __init__(self, context: Context, field: str) -> None:
        self._context, self._field = context, field

    def __getitem__(self, signal: type) -> bool:
        return bool(getattr(self._context, self._field) & _bit(signal))

    def __setitem__(self, signal: type, value: object) -> None:
        others = getattr(self._context, self._field) & ~_bit(signal)
        setattr(self._context, self._field, others | _bit(signal) if value else others)

    def __delitem__(self, signal: type) -> None:
        raise ValueError("signal keys cannot be deleted")

    def __iter__(self) -> Iterator[type]:
        return iter(_BITS)

    def __len__(self) -> int:
        return len(_BITS)

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{signal!r}:{value}" for signal, value in self.items()) + "}"

    def copy(self) -> dict[type, bool]:
        """Return a plain dict."""
        return dict(self)


def _signal_property(field: str) -> Any:
    return property(
        lambda context: SignalDict(context, field),
        lambda context, signals: setattr(context, field, _bits_of(signals)),
    )


class Context(Settings):  # type: ignore[misc]
    """The precision, rounding and limits of operations, and which signals they have set or should raise."""

    __slots__ = ()

    flags = _signal_property("_flags")
    traps = _signal_property("_traps")

    def __init__(
        self,
        prec: int | None = None,
        rounding: str | None = None,
        Emin: int | None = None,
        Emax: int | None = None,
        capitals: int | None = None,
        clamp: int | None = None,
        flags: Any = None,
        traps: Any = None,
    ) -> None:
        self._assign(DefaultContext)
        self.clear_flags()
        self._update(dict(zip(_FIELDS, (prec, rounding, Emin, Emax, capitals, clamp, flags, traps), strict=True)))

    def __delattr__(self, name: str) -> None:
        raise AttributeError("context attributes cannot be deleted")

    def _update(self, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            if name not in _FIELDS:
                raise TypeError(f"this function got an unexpected keyword argument {name!r}")
            if name in ("flags", "traps") and isinstance(value, list):
                setattr(self, "_" + name, sum({_bit(signal) for signal in value}))
            elif value is not None:
                setattr(self, name, value)

    def __repr__(self) -> str:
        numeric = ", ".join(f"{name}={getattr(self, name)}" for name in _FIELDS[:6])
        flags = ", ".join(signal.__name__ for signal in _FLAG_ORDER if self.flags[signal])
        traps = ", ".join(signal.__name__ for signal in _TRAP_ORDER if self.traps[signal])
        return f"Context({numeric}, flags=[{flags}], traps=[{traps}])"

    def __reduce__(self) -> tuple[Any, ...]:
        flags, traps = ([signal for signal in signals if signals[signal]] for signals in (self.flags, self.traps))
        return type(self), (*(getattr(self, name) for name in _FIELDS[:6]), flags, traps)

    def copy(self) -> Context:
        """Return an independent context with the same settings."""
        duplicate: Context = Settings.__new__(Context)
        duplicate._assign(self)
        return duplicate

    __copy__ = copy

    def clear_flags(self) -> None:
        """Reset every flag."""
        self._flags = 0  # type: ignore[misc]

    def clear_traps(self) -> None:
        """Disable every trap."""
        self._traps = 0  # type: ignore[misc]

    def radix(self) -> Decimal:
        """Return 10."""
        return Decimal(10)

    def canonical(self, x: Decimal, /) -> Decimal:
        """Return x, which has only one encoding."""
        if not isinstance(x, Decimal):
            raise TypeError("argument must be a Decimal")
        return x

    def is_canonical(self, x: Decimal, /) -> bool:
        """Return True for any Decimal."""
        return self.canonical(x) is x


DefaultContext: Context = Settings.__new__(Context)
BasicContext = Context(9, ROUND_HALF_UP, traps=[Clamped, InvalidOperation, DivisionByZero, Overflow, Underflow])
ExtendedContext = Context(9, traps=[])


def getcontext() -> Context:
    """Return the context of the running thread or task."""
    context: Context | None = current.get(None)
    if context is None:
        context = Context()
        current.set(context)
    return context


def setcontext(context: Context, /) -> None:
    """Make context the current one. The predefined contexts are copied."""
    if not isinstance(context, Context):
        raise TypeError("argument must be a context")
    if context in (DefaultContext, BasicContext, ExtendedContext):
        context = context.copy()
        context.clear_flags()
    current.set(context)


class ContextManager:
    """Switches to a context for the length of a with statement."""

    def __init__(self, inner: Context) -> None:
        self._inner, self._outer = inner, getcontext()

    def __enter__(self) -> Context:
        setcontext(self._inner)
        return self._inner

    def __exit__(self, *exception: object) -> None:
        setcontext(self._outer)


def localcontext(ctx: Context | None = None, **kwargs: Any) -> ContextManager:
    """Return a manager that switches to a copy of ctx, or of the current context, with the given changes."""
    if ctx is not None and not isinstance(ctx, Context):
        raise TypeError("optional argument must be a context")
    inner = Context.copy(getcontext() if ctx is None else ctx)
    inner._update(kwargs)
    return ContextManager(inner)


def IEEEContext(bits: int, /) -> Context:
    """Return a context for one of IEEE 754's decimal interchange formats."""
    if bits not in range(32, IEEE_CONTEXT_MAX_BITS + 1, 32):
        raise ValueError(f"argument must be a multiple of 32, with a maximum of {IEEE_CONTEXT_MAX_BITS}")
    emax = 3 << (bits // 16 + 3)
    return Context(9 * (bits // 32) - 2, "ROUND_HALF_EVEN", 1 - emax, emax, capitals=1, clamp=1, traps=[])
