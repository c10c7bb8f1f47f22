"""A random forest classifier from scratch, with cross-validation."""
import math
import random
from collections import Counter
from dataclasses import dataclass
from typing import List, Optional


@dataclass
class Node:
    feature: Optional[int] = None
    threshold: float = 0.0
    left: Optional["Node"] = None
    right: Optional["Node"] = None
    label: Optional[str] = None


def make_dataset(n, features):
    centres = {name: [random.uniform(-2, 2) for _ in range(features)] for name in ("setosa", "versicolor", "virginica", "other")}
    rows = []
    for _ in range(n):
        label = random.choice(list(centres))
        rows.append([random.gauss(mu, 1.8) for mu in centres[label]] + [label])
    return rows


def entropy(rows):
    counts = Counter(row[-1] for row in rows)
    total = len(rows)
    return -sum(c / total * math.log2(c / total) for c in counts.values())


def gini(groups, classes):
    n = float(sum(len(g) for g in groups))
    result = 0.0
    for group in groups:
        if not group:
            continue
        score = 0.0
        for cls in classes:
            p = [row[-1] for row in group].count(cls) / len(group)
            score += p * p
        result += (1.0 - score) * (len(group) / n)
    return result


def partition(rows, feature, threshold):
    left, right = [], []
    for row in rows:
        (left if row[feature] < threshold else right).append(row)
    return left, right


def best_split(rows, n_features):
    classes = sorted(set(row[-1] for row in rows))
    best = (float("inf"), None, None, None)
    for feature in random.sample(range(len(rows[0]) - 1), n_features):
        values = sorted(row[feature] for row in rows)
        for threshold in values[1::max(1, len(values) // 16)]:
            groups = partition(rows, feature, threshold)
            score = round(gini(groups, classes), 10)
            if score < best[0]:
                best = (score, feature, threshold, groups)
    return best[1:]


def grow(rows, depth, n_features, min_size=4) -> Node:
    if depth == 0 or len(rows) <= min_size or entropy(rows) < 0.05:
        return Node(label=Counter(r[-1] for r in rows).most_common(1)[0][0])
    feature, threshold, (left, right) = best_split(rows, n_features)
    if not left or not right:
        return grow(rows, 0, n_features)
    return Node(feature, threshold, grow(left, depth - 1, n_features), grow(right, depth - 1, n_features))


def predict(node: Node, row) -> str:
    while node.label is None:
        node = node.left if row[node.feature] < node.threshold else node.right
    return node.label


class Forest:
    def __init__(self, n_trees: int, depth: int):
        self.n_trees = n_trees
        self.depth = depth
        self.trees: List[Node] = []

    def fit(self, rows):
        k = int(math.sqrt(len(rows[0]) - 1))
        self.trees = [grow(random.choices(rows, k=len(rows)), self.depth, k) for _ in range(self.n_trees)]
        return self

    def predict(self, row):
        votes = [predict(tree, row) for tree in self.trees]
        return max(sorted(set(votes)), key=votes.count)


def cross_validate(rows, folds, **options):
    scores = []
    for f in range(folds):
        test = rows[f::folds]
        train = [row for i, row in enumerate(rows) if i % folds != f]
        model = Forest(**options).fit(train)
        scores.append(100 * sum(model.predict(r) == r[-1] for r in test) / len(test))
    return scores


if __name__ == "__main__":
    random.seed(7)
    data = make_dataset(1000, 10)
    for trees in (1, 5, 12):
        scores = cross_validate(data, 4, n_trees=trees, depth=8)
        print(trees, ["%.1f" % s for s in scores], "%.2f" % (sum(scores) / len(scores)))
