// SPDX-License-Identifier: GPL-3.0-or-later
// Cyclic reduction of a narrow band, as gla_band_factors describes it. This is Gaussian elimination
// with partial pivoting, with the columns in another order.
//
// The nodes form a binary tree, numbered in order: an odd multiple of a stride has its children
// half a stride away, and blocks of the matrix as leaves. Its rows tie it to the unknowns a stride
// to either side. The unknowns beyond the matrix's two ends are missing, so both ends are block 0,
// the root. A node's columns are its own unknowns, then the left ones, then the right ones.
#include "direct/entries.hpp"
#include "direct/lanes.hpp"

namespace gla::direct {
namespace {

constexpr int band_threads = 256;
constexpr int band_columns = 4; // that a thread solves at once

// Where half of a node's rows come from.
struct Source {
  enum { nowhere, matrix, node } kind;
  int64_t number;
};

// One row of a node, which has a thread.
template <typename T, int Width>
struct NodeRow {
  static constexpr int rows = 2 * Width;

  GLA_DEVICE static int row() { return static_cast<int>(threadIdx.x % rows); }
  GLA_DEVICE bool is_root() const { return stride >= f.blocks; }

  GLA_DEVICE T &entry(int64_t node, int i, int col) const {
    return static_cast<T *>(f.nodes)[(node * 3 * Width + col) * rows + i];
  }

  GLA_DEVICE Source source(bool is_right) const {
    if (!exists || (is_root() && is_right))
      return {Source::nowhere, 0};
    const bool looks_right = is_right || is_root();
    for (int64_t half = stride / 2; half > 0; half /= 2)
      if (!looks_right || number + half < f.blocks)
        return {Source::node, looks_right ? number + half : number - half};
    return {Source::matrix, looks_right ? number : number - 1};
  }

  // The matrix's number for unknown k of a block. It is beyond the order for padding.
  GLA_DEVICE int64_t unknown(int64_t block, int k) const {
    const int64_t shifted = (block < f.blocks ? block : 0) * Width + k - f.below;
    return shifted < 0 ? shifted + f.blocks * Width : shifted;
  }

  const gla_band_factors &f;
  int64_t number, stride;
  bool exists;
};

// A launch takes `count` levels from a stride. Each block has a subtree, for one of `panels`.
struct Levels {
  int64_t stride, subtrees, panels;
  int count;
};

template <int Width>
constexpr int subtree_leaves = band_threads / Width;

template <typename T, int Width, typename Visit>
GLA_DEVICE void for_each_node(const gla_band_factors &f, Levels levels, bool downwards,
                              Visit visit) {
  const int64_t span = levels.stride * subtree_leaves<Width>;
  const int node = static_cast<int>(threadIdx.x) / (2 * Width);
  const int groups_first = node - my_lane() / (2 * Width);
  for (int64_t block = blockIdx.x; block < levels.subtrees * levels.panels; block += gridDim.x) {
    const int64_t base = block % levels.subtrees * span, panel = block / levels.subtrees;
    for (int step = 0; step < levels.count; ++step) {
      const int64_t stride = levels.stride << (downwards ? levels.count - 1 - step : step);
      const auto number = [&](int k) {
        return stride >= f.blocks ? 0 : base + (2 * k + 1) * stride;
      };
      const auto exists = [&](int k) {
        return stride >= f.blocks ? k == 0 : number(k) < std::min(base + span, f.blocks);
      };
      if (exists(groups_first))
        visit(NodeRow<T, Width>{f, number(node), stride, exists(node)}, panel);
      __syncthreads();
    }
  }
}

// A row that a source leaves, on the unknowns at its two ends. Rows beyond the order are I.
template <typename T, int Width>
GLA_DEVICE void load_row(T (&ends)[2 * Width], const NodeRow<T, Width> &node, Source source, int i,
                         const Csr<T, int32_t> &a) {
  const auto place = [&](int64_t col, T value) {
#pragma unroll
    for (int k = 0; k < 2 * Width; ++k)
      ends[k] = k == col + node.f.below - source.number * Width ? value : ends[k];
  };
  const int64_t row = source.number * Width + i;
  if (source.kind == Source::node) {
#pragma unroll
    for (int k = 0; k < 2 * Width; ++k)
      ends[k] = node.entry(source.number, Width + i, Width + k);
  } else if (source.kind == Source::matrix && row >= a.rows) {
    place(row, convert<T>(1));
  } else if (source.kind == Source::matrix) {
    for (int entry = a.offsets[row]; entry < a.offsets[row + 1]; ++entry)
      place(a.indices[entry], scaled(a.value(entry), node.f.row_scales[row]));
  }
}

template <typename T, int Width>
__global__ void __launch_bounds__(band_threads)
    factor_band_kernel(const gla_band_factors f, Levels levels, T *pivots,
                       const Csr<T, int32_t> a) {
  const auto factor = [&](const NodeRow<T, Width> &node, int64_t) __attribute__((always_inline)) {
    const int me = node.row();
    const bool is_right = me >= Width;
    T ends[2 * Width] = {}, row[3 * Width];
    load_row(ends, node, node.source(is_right), me % Width, a);
#pragma unroll
    for (int k = 0; k < Width; ++k) {
      row[k] = node.is_root() ? ends[k] + ends[Width + k] : is_right ? ends[k] : ends[Width + k];
      row[Width + k] = is_right || node.is_root() ? T{} : ends[k];
      row[2 * Width + k] = is_right ? ends[Width + k] : T{};
    }
    unsigned waiting = (1U << 2 * Width) - 1;
    int my_step = 0;
#pragma unroll
    for (int k = 0; k < Width; ++k) {
      const int chosen = choose_pivot<2 * Width>(row[k], (waiting >> me & 1) != 0);
      const T pivot = shuffle(row[k], chosen, 2 * Width);
      waiting &= ~(1U << chosen);
      my_step = me == chosen ? k : my_step;
      if (const int64_t col = node.unknown(node.number, k); node.exists && me == 0 && col < f.order)
        pivots[col] = is_finite(pivot) ? pivot : T{};
      const bool is_waiting = (waiting >> me & 1) != 0;
      const T multiplier = is_waiting ? row[k] / pivot : T{};
      row[k] = is_waiting ? multiplier : row[k];
#pragma unroll
      for (int col = k + 1; col < 3 * Width; ++col) {
        row[col] = multiply_add(-multiplier, shuffle(row[col], chosen, 2 * Width), row[col]);
        compute_now(row[col]);
      }
    }
    if (!node.exists)
      return;
    my_step = (waiting >> me & 1) != 0 ? Width + rank_in(waiting, me) : my_step;
    f.pivot_rows[node.number * 2 * Width + my_step] = static_cast<uint8_t>(me);
#pragma unroll
    for (int col = 0; col < 3 * Width; ++col)
      node.entry(node.number, my_step, col) = row[col];
  };
  for_each_node<T, Width>(f, levels, false, factor);
}

// `rests` has the right-hand sides of every node's rows, for each column.
template <typename T>
struct BandSystem {
  GLA_DEVICE T &rest(int64_t column, int64_t node, int i) const {
    return rests[(column * f.blocks + node) * 2 * f.width + i];
  }

  gla_band_factors f;
  T *x, *rests;
  const T *b;
  int64_t columns;
};

template <typename T, int Width>
GLA_DEVICE void reduce_node(const BandSystem<T> &s, const NodeRow<T, Width> &node, int64_t first,
                            int count) {
  const int me = node.row();
  const int origin = node.exists ? s.f.pivot_rows[node.number * 2 * Width + me] : 0;
  const Source source = node.source(origin >= Width);
  const int64_t row = source.number * Width + origin % Width;
  T rest[band_columns] = {};
#pragma unroll
  for (int c = 0; c < band_columns; ++c) {
    if (c < count && source.kind == Source::node)
      rest[c] = s.rest(first + c, source.number, Width + origin % Width);
    else if (c < count && source.kind == Source::matrix && row < s.f.order)
      rest[c] = scaled(s.b[(first + c) * s.f.order + row], s.f.row_scales[row]);
  }
#pragma unroll 2
  for (int k = 0; k < Width; ++k) {
    const T multiplier = node.exists && me > k ? node.entry(node.number, me, k) : T{};
#pragma unroll
    for (int c = 0; c < band_columns; ++c)
      if (c < count)
        rest[c] = multiply_add(-multiplier, shuffle(rest[c], k, 2 * Width), rest[c]);
  }
#pragma unroll
  for (int c = 0; c < band_columns; ++c)
    if (c < count && node.exists)
      s.rest(first + c, node.number, me) = rest[c];
}

// The two threads of a pivot's row take the left and the right unknowns.
template <typename T, int Width>
GLA_DEVICE void substitute_node(const BandSystem<T> &s, const NodeRow<T, Width> &node,
                                int64_t first, int count) {
  const int i = node.row() % Width, side = node.row() / Width;
  T *const x = s.x + first * s.f.order;
  T rest[band_columns] = {};
#pragma unroll
  for (int c = 0; c < band_columns; ++c)
    if (c < count && node.exists && side == 0)
      rest[c] = s.rest(first + c, node.number, i);
#pragma unroll 2
  for (int k = 0; k < Width; ++k) {
    const int64_t known = node.unknown(node.number + (2 * side - 1) * node.stride, k);
    if (!node.exists || node.is_root() || known >= s.f.order)
      continue;
    const T coefficient = node.entry(node.number, i, (1 + side) * Width + k);
#pragma unroll
    for (int c = 0; c < band_columns; ++c)
      if (c < count)
        rest[c] = multiply_add(-coefficient, x[c * s.f.order + known], rest[c]);
  }
  const T reciprocal = node.exists ? convert<T>(1) / node.entry(node.number, i, i) : T{};
#pragma unroll
  for (int c = 0; c < band_columns; ++c)
    if (c < count)
      rest[c] = rest[c] + shuffle_xor(rest[c], Width);
#pragma unroll 2
  for (int k = Width - 1; k > 0; --k) {
    const T coefficient = node.exists && i < k ? node.entry(node.number, i, k) : T{};
#pragma unroll
    for (int c = 0; c < band_columns; ++c)
      if (c < count)
        rest[c] = multiply_add(-coefficient, shuffle(rest[c] * reciprocal, k, Width), rest[c]);
  }
  const int64_t mine = node.unknown(node.number, i);
#pragma unroll
  for (int c = 0; c < band_columns; ++c)
    if (c < count && node.exists && side == 0 && mine < s.f.order)
      x[c * s.f.order + mine] = rest[c] * reciprocal;
}

template <typename T, int Width>
__global__ void __launch_bounds__(band_threads)
    solve_band_kernel(const BandSystem<T> s, Levels levels, bool downwards) {
  for_each_node<T, Width>(
      s.f, levels, downwards, [&](const NodeRow<T, Width> &node, int64_t panel) {
        const int64_t first = panel * band_columns;
        const int count =
            static_cast<int>(s.columns - first < band_columns ? s.columns - first : band_columns);
        if (downwards)
          substitute_node(s, node, first, count);
        else
          reduce_node(s, node, first, count);
      });
}

// Calls start (levels, grid, downwards) for the launches up to the root, and then back.
template <int Width, typename Start>
gla_status climb(const gla_band_factors &f, int64_t panels, Start start, int64_t stride = 1) {
  const int64_t span = stride * subtree_leaves<Width>;
  Levels levels = {stride, ceil_div(f.blocks, span), panels, 0};
  bool has_root = false;
  while (!has_root && stride << levels.count < span)
    has_root = stride << levels.count++ >= f.blocks;
  const Grid grid = {levels.subtrees * panels, band_threads};
  GLA_TRY(start(levels, grid, false));
  if (!has_root)
    GLA_TRY(climb<Width>(f, panels, start, span));
  return start(levels, grid, true);
}

// Calls body (a value of the type, the width as a constant).
template <typename Body>
gla_status with_band(const gla_band_factors &f, Body body) {
  return with_double_type(f.type, [&](auto zero) {
    if (f.width == 2)
      return body(zero, std::integral_constant<int, 2>{});
    return f.width == 4 ? body(zero, std::integral_constant<int, 4>{})
                        : body(zero, std::integral_constant<int, GLA_WIDEST_BAND>{});
  });
}

} // namespace

gla_status factor_band(const gla_band_factors *f, void *pivots, const gla_csr *a) {
  return with_band(*f, [&](auto zero, auto width) {
    constexpr auto kernel = factor_band_kernel<decltype(zero), decltype(width)::value>;
    return climb<decltype(width)::value>(*f, 1, [&](Levels levels, Grid grid, bool downwards) {
      return downwards ? GLA_OK : launch(kernel, grid, *f, levels, pivots, *a);
    });
  });
}

gla_status solve_band(const gla_dense *x, const gla_band_factors *f, const gla_dense *b) {
  return with_band(*f, [&](auto zero, auto width) {
    using T = decltype(zero);
    constexpr auto kernel = solve_band_kernel<T, decltype(width)::value>;
    Scratch<T> rests;
    GLA_TRY(rests.allocate(x->cols * f->blocks * 2 * f->width));
    const BandSystem<T> system = {*f, static_cast<T *>(x->data), rests.get(),
                                  static_cast<const T *>(b->data), x->cols};
    return climb<decltype(width)::value>(*f, ceil_div(x->cols, band_columns),
                                         [&](Levels levels, Grid grid, bool downwards) {
                                           return launch(kernel, grid, system, levels, downwards);
                                         });
  });
}

} // namespace gla::direct
