import argparse


def layout(prog):
    return argparse.ArgumentDefaultsHelpFormatter(prog, width=60)


parser = argparse.ArgumentParser(
    "sim", description="Simulate some bodies.", formatter_class=layout, exit_on_error=False
)
parser.add_argument("bodies", nargs="+", type=int, help="masses of the bodies")
parser.add_argument("-n", "--steps", type=int, default="10", help="how many steps to take before reporting energy")
parser.add_argument("-v", action="count", default=0)
parser.add_argument("--plot", action=argparse.BooleanOptionalAction)
method = parser.add_mutually_exclusive_group()
method.add_argument("--euler", action="store_true")
method.add_argument("--order", choices=["2", "4"])
parser.print_help()

for line in "1 -2 -vvn5", "--st=3 --no-plot -- 7", "x", "", "1 --euler --order 2", "1 --order 3", "1 --what", "1 -n":
    try:
        print(parser.parse_args(line.split()))
    except argparse.ArgumentError as error:
        print("error:", error)

tool = argparse.ArgumentParser("tool")
run = tool.add_subparsers(dest="command").add_parser("run", aliases=["r"])
run.add_argument("rest", nargs="*")
run.add_argument("-j", type=int)
print(tool.parse_args(["r", "-j2", "a", "b"]), run.parse_intermixed_args(["a", "-j", "1", "b"]))
