"""Decimal arithmetic has CPython's digits, exponents and flags. Each line is a checksum over seeded inputs."""

import decimal
import random
from decimal import Context, Decimal

random.seed(2)
VALUES = [Decimal(text) for text in "0 -0.00 1 1.00 -2 0.5 9.99999999 1e40 1e-45 Infinity NaN7 -sNaN".split()]
VALUES += [Decimal(f"{random.randrange(-(10**n), 10**n)}e{random.randint(-n - 2, 1)}") for n in (1, 2, 5, 19, 20, 40) * 2]
CONTEXTS = [Context(28, traps=[]), Context(7, decimal.ROUND_HALF_DOWN, -40, 40, clamp=1, traps=[])]


def show(name, function, inputs):
    checksum = 0
    for context in CONTEXTS:
        decimal.setcontext(context)
        for arguments in inputs:
            context.clear_flags()
            text = f"{function(context, *arguments)} {context}"
            checksum = (checksum * 31 + int.from_bytes(text.encode())) % 1000000007
    print(name, checksum)


for name in "sqrt exp ln log10 normalize next_plus to_integral_exact to_eng_string logb".split():
    show(name, getattr(Context, name), [(x,) for x in VALUES])
for name in "add multiply divide divmod remainder_near power quantize compare_total max_mag rotate".split():
    show(name, getattr(Context, name), [(x, y) for x in VALUES for y in VALUES])
for spec in ["", ".3f", "+.2e", ".4g", "012,.1f", "*^20%", "z.0f"]:
    show(repr(spec), lambda _, x, spec=spec: format(x, spec), [(x,) for x in VALUES])

with decimal.localcontext(decimal.DefaultContext, prec=60):
    print(Decimal(2).sqrt(), Decimal(1).exp(), Decimal(0.1), hash(Decimal("2.5")) == hash(2.5), round(Decimal("2.675"), 2))
    try:
        Decimal(1) / 0
    except ZeroDivisionError as error:
        print(repr(error))
with decimal.localcontext(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, clamp=0):
    print(Decimal(2) ** 200 / 1024)
