"""The many ways in which a model reaches a matrix product: each is taken, or else refused."""

import asyncio
import copy
import functools
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pytest
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import parametrizations, rnn
from torch.utils.checkpoint import checkpoint

import axfp
from axfp.torch import MissedProductError, check, convert, using, watching
from helpers import assert_same_bits, lopsided_dot

pytestmark = [
    pytest.mark.filterwarnings("error::axfp.torch.MissedProductWarning"),
    pytest.mark.filterwarnings("ignore:.*torch.jit", "ignore:.*nested tensors"),
]

MITCHELL = axfp.Dot("bf16", core="mitchell")
FP32 = axfp.Dot("fp32")
GRAD_MODES = [torch.enable_grad, torch.no_grad, torch.inference_mode]


class Bare(nn.Module):
    """It multiplies by its weight itself, in methods of every kind."""

    def __init__(self) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(8, 8))

    def forward(self, x: Tensor) -> Tensor:
        return x @ self.weight

    @torch.no_grad()
    def generate(self, x: Tensor) -> Tensor:
        return x @ self.weight

    def stream(self, x: Tensor) -> Iterator[Tensor]:
        for row in x:
            yield row @ self.weight

    @property
    def square(self) -> Tensor:
        return self.weight @ self.weight


class Calls(nn.Module):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__()
        self.function = function

    def forward(self, *inputs: Any) -> Any:
        return self.function(*inputs)


def test_every_method_runs_on_the_unit() -> None:
    plain, x = Bare(), torch.randn(3, 8)
    twin, expected = convert(plain, MITCHELL), MITCHELL.matmul(x, plain.weight)
    for got in (twin(x), twin.forward(x), twin.generate(x), torch.stack(list(twin.stream(x)))):
        assert_same_bits(got, expected)
    assert_same_bits(twin.square, MITCHELL.matmul(plain.weight, plain.weight))
    assert isinstance(twin, Bare) and repr(twin) == repr(plain)

    exact = x @ x.T
    for _ in twin.stream(x):
        assert_same_bits(x @ x.T, exact)


class Decorated(Bare):
    """Each of these is weight @ weight, and none is a plain method."""

    def __init__(self) -> None:
        super().__init__()
        self.alias = self.times

    def times(self, x: Tensor) -> Tensor:
        return x @ self.weight

    @staticmethod
    def static(x: Tensor) -> Tensor:
        return x @ x

    @classmethod
    def of_class(cls, x: Tensor) -> Tensor:
        return x @ x

    @functools.cached_property
    def cached(self) -> Tensor:
        return self.weight @ self.weight

    @functools.lru_cache  # noqa: B019
    def remembered(self) -> Tensor:
        return self.weight @ self.weight

    async def later(self, x: Tensor) -> Tensor:
        await asyncio.sleep(0)
        return x @ self.weight

    def __matmul__(self, x: Tensor) -> Tensor:
        return x @ self.weight


def test_decorated_and_special_methods_run_on_the_unit() -> None:
    converted = convert(Decorated(), MITCHELL)
    for twin in (copy.deepcopy(converted), pickle.loads(pickle.dumps(converted)), converted):
        w = twin.weight
        results = [twin.alias(w), twin.static(w), twin.of_class(w), twin.cached, twin.remembered()]
        for got in (*results, asyncio.run(twin.later(w)), twin @ w):
            assert_same_bits(got, MITCHELL.matmul(w, w))
        twin.remembered.cache_clear()


def test_tensors_in_lists_and_dicts_are_shared_and_get_their_gradients() -> None:
    class Loose(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.weights = {"all": [nn.Parameter(torch.ones(2, 2))]}
            self.outputs: list[Tensor] = []

        def forward(self, x: Tensor) -> Tensor:
            self.outputs.append(x @ self.weights["all"][0])
            return self.outputs[-1]

    plain, x = Loose(), torch.ones(3, 2)
    plain(x)
    convert(plain, MITCHELL)(x).sum().backward()
    assert_same_bits(plain.weights["all"][0].grad, torch.full((2, 2), 3.0))


@pytest.mark.parametrize(
    "product",
    [
        lambda x: x.long() @ x.long(),
        lambda x: torch.smm(x.to_sparse(), x),
        lambda x: torch.hspmm(x.to_sparse(), x),
    ],
)
def test_a_model_whose_only_product_is_missed_fails_its_check(product: Any) -> None:
    report = check(convert(Calls(product), MITCHELL), torch.ones(2, 2), engine="model")
    assert not report and report.missed.total() == 1


def test_a_forward_on_the_instance_runs_on_the_unit() -> None:
    plain, x = Bare(), torch.randn(3, 8)
    vars(plain)["forward"] = functools.partial(Bare.generate, plain)
    twin = convert(convert(plain, FP32), MITCHELL)
    for each in (twin, copy.deepcopy(twin)):
        assert_same_bits(each.forward(x), MITCHELL.matmul(x, plain.weight))


def replica_of(module: Any) -> Any:
    replica = module._replicate_for_data_parallel()
    replica.weight = module.weight.detach()
    return replica


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m)), replica_of]
)
def test_a_copy_runs_its_own_weights_on_the_unit(duplicate: Any) -> None:
    other, x, weight = duplicate(convert(Bare(), MITCHELL)), torch.randn(3, 8), torch.randn(8, 8)
    vars(other)["weight"] = weight
    for method in (other, other.generate):
        assert_same_bits(method(x), MITCHELL.matmul(x, weight))


def test_replicas_on_other_threads_stay_in_the_block(monkeypatch: pytest.MonkeyPatch) -> None:
    def on_threads(replicas: Any, inputs: Any, *_: Any) -> list[Tensor]:
        with ThreadPoolExecutor() as pool:
            return list(pool.map(lambda replica, args: replica(*args), replicas, inputs))

    # PyTorch's own needs GPUs.
    monkeypatch.setitem(nn.DataParallel.scatter.__globals__, "parallel_apply", on_threads)
    plain, x = Bare(), torch.randn(3, 8)
    with using(MITCHELL) as products:
        results = nn.DataParallel(plain).parallel_apply([plain, plain], [(x,), (x,)], None)
    assert products.taken == {"matmul": 2}
    assert_same_bits(results[1], MITCHELL.matmul(x, plain.weight))


def test_modules_that_change_their_class_or_copy_themselves() -> None:
    x = torch.randn(3, 8)
    traced = torch.fx.symbolic_trace(Bare())
    normalised = parametrizations.weight_norm(nn.Linear(8, 4, bias=False))
    for plain, weight in [(traced, traced.weight), (normalised, normalised.weight.T)]:
        twin = convert(plain, MITCHELL)
        for each in (twin, copy.deepcopy(twin)):
            assert_same_bits(each(x), MITCHELL.matmul(x, weight))
    assert_same_bits(
        pickle.loads(pickle.dumps(convert(traced, FP32)))(x), FP32.matmul(x, traced.weight)
    )

    lazy = convert(nn.LazyLinear(4), MITCHELL)
    for _ in range(2):
        assert_same_bits(lazy(x), MITCHELL.matmul(x, lazy.weight.T, lazy.bias))


class OwnCheckpoint(torch.autograd.Function):
    """As libraries of large models write it."""

    @staticmethod
    def forward(ctx: Any, function: Any, x: Tensor) -> Any:
        ctx.function, ctx.x = function, x.detach().requires_grad_()
        return function(x)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Any:
        with torch.enable_grad():
            y = ctx.function(ctx.x)
        return None, *torch.autograd.grad(y, ctx.x, gradient)


@pytest.mark.parametrize("backward", ["exact", "approximate"])
@pytest.mark.parametrize(
    "recomputed",
    [
        functools.partial(checkpoint, use_reentrant=True),
        functools.partial(checkpoint, use_reentrant=False),
        OwnCheckpoint.apply,
    ],
    ids=["reentrant", "not reentrant", "own"],
)
def test_any_function_is_recomputed_on_the_unit(recomputed: Any, backward: Any) -> None:
    def body(x: Tensor) -> Tensor:
        return ((x @ x.T).tanh() @ x).tanh()

    def in_block(function: Any, x: Tensor) -> Any:
        with using(MITCHELL, backward=backward):
            return function(x)

    def in_module(function: Any, x: Tensor) -> Any:
        return convert(Calls(function), MITCHELL, backward=backward)(x)

    x, gradients = torch.randn(3, 8) / 3, []
    for run in (in_block, in_module):
        for function in (body, functools.partial(recomputed, body)):
            leaf = x.clone().requires_grad_()
            run(function, leaf).sum().backward()
            gradients.append(leaf.grad)
    for gradient in gradients[1:]:
        assert_same_bits(gradient, gradients[0])


def test_a_hand_written_backward_follows_the_option() -> None:
    weight = torch.randn(8, 4)

    class Layer(torch.autograd.Function):
        @staticmethod
        def forward(_: Any, x: Tensor) -> Tensor:
            return x @ weight

        @staticmethod
        def backward(_: Any, gradient: Tensor) -> Tensor:
            return gradient @ weight.T

    x, upstream = torch.randn(3, 8, requires_grad=True), torch.randn(3, 4)
    expected: dict[Any, Tensor] = {
        "exact": upstream @ weight.T,
        "approximate": MITCHELL.matmul(upstream, weight.T),
    }
    for backward, gradient in expected.items():
        y = convert(Calls(Layer.apply), MITCHELL, backward=backward)(x)
        assert_same_bits(y, MITCHELL.matmul(x, weight))
        assert_same_bits(torch.autograd.grad(y, x, upstream)[0], gradient)


@pytest.mark.parametrize("part", ["", "linear1", "self_attn"])
def test_a_converted_part_of_a_plain_encoder_is_not_skipped(part: str) -> None:
    layer = nn.TransformerEncoderLayer(16, 2, 32, batch_first=True, dropout=0)
    encoder, x = nn.TransformerEncoder(layer, 2).eval(), torch.randn(2, 5, 16)
    is_padding = torch.arange(5) >= torch.tensor([[5], [3]])

    def run() -> Any:
        return encoder(x, src_key_padding_mask=is_padding)[~is_padding]

    exact, name = run(), f"layers.1.{part}".rstrip(".")
    encoder.set_submodule(name, convert(encoder.get_submodule(name), axfp.Dot("e5m2")))
    unfused = run()
    assert not torch.allclose(unfused, exact, atol=1e-3)
    # Without gradients the encoder fuses its layers, and packs its input into a nested tensor.
    with torch.no_grad():
        torch.testing.assert_close(run(), unfused, atol=1e-4, rtol=0)


def test_a_layer_whose_weight_its_parent_uses_keeps_its_design() -> None:
    attention, x = nn.MultiheadAttention(8, 2), torch.randn(5, 8)
    for designs, taken in [
        ({"*": None, "out_proj": MITCHELL}, {"linear in out_proj": 1}),
        ({"*": MITCHELL, "out_proj": None}, {"linear": 3, "bmm": 2}),
    ]:
        with watching() as products:
            convert(attention, designs)(x, x, x)
        assert products.taken == taken
    with pytest.raises(axfp.InputError, match="out_proj"):
        convert(attention.out_proj, MITCHELL)


def flattened(results: Any) -> list[Tensor]:
    if isinstance(results, rnn.PackedSequence):
        return [results.data]
    return [results] if isinstance(results, Tensor) else [y for x in results for y in flattened(x)]


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    "layer",
    [
        nn.RNN(4, 6, nonlinearity="relu", bias=False),
        nn.RNN(4, 6, 2, batch_first=True),
        nn.GRU(4, 6, 2, bidirectional=True),
        nn.LSTM(4, 6, 3, dropout=1, batch_first=True),
        nn.LSTM(4, 6, 2, bidirectional=True, proj_size=3),
        nn.LSTM(4, 6, bias=False, proj_size=3),
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore:LSTM with projections")
def test_recurrent_layers_give_pytorchs_results_and_gradients(layer: Any, packed: bool) -> None:
    x = torch.randn(5, 5, 4, requires_grad=True)
    start = layer(x.detach())[1]

    def run(model: Any) -> list[Tensor]:
        sequences = rnn.pack_padded_sequence(x, torch.tensor([2, 5, 1, 5, 3]), enforce_sorted=False)
        results = flattened(model(sequences if packed else x, start))
        loss: Any = sum(result.square().sum() for result in results)
        return [*results, *torch.autograd.grad(loss, [x, *layer.parameters()], retain_graph=True)]

    with watching() as products:
        got = run(convert(layer, FP32, backward="approximate"))
    assert products.taken.total() == 1
    torch.testing.assert_close(got, run(layer), rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("kind", [nn.RNNCell, nn.GRUCell, nn.LSTMCell])
def test_cells_give_pytorchs_results(kind: Any) -> None:
    cell, x = kind(4, 6), torch.randn(3, 4)
    state = cell(x)
    torch.testing.assert_close(tuple(convert(cell, FP32)(x, state)), tuple(cell(x, state)))
    assert check(convert(cell, MITCHELL), x, state, engine="model").products == 2


def test_a_step_is_two_linear_layers_with_the_activations_as_a() -> None:
    dot, layer, x, hidden = lopsided_dot(), nn.RNN(4, 6), torch.randn(1, 4), torch.randn(1, 6)
    of_input = dot.matmul(x, layer.weight_ih_l0.T, layer.bias_ih_l0)
    of_hidden = dot.matmul(hidden, layer.weight_hh_l0.T, layer.bias_hh_l0)
    assert_same_bits(convert(layer, dot)(x, hidden)[0], (of_input + of_hidden).tanh())


@pytest.mark.parametrize(
    "shapes",
    [((24, 16), (3, 16, 8)), ((3, 8, 16), (16, 24)), ((8, 24), (24, 16)), ((3, 8, 16), (3, 16, 8))],
)
def test_grouped_products_give_pytorchs_results(shapes: Any) -> None:
    a, b = (torch.randint(-3, 4, shape).bfloat16() for shape in shapes)
    ends = None if a.dim() == b.dim() == 3 else torch.tensor([8, 8, 24], dtype=torch.int32)
    with using(axfp.Dot("bf16")) as products:
        got = torch._grouped_mm(a, b, ends)
    assert products.taken == {"_grouped_mm": 1}
    torch.testing.assert_close(got, torch._grouped_mm(a, b, ends), rtol=0, atol=0)


@pytest.mark.parametrize("shapes", [((), ()), ((16, 1), (1, 32))])
def test_a_scaled_product_applies_its_scales_and_bias_to_the_units_sums(shapes: Any) -> None:
    a, b = (
        torch.randn(16, 48).to(torch.float8_e4m3fn),
        torch.randn(32, 48).to(torch.float8_e4m3fn).T,
    )
    of_a, of_b, bias = *map(torch.rand, shapes), torch.randn(32)
    dot, recipe = axfp.Dot("e4m3fn", core="mitchell"), functional.ScalingType(len(shapes[0]) // 2)
    with using(dot, scale=None):
        old = torch._scaled_mm(a, b, of_a, of_b, bias, out_dtype=torch.float32)
        new = functional.scaled_mm(a, b, of_a, recipe, of_b, recipe, bias=bias)
    assert_same_bits(old, dot.matmul(a, b) * of_a * of_b + bias)
    assert torch.equal(new, old.bfloat16())


@pytest.mark.parametrize("mode", GRAD_MODES)
@pytest.mark.parametrize(
    "call",
    [
        lambda u, v: u[None, :, None] @ v[None, None, :],
        lambda u, v: torch.addmm(v, u[:, None], v[None]),
        lambda u, v: torch.einsum("i,j->ij", u, v),
        lambda u, v: torch.einsum("ik,kj->ij", u[:, None], v[None]),
        lambda u, v: torch.einsum("ij->ji", torch.outer(u, v)),
        lambda u, v: torch.tensordot(u, v, 0),
        lambda u, v: u.long()[:, None] @ v.long()[None],
    ],
)
def test_outer_products_stay_pytorchs(call: Any, mode: Any) -> None:
    u, v = torch.randn(5), 1000 * torch.rand(7)
    with mode(), using(MITCHELL) as products:
        got = call(u, v)
    assert_same_bits(got, call(u, v))
    assert not (products.taken or products.missed)


def test_a_layer_with_one_input_is_no_outer_product() -> None:
    layer, x = nn.Linear(1, 4), torch.randn(3, 1)
    assert_same_bits(convert(layer, MITCHELL)(x), MITCHELL.matmul(x, layer.weight.T, layer.bias))


@torch.library.custom_op("axfp_tests::project", mutates_args=())
def hidden_product(x: Tensor) -> Tensor:
    return x @ x


def scripted_product(x: Tensor) -> Tensor:
    return x @ x


@pytest.mark.parametrize("mode", [torch.enable_grad, torch.inference_mode])
@pytest.mark.parametrize(
    "call",
    [
        lambda x: x.long() @ x.long(),
        lambda x: x.cfloat() @ x.cfloat(),
        lambda x: x.to_sparse() @ x,
        lambda x: functional.conv1d(x.long(), x.long()[..., None]),
        lambda x: torch.cov(x),
        lambda x: torch.cdist(x, x, compute_mode="use_mm_for_euclid_dist"),
        lambda x: torch.jit.script(scripted_product)(x),
        lambda x: hidden_product(x),
    ],
)
def test_a_product_that_cannot_be_taken_is_an_error_until_it_is_spared(
    call: Any, mode: Any
) -> None:
    model, x = nn.Sequential(Calls(call), Calls(lambda y: y.real.float()), Bare()), torch.eye(8)
    with mode():
        with pytest.raises(MissedProductError, match="'0': None"):
            convert(model, MITCHELL)(x)
        report = check(convert(model, MITCHELL), x, engine="model")
        assert not report and report.missed and not report.mismatches
        report = check(convert(model, {"*": MITCHELL, "0": None}), x, engine="model")
        assert report and report.spared


def test_a_scripted_module_can_be_spared_and_shares_its_weights() -> None:
    model, x = nn.Sequential(torch.jit.script(nn.Linear(8, 8)), Bare()), torch.randn(3, 8)
    with pytest.raises(MissedProductError, match="'0': None"):
        convert(model, MITCHELL)(x)
    twin = convert(model, {"*": MITCHELL, "0": None})
    assert list(map(id, twin.parameters())) == list(map(id, model.parameters()))
    assert_same_bits(twin(x), MITCHELL.matmul(model[0](x), model[1].weight))


def test_tracers_do_not_drop_the_design() -> None:
    twin = convert(Bare(), MITCHELL)
    with pytest.raises(TypeError, match="TorchScript"):
        torch.jit.script(twin)
    with pytest.raises(TypeError, match="torch.fx"):
        torch.fx.symbolic_trace(twin)


def test_the_compiler_does_not_drop_the_design() -> None:
    from torch.nn.attention.flex_attention import flex_attention

    plain, x = Bare(), torch.randn(3, 8)
    compiled: Any = torch.compile(plain, backend="eager")
    compiled(x)
    for model in (
        convert(compiled, MITCHELL),
        torch.compile(convert(plain, MITCHELL), backend="eager"),
    ):
        assert_same_bits(model(x), MITCHELL.matmul(x, plain.weight))

    flex, heads = Calls(flex_attention), torch.randn(3, 1, 1, 4, 16)
    with pytest.warns(UserWarning, match="flex_attention called without"):
        torch.testing.assert_close(convert(flex, {"*": None})(*heads), flex(*heads))
    with pytest.raises(MissedProductError, match="flex_attention"):
        convert(flex, MITCHELL)(*heads)


def test_a_subclass_has_its_say_before_the_unit() -> None:
    class Halved(Tensor):
        """It stands for half of what it stores, as a quantised weight might."""

        @classmethod
        def __torch_function__(cls, func: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
            with torch._C.DisableTorchFunctionSubclass():
                return func(*(x / 2 if isinstance(x, cls) else x for x in args), **(kwargs or {}))

    class Tagged(Tensor):
        pass

    x, weight = torch.randn(2, 8, 8)
    with using(MITCHELL):
        halved = functional.linear(x, weight.as_subclass(Halved))
        tagged = torch.einsum("ij,kj", x.as_subclass(Tagged), weight)
    assert_same_bits(halved, MITCHELL.matmul(x, weight.T / 2))
    assert_same_bits(tagged, MITCHELL.matmul(x, weight.T))


def test_tensors_that_have_only_a_shape() -> None:
    model = nn.Sequential(nn.Conv1d(2, 3, 1), nn.Linear(4, 5))
    assert convert(model, MITCHELL)(torch.ones(0, 2, 4)).shape == (0, 3, 5)
    assert convert(model, MITCHELL).to("meta")(torch.ones(1, 2, 4, device="meta")).shape == (
        1,
        3,
        5,
    )
