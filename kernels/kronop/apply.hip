// SPDX-License-Identifier: GPL-3.0-or-later
// A pass reads a tile into shared memory, takes it through all its steps, and writes it back.
#include <cstdlib> // TUNE

#include "common/view.hpp"
#include "dense/matrix_cores.hpp"
#include "kronop/pack.hpp"
#include "runtime/memory.hpp"

namespace gla {
namespace kronop {
namespace {

template <typename T, typename Number>
using Widened = std::conditional_t<is_complex<T>, Complex<Number>, Number>;

template <typename T>
constexpr int tile_entries = is_complex<T> ? 2048 : 4096;

// What the kernel needs of a gla_pass.
struct TilePass {
  gla_mode_product along;
  Exact scale;
  Tiling tiling;
  int64_t tiles;
  bool is_sum, backwards;
  int steps, weights;
  TileStep step[GLA_MAX_STEPS];
  gla_weight weight[GLA_MAX_WEIGHTS];
};

// Calls visit (item, distance) for those of this thread's entries of a tile that the vector has.
template <typename T, typename Visit>
GLA_DEVICE void for_each_entry(const Tiling &tiling, const Tiling::Region &region, Visit visit) {
#pragma unroll
  for (int item = 0; item < tile_entries<T> / pass_threads; ++item) {
    int64_t distance = 0;
    if (tiling.locate(&distance, region, item * pass_threads + static_cast<int>(threadIdx.x)))
      visit(item, distance);
  }
}

GLA_DEVICE int place_of(const Tiling &tiling, int item) {
  return tiling.place(static_cast<int>(threadIdx.x)) ^ tiling.place(item * pass_threads);
}

template <typename T, typename Wide>
GLA_DEVICE void load(Wide *tile, const TilePass &pass, const Tiling::Region &region) {
  const T *x = static_cast<const T *>(pass.along.x) + region.start;
  T values[tile_entries<T> / pass_threads] = {};
  for_each_entry<T>(pass.tiling, region,
                    [&](int item, int64_t distance) { values[item] = x[distance]; });
#pragma unroll
  for (int item = 0; item < tile_entries<T> / pass_threads; ++item)
    tile[place_of(pass.tiling, item)] = convert<Wide>(values[item]);
}

// Each thread weighs the entries that it has loaded.
template <typename T, typename Wide>
GLA_DEVICE void weigh(Wide *tile, const TilePass &pass, const Tiling::Region &region) {
#pragma unroll 1
  for (int i = 0; i < pass.weights; ++i) {
    const gla_weight &weight = pass.weight[i];
#pragma unroll 2
    for (int item = 0; item < tile_entries<T> / pass_threads; ++item) {
      int64_t distance = 0;
      if (!pass.tiling.locate(&distance, region,
                              item * pass_threads + static_cast<int>(threadIdx.x)))
        continue;
      const int64_t at = (region.start + distance) / weight.stride % weight.order;
      Wide &entry = tile[place_of(pass.tiling, item)];
      entry = entry * convert<Wide>(static_cast<const T *>(weight.data)[at]);
    }
  }
}

template <typename T, typename Wide>
GLA_DEVICE void store(const Wide *tile, const TilePass &pass, const Tiling::Region &region) {
  T *y = static_cast<T *>(pass.along.y) + region.start;
  const Wide scale = convert<Wide>(pass.scale);
  T values[tile_entries<T> / pass_threads] = {};
  if (pass.along.accumulate)
    for_each_entry<T>(pass.tiling, region,
                      [&](int item, int64_t distance) { values[item] = y[distance]; });
  for_each_entry<T>(pass.tiling, region, [&](int item, int64_t distance) {
    y[distance] = convert<T>(
        multiply_add(scale, tile[place_of(pass.tiling, item)], convert<Wide>(values[item])));
  });
}

// The steps of a product go back and forth between two tiles. Those of a sum all go one way.
template <typename Micro, typename T, typename Wide = Widened<T, typename Micro::Number>>
__global__ void __launch_bounds__(pass_threads, registers_are_scarce ? 2 : 3)
    pass_kernel(const TilePass pass, const Wide *packed, int64_t first_tile) {
  if constexpr (Micro::is_compiled) {
    const int64_t turn = first_tile + blockIdx.x;
    const int64_t number = pass.backwards ? pass.tiles - 1 - turn : turn;
    Wide *const shared = dynamic_shared<Wide>();
    const Tiling::Region source = pass.tiling.region(number, static_cast<int>(pass.along.cols));
    load<T>(shared, pass, source);
    weigh<T>(shared, pass, source);
    int result = 0;
#pragma unroll 1
    for (int i = 0; i < pass.steps; ++i) {
      const int from = pass.is_sum ? 0 : result;
      result = tile_entries<T> - from;
      __syncthreads();
      StepProduct<Micro, Wide>::run(shared + result, shared + from, packed, pass.step[i],
                                    pass.tiling, pass.is_sum && i > 0);
    }
    __syncthreads();
    store<T>(shared + result, pass, pass.tiling.region(number, static_cast<int>(pass.along.rows)));
  }
}

// Also counts the entries of the packed matrices.
TilePass in_tiles(const gla_pass &pass, int *packed) {
  const Tiling tiling(pass);
  TilePass result = {pass.along,  {pass.re, pass.im},
                     tiling,      tiling.tiles(),
                     pass.is_sum, pass.backwards,
                     pass.steps,  pass.weights,
                     {},          {}};
  if (std::getenv("KRONOP_FORWARD") && *std::getenv("KRONOP_FORWARD")) // TUNE
    result.backwards = false;                                          // TUNE
  if (std::getenv("KRONOP_NOSTEPS") && *std::getenv("KRONOP_NOSTEPS")) // TUNE
    result.steps = 0;                                                  // TUNE
  std::copy_n(pass.weight, pass.weights, result.weight);
  int entries = tiling.run() * static_cast<int>(pass.along.cols) * tiling.slices();
  *packed = 0;
  for (int i = 0; i < pass.steps; ++i) {
    const gla_step &step = pass.step[i];
    result.step[i] = {Divisor(step.stride * tiling.run()),
                      Divisor(static_cast<int>(ceil_div(step.rows, panel_rows))),
                      step.rows,
                      step.cols,
                      entries / step.cols,
                      *packed};
    entries = entries / step.cols * step.rows;
    *packed += packed_entries(step.rows, step.cols);
  }
  return result;
}

template <typename Micro, typename T>
gla_status launch_pass(const gla_pass &pass) {
  using Wide = Widened<T, typename Micro::Number>;
  int entries = 0;
  const TilePass tiled = in_tiles(pass, &entries);
  Scratch<Wide> packed;
  if (entries > 0)
    GLA_TRY(packed.allocate(entries));
  const gla_type packed_type = gla_float_type(std::is_same_v<Real<Wide>, float>, is_complex<T>);
  GLA_TRY(launch(pack_kernel, item_grid(entries), packed.get(), packed_type, pass));
  constexpr int shared_bytes = 2 * tile_entries<T> * sizeof(Wide);
  static_assert(shared_bytes <= max_shared_bytes);
  for (int64_t first = 0; first < tiled.tiles; first += max_blocks)
    GLA_TRY(launch(pass_kernel<Micro, T>, {tiled.tiles - first, pass_threads, shared_bytes}, tiled,
                   packed.get(), first));
  return GLA_OK;
}

gla_status run_pass(const gla_pass *pass) {
  return with_float_type(pass->along.type, [&](auto zero) {
    using T = decltype(zero);
    return with_micro_kernel<T>([&](auto micro) { return launch_pass<decltype(micro), T>(*pass); });
  });
}

// One thread for each entry of y. Neighbours read the same row of A, or neighbouring ones.
template <typename T>
__global__ void sparse_kernel(const gla_mode_product along, const Indices<int64_t> offsets,
                              const Indices<int64_t> indices, const T *values, T scale) {
  T *y = static_cast<T *>(along.y);
  const int64_t entries = along.inner * along.rows * along.outer;
  for (int64_t at = thread_in_grid(); at < entries; at += threads_in_grid()) {
    const int64_t line = at / along.inner;
    const int64_t slice = line / along.rows;
    const int64_t row = line - slice * along.rows;
    const T *fibre =
        static_cast<const T *>(along.x) + at + (slice * along.cols - line) * along.inner;
    const T old = along.accumulate ? y[at] : T{};
    T sum{};
    for (int64_t entry = offsets[row], last = offsets[row + 1]; entry < last; ++entry)
      sum = multiply_add(values[entry], fibre[indices[entry] * along.inner], sum);
    y[at] = multiply_add(scale, sum, old);
  }
}

gla_status multiply_sparse(const gla_mode_product *along, const gla_csr *a, double re, double im) {
  return with_float_type(along->type, [&](auto zero) {
    using T = decltype(zero);
    return launch(sparse_kernel<T>, item_grid(along->inner * along->rows * along->outer), *along,
                  Indices<int64_t>(a->offsets, a->index_type),
                  Indices<int64_t>(a->indices, a->index_type), a->values,
                  convert<T>(Exact{re, im}));
  });
}

} // namespace
} // namespace kronop

gla_kronop_ops kronop_ops = {
    .pass = kronop::run_pass,
    .sparse = kronop::multiply_sparse,
};

} // namespace gla
