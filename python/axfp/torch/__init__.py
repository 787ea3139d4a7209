"""Runs PyTorch models on an `axfp.Dot`.

model = axfp.torch.convert(model, dot)    # Linear, Conv1d and Conv2d
with axfp.torch.using(dot):               # every matrix product
    model(x)
"""

from axfp.torch._convert import convert
from axfp.torch._sampling import Check, Mismatch, check, record
from axfp.torch._takeover import MissedProductWarning, Products, using, watching

__all__ = [
    "Check",
    "Mismatch",
    "MissedProductWarning",
    "Products",
    "check",
    "convert",
    "record",
    "using",
    "watching",
]
