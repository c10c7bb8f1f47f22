import functools
import inspect


def scale(x: float, /, factor=2, *more, offset: int = 0, **rest) -> float:
    """Scale x.

    Then shift it.
    """


class Point:
    def __init__(self, x, y=0):
        pass

    def __call__(self, t):
        pass


for target in scale, Point, Point(1), functools.partial(scale, 1, factor=3), divmod, [].insert:
    print(inspect.signature(target))
bound = inspect.signature(scale).bind(1, z=2)
bound.apply_defaults()
print(bound, bound.args, bound.kwargs)
print(inspect.getfullargspec(Point))
print(inspect.getdoc(scale), inspect.getsource(Point), inspect.stack()[0].code_context, sep="\n")
