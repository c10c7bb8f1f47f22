"""Write charmaps.txt: the single-byte encodings that x/text lacks or has otherwise, as Python 3.14 decodes them."""

import json

NAMES = """cp1006 cp1026 cp1125 cp1255 cp273 cp424 cp500 cp720 cp737 cp775 cp856 cp857 cp861 cp864 cp869 cp875 hp_roman8
iso8859_11 koi8_t koi8_u kz1048 mac_arabic mac_croatian mac_farsi mac_greek mac_iceland mac_latin2 mac_romanian
mac_turkish palmos ptcp154 tis_620""".split()


def characters(name: str) -> str:
    """Return the table, less its first half if that is ASCII. U+FFFE marks a hole."""
    table = "".join(bytes([code]).decode(name, "ignore") or "\ufffe" for code in range(256))
    return table.removeprefix(bytes(range(128)).decode())


with open("charmaps.txt", "w", encoding="ascii") as file:
    file.writelines(f"{name} {json.dumps(characters(name))}\n" for name in NAMES)
