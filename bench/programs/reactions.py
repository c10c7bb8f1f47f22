"""Stochastic chemistry, an agent-based epidemic and reaction-diffusion."""
import math
import random
from dataclasses import dataclass
from enum import Enum


class Reaction:
    def __init__(self, rate, inputs, outputs):
        self.rate, self.inputs, self.outputs = rate, inputs, outputs

    def propensity(self, state):
        a = self.rate
        for species, n in self.inputs.items():
            a *= math.comb(state[species], n)
        return a

    def fire(self, state):
        for species, n in self.inputs.items():
            state[species] -= n
        for species, n in self.outputs.items():
            state[species] += n


def gillespie(reactions, state, until):
    t, samples = 0, []
    while t < until:
        rates = [r.propensity(state) for r in reactions]
        t += random.expovariate(sum(rates))
        random.choices(reactions, rates)[0].fire(state)
        if t > len(samples) * 0.1:
            samples.append(dict(state, time=t))
    return samples


class Health(Enum):
    SUSCEPTIBLE = "S"
    INFECTED = "I"
    RECOVERED = "R"


@dataclass
class Person:
    x: float
    y: float
    health: Health = Health.SUSCEPTIBLE
    days: int = 0

    def move(self, size):
        angle = random.random() * 2 * math.pi
        self.x = (self.x + math.cos(angle)) % size
        self.y = (self.y + math.sin(angle)) % size


def epidemic(n, size, days):
    people = [Person(random.random() * size, random.random() * size) for _ in range(n)]
    for p in people[:5]:
        p.health = Health.INFECTED
    peak = 0
    for day in range(days):
        cells = {}
        for p in people:
            p.move(size)
            cells.setdefault((int(p.x), int(p.y)), []).append(p)
        for group in cells.values():
            sick = sum(p.health is Health.INFECTED for p in group)
            for p in group:
                if p.health == Health.INFECTED:
                    p.days += 1
                    if p.days > 12:
                        p.health = Health.RECOVERED
                elif p.health == Health.SUSCEPTIBLE and random.random() > 0.7 ** sick:
                    p.health = Health.INFECTED
        tally = {h: len([p for p in people if p.health == h]) for h in Health}
        peak = max(peak, tally[Health.INFECTED])
    return peak, {h.value: n for h, n in tally.items()}


def laplacian(a):
    up, down = a[-1:] + a[:-1], a[1:] + a[:1]
    return [[n + s + w + e - 4 * c for n, s, w, e, c in zip(north, south, row[-1:] + row[:-1], row[1:] + row[:1], row)]
            for north, south, row in zip(up, down, a)]


def gray_scott(n, steps, feed=0.035, kill=0.06):
    U = [[1.0] * n for _ in range(n)]
    V = [[0.5 if abs(i - n / 2) < 5 and abs(j - n / 3) < 7 else 0 for j in range(n)] for i in range(n)]
    for _ in range(steps):
        LU, LV = laplacian(U), laplacian(V)
        for i in range(n):
            for j in range(n):
                u, v = U[i][j], V[i][j]
                U[i][j] += 0.16 * LU[i][j] - u * v * v + feed * (1 - u)
                V[i][j] += 0.08 * LV[i][j] + u * v * v - (feed + kill) * v
    return sum(map(sum, V)) / n ** 2


random.seed(55)
brusselator = [Reaction(200.0, {}, {"X": 1}), Reaction(1e-4, {"X": 2, "Y": 1}, {"X": 3}),
               Reaction(3.0, {"X": 1}, {"Y": 1}), Reaction(1.0, {"X": 1}, {})]
samples = gillespie(brusselator, {"X": 100, "Y": 300}, 450)
print("X ranges from", min(s["X"] for s in samples), "to", max(s["X"] for s in samples))
print(*epidemic(8000, 80, 160))
print("mean V %.5f" % gray_scott(96, 1500))
