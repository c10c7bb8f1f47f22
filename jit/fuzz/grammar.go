package main

// In these templates "$" and a kind's letter stand for a piece of that kind, and
// "$" and a capital for one of the words below. A template that is listed twice is
// twice as likely.
//
// Operands mostly keep an operation from raising, so that loops run on. A product
// has a bounded factor or is reduced at once, so that numbers stay small.

var words = map[byte][]string{
	'I': {"a", "b", "c"},
	'F': {"x", "y"},
	'V': {"a", "b", "c", "x", "y", "v"},
	'L': {"xs", "ys", "xs", "ys", "fs", "zs"},
	'X': {"xs", "ys"},
	'O': {"p", "q"},
	'S': {"1", "2", "3", "4", "5", "7", "8", "10", "16", "100", "255", "1000"},
	'B': {
		"0", "-1", "-7", "2147483647", "2147483648", "-2147483648", "4294967295", "4294967296", "9007199254740993",
		"3037000500", "4611686018427387904", "9223372036854775807", "9223372036854775800", "-9223372036854775808",
		"-9223372036854775800", "9223372036854775808", "18446744073709551615", "18446744073709551616", "6364136223846793005",
	},
	'M': {"1000000007", "998244353", "2305843009213693951", "18446744073709551557", "18446744073709551616", "4294967296", "97", "10", "-13"},
	'K': {"0xFFFFFFFFFFFFFFFF", "0xFFFFFFFF", "0x7FFFFFFFFFFFFFFF", "0xFFFF", "255", "1", "-4"},
	'H': {"0", "1", "3", "13", "31", "32", "33", "62", "63", "64", "65"},
	'R': {"0.0", "-0.0", "0.5", "1.0", "2.0", "-1.5", "0.1", "3.0", "1e-300", "1e308", "9007199254740992.0", "9.223372036854775808e18", "0.25"},
	'C': {"<", "<=", ">", ">=", "==", "!="},
	'A': {"+", "-", "+", "-", "^", "|", "&"},
	'P': {"+", "-", "*"},
	'T': {"3", "17", "40", "77", "150", "333"},
	'J': {"j", "k"},
	'U': {"us", "vs", "us"},
	'G': {"gs", "hs", "gs", "gs", "hs", "es"},
	'E': {"bs", "bs", "cs", "ws", "ns", "ms", "flags"},
	'Z': {"j", "j", "j", "j + 1", "j - 1", "j + 5", "j - 4", "j + k"},
	'N': {"range(5, 50)", "range(5, 20 + i % 31)", "range(49, 4, -1)", "range(5 + i % 3, 50, 2)", "range(5, 54 + i // 100)", "range(49, i % 7, -1)",
		"range(5, 59 + i // 150)", "range(i // 100 - 2, 40)"},
	'W': {"2.5", "True", "2**64", "-2**63", "2**63 - 1", "math.inf", "math.nan", "7", "Big(5)", "-0.0"},
}

var headers = []string{
	"for i in range(n):", "for i in range(n):", "for i in range(n):", "for i in range(n):", "for i in range(n):", "for i in range(n):",
	"i = -1\nwhile (i := i + 1) < n:", "for i in upto(n):", "for i, _ in enumerate(t for t in upto(n)):", "for i, _ in zip(itertools.count(), upto(n)):",
}

// arguments are the first values of a, b, c, x, y and v. Nothing bounds x, so a larger
// int there could be squared without end.
var arguments = []string{"$S, $S, $S, $R, $R, $S", "$S, $S, $S, $R, $R, $S", "$B, $S, $B, $R, $R, $R", "$S, $B, $S, 1, $R, $W"}

// leaves end an expression.
var leaves = map[kind][]string{
	integer:   {"$I", "$I", "$I", "$I", "i", "i", "$J", "$S", "$S", "$B", "$O.n", "G", "len($L)", "$X[i % 5]", "$X[$J & 3]"},
	float:     {"$F", "$F", "$F", "$R", "$O.w", "fs[i % 5]"},
	number:    {"$V", "$V", "v", "$S", "$R", "zs[i % 5]"},
	condition: {"i & 1", "i % 3 == 0", "i > $T", "i == $T", "i % 37 == 5", "$V $C $V", "$I", "$J < 2"},
	list:      {"$L"},
	iterable:  {"range($S % 6)", "range(i % 4)", "$X[:4]", "range(i % 5, 0, -1)"},
	object:    {"$O"},
	key:       {"i % 7", "$J", "'k'", "(i & 3, $J)"},
	intLane:   {"$U[$Z]", "$U[$Z]", "$U[j]", "$U[30]", "j", "$I", "$S", "i"},
	floatLane: {"$G[$Z]", "$G[$Z]", "$G[j]", "$G[i % 60]", "$F", "$R"},
	smallLane: {"$E[$Z]", "$E[j]", "$E[j]", "bs[j]", "ns[j]", "$E[30]", "$S", "k", "i"},
	laneTest:  {"$U[j] $C $I", "$G[j] $C $F", "$U[$Z] & 1", "$I % j == 0", "(i + $S) % j", "j * j > i"},
	text:      {"s", "'abc'", "'é✓'"},
}

var templates = map[kind][]string{
	integer: {
		"($i $A $i)", "($i $A $i)", "($i $A $i)", "($i + $S)", "($i - $S)", "($i * $S)", "($i * (i - $S))", "(-$i)", "(~$i)",
		"($i * $i % $M)", "(($i * $i + $i) % $M)", "($i * $i & $K)", "(($i * $B + $i) & $K)", "($i & $K)", "($i % $M)",
		"($i * $i % (abs($i) + 1))", "($i * $i >> 64 & $K)", "(($i ^ $i << $H) & $K)",
		"($i // $S)", "($i % $S)", "($i // -$S)", "($i // ($i or 1))", "($i % ($i or 3))", "divmod($i, $i or -1)[i & 1]",
		"($i >> $H)", "($i << $H & $K)", "(($i & 0xFFF) << ($i & 63))", "($i >> ($i & 127))", "(($i % 1000) ** 2)", "(($i % 50) ** ($i & 15))",
		"abs($i)", "min($i, $i)", "max($i, $i, $i)", "($i if $c else $i)", "($i or $i)", "($i and $i)", "(($i $C $i) + $i)",
		"int(finite($f))", "round(finite($f))", "math.floor(finite($f))", "math.ceil(finite($f))", "int($i)",
		"(($i * $i if $c else $i - $B) % $M)", "(abs($i * $i - $i) // $S % $M)", "(divmod(abs($i * $B), $S)[i & 1] % $M)",
		"(($i * $i if $c else $i) * $i >> ($i & 63) & $K)", "(math.isqrt(abs($i * $i)) % $M)", "(math.lcm($i, $S) % $M)", "(10 ** ($i % 21))", "(($i % 90) ** 11)",
		"math.gcd($i, $i)", "math.isqrt(abs($i))", "pow($i, $i & 31, $M)", "($i).bit_length()", "($i).bit_count()",
		"$X[$i % len($X[:5])]", "$X[-1 - ($i & 3)]", "$X[$i & 3]", "grid[$i & 3][$i % 3]", "buffer[$i & 7]", "ints[$i & 3]",
		"($i, $i)[$i & 1]", "pair[i & 1]", "[$i, $i, $i][$i % 3]", "d.get($k, $i)", "len(d)", "len(seen)", "len($t)", "ord($t[0])",
		"helper($i, $i)", "helper($i)", "helper(b=$i, a=$i)", "recurse($i & 3, $i)", "closure($i)", "(lambda t: t + $i)($i)",
		"sum($e)", "sum($i for $J in $e)", "sum([$i for $J in $e if $c])", "max($e, default=0)", "min(($i for $J in $e), default=$i)",
		"len(list($e))", "next(stream)", "next(iter($e), $i)", "$o.n", "$o.method($i)", "$o.twice", "Point.scale", "$O[$i]",
		"(($I << 64 | $i) % $M)", "(($I * $I + $i) // $M % $M)", "(($I * $I) >> ($i & 127))", "(($I * $B ^ $i) >> 7)", "($I * $I < $i)", "divmod($I * $I, $i or 5)[1]",
		"int($t[0] == 'a')", "int(str($i)[:5])", "$t.count('1')", "$t.find('a')", "len($t.split('1'))", "bin($i).count('1')", "sum(map(int, str(abs($i))))",
		"rng.randrange($S)", "rng.randint(-5, $S)", "rng.choice($X)", "rng.getrandbits($H)", "sum(map(operator.mul, $X, $X)) % $M", "max(map(abs, $e), default=1)",
		"functools.reduce(operator.add, $e, $i)", "$X.count($i)", "bisect.bisect(heap, $i)", "max($X, key=abs)", "min($X)", "sum($X[1:4])", "len({$i, $i, $i})",
		"len(seen & {1, 2, $k})", "{1: $i, $k: $i}[1]", "counts[$k]", "queue[0]", "sorted($e, key=helper, reverse=True).count($i)", "sum(t * u for t, u in zip($X, $e)) & $K",
		"sum(t - u for t, u in itertools.product($e, (1, 2)))", "sum(t for t, u in d.items() if type(t) is int)", "pow($i, 3) & $K", "Pair($i, $i).right",
		"functools.partial(varargs, $i, z=$i)($i)", "max((finite($f), $J, $i) for $J in ($i, 2))[2]", "math.floor(fractions.Fraction($i, $S) * $i - $i) % $M",
		"varargs($i, $i, z=$i)", "cached($i & 15)", "len(str($i))", "int(str($i) == str($i)[::-1])", "int($t[::-1] != $t)", "len(list(map(float, [$i, $f])))",
		"sum([$i, $i, $c])", "sum(($i, $i))", "len(set($X))", "len(frozenset($X[:4]))", "scaled($i)", "scaled($i, by=$i)", "functions[$i % 10]($i)",
		"record.n", "record.doubled", "Record.make($i)", "int(bin($i & $K)[2:], 2)", "len(format($i & 255, 'b'))", "table[$k]", "next(stream, 0)",
		"sum(t * u for t, u in zip([$i, $i], [$i, $i, $i])) & $K", "sum([t + u for t, u in zip($X, grid[$i & 3])])", "[sum(t) for t in zip(*[($i, $i), ($i, $i)])][i & 1]",
		"(($i & 0x1FFFFFFFF) // $S)", "(($i & 0xFFFFFFFF) % $S)", "(($i & 0x7FFFFFFF) // 7)", "($i + 1 + 2 if $c else $i)", "len(buffer[$i & 3:] + b'a')",
	},
	float: {
		"($f $P $f)", "($f $P $f)", "($f $P $n)", "($i $P $f)", "($f / ($n or 1))", "($f / $S)", "($i / ($i or 2))", "(-$f)", "abs($f)",
		"($f % ($n or 2.5))", "($f // ($n or 2.5))", "(finite($f) ** 2)", "(abs(finite($f)) ** 0.5)", "(finite($f) ** 3)", "float($i)",
		"((abs(finite($f)) + 1) ** -1.5)", "($i * $i / ($i or 2))", "($i * $i * 0.5)", "math.cos(finite($f))", "(complex($f, $f) / complex($f, 1)).imag",
		"math.sqrt(abs($f))", "math.sin(finite($f))", "math.exp(finite($f) % 9)", "math.log(abs($n) + 1)", "math.hypot($f, $f)",
		"math.atan2($f, $n)", "math.fabs($n)", "min($f, $f)", "max($f, $f)", "($f if $c else $f)", "fs[$i & 3]", "floats[$i & 3]", "$o.w",
		"sum($f for $J in $e)", "sum(fs[:5])", "abs(complex(finite($f), 1) * complex(2, finite($f)))", "(complex($f, $f) $P $f).real", "round(finite($f), 2)",
		"rng.random()", "rng.uniform($f, 2)", "(abs(finite($f)) + 1) ** -1.5", "finite($f) ** ($i & 7)", "math.dist(($f, $f), (1, $n))", "math.copysign($f, finite($f))",
		"(complex(finite($f), 2) / complex(1, finite($f))).imag", "(complex(finite($f), $R) ** 2).real", "cmath.exp(1j * finite($f)).real", "divmod($f, $n or 3)[1]",
		"sum([$f, $f, $n])", "float(str($f))", "math.trunc(finite($f)) / 4", "round(finite($f) * 2.5) / 8", "math.ceil(finite($f) / 3) * 0.5",
	},
	number: {
		"$i", "$i", "$f", "$f", "($n $P $S)", "($n + $n)", "($n - $n)", "($n if $c else $n)", "min($n, $n)", "max($n, $n)", "abs($n)",
		"zs[$i & 3]", "($n // $S)", "($n % $S)", "(-$n)", "($i $C $n)", "sum(zs[:4])",
	},
	condition: {
		"$i $C $i", "$i $C $i", "$f $C $f", "$n $C $n", "$i $C $f", "$i $C $i $C $i", "not ($c)", "($c and $c)", "($c or $c)", "$i & 1", "$n",
		"$i % $S == 0", "$k in d", "$k not in seen", "$i in $L", "$i in (1, 2, 3)", "$i in range($S)", "$o is $O", "$L is $L", "isinstance($n, int)",
		"type($n) is float", "any($c for $J in $e)", "all($c for $J in $e)", "($i, $n) $C ($i, $n)", "$t $C $t", "$o < $o", "math.isnan($f)", "$O.link is None",
		"complex($f, $f) == complex($n, 0)", "{$k} <= seen", "{1, $i & 7} $C {1, 2, $i & 3}", "$t[0].isdigit()", "$t[-1].isalpha()", "isinstance($n, numbers.Integral)",
		"(1 if $c else 2) $C 1", "(4 if $i else 0) == 0",
	},
	list: {
		"$L", "$X", "[$i for $J in range(5)]", "[$i] * 6", "[$i, $i, $i, $i, $i]", "$X[:5] + [$i]", "$X[::-1]", "sorted($X)", "list(range(i, i + 5))",
	},
	iterable: {
		"range($i & 3)", "range($i % 4, $i % 7)", "range($i % 9, $i % 4, -2)", "range(a, a + 3)", "range(i, i + 5, 1 + ($i & 1))", "generate($i & 3, $i)",
		"($i for $J in $e)", "[$i for $J in $e if $c]", "($i, $i)", "reversed($X[:5])", "map(helper, $e)", "filter(None, $e)", "grid[$i & 3]",
		"itertools.islice(stream, $i & 3)", "itertools.chain($e, $e)", "buffer[:3]", "pair", "reversed(range($i & 3))", "delegate($i & 3)",
		"map(helper, $e, $e)", "map(abs, $e)", "filter(lambda t: t & 1, $e)", "itertools.takewhile(lambda t: t != $S, $e)",
		"itertools.accumulate($e)", "itertools.accumulate($e, max)", "sorted($e, key=lambda t: t % $S)", "(t for _, t in enumerate($e))",
		"itertools.repeat($i, $i & 3)", "{1, $i & 7}", "collections.deque($e)", "relay($i & 3)", "nested($i & 3, $X[:2])", "Pair($i, $i)", "sorted(($i, $i, $i))", "ints", "(t + u for t, u in enumerate(delegate($i & 3)))",
	},
	object: {"Point($i, $f)", "Point($i, $f)", "Derived($i, $f)", "($o + $o)", "($o if $c else $o)", "($O.link or $O)", "points[$i % 3]"},
	key:    {"$i % 11", "$i & 7", "($i & 3, $i % 3)", "$t[:2]", "float($i & 3)", "bool($c)"},
	text: {"str($i)[:9]", "($t + $t)[:9]", "$t[$i % 1]", "f'{$I}:{$F:.3}'[:9]", "chr(97 + $i % 26)", "$t[::-1]",
		"('%d,%s' % ($i, $t))[:9]", "''.join(map(str, $e))[:8] + 'z'", "($t * 2)[1:9]", "$t[$i % 3:] + 'q'", "''.join(sorted($t))", "$t.upper()[:9]", "f'{$I:03d}{$J}'[:9]",
	},
	intLane: {
		"($u $A $u)", "($u + $u)", "($u - $u)", "($u * $S)", "($u % j)", "($u // j)", "(j * $I)", "(-$u)", "max($u, $u)", "min($u, $u)",
		"($u if $v else $u)", "abs($u)", "($u $C $u)", "($I % ($u or 3))", "($u // ($u or 3))", "($u << 2)", "($u * 4)", "(~$u)",
		"($u >> $H)", "($u * $u)", "($u >> ($u & 7))", "(($u + $u) % $M)", "int($g % 1e6)", "round($G[j])", "$w",
	},
	smallLane: {
		"($w $A $w)", "($w + $w)", "($w & $K)", "($w >> ($S & 7))", "($w * $w)", "min($w, $w)", "max($w, $w)", "($w // $S)", "($w % $S)", "($w << 3)",
		"($w if $w $C $w else $w)", "abs($w)", "(-$w)", "(~$w)", "($w $C $w)", "(not $w)", "($w + j)", "($w * $S >> 4)", "int($w * $R % 1e6)",
	},
	floatLane: {
		"($g $P $g)", "($g $P $g)", "($g / $S)", "($g / j)", "($g * $u)", "(-$g)", "abs($g)", "max($g, $g)", "math.sqrt(abs($g))", "($g if $v else $g)", "($g / $g)",
		"math.sqrt($g)", "float($u)", "($g // 1.0)",
	},
	laneTest: {"$u $C $u", "$g $C $g", "$u % j == 0", "$u", "not $u % j", "$u $C $S", "j $C $S", "$S $C j", "j $C i % 60", "$u & 1"},
	statement: {
		"$I = $i", "$I = $i", "$I = $i", "$I $A= $i", "$I $A= $i", "$I += $S", "$F = $f", "$F = $f", "$F $P= $n", "v = $n", "v += $n",
		"a, b = b, $i", "a, b, c = c, a, b", "x, y = y, $f", "$I, $I = divmod($i, $S)", "pair = ($i, $i)", "$I, $I = pair", "$I, *rest = $i, $i, $i",
		"$X[$i & 3] = $i", "$X[$i & 3] $A= $i", "$X[i % 5] = $i", "$X[-1] = $i", "fs[$i & 3] = $f", "fs[i % 5] $P= $f", "zs[$i & 3] = $n",
		"$X[0], $X[$J & 3] = $X[$J & 3], $X[0]", "grid[$i & 3][$i % 3] $A= $i", "grid[$i & 3] = grid[$i & 3]", "buffer[$i & 7] = $i & 255",
		"ints[$i & 3] = $i % 1000", "floats[$i & 3] = $f", "$X = $l[:9]", "xs, ys = ys, xs", "ys = xs", "$X[1:3] = $i, $i",
		"if len(xs) < 9:\n    xs.append($i)", "if len(ys) > 5:\n    $I = ys.pop()", "log.append($n)", "log.append($i)", "log.append(($i, $f))",
		"d[$k] = $i", "d[i % 5] = d.get(i % 5, 0) + $i", "d.pop($k, None)", "d.setdefault($k, $i)", "seen.add($k)", "seen.discard($k)", "counts[$k] += $i",
		"queue.append($i)\n$I = queue.popleft()", "$I = heapq.heappushpop(heap, $i)", "s = $t", "s = (s + $t)[-9:]",
		"$O = $o", "$O = $o", "$O.n = $i", "$O.n $A= $i", "$O.w $P= $f", "$O.link = $o", "$O.bump($i)", "points[$i % 3] = $o", "p, q = q, p",
		"G = $i", "G $A= $i", "$I = stream.send(None)", "$I = (c := $i) + c", "observe($i)",
		"$X[:3] = $X[2::-1]", "$X[::2] = $X[::2][::-1]", "xs.insert($i % 7, xs.pop($i % 4))", "ys.extend($e)\ndel ys[6:]", "$X.reverse()", "$X.sort()",
		"buffer[1:7:2] = bytes(3)", "counts[$k] += 1\nif len(counts) > 9:\n    counts.clear()", "if i % 7 in d:\n    d[i % 7] += $i\nelse:\n    d[i % 7] = $i",
		"if $J in d:\n    del d[$J]", "seen = seen - {$k} | {$k}", "d = {t: $i for t in $e}", "queue.appendleft($i)\n$I = queue.pop()", "log.append(Pair($i, $f))",
		"log.append([$i, $n])", "log.append($t)", "log.append($o.n)", "rng.shuffle($X)", "(a, b), c = ($i, $i), $i",
		"pair = Pair($i, $i)", "$I, $F = Pair($i, right=$f)", "$I = Pair($i, $f).left", "log.append(Pair($i, $n))", "seen.add(Pair($i & 3, $J))",
		"$I = forward(helper, $i, b=$i)", "$I = forward(choose, $i, n=$i)", "v = choose($i, w=$n)", "$I = helper(*pair[:1], *($i,))",
		"log.append((*pair, $n))", "log.append([$n, *pair])", "$I, *rest, $I = $X", "v = operator.sub($n, $n)", "$I = hash(($i, $i))",
		"space.n = $i", "space.w $P= $f", "$I $A= space.n", "$I = getattr($o, 'extra', $i)", "setattr($O, 'n', $i)", "object.__setattr__($O, 'w', $f)",
		"match $n, $o:\n    case int(m), Derived(n=k):\n        $I = m + k\n    case [float(), *_]:\n        $I += 1",
		"heapq.heappush(heap, $i)\n$I = heapq.heappop(heap)", "buffer.append($i & 255)\ndel buffer[8:]", "ints.append($i & $K)\nints.pop(0)", "floats.append($f)\nfloats.pop(0)",
		"$I, $I = map(int, f'{$I} {$J}'.split())", "x, y = map(float, f'{$F} {$I}'.split())", "record.n = $i", "record.__dict__['w'] = $f", "v = record.w",
		"table[$k] += $i", "log.append([$n] * 3)", "log.append(sum(zs[1:] + zs[:1]))", "$I = sum(map(helper, [$i, $i]))", "log.append([*$e, $i])",
		"match $o:\n    case Point(m, _) if m & 1:\n        $I += m", "shorts[$i & 3] = $i % 70000 - 32768", "$I += shorts[$i & 3]", "singles[i & 3] = $f\n$F = singles[$i & 3]",
		"ratio = (ratio $P fractions.Fraction($i % 9, $S)) % 5\nratio = fractions.Fraction(ratio.numerator % 999, ratio.denominator % 99 + 1)",
		"$I += ratio / $S $C $i", "log.append(ratio $P $n)", "counts[colors[$i % 2]] += 1", "$I = d.get(colors[i & 1], $i)", "$I = max(*$X, $i)", "$I = varargs(*pair, **{'z': $i})",
		"for j in itertools.count($i & 7, 2):\n    if j > 6:\n        break\n    $I += j", "$I = sum($X[$i % 9 - 4:$i % 9 - 2])",
		// A new object takes over the only pointer to an older one.
		"stack[0] = $i, stack[0]", "stack[0] = [$i, stack[0]]\nif $c:\n    $I, stack[0] = stack[0]", "t = Point($i, $f)\nt.link, $O.link = $O.link, t",
		"held = [$i, s]\nfor j in range(40):\n    $I = ($I + j) % 1009\n    held = held if j else held[:]\ns = held[1]",
		// Something changes late, under code that has been compiled by then.
		"if i == $T:\n    $V = $W", "if i == $T:\n    $I = $B", "if i == $T:\n    $L[$S % 5] = $W", "if i == $T:\n    $O.n = $W", "if i == $T:\n    $O.w = $W",
		"if i == $T:\n    Point.scale = $S", "if i == $T:\n    $O.extra = 1", "if i == $T:\n    helper = other", "if i == $T:\n    G = $W",
		"if i == $T:\n    Point.method = lambda self, t: t - $S", "if i % 50 == 49:\n    log.append(peek())",
	},
}

// compound statements hold blocks.
var compound = []string{
	"if $c:$b", "if $c:$b", "if $c:$b\nelse:$b", "if $c:$b\nelse:$b", "if $c:$b\nelif $c:$b\nelse:$b",
	"for $J in $e:$b", "for $J in $e:$b", "for $J in range($S % 7):$b", "for j, k in enumerate($e):$b", "for j, k in zip($e, $e):$b",
	"for $J in $e:$b\n    if $c:\n        break\nelse:$b", "for $J in $e:\n    if $c:\n        continue$b",
	"for $J in range(5):\n    $X[j % 5] $A= $X[k % 5]$b", "for j in range(1, 4):\n    $X[j] = $X[j - 1] $A $X[j + 1]$b",
	"for j in range(i % 3, 5 + i // 200):\n    $I $A= $X[j]$b", "for k in list(d.values())[:3]:$b",
	"m = $i & 3\nwhile m > 0:\n    m -= 1\n    $I $A= $i\n    $F $P= $f", "if $c:$b\n    continue",
	"try:$b\n    $I = $i // ($i % 3)\nexcept ZeroDivisionError:$b", "try:\n    $I = $X[$i % 11]$b\nexcept IndexError:$b\nelse:$b",
	"try:$b\n    $I = d[$k]\nexcept KeyError:$b", "try:$b\n    $I = fussy($i)\nexcept ValueError as e:\n    $I = e.args[0]\nfinally:\n    $I += 1",
	"try:\n    $I = int($f) >> 40\n    $F = math.sqrt($f) / $f\nexcept (ValueError, ArithmeticError):$b", "with guard:$b",
	"try:\n    $I = sum(map(fussy, $e))\nexcept ValueError:$b", "try:$b\n    if $c:\n        raise KeyError($i)\nexcept (IndexError, KeyError):$b",
	"try:\n    $I = pair[$i % 5]\nexcept IndexError:$b\n    log.append(repr(sys.exception()))",
	"if i % 50 == 7:\n    us[$S % 60], gs[i % 60] = $B, $R", "if i == $T:\n    vs, hs = us, gs",
	"match $i & 3:\n    case 0:\n        $I = $i\n    case 1 | 2:\n        $F = $f",
	"for j, k in enumerate(stream):\n    if j > 1:\n        break$b", "for j, k in enumerate(relay($i & 3)):$b",
}

// innerLoops are of the sort that the passes for ranges and vectors work on.
var innerLoops = []string{
	"k = i % 9 - 4\nfor j in $N:\n    $U[$Z] = $u\nus[:], vs[:] = [t % 1009 - i for t in us], [t >> 3 for t in vs]",
	"k = i % 9 - 4\nfor j in $N:\n    $G[$Z] = $g", "k = 0\nfor j in $N:\n    y = $g\n    $G[j] = y\n    $G[$Z] += $g\n    x = max(x, y)",
	"k = 1\nfor j in $N:\n    $I += $u", "k = 1\nfor j in $N:\n    $F += $g", "k = 2\nfor j in $N:\n    if $v:\n        break",
	"k = 1\nfor j in $N:\n    $I -= $U[j]", "k = 1\nfor j in $N:\n    $I += $U[$Z]\n    $I += j\n    $G[j] = $g",
	"k = 1\nfor j in $N:\n    if $v:\n        $U[j] = $u & $K", "k = 1\nfor j in $N:\n    if $v:\n        $G[j] = $g\n    else:\n        $I += 1",
	"k = 0\nfor j in $N:\n    if $v:\n        log.append(j)", "k = 3\nj = 5\nwhile j < 50 and $v:\n    j += 1",
	"j = 4\nwhile j <= 55 + i // 90:\n    $G[j] = $g\n    j += 1", "j = 54 + i // 60\nwhile j >= 4:\n    $I ^= $U[j]\n    j -= 1",
	"if i == $T:\n    vs, hs, us[$S % 60] = us, gs, $B\nfor j in $N:\n    vs[$Z] = $u & $K\n    hs[j] = $g",
	"for j in $N:\n    $G[j] = $g\nlog = [log[:0], gs[i % 60]]", "for j in $N:\n    $F = $G[j] = $g", "for j in $N:\n    v = $G[j] = $g\nv = None",
	"for j in $N:\n    $U[j] = $u & 0xFFFF", "for j in $N:\n    $G[j] = $g * $g - $g", "for j in range(5, 50):\n    $G[j] = $G[j - $S % 5] * 0.5 + $g",
	"k = i % 9 - 4\nfor j in $N:\n    $E[$Z] = $w & 127", "k = i % 5\nfor j in $N:\n    $E[j] = $w", "k = i % 5\nfor j in $N:\n    if $w $C $w:\n        $E[j] = $w & 63",
	"k = i % 5\nfor j in $N:\n    $I $A= $w", "k = i % 5\nfor j in $N:\n    if $w $C $w:\n        $I += 1", "k = i % 5\nfor j in $N:\n    if $w == i:\n        break",
	"k = 1\nfor j in $N:\n    $I = max($I, $u)", "k = 1\nfor j in $N:\n    if $G[j] < x:\n        x = $G[j]", "for j, k in enumerate($E):\n    $I += k",
	"log = [$u for j in $N]", "log = [$g for j in $N]", "log = [$w $C $w for j in $N]", "log = [t $P x * u for t, u in zip($G, $G)]",
	"del log[i % 9:]\nfor j in $N:\n    log.append($u)", "for j in $N:\n    $U.append($u & $K)\ndel us[60:], vs[60:]",
}
