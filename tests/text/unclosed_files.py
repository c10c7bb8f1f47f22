"""Scripts that lean on reference counting to close their files lose nothing."""
import os
import subprocess
import sys
import tempfile


# Like a GzipFile, this writes a trailer when it is closed.
FRAMED = """
import io
class Framed(io.BufferedIOBase):
    def __init__(self, name): self.file = open(name, "wb")
    def writable(self): return True
    def write(self, data): return self.file.write(data)
    def close(self):
        super().close()
        self.file.write(b"<end>")
        self.file.close()
io.TextIOWrapper(Framed("e")).write("framed")
"""


def child(code, **options):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **options)


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for ending in "pass", "1 / 0", "import sys; sys.exit(3)", "import os; os._exit(4)":
        status = child(f"open('a', 'w').write('text'); open('b', 'wb').write(b'data'); {ending}").returncode
        print(status, open("a").read(), open("b").read())

    open("c", "w").write("for a child")
    print(subprocess.check_output(["cat", "c"]))
    open("d", "w").write("12345")
    print(os.path.getsize("d"))

    open("generated.py", "w").write("print('imported')")
    print(child("open('late.py', 'w').write('print(1)'); import generated, late").stdout)

    child(FRAMED)
    print(open("e").read(), child(FRAMED + "print(open('e').read())").stdout, end="")

    many = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40))
for i in range(200):
    open('f', 'a').write('x')
print(len(open('f').read()))
import _socket, sys
open('empty.py', 'w').close()
for i in range(100):
    _socket.socket(_socket.AF_UNIX)
    open('f')
    import empty
    del sys.modules['empty']
"""
    print(child(many).stdout, end="")

    # input() flushes what was printed, however late that happens.
    dialogue = "import sys; print('a'); input(); print('b'); print('c', file=sys.stderr); input(); print('d')"
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    print(subprocess.run([sys.executable, "-c", dialogue], input=b"1\n2\n", env=env, **merged).stdout)
    os.chdir("/")
