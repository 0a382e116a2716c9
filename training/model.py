"""The tagger's network in PyTorch. `export.py` writes the same computation for ONNX Runtime."""

import numpy as np
import torch
from torch import Tensor, nn

from groundswell.language import parser
from groundswell.language.features import HASHED_ROWS, HASHES, SPACINGS, VECTORS, neighbours
from groundswell.language.name_spans import PLACES

WIDTH = 112
VECTOR_WIDTH = 64
HASH_WIDTH = 32
DISTANCES = (1, 1, 2, 4, 1, 2)
"""How far to each side each layer reads."""


class Model(nn.Module):
    def __init__(self, vectors: np.ndarray, tags: int, kinds: int) -> None:
        super().__init__()
        self.vectors = torch.from_numpy(vectors)
        self.narrow = nn.Linear(vectors.shape[1], VECTOR_WIDTH, bias=False)
        self.hashed = nn.Embedding(HASHED_ROWS, HASH_WIDTH, sparse=True)
        self.mix = nn.Linear(VECTORS * VECTOR_WIDTH + HASHES * HASH_WIDTH, WIDTH)
        self.spacing = nn.Parameter(torch.zeros(SPACINGS, WIDTH))
        self.layers = nn.ModuleList(nn.Linear(2 * WIDTH, WIDTH) for _ in DISTANCES)
        self.output_widths = [tags, 1 + kinds * PLACES, 1, parser.SLOTS * parser.WIDTH]
        self.output = nn.Linear(WIDTH, sum(self.output_widths))
        self.marks = nn.Parameter(0.02 * torch.randn(parser.MARKS * parser.LABELS, parser.WIDTH))
        self.moves = nn.Linear(parser.WIDTH, parser.MOVES + 2 * parser.LABELS)
        nn.init.normal_(self.hashed.weight, std=0.05)

    def forward(self, rows: Tensor, places: Tensor, spacing: Tensor, opens_section: np.ndarray) -> list[Tensor]:
        """Scores for tags, names and sentence starts, and the parser's vectors. `rows` are distinct words'."""
        words = [self.narrow(self.vectors[rows[:, :VECTORS]]), self.hashed(rows[:, VECTORS:])]
        mixed = self.mix(torch.cat([part.flatten(1) for part in words], 1))
        state = mixed.index_select(0, places) + self.spacing.index_select(0, spacing)
        for layer, distance in zip(self.layers, DISTANCES, strict=True):
            inside = torch.from_numpy(neighbours(opens_section, distance) >= 0).float()
            state = state + layer(_Window.apply(state, distance, inside)).relu_()
        return list(self.output(state).split(self.output_widths, 1))

    def parser_parameters(self) -> list[Tensor]:
        return [self.marks, self.moves.weight, self.moves.bias]

    def parser_weights(self) -> parser.Weights:
        return parser.Weights(*(parameter.detach().numpy() for parameter in self.parser_parameters()))


class _Window(torch.autograd.Function):
    """The rows that `neighbours` names, by shifting. Autograd's own gather would take a third of each step."""

    @staticmethod
    def forward(context, state: Tensor, distance: int, inside: Tensor) -> Tensor:
        context.distance, context.inside, half = distance, inside, WIDTH // 2
        window = state.new_empty(len(state), 2 * WIDTH)
        own, before, after = window.split([WIDTH, half, half], 1)
        own.copy_(state)
        before[:distance] = after[-distance:] = 0
        torch.mul(state[:-distance, :half], inside[distance:, 2:3], out=before[distance:])
        torch.mul(state[distance:, half:], inside[:-distance, 3:], out=after[:-distance])
        return window

    @staticmethod
    def backward(context, gradient: Tensor) -> tuple[Tensor, None, None]:
        distance, inside, half = context.distance, context.inside, WIDTH // 2
        own, before, after = gradient.split([WIDTH, half, half], 1)
        own[:-distance, :half].addcmul_(before[distance:], inside[distance:, 2:3])
        own[distance:, half:].addcmul_(after[:-distance], inside[:-distance, 3:])
        return own, None, None
