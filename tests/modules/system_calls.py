import faulthandler
import os
import sys
import tempfile
import termios
import tracemalloc

print("\N{BYTE ORDER MARK}\N{NBSP}".encode())
if sys.platform == "linux":
    assert len(os.sched_getaffinity(0)) == os.process_cpu_count()
    master, slave = os.openpty()
    settings = termios.tcgetattr(slave)
    settings[3] &= ~termios.ICANON
    settings[6][termios.VMIN] = 2
    termios.tcsetattr(slave, termios.TCSANOW, settings)
    assert termios.tcgetattr(slave)[6][termios.VMIN] == 2

reader, writer = os.pipe()
parts = [bytearray(2), bytearray(2)]
print(os.writev(writer, [b"a", b"bc"]), os.readv(reader, parts), parts, os.nice(0) == os.getpriority(os.PRIO_PROCESS, 0))
try:
    termios.tcgetattr(reader)
except termios.error as error:
    print(error.args[0])

with tempfile.TemporaryFile("w+") as file:
    faulthandler.dump_traceback(file, all_threads=False)
    file.seek(0)
    print(file.read().replace(__file__, "FILE"))

tracemalloc.start()
block = bytearray(8 << 20)
current, peak = tracemalloc.get_traced_memory()
print(round(current / 2**20), peak >= current, len(block))
tracemalloc.stop()
print(tracemalloc.get_traced_memory())
