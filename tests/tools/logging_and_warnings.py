import contextlib
import logging
import sys
import warnings

logging.basicConfig(
    stream=sys.stdout, level="INFO", format="%(levelname)-7s %(name)s %(funcName)s:%(lineno)d %(message)s"
)
child = logging.getLogger("sim.solver.step")
logging.getLogger("sim").setLevel(logging.DEBUG)


def solve():
    child.debug("residual %.1e", 0.001)
    logging.debug("hidden")
    logging.LoggerAdapter(child, {}).warning("%(n)d left", {"n": 3})


solve()
print(child, child.parent)

with warnings.catch_warnings(record=True, action="default") as caught:
    for _ in range(3):
        warnings.warn("once for each place", RuntimeWarning)
    warnings.filterwarnings("error", "fatal")
    with contextlib.ExitStack() as stack:
        stack.callback(print, "left")
        stack.enter_context(contextlib.suppress(UserWarning))
        warnings.warn("Fatal, whatever the case")
        print("never")
print([(str(w.message), w.lineno) for w in caught])
