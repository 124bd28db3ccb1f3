"""The network, and its files. src/speech/network.cpp runs the same."""

import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

import hearing
from labels import POSTURES, SOUNDS, VISEMES

WIDTH = 128
# Step n ends at 20 n + 18 ms, and describes the frames from 2 n - DELAY on: the first starts 58 ms before that end.
DELAY = 4
LIVE_FRAMES = 4  # the two that are due, and a forecast of the next two
LIVE_OUTPUTS = len(VISEMES) + len(POSTURES)
OFFLINE_FRAMES = 2
OFFLINE_OUTPUTS = len(SOUNDS) + len(POSTURES)

# What a layer does with its sums: nothing; rectifies them; or rectifies and adds them to its newest or oldest input.
LINEAR, RECTIFIED, ADDS_TO_NEWEST, ADDS_TO_OLDEST = range(4)


@dataclass
class Shape:
    inputs: int
    outputs: int
    taps: int
    dilation: int
    kind: int

    @property
    def reach(self) -> int:
        return (self.taps - 1) * self.dilation


TRUNK = [(3, 1), (3, 1), (3, 2), (3, 4), (2, 14), (2, 3), (2, 1), (1, 1)]
LIVE = [
    Shape(3 * hearing.BANDS, WIDTH, 2, 1, RECTIFIED),
    *(Shape(WIDTH, WIDTH, taps, dilation, ADDS_TO_NEWEST) for taps, dilation in TRUNK),
    Shape(WIDTH, LIVE_FRAMES * LIVE_OUTPUTS, 1, 1, LINEAR),
]
# This carries on from the live network's last hidden layer, and waits for more of the sound.
OFFLINE = [
    *(Shape(WIDTH, WIDTH, taps, dilation, ADDS_TO_OLDEST) for taps, dilation in [(2, 6), (3, 2), (3, 1)]),
    Shape(WIDTH, OFFLINE_FRAMES * OFFLINE_OUTPUTS, 1, 1, LINEAR),
]
OFFLINE_WAIT = sum(shape.reach for shape in OFFLINE)  # steps


class Taps(torch.autograd.Function):
    """Sums of earlier rows, each tap through its own columns of the weights. A fifth faster than joining the rows."""

    @staticmethod
    def forward(ctx: Any, *arguments: Any, **_: Any) -> Tensor:
        rows, weights, ctx.lags = arguments
        ctx.save_for_backward(rows, weights)
        *earlier, newest = weights.chunk(len(ctx.lags) + 1, 1)
        sums: Tensor = rows @ newest.T
        for lag, tap in zip(ctx.lags, earlier):
            sums[lag:].addmm_(rows[:-lag], tap.T)
        return sums

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None]:
        (rows, weights), (of_sums,) = ctx.saved_tensors, gradients
        *earlier, newest = weights.chunk(len(ctx.lags) + 1, 1)
        of_rows = of_sums @ newest
        for lag, tap in zip(ctx.lags, earlier):
            of_rows[:-lag].addmm_(of_sums[lag:], tap)
        of_taps = [of_sums[lag:].T @ rows[:-lag] for lag in ctx.lags] + [of_sums.T @ rows]
        return of_rows, torch.cat(of_taps, 1), None


class Layer(nn.Module):
    """A causal convolution over (step, clip, channel). Before the first step, every input is zero."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.sums = nn.Linear(shape.taps * shape.inputs, shape.outputs, bias=shape.kind == LINEAR)
        self.norm: nn.Module = nn.Identity()
        if shape.kind != LINEAR:
            self.norm = nn.BatchNorm1d(shape.outputs)
            nn.init.constant_(self.norm.weight, 1.0 if shape.kind == RECTIFIED else 0.5)

    def forward(self, values: Tensor) -> Tensor:
        shape, (steps, clips, _) = self.shape, values.shape
        lags = [lag * clips for lag in range(shape.reach, 0, -shape.dilation)]
        sums = Taps.apply(values.flatten(0, 1), self.sums.weight, lags)
        result: Tensor = self.norm(sums if self.sums.bias is None else sums + self.sums.bias)
        if shape.kind == LINEAR:
            return result.view(steps, clips, -1)
        result = result.relu_().view(steps, clips, -1)
        if shape.kind == ADDS_TO_OLDEST:
            return result + functional.pad(values, [0, 0, 0, 0, shape.reach, -shape.reach])
        return result + values if shape.kind == ADDS_TO_NEWEST else result

    def folded(self) -> tuple[Tensor, Tensor]:
        """Weights and biases with the normalisation worked in."""
        if not isinstance(self.norm, nn.BatchNorm1d):
            return self.sums.weight, self.sums.bias
        assert self.norm.running_var is not None and self.norm.running_mean is not None
        gain = self.norm.weight / (self.norm.running_var + self.norm.eps).sqrt()
        return self.sums.weight * gain[:, None], self.norm.bias - self.norm.running_mean * gain


TILE_ROWS = 32


def tiles_of(rows: Tensor) -> Tensor:
    """Weights of 8 bits, two to an int16, in the order that `multiply` in src/speech/kernels.hpp describes."""
    low, high = rows.view(-1, 2, TILE_ROWS // 2, rows.shape[1] // 2, 2).unbind(1)
    return (256 * high + low).transpose(1, 2).flatten()


def rows_of(tiles: Tensor, width: int) -> Tensor:
    twins = tiles.view(-1, width // 2, TILE_ROWS // 2, 2).transpose(1, 2) + 128
    return torch.stack([(twins & 255) - 128, twins >> 8], 1).reshape(-1, width)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.live = [Layer(shape) for shape in LIVE]
        self.offline = [Layer(shape) for shape in OFFLINE]
        self.layers = nn.ModuleList(self.live + self.offline)

    def forward(self, heard: Tensor) -> tuple[Tensor, Tensor]:
        """Live and offline logits, each by step, clip, frame and output. The offline ones are OFFLINE_WAIT late."""
        hidden = heard.transpose(0, 1)
        for layer in self.live[:-1]:
            hidden = layer(hidden)
        live = self.live[-1](hidden)
        for layer in self.offline:
            hidden = layer(hidden)
        return live.view(*live.shape[:2], LIVE_FRAMES, -1), hidden.view(*hidden.shape[:2], OFFLINE_FRAMES, -1)

    def parts(self, folder: Path) -> list[tuple[Path, list[Layer]]]:
        return [(folder / "live.weights", self.live), (folder / "offline.weights", self.offline)]

    def save(self, folder: Path) -> None:
        """Each layer is five uint32 (its Shape), 12 zeros, a float32 scale and bias for each output, and `tiles_of` its rows.

        Outputs of zero fill the last tile.
        """
        for path, layers in self.parts(folder):
            data = b""
            for layer in layers:
                weights, biases = (part.detach() for part in layer.folded())
                spare = -len(biases) % TILE_ROWS
                weights, biases = nn.functional.pad(weights, (0, 0, 0, spare)), nn.functional.pad(biases, (0, spare))
                scales = weights.abs().amax(1).clamp(min=1e-12) / 127
                rows = (weights / scales[:, None]).round().to(torch.int16)
                data += struct.pack("<5I12x", *vars(layer.shape).values())
                data += b"".join(part.numpy().tobytes() for part in (scales, biases, tiles_of(rows)))
            path.write_bytes(data)

    def load(self, folder: Path) -> None:
        for path, layers in self.parts(folder):
            with path.open("rb") as file:
                for layer in layers:
                    shape = Shape(*struct.unpack("<5I12x", file.read(32)))
                    if shape != layer.shape:
                        raise SystemExit(f"{path} is of another network")
                    count, width = shape.outputs + -shape.outputs % TILE_ROWS, shape.taps * shape.inputs
                    scales, biases = torch.tensor(struct.unpack(f"<{2 * count}f", file.read(8 * count))).view(2, -1)
                    rows = rows_of(torch.tensor(struct.unpack(f"<{count * width // 2}h", file.read(count * width))), width)
                    layer.norm, layer.sums = nn.Identity(), nn.Linear(width, shape.outputs)
                    weights = rows * scales[:, None]
                    layer.sums.load_state_dict({"weight": weights[: shape.outputs], "bias": biases[: shape.outputs]})
