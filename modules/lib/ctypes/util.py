"""The search for C libraries."""


def find_library(name: str) -> None:
    """Return None, as for any library that cannot be loaded: krait loads none."""
