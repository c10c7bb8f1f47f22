import ast
import io
import tokenize

SOURCE = '''@cache
def f[T](a, /, b=-1, *c: int, d, **e) -> T:
    """Doc."""
    x, y = (yield (a + b) * 2 ** -d), f"{a!r:>{b}} é"  # note
    match x:
        case [1, *_] | {"k": None} if not y:
            return lambda: [i for i in c if i]
'''
tree = ast.parse(SOURCE)
print(ast.unparse(tree), ast.compare(tree, ast.parse(ast.unparse(tree))))
print(ast.dump(ast.parse("f(x)[1:]", mode="eval"), indent=2))
print(ast.literal_eval("{'a': (1, -2.5, 3 + 4j), 'b': [b'x', None, set()]}"))


class Double(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.BinOp(node, ast.Mult(), ast.Constant(2))


print(eval(compile(ast.fix_missing_locations(Double().visit(ast.parse("1 + 20", mode="eval"))), "", "eval")))
for body in ast.Name("x", ast.Store()), ast.BoolOp(ast.Or(), []), ast.Constant([]):
    try:
        compile(ast.fix_missing_locations(ast.Expression(body)), "", "eval")
    except (TypeError, ValueError) as error:
        print(repr(error))

tokens = list(tokenize.generate_tokens(io.StringIO(SOURCE).readline))
print(*(token[:4] for token in tokens if token.start[0] == 4), tokenize.untokenize(tokens) == SOURCE, sep="\n")
