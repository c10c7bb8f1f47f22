"""Escape times over the Mandelbrot set, drawn as text. Tags: plain"""


def escape_time(cx, cy, limit):
    x = y = 0.0
    for n in range(limit):
        if x * x + y * y > 4.0:
            return n
        x, y = x * x - y * y + cx, 2.0 * x * y + cy
    return limit


def main(size):
    total = 0
    for row in range(size):
        times = [escape_time(3.0 * col / size - 2.1, 2.4 * row / size - 1.2, 400) for col in range(size)]
        total += sum(times)
        if row % (size // 20) == 0:
            print("".join(" .:-=+*#"[min(n // 4, 7)] for n in times[:: size // 60]))
    print(total)


main(2200)
