// SPDX-License-Identifier: GPL-3.0-or-later
// Plain loops in place of the sparse library, so that the code around it is tested without a card.
#include <map>
#include <vector>

#include "sparse/entries.hpp"

#include "common/view.hpp"
#include "sparse/pattern.hpp"

namespace gla::sparse {
namespace {

template <typename Body>
gla_status with_double_type(gla_type type, Body body) {
  return gla_is_complex(type) ? body(Complex<double>{}) : body(double{});
}

template <typename T, typename Visit>
void for_each_in_row(const gla_csr &a, int64_t row, Visit visit) {
  const Pattern pattern(a);
  for (int64_t k = pattern.offsets[row]; k < pattern.offsets[row + 1]; ++k)
    visit(pattern.indices[k], static_cast<const T *>(a.values)[k]);
}

// Like a library, this ignores the flags and strides that the core promises not to use.
template <typename T>
T *column_of(const gla_dense &a, int64_t col) {
  return static_cast<T *>(a.data) + col * a.rows;
}

} // namespace

gla_status multiply_dense(const gla_dense *y, const gla_csr *a, const gla_dense *x, gla_plan *) {
  return with_double_type(a->type, [&](auto zero) {
    using T = decltype(zero);
    for (int64_t col = 0; col < x->cols; ++col) {
      for (int64_t row = 0; row < a->rows; ++row) {
        T sum{};
        for_each_in_row<T>(
            *a, row, [&](int64_t k, T value) { sum = sum + value * column_of<T>(*x, col)[k]; });
        column_of<T>(*y, col)[row] = sum;
      }
    }
    return GLA_OK;
  });
}

gla_status multiply_sparse(gla_csr_maker *maker, const gla_csr *a, const gla_csr *b) {
  constexpr int64_t most_terms = 20000; // few, so that small tests are split
  int64_t terms = 0;
  GLA_TRY(count_terms(&terms, a, b));
  if (terms > most_terms)
    return GLA_UNSUPPORTED;
  return with_double_type(a->type, [&](auto zero) {
    using T = decltype(zero);
    std::vector<std::map<int64_t, T>> rows(a->rows);
    int64_t nnz = 0;
    for (int64_t row = 0; row < a->rows; ++row) {
      for_each_in_row<T>(*a, row, [&](int64_t k, T left) {
        for_each_in_row<T>(
            *b, k, [&](int64_t col, T right) { rows[row][col] = rows[row][col] + left * right; });
      });
      nnz += static_cast<int64_t>(rows[row].size());
    }

    gla_csr out;
    GLA_TRY(maker->make(maker, &out, nnz));
    const Pattern pattern(out);
    int64_t next = 0;
    pattern.offsets.set(0, 0);
    for (int64_t row = 0; row < a->rows; ++row) {
      for (const auto &[col, value] : rows[row]) {
        pattern.indices.set(next, col);
        static_cast<T *>(out.values)[next++] = value;
      }
      pattern.offsets.set(row + 1, next);
    }
    return GLA_OK;
  });
}

gla_status substitute(const gla_dense *x, const gla_csr *t, gla_shape shape, const gla_dense *b,
                      gla_plan *) {
  GLA_TRY(check_pivots(t));
  return with_double_type(t->type, [&](auto zero) {
    using T = decltype(zero);
    for (int64_t col = 0; col < b->cols; ++col) {
      T *unknowns = column_of<T>(*x, col);
      for (int64_t step = 0; step < t->rows; ++step) {
        const int64_t row = shape == GLA_LOWER ? step : t->rows - 1 - step;
        T rest = column_of<T>(*b, col)[row], pivot{};
        for_each_in_row<T>(*t, row, [&](int64_t k, T value) {
          if (k == row)
            pivot = value;
          else
            rest = rest - value * unknowns[k];
        });
        unknowns[row] = rest / pivot;
      }
    }
    return GLA_OK;
  });
}

} // namespace gla::sparse
