// SPDX-License-Identifier: GPL-3.0-or-later
// Reading entries and facts from CSR matrices.
#include "common/view.hpp"
#include "gla/dense.h"
#include "runtime/error_flag.hpp"
#include "runtime/launch_and_read.hpp"
#include "sparse/entries.hpp"
#include "sparse/list.hpp"

namespace gla::sparse {
namespace {

__global__ void locate_kernel(unsigned *findings, Pattern a) {
  unsigned found = 0;
  for (int64_t row = thread_in_grid(); row < a.rows; row += threads_in_grid()) {
    const int64_t first = a.offsets[row], end = a.offsets[row + 1];
    if (first < end && a.indices[first] < row)
      found |= GLA_NONZERO_BELOW;
    if (first < end && a.indices[end - 1] > row)
      found |= GLA_NONZERO_ABOVE;
  }
  set_bits(findings, found);
}

template <typename T>
__global__ void diagonal_kernel(T *column, int64_t count, Pattern a, const T *values, int64_t row,
                                int64_t col) {
  for (int64_t i = thread_in_grid(); i < count; i += threads_in_grid()) {
    const Pattern::Place place = a.find(row + i, col + i);
    column[i] = place.found ? values[place.entry] : T{};
  }
}

template <typename T>
__global__ void sample_kernel(T *values, Pattern pattern, Dense<T> from) {
  pattern.for_each_entry(
      [&](int64_t entry, int64_t row, int64_t col) { values[entry] = from.at(row, col); });
}

__global__ void list_kernel(double *rows, double *cols, Pattern a, int64_t width) {
  a.for_each_entry([&](int64_t entry, int64_t row, int64_t col) {
    if (rows != nullptr)
      rows[entry] = static_cast<double>(row + 1);
    cols[entry] = static_cast<double>(rows != nullptr ? col + 1 : row * width + col + 1);
  });
}

template <typename T>
__global__ void look_up_kernel(T *found, Pattern a, const T *values, Places places) {
  for (int64_t k = thread_in_grid(); k < places.count(); k += threads_in_grid()) {
    const Places::Place wanted = places[k];
    const bool inside = wanted.row >= 0 && wanted.row < a.rows;
    const Pattern::Place place = inside ? a.find(wanted.row, wanted.col) : Pattern::Place{};
    found[k] = place.found ? values[place.entry] : T{};
  }
}

// A complex reciprocal may square the modulus. NaN passes, and spreads as it should.
template <typename T>
__global__ void pivot_kernel(Pattern t, const T *values, ErrorFlag unsafe) {
  constexpr double largest = is_complex<T> ? 1e150 : 1e300;
  for (int64_t row = thread_in_grid(); row < t.rows; row += threads_in_grid()) {
    const Pattern::Place place = t.find(row, row);
    const double size = place.found ? modulus(values[place.entry]) : 0;
    if (size < 1 / largest || size > largest)
      unsafe.raise();
  }
}

// An integer that orders like the number, or its negative, and is least for NaN.
GLA_DEVICE Tally ordering_key(double number, bool largest) {
  const double signed_number = (largest ? number : -number) + 0.0; // which is never -0
  constexpr Tally sign = Tally{1} << 63;
  Tally bits = 0;
  memcpy(&bits, &signed_number, sizeof bits);
  return number != number ? 0 : bits & sign ? ~bits : bits | sign;
}

// Finds each row's extreme in rounds, by size, angle and position. A round considers only the
// entries that tied for best in the earlier ones.
template <typename T>
struct ExtremeSearch {
  enum Round { by_size, by_angle, by_place, rounds };

  GLA_DEVICE Tally score(int round, int64_t entry) const {
    if (round == by_place)
      return ~static_cast<Tally>(entry);
    const auto z = convert<Complex<double>>(conjugate_if(conjugate, values[entry]));
    if (round == by_size)
      return ordering_key(is_complex<T> ? modulus(z) : z.re, ranking.largest);
    return is_complex<T> && ranking.by_angle ? ordering_key(atan2(z.im, z.re), ranking.largest) : 0;
  }

  GLA_DEVICE Tally &best(int round, int64_t row) const { return records[round * a.rows + row]; }

  Pattern a;
  const T *values;
  Tally *records;
  gla_ranking ranking;
  bool conjugate;
};

template <typename T>
__global__ void round_kernel(ExtremeSearch<T> search, int round) {
  search.a.for_each([&](int64_t entry, int64_t row) {
    for (int earlier = 0; earlier < round; ++earlier)
      if (search.score(earlier, entry) != search.best(earlier, row))
        return;
    // Reading first spares a long row nearly all of its atomics.
    Tally *best = &search.best(round, row);
    if (const Tally mine = search.score(round, entry); mine > *static_cast<volatile Tally *>(best))
      atomicMax(best, mine);
  });
}

template <typename T>
__global__ void write_extremes_kernel(T *extremes, double *columns, ExtremeSearch<T> search,
                                      int64_t cols) {
  const Pattern &a = search.a;
  for (int64_t row = thread_in_grid(); row < a.rows; row += threads_in_grid()) {
    const int64_t begin = a.offsets[row], length = a.offsets[row + 1] - begin;
    const bool zero_wins = length < cols && search.best(search.by_size, row) <=
                                                ordering_key(0, search.ranking.largest);
    const auto winner = static_cast<int64_t>(~search.best(search.by_place, row));
    extremes[row] = zero_wins ? T{} : search.values[winner];
    const auto has_no_gap = [&](int64_t k) { return a.indices[begin + k] == k; };
    columns[row] =
        static_cast<double>(1 + (zero_wins ? bisect(0, length, has_no_gap) : a.indices[winner]));
  }
}

__global__ void count_kernel(Tally *total, Pattern a, Pattern b) {
  Tally count = 0;
  for (int64_t entry = thread_in_grid(); entry < a.nnz; entry += threads_in_grid())
    count += b.offsets[a.indices[entry] + 1] - b.offsets[a.indices[entry]];
  add_to(total, count);
}

} // namespace

gla_status locate(const gla_csr *a, unsigned *findings) {
  return launch_and_read(findings, locate_kernel, capped_grid(item_grid(a->rows)), *a);
}

gla_status diagonal(const gla_dense *column, const gla_csr *a, int64_t row, int64_t col) {
  return with_sparse_type(a->type, [&](auto zero) {
    return launch(diagonal_kernel<decltype(zero)>, item_grid(column->rows), column->data,
                  column->rows, Pattern(*a), a->values, row, col);
  });
}

gla_status sample(void *values, const gla_csr *pattern, const gla_dense *from) {
  const Pattern places(*pattern);
  return with_sparse_type(from->type, [&](auto zero) {
    return launch(sample_kernel<decltype(zero)>, places.entry_grid(), values, places, *from);
  });
}

gla_status list_entries(double *rows, double *cols, const gla_csr *a) {
  return launch(list_kernel, Pattern(*a).entry_grid(), rows, cols, *a, a->cols);
}

gla_status look_up(void *values, const gla_csr *a, const gla_places *places) {
  return with_sparse_type(a->type, [&](auto zero) {
    return launch(look_up_kernel<decltype(zero)>, item_grid(places->rows.count), values, *a,
                  a->values, *places);
  });
}

gla_status extremes(void *values, double *columns, const gla_csr *a, gla_ranking ranking) {
  return with_sparse_type(a->type, [&](auto zero) {
    using T = decltype(zero);
    Scratch<Tally> records;
    GLA_TRY(records.allocate_zeros(ExtremeSearch<T>::rounds * a->rows));
    const ExtremeSearch<T> search{Pattern(*a), static_cast<const T *>(a->values), records.get(),
                                  ranking, a->conjugate};
    for (int round = 0; round < search.rounds; ++round)
      if (round != search.by_angle || ranking.by_angle)
        GLA_TRY(launch(round_kernel<T>, search.a.entry_grid(), search, round));
    return launch(write_extremes_kernel<T>, item_grid(a->rows), values, columns, search, a->cols);
  });
}

gla_status check_pivots(const gla_csr *t) {
  ErrorFlag flag;
  GLA_TRY(flag.arm());
  const auto start = [&](auto kernel) {
    return launch(kernel, item_grid(t->rows), *t, t->values, flag);
  };
  GLA_TRY(gla_is_complex(t->type) ? start(pivot_kernel<Complex<double>>)
                                  : start(pivot_kernel<double>));
  bool unsafe = false;
  GLA_TRY(flag.wait(&unsafe));
  return unsafe ? GLA_FALL_BACK("a diagonal entry is zero, or too small or large to invert safely; "
                                "scaling the rows avoids the latter")
                : GLA_OK;
}

gla_status count_terms(int64_t *count, const gla_csr *a, const gla_csr *b) {
  Tally total = 0;
  GLA_TRY(launch_and_read(&total, count_kernel, capped_grid(item_grid(a->nnz)), *a, *b));
  *count = static_cast<int64_t>(total);
  return GLA_OK;
}

} // namespace gla::sparse
