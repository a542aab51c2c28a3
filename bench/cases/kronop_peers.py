# SPDX-License-Identifier: GPL-3.0-or-later
"""The peers of kronop_rows.m."""

from peer_tools import close, jax_on_gpu, load, request, torch, torch_random


def linear_operators():
    return torch and load("linear_operator.operators", lambda _: True)


def by_loop(factors, x):
    for a in reversed(factors):
        x = a @ x.reshape(-1, a.shape[1]).T
    return x.reshape(-1)


def by_loop_from_first(factors, x):
    for a in factors:
        x = (a @ x.reshape(a.shape[1], -1)).T
    return x.reshape(-1)


@request
def kronop_product(order, count):
    if not torch:
        return
    factors = [torch_random(order, order) for _ in range(count)]
    x = torch_random(order**count)
    expected = by_loop(factors, x)
    if operators := linear_operators():
        k = operators.KroneckerProductLinearOperator(*map(operators.DenseLinearOperator, factors))
        column = x[:, None]
        yield "linear_operator", lambda: k @ column, lambda y: close(y[:, 0], expected)
    if jax := jax_on_gpu():
        copied = lambda tensor: jax.numpy.asarray(tensor.cpu().numpy())
        arguments, answer = ([copied(a) for a in factors], copied(x)), copied(expected)
        for name, loop in ("JAX", jax.jit(by_loop)), ("JAX reversed", jax.jit(by_loop_from_first)):
            yield name, lambda: loop(*arguments).block_until_ready(), lambda y: close(y, answer)


@request
def kronop_solve(order, count, shift):
    if not (operators := linear_operators()):
        return
    roots = [torch_random(order, order) for _ in range(count)]
    factors = [a @ a.T / order + torch.eye(order, dtype=a.dtype, device="cuda") for a in roots]
    x = torch_random(order**count, 1)
    diagonal = torch.tensor([shift], dtype=x.dtype, device="cuda")

    def solve():  # a new operator has no factorisations yet
        k = operators.KroneckerProductLinearOperator(*map(operators.DenseLinearOperator, factors))
        if shift:
            k = k + operators.ConstantDiagLinearOperator(diagonal, diag_shape=len(x))
        return k.solve(x)

    yield "linear_operator", solve, lambda y: close(by_loop(factors, y) + shift * y[:, 0], x[:, 0])
