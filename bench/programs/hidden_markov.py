"""Hidden Markov models and sequence alignment on synthetic DNA."""
import math
import random
from collections import defaultdict

BASES = "ACGT"
STATES = ("coding", "island", "junk")
NEG_INF = float("-inf")


def normalise(table):
    total = sum(table.values())
    return {k: v / total for k, v in table.items()}


def random_model():
    start = normalise({s: random.random() + 1 for s in STATES})
    trans = {s: normalise({t: 20 if s == t else random.random() for t in STATES}) for s in STATES}
    emit = {s: normalise({b: random.random() + 0.1 for b in BASES}) for s in STATES}
    return start, trans, emit


def draw(table):
    return random.choices(list(table), weights=list(table.values()))[0]


def sample(model, n):
    start, trans, emit = model
    state, text = draw(start), ""
    for _ in range(n):
        text += draw(emit[state])
        state = draw(trans[state])
    return text


def logsumexp(values):
    top = max(values)
    return top if top == NEG_INF else top + math.log(sum(math.exp(v - top) for v in values))


def forward(model, text):
    start, trans, emit = model
    alpha = [{s: math.log(start[s] * emit[s][text[0]]) for s in STATES}]
    for ch in text[1:]:
        last = alpha[-1]
        alpha.append({t: logsumexp([last[s] + math.log(trans[s][t]) for s in STATES]) + math.log(emit[t][ch]) for t in STATES})
    return alpha


def backward(model, text):
    _, trans, emit = model
    beta = [dict.fromkeys(STATES, 0.0)]
    for ch in reversed(text[1:]):
        nxt = beta[-1]
        beta.append({s: logsumexp([math.log(trans[s][t] * emit[t][ch]) + nxt[t] for t in STATES]) for s in STATES})
    return beta[::-1]


def baum_welch(model, text):
    start, trans, emit = model
    alpha, beta = forward(model, text), backward(model, text)
    total = logsumexp(list(alpha[-1].values()))
    moves = defaultdict(lambda: defaultdict(float))
    shown = defaultdict(lambda: defaultdict(float))
    for i, ch in enumerate(text):
        for s in STATES:
            shown[s][ch] += math.exp(alpha[i][s] + beta[i][s] - total)
            if i + 1 < len(text):
                for t in STATES:
                    moves[s][t] += math.exp(alpha[i][s] + beta[i + 1][t] - total) * trans[s][t] * emit[t][text[i + 1]]
    return (start, {s: normalise(moves[s]) for s in STATES}, {s: normalise(shown[s]) for s in STATES}), total


def viterbi(model, text):
    start, trans, emit = model
    score = {s: math.log(start[s] * emit[s][text[0]]) for s in STATES}
    back = []
    for ch in text[1:]:
        best = {t: max((score[s] + math.log(trans[s][t]), s) for s in STATES) for t in STATES}
        score = {t: p + math.log(emit[t][ch]) for t, (p, _) in best.items()}
        back.append({t: s for t, (_, s) in best.items()})
    path = [max(score, key=score.get)]
    for pointers in reversed(back):
        path.append(pointers[path[-1]])
    return path[::-1]


def gotoh(a, b, match=2, mismatch=-3, gap_open=-5, gap_extend=-2):
    M = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    X = [[NEG_INF] * (len(b) + 1) for _ in range(len(a) + 1)]
    Y = [[NEG_INF] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            X[i][j] = max(M[i - 1][j] + gap_open, X[i - 1][j] + gap_extend)
            Y[i][j] = max(M[i][j - 1] + gap_open, Y[i][j - 1] + gap_extend)
            M[i][j] = max(0, M[i - 1][j - 1] + (match if a[i - 1] == b[j - 1] else mismatch), X[i][j], Y[i][j])
    return max(max(row) for row in M)


random.seed(12)
dna = sample(random_model(), 12000)
model = random_model()
for step in range(24):
    model, likelihood = baum_welch(model, dna)
    path = viterbi(model, dna)
    if step % 6 == 0:
        print(step, round(likelihood, 3), [path.count(s) for s in STATES])
print([gotoh(dna[k:k + 900], dna[k + 3000:k + 3900]) for k in range(0, 6000, 1000)])
