"""Turn a tree back into source.

The method for an expression or pattern returns its text, and its precedence
unless that is the highest. The method for a statement yields its lines.
"""

import _ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    type Ranked = tuple[str, int]
    type Lines = Iterator[str]

(
    NAMED,
    TUPLE,
    YIELD,
    TEST,
    OR,
    AND,
    NOT,
    COMPARE,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    SHIFT,
    SUM,
    TERM,
    SIGN,
    POWER,
    AWAIT,
    ATOM,
) = range(18)

_OPERATORS = {
    "Or": ("or", OR), "And": ("and", AND), "Not": ("not ", NOT), "BitOr": ("|", BIT_OR), "BitXor": ("^", BIT_XOR),
    "BitAnd": ("&", BIT_AND), "LShift": ("<<", SHIFT), "RShift": (">>", SHIFT), "Add": ("+", SUM), "Sub": ("-", SUM),
    "Mult": ("*", TERM), "MatMult": ("@", TERM), "Div": ("/", TERM), "FloorDiv": ("//", TERM), "Mod": ("%", TERM),
    "UAdd": ("+", SIGN), "USub": ("-", SIGN), "Invert": ("~", SIGN), "Pow": ("**", POWER),
    "Eq": ("==", COMPARE), "NotEq": ("!=", COMPARE), "Lt": ("<", COMPARE), "LtE": ("<=", COMPARE),
    "Gt": (">", COMPARE), "GtE": (">=", COMPARE), "Is": ("is", COMPARE), "IsNot": ("is not", COMPARE),
    "In": ("in", COMPARE), "NotIn": ("not in", COMPARE),
}  # fmt: skip
_QUOTES = ("'", '"', '"""', "'''")


def _operator(op: Any) -> Ranked:
    return _OPERATORS[type(op).__name__]


def _constant(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_constant, value))}{',' * (len(value) == 1)})"
    if isinstance(value, float | complex):
        return repr(value).replace("inf", "1e309").replace("nan", "(1e309-1e309)")
    return "..." if value is ... else repr(value)


def _escaped(text: str, verbatim: str = "") -> str:
    plain = [
        c if (c.isprintable() and c != "\\") or c in verbatim else c.encode("unicode_escape").decode() for c in text
    ]
    return "".join(plain)


def _docstring(text: str) -> str:
    body = _escaped(text, "\n\t")
    quotes = sorted((quote for quote in _QUOTES[2:] if quote not in body), key=lambda quote: body.endswith(quote[0]))
    if not quotes:
        return (shown := repr(text))[0] * 2 + shown + shown[0] * 2
    return quotes[0] + (f"{body[:-1]}\\{body[-1]}" if body.endswith(quotes[0][0]) else body) + quotes[0]


class Unparser:
    def __init__(self) -> None:
        self.ignored: dict[int, str] = {}  # the tags of `# type: ignore` comments, by line

    def text(self, node: Any, least: int = TEST) -> str:
        """Return any node's source, in parentheses if it binds less tightly than least."""
        if isinstance(node, list):
            return "\n".join(self.statements(node)).lstrip("\n")
        method = next(getattr(self, c.__name__) for c in type(node).__mro__ if hasattr(self, c.__name__))
        result = method(node)
        if isinstance(result, tuple):
            return f"({result[0]})" if result[1] < least else result[0]
        return result if isinstance(result, str) else "\n".join(result).lstrip("\n")

    def commas(self, nodes: Iterable[Any]) -> str:
        return ", ".join([self.text(node) for node in nodes])

    def optional(self, prefix: str, node: Any, least: int = TEST) -> str:
        return "" if node is None else prefix + (node if isinstance(node, str) else self.text(node, least))

    def AST(self, node: Any) -> str:
        return ""

    # Statements

    def statements(self, body: list[Any], documented: bool = False) -> Lines:
        for node in body:
            match node:
                case _ast.Expr(value=_ast.Constant(value=str(doc))) if documented and node is body[0]:
                    yield (node.value.kind or "") + _docstring(doc)
                case _:
                    yield from next(getattr(self, c.__name__) for c in type(node).__mro__ if hasattr(self, c.__name__))(
                        node
                    )

    def block(self, header: str, body: list[Any], documented: bool = False, node: Any = None) -> Lines:
        yield f"{header}:{self.type_comment(node)}"
        yield from (line and "    " + line for line in self.statements(body, documented))

    def type_comment(self, node: Any) -> str:
        tag = self.ignored.get(getattr(node, "lineno", 0))
        return self.optional(" # type: ", getattr(node, "type_comment", None) if tag is None else "ignore" + tag)

    def clause(self, header: str, body: list[Any]) -> Lines:
        return self.block(header, body) if body else iter(())

    def Module(self, node: Any) -> Lines:
        self.ignored = {comment.lineno: comment.tag for comment in node.type_ignores}
        return self.statements(node.body, True)

    def Interactive(self, node: Any) -> str:
        compound = any(hasattr(statement, "body") or hasattr(statement, "cases") for statement in node.body)
        return self.text(node.body) if compound else "; ".join(self.statements(node.body))

    def Expression(self, node: Any) -> str:
        return self.text(node.body)

    def FunctionType(self, node: Any) -> str:
        return f"({self.commas(node.argtypes)}) -> {self.text(node.returns)}"

    def Expr(self, node: Any) -> Lines:
        yield self.text(node.value, YIELD)

    def Pass(self, node: Any) -> Lines:
        yield type(node).__name__.lower()

    Break = Continue = Pass

    def Global(self, node: Any) -> Lines:
        yield f"{type(node).__name__.lower()} {', '.join(node.names)}"

    Nonlocal = Global

    def Return(self, node: Any) -> Lines:
        yield "return" + self.optional(" ", node.value)

    def Delete(self, node: Any) -> Lines:
        yield "del " + self.commas(node.targets)

    def Assign(self, node: Any) -> Lines:
        parts = [*(self.text(target, TUPLE) for target in node.targets), self.text(node.value)]
        yield " = ".join(parts) + self.type_comment(node)

    def AugAssign(self, node: Any) -> Lines:
        yield f"{self.text(node.target)} {_operator(node.op)[0]}= {self.text(node.value)}"

    def AnnAssign(self, node: Any) -> Lines:
        target = self.text(node.target)
        target = f"({target})" if isinstance(node.target, _ast.Name) and not node.simple else target
        yield f"{target}: {self.text(node.annotation)}{self.optional(' = ', node.value)}"

    def TypeAlias(self, node: Any) -> Lines:
        yield f"type {self.text(node.name)}{self.type_parameters(node)} = {self.text(node.value)}"

    def Raise(self, node: Any) -> Lines:
        if node.cause and not node.exc:
            raise ValueError("Node can't use cause without an exception.")
        yield "raise" + self.optional(" ", node.exc) + self.optional(" from ", node.cause)

    def Assert(self, node: Any) -> Lines:
        yield f"assert {self.text(node.test)}{self.optional(', ', node.msg)}"

    def Import(self, node: Any) -> Lines:
        yield "import " + self.commas(node.names)

    def ImportFrom(self, node: Any) -> Lines:
        yield f"from {'.' * (node.level or 0)}{node.module or ''} import {self.commas(node.names)}"

    def If(self, node: Any, keyword: str = "if") -> Lines:
        yield from self.block(f"{keyword} {self.text(node.test)}", node.body)
        chained = len(node.orelse) == 1 and isinstance(node.orelse[0], _ast.If)
        yield from self.If(node.orelse[0], "elif") if chained else self.clause("else", node.orelse)

    def While(self, node: Any) -> Lines:
        yield from self.block("while " + self.text(node.test), node.body)
        yield from self.clause("else", node.orelse)

    def keyword_of(self, node: Any, keyword: str) -> str:
        return "async " + keyword if type(node).__name__.startswith("Async") else keyword

    def For(self, node: Any) -> Lines:
        header = f"{self.keyword_of(node, 'for')} {self.text(node.target, TUPLE)} in {self.text(node.iter)}"
        yield from self.block(header, node.body, node=node)
        yield from self.clause("else", node.orelse)

    def With(self, node: Any) -> Lines:
        return self.block(f"{self.keyword_of(node, 'with')} {self.commas(node.items)}", node.body, node=node)

    def Try(self, node: Any) -> Lines:
        yield from self.block("try", node.body)
        for handler in node.handlers:
            yield from self.ExceptHandler(handler, "*" * isinstance(node, _ast.TryStar))
        yield from self.clause("else", node.orelse)
        yield from self.clause("finally", node.finalbody)

    def ExceptHandler(self, node: Any, star: str = "") -> Lines:
        return self.block(f"except{star}{self.optional(' ', node.type)}{self.optional(' as ', node.name)}", node.body)

    def Match(self, node: Any) -> Lines:
        return self.block("match " + self.text(node.subject), node.cases)

    def match_case(self, node: Any) -> Lines:
        return self.block(f"case {self.text(node.pattern)}{self.optional(' if ', node.guard)}", node.body)

    def definition(self, node: Any, keyword: str, rest: str) -> Lines:
        yield from ("", *("@" + self.text(decorator) for decorator in node.decorator_list))
        yield from self.block(f"{keyword} {node.name}{self.type_parameters(node)}{rest}", node.body, True, node)

    def FunctionDef(self, node: Any) -> Lines:
        signature = f"({self.text(node.args)}){self.optional(' -> ', node.returns)}"
        return self.definition(node, self.keyword_of(node, "def"), signature)

    def ClassDef(self, node: Any) -> Lines:
        bases = self.commas(node.bases + node.keywords)
        return self.definition(node, "class", bases and f"({bases})")

    AsyncFor, AsyncWith, AsyncFunctionDef, TryStar = For, With, FunctionDef, Try

    # Parts of statements and expressions

    def alias(self, node: Any) -> str:
        return node.name + self.optional(" as ", node.asname)

    def withitem(self, node: Any) -> str:
        return self.text(node.context_expr) + self.optional(" as ", node.optional_vars)

    def keyword(self, node: Any) -> str:
        return ("**" if node.arg is None else node.arg + "=") + self.text(node.value)

    def arg(self, node: Any) -> str:
        return node.arg + self.optional(": ", node.annotation)

    def arguments(self, node: Any) -> str:
        positional = node.posonlyargs + node.args
        defaults = [None] * (len(positional) - len(node.defaults)) + node.defaults + node.kw_defaults
        parts = [self.text(a) + self.optional("=", d) for a, d in zip(positional + node.kwonlyargs, defaults)]
        if node.vararg or node.kwonlyargs:
            parts.insert(len(positional), "*" + self.optional("", node.vararg))
        if node.posonlyargs:
            parts.insert(len(node.posonlyargs), "/")
        return ", ".join(filter(None, [*parts, self.optional("**", node.kwarg)]))

    def comprehension(self, node: Any) -> str:
        conditions = "".join([self.optional(" if ", test, OR) for test in node.ifs])
        return (
            f"{' async' * node.is_async} for {self.text(node.target, TUPLE)} in {self.text(node.iter, OR)}{conditions}"
        )

    def type_parameters(self, node: Any) -> str:
        return f"[{self.commas(node.type_params)}]" if node.type_params else ""

    def type_param(self, node: Any) -> str:
        stars = "**" if isinstance(node, _ast.ParamSpec) else "*" * isinstance(node, _ast.TypeVarTuple)
        return (
            stars
            + node.name
            + self.optional(": ", getattr(node, "bound", None))
            + self.optional(" = ", node.default_value)
        )

    # Expressions

    def Name(self, node: Any) -> str:
        return node.id

    def Constant(self, node: Any) -> str:
        return (node.kind or "") + _constant(node.value)

    def NamedExpr(self, node: Any) -> Ranked:
        return f"{self.text(node.target)} := {self.text(node.value, ATOM)}", NAMED

    def Yield(self, node: Any) -> Ranked:
        return "yield" + self.optional(" ", node.value, ATOM), YIELD

    def YieldFrom(self, node: Any) -> Ranked:
        return "yield from " + self.text(node.value, ATOM), YIELD

    def Await(self, node: Any) -> Ranked:
        return "await " + self.text(node.value, ATOM), AWAIT

    def Lambda(self, node: Any) -> Ranked:
        return f"lambda {self.text(node.args)}".rstrip() + ": " + self.text(node.body), TEST

    def IfExp(self, node: Any) -> Ranked:
        return f"{self.text(node.body, OR)} if {self.text(node.test, OR)} else {self.text(node.orelse)}", TEST

    def BoolOp(self, node: Any) -> Ranked:
        symbol, rank = _operator(node.op)
        return f" {symbol} ".join([self.text(v, min(rank + i, ATOM)) for i, v in enumerate(node.values, 1)]), rank

    def UnaryOp(self, node: Any) -> Ranked:
        symbol, rank = _operator(node.op)
        return symbol + self.text(node.operand, rank), rank

    def BinOp(self, node: Any) -> Ranked:
        symbol, rank = _operator(node.op)
        return (
            f"{self.text(node.left, rank + (rank == POWER))} {symbol} {self.text(node.right, rank + (rank != POWER))}",
            rank,
        )

    def Compare(self, node: Any) -> Ranked:
        rest = [f" {_operator(op)[0]} {self.text(x, BIT_OR)}" for op, x in zip(node.ops, node.comparators)]
        return self.text(node.left, BIT_OR) + "".join(rest), COMPARE

    def Attribute(self, node: Any) -> str:
        is_int = isinstance(node.value, _ast.Constant) and isinstance(node.value.value, int)
        return f"{self.text(node.value, ATOM)}{' ' * is_int}.{node.attr}"

    def Call(self, node: Any) -> str:
        return f"{self.text(node.func, ATOM)}({self.commas(node.args + node.keywords)})"

    def Subscript(self, node: Any) -> str:
        return f"{self.text(node.value, ATOM)}[{self.text(node.slice, TUPLE if isinstance(node.slice, _ast.Tuple) else TEST)}]"

    def Slice(self, node: Any) -> str:
        return f"{self.optional('', node.lower)}:{self.optional('', node.upper)}{self.optional(':', node.step)}"

    def Starred(self, node: Any) -> str:
        return "*" + self.text(node.value, BIT_OR)

    def Tuple(self, node: Any) -> Ranked:
        return self.commas(node.elts) + "," * (len(node.elts) == 1), TUPLE if node.elts else -1

    def List(self, node: Any) -> str:
        return f"[{self.commas(node.elts)}]"

    def Set(self, node: Any) -> str:
        return f"{{{self.commas(node.elts) or '*()'}}}"

    def entries(self, keys: list[Any], values: list[Any]) -> list[str]:
        return [f"{self.text(k)}: {self.text(v)}" if k else "**" + self.text(v, BIT_OR) for k, v in zip(keys, values)]

    def Dict(self, node: Any) -> str:
        return f"{{{', '.join(self.entries(node.keys, node.values))}}}"

    def generated(self, node: Any) -> str:
        element = self.entries([node.key], [node.value])[0] if hasattr(node, "key") else self.text(node.elt)
        return element + "".join(map(self.text, node.generators))

    def ListComp(self, node: Any) -> str:
        return f"[{self.generated(node)}]"

    def GeneratorExp(self, node: Any) -> str:
        return f"({self.generated(node)})"

    def SetComp(self, node: Any) -> str:
        return f"{{{self.generated(node)}}}"

    DictComp = SetComp

    def pieces(self, values: list[Any]) -> Iterator[tuple[str, bool]]:
        """Yield the text of each piece of an f-string, and whether it is literal."""
        for value in values:
            if isinstance(value, _ast.Constant):
                yield _escaped(str(value.value)).replace("{", "{{").replace("}", "}}"), True
            elif isinstance(value, _ast.JoinedStr):
                yield from self.pieces(value.values)
            else:
                yield self.text(value), False

    def JoinedStr(self, node: Any) -> str:
        pieces = [*self.pieces(node.values)]
        literal = "\0".join([text if is_literal else "" for text, is_literal in pieces])
        body = "".join([text for text, _ in pieces])
        usable = [
            q for q in _QUOTES if q not in literal and not literal.endswith(q[0]) and (len(q) == 3 or "\n" not in body)
        ]
        quote = next((q for q in usable if q not in body), usable[0] if usable else "'''")
        if not usable:
            body = "".join([text.replace("'", "\\'") if is_literal else text for text, is_literal in pieces])
        return ("t" if type(node).__name__ == "TemplateStr" else "f") + quote + body + quote

    def FormattedValue(self, node: Any) -> str:
        value = getattr(node, "str", None) or self.text(node.value, OR)
        conversion = "" if node.conversion == -1 else "!" + chr(node.conversion)
        spec = "".join([":", *(text for text, _ in self.pieces([node.format_spec]))]) if node.format_spec else ""
        return f"{{{' ' * value.startswith('{')}{value}{conversion}{spec}}}"

    TemplateStr, Interpolation = JoinedStr, FormattedValue

    # Patterns

    def MatchValue(self, node: Any) -> str:
        return self.text(node.value)

    def MatchSingleton(self, node: Any) -> str:
        return _constant(node.value)

    def MatchSequence(self, node: Any) -> str:
        return f"[{self.commas(node.patterns)}]"

    def MatchStar(self, node: Any) -> str:
        return "*" + (node.name or "_")

    def MatchMapping(self, node: Any) -> str:
        return (
            f"{{{', '.join(filter(None, [*self.entries(node.keys, node.patterns), self.optional('**', node.rest)]))}}}"
        )

    def MatchClass(self, node: Any) -> str:
        named = [f"{name}={self.text(pattern)}" for name, pattern in zip(node.kwd_attrs, node.kwd_patterns)]
        return f"{self.text(node.cls, ATOM)}({', '.join([*map(self.text, node.patterns), *named])})"

    def MatchAs(self, node: Any) -> Ranked:
        return (f"{self.text(node.pattern, BIT_OR)} as {node.name}", TEST) if node.pattern else (node.name or "_", ATOM)

    def MatchOr(self, node: Any) -> Ranked:
        return " | ".join([self.text(pattern, BIT_XOR) for pattern in node.patterns]), BIT_OR
