"""What the Python benchmarks share."""

import statistics
import time
from collections.abc import Callable

import torch

Step = Callable[[], object]


def seconds(step: Step, budget: float = 0.1) -> float:
    """The median of as many runs as fit the budget, and at least five, after one that warms up.
    On a GPU, each run is waited for."""

    def once() -> float:
        start = time.perf_counter()
        step()
        if torch.cuda.is_initialized():
            torch.cuda.synchronize()
        return time.perf_counter() - start

    once()
    times = [once() for _ in range(5)]
    while sum(times) < budget:
        times.append(once())
    return statistics.median(times)


def use_plain_fp32() -> None:
    torch.backends.cudnn.allow_tf32 = torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.benchmark = True
