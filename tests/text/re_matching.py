"""Matching rules of re that differ between engines."""
import re

CASES = [
    (r"(a|ab)(c|bcd)(d*)", "abcd"), (r"(a*)*", "aab"), (r"(a*)+b", "b"), (r"(a|b)*?c", "abc"), (r"(?:a?){3}b", "ab"),
    (r"(?=(a+))a*b\1", "baaabac"), (r"(?<!a)b", "abb"), (r"(?<=é)\w+", "café crème"), (r"(?>a+)a", "aaa"), (r"a++b", "aab"),
    (r"(a)?(?(1)b|c)", "c"), (r"(?i)straße|K", "\u212a"), (r"(?i)(é)\1", "Éé"), (r"\bé\B", "a éa"), (r"(?m)^b$", "a\nb\n"),
    (r"x$", "x\n"), (r"[^\W\d]+", "12ab_3"), (r"(?P<n>.{2,3}?)(?P=n)", "€€€€€€"), (r"(?x) a \  b # c", "a b"), (r"(a)|(b)", "b"),
]
for pattern, text in CASES:
    found = re.search(pattern, text)
    print(pattern, found and (found.regs, found.lastindex))

print(re.findall(r"\b|\w+", "ab cd"), re.split(r"(x)|\b", "axb c"), re.sub("x*", "-", "axbc"))
print(re.sub(r"(?P<a>\d)(z)?", r"[\g<a>\2\n\-]", "1a2"), re.subn(b".", lambda m: m[0] * 2, b"abc", count=2))
print(re.fullmatch("(?:a|b)*", "ab" * 200000).end(), re.compile("a").search("éaéa", 2, 9), re.escape("a.b é"))

for pattern in ["(", "a)", "[a", "a**", "*", r"\1", "(?<=a*)", "[b-a]", r"\q", "(?P<1>a)", "a{2,1}", "a(?i)", "(?z)"]:
    try:
        re.compile(pattern)
    except re.error as error:
        print(error)
