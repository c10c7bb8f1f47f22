"""Work out the signature of each kind of callable."""

import functools
import sys
import types

from ._frames import getargs
from ._kinds import isbuiltin, isclass, ismethod, ismethoddescriptor, ismethodwrapper, ismodule, unwrap
from ._members import getattr_static
from ._signature import DOUBLE_STAR, EITHER, ONLY_KEYWORD, ONLY_POSITIONAL, STAR, Parameter, Signature, _empty

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "inspect"  # the __module__ of what follows


def _is_native(obj: Any) -> bool:
    return isinstance(
        obj,
        types.BuiltinFunctionType
        | types.WrapperDescriptorType
        | types.MethodWrapperType
        | types.ClassMethodDescriptorType,
    )


def _without_first(signature: Signature) -> Signature:
    parameters = [*signature.parameters.values()]
    if not parameters or parameters[0].kind > STAR:
        raise ValueError("invalid method signature")
    return signature if parameters[0].kind == STAR else signature.replace(parameters=parameters[1:])


def _applied(signature: Signature, partial: Any, leading: tuple[Any, ...] = ()) -> Signature:
    """Return what is left of a signature after a partial application."""
    keywords = partial.keywords or {}
    try:
        given = signature.bind_partial(*leading, *partial.args, **keywords).arguments
    except TypeError as error:
        raise ValueError(f"partial object {partial!r} has incorrect arguments") from error
    remaining, by_position = [], True
    for p in signature.parameters.values():
        if p.kind in (EITHER, ONLY_KEYWORD) and p.name in keywords:
            by_position = by_position and p.kind != EITHER
            remaining.append(p.replace(kind=ONLY_KEYWORD, default=keywords[p.name]))
        elif p.kind <= EITHER and p.name in given:
            if given[p.name] is functools.Placeholder:
                remaining.append(p.replace(kind=ONLY_POSITIONAL, default=_empty))
        elif by_position or p.kind > STAR:
            remaining.append(p)
        elif p.kind == EITHER:
            remaining.append(p.replace(kind=ONLY_KEYWORD))
    return signature.replace(parameters=remaining)


class Reader:
    """Finds signatures, under one set of options."""

    def __init__(self, make: Any, follow_wrapped: bool, annotation_options: Any, keep_bound: bool = False) -> None:
        self.make, self.follow_wrapped = make, follow_wrapped
        self.annotation_options, self.keep_bound = annotation_options, keep_bound

    def read(self, obj: Any) -> Signature:
        if not callable(obj):
            raise TypeError(f"{obj!r} is not a callable object")
        if self.follow_wrapped:
            obj = unwrap(obj, stop=lambda f: hasattr(f, "__signature__") or ismethod(f))
        if ismethod(obj):
            return self._bound(self.read(obj.__func__))
        if (declared := getattr(obj, "__signature__", None)) is not None:
            if not isinstance(declared, Signature):
                raise TypeError(f"unexpected object {declared!r} in __signature__ attribute")
            return declared
        if isinstance(method := getattr(obj, "__partialmethod__", None), functools.partialmethod):
            whole = self.read(method.func)
            rest, first = _applied(whole, method, (None,)), next(iter(whole.parameters.values()))
            if any(p.kind == ONLY_POSITIONAL for p in rest.parameters.values()):
                first = first.replace(kind=ONLY_POSITIONAL)
            return rest if first.kind == STAR else rest.replace(parameters=[first, *rest.parameters.values()])
        if isinstance(obj, functools.partial):
            return _applied(self.read(obj.func), obj)
        if isclass(obj):
            return self._class(obj)
        if isinstance(getattr(obj, "__code__", None), types.CodeType):
            text = getattr(obj, "__text_signature__", None)
            return self._from_text(obj, text) if text else self._function(obj)
        if isbuiltin(obj) or ismethodwrapper(obj) or (ismethoddescriptor(obj) and hasattr(obj, "__text_signature__")):
            if not obj.__text_signature__:
                raise ValueError(f"no signature found for builtin {obj!r}")
            return self._from_text(obj, obj.__text_signature__)
        call = getattr_static(type(obj), "__call__")
        if _is_native(call) and (text := getattr(obj, "__text_signature__", None)):
            return self._from_text(obj, text)
        return self._special(call, obj)

    def _bound(self, signature: Signature) -> Signature:
        return signature if self.keep_bound else _without_first(signature)

    def _special(self, method: Any, receiver: Any) -> Signature:
        """Return the signature of a method that was found in the type of receiver."""
        bind = getattr(type(method), "__get__", None)
        return self.read(bind(method, receiver, type(receiver)) if bind else method)

    def _function(self, function: Any) -> Signature:
        from annotationlib import get_annotations

        code, annotations = function.__code__, get_annotations(function, **self.annotation_options)
        names, star, double_star = getargs(code)
        positional = names[: code.co_argcount]
        defaults = dict(zip(positional[::-1], (getattr(function, "__defaults__", None) or ())[::-1])) | (
            function.__kwdefaults__ or {}
        )
        kinds = [
            (name, ONLY_POSITIONAL if i < code.co_posonlyargcount else EITHER) for i, name in enumerate(positional)
        ]
        kinds += [
            (star, STAR),
            *((name, ONLY_KEYWORD) for name in names[code.co_argcount :]),
            (double_star, DOUBLE_STAR),
        ]
        parameters = [
            Parameter(name, kind, default=defaults.get(name, _empty), annotation=annotations.get(name, _empty))
            for name, kind in kinds
            if name
        ]
        return self.make(parameters, return_annotation=annotations.get("return", _empty))

    def _constructor(self, cls: Any, name: str) -> Any:
        """Return __new__ or __init__ if it is written in Python."""
        method = getattr(cls, name)
        return None if _is_native(unwrap(method) if self.follow_wrapped else method) else method

    def _class(self, cls: Any) -> Signature:
        call = getattr_static(type(cls), "__call__")
        if not _is_native(call):
            return self._special(call, cls)
        for base in cls.__mro__:
            for name in "__new__", "__init__":
                if name in vars(base) and (method := self._constructor(cls, name)):
                    if name == "__new__" or self.keep_bound:
                        return self._bound(self.read(method))
                    return self._special(vars(base)[name], cls)
        for base in cls.__mro__[:-1]:
            if text := getattr(base, "__text_signature__", None):
                return self._from_text(base, text)
        if unwrap(cls.__init__) is object.__init__ and unwrap(cls.__new__) is object.__new__:
            return self.make()
        raise ValueError(f"no signature found for builtin type {cls!r}")

    def _from_text(self, obj: Any, text: str) -> Signature:
        """Parse a __text_signature__, in which $ marks the receiver."""
        module = sys.modules.get(getattr(obj, "__module__", None) or "")
        namespace = sys.modules | (vars(module) if module else {})
        try:
            signature = self._function(eval(f"lambda {text.strip()[1:-1].replace('$', '', 1)}: None", namespace))
        except SyntaxError, NameError, AttributeError:
            raise ValueError(f"{obj!r} builtin has invalid signature") from None
        if not text.startswith("($"):
            return signature
        receiver = getattr(obj, "__self__", None)
        first, *others = signature.parameters.values()
        if ismodule(receiver) or first.name == "module" or (receiver is not None and not self.keep_bound):
            return signature.replace(parameters=others)
        return signature.replace(parameters=[first.replace(kind=ONLY_POSITIONAL), *others])
