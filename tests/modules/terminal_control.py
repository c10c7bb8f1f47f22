import os
import termios

leader, follower = os.openpty()
termios.tcsetwinsize(follower, [24, 132])
print(termios.tcgetwinsize(leader))
for action in termios.TCOOFF, termios.TCOON:
    termios.tcflow(follower, action)
termios.tcdrain(follower)

for size in (1,), (1, 1 << 16), (-1, 1):
    try:
        termios.tcsetwinsize(follower, size)
    except (TypeError, OverflowError) as error:
        print(repr(error))
for call in lambda: termios.tcflow(follower, 99), lambda: termios.tcsendbreak(os.pipe()[0], 0):
    try:
        call()
    except termios.error as error:
        print(error.args[0])
