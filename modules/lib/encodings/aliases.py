"""The other names of the standard encodings."""

_NAMES = {
    "ascii": "646 us us_ascii ansi_x3.4_1968 ansi_x3_4_1968 ansi_x3.4_1986 cp367 ibm367 iso646_us iso_646.irv_1991"
    " iso_ir_6 csascii",
    "latin_1": "latin latin1 l1 8859 iso8859 iso8859_1 iso_8859_1 iso_8859_1_1987 iso_ir_100 cp819 ibm819 csisolatin1",
    "utf_7": "u7 utf7 unicode_1_1_utf_7", "utf_8": "u8 utf utf8 utf8_ucs2 utf8_ucs4 cp65001",
    "utf_16_be": "unicodebigunmarked", "utf_16_le": "unicodelittleunmarked",
    "iso8859_5": "cyrillic csisolatincyrillic", "iso8859_6": "arabic asmo_708 csisolatinarabic ecma_114",
    "iso8859_7": "greek greek8 csisolatingreek ecma_118 elot_928",
    "iso8859_8": "hebrew csisolatinhebrew iso_8859_8_e iso_8859_8_i", "iso8859_11": "thai iso_8859_11_2001",
    "iso8859_14": "iso_celtic", "tis_620": "tis620 tis_620_0 tis_620_2529_0 tis_620_2529_1 iso_ir_166",
    "cp037": "ebcdic_cp_ca ebcdic_cp_nl ebcdic_cp_us ebcdic_cp_wt ibm039", "cp424": "ebcdic_cp_he",
    "cp500": "ebcdic_cp_be ebcdic_cp_ch", "cp1140": "cp01140 csibm01140 ebcdic_us_37_euro ibm01140",
    "cp437": "cspc8codepage437", "cp775": "cspc775baltic", "cp850": "cspc850multilingual", "cp852": "cspcp852",
    "cp858": "cp00858 csibm00858 ibm00858 pc_multilingual_850_euro", "cp861": "cp_is", "cp862": "cspc862latinhebrew",
    "cp869": "cp_gr", "cp874": "ms874", "cp1125": "cp866u ruscii", "hp_roman8": "roman8 r8 cshproman8 cp1051 ibm1051",
    "koi8_r": "cskoi8r", "kz1048": "kz_1048 rk1048 strk1048_2002", "ptcp154": "csptcp154 pt154 cp154 cyrillic_asian",
    "mac_roman": "macintosh", "mac_latin2": "maccentraleurope mac_centeuro",
    "shift_jis": "sjis s_jis shiftjis csshiftjis x_mac_japanese", "cp932": "932 ms932 mskanji ms_kanji windows_31j",
    "euc_jp": "eucjp ujis u_jis", "cp949": "949 ms949 uhc",
    "euc_kr": "euckr korean ksc5601 ks_c_5601 ks_c_5601_1987 ksx1001 ks_x_1001 cseuckr x_mac_korean",
    "gbk": "936 cp936 ms936", "gb18030": "gb18030_2000",
    "gb2312": "chinese euc_cn euccn eucgb2312_cn gb2312_80 gb2312_1980 csiso58gb231280 iso_ir_58 x_mac_simp_chinese",
    "big5": "big5_tw csbig5 x_mac_trad_chinese", "cp950": "950 ms950", "big5hkscs": "big5_hkscs hkscs",
    "iso2022_jp": "csiso2022jp iso2022jp iso_2022_jp", "iso2022_jp_1": "iso2022jp_1 iso_2022_jp_1",
    "iso2022_jp_ext": "iso2022jp_ext iso_2022_jp_ext", "hz": "hzgb hz_gb hz_gb_2312",
    "base64_codec": "base64 base_64", "hex_codec": "hex", "quopri_codec": "quopri quotedprintable quoted_printable",
    "uu_codec": "uu", "zlib_codec": "zip zlib", "bz2_codec": "bz2", "rot_13": "rot13",
}  # fmt: skip

aliases = {alias: name for name, others in _NAMES.items() for alias in others.split()}

for _bits in (16, 32):
    aliases[f"u{_bits}"] = aliases[f"utf{_bits}"] = f"utf_{_bits}"
    for _order in ("le", "be"):
        aliases[f"utf_{_bits}{_order}"] = f"utf_{_bits}_{_order}"
for _part in (*range(2, 12), *range(13, 17)):
    aliases[f"iso_8859_{_part}"] = f"iso8859_{_part}"
for _part, _year, _registration in (
    (2, 1987, 101), (3, 1988, 109), (4, 1988, 110), (5, 1988, 144), (6, 1987, 127), (7, 1987, 126), (8, 1988, 138),
    (9, 1989, 148), (10, 1992, 157), (14, 1998, 199), (16, 2001, 226),
):  # fmt: skip
    aliases[f"iso_8859_{_part}_{_year}"] = aliases[f"iso_ir_{_registration}"] = f"iso8859_{_part}"
for _latin, _part in enumerate((2, 3, 4, 9, 10, 13, 14, 15, 16), 2):
    aliases[f"latin{_latin}"] = aliases[f"l{_latin}"] = aliases[f"csisolatin{_latin}"] = f"iso8859_{_part}"
for _page in (874, *range(1250, 1259)):
    aliases[str(_page)] = aliases[f"windows_{_page}"] = f"cp{_page}"
for _number in "037 273 424 437 500 775 850 852 855 857 858 860 861 862 863 864 865 866 869 1026 1125 1140".split():
    aliases[_number] = aliases[f"ibm{_number}"] = aliases[f"csibm{_number}"] = f"cp{_number}"
for _script in "cyrillic greek iceland latin2 roman turkish".split():
    aliases[f"mac{_script}"] = f"mac_{_script}"
