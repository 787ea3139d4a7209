"""RNN, LSTM and GRU layers and their cells.

Each step has two linear layers, one on the input and one on the hidden state. Each starts from its
own bias, and PyTorch adds them and applies the gates.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from axfp._core import InputError
from axfp.torch._arithmetic import Arithmetic
from axfp.torch._matmul import matmul

#: The hidden state, and after it an LSTM's cell state.
State = Sequence[Tensor]
#: From the results of the two linear layers and the state to the next state.
Gates = Callable[[Tensor, Tensor, State], State]


def _lstm(of_input: Tensor, of_hidden: Tensor, state: State) -> State:
    admit, forget, candidate, emit = (of_input + of_hidden).chunk(4, -1)
    cell = forget.sigmoid() * state[1] + admit.sigmoid() * candidate.tanh()
    return emit.sigmoid() * cell.tanh(), cell


def _gru(of_input: Tensor, of_hidden: Tensor, state: State) -> State:
    reset, update, _ = (of_input + of_hidden).sigmoid().chunk(3, -1)
    candidate = (of_input.chunk(3, -1)[2] + reset * of_hidden.chunk(3, -1)[2]).tanh()
    return (candidate + update * (state[0] - candidate),)


_GATES: dict[str, Gates] = {
    "lstm": _lstm,
    "gru": _gru,
    "rnn_tanh": lambda of_input, of_hidden, _: ((of_input + of_hidden).tanh(),),
    "rnn_relu": lambda of_input, of_hidden, _: ((of_input + of_hidden).relu(),),
}


class _Cell(NamedTuple):
    """One layer in one direction."""

    gates: Gates
    on: Arithmetic
    input_weight: Tensor
    hidden_weight: Tensor
    input_bias: Tensor | None = None
    hidden_bias: Tensor | None = None
    #: An LSTM with proj_size has a third linear layer, after the gates.
    projection: Tensor | None = None

    def of_input(self, x: Tensor) -> Tensor:
        return matmul(self.on, x, self.input_weight.t(), self.input_bias)

    def step(self, of_input: Tensor, state: State) -> State:
        of_hidden = matmul(self.on, state[0], self.hidden_weight.t(), self.hidden_bias)
        hidden, *rest = self.gates(of_input, of_hidden, state)
        if self.projection is not None:
            hidden = matmul(self.on, hidden, self.projection.t())
        return hidden, *rest

    def run(
        self, packed: Tensor, sizes: list[int], state: State, *, is_reversed: bool
    ) -> tuple[Tensor, State]:
        """`packed` has the steps one after another. Step t is of the first `sizes[t]` sequences,
        and the others keep their state meanwhile."""
        order = slice(None, None, -1 if is_reversed else 1)
        outputs = []
        for of_input in self.of_input(packed).split(sizes)[order]:
            count = len(of_input)
            new = self.step(of_input, [part[:count] for part in state])
            outputs.append(new[0])
            if count < len(state[0]):
                new = [torch.cat([x, old[count:]]) for x, old in zip(new, state, strict=True)]
            state = new
        return torch.cat(outputs[order]), state


def _cell(
    gates: Gates,
    on: Arithmetic,
    input: Tensor,
    hx: Tensor | State,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> Tensor | State:
    cell, state = _Cell(gates, on, w_ih, w_hh, b_ih, b_hh), [hx] if isinstance(hx, Tensor) else hx
    if any(len(part) != len(input) for part in state):
        raise InputError(f"the input is a batch of {len(input)}, but the hidden state is not")
    state = cell.step(cell.of_input(input), state)
    return state[0] if isinstance(hx, Tensor) else state


def _packed_layers(
    gates: Gates,
    on: Arithmetic,
    packed: Tensor,
    sizes: list[int],
    hx: Tensor | State,
    params: Sequence[Tensor],
    has_biases: bool,
    num_layers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
) -> tuple[Tensor, ...]:
    first_states = [hx] if isinstance(hx, Tensor) else hx
    directions = 2 if bidirectional else 1
    per_cell = len(params) // (num_layers * directions)
    last_states: list[State] = []
    for layer in range(num_layers):
        packed = functional.dropout(packed, dropout, train and layer > 0)
        outputs = []
        for direction in range(directions):
            number = layer * directions + direction
            own = params[number * per_cell : (number + 1) * per_cell]
            biases = () if has_biases else (None, None)
            cell = _Cell(gates, on, own[0], own[1], *biases, *own[2:])
            start = [states[number] for states in first_states]
            output, state = cell.run(packed, sizes, start, is_reversed=direction == 1)
            outputs.append(output)
            last_states.append(state)
        packed = torch.cat(outputs, -1)
    return packed, *map(torch.stack, zip(*last_states, strict=True))


def _layers(gates: Gates, on: Arithmetic, input: Tensor, *args: Any) -> tuple[Tensor, ...]:
    """Runs the layers on packed sequences, whose sizes follow the input, or on a dense batch."""
    if isinstance(args[0], Tensor) and not args[0].is_floating_point():
        return _packed_layers(gates, on, input, args[0].tolist(), *args[1:])
    *options, batch_first = args
    steps = input.transpose(0, 1) if batch_first else input
    sizes = [steps.shape[1]] * len(steps)
    packed, *states = _packed_layers(gates, on, steps.flatten(0, 1), sizes, *options)
    output = torch.unflatten(packed, 0, steps.shape[:2])
    return output.transpose(0, 1) if batch_first else output, *states


BY_NAME: dict[str, Callable[..., Any]] = {
    **{name: functools.partial(_layers, gates) for name, gates in _GATES.items()},
    **{f"{name}_cell": functools.partial(_cell, gates) for name, gates in _GATES.items()},
}
