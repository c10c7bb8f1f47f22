"""A ring of planets around a star, integrated by leapfrog. Objects with float attributes."""

import math


class Body:
    def __init__(self, mass, x, y, z, vx, vy, vz):
        self.mass = mass
        self.x, self.y, self.z = x, y, z
        self.vx, self.vy, self.vz = vx, vy, vz

    def drift(self, dt):
        self.x += self.vx * dt
        self.y += self.vy * dt
        self.z += self.vz * dt


def kick(bodies, dt):
    for i, a in enumerate(bodies):
        for b in bodies[i + 1 :]:
            dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
            r = math.sqrt(dx**2 + dy**2 + dz**2)
            pull = dt / (r * r * r)
            a.vx -= dx * b.mass * pull
            a.vy -= dy * b.mass * pull
            a.vz -= dz * b.mass * pull
            b.vx += dx * a.mass * pull
            b.vy += dy * a.mass * pull
            b.vz += dz * a.mass * pull


def energy(bodies):
    total = 0.0
    for i, a in enumerate(bodies):
        total += 0.5 * a.mass * (a.vx**2 + a.vy**2 + a.vz**2)
        for b in bodies[:i]:
            total -= a.mass * b.mass / math.dist((a.x, a.y, a.z), (b.x, b.y, b.z))
    return total


def main(steps):
    bodies = [Body(1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)]
    for k in range(1, 9):
        radius, angle = 1.6**k, 2.4 * k
        speed = radius**-0.5
        c, s = math.cos(angle), math.sin(angle)
        bodies.append(Body(1e-5 * k, radius * c, radius * s, 0.01 * k, -speed * s, speed * c, 0.0))
    print(f"{energy(bodies):.9f}")
    for _ in range(steps):
        for body in bodies:
            body.drift(0.005)
        kick(bodies, 0.01)
        for body in bodies:
            body.drift(0.005)
    print(f"{energy(bodies):.9f}")


main(2_000_000)
