# Starting a process needs descriptors, and dropped files may hold nearly all of them.
import os
import resource
import subprocess

resource.setrlimit(resource.RLIMIT_NOFILE, (48, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
outputs = set()
for dropped in range(20, 40, 3):
    for _ in range(dropped):
        open(os.devnull)
    outputs.add(subprocess.run(["/bin/sh", "-c", "echo child"], capture_output=True).stdout)
print(outputs)

held = []
try:
    while True:
        held.append(os.open(os.devnull, os.O_RDONLY))
except OSError as e:
    print(e.strerror)
for fd in held[:12]:
    os.close(fd)
print(subprocess.run(["/bin/sh", "-c", "cat; echo read"], stdin=held[-1], stdout=subprocess.PIPE).stdout)
