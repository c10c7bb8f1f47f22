"""The price of an Asian option and the Ising model, by simulation. Calls into random and math."""

import math
import random


def asian_call(spot, strike, rate, volatility, paths, days=50):
    dt = 1 / days
    payoff = 0.0
    for _ in range(paths):
        price, total = spot, 0.0
        for _ in range(days):
            price *= math.exp((rate - volatility**2 / 2) * dt + volatility * math.sqrt(dt) * random.gauss(0, 1))
            total += price
        payoff += max(total / days - strike, 0)
    return math.exp(-rate) * payoff / paths


def magnetisation(size, temperature, flips):
    spins = [[1] * size for _ in range(size)]
    for _ in range(flips):
        i, j = random.randrange(size), random.randint(0, size - 1)
        around = spins[(i + 1) % size][j] + spins[i - 1][j] + spins[i][(j + 1) % size] + spins[i][j - 1]
        cost = 2 * spins[i][j] * around
        if cost <= 0 or random.random() < math.exp(-cost / temperature):
            spins[i][j] *= -1
    return sum(map(sum, spins)) / size**2


random.seed(4)
print(f"{asian_call(100.0, 105.0, 0.03, 0.25, 150_000):.6f}")
print(f"{magnetisation(50, 2.2, 6_000_000):.4f}")
