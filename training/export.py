"""Write a trained tagger as the files that the product loads, in 8-bit integers with fixed scales.

Usage: python export.py WORK MODEL_FOLDER
"""

import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from batches import Corpus
from model import DISTANCES, WIDTH, Model
from onnx import TensorProto, helper, numpy_helper
from torch import nn
from train import SEED, new_model

from groundswell.language import network
from groundswell.language.features import HASHES, VECTORS

LARGEST_WEIGHT = 63
"""Seven bits, so that no processor's 16-bit sum of two products overflows."""
CLIPPED_PERCENT = 0.002
RUNTIME_OPERATORS = "com.microsoft"


class Graph:
    def __init__(self, inputs: dict[str, tuple[int, list[int]]]) -> None:
        self.inputs = [helper.make_tensor_value_info(n, kind, ["n", *shape]) for n, (kind, shape) in inputs.items()]
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def node(self, operator: str, *inputs: str | np.ndarray | np.generic, **attributes: object) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, [f"n{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def _constant(self, value: np.ndarray | np.generic) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
        return self.constants[-1].name

    def linear(self, codes: str, zero: np.uint8, weight: np.ndarray, bias: np.ndarray) -> str:
        """`(codes - zero) @ weight.T + bias`. The scale of the codes is already in `weight`."""
        scales = np.abs(weight).max(1) / LARGEST_WEIGHT
        integers = np.round(weight.T / scales).astype(np.int8)
        factors = np.float32(1), scales.astype(np.float32)
        return self.node("MatMulIntegerToFloat", codes, integers, *factors, zero, "", bias, domain=RUNTIME_OPERATORS)

    def save(self, path: Path, outputs: list[str]) -> None:
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, ["n", None]) for name in outputs]
        graph = helper.make_graph(self.nodes, path.stem, self.inputs, results, self.constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_OPERATORS, 1)]
        onnx.save(helper.make_model(graph, opset_imports=operators, ir_version=8), path)


def arrays_of(layer: nn.Linear) -> tuple[np.ndarray, np.ndarray]:
    return layer.weight.detach().numpy(), layer.bias.detach().numpy()


def words_graph(model: Model, path: Path) -> None:
    """From a word's rows to its vector. It runs once for each distinct word."""
    graph = Graph({"vectors": (TensorProto.INT32, [VECTORS]), "hashes": (TensorProto.INT32, [HASHES])})
    tables = ("vectors", model.narrow(model.vectors), VECTORS), ("hashes", model.hashed.weight, HASHES)
    parts, scales = [], []
    for name, table, rows in tables:
        values = table.detach().numpy()
        scale = np.abs(values).max(0) / 127
        parts.append(graph.node("Flatten", graph.node("Gather", np.round(values / scale + 128).astype(np.uint8), name)))
        scales.append(np.tile(scale, rows))
    weight, bias = arrays_of(model.mix)
    codes = graph.node("Concat", *parts, axis=1)
    graph.save(path, [graph.linear(codes, np.uint8(128), weight * np.concatenate(scales), bias)])


def context_graph(model: Model, states: list[np.ndarray], path: Path) -> None:
    """From the words' vectors to every score. `states` are samples of what each layer is given."""
    windows = {f"window{distance}": (TensorProto.INT32, [4]) for distance in DISTANCES}
    graph = Graph({"words": (TensorProto.FLOAT, [WIDTH]), "spacing": (TensorProto.INT32, []), **windows})
    state = graph.node("Add", "words", graph.node("Gather", model.spacing.detach().numpy(), "spacing"))
    for layer, distance, sample in zip(model.layers, DISTANCES, states, strict=False):
        scale, zero = _scale_and_zero(sample)
        codes = graph.node("QuantizeLinear", state, scale, zero)
        halves = graph.node("Reshape", codes, np.array([-1, WIDTH // 2]))
        padded = graph.node("Concat", halves, np.full((1, WIDTH // 2), zero), axis=0)
        window = graph.node("Flatten", graph.node("Gather", padded, f"window{distance}"))
        weight, bias = arrays_of(layer)
        state = graph.node("Add", state, graph.node("Relu", graph.linear(window, zero, weight * scale, bias)))
    scale, zero = _scale_and_zero(states[-1])
    codes = graph.node("QuantizeLinear", state, scale, zero)
    weights, biases = (np.split(a, np.cumsum(model.output_widths)[:-1]) for a in arrays_of(model.output))
    graph.save(path, [graph.linear(codes, zero, w * scale, b) for w, b in zip(weights, biases, strict=True)])


def _scale_and_zero(sample: np.ndarray) -> tuple[np.float32, np.uint8]:
    low, high = np.percentile(sample, [CLIPPED_PERCENT, 100 - CLIPPED_PERCENT])
    scale = (high - min(low, 0)) / 255
    return np.float32(scale), np.uint8(round(-min(low, 0) / scale))


@torch.no_grad()
def sample_states(model: Model, corpus: Corpus) -> list[np.ndarray]:
    states: list[np.ndarray] = []
    for layer in (*model.layers, model.output):
        layer.register_forward_pre_hook(lambda _, given: states.append(given[0][:, :WIDTH].numpy()))
    random = np.random.default_rng(SEED)
    model(*corpus.examples(corpus.epoch(random, 40_000)[0], random).inputs)
    return states


def main(work: Path, folder: Path) -> None:
    corpus = Corpus(work)
    model = new_model(corpus)
    model.load_state_dict(torch.load(work / "polished.pt"))
    folder.mkdir(parents=True, exist_ok=True)
    words_graph(model, folder / network.WORDS_FILE)
    context_graph(model, sample_states(model, corpus), folder / network.CONTEXT_FILE)
    kept = {name: corpus.arrays[name] for name in ("vocabulary", "tags", "deps", "kinds")}
    np.savez(folder / network.TABLES_FILE, distances=np.unique(DISTANCES), **kept, **model.parser_weights()._asdict())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
