"""A small perceptron that learns a circle. Classes, comprehensions and short vectors."""

import math
import random


class Layer:
    def __init__(self, inputs, outputs):
        self.weights = [[random.uniform(-1, 1) for _ in range(inputs)] for _ in range(outputs)]
        self.biases = [0.0] * outputs

    def forward(self, inputs):
        self.inputs = inputs
        self.outputs = [
            math.tanh(sum(w * x for w, x in zip(row, inputs)) + bias) for row, bias in zip(self.weights, self.biases)
        ]
        return self.outputs

    def backward(self, errors, rate):
        deltas = [e * (1 - y * y) for e, y in zip(errors, self.outputs)]
        blame = [sum(row[i] * d for row, d in zip(self.weights, deltas)) for i in range(len(self.inputs))]
        for j, delta in enumerate(deltas):
            self.biases[j] -= rate * delta
            for i, x in enumerate(self.inputs):
                self.weights[j][i] -= rate * delta * x
        return blame


def main(samples):
    random.seed(6)
    layers = [Layer(2, 12), Layer(12, 12), Layer(12, 1)]
    loss = 0.0
    for _ in range(samples):
        signal = [random.uniform(-1, 1), random.uniform(-1, 1)]
        target = 0.8 if math.hypot(*signal) < 0.7 else -0.8
        for layer in layers:
            signal = layer.forward(signal)
        errors = [signal[0] - target]
        loss += errors[0] ** 2
        for layer in reversed(layers):
            errors = layer.backward(errors, 0.002)
    print(f"{loss / samples:.4f}")


main(120_000)
