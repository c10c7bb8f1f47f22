"""Primes and Euler's totient by sieving. Tags: plain"""


def primes_below(limit):
    is_prime = [True] * limit
    is_prime[0] = is_prime[1] = False
    for p in range(2, int(limit**0.5) + 1):
        if is_prime[p]:
            for multiple in range(p * p, limit, p):
                is_prime[multiple] = False
    return [n for n in range(limit) if is_prime[n]]


def totients(limit, primes):
    phi = list(range(limit))
    for p in primes:
        for multiple in range(p, limit, p):
            phi[multiple] -= phi[multiple] // p
    return phi


def main(limit):
    primes = primes_below(limit)
    print(len(primes), max(q - p for p, q in zip(primes, primes[1:])), sum(totients(limit, primes)))


main(20_000_000)
