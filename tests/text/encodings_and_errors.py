"""Codecs and their error handlers."""
import codecs
import unicodedata

for encoding in "ascii", "latin-1", "utf-8", "utf-7", "utf-16-be", "cp437", "koi8-r", "shift_jis", "unicode_escape":
    for errors in "strict", "replace", "xmlcharrefreplace", "backslashreplace":
        try:
            data = "aéж😀".encode(encoding, errors)
            print(encoding, data, ascii(data.decode(encoding)))
        except UnicodeError as error:
            print(error)

for errors in "strict", "ignore", "replace", "surrogateescape", "backslashreplace":
    try:
        print(ascii(b"a\xe2\x82z\xff\xf0".decode("utf-8", errors)))
    except UnicodeDecodeError as error:
        print(error)

codecs.register_error("skip two", lambda error: ("?", error.start + 2))
print(b"\xffab".decode("ascii", "skip two"), "bücher.example".encode("idna"), codecs.encode("Hello", "rot13"))
print(list(codecs.iterdecode([bytes([b]) for b in "é€".encode("utf-16")], "utf-16")))
print(unicodedata.name("한"), ascii(unicodedata.normalize("NFC", "e\u0301\u1112\u1161")), unicodedata.numeric("½"))
