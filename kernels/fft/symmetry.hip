// SPDX-License-Identifier: GPL-3.0-or-later
// Finding the symmetries of data, and making its transform keep them exactly.
#include "common/scalar.hpp"
#include "fft/entries.hpp"
#include "runtime/launch_and_read.hpp"

namespace gla::fft {
namespace {

// Numbers the entries at positions 0 to n / 2 of the first length. With their mirror images they
// make up the array.
class Half {
public:
  struct Pair {
    int64_t entry, image;
    bool is_repeat; // the image is in the half too, and comes first
  };

  Half(const gla_fft_layout &layout, int64_t entries)
      : layout_(layout), kept_(layout.lengths.size[0] / 2 + 1),
        count_(entries / layout.lengths.size[0] * kept_) {}

  GLA_INLINE int64_t count() const { return count_; }

  GLA_DEVICE Pair operator[](int64_t number) const {
    const int64_t inner = layout_.inner;
    const int64_t first_length = layout_.lengths.size[0];
    const int64_t offset = inner == 1 ? 0 : take_digit(&number, inner);
    const int64_t k = take_digit(&number, kept_);
    int64_t stride = inner * first_length;
    const int64_t entry = offset + k * inner + number * stride;
    int64_t image = offset + mirrored(k, first_length) * inner;
    for (int d = 1; d < layout_.lengths.rank; ++d) {
      const int64_t length = layout_.lengths.size[d];
      image += mirrored(take_digit(&number, length), length) * stride;
      stride *= length;
    }
    image += number * stride;
    return {entry, image, k == mirrored(k, first_length) && image < entry};
  }

private:
  static GLA_DEVICE int64_t mirrored(int64_t k, int64_t length) { return k == 0 ? 0 : length - k; }

  // A division of 64 bits would cost more than moving the entry.
  static GLA_DEVICE int64_t take_digit(int64_t *number, int64_t base) {
    const int64_t quotient = (*number | base) >> 32 == 0
                                 ? static_cast<uint32_t>(*number) / static_cast<uint32_t>(base)
                                 : *number / base;
    const int64_t digit = *number - quotient * base;
    *number = quotient;
    return digit;
  }

  gla_fft_layout layout_;
  int64_t kept_, count_;
};

// Most data has no symmetry, which each thread learns from its first pair.
template <typename T>
__global__ void survey_kernel(unsigned *findings, const T *data, Half half) {
  constexpr unsigned possible = GLA_FFT_NOT_SYMMETRIC | (is_complex<T> ? GLA_FFT_NOT_REAL : 0);
  unsigned found = 0;
  for (int64_t i = thread_in_grid(); i < half.count() && found != possible;
       i += threads_in_grid()) {
    const Half::Pair pair = half[i];
    const T x = data[pair.entry], y = data[pair.image];
    if (imag_part(x) != 0 || imag_part(y) != 0)
      found |= GLA_FFT_NOT_REAL;
    if (real_part(x) != real_part(y) || imag_part(x) != -imag_part(y))
      found |= GLA_FFT_NOT_SYMMETRIC;
  }
  set_bits(findings, found & ~*static_cast<volatile unsigned *>(findings));
}

template <typename R>
__global__ void finish_kernel(Complex<R> *data, int64_t entries, Half half, gla_fft_finish finish) {
  const bool was_real = !(*finish.findings & GLA_FFT_NOT_REAL);
  const bool was_symmetric = !(*finish.findings & GLA_FFT_NOT_SYMMETRIC);
  const auto divisor = static_cast<R>(finish.divisor);
  const bool changes_entries = was_symmetric || divisor != 1 || finish.conjugate;
  if (!was_real && !changes_entries)
    return;
  const auto finished = [&](Complex<R> x) {
    if (divisor != 1)
      x = {x.re / divisor, x.im / divisor};
    return was_symmetric ? Complex<R>{x.re, 0} : conjugate_if(finish.conjugate, x);
  };
  if (!was_real) {
    for (int64_t i = thread_in_grid(); i < entries; i += threads_in_grid())
      data[i] = finished(data[i]);
    return;
  }
  for (int64_t i = thread_in_grid(); i < half.count(); i += threads_in_grid()) {
    const Half::Pair pair = half[i];
    if (pair.is_repeat)
      continue;
    const Complex<R> x = finished(data[pair.entry]);
    if (changes_entries)
      data[pair.entry] = x;
    // A zero imaginary part stays +0, so that the angle of a negative entry is pi.
    data[pair.image] = {x.re, pair.image == pair.entry ? 0 : 0 - x.im};
  }
}

} // namespace

gla_status survey(unsigned *findings, const gla_dense *data, const gla_fft_layout *layout) {
  const Half half(*layout, data->rows);
  GLA_TRY(memory_ops.clear(findings, sizeof *findings));
  return with_float_type(data->type, [&](auto zero) {
    return launch(survey_kernel<decltype(zero)>, capped_grid(item_grid(half.count())), findings,
                  data->data, half);
  });
}

gla_status finish(const gla_dense *transform, const gla_fft_layout *layout,
                  const gla_fft_finish *finish) {
  const Half half(*layout, transform->rows);
  return with_float_type(transform->type, [&](auto zero) {
    return launch(finish_kernel<Real<decltype(zero)>>, capped_grid(item_grid(half.count())),
                  transform->data, transform->rows, half, *finish);
  });
}

} // namespace gla::fft
