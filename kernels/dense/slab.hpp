// SPDX-License-Identifier: GPL-3.0-or-later
// Bringing a piece of an operand from global memory, through registers, into shared memory.
//
// Strides, edges, triangles and conjugation are all settled on the way, so that the
// arithmetic sees one layout, and one kernel serves every case at any alignment.
#pragma once

#include "common/view.hpp"
#include "dense/interval.hpp"
#include "dense/window.hpp"
#include "gla/dense.h"
#include "platform/async_copy.hpp"

namespace gla {

template <typename T>
constexpr int parts = is_complex<T> ? 2 : 1;

// Width x Depth entries (i, k) in shared memory, i running fastest, real parts before imaginary.
template <typename Wide, int Width, int Depth>
class Slab {
public:
  using Number = Real<Wide>;
  static constexpr int numbers = parts<Wide> * Width * Depth;
  static constexpr int bytes = numbers * sizeof(Number);

  GLA_DEVICE explicit Slab(Number *data) : data_(data) {}

  // (i, k) is moved by (di, dk), multiples of 16 and 8, which a compiler can fold into the address.
  GLA_DEVICE Number *address(int i, int k, int di = 0, int dk = 0) const {
    return data_ + offset(i, k) + dk * Width + di;
  }

  // The entries from (di, dk) on.
  GLA_DEVICE Slab shifted(int di, int dk) const { return Slab(address(0, 0, di, dk)); }

  GLA_DEVICE void set(int i, int k, Wide x, int di = 0, int dk = 0) const {
    Number *at = address(i, k, di, dk);
    *at = real_part(x);
    if constexpr (is_complex<Wide>)
      at[Width * Depth] = x.im;
  }

  GLA_DEVICE Wide get(int i, int k) const {
    const Number *at = address(i, k);
    if constexpr (is_complex<Wide>)
      return {*at, at[Width * Depth]};
    else
      return *at;
  }

  // One part of the entries from i on: one, or from an even i an even count, two in each access.
  template <int Count>
  GLA_DEVICE void get_run(Number (&run)[Count], int part, int i, int k, int di, int dk) const {
    if constexpr (Count == 1) {
      run[0] = *address(i, k, di, part * Depth + dk);
    } else {
#pragma unroll
      for (int next = 0; next < Count; next += 2) {
        const Number *at = address(i + next, k, di, part * Depth + dk);
        const Complex<Number> both = *reinterpret_cast<const Complex<Number> *>(at);
        run[next] = both.re;
        run[next + 1] = both.im;
      }
    }
  }

private:
  // Pairs are shuffled within runs of 16, so that neither writing along k nor the micro-kernel's
  // reads have bank conflicts. Padding would do the same, but not within 64 KiB.
  static GLA_DEVICE int offset(int i, int k) {
    return k * Width + (i ^ ((k & 3) << 2 | (k & 4) >> 1));
  }

  Number *data_;
};

// A block's threads carry the slabs of a view with entries (i, k) that begin at `first_i`. Its
// elements T become Wide, which is T in the micro-kernel's precision.
template <typename T, typename Wide, int Width, int Depth, int Threads>
class SlabLoader {
public:
  // The threads cover this patch at once, lying along whichever direction is contiguous.
  static constexpr int patch_depth = 8;
  static constexpr int patch_width = Threads / patch_depth;
  static constexpr int across = Width / patch_width;
  static constexpr int along = Depth / patch_depth;
  static_assert(patch_width % 16 == 0 && across * patch_width == Width && Depth % patch_depth == 0);

  GLA_DEVICE SlabLoader(const Dense<T> &view, int64_t first_i) : view_(view), first_i_(first_i) {
    const int thread = static_cast<int>(threadIdx.x);
    const bool i_is_contiguous = view.row_stride == 1 || view.row_stride == -1;
    i_ = i_is_contiguous ? thread % patch_width : thread / patch_depth;
    k_ = i_is_contiguous ? thread / patch_width : thread % patch_depth;
    rows_left_ = static_cast<int>(view.rows - first_i < Width ? view.rows - first_i : Width) - i_;
  }

  GLA_DEVICE int i() const { return i_; }
  GLA_DEVICE int k() const { return k_; }

  // The first_k of the slabs that meet no diagonal, and no edge that begin_next_move would miss.
  GLA_DEVICE Interval interior_slabs() const {
    Interval interior = {
        0, checks_last_row || first_i_ + Width <= view_.rows ? view_.cols - Depth + 1 : 0};
    if (view_.shape & GLA_UPPER)
      interior.first = first_i_ + Width;
    if (view_.shape & GLA_LOWER)
      interior = interior & Interval{0, first_i_ - Depth + 1};
    return interior;
  }

  // Starts the loads of a slab into registers. Nothing waits for them until the values are used.
  GLA_DEVICE void fetch(int64_t first_k) {
    for_each_masked(first_k, [&](T &value, bool stored, int di, int dk) {
      value = stored ? *entry(di, dk) : T{};
    });
  }

  // Calls visit (value, di, dk) for this thread's entries (i () + di, k () + dk).
  template <typename Visit>
  GLA_DEVICE void visit(Visit visit) {
    for_each([&](T &value, int di, int dk) {
      visit(convert<Wide>(conjugate_if(view_.conjugate, value)), di, dk);
    });
  }

  GLA_DEVICE void store(Slab<Wide, Width, Depth> slab) {
    visit([&](Wide value, int di, int dk) { slab.set(i_, k_, value, di, dk); });
  }

  // begin_move and end_move bring a slab to shared memory, bypassing the registers if the card and
  // the type allow.
  GLA_DEVICE void begin_move(Slab<Wide, Width, Depth> slab, int64_t first_k) {
    for_each_masked(
        first_k, [&](T &value, bool stored, int di, int dk) { move(slab, value, stored, di, dk); });
  }

  // A cheaper begin_move for the slab after the last one moved, which must be in interior_slabs ().
  GLA_DEVICE void begin_next_move(Slab<Wide, Width, Depth> slab) {
    corner_ += Depth * view_.col_stride;
    for_each([&](T &value, int di, int dk) {
      move(slab, value, !checks_last_row || di < rows_left_, di, dk);
    });
  }

  // For a loader that goes through k in order from 0: begin_next_move if it may, else begin_move.
  GLA_DEVICE void begin_move_in_turn(Slab<Wide, Width, Depth> slab, int64_t first_k) {
    if (first_k > 0 && interior_slabs().contains(first_k))
      begin_next_move(slab);
    else
      begin_move(slab, first_k);
  }

  GLA_DEVICE void end_move(Slab<Wide, Width, Depth> slab) {
    if constexpr (copies_async)
      end_async_copies();
    else
      store(slab);
  }

  // A unit diagonal is moved as it is stored, and then overwritten.
  GLA_DEVICE void place_ones(Slab<Wide, Width, Depth> slab, int64_t first_k) {
    if (!view_.unit)
      return;
    const Window window(view_, first_i_ + i_, first_k + k_);
    for_each([&](T & /*unused*/, int di, int dk) {
      if (window.exists(di, dk) && window.on_diagonal(di, dk))
        slab.set(i_, k_, convert<Wide>(1), di, dk);
    });
  }

  // Writes a slab back to the view, as far as the view and its shape go.
  GLA_DEVICE void unload(Slab<Wide, Width, Depth> slab, int64_t first_k) {
    seek(first_k);
    const Window window(view_, first_i_ + i_, first_k + k_);
    for_each([&](T & /*unused*/, int di, int dk) {
      if (window.exists(di, dk) && window.in_shape(di, dk))
        *entry(di, dk) = convert<T>(slab.shifted(di, dk).get(i_, k_));
    });
  }

private:
  // Narrow tiles serve thin matrices, where most of them meet the edge.
  static constexpr bool checks_last_row = Width <= GLA_TILE_ORDER;
  static constexpr bool copies_async = has_async_copy && std::is_same_v<T, Real<Wide>>;

  GLA_DEVICE void seek(int64_t first_k) { corner_ = &view_.at(first_i_ + i_, first_k + k_); }

  GLA_DEVICE T *entry(int di, int dk) const {
    return corner_ + (di * view_.row_stride + dk * view_.col_stride);
  }

  GLA_DEVICE void move(Slab<Wide, Width, Depth> slab, T &value, bool stored, int di, int dk) const {
    if constexpr (copies_async)
      begin_async_copy(slab.address(i_, k_, di, dk), entry(di, dk), stored);
    else
      value = stored ? *entry(di, dk) : T{};
  }

  template <typename Action>
  GLA_DEVICE void for_each_masked(int64_t first_k, Action action) {
    seek(first_k);
    const Window window(view_, first_i_ + i_, first_k + k_);
    for_each([&](T &value, int di, int dk) {
      action(value, window.exists(di, dk) && window.in_shape(di, dk), di, dk);
    });
  }

  template <typename Action>
  GLA_DEVICE void for_each(Action action) {
#pragma unroll
    for (int a = 0; a < across; ++a)
#pragma unroll
      for (int b = 0; b < along; ++b)
        action(values_[a][b], a * patch_width, b * patch_depth);
  }

  const Dense<T> &view_;
  int64_t first_i_;
  T *corner_ = nullptr;
  int i_, k_, rows_left_;
  T values_[across][along];
};

} // namespace gla
