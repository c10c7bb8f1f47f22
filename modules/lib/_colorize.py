"""Whether to colour terminal output, and in which colours."""

import sys

COLORIZE = True


class _Palette(dict[str, str]):
    """Escape sequences by role, as items or as attributes."""

    def __getattr__(self, role: str) -> str:
        if role not in self:
            raise AttributeError(role)
        return self[role]


def _palette(coloured: bool, **codes: str) -> _Palette:
    return _Palette({role: f"\x1b[{code}m" if coloured else "" for role, code in codes.items()})


class Theme:
    """A palette for each part of the library that uses colour."""

    def __init__(self, coloured: bool) -> None:
        self.traceback = _palette(
            coloured, type="1;35", message="35", filename="35", line_no="35", frame="35",
            error_highlight="1;31", error_range="31", reset="0",
        )  # fmt: skip
        self.argparse = _palette(
            coloured, usage="1;34", prog="1;35", prog_extra="35", heading="1;34", summary_long_option="36",
            summary_short_option="32", summary_label="33", summary_action="32", long_option="1;36",
            short_option="1;32", label="1;33", action="1;32", reset="0",
        )  # fmt: skip
        self.syntax = _palette(
            coloured, prompt="1;35", keyword="1;34", keyword_constant="1;34", soft_keyword="1;34", builtin="36", comment="31",
            string="32", number="33", op="0", definition="1", reset="0",
        )  # fmt: skip
        self.unittest = _palette(coloured, passed="32", warn="33", fail="31", fail_info="1;31", reset="0")


default_theme = Theme(True)
theme_no_color = Theme(False)


def can_colorize(*, file: object = None) -> bool:
    """Tell whether a file, by default sys.stdout, should get colours."""
    import os

    setting = None if sys.flags.ignore_environment else os.environ.get("PYTHON_COLORS")
    if setting in ("0", "1"):
        return setting == "1"
    if os.environ.get("NO_COLOR") or not COLORIZE:
        return False
    if os.environ.get("FORCE_COLOR"):
        return True
    isatty = getattr(sys.stdout if file is None else file, "isatty", None)
    try:
        return os.environ.get("TERM") != "dumb" and bool(isatty and isatty())
    except OSError, ValueError:
        return False


def get_theme(*, tty_file: object = None, force_color: bool = False, force_no_color: bool = False) -> Theme:
    """Return the theme for a file."""
    coloured = force_color or (not force_no_color and can_colorize(file=tty_file))
    return default_theme if coloured else theme_no_color


def get_colors(colorize: bool = False, *, file: object = None) -> _Palette:
    """Return the escape sequences by colour, for the borrowed modules that use no theme."""
    codes = {"RESET": "0", "BOLD": "1", "GREY": "90"}
    for n, name in enumerate("BLACK RED GREEN YELLOW BLUE MAGENTA CYAN WHITE".split()):
        codes |= {name: f"3{n}", f"BOLD_{name}": f"1;3{n}", f"INTENSE_{name}": f"9{n}", f"BACKGROUND_{name}": f"4{n}"}
    return _palette(colorize or can_colorize(file=file), **codes)


def decolor(text: str) -> str:
    """Remove the escape sequences of a theme."""
    plain, *coloured = text.split("\x1b[")
    return plain + "".join([part.partition("m")[2] for part in coloured])
