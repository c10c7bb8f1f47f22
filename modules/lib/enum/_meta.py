"""How a class statement becomes an enumeration.

EnumDict sorts the names of the class body into members and the rest. EnumType
then makes the class without its members, and _MemberFactory adds them before
any __init_subclass__ can look.
"""

import builtins
import sys
from types import DynamicClassAttribute, MappingProxyType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "enum"  # the __module__ of what follows

# Enum, ReprEnum and Flag, each once it exists.
bootstrap: dict[str, Any] = {}

_HOOKS = frozenset({
    "_order_", "_generate_next_value_", "_numeric_repr_", "_missing_", "_ignore_", "_iter_member_",
    "_iter_member_by_value_", "_iter_member_by_def_", "_add_alias_", "_add_value_alias_",
})  # fmt: skip
_FLAG_OPERATORS = ("__or__", "__and__", "__xor__", "__ror__", "__rand__", "__rxor__", "__invert__")


class _Sentinel:
    def __init__(self, text: str) -> None:
        self.text = text

    def __repr__(self) -> str:
        return self.text


_NOT_GIVEN = _Sentinel("<not given>")
_AUTO_NULL = _Sentinel("_auto_null")


class member:
    """Marks a value of a class body as a member."""

    def __init__(self, value: Any) -> None:
        self.value = value


class nonmember:
    """Marks a value of a class body as an ordinary attribute."""

    def __init__(self, value: Any) -> None:
        self.value = value


class auto:
    """Stands for the value that _generate_next_value_ will choose."""

    def __init__(self, value: Any = _AUTO_NULL) -> None:
        self.value = value

    def __repr__(self) -> str:
        return f"auto({self.value!r})"


class property(DynamicClassAttribute):
    """An attribute of members that leaves its name free for a member of the class."""

    member: Any = None
    name = clsname = ""
    _shadowed: Any = _NOT_GIVEN  # the attribute of a base class that a member's name hides

    def __get__(self, instance: Any, ownerclass: Any = None) -> Any:
        if instance is None:
            if self.member is None:
                raise AttributeError(f"{ownerclass!r} has no attribute {self.name!r}")
            return self.member
        if self.fget is not None:
            return self.fget(instance)
        if self._shadowed is not _NOT_GIVEN:
            bind = getattr(type(self._shadowed), "__get__", None)
            return self._shadowed if bind is None else bind(self._shadowed, instance, ownerclass)
        if self.name in ownerclass._member_map_:
            return ownerclass._member_map_[self.name]
        raise AttributeError(f"{ownerclass!r} has no attribute {self.name!r}")

    def __set__(self, instance: Any, value: Any) -> None:
        if self.fset is None:
            raise AttributeError(f"<enum {self.clsname!r}> cannot set attribute {self.name!r}")
        self.fset(instance, value)

    def __delete__(self, instance: Any) -> None:
        if self.fdel is None:
            raise AttributeError(f"<enum {self.clsname!r}> cannot delete attribute {self.name!r}")
        self.fdel(instance)

    def __set_name__(self, ownerclass: type, name: str) -> None:
        self.name, self.clsname = name, ownerclass.__name__


def is_single_bit(number: int) -> bool:
    return number > 0 and number.bit_count() == 1


def _is_wrapped(name: str, underscores: int) -> bool:
    """Report whether name has exactly that many underscores at each end."""
    core = name.strip("_")
    return bool(core) and name == "_" * underscores + core + "_" * underscores


def _is_descriptor(value: Any) -> bool:
    return hasattr(value, "__get__") or hasattr(value, "__set__") or hasattr(value, "__delete__")


def _split_names(names: Any) -> list[Any]:
    return names.replace(",", " ").split() if isinstance(names, str) else list(names)


def _derives_from(bases: tuple[type, ...], name: str) -> bool:
    return name in bootstrap and any(issubclass(base, bootstrap[name]) for base in bases)


class EnumDict(dict):  # type: ignore[type-arg]
    """The namespace of an enumeration's class body. It refuses to rebind a member."""

    def __init__(self, cls_name: str | None = None) -> None:
        self._cls_name = cls_name
        self._member_names: dict[str, None] = {}
        self._last_values: list[Any] = []
        self._ignore: list[str] = []
        self._auto_called = False
        self._generate_next_value: Any = None

    def __setitem__(self, key: str, value: Any) -> None:
        if key == "__order__":
            key = "_order_"
        if self._is_private(key) or _is_wrapped(key, 2):
            pass
        elif _is_wrapped(key, 1):
            value = self._set_hook(key, value)
        elif key in self._member_names:
            raise TypeError(f"{key!r} already defined as {self[key]!r}")
        elif isinstance(value, nonmember) and key not in self._ignore:
            value = value.value
        elif not (key in self._ignore or _is_descriptor(value) or self._is_nested_class(value)):
            if key in self:
                raise TypeError(f"{key!r} already defined as {self[key]!r}")
            value = self._resolve(key, value.value if isinstance(value, member) else value)
            self._member_names[key] = None
        super().__setitem__(key, value)

    def _is_private(self, key: str) -> bool:
        prefix = f"_{self._cls_name}__"
        return self._cls_name is not None and key.startswith(prefix) and key != prefix and not key.endswith("__")

    def _is_nested_class(self, value: Any) -> bool:
        return isinstance(value, type) and f".{value.__qualname__}".endswith(f".{self._cls_name}.{value.__name__}")

    def _set_hook(self, key: str, value: Any) -> Any:
        if key not in _HOOKS and not key.startswith("_repr_"):
            raise ValueError(f"_sunder_ names, such as {key!r}, are reserved for future Enum use")
        if key == "_generate_next_value_":
            if self._auto_called:
                raise TypeError("_generate_next_value_ must be defined before members")
            self._generate_next_value = value.__func__ if isinstance(value, staticmethod) else value
        elif key == "_ignore_":
            value = self._ignore = _split_names(value)
            if taken := set(value) & set(self._member_names):
                raise ValueError(f"_ignore_ cannot specify already set names: {taken!r}")
        return value

    def _resolve(self, name: str, value: Any) -> Any:
        """Replace auto(), alone or in a tuple, and note the values for the next one."""
        if isinstance(value, auto):
            if value.value is _AUTO_NULL:
                self._auto_called = True
                value.value = self._generate_next_value(name, 1, len(self._member_names), self._last_values[:])
            value = value.value
        elif isinstance(value, tuple) and any(isinstance(item, auto) for item in value):
            items = [self._resolve(name, item) if isinstance(item, auto) else item for item in value]
            try:
                return type(value)(items)
            except TypeError:
                return type(value)(*items)
        self._last_values.append(value)
        return value

    @builtins.property
    def member_names(self) -> list[str]:
        return list(self._member_names)

    def update(self, members: Any = (), **more_members: Any) -> None:  # type: ignore[override]
        pairs = [(key, members[key]) for key in members.keys()] if hasattr(members, "keys") else members
        for key, value in (*pairs, *more_members.items()):
            self[key] = value


def _enum_base(name: str, bases: tuple[type, ...]) -> Any:
    """Return the enumeration among the bases, after checking that it can be extended."""
    for base in bases:
        for ancestor in base.__mro__:
            if isinstance(ancestor, EnumType) and ancestor._member_names_:
                raise TypeError(f"<enum {name!r}> cannot extend {ancestor!r}")
    if not bases:
        return bootstrap.get("Enum")
    if not isinstance(bases[-1], EnumType):
        raise TypeError("new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] enum_type)`")
    return bases[-1]


def _data_type(name: str, bases: tuple[type, ...]) -> Any:
    """Return the mixed-in class that constructs values, or object."""
    found = set()
    for base in bases:
        outermost = None
        for ancestor in base.__mro__[:-1]:
            if isinstance(ancestor, EnumType):
                if ancestor._member_type_ is not object:
                    found.add(ancestor._member_type_)
                    break
                continue
            outermost = outermost or ancestor
            if "__new__" in vars(ancestor) or "__dataclass_fields__" in vars(ancestor):
                found.add(outermost)
                break
    if len(found) > 1:
        raise TypeError(f"too many data types for {name!r}: {found!r}")
    return found.pop() if found else object


def _dataclass_repr(value: Any) -> str:
    fields = value.__dataclass_fields__
    return ", ".join(f"{name}={getattr(value, name)!r}" for name in fields if fields[name].repr)


def _value_repr(bases: tuple[type, ...]) -> Any:
    for base in bases:
        for ancestor in base.__mro__[:-1]:
            if isinstance(ancestor, EnumType):
                return ancestor._value_repr_
            if "__repr__" in vars(ancestor):
                generated = getattr(vars(ancestor).get("__dataclass_params__"), "repr", False)
                return _dataclass_repr if generated else vars(ancestor)["__repr__"]
    return None


def _constructor(data_type: Any, parent: Any) -> Any:
    """Return the inherited __new__ that makes members."""
    lookup = bootstrap["Enum"].__new__
    for attribute in ("__new_member__", "__new__"):
        for cls in (data_type, parent):
            new = getattr(cls, attribute, None)
            if new is not None and new is not lookup and new is not object.__new__:
                return new
    return object.__new__


class _MemberFactory:
    """Adds the members as type.__new__ calls __set_name__, and so before __init_subclass__."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values
        self.error: Exception | None = None

    def __set_name__(self, cls: Any, attribute: str) -> None:
        for name in (attribute, *self.values):
            type.__delattr__(cls, name)
        try:
            for name, value in self.values.items():
                self.add(cls, name, value)
        except Exception as error:
            self.error = error
            raise

    @staticmethod
    def construct(cls: Any, value: Any) -> tuple[Any, tuple[Any, ...]]:
        args = value if isinstance(value, tuple) else (value,)
        if cls._member_type_ is tuple:
            args = (args,)
        new = cls._new_member_
        made = new(cls) if new is object.__new__ else new(cls, *args)
        if not hasattr(made, "_value_"):
            try:
                made._value_ = value if cls._member_type_ is object else cls._member_type_(*args)
            except Exception as error:
                raise TypeError("_value_ not set in __new__, unable to create it") from error
        return made, args

    def add(self, cls: Any, name: str, value: Any) -> None:
        made, args = self.construct(cls, value)
        value = made._value_
        made._name_ = name
        made.__objclass__ = cls
        made.__init__(*args)
        made._sort_order_ = len(cls._member_names_)

        original = cls._find_value(value)
        is_bits = _derives_from((cls,), "Flag") and isinstance(value, int)
        if original is not None:
            made = original
        elif not _derives_from((cls,), "Flag") or is_bits and is_single_bit(value):
            cls._member_names_.append(name)
        if is_bits:
            cls._flag_mask_ |= value
            cls._singles_mask_ |= value if is_single_bit(value) else 0
            cls._all_bits_ = (1 << cls._flag_mask_.bit_length()) - 1
        cls._add_member_(name, made)
        if original is None:
            cls._add_value(value, made)


def _complement_negatives(values: dict[str, Any]) -> None:
    """Make each negative value of a Flag, such as ~READ, relative to the bits that are defined."""

    def leading(value: Any) -> Any:
        return value[0] if isinstance(value, tuple) and value else value

    numbers = {name: leading(value) for name, value in values.items() if isinstance(leading(value), int)}
    defined = 0
    for number in numbers.values():
        defined |= max(number, 0)
    for name, number in numbers.items():
        if number < 0:
            value = values[name]
            values[name] = (number & defined, *value[1:]) if isinstance(value, tuple) else number & defined


def _refuse_pickling(self: Any, proto: int) -> Any:
    raise TypeError(f"{self!r} cannot be pickled")


class EnumType(type):
    """The metaclass of enumerations."""

    _member_names_: list[str]
    _member_map_: dict[str, Any]
    _value2member_map_: dict[Any, Any]
    _unhashable_members_: list[tuple[Any, Any]]
    _member_type_: Any
    _value_repr_: Any

    @classmethod
    def __prepare__(metacls, cls: str, bases: tuple[type, ...], **kwds: Any) -> EnumDict:  # type: ignore[override]
        body = EnumDict(cls)
        if (parent := _enum_base(cls, bases)) is not None:
            body["_generate_next_value_"] = getattr(parent, "_generate_next_value_", None)
        return body

    def __new__(
        metacls, cls: str, bases: tuple[type, ...], classdict: Any, *, boundary: Any = None, **kwds: Any
    ) -> Any:
        names = classdict._member_names
        if reserved := [name for name in names if name in ("mro", "")]:
            raise ValueError(f"invalid enum member name(s) {','.join(map(repr, reserved))}")
        body = dict(classdict)
        for name in (*body.pop("_ignore_", ()), "_ignore_"):
            body.pop(name, None)
        order = body.pop("_order_", None)
        if not isinstance(generate := body.get("_generate_next_value_"), staticmethod | None):
            body["_generate_next_value_"] = staticmethod(generate)

        parent, data_type = _enum_base(cls, bases), _data_type(cls, bases)
        is_flag = _derives_from(bases, "Flag")
        factory = _MemberFactory({name: body[name] for name in names})
        if is_flag:
            _complement_negatives(factory.values)
        own_new = body.get("__new__")
        if isinstance(own_new, staticmethod):
            own_new = own_new.__func__
        body.update(dict.fromkeys(names))
        body.update(
            _member_names_=[], _member_map_={}, _value2member_map_={}, _unhashable_members_=[],
            _member_type_=data_type, _value_repr_=_value_repr(bases), _member_factory_=factory,
            _new_member_=own_new or _constructor(data_type, parent), _incomplete_=True,
        )  # fmt: skip
        if is_flag or boundary is not None:
            body.update(_boundary_=boundary or parent._boundary_, _flag_mask_=0, _singles_mask_=0, _all_bits_=0)
        try:
            made: Any = super().__new__(metacls, cls, bases, body, **kwds)
        except Exception as error:
            if error is factory.error and getattr(error, "__notes__", None):
                del error.__notes__[-1]  # about the call of __set_name__
                if not error.__notes__:
                    del error.__notes__
            raise
        del made._incomplete_
        if parent is not None:
            made._adopt_methods(bases, body)
            if own_new is not None:
                made.__new_member__ = own_new
            made.__new__ = bootstrap["Enum"].__new__
        if order is not None:
            made._check_order(_split_names(order))
        return made

    def _adopt_methods(cls, bases: tuple[Any, ...], body: dict[str, Any]) -> None:
        """Choose between the methods of the data type and those of the enumeration."""
        data_type, chosen = cls._member_type_, {}
        for name in ("__repr__", "__str__", "__format__", "__reduce_ex__"):
            if getattr(cls, name) in (getattr(data_type, name), getattr(object, name)):
                chosen[name] = getattr(bases[-1] if bases else bootstrap["Enum"], name)
        if bootstrap.get("ReprEnum") in bases:
            if data_type is object:
                raise TypeError("ReprEnum subclasses must be mixed with a data type (i.e. int, str, float, etc.)")
            chosen["__format__"] = data_type.__format__
            chosen["__str__"] = data_type.__repr__ if data_type.__str__ is object.__str__ else data_type.__str__
        if _derives_from(bases, "Flag"):
            chosen.update({name: getattr(bootstrap["Flag"], name) for name in _FLAG_OPERATORS})
        for name, method in chosen.items():
            if name not in body:
                setattr(cls, name, method)

    def _check_order(cls, order: list[str]) -> None:
        order = [name for name in order if name in cls._member_names_ or name not in cls._member_map_]
        if order != cls._member_names_:
            raise TypeError(f"member order does not match _order_:\n  {cls._member_names_!r}\n  {order!r}")

    def _add_member_(cls, name: str, found: Any) -> None:
        if cls._member_map_.get(name, found) is not found:
            raise NameError(f"{name!r} is already bound: {cls._member_map_[name]!r}")
        attribute = found
        hidden = [vars(base)[name] for base in cls.__mro__[1:] if vars(base).get(name) is not None]
        if descriptors := [value for value in hidden if _is_descriptor(value)]:
            # The class gives the member, and members still give the inherited attribute.
            inherited = next((d for d in descriptors if isinstance(d, DynamicClassAttribute)), descriptors[0])
            attribute = property()
            attribute.member, attribute._shadowed = found, inherited
            attribute.fget, attribute.fset, attribute.fdel = (
                getattr(inherited, f, None) for f in ("fget", "fset", "fdel")
            )
            attribute.__set_name__(cls, name)
        type.__setattr__(cls, name, attribute)
        cls._member_map_[name] = found

    def _find_value(cls, value: Any) -> Any:
        try:
            return cls._value2member_map_.get(value)
        except TypeError:
            return next((found for known, found in cls._unhashable_members_ if known == value), None)

    def _add_value(cls, value: Any, found: Any) -> None:
        bound = cls._find_value(value)
        if bound is not None and bound is not found:
            raise ValueError(f"{value!r} is already bound: {bound!r}")
        try:
            cls._value2member_map_[value] = found
        except TypeError:
            cls._unhashable_members_.append((value, found))

    def _lookup_missing(cls: Any, value: Any) -> Any:
        """Ask _missing_ for a value that no member has."""
        if not cls._member_map_:
            if "_incomplete_" in vars(cls):
                raise TypeError("do not use `super().__new__; call the appropriate __new__ directly") from None
            raise TypeError(f"{cls!r} has no members defined")
        try:
            result = cls._missing_(value)
            if isinstance(result, cls) or isinstance(result, int) and getattr(cls, "_boundary_", None) == "eject":
                return result
            if result is not None:
                raise TypeError(
                    f"error in {cls.__name__}._missing_: returned {result!r} instead of None or a valid member"
                )
        except ValueError:
            raise
        except Exception as error:
            error.__context__ = ValueError(f"{value!r} is not a valid {cls.__qualname__}")
            raise
        raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")

    def __call__(
        cls: Any, value: Any, names: Any = _NOT_GIVEN, *values: Any,
        module: Any = None, qualname: Any = None, type: Any = None, start: int = 1, boundary: Any = None,
    ) -> Any:  # fmt: skip
        """Return the member with a value or, if there are no members, a new enumeration."""
        if cls._member_map_:
            return cls.__new__(cls, value if names is _NOT_GIVEN else (value, names, *values))
        if names is _NOT_GIVEN and type is None:
            raise TypeError(f"{cls} has no members; specify `names=()` if you meant to create a new, empty, enum")
        extras = {"__module__": module or sys._getframe(1).f_globals.get("__name__")}
        if extras["__module__"] is None:
            extras = {"__module__": "<unknown>", "__reduce_ex__": _refuse_pickling}
        if qualname is not None:
            extras["__qualname__"] = qualname
        bases = (cls,) if type is None else (type, cls)
        return cls._create(value, bases, () if names is _NOT_GIVEN or names is None else names, start, extras, boundary)

    def _create(
        cls: Any, name: str, bases: tuple[type, ...], names: Any, start: int, extras: dict[str, Any], boundary: Any
    ) -> Any:
        meta: Any = type(cls)
        body = meta.__prepare__(name, bases)
        if isinstance(names, str):
            names = _split_names(names)
        if isinstance(names, tuple | list) and names and isinstance(names[0], str):
            values: list[Any] = []
            for count, key in enumerate(names):
                values.append(cls._generate_next_value_(key, start, count, values[:]))
            names = zip(names, values)
        for item in names:
            key, value = (item, names[item]) if isinstance(item, str) else item
            body[key] = value
        body.update(extras)
        return meta.__new__(meta, name, bases, body, boundary=boundary)

    def _from_constants(cls: Any, name: str, module: str, accept: Any, source: Any, boundary: Any) -> Any:
        constants = sorted(
            (item for item in vars(source or sys.modules[module]).items() if accept(item[0])), key=lambda item: item[0]
        )
        try:
            constants = sorted(constants, key=lambda item: item[1])
        except TypeError:
            pass
        return cls(name, constants, module=module, boundary=boundary or sys.modules["enum"].KEEP)

    def _convert_(
        cls: Any,
        name: str,
        module: str,
        filter: Any,
        source: Any = None,
        *,
        boundary: Any = None,
        as_global: bool = False,
    ) -> Any:
        """Replace the constants of a module whose names pass filter with the members of a new enumeration."""
        made = cls._from_constants(name, module, filter, source, boundary)
        if as_global:
            sys.modules["enum"].global_enum(made)
        vars(sys.modules[module]).update(made.__members__, **{name: made})
        return made

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls: Any, value: Any) -> bool:
        if isinstance(value, cls):
            return True
        if _derives_from((cls,), "Flag"):
            try:
                return isinstance(cls._missing_(value), cls)
            except ValueError:
                pass
        return cls._find_value(value) is not None or any(found._value_ == value for found in cls._member_map_.values())

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    def __iter__(cls) -> Iterator[Any]:
        return (cls._member_map_[name] for name in cls._member_names_)

    def __reversed__(cls) -> Iterator[Any]:
        return (cls._member_map_[name] for name in reversed(cls._member_names_))

    def __len__(cls) -> int:
        return len(cls._member_names_)

    @builtins.property
    def __members__(cls) -> Any:
        """A read-only mapping from names, aliases included, to members."""
        return MappingProxyType(cls._member_map_)

    def __repr__(cls) -> str:
        return f"<{'flag' if _derives_from((cls,), 'Flag') else 'enum'} {cls.__name__!r}>"

    def __setattr__(cls, name: str, value: Any) -> None:
        if name in vars(cls).get("_member_map_", ()):
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, attr: str) -> None:
        if attr in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {attr!r}.")
        super().__delattr__(attr)

    def __dir__(cls: Any) -> list[str]:
        names = {
            "__class__", "__contains__", "__doc__", "__getitem__", "__iter__", "__len__", "__members__",
            "__module__", "__name__", "__qualname__", "__init_subclass__",
            *cls._member_names_,
        }  # fmt: skip
        if cls._new_member_ is not object.__new__:
            names.add("__new__")
        if cls._member_type_ is not object:
            names.update(dir(cls._member_type_))
        return sorted(names)

    @builtins.property
    def __signature__(cls) -> Any:
        from inspect import Parameter, Signature

        if cls._member_names_:
            return Signature([Parameter("values", Parameter.VAR_POSITIONAL)])
        options = {"module": None, "qualname": None, "type": None, "start": 1, "boundary": None}
        return Signature([
            Parameter("new_class_name", Parameter.POSITIONAL_ONLY),
            Parameter("names", Parameter.POSITIONAL_OR_KEYWORD),
            *(Parameter(name, Parameter.KEYWORD_ONLY, default=default) for name, default in options.items()),
        ])  # fmt: skip
