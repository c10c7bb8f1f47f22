"""Reading and writing comma-separated values."""

import _csv
from _csv import Error
from types import GenericAlias

from ._dialects import (
    QUOTE_ALL, QUOTE_MINIMAL, QUOTE_NONE, QUOTE_NONNUMERIC, QUOTE_NOTNULL, QUOTE_STRINGS, Dialect, excel, excel_tab,
    get_dialect, list_dialects, register_dialect, unix_dialect, unregister_dialect,
)  # fmt: skip
from ._dialects import Format as _Format
from ._sniffer import Sniffer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from typing import Any

__all__ = [
    "QUOTE_MINIMAL", "QUOTE_ALL", "QUOTE_NONNUMERIC", "QUOTE_NONE", "QUOTE_STRINGS", "QUOTE_NOTNULL", "Error",
    "Dialect", "excel", "excel_tab", "field_size_limit", "reader", "writer", "register_dialect", "get_dialect",
    "list_dialects", "Sniffer", "unregister_dialect", "DictReader", "DictWriter", "unix_dialect",
]  # fmt: skip
__version__ = "1.0"

_native: Any = _csv


def reader(iterable: Iterable[str], /, dialect: Any = None, **fmtparams: Any) -> Any:
    """Return an iterator over the rows in some lines."""
    return _native.open_reader(iter(iterable), _Format(dialect, **fmtparams), vars(_csv))


def writer(fileobj: Any, /, dialect: Any = None, **fmtparams: Any) -> Any:
    """Return an object that writes rows to a file."""
    if not callable(write := getattr(fileobj, "write", None)):
        raise TypeError('argument 1 must have a "write" method')
    return _native.open_writer(write, _Format(dialect, **fmtparams))


def field_size_limit(new_limit: Any = ...) -> int:
    """Return the greatest length of a field that readers accept, and perhaps set a new one."""
    old: int = _native._field_limit
    if new_limit is not ...:
        if type(new_limit) is not int:
            raise TypeError("limit must be an integer")
        if not -(1 << 63) <= new_limit < 1 << 63:
            raise OverflowError("Python int too large to convert to C ssize_t")
        _native._field_limit = new_limit
    return old


def _reiterable(names: Any) -> Any:
    return list(names) if names is not None and iter(names) is names else names


class DictReader:
    """An iterator over rows as dicts, whose keys come from the first row unless they are given."""

    def __init__(
        self,
        f: Any,
        fieldnames: Any = None,
        restkey: Any = None,
        restval: Any = None,
        dialect: Any = "excel",
        *args: Any,
        **kwds: Any,
    ) -> None:
        self.reader = reader(f, dialect, *args, **kwds)
        self._fieldnames = _reiterable(fieldnames)
        self.restkey, self.restval, self.dialect, self.line_num = restkey, restval, dialect, 0

    @property
    def fieldnames(self) -> Any:
        if self._fieldnames is None:
            self._fieldnames = next(self.reader, None)
            self.line_num = self.reader.line_num
        return self._fieldnames

    @fieldnames.setter
    def fieldnames(self, names: Any) -> None:
        self._fieldnames = names

    def __iter__(self) -> Iterator[dict[Any, Any]]:
        return self

    def __next__(self) -> dict[Any, Any]:
        names = self.fieldnames
        while not (row := next(self.reader)):
            pass
        self.line_num = self.reader.line_num
        record = dict(zip(names, row))
        if len(row) > len(names):
            record[self.restkey] = row[len(names) :]
        elif len(row) < len(names):
            record.update(dict.fromkeys(names[len(row) :], self.restval))
        return record

    __class_getitem__: Any = classmethod(GenericAlias)


class DictWriter:
    """Writes dicts as rows, with the values in the order of fieldnames."""

    def __init__(
        self,
        f: Any,
        fieldnames: Any,
        restval: Any = "",
        extrasaction: str = "raise",
        dialect: Any = "excel",
        *args: Any,
        **kwds: Any,
    ) -> None:
        self.fieldnames, self.restval, self.extrasaction = _reiterable(fieldnames), restval, extrasaction.lower()
        if self.extrasaction not in ("raise", "ignore"):
            raise ValueError(f"extrasaction ({self.extrasaction}) must be 'raise' or 'ignore'")
        self.writer = writer(f, dialect, *args, **kwds)

    def _row(self, record: Mapping[Any, Any]) -> list[Any]:
        if self.extrasaction == "raise" and (extra := record.keys() - self.fieldnames):
            raise ValueError(f"dict contains fields not in fieldnames: {', '.join(map(repr, extra))}")
        return [record.get(name, self.restval) for name in self.fieldnames]

    def writeheader(self) -> Any:
        return self.writerow({name: name for name in self.fieldnames})

    def writerow(self, rowdict: Mapping[Any, Any]) -> Any:
        return self.writer.writerow(self._row(rowdict))

    def writerows(self, rowdicts: Iterable[Mapping[Any, Any]]) -> Any:
        return self.writer.writerows(self._row(record) for record in rowdicts)

    __class_getitem__: Any = classmethod(GenericAlias)


del TYPE_CHECKING
