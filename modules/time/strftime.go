package time

// strftime in the C locale, with the flags and widths of the GNU C library.

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

func (f fields) format(format string) string {
	var out strings.Builder
	for {
		literal, rest, found := strings.Cut(format, "%")
		out.WriteString(literal)
		if !found {
			return out.String()
		}
		afterFlags := strings.TrimLeft(rest, "-_0^#")
		afterWidth := strings.TrimLeft(afterFlags, "0123456789")
		verb := strings.TrimPrefix(strings.TrimPrefix(afterWidth, "E"), "O")
		width, _ := strconv.Atoi(afterFlags[:len(afterFlags)-len(afterWidth)])
		text, ok := "", false
		if verb != "" {
			text, ok = f.directive(verb[0], rest[:len(rest)-len(afterFlags)], min(width, 1<<16))
		}
		if ok {
			format = verb[1:]
		} else {
			text, format = "%", rest
		}
		out.WriteString(text)
	}
}

func (f fields) directive(verb byte, flags string, width int) (string, bool) {
	text, ok := f.text(verb)
	zeros := false
	if !ok {
		var n, digits int
		if n, digits, ok = f.number(verb); !strings.Contains(flags, "-") {
			width = max(width, digits)
		}
		text, zeros = strconv.Itoa(n), !strings.ContainsAny(flags, "_-") && !strings.Contains("ekl", string(verb))
	}
	switch swap := strings.Contains(flags, "#"); {
	case swap && (verb == 'p' || verb == 'Z'):
		text = strings.ToLower(text)
	case swap || strings.Contains(flags, "^"):
		text = strings.ToUpper(text)
	}
	if zeros || strings.Contains(flags, "0") {
		return fmt.Sprintf("%0*s", width, text), ok
	}
	return fmt.Sprintf("%*s", width, text), ok
}

func (f fields) text(verb byte) (string, bool) {
	switch day, month := time.Weekday((f.weekday+1)%7).String(), time.Month(f.month).String(); verb {
	case 'a':
		return day[:3], true
	case 'A':
		return day, true
	case 'b', 'h':
		return month[:3], true
	case 'B':
		return month, true
	case 'c':
		return f.format(asctimeFormat), true
	case 'D', 'x':
		return f.format("%m/%d/%y"), true
	case 'F':
		return f.format("%Y-%m-%d"), true
	case 'r':
		return f.format("%I:%M:%S %p"), true
	case 'R':
		return f.format("%H:%M"), true
	case 'T', 'X':
		return f.format("%H:%M:%S"), true
	case 'p':
		return [...]string{"AM", "PM"}[f.hour/12], true
	case 'P':
		return f.format("%#p"), true
	case 'z', 'Z':
		return f.zoneText(verb), true
	case 'n':
		return "\n", true
	case 't':
		return "\t", true
	case '%':
		return "%", true
	}
	return "", false
}

func (f fields) zoneText(verb byte) string {
	switch {
	case verb == 'Z' && f.zone != "":
		return f.zone
	case f.dst < 0:
		return ""
	case verb == 'Z':
		name, _ := f.instant().Zone()
		return name
	}
	return time.Time{}.In(time.FixedZone("", f.offset)).Format("-0700")
}

// number returns the value of a numeric directive and its usual width.
func (f fields) number(verb byte) (n, digits int, ok bool) {
	isoYear, isoWeek := time.Date(f.year, time.January, f.yearday, 0, 0, 0, 0, time.UTC).ISOWeek()
	twoDigits := func(year int) int { return (year%100 + 100) % 100 }
	switch verb {
	case 'Y':
		return f.year, 1, true
	case 'C':
		return (f.year - twoDigits(f.year)) / 100, 1, true
	case 'y':
		return twoDigits(f.year), 2, true
	case 'G':
		return isoYear, 1, true
	case 'g':
		return twoDigits(isoYear), 2, true
	case 'm':
		return f.month, 2, true
	case 'd', 'e':
		return f.day, 2, true
	case 'j':
		return f.yearday, 3, true
	case 'H', 'k':
		return f.hour, 2, true
	case 'I', 'l':
		return (f.hour+11)%12 + 1, 2, true
	case 'M':
		return f.minute, 2, true
	case 'S':
		return f.second, 2, true
	case 's':
		return int(f.instant().Unix()), 1, true
	case 'u':
		return f.weekday + 1, 1, true
	case 'w':
		return (f.weekday + 1) % 7, 1, true
	case 'U':
		return (f.yearday + 6 - (f.weekday+1)%7) / 7, 2, true
	case 'W':
		return (f.yearday + 6 - f.weekday) / 7, 2, true
	case 'V':
		return isoWeek, 2, true
	}
	return 0, 0, false
}
