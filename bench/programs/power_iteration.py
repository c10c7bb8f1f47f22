"""The largest eigenvalue of a matrix given by a formula. Generator expressions and zip."""

from math import sqrt


def entry(i, j):
    return 1.0 / (1 + i + j + abs(i - j) / 2)


def apply(vector):
    return [sum(entry(i, j) * x for j, x in enumerate(vector)) for i in range(len(vector))]


def dot(u, v):
    return sum(a * b for a, b in zip(u, v))


def main(n):
    vector = [1.0] * n
    for _ in range(30):
        image = apply(vector)
        eigenvalue = dot(image, vector) / dot(vector, vector)
        length = sqrt(dot(image, image))
        vector = [x / length for x in image]
    print(f"{eigenvalue:.9f}")


main(2100)
