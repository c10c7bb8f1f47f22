"""The command that validates and reformats JSON: python -m json."""

import argparse
import contextlib
import json
import os
import re
import sys

from _colorize import can_colorize, get_theme


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="Validate and pretty-print JSON.")
    parser.add_argument("infile", nargs="?", default="-", help="the file to read; by default standard input")
    parser.add_argument("outfile", nargs="?", help="the file to write; by default standard output")
    parser.add_argument("--sort-keys", action="store_true", help="sort the keys of objects")
    parser.add_argument(
        "--no-ensure-ascii", dest="ensure_ascii", action="store_false", help="leave non-ASCII characters unescaped"
    )
    parser.add_argument("--json-lines", action="store_true", help="read a document from each line")
    layout = parser.add_mutually_exclusive_group()
    layout.add_argument("--indent", type=int, default=4, help="indent by this many spaces")
    layout.add_argument("--tab", dest="indent", action="store_const", const="\t", help="indent by tabs")
    layout.add_argument("--no-indent", dest="indent", action="store_const", const=None, help="write one line")
    layout.add_argument("--compact", action="store_true", help="write one line without spaces")
    return parser


def _coloured(text: str) -> str:
    colours = get_theme(force_color=True).syntax
    string = r'"(?:\\.|[^"\\])*"'
    tokens = rf"(?P<definition>{string}(?=:))|(?P<string>{string})|(?P<keyword>true|false|null)|(?P<number>[-+.\w]+)"
    return re.sub(tokens, lambda token: colours[token.lastgroup] + token[0] + colours.reset, text)


def main() -> None:
    options = _parser().parse_args()
    layout = {"separators": (",", ":")} if options.compact else {"indent": options.indent}
    try:
        with (
            contextlib.nullcontext(sys.stdin)
            if options.infile == "-"
            else open(options.infile, encoding="utf-8") as source
        ):
            documents = source.readlines() if options.json_lines else [source.read()]
        values = map(json.loads, documents) if options.json_lines else [json.loads(documents[0])]
        with (
            open(options.outfile, "w", encoding="utf-8")
            if options.outfile
            else contextlib.nullcontext(sys.stdout) as out
        ):
            for value in values:
                text = json.dumps(value, sort_keys=options.sort_keys, ensure_ascii=options.ensure_ascii, **layout)
                print(_coloured(text) if can_colorize(file=out) else text, file=out)
            out.flush()
    except ValueError as error:
        raise SystemExit(error) from None
    except BrokenPipeError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # so that the flush at exit succeeds
        raise SystemExit(error.errno) from None


if __name__ == "__main__":
    main()
