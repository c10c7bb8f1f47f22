"""Miller and Rabin's test with Pollard's rho. Products that outgrow 64 bits."""

from math import gcd

WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23)


def is_prime(n):
    if any(n % p == 0 for p in WITNESSES):
        return n in WITNESSES
    odd, twos = n - 1, 0
    while odd % 2 == 0:
        odd //= 2
        twos += 1
    for a in WITNESSES:
        x = pow(a, odd, n)
        if x != 1 and all(pow(x, 1 << k, n) != n - 1 for k in range(twos)):
            return False
    return True


def split(n):
    for p in WITNESSES:
        if n % p == 0:
            return p
    c = 0
    while True:
        c += 1
        slow, fast, divisor = 2, 2, 1
        while divisor == 1:
            slow = (slow * slow + c) % n
            fast = (fast * fast + c) % n
            fast = (fast * fast + c) % n
            divisor = gcd(slow - fast, n)
        if divisor != n:
            return divisor


def factors(n):
    if is_prime(n):
        return [n]
    divisor = split(n)
    return sorted(factors(divisor) + factors(n // divisor))


print(sum(factors(n)[-1] for n in range(10**18, 10**18 + 1500)))
