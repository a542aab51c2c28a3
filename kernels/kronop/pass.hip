// SPDX-License-Identifier: GPL-3.0-or-later
// A pass reads a tile into shared memory, takes it through all its steps, and writes it back.
#include "dense/matrix_cores.hpp"
#include "kronop/entries.hpp"
#include "kronop/mover.hpp"
#include "kronop/pack.hpp"
#include "runtime/memory.hpp"

namespace gla::kronop {
namespace {

template <typename T, typename Number>
using Widened = std::conditional_t<is_complex<T>, Complex<Number>, Number>;

// What the kernel needs of a gla_pass.
struct TilePass {
  Vectors vectors;
  Tiling tiling;
  int64_t tiles;
  int64_t ahead;  // how many tiles ahead a block prefetches
  int rows, cols; // of the window
  bool is_sum, backwards, in_pairs;
  int steps;
  TileStep step[GLA_MAX_STEPS];
};

// Keeps the memory busy while the blocks compute.
template <typename T>
GLA_DEVICE void prefetch_tile(const TilePass &pass, const Tiling::Region &region) {
  int64_t distance = 0;
  if (pass.tiling.locate(&distance, region,
                         static_cast<int>(threadIdx.x) * (tile_entries<T> / pass_threads)))
    prefetch(static_cast<const T *>(pass.vectors.x) + region.start + distance);
}

// The steps of a product alternate between two tiles of shared memory. The steps of a sum all read
// the first and add to the second.
template <typename Micro, typename T, typename Wide = Widened<T, typename Micro::Number>>
__global__ void __launch_bounds__(pass_threads, registers_are_scarce ? 2 : 3)
    pass_kernel(const TilePass pass, const Wide *packed, int64_t first_tile) {
  if constexpr (Micro::is_compiled) {
    const int64_t turn = first_tile + blockIdx.x;
    const int64_t number = pass.backwards ? pass.tiles - 1 - turn : turn;
    Wide *const shared = dynamic_shared<Wide>();
    with_mover<T>(pass.in_pairs, pass.tiling, pass.tiling.region(number, pass.cols),
                  [&](auto mover) { mover.begin_load(shared, pass.vectors); });
    if (turn + pass.ahead < pass.tiles)
      prefetch_tile<T>(pass, pass.tiling.region(
                                 number + (pass.backwards ? -pass.ahead : pass.ahead), pass.cols));
    end_async_copies();
    int result = 0;
#pragma unroll 1
    for (int i = 0; i < pass.steps; ++i) {
      const int from = pass.is_sum ? 0 : result;
      result = tile_entries<T> - from;
      __syncthreads();
      const TileStep &step = pass.step[i];
      const bool adds = pass.is_sum && i > 0;
      if (step.is_regular)
        StepProduct<Micro, Wide, true>::run(result, from, packed, step, pass.tiling, adds);
      else
        StepProduct<Micro, Wide, false>::run(result, from, packed, step, pass.tiling, adds);
    }
    __syncthreads();
    with_mover<T>(pass.in_pairs, pass.tiling, pass.tiling.region(number, pass.rows),
                  [&](auto mover) {
                    mover.apply_weights(shared + result, pass.vectors);
                    mover.store(shared + result, pass.vectors);
                  });
  }
}

// A step of order 8 or less would leave most of its panel empty. So it takes along an identity from
// the modes next to it, and has half as many fibres.
void fill_panels(gla_pass &pass) {
  int window = static_cast<int>(pass.window.cols);
  for (gla_pass_step *step = pass.step; step < pass.step + pass.steps; ++step) {
    const int slower = window / step->stride / step->cols;
    window = window / step->cols * step->rows;
    if (2 * std::max(step->rows, step->cols) > panel_rows ||
        (slower % 2 != 0 && step->stride % 2 != 0))
      continue;
    step->rows *= 2;
    step->cols *= 2;
    if (slower % 2 == 0)
      continue;
    step->stride /= 2;
    for (const gla_summand *summand = pass.summand + step->first_summand;
         summand < pass.summand + step->first_summand + step->summands; ++summand)
      for (int i = 0; i < summand->pieces; ++i)
        pass.piece[summand->first_piece + i].gap *= 2;
  }
}

// Cuts a pass into tiles, and counts the entries of its packed matrices.
TilePass in_tiles(const gla_pass &pass, int *packed) {
  const Tiling tiling(pass);
  TilePass result = {.vectors = Vectors(pass.vectors),
                     .tiling = tiling,
                     .tiles = tiling.tiles(),
                     .ahead = multiprocessor_count(),
                     .rows = static_cast<int>(pass.window.rows),
                     .cols = static_cast<int>(pass.window.cols),
                     .is_sum = pass.is_sum,
                     .backwards = pass.backwards,
                     .in_pairs = tiling.keeps_pairs(pass.window.rows) &&
                                 tiling.keeps_pairs(pass.window.cols),
                     .steps = pass.steps,
                     .step = {}};
  int entries = tiling.run() * result.cols * tiling.slices();
  *packed = 0;
  for (int i = 0; i < pass.steps; ++i) {
    const gla_pass_step &step = pass.step[i];
    const int fibres = entries / step.cols;
    result.step[i] = {Divisor(step.stride * tiling.run()),
                      Divisor(static_cast<int>(ceil_div(step.rows, panel_rows))),
                      step.rows,
                      step.cols,
                      fibres,
                      *packed,
                      tiling.has_flips() && step.rows == step.cols && step.rows >= panel_rows &&
                          fibres % most_job_fibres == 0};
    entries = fibres * step.rows;
    *packed += packed_entries(step.rows, step.cols);
  }
  return result;
}

template <typename Micro, typename T>
gla_status launch_pass(gla_pass pass) {
  using Wide = Widened<T, typename Micro::Number>;
  fill_panels(pass);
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

} // namespace

gla_status run_pass(const gla_pass *pass) {
  return with_float_type(pass->vectors.type, [&](auto zero) {
    using T = decltype(zero);
    return with_micro_kernel<T>([&](auto micro) { return launch_pass<decltype(micro), T>(*pass); });
  });
}

} // namespace gla::kronop
