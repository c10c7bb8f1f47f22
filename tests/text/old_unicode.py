import locale
import unicodedata
from pathlib import PurePosixPath
from unicodedata import ucd_3_2_0 as old

for c in "a\xad\u0221\u20b9\u2f00\U0002f868":
    print(old.category(c), old.bidirectional(c), old.east_asian_width(c), old.name(c, None), old.numeric(c, None))
print(ascii(old.normalize("NFKC", "e\u0301\ufb01\U0002f868\u1d2c")))
print("Bücher.ẞ.Ⴀ".encode("idna"))

parents = PurePosixPath("/a/b/c").parents
print(parents, list(parents), parents[-1], parents[1:], PurePosixPath("/a") in parents)

if hasattr(locale, "nl_langinfo"):
    assert [locale.nl_langinfo(item) for item in (locale.DAY_7, locale.ABMON_12, locale.RADIXCHAR)] == ["Saturday", "Dec", "."]

print([unicodedata.decomposition(syllable) for syllable in "\uac00\uac01"])
for call in (lambda: locale.strcoll("a\0", "a"), lambda: locale.strxfrm("a\0")):
    try:
        call()
    except ValueError as error:
        print(error)
