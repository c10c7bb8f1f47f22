"""A charged particle in a magnetic bottle, by Runge and Kutta's method. A vector class with operators."""


class Vector:
    def __init__(self, x, y, z):
        self.x, self.y, self.z = x, y, z

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y, self.z + other.z)

    def __mul__(self, k):
        return Vector(self.x * k, self.y * k, self.z * k)

    __rmul__ = __mul__

    def cross(self, o):
        return Vector(self.y * o.z - self.z * o.y, self.z * o.x - self.x * o.z, self.x * o.y - self.y * o.x)

    @property
    def length(self):
        return (self.x**2 + self.y**2 + self.z**2) ** 0.5


def rates(position, velocity):
    field = Vector(-0.1 * position.x * position.z, -0.1 * position.y * position.z, 1 + 0.1 * position.z**2)
    return [velocity, velocity.cross(field)]


def step(f, state, h):
    k1 = f(*state)
    k2 = f(*[s + h / 2 * k for s, k in zip(state, k1)])
    k3 = f(*[s + h / 2 * k for s, k in zip(state, k2)])
    k4 = f(*[s + h * k for s, k in zip(state, k3)])
    return [s + (a + 2 * b + 2 * c + d) * (h / 6) for s, a, b, c, d in zip(state, k1, k2, k3, k4)]


def main(steps):
    state = [Vector(0.3, 0.0, 0.0), Vector(0.0, -0.3, 0.2)]
    reach = 0.0
    for _ in range(steps):
        state = step(rates, state, 0.01)
        reach = max(reach, state[0].length)
    print(f"{reach:.5f} {state[1].length:.7f}")


main(1_500_000)
