// SPDX-License-Identifier: GPL-3.0-or-later
// A sparse pass: each entry of y gathers what all the terms give it, so x is read from memory about
// once and the caches serve the rest.
#include "common/indices.hpp"
#include "kronop/entries.hpp"
#include "kronop/vectors.hpp"

namespace gla {
namespace kronop {
namespace {

struct SparseTerm {
  Indices<int64_t> offsets{nullptr, GLA_INDEX32}, indices{nullptr, GLA_INDEX32};
  const void *values = nullptr;
  LongDivisor inner, rows;
  int64_t cols = 0;
  Exact scale{};
};

struct SparsePass {
  Vectors vectors;
  int64_t entries;
  int terms;
  SparseTerm term[GLA_MAX_SPARSE_TERMS];
};

// Neighbouring entries of y take the same row of the factor, or neighbouring ones.
template <typename T>
GLA_DEVICE T row_times_fibre(const SparseTerm &term, const T *x, int64_t at) {
  const T *const values = static_cast<const T *>(term.values);
  const int64_t line = term.inner.quotient(at);
  const int64_t slice = term.rows.quotient(line);
  const int64_t row = line - slice * term.rows.value();
  if (term.offsets.data == nullptr)
    return values == nullptr ? x[at] : values[row] * x[at];
  const T *const fibre = x + at + (slice * term.cols - line) * term.inner.value();
  T sum{};
#pragma unroll 1
  for (int64_t entry = term.offsets[row], last = term.offsets[row + 1]; entry < last; ++entry)
    sum = multiply_add(values[entry], fibre[term.indices[entry] * term.inner.value()], sum);
  return sum;
}

template <typename T>
__global__ void sparse_kernel(const SparsePass pass) {
  const Vectors &vectors = pass.vectors;
  T *const y = static_cast<T *>(vectors.y);
  for (int64_t at = thread_in_grid(); at < pass.entries; at += threads_in_grid()) {
    const T old = vectors.accumulate ? y[at] : T{};
    T sum{};
#pragma unroll 1
    for (int i = 0; i < pass.terms; ++i)
      sum = multiply_add(convert<T>(pass.term[i].scale),
                         row_times_fibre(pass.term[i], static_cast<const T *>(vectors.x), at), sum);
#pragma unroll 1
    for (int i = 0; i < vectors.weights; ++i)
      sum = sum * vectors.weight[i].of_entry<T>(at);
    y[at] = multiply_add(convert<T>(vectors.scale), sum, old);
  }
}

gla_status run_sparse_pass(const gla_sparse_pass *given) {
  SparsePass pass = {Vectors(given->vectors), given->entries, given->terms, {}};
  for (int i = 0; i < pass.terms; ++i) {
    const gla_sparse_term &term = given->term[i];
    pass.term[i] = {.offsets = {term.a.offsets, term.a.index_type},
                    .indices = {term.a.indices, term.a.index_type},
                    .values = term.a.values,
                    .inner = LongDivisor(term.inner),
                    .rows = LongDivisor(term.a.rows),
                    .cols = term.a.cols,
                    .scale = {term.re, term.im}};
  }
  return with_float_type(given->vectors.type, [&](auto zero) {
    return launch(sparse_kernel<decltype(zero)>, item_grid(pass.entries), pass);
  });
}

} // namespace
} // namespace kronop

gla_kronop_ops kronop_ops = {
    .pass = kronop::run_pass,
    .sparse_pass = kronop::run_sparse_pass,
};

} // namespace gla
