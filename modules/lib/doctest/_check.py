"""Option flags, and the comparison of an example's output with what it should be."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "doctest"  # the __module__ of what follows

OPTIONFLAGS_BY_NAME: dict[str, int] = {}


def register_optionflag(name: str) -> int:
    """Return the flag with a name, making it if it is new."""
    return OPTIONFLAGS_BY_NAME.setdefault(name, 2 ** len(OPTIONFLAGS_BY_NAME))


_NAMES = """DONT_ACCEPT_TRUE_FOR_1 DONT_ACCEPT_BLANKLINE NORMALIZE_WHITESPACE ELLIPSIS SKIP IGNORE_EXCEPTION_DETAIL
REPORT_UDIFF REPORT_CDIFF REPORT_NDIFF REPORT_ONLY_FIRST_FAILURE FAIL_FAST""".split()
(
    DONT_ACCEPT_TRUE_FOR_1, DONT_ACCEPT_BLANKLINE, NORMALIZE_WHITESPACE, ELLIPSIS, SKIP, IGNORE_EXCEPTION_DETAIL,
    REPORT_UDIFF, REPORT_CDIFF, REPORT_NDIFF, REPORT_ONLY_FIRST_FAILURE, FAIL_FAST,
) = map(register_optionflag, _NAMES)  # fmt: skip
COMPARISON_FLAGS = REPORT_UDIFF - 1
REPORTING_FLAGS = 2 * FAIL_FAST - REPORT_UDIFF

__all__ = ["register_optionflag", "COMPARISON_FLAGS", "REPORTING_FLAGS", "OutputChecker"]
__all__ += _NAMES

_BLANK = "<BLANKLINE>"


def indented(text: str, width: int = 4) -> str:
    return "\n".join([line and " " * width + line for line in text.split("\n")])


def _matches_with_ellipses(want: str, got: str) -> bool:
    if "..." not in want:
        return False
    first, *middle, last = want.split("...")
    if len(first + last) > len(got) or not (got.startswith(first) and got.endswith(last)):
        return False
    rest = got[len(first) : len(got) - len(last)]
    for piece in filter(None, middle):
        _, found, rest = rest.partition(piece)
        if not found:
            return False
    return True


class OutputChecker:
    """Decides whether output is right, and describes it when it is not."""

    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        want, got = (text.encode("ascii", "backslashreplace").decode() for text in (want, got))
        if want == got:
            return True
        if not optionflags & DONT_ACCEPT_TRUE_FOR_1 and want + got in ("1\nTrue\n", "0\nFalse\n") and len(want) == 2:
            return True
        if not optionflags & DONT_ACCEPT_BLANKLINE:
            want = "\n".join(["" if line.rstrip() == _BLANK else line for line in want.split("\n")])
            got = "\n".join([line if line.strip() else "" for line in got.split("\n")])
        if optionflags & NORMALIZE_WHITESPACE:
            want, got = (" ".join(text.split()) for text in (want, got))
        return want == got or (bool(optionflags & ELLIPSIS) and _matches_with_ellipses(want, got))

    def output_difference(self, example: Any, got: str, optionflags: int) -> str:
        import difflib

        old, new = example.want.splitlines(keepends=True), got.splitlines(keepends=True)
        if not optionflags & DONT_ACCEPT_BLANKLINE:
            new = [_BLANK + "\n" if line.lstrip(" ") == "\n" else line for line in new]
        long = optionflags & REPORT_NDIFF or min(len(old), len(new)) > 2
        if long and optionflags & REPORT_UDIFF:
            title, diff = "unified diff with -expected +actual", [*difflib.unified_diff(old, new, n=2)][2:]
        elif long and optionflags & REPORT_CDIFF:
            title, diff = "context diff with expected followed by actual", [*difflib.context_diff(old, new, n=2)][2:]
        elif optionflags & REPORT_NDIFF:
            title, diff = "ndiff with -expected +actual", [*difflib.ndiff(old, new)]
        else:
            sides = [("Expected", "".join(old)), ("Got", "".join(new))]
            return "".join([f"{side}:\n{indented(text)}" if text else f"{side} nothing\n" for side, text in sides])
        return f"Differences ({title}):\n{indented(''.join(diff))}"
