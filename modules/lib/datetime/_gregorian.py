"""The proleptic Gregorian calendar. Day 1 is Monday, 1 January of the year 1."""

from operator import index

MINYEAR = 1
MAXYEAR = 9999


def to_ordinal(year: int, month: int, day: int) -> int:
    """Return the number of a day. Counting from March puts the leap day last."""
    years, months = divmod(12 * year + month - 3, 12)
    return 365 * years + years // 4 - years // 100 + years // 400 + (153 * months + 2) // 5 + day - 306


def from_ordinal(ordinal: int) -> tuple[int, int, int]:
    """Invert to_ordinal."""
    centuries, quarters = divmod(4 * (ordinal + 305) + 3, 146097)
    years, quarters = divmod(quarters | 3, 1461)
    months, fifths = divmod(5 * (quarters // 4) + 2, 153)
    carry, month = divmod(months + 2, 12)
    return 100 * centuries + years + carry, month + 1, fifths // 5 + 1


def first_iso_monday(year: int) -> int:
    """Return the day on which an ISO year starts."""
    fourth = to_ordinal(year, 1, 4)
    return fourth - (fourth - 1) % 7


def from_iso_week(year: int, week: int, weekday: int) -> tuple[int, int, int]:
    """Return the year, month and day of an ISO week date."""
    ordinal = first_iso_monday(in_range("year", year, MINYEAR, MAXYEAR)) + 7 * (index(week) - 1)
    if week < 1 or ordinal >= first_iso_monday(year + 1):
        raise ValueError(f"Invalid week: {week}")
    if not 1 <= index(weekday) <= 7:
        raise ValueError(f"Invalid weekday: {weekday} (range is [1, 7])")
    return from_ordinal(ordinal + weekday - 1)


def in_range(name: str, value: int, low: int, high: int) -> int:
    """Check a field of a date or a time."""
    value = index(value)
    if not low <= value <= high:
        raise ValueError(f"{name} must be in {low}..{high}, not {value}")
    return value


def check_date(year: int, month: int, day: int) -> tuple[int, int, int]:
    """Return the fields of a valid date as exact ints."""
    year, month, day = in_range("year", year, MINYEAR, MAXYEAR), in_range("month", month, 1, 12), index(day)
    if not 1 <= day <= 28:
        last = to_ordinal(year, month + 1, 0) - to_ordinal(year, month, 0)
        if not 1 <= day <= last:
            raise ValueError(f"day {day} must be in range 1..{last} for month {month} in year {year}")
    return year, month, day
