"""Virtual environments: directories with their own links to krait and their own packages."""

from __future__ import annotations

import os
import shutil
import sys

_ACTIVATE = """\
# Read this with ". bin/activate" to put the environment first on the PATH.
command -v deactivate >/dev/null 2>&1 && deactivate
_OUTER_PATH=$PATH
_OUTER_PS1=${{PS1-}}
deactivate() {{
    PATH=$_OUTER_PATH PS1=$_OUTER_PS1
    unset VIRTUAL_ENV _OUTER_PATH _OUTER_PS1
    unset -f deactivate
    hash -r 2>/dev/null
}}
export VIRTUAL_ENV={path}
export PATH="$VIRTUAL_ENV/bin:$PATH"
[ -n "${{VIRTUAL_ENV_DISABLE_PROMPT-}}" ] || PS1={prompt}${{PS1-}}
hash -r 2>/dev/null
"""


def _quote(text: str) -> str:
    return "'" + text.replace("'", "'\\''") + "'"


def _write(path: str, text: str) -> None:
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)


def create(
    env_dir: str | os.PathLike[str],
    system_site_packages: bool = False,
    clear: bool = False,
    symlinks: bool = True,
    with_pip: bool = False,
    prompt: str | None = None,
) -> None:
    """Make a virtual environment. pip is the one that the borrowed ensurepip carries."""
    root, krait = os.path.abspath(env_dir), os.path.realpath(sys.executable)
    if clear and os.path.isdir(root):
        shutil.rmtree(root)
    for folder in "bin", "include", "lib/python3.14/site-packages":
        os.makedirs(f"{root}/{folder}", exist_ok=True)
    for name in "krait", "python", "python3", "python3.14":
        if not os.path.lexists(link := f"{root}/bin/{name}"):
            (os.symlink if symlinks else shutil.copy)(krait, link)
    settings = {
        "home": os.path.dirname(krait),
        "include-system-site-packages": str(system_site_packages).lower(),
        "version": "{}.{}.{}".format(*sys.version_info),
        "executable": krait,
    }
    _write(f"{root}/pyvenv.cfg", "".join(f"{key} = {value}\n" for key, value in settings.items()))
    label = f"({prompt or os.path.basename(root)}) "
    _write(f"{root}/bin/activate", _ACTIVATE.format(path=_quote(root), prompt=_quote(label)))
    if with_pip:
        import subprocess

        subprocess.check_output([f"{root}/bin/python", "-I", "-m", "ensurepip", "--default-pip"])


def main(args: list[str] | None = None) -> None:
    import argparse
    import subprocess

    parser = argparse.ArgumentParser(prog="venv", description="Make virtual environments.")
    parser.add_argument("dirs", metavar="ENV_DIR", nargs="+")
    parser.add_argument("--system-site-packages", action="store_true", help="see krait's own packages too")
    parser.add_argument("--clear", action="store_true", help="empty the directory first")
    parser.add_argument("--symlinks", action="store_true", default=True, help="link to krait (the default)")
    parser.add_argument("--copies", dest="symlinks", action="store_false", help="copy krait instead")
    parser.add_argument("--without-pip", dest="with_pip", action="store_false", help="do not install pip")
    parser.add_argument("--prompt", help="the name to show in the shell's prompt")
    options = vars(parser.parse_args(args))
    for folder in options.pop("dirs"):
        try:
            create(folder, **options)
        except OSError as error:
            sys.exit(f"Error: {error}")
        except subprocess.CalledProcessError:
            sys.exit(f"Error: {folder} has no pip, which comes from an installed CPython's ensurepip")


if __name__ == "__main__":
    main()
