"""Files and directories through os, glob, shutil and pathlib."""
import glob
import os
import shutil
import tempfile
from pathlib import Path, PurePosixPath

with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.makedirs("a/b/c")
    for name in "a/x.txt", "a/.hidden", "a/b/y.txt", "a/b/c/z.py":
        Path(name).write_text(name)
    os.symlink("b/c", "a/link")
    for pattern in "*/*", "**/*.txt", "a/**", "a/**/", "a/[!b]*", "a/.*", "a/link/*":
        print(pattern, sorted(glob.glob(pattern, recursive=True)), sorted(map(str, Path().glob(pattern))))
    shutil.copytree("a", "copy", symlinks=True, ignore=shutil.ignore_patterns("*.py"))
    shutil.move("copy/x.txt", "copy/b")
    print(sorted((top, sorted(folders), sorted(files)) for top, folders, files in os.walk("copy")))
    print(os.path.relpath(os.path.realpath("a/link/../y.txt")), Path("a/link").resolve().name)
    shutil.rmtree("a")
    print(os.listdir())
    os.chdir("/")

path = PurePosixPath("/usr//lib/./archive.tar.gz")
print(path, path.parts, path.suffixes, path.with_stem("b"), path.relative_to("/usr/bin", walk_up=True), path.match("*.gz"))
