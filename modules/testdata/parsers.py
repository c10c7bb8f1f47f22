"""What must hold of each parser, whatever bytes it is given. fuzz_test.go calls these."""

import collections
import contextlib
import io
import json
import marshal
import pickle
import struct
import warnings

warnings.simplefilter("ignore")

plain = [None, True, -7, 2**70, 1.5e300, "é\ud800\n", {"a": [[], {}]}]
rich = [*plain, b"\xff", (1,), (1, 2, 3, 4), {1}, frozenset("a"), 2j, plain]

json_seeds = [json.dumps(plain).encode(), json.dumps(plain, indent=1).encode("utf-16"), b'[NaN,-Infinity,1E+2,"\\ud83d\\ude00\\/"]']


def check_json(data):
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return
    text = json.dumps(value)
    again = json.loads(text)
    assert json.dumps(json.loads(json.dumps(again, indent=1, ensure_ascii=False))) == json.dumps(again), text


struct_seeds = [b"<2hxq3s?|abcdefghijklmnopq", b"@b0l 5pPnNe|\xff\x7f", b"!fdFDcIQ|\x7f\xf0"]


def check_struct(data):
    spec, _, content = data.partition(b"|")
    try:
        layout = struct.Struct(spec)
    except struct.error:
        return
    if layout.size > 1 << 12:
        return
    values = layout.unpack(content.ljust(layout.size, b"\x81")[: layout.size])
    packed = layout.pack(*values)
    assert len(packed) == layout.size
    assert repr(layout.unpack(packed)) == repr(values)


class Record:
    pass


class Unpickler(pickle.Unpickler):
    """Gives a pickle nothing to call that could harm the host or fill its memory."""

    classes = {"Record": Record, "set": set, "frozenset": frozenset, "complex": complex, "OrderedDict": collections.OrderedDict}

    def find_class(self, module, name):
        return self.classes[name]


pickle_seeds = [pickle.dumps([rich, collections.OrderedDict(a=1)][: 1 + protocol // 3], protocol) for protocol in range(6)]
pickle_seeds += [pickle.dumps(plain, 0), b"(iparsers\nRecord\n(dVa\nI1\nsb.", b"\x80\x02cparsers\nRecord\n)\x81}X\x01\0\0\0aK\x01sb."]


def check_pickle(data):
    # Bad data may raise anything, as the module's documentation says.
    try:
        value = Unpickler(io.BytesIO(data)).load()
    except Exception:
        return
    if type(value) in (int, float, str, bytes):
        assert ascii(pickle.loads(pickle.dumps(value))) == ascii(value)


marshal_seeds = [marshal.dumps(rich, version) for version in (0, 2, 4)] + [marshal.dumps(slice(1, 2))]


def check_marshal(data):
    try:
        value = marshal.loads(data)
    except (ValueError, EOFError, TypeError, RecursionError):
        return
    assert type(marshal.loads(marshal.dumps(value))) is type(value)


source_file_seeds = [b"\xef\xbb\xbfif 1:\r\n\tx = 1\r", b"#!python\n# -*- coding: latin-1 -*-\n\x0c'\xe9'", b"# coding=cp1252\nf'{x!r:>{w}}' \\\n''"]


def check_source_file(data):
    with contextlib.suppress(SyntaxError, UnicodeError, RecursionError, MemoryError):
        compile(data, "file.py", "exec")
