"""Dates, times of day, durations and time zones."""

from _builtin_types import _qualify
from datetime._date import date
from datetime._datetime import datetime
from datetime._delta import timedelta
from datetime._gregorian import MAXYEAR, MINYEAR
from datetime._time import time
from datetime._zone import UTC, timezone, tzinfo

__all__ = ("MAXYEAR", "MINYEAR", "UTC", "date", "datetime", "time", "timedelta", "timezone", "tzinfo")

for _class in date, datetime, time, timedelta, timezone, tzinfo:
    _qualify(_class)
del _class, _qualify
