import glob
import hashlib
import importlib
import json
import os
import py_compile
import runpy
import shutil
import sys
import tempfile
from pathlib import Path, PureWindowsPath

with tempfile.TemporaryDirectory() as top:
    os.chdir(top)
    Path("tree/deep").mkdir(parents=True)
    Path("tree/deep/a.txt").write_text("a" * 100_000)
    print(len(Path(shutil.copy("tree/deep/a.txt", "b.txt")).read_text()), sorted(glob.glob("*//*/")))

    # A file is never copied or moved onto itself, under any of its names.
    os.link("b.txt", "hard.txt")
    for action, target in (Path.copy, "b.txt"), (Path.copy, "hard.txt"), (Path.move, "hard.txt"):
        try:
            action(Path("b.txt"), target)
        except OSError as error:
            print(error.errno, os.path.getsize("b.txt"))
    info = Path("b.txt").info
    print(info.is_file(), Path("b.txt").unlink(), info.is_file())

    def pack(name, base_dir, root_dir=None, **options):
        return name, base_dir, root_dir

    pack.supports_root_dir = True
    shutil.register_archive_format("noted", pack)
    print(shutil.make_archive("out", "noted", "tree"))

    # A module may come without its source.
    Path("bare.py").write_text("answer = 6 * 7\n")
    py_compile.compile("bare.py", "bare.pyc")
    os.remove("bare.py")
    sys.path.insert(0, top)
    importlib.invalidate_caches()
    print(importlib.import_module("bare").answer, runpy.run_path("bare.pyc")["answer"])
    os.chdir("/")

print(PureWindowsPath("//server/share").root, PureWindowsPath("a").with_name("d:"))

with tempfile.SpooledTemporaryFile(4) as file:
    write, read = file.write, file.read
    write(b"abc"), write(b"def"), file.seek(0)
    print(read())

print(hashlib.scrypt(b"word", salt=b"salt", n=16, r=1, p=1, dklen=8).hex(), hashlib.new("sha512_256", b"").hexdigest())
for options in {}, {"indent": 1}:
    print(list(json.JSONEncoder(**options).iterencode([1, {"a": [], "b": {"c": None}, "d": 2.5}, [[]], "x", {}])))
for encoding in "cp500 cp1026 cp864 koi8_u mac_greek tis_620 hp_roman8".split():
    text = bytes(range(256)).decode(encoding, "ignore")
    print(encoding, len(text), sum(map(ord, text)), text[-20:].encode(encoding).hex())
