"""An XML parser with Expat's interface. Handlers run once the whole document has been given."""

import re
from _xml import tokens
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn
del TYPE_CHECKING

EXPAT_VERSION, version_info = "encoding/xml", (0, 0, 0)
XML_PARAM_ENTITY_PARSING_NEVER, XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE, XML_PARAM_ENTITY_PARSING_ALWAYS = range(3)

_ERRORS = {
    2: ("SYNTAX", "syntax error"),
    3: ("NO_ELEMENTS", "no element found"),
    4: ("INVALID_TOKEN", "not well-formed (invalid token)"),
    7: ("TAG_MISMATCH", "mismatched tag"),
    8: ("DUPLICATE_ATTRIBUTE", "duplicate attribute"),
    9: ("JUNK_AFTER_DOC_ELEMENT", "junk after document element"),
    11: ("UNDEFINED_ENTITY", "undefined entity"),
    27: ("UNBOUND_PREFIX", "unbound prefix"),
}
errors, model = ModuleType("pyexpat.errors"), ModuleType("pyexpat.model")
vars(errors).update(
    {"XML_ERROR_" + name: message for name, message in _ERRORS.values()},
    codes={message: code for code, (_, message) in _ERRORS.items()},
    messages={code: message for code, (_, message) in _ERRORS.items()},
)


class ExpatError(Exception):
    __module__ = "xml.parsers.expat"


error = ExpatError


def ErrorString(code: int, /) -> str | None:
    return errors.messages.get(code)


def _decode(data: bytes, encoding: str | None) -> str:
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return data.decode("utf-16")
    declared = re.match(rb"""<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""", data)
    return data.decode(encoding or (declared[1].decode() if declared else "utf-8"))


class XMLParserType:
    buffer_text = ordered_attributes = specified_attributes = namespace_prefixes = False
    ErrorCode = ErrorColumnNumber = CurrentColumnNumber = 0
    ErrorLineNumber = CurrentLineNumber = 1

    def __init__(self, encoding: str | None = None, namespace_separator: str | None = None, intern: Any = None) -> None:
        self._encoding, self._separator, self.intern = encoding, namespace_separator, {} if intern is None else intern
        self._parts: list[Any] = []
        # For each open element: its name, the prefixes that it declares, and all the namespaces in force.
        self._open: list[Any] = [("", [], {"xml": "http://www.w3.org/XML/1998/namespace"})]
        self._root_seen = False

    def SetParamEntityParsing(self, flag: int, /) -> bool:
        return flag == XML_PARAM_ENTITY_PARSING_NEVER

    def SetBase(self, base: str, /) -> None:
        self._base = base

    def ParseFile(self, file: Any, /) -> int:
        return self.Parse(file.read(), True)

    def Parse(self, data: Any, isfinal: bool = False, /) -> int:
        if data:
            self._parts.append(data if isinstance(data, str) else bytes(data))
        if isfinal:
            parts, self._parts = self._parts or [""], []
            try:
                document = "".join(parts) if isinstance(parts[0], str) else _decode(b"".join(parts), self._encoding)
            except UnicodeError:
                self._fail(4)
            for kind, self.CurrentLineNumber, self.CurrentColumnNumber, *texts in tokens(document.removeprefix("\ufeff")):
                getattr(self, "_on_" + kind)(*texts)
            if len(self._open) > 1 or not self._root_seen:
                self._fail(3)
        return 1

    def _fail(self, code: int) -> NoReturn:
        line, column = self.CurrentLineNumber, self.CurrentColumnNumber
        self.ErrorCode, self.ErrorLineNumber, self.ErrorColumnNumber = code, line, column
        failure = ExpatError(f"{ErrorString(code)}: line {line}, column {column}")
        vars(failure).update(code=code, lineno=line, offset=column)
        raise failure

    def _report(self, event: str, *args: Any) -> None:
        if (handler := getattr(self, event + "Handler", None)) is not None:
            handler(*args)

    def _expand(self, name: str, is_element: bool) -> str:
        prefix, _, local = name.rpartition(":")
        if self._separator is None or not (prefix or is_element):
            return name
        if not (uri := self._open[-1][2].get(prefix)):
            return self._fail(27) if prefix else name
        return self._separator.join([uri, local, prefix] if prefix and self.namespace_prefixes else [uri, local])

    def _on_start(self, name: str, *texts: str) -> None:
        if self._root_seen and len(self._open) == 1:
            self._fail(9)
        self._root_seen, attributes = True, dict(zip(texts[::2], texts[1::2]))
        if 2 * len(attributes) < len(texts):
            self._fail(8)
        names = [key for key in attributes if key.partition(":")[0] == "xmlns" and self._separator is not None]
        declared = {key[len("xmlns:") :]: attributes.pop(key) for key in names}
        self._open.append((name, list(declared), self._open[-1][2] | declared))
        for prefix, uri in declared.items():
            self._report("StartNamespaceDecl", prefix or None, uri or None)
        attributes = {self._expand(key, False): value for key, value in attributes.items()}
        given = [text for item in attributes.items() for text in item] if self.ordered_attributes else attributes
        self._report("StartElement", self._expand(name, True), given)

    def _on_end(self, name: str) -> None:
        if name != self._open[-1][0]:
            self.CurrentColumnNumber += len("</")
            self._fail(7)
        self._report("EndElement", self._expand(name, True))
        for prefix in reversed(self._open.pop()[1]):
            self._report("EndNamespaceDecl", prefix or None)

    def _on_text(self, text: str) -> None:
        if len(self._open) > 1:
            self._report("CharacterData", text)
        elif text.strip():
            self._fail(9 if self._root_seen else 2)

    def _on_cdata(self, text: str) -> None:
        self._report("StartCdataSection")
        self._on_text(text)
        self._report("EndCdataSection")

    def _on_comment(self, text: str) -> None:
        self._report("Comment", text)

    def _on_instruction(self, target: str, text: str) -> None:
        if target != "xml":
            return self._report("ProcessingInstruction", target, text)
        said = dict(re.findall(r"""(\w+)\s*=\s*["']([^"']*)""", text))
        self._report("XmlDecl", said.get("version"), said.get("encoding"), {"yes": 1, "no": 0}.get(said.get("standalone", ""), -1))

    def _on_directive(self, text: str) -> None:
        if "<!ENTITY" in text or "<!ATTLIST" in text:
            raise NotImplementedError("krait's XML parser does not read declarations of entities and attributes")
        if not (doctype := re.match(r"DOCTYPE\s+([^\s\[]+)", text)):
            self._fail(2)
        ids = [None, None, *(quoted[1:-1] for quoted in re.findall(r""""[^"]*"|'[^']*'""", text.partition("[")[0]))]
        self._report("StartDoctypeDecl", doctype[1], ids[-1], ids[-2], 0)
        self._report("EndDoctypeDecl")

    def _on_error(self, message: str) -> None:
        self._fail(11 if "character entity" in message else 4)


ParserCreate = XMLParserType
