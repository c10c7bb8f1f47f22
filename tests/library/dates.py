"""Calendar arithmetic, text and a local zone with daylight saving."""

import os
import pickle
import time
from datetime import UTC, date, datetime, timedelta, timezone

os.environ["TZ"] = "EST5EDT,M3.2.0,M11.1.0"
time.tzset()
print(time.tzname, time.timezone, time.localtime(1e9), time.mktime((2024, 7, 1, 0, 0, 0, 0, 0, -1)))
for ordinal in range(1, 3652059, 304337):
    day = date.fromordinal(ordinal)
    print(day, day.toordinal(), day.isocalendar(), day.strftime("%a %j %U %W %V %Y|%-d"))
for stamp in 1730611800, 1730615400.5:  # the hour that happens twice
    moment = datetime.fromtimestamp(stamp)
    print(repr(moment), moment.timestamp(), moment.astimezone(), moment.astimezone(UTC).isoformat(timespec="minutes"))
moment = datetime.fromisoformat("2024-W09-4T23:59:59,25+05:30")
print(repr(moment + timedelta(hours=0.1)), moment - datetime(2000, 1, 1, tzinfo=timezone.min), moment.__reduce_ex__(4))
print(pickle.loads(pickle.dumps(moment)) == moment)
print(datetime.strptime("4 jul 76 1:05pm -0100", "%d %b %y %I:%M%p %z"), timedelta(days=-1.5) / 7, f"{moment:%c %f %:z}")
for text in "2023-02-29", "2023-1-1", "2023-01-01T25":
    try:
        datetime.fromisoformat(text)
    except ValueError as error:
        print(error)
