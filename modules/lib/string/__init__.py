"""Sets of characters, and templates to fill in."""

import _string

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Any
del TYPE_CHECKING

__all__ = [
    "Formatter", "Template", "ascii_letters", "ascii_lowercase", "ascii_uppercase", "capwords", "digits", "hexdigits",
    "octdigits", "printable", "punctuation", "whitespace",
]  # fmt: skip

ascii_lowercase = bytes(range(97, 123)).decode()
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
octdigits = digits[:8]
hexdigits = digits + "abcdefABCDEF"
punctuation = bytes(range(33, 127)).translate(None, (digits + ascii_letters).encode()).decode()
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    """Capitalise each word."""
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])


class _LazyPattern:
    """Compiles the pattern of Template itself on first use, so that importing string does not import re."""

    def __get__(self, instance: object, owner: type[Template]) -> re.Pattern[str]:
        return owner._compile(None)


class Template:
    """Text in which $name and ${name} stand for values."""

    delimiter = "$"
    idpattern = "(?a:[_a-z][_a-z0-9]*)"
    braceidpattern: str | None = None
    flags: int | None = None
    pattern: Any = _LazyPattern()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._compile(vars(cls).get("pattern"))

    @classmethod
    def _compile(cls, source: Any) -> re.Pattern[str]:
        import re

        if source is None:
            mark, braced = re.escape(cls.delimiter), cls.braceidpattern or cls.idpattern
            forms = (
                f"(?P<escaped>{mark})",
                f"(?P<named>{cls.idpattern})",
                rf"\{{(?P<braced>{braced})\}}",
                "(?P<invalid>)",
            )
            source = f"{mark}(?:{'|'.join(forms)})"
        if not isinstance(source, re.Pattern):
            source = re.compile(source, (re.I if cls.flags is None else cls.flags) | re.X)
        cls.pattern = source
        return source

    def __init__(self, template: str) -> None:
        self.template = template

    def _name(self, found: re.Match[str]) -> str | None:
        """Return the name in a placeholder, or None for an escape or an invalid one."""
        name = found["named"] or found["braced"]
        if name is None and found["escaped"] is None and found["invalid"] is None:
            raise ValueError("Unrecognized named group in pattern", self.pattern)
        return name

    def _fill(self, mapping: Any, keywords: dict[str, object], safe: bool) -> str:
        def replacement(found: re.Match[str]) -> str:
            name = self._name(found)
            if name is not None:
                try:
                    return str(keywords[name] if mapping is None or name in keywords else mapping[name])
                except KeyError:
                    if not safe:
                        raise
            elif found["escaped"] is not None:
                return self.delimiter
            elif not safe:
                lines = self.template[: found.start("invalid")].splitlines(keepends=True) or [" "]
                raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")
            return found[0]

        return self.pattern.sub(replacement, self.template)

    def substitute(self, mapping: Mapping[str, object] | None = None, /, **kws: object) -> str:
        """Fill in every placeholder."""
        return self._fill(mapping, kws, safe=False)

    def safe_substitute(self, mapping: Mapping[str, object] | None = None, /, **kws: object) -> str:
        """Fill in the placeholders that have a value, and leave the others."""
        return self._fill(mapping, kws, safe=True)

    def is_valid(self) -> bool:
        matches = self.pattern.finditer(self.template)
        return all(self._name(found) is not None or found["invalid"] is None for found in matches)

    def get_identifiers(self) -> list[str]:
        """Return each name once, in order of appearance."""
        return [name for name in dict.fromkeys(map(self._name, self.pattern.finditer(self.template))) if name]


class Formatter:
    """str.format, in steps that a subclass can override."""

    def format(self, format_string: str, /, *args: Any, **kwargs: Any) -> str:
        return self.vformat(format_string, args, kwargs)

    def vformat(self, format_string: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> str:
        used: set[int | str] = set()
        automatic, manual = 0, False

        def numbered(name: str) -> str:
            nonlocal automatic, manual
            head = _string.formatter_field_name_split(name)[0]
            if head == "":
                if manual:
                    raise ValueError("cannot switch from manual field specification to automatic field numbering")
                automatic += 1
                return f"{automatic - 1}{name}"
            if isinstance(head, int):
                if automatic:
                    raise ValueError("cannot switch from automatic field numbering to manual field specification")
                manual = True
            return name

        def expand(template: str, depth: int) -> str:
            if depth > 2:
                raise ValueError("Max string recursion exceeded")
            text = ""
            for literal, name, spec, conversion in self.parse(template):
                text += literal or ""
                if name is not None:
                    value, key = self.get_field(numbered(name), args, kwargs)
                    used.add(key)
                    text += self.format_field(self.convert_field(value, conversion), expand(spec, depth + 1))
            return text

        result = expand(format_string, 0)
        self.check_unused_args(used, args, kwargs)
        return result

    def parse(self, format_string: str) -> Iterator[tuple[str, Any, Any, Any]]:
        """Yield (literal text, field name, format spec, conversion)."""
        return _string.formatter_parser(format_string)

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[Any, int | str]:
        """Return the object that a field names, and the argument that it came from."""
        head, steps = _string.formatter_field_name_split(field_name)
        value = self.get_value(head, args, kwargs)
        for is_attribute, key in steps:
            value = getattr(value, key) if is_attribute else value[key]
        return value, head

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return args[key] if isinstance(key, int) else kwargs[key]

    def check_unused_args(self, used_args: set[int | str], args: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
        """Accept any arguments. A subclass may raise for those that the template did not use."""

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion is None:
            return value
        convert = {"s": str, "r": repr, "a": ascii}.get(conversion)
        if convert is None:
            raise ValueError(f"Unknown conversion specifier {conversion}")
        return convert(value)  # type: ignore[operator]

    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec)
