"""Train the tagger on the prepared corpus. A run that was stopped resumes from its checkpoint.

Usage: python train.py WORK STEPS
"""

import sys
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import numpy as np
import torch
from batches import Corpus, Examples
from model import Model
from oracle import gradients
from torch import Tensor
from torch.nn import functional

from groundswell.language import parser

SEED = 0
TOKENS_A_STEP = 2000
STEPS_A_CHECKPOINT = 1000
WARM_UP_STEPS = 150
COOLING_SHARE = 0.7
"""The learning rates fall to nothing over this last part of the run."""


class Muon(torch.optim.Optimizer):
    """Momentum made orthogonal (Jordan et al. 2024). PyTorch's own works in bfloat16, which is slow on a CPU."""

    def __init__(self, matrices: list[Tensor], lr: float, decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:
        [group] = self.param_groups
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            momentum.lerp_(matrix.grad, 0.05)
            update = _orthogonal(matrix.grad.lerp(momentum, 0.95))
            matrix.mul_(1 - group["lr"] * group["decay"]).sub_(update, alpha=group["lr"])


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix


def new_model(corpus: Corpus) -> Model:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(SEED)
    return Model(corpus.arrays["vectors"], len(corpus.arrays["tags"]), len(corpus.arrays["kinds"]))


def new_optimisers(model: Model) -> list[torch.optim.Optimizer]:
    matrices = [layer.weight for layer in (model.narrow, model.mix, *model.layers)]
    rest = [p for p in model.parameters() if not any(p is m for m in (*matrices, model.hashed.weight))]
    return [
        Muon(matrices, lr=0.008, decay=0.02),
        torch.optim.AdamW(rest, lr=0.003, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
        torch.optim.Adagrad([model.hashed.weight], lr=0.1, initial_accumulator_value=0.1),
    ]


def backward(model: Model, examples: Examples) -> None:
    tags, names, starts, vectors = model(*examples.inputs)
    labels, trust = examples.labels, examples.trust
    is_start = torch.from_numpy(labels["opens_sentence"]).float()
    losses = (
        (_cross_entropy(tags, labels["tag"]), trust.tags),
        (_cross_entropy(names, labels["name"]), trust.names),
        (functional.binary_cross_entropy_with_logits(starts[:, 0], is_start, reduction="none"), trust.starts),
    )
    loss = sum(each @ torch.from_numpy(weight) for each, weight in losses)
    to_vectors, to_weights, _ = _parse(model, vectors, examples)
    torch.autograd.backward([loss, vectors], [None, torch.from_numpy(to_vectors).view_as(vectors)])
    for parameter, gradient in zip(model.parser_parameters(), to_weights, strict=True):
        parameter.grad = torch.from_numpy(gradient)


def _cross_entropy(scores: Tensor, right: np.ndarray) -> Tensor:
    return functional.cross_entropy(scores, torch.from_numpy(right).long(), ignore_index=-1, reduction="none")


def _parse(model: Model, vectors: Tensor, examples: Examples) -> tuple[np.ndarray, parser.Weights, parser.Trees]:
    labels = examples.labels
    head = labels["head"] + np.arange(len(vectors))
    by_slot = vectors.detach().reshape(-1, parser.WIDTH).numpy()
    weights = model.parser_weights()
    return gradients(by_slot, labels["opens_sentence"], weights, head, labels["dep"], examples.trust.arcs)


@torch.no_grad()
def progress(model: Model, dev: Examples) -> str:
    tags, _, _, vectors = model(*dev.inputs)
    trees = _parse(model, vectors, dev)[2]
    heads = trees.head - np.arange(len(tags)) == dev.labels["head"]
    arcs = heads & (trees.label == dev.labels["dep"])
    right_tags = tags.argmax(1).numpy() == dev.labels["tag"]
    return f"tags {right_tags.mean():.4f}, heads {heads.mean():.4f}, arcs {arcs.mean():.4f}"


def all_batches(corpus: Corpus) -> Iterator[np.ndarray]:
    for epoch in count():
        yield from corpus.epoch(np.random.default_rng([SEED, 0, epoch]), TOKENS_A_STEP)


def update(optimisers: list[torch.optim.Optimizer], pace: float) -> None:
    for optimiser in optimisers:
        optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * pace
        optimiser.step()
        optimiser.zero_grad()


def restore(checkpoint: Path, model: Model, optimisers: list[torch.optim.Optimizer]) -> int:
    """Load a checkpoint, and return the number of steps done."""
    done, *states = torch.load(checkpoint)
    for part, state in zip([model, *optimisers], states, strict=True):
        part.load_state_dict(state)
    return done


def main(work: Path, steps: int) -> None:
    corpus = Corpus(work)
    model = new_model(corpus)
    optimisers, done, checkpoint = new_optimisers(model), 0, work / "checkpoint.pt"
    if checkpoint.exists():
        done = restore(checkpoint, model, optimisers)
    dev = corpus.examples(np.flatnonzero(corpus.source == "dev"))
    for step, runs in islice(enumerate(all_batches(corpus), 1), done, steps):
        cooling = min(1, (steps - step + 1) / (COOLING_SHARE * steps))
        backward(model, corpus.examples(runs, np.random.default_rng([SEED, 1, step]), late=1 - cooling))
        update(optimisers, pace=min(step / WARM_UP_STEPS, cooling))
        if step % STEPS_A_CHECKPOINT == 0 or step == steps:
            draft = checkpoint.with_suffix(".part")
            torch.save([step, *(part.state_dict() for part in [model, *optimisers])], draft)
            draft.replace(checkpoint)
            print(f"step {step}, {time.process_time():.0f} CPU-seconds: {progress(model, dev)}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
