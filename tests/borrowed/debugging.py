import cProfile
import io
import os
import pdb
import pstats
import sys


def double(x):
    y = 2 * x
    return y


profile = cProfile.Profile()
profile.runcall(lambda: [double(i) for i in range(5)])
print(pstats.Stats(profile).get_stats_profile().func_profiles["double"].ncalls)

session = io.StringIO()
commands = "next\np x, y\n!y = 7\ncontinue\n"
print(pdb.Pdb(stdin=io.StringIO(commands), stdout=session, readrc=False).runcall(double, 4))
print(session.getvalue().replace(os.path.abspath(__file__), "FILE"))

sys.stdin = io.StringIO("p 6 * 7\ncontinue\n")
sys.stdout = session = io.StringIO()
breakpoint()
sys.stdout = sys.__stdout__
print("(Pdb) 42" in session.getvalue())
