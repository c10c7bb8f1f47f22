"""The longest Collatz chain, and numbers divisible by their digit sum. Tags: plain"""


def chain_length(n):
    length = 1
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        length += 1
    return length


def digit_sum(n):
    total = 0
    while n:
        n, digit = divmod(n, 10)
        total += digit
    return total


def main(limit):
    print(max(range(1, limit), key=chain_length))
    print(len([n for n in range(1, 10 * limit) if n % digit_sum(n) == 0]))


main(1_800_000)
