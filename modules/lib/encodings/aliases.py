"""The other names of the standard encodings."""

_NAMES = {
    "ascii": "646 us us_ascii ansi_x3.4_1968 ansi_x3_4_1968 cp367 ibm367 iso646_us csascii",
    "latin_1": "latin latin1 l1 8859 iso8859 iso8859_1 iso_8859_1 iso_8859_1_1987 cp819 ibm819 csisolatin1",
    "utf_7": "u7 utf7 unicode_1_1_utf_7",
    "utf_8": "u8 utf utf8 cp65001",
    "iso8859_5": "cyrillic", "iso8859_6": "arabic", "iso8859_7": "greek greek8", "iso8859_8": "hebrew",
    "koi8_r": "cskoi8r", "mac_roman": "macintosh macroman", "mac_cyrillic": "maccyrillic",
    "shift_jis": "sjis s_jis shiftjis csshiftjis", "cp932": "932 ms932 mskanji ms_kanji windows_31j",
    "euc_jp": "eucjp ujis u_jis", "euc_kr": "euckr korean ksc5601 ks_c_5601 ks_c_5601_1987", "cp949": "949 ms949 uhc",
    "gbk": "936 cp936 ms936", "gb2312": "chinese euc_cn euccn gb2312_80", "gb18030": "gb18030_2000",
    "big5": "big5_tw csbig5", "cp950": "950 ms950", "big5hkscs": "big5_hkscs hkscs",
    "base64_codec": "base64 base_64", "hex_codec": "hex", "quopri_codec": "quopri quotedprintable quoted_printable",
    "uu_codec": "uu", "zlib_codec": "zip zlib", "bz2_codec": "bz2", "rot_13": "rot13",
}  # fmt: skip

aliases = {alias: name for name, others in _NAMES.items() for alias in others.split()}

for _bits in (16, 32):
    aliases[f"u{_bits}"] = aliases[f"utf{_bits}"] = f"utf_{_bits}"
    for _order in ("le", "be"):
        aliases[f"utf_{_bits}{_order}"] = f"utf_{_bits}_{_order}"
for _part in (*range(2, 11), *range(13, 17)):
    aliases[f"iso_8859_{_part}"] = f"iso8859_{_part}"
for _latin, _part in enumerate((2, 3, 4, 9, 10, 13, 14, 15, 16), 2):
    aliases[f"latin{_latin}"] = aliases[f"l{_latin}"] = f"iso8859_{_part}"
for _page in (874, *range(1250, 1259)):
    aliases[str(_page)] = aliases[f"windows_{_page}"] = f"cp{_page}"
for _number in "037 437 850 852 855 858 860 862 863 865 866 1140".split():
    aliases[_number] = aliases[f"ibm{_number}"] = f"cp{_number}"
