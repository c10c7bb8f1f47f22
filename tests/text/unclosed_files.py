"""Scripts that lean on reference counting to close their files lose nothing."""
import gzip
import os
import subprocess
import sys
import tempfile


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

    child("import gzip; gzip.open('e.gz', 'wt').write('zipped')")
    print(child("import gzip; print(gzip.open('e.gz', 'rt').read())").stdout, end="")

    gzip.open("g.gz", "wt").write("read back")
    print(gzip.open("g.gz", "rt").read())

    many = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40))
for i in range(500):
    open('f', 'a').write('x')
print(len(open('f').read()))
"""
    print(child(many).stdout, end="")

    # input() flushes what was printed, however late that happens.
    dialogue = "import sys; print('a'); input(); print('b'); print('c', file=sys.stderr); input(); print('d')"
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    print(subprocess.run([sys.executable, "-c", dialogue], input=b"1\n2\n", env=env, **merged).stdout)
    os.chdir("/")
