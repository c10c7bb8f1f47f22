"""Newlines, encodings and positions in text streams."""
import io
import os
import tempfile

with tempfile.TemporaryDirectory() as folder:
    path = os.path.join(folder, "f")
    for encoding in "utf-8", "utf-8-sig", "utf-16", "cp1252":
        with open(path, "w", encoding=encoding, newline="") as file:
            file.write("é\r\n€\rb\n" * 300)
        for newline in None, "", "\r\n":
            with open(path, encoding=encoding, newline=newline) as file:
                file._CHUNK_SIZE = 61
                marks = [(file.tell(), file.readline()) for _ in range(150)][::29]
                same = all(file.seek(mark) == mark and file.readline() == line for mark, line in marks)
                print(encoding, repr(newline), ascii(marks[1][1]), same, file.newlines)

    with open(path, "w+b", buffering=4) as file:
        file.write(b"abcdefgh")
        file.seek(1)
        print(file.read(2), file.write(b"XY"), file.tell(), file.peek()[:1], file.seek(-2, 2), file.read())
        file.seek(0)
        print(file.readline(), file.truncate(3), repr(file).startswith("<_io.BufferedRandom name="))

    for call in lambda: open(folder), lambda: open(path, "rw"), lambda: open(path, "x"), lambda: open(path).write(""):
        try:
            call()
        except (OSError, ValueError) as error:
            print(type(error).__name__, str(error).replace(folder, ""))

text = io.StringIO("é€x\n")
print(text.seek(1), text.write("ab"), text.seek(6), text.write("z"), ascii(text.getvalue()))
