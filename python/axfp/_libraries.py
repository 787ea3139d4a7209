"""Reading operands from array libraries, and making results in them."""

from __future__ import annotations

import functools
import operator
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np
import numpy.typing as npt

from axfp import _core
from axfp._core import InputError
from axfp._views import Shape, View

# DLPack's numbers.
_HOST_DEVICES = {1, 3}
_CUDA_DEVICES = {2, 13}
_DEFAULT_STREAM = 1
_SIZED_TYPES = {0: "int", 1: "uint", 2: "float", 4: "bfloat", 5: "complex", 6: "bool"}
_NARROW_TYPES = {
    7: "float8_e3m4",
    8: "float8_e4m3",
    9: "float8_e4m3b11fnuz",
    10: "float8_e4m3fn",
    11: "float8_e4m3fnuz",
    12: "float8_e5m2",
    13: "float8_e5m2fnuz",
}


@functools.cache
def _is_format(dtype: str) -> bool:
    """Whether the library reads such values as they are stored."""
    try:
        format = _core.Format(dtype)
    except InputError:
        return False
    return format.width % 8 == 0 and not format.is_integer


def _is_tensor(array: object) -> bool:
    """Tests without importing PyTorch: a program that holds a tensor has imported it already."""
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(array, torch.Tensor)


def _is_foreign(array: object) -> bool:
    return not isinstance(array, (np.ndarray, np.generic)) and hasattr(array, "__dlpack__")


def _unmasked(array: Any) -> npt.NDArray[Any]:
    if isinstance(array, np.ma.MaskedArray):
        raise TypeError("a masked array would lose its mask: pass its filled()")
    return np.asarray(array)


@functools.cache
def _name_of(dtype: np.dtype[Any]) -> str:
    """NumPy works a name out anew each time, which takes longer than a small operation."""
    return str(dtype.name)


def _numpy_view(operand: Any, *, as_values: bool) -> View:
    array = _unmasked(operand)
    if as_values and not _is_format(_name_of(array.dtype)) and np.can_cast(array.dtype, np.float64):
        array = array.astype(np.float64)
    if not (array.dtype.isnative and array.flags.aligned):
        array = array.astype(array.dtype.newbyteorder("="))
    size = array.itemsize
    strides = tuple([stride // (size or 1) for stride in array.strides])
    return View(array.ctypes.data, _name_of(array.dtype), size, array.shape, strides, None, array)


def is_dense(tensor: Any) -> bool:
    """Whether it is a strided array in the memory of the CPU or a CUDA device.

    A subclass that handles PyTorch's operators itself, such as DTensor or FakeTensor, keeps its
    values elsewhere or has none.
    """
    torch = sys.modules["torch"]
    return (
        type(tensor).__torch_dispatch__ is torch.Tensor.__torch_dispatch__
        and tensor.layout == torch.strided
        and (tensor.is_cpu or tensor.is_cuda)
        and not tensor.is_nested
    )


def has_gradient(operand: Any) -> bool:
    """Whether autograd is tracking the operand, for a backward pass or in forward mode."""
    if not _is_tensor(operand):
        return False
    torch = sys.modules["torch"]
    forward_ad = torch.autograd.forward_ad
    is_dual = forward_ad._current_level >= 0 and forward_ad.unpack_dual(operand).tangent is not None
    return is_dual or (operand.requires_grad and torch.is_grad_enabled())


def as_numpy(array: Any) -> npt.NDArray[Any]:
    """The values of an array of any library, on the host."""
    if _is_tensor(array):
        return np.asarray(
            (array.double() if array.is_floating_point() else array).numpy(force=True)
        )
    return np.from_dlpack(array) if _is_foreign(array) else _unmasked(array)


def as_integers(operand: Any, dtype: str) -> Any:
    """The operand in an integer type. Only NumPy's arrays and Python's numbers are converted."""
    if _is_tensor(operand) or _is_foreign(operand):
        found = Library().view(operand, as_values=False).dtype
        if found != dtype:
            raise TypeError(f"the operand holds {found}: convert it to {dtype} first")
        return operand
    # NumPy would make floats of a list that has both small and very large integers.
    array = _unmasked(operand) if hasattr(operand, "dtype") else np.array(operand, dtype=object)
    is_list_of_integers = array.dtype == object and all(map(_is_integer, array.flat))
    if array.dtype.kind not in "iu" and not is_list_of_integers:
        raise TypeError(f"an operand in {dtype} must hold integers")
    limits = np.iinfo(dtype)
    if array.size and not limits.min <= int(array.min()) <= int(array.max()) <= limits.max:
        raise InputError(f"an operand in {dtype} is from {limits.min} to {limits.max}")
    return array.astype(dtype, copy=False)


def _is_integer(number: object) -> bool:
    return isinstance(number, int | np.integer)


def tensor_view(tensor: Any) -> View:
    if not is_dense(tensor):
        kind = "nested tensor" if tensor.is_nested else type(tensor).__name__
        raise TypeError(
            f"axfp takes dense tensors on the CPU or a CUDA device, not a {kind} with the layout "
            f"{tensor.layout} on {tensor.device}"
        )
    if tensor.is_neg() or tensor._is_zerotensor():
        tensor = tensor.clone()
    address, size = tensor.data_ptr(), tensor.element_size()
    shape, strides = tuple(tensor.shape), tensor.stride()
    # FSDP frees the storage of a tensor, and leaves it its shape.
    last = tensor.storage_offset() + sum(map(operator.mul, shape, strides)) - sum(strides)
    if 0 not in shape and (address == 0 or (last + 1) * size > tensor.untyped_storage().nbytes()):
        raise TypeError(f"this tensor has the shape {shape}, but no memory that holds its values")
    return View(
        address,
        str(tensor.dtype).removeprefix("torch."),
        size,
        shape,
        strides,
        tensor.get_device() if tensor.is_cuda else None,
        tensor,
    )


def _device_of(array: Any) -> int | None:
    if _is_tensor(array):
        return array.get_device() if array.is_cuda else None
    if not _is_foreign(array):
        return None
    kind, number = array.__dlpack_device__()
    if kind not in _HOST_DEVICES | _CUDA_DEVICES:
        raise TypeError(f"axfp takes arrays on the CPU or a CUDA device, not DLPack's kind {kind}")
    return int(number) if kind in _CUDA_DEVICES else None


def _dlpack_view(array: Any, stream: int) -> View:
    device = _device_of(array)
    where = {} if device is None else {"stream": stream or _DEFAULT_STREAM}
    try:
        # Libraries export a read-only array only if the caller asks for DLPack version 1.
        capsule = array.__dlpack__(max_version=(1, 1), **where)
    except TypeError:
        capsule = array.__dlpack__(**where)
    address, code, bits, lanes, shape, strides, owner = _core.describe_dlpack(capsule)
    name = f"{_SIZED_TYPES[code]}{bits}" if code in _SIZED_TYPES else _NARROW_TYPES.get(code)
    if name is None or lanes != 1 or bits % 8 != 0:
        raise TypeError(f"axfp does not read DLPack's type {code}, of {lanes} x {bits} bits")
    return View(address, name, bits // 8, tuple(shape), tuple(strides), device, owner)


class Library:
    """The array library in which a call's results are made. This base class is NumPy."""

    #: The CUDA stream that the work joins.
    stream = 0

    def empty(self, shape: Shape, dtype: str) -> View:
        return _numpy_view(np.empty(shape, dtype), as_values=False)

    def finish(self, result: View) -> Any:
        array: Any = result.owner
        return array if array.ndim else array[()]

    def view(self, operand: Any, *, as_values: bool) -> View:
        """Integers are converted if they are values, and left alone if they are bit patterns."""
        if _is_tensor(operand):
            is_whole = not (operand.is_floating_point() or operand.is_complex())
            view = tensor_view(operand.double() if as_values and is_whole else operand)
        elif _is_foreign(operand):
            view = _dlpack_view(operand, self.stream)
            if as_values and view.device is None and not _is_format(view.dtype):
                view = _numpy_view(np.from_dlpack(operand), as_values=True)
        else:
            view = _numpy_view(operand, as_values=as_values)
        if _is_format(view.dtype):
            return view
        is_integer = view.dtype == f"{'uint' if view.dtype[0] == 'u' else 'int'}{8 * view.itemsize}"
        if as_values or not is_integer:
            wanted = "values are real numbers" if as_values else "bit patterns are integers"
            raise TypeError(f"{wanted} of up to 64 bits, but this operand holds {view.dtype}")
        return view


class Torch(Library):
    def __init__(self, device: Any) -> None:
        self._torch = sys.modules["torch"]
        self._device = device
        if device.type == "cuda":
            self.stream = self._torch.cuda.current_stream(device).cuda_stream

    def empty(self, shape: Shape, dtype: str) -> View:
        torch = self._torch
        if torch.jit.is_tracing():
            raise TypeError("torch.jit.trace can't see a unit, and its trace would give noise")
        return tensor_view(torch.empty(shape, dtype=getattr(torch, dtype), device=self._device))

    def finish(self, result: View) -> Any:
        return result.owner


class _OnDevice(Library):
    """Any other library of CUDA arrays, such as CuPy or JAX."""

    def __init__(self, example: Any, device: int) -> None:
        self._device = device
        if hasattr(example, "__array_namespace__"):
            self._namespace = example.__array_namespace__()
        else:
            self._namespace = sys.modules[type(example).__module__.partition(".")[0]]
        if hasattr(self._namespace, "cuda"):
            self.stream = example.__cuda_array_interface__.get("stream") or 0

    def empty(self, shape: Shape, dtype: str) -> View:
        kind = dtype.rstrip("0123456789")
        code = next(code for code, name in _SIZED_TYPES.items() if name == kind)
        array = _core.device_array(shape, code, int(dtype.removeprefix(kind)), self._device)
        return _dlpack_view(array, self.stream)._replace(owner=array)

    def finish(self, result: View) -> Any:
        # The receiver may read it on any stream, and the operands' owners may free them.
        _core.wait_for_stream(self._device, self.stream)
        return getattr(self._namespace, "from_dlpack", lambda array: array)(result.owner)


def library_of(operands: Iterable[Any]) -> Library:
    """The library for the results: that of the first CUDA array among the operands, else PyTorch if
    one is a tensor, else NumPy.
    """
    devices = [(operand, _device_of(operand)) for operand in operands]
    on_device = [(operand, device) for operand, device in devices if device is not None]
    if not on_device:
        tensor = next((operand for operand, _ in devices if _is_tensor(operand)), None)
        return Library() if tensor is None else Torch(sys.modules["torch"].device("cpu"))
    first, chosen = on_device[0]
    for operand, device in devices:
        if device != chosen and (device is not None or np.ndim(operand) > 0):
            other = "the CPU" if device is None else f"cuda:{device}"
            raise InputError(f"the operands are on two devices: cuda:{chosen} and {other}")
    return Torch(first.device) if _is_tensor(first) else _OnDevice(first, chosen)
