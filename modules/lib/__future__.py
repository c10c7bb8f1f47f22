"""The features that `from __future__ import` accepts, and when each arrived."""

_Release = tuple[int, int, int, str, int]

all_feature_names: list[str] = []


class _Feature:
    def __init__(self, optionalRelease: _Release, mandatoryRelease: _Release | None, compiler_flag: int) -> None:
        self.optional, self.mandatory = optionalRelease, mandatoryRelease
        self.compiler_flag = compiler_flag

    def getOptionalRelease(self) -> _Release:
        """Return the first release that accepted the feature."""
        return self.optional

    def getMandatoryRelease(self) -> _Release | None:
        """Return the release that made it the default, if one has."""
        return self.mandatory

    def __repr__(self) -> str:
        return f"_Feature{self.optional, self.mandatory, self.compiler_flag}"


def _define(name: str, optional: _Release, mandatory: tuple[int, int] | None, flag_name: str, flag: int) -> None:
    all_feature_names.append(name)
    globals()[name] = _Feature(optional, (*mandatory, 0, "alpha", 0) if mandatory else None, flag)
    globals()["CO_" + flag_name] = flag


_define("nested_scopes", (2, 1, 0, "beta", 1), (2, 2), "NESTED", 0x10)
_define("generators", (2, 2, 0, "alpha", 1), (2, 3), "GENERATOR_ALLOWED", 0)
_define("division", (2, 2, 0, "alpha", 2), (3, 0), "FUTURE_DIVISION", 1 << 17)
_define("absolute_import", (2, 5, 0, "alpha", 1), (3, 0), "FUTURE_ABSOLUTE_IMPORT", 1 << 18)
_define("with_statement", (2, 5, 0, "alpha", 1), (2, 6), "FUTURE_WITH_STATEMENT", 1 << 19)
_define("print_function", (2, 6, 0, "alpha", 2), (3, 0), "FUTURE_PRINT_FUNCTION", 1 << 20)
_define("unicode_literals", (2, 6, 0, "alpha", 2), (3, 0), "FUTURE_UNICODE_LITERALS", 1 << 21)
_define("barry_as_FLUFL", (3, 1, 0, "alpha", 2), (4, 0), "FUTURE_BARRY_AS_BDFL", 1 << 22)
_define("generator_stop", (3, 5, 0, "beta", 1), (3, 7), "FUTURE_GENERATOR_STOP", 1 << 23)
_define("annotations", (3, 7, 0, "beta", 1), None, "FUTURE_ANNOTATIONS", 1 << 24)

__all__ = ["all_feature_names", *all_feature_names]
