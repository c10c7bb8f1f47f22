import codecs
import io

for name, text in [
    ("ISO-2022-JP", "a日本\n語¥b‾ ~"), ("iso2022_jp_1", "é日a"), ("iso2022_jp_ext", "ｱ日é"), ("hz", "a中文~\n中"),
]:  # fmt: skip
    data = text.encode(name)
    print(data, data.decode(name) == text, (text + "😀" + text).encode(name, "replace"))
    assert b"".join(codecs.iterencode(text, name)) == data
    assert "".join(codecs.iterdecode((bytes([byte]) for byte in data), name)) == text
    assert codecs.getreader(name)(io.BytesIO(data)).read() == text
    with io.TextIOWrapper(io.BytesIO(data), name) as file:
        file.read(3)
        place, rest = file.tell(), file.read()
        file.seek(place)
        assert file.read() == rest == text[3:]

for name, data in [
    ("iso2022_jp", b"\x1b$BF"), ("iso2022_jp", b"a\x80"), ("iso2022_jp", b"\x1b$"), ("iso2022_jp", b"\x1b$B/!"),
    ("hz", b"a~"), ("hz", b"~x"), ("hz", b"~{\n\n"),
]:  # fmt: skip
    try:
        data.decode(name)
    except UnicodeDecodeError as error:
        print(error, ascii(data.decode(name, "replace")))

# The national standards, where Microsoft's supersets differ.
for name, text in ("shift_jis", "〜‖−¢£¬¥‾~"), ("euc_jp", "〜‖−¢£¬¥‾~№丨①"), ("gb2312", "・―"), ("cp932", "～∥①"):
    data = text.encode(name, "replace")
    print(data, ascii(data.decode(name)))
