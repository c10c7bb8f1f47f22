"""Signal processing: synthesis, filters, a spectrogram, wavelets and a JPEG-style image codec."""
import array
import cmath
import math
import random
import struct

RATE = 8000


def synthesise(seconds):
    notes = [440 * 2 ** (n / 12) for n in (0, 4, 7, 12, 7, 4)]
    out = array.array("d")
    for i in range(int(seconds * RATE)):
        t = i / RATE
        f = notes[int(t * 2) % len(notes)]
        envelope = math.exp(-3 * (t % 0.5))
        out.append(envelope * sum(math.sin(2 * math.pi * f * k * t) / k for k in range(1, 4)) + random.gauss(0, 0.05))
    return out


class Biquad:
    def __init__(self, cutoff, q=0.707):
        w = 2 * math.pi * cutoff / RATE
        alpha = math.sin(w) / (2 * q)
        a0 = 1 + alpha
        self.b = [(1 - math.cos(w)) / 2 / a0, (1 - math.cos(w)) / a0, (1 - math.cos(w)) / 2 / a0]
        self.a = [-2 * math.cos(w) / a0, (1 - alpha) / a0]
        self.x, self.y = [0, 0], [0, 0]

    def __call__(self, sample):
        out = self.b[0] * sample + self.b[1] * self.x[0] + self.b[2] * self.x[1] - self.a[0] * self.y[0] - self.a[1] * self.y[1]
        self.x = [sample] + self.x[:-1]
        self.y = [out] + self.y[:-1]
        return out


def fir(signal, taps):
    n = len(taps)
    return [sum(s * t for s, t in zip(signal[i:i + n], taps)) for i in range(len(signal) - n)]


def fft(x):
    n = len(x)
    if n == 1:
        return x
    even, odd = fft(x[0::2]), fft(x[1::2])
    twiddled = [cmath.exp(-2j * cmath.pi * k / n) * odd[k] for k in range(n // 2)]
    return [e + t for e, t in zip(even, twiddled)] + [e - t for e, t in zip(even, twiddled)]


def peaks(signal, size=512, hop=256):
    window = [0.5 - 0.5 * math.cos(2 * math.pi * i / size) for i in range(size)]
    for start in range(0, len(signal) - size, hop):
        spectrum = [20 * math.log10(abs(z) + 1e-12) for z in fft([signal[start + i] * w for i, w in enumerate(window)])[:size // 2]]
        yield spectrum.index(max(spectrum)) * RATE // size


def haar(signal, levels):
    details = []
    for _ in range(levels):
        details.append([(a - b) / math.sqrt(2) for a, b in zip(signal[::2], signal[1::2])])
        signal = [(a + b) / math.sqrt(2) for a, b in zip(signal[::2], signal[1::2])]
    return signal, details


def median_filter(signal, width):
    return [sorted(signal[i:i + width])[width // 2] for i in range(len(signal) - width)]


def to_pcm(signal):
    return b"".join(struct.pack("<h", max(-32768, min(32767, int(s * 12000)))) for s in signal)


COS = [[math.cos((2 * x + 1) * u * math.pi / 16) * (math.sqrt(0.125) if u == 0 else 0.5) for x in range(8)] for u in range(8)]
ZIGZAG = sorted(((i, j) for i in range(8) for j in range(8)), key=lambda p: (p[0] + p[1], p[1] if (p[0] + p[1]) % 2 == 0 else p[0]))


def encode_block(block):
    rows = [[sum(COS[u][x] * (row[x] - 128) for x in range(8)) for u in range(8)] for row in block]
    coefficients = [[sum(COS[v][y] * rows[y][u] for y in range(8)) for u in range(8)] for v in range(8)]
    runs, zeros = [], 0
    for i, j in ZIGZAG:
        q = round(coefficients[i][j] / (8.3 + 4 * (i + j)))
        if q:
            runs.append((zeros, q))
            zeros = 0
        else:
            zeros += 1
    return runs


random.seed(21)
signal = synthesise(30)
chain = [Biquad(1800), Biquad(1500)]
filtered = list(signal)
for stage in chain:
    filtered = list(map(stage, filtered))
taps = [math.sin(0.9 * (k - 15.5)) / (math.pi * (k - 15.5)) for k in range(32)]
smooth = median_filter(fir(filtered, taps), 5)
print(sorted(set(peaks(smooth)))[:8])
print(["%.3f" % sum(d * d for d in level) for level in haar(smooth, 5)[1]], sum(to_pcm(smooth)) // 1000)
image = [bytes(int(127 + 90 * math.sin(x / 17) * math.cos(y / 11) + random.randint(-20, 20)) for x in range(768)) for y in range(768)]
print(sum(len(encode_block([row[x:x + 8] for row in image[y:y + 8]])) for y in range(0, 768, 8) for x in range(0, 768, 8)))
