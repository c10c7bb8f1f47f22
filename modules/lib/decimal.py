"""Decimal floating-point arithmetic of any precision."""

from _decimal_context import (
    BasicContext, Clamped, Context, ConversionSyntax, DecimalException, DecimalTuple, DefaultContext,
    DivisionByZero, DivisionImpossible, DivisionUndefined, ExtendedContext, FloatOperation, IEEEContext,
    IEEE_CONTEXT_MAX_BITS, Inexact, InvalidContext, InvalidOperation, Overflow, Rounded, Subnormal, Underflow,
    getcontext, localcontext, setcontext,
)  # fmt: skip
from _decimal_core import (
    Decimal, MAX_EMAX, MAX_PREC, MIN_EMIN, MIN_ETINY, ROUND_05UP, ROUND_CEILING, ROUND_DOWN, ROUND_FLOOR,
    ROUND_HALF_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, ROUND_UP,
)  # fmt: skip

__all__ = [
    "BasicContext", "Clamped", "Context", "ConversionSyntax", "Decimal", "DecimalException", "DecimalTuple",
    "DefaultContext", "DivisionByZero", "DivisionImpossible", "DivisionUndefined", "ExtendedContext",
    "FloatOperation", "HAVE_CONTEXTVAR", "HAVE_THREADS", "IEEEContext", "IEEE_CONTEXT_MAX_BITS", "Inexact",
    "InvalidContext", "InvalidOperation", "MAX_EMAX", "MAX_PREC", "MIN_EMIN", "MIN_ETINY", "Overflow", "ROUND_05UP",
    "ROUND_CEILING", "ROUND_DOWN", "ROUND_FLOOR", "ROUND_HALF_DOWN", "ROUND_HALF_EVEN", "ROUND_HALF_UP", "ROUND_UP",
    "Rounded", "Subnormal", "Underflow", "getcontext", "localcontext", "setcontext",
]  # fmt: skip

__version__ = "1.70"  # of the specification
HAVE_THREADS = HAVE_CONTEXTVAR = True
