import io
import marshal

VALUES = [
    None,
    True,
    Ellipsis,
    -5,
    1180591620717411303424,
    -2147483649,
    1.5,
    2j,
    "é\ud800",
    "short",
    b"\x00",
    (1,),
    {"k": {1}},
    frozenset(),
    slice(1, None, None),
]
FROM_CPYTHON = bytes.fromhex(
    "db0f0000004e542ee9fbffffff6c0500000000000000000000000004ecfdffffff010000000200e7000000000000f83ff900000000000000000000000000000040f505000000c3a9eda080da0573686f7274f30100000000a901e9010000007bda016b3c010000007209000000303e000000003a72090000004e4e"
)

print(marshal.loads(FROM_CPYTHON) == VALUES, marshal.loads(marshal.dumps(VALUES)) == VALUES)
print(marshal.dumps(VALUES[:9], 2).hex())
ring = []
ring.append(ring)
file = io.BytesIO(marshal.dumps(ring) + marshal.dumps(compile("6 * 7", "<sum>", "eval")))
print(marshal.load(file), eval(marshal.load(file)))
for attempt in lambda: marshal.load(file), lambda: marshal.dumps(print), lambda: marshal.loads(b"?"):
    try:
        attempt()
    except (EOFError, ValueError) as error:
        print(repr(error))
