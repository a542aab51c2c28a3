// SPDX-License-Identifier: GPL-3.0-or-later
// Reading and writing entries at listed positions, and making such lists.
#include "array/tiling.hpp"
#include "runtime/memory.hpp"
#include "vendor/primitives.hpp"

namespace gla::array {
namespace {

// Negative for a list's 0.
GLA_DEVICE int64_t position(const double *list, int64_t i) {
  return list == nullptr ? i : static_cast<int64_t>(list[i]) - 1;
}

// `page` is the page of the whole array that `place` lies in.
template <typename T>
GLA_DEVICE void select_batch(const gla_selection &job, T *page, Place place, Run part,
                             bool scattering) {
  T values[batch_size] = {};
  T *targets[batch_size] = {};
  for (int k = 0; k < batch_size; ++k) {
    if (k >= part.count)
      continue;
    const int64_t row = position(job.lists[0], place.row + int64_t{k} * place.row_step);
    const int64_t col = position(job.lists[1], place.col + int64_t{k} * place.col_step);
    if (row < 0 || col < 0)
      continue;
    T *in_whole = page + (row * job.whole.stride[0] + col * job.whole.stride[1]);
    T *in_part = static_cast<T *>(job.part.data) + (part.first + k * part.step);
    const T *source = scattering ? in_part : in_whole;
    values[k] = job.part.data == nullptr ? constant_of<T>(job.part) : *source;
    targets[k] = scattering ? in_whole : in_part;
  }
  for (int k = 0; k < batch_size; ++k)
    if (targets[k] != nullptr)
      *targets[k] = values[k];
}

template <typename T>
__global__ void __launch_bounds__(block_size)
    select_kernel(const gla_selection job, const Tiling tiling, bool scattering) {
  for (int64_t tile = blockIdx.x; tile < tiling.tiles(); tile += gridDim.x) {
    Place place = tiling.place(job.dims, tile);
    int64_t page = 0;
    for_page(job.dims, place.page, [&](int d, int64_t i) {
      const int64_t at = position(job.lists[d], i);
      page += at * job.whole.stride[d];
      if (at < 0)
        place.count = 0;
    });
    const auto stride = [&](int d) { return job.part.stride[d]; };
    for (Run part = run_at(place, job.dims, stride); part.count > 0; part.drop_batch()) {
      select_batch(job, static_cast<T *>(job.whole.data) + page, place, part, scattering);
      place.row += int64_t{batch_size} * place.row_step;
      place.col += int64_t{batch_size} * place.col_step;
    }
  }
}

gla_status select(gla_selection job, bool scattering) {
  const Tiling tiling(Layout(job), 4 * batch_size);
  return with_carrier(job.whole.type, [&](auto zero) {
    return launch(select_kernel<decltype(zero)>, tiling.grid(), job, tiling, scattering);
  });
}

// Each thread of the next two kernels takes this many entries of a mask.
constexpr int stretch_length = 16;

GLA_DEVICE int64_t stretch_end(int64_t stretch, int64_t count) {
  const int64_t end = (stretch + 1) * stretch_length;
  return end < count ? end : count;
}

__global__ void count_stretches(int64_t *counts, const bool *mask, int64_t count) {
  for (int64_t stretch = thread_in_grid(); stretch * stretch_length < count;
       stretch += threads_in_grid()) {
    int found = 0;
    for (int64_t i = stretch * stretch_length; i < stretch_end(stretch, count); ++i)
      found += mask[i] ? 1 : 0;
    counts[stretch] = found;
  }
}

__global__ void list_stretches(double *positions, const int64_t *starts, const bool *mask,
                               int64_t count) {
  for (int64_t stretch = thread_in_grid(); stretch * stretch_length < count;
       stretch += threads_in_grid()) {
    int64_t next = starts[stretch];
    for (int64_t i = stretch * stretch_length; i < stretch_end(stretch, count); ++i)
      if (mask[i])
        positions[next++] = static_cast<double>(i + 1);
  }
}

} // namespace

gla_status gather(const gla_selection *selection) {
  return select(*selection, false);
}

gla_status scatter(const gla_selection *selection) {
  return select(*selection, true);
}

gla_status find(double *positions, const bool *mask, int64_t count) {
  const int64_t stretches = ceil_div(count, stretch_length);
  Scratch<int64_t> starts;
  GLA_TRY(starts.allocate(stretches));
  GLA_TRY(launch(count_stretches, item_grid(stretches), starts.get(), mask, count));
  GLA_TRY(exclusive_scan(starts.get(), starts.get(), stretches));
  return launch(list_stretches, item_grid(stretches), positions, starts.get(), mask, count);
}

} // namespace gla::array
