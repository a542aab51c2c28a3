// SPDX-License-Identifier: GPL-3.0-or-later
// Forming the matrices of a pass's steps from their factors, as the step's product reads them.
#pragma once

#include "kronop/step.hpp"
#include "kronop/vectors.hpp"

namespace gla::kronop {

GLA_DEVICE Exact entry_of(const gla_piece &piece, int row, int col) {
  const int at = row * piece.row_stride + col * piece.col_stride;
  switch (piece.type) {
    case GLA_DOUBLE: return convert<Exact>(static_cast<const double *>(piece.data)[at]);
    case GLA_SINGLE: return convert<Exact>(static_cast<const float *>(piece.data)[at]);
    case GLA_COMPLEX_DOUBLE: return static_cast<const Exact *>(piece.data)[at];
    case GLA_COMPLEX_SINGLE:
      return convert<Exact>(static_cast<const Complex<float> *>(piece.data)[at]);
    default: return convert<Exact>(static_cast<const bool *>(piece.data)[at]);
  }
}

// A real factor stays real, so that an Inf in it makes no NaN.
GLA_DEVICE Exact times(Exact a, Exact b) {
  return a.im == 0 && b.im == 0 ? Exact{a.re * b.re, 0} : a * b;
}

// Takes the digit of that base out of a number, above digits that are worth `gap` together.
GLA_DEVICE int take_digit(int *number, int gap, int base) {
  const int above = *number / gap;
  *number += (above / base - above) * gap;
  return above % base;
}

// The digits that no piece takes are those of the identities.
GLA_DEVICE Exact entry_of(const gla_pass &pass, const gla_summand &summand, int row, int col) {
  Exact product = {summand.re, summand.im};
  for (int i = summand.first_piece; i < summand.first_piece + summand.pieces; ++i) {
    const gla_piece &piece = pass.piece[i];
    const int piece_row = take_digit(&row, piece.gap, piece.rows);
    const int piece_col = take_digit(&col, piece.gap, piece.cols);
    if (piece.diagonal && piece_row != piece_col)
      return {};
    product = times(product, conjugate_if(piece.conjugate, entry_of(piece, piece_row, piece_col)));
  }
  return row == col ? product : Exact{};
}

template <typename Number>
GLA_DEVICE void store_parts(void *packed, int64_t at, bool complex, Exact value) {
  if (complex)
    static_cast<Complex<Number> *>(packed)[at] = convert<Complex<Number>>(value);
  else
    static_cast<Number *>(packed)[at] = convert<Number>(value);
}

// One thread for each entry of all the steps, which follow one another.
static __global__ void pack_kernel(void *packed, gla_type type, const gla_pass pass) {
  int at = static_cast<int>(thread_in_grid());
  int number = 0;
  for (; number < pass.steps; ++number) {
    const int entries = packed_entries(pass.step[number].rows, pass.step[number].cols);
    if (at < entries)
      break;
    at -= entries;
  }
  if (number == pass.steps)
    return;
  const gla_pass_step &step = pass.step[number];
  const int col = at / panel_rows % packed_cols(step.cols);
  const int row =
      at / panel_rows / packed_cols(step.cols) * panel_rows + row_in_panel(at % panel_rows);
  Exact sum{};
  for (int i = 0; i < step.summands && row < step.rows && col < step.cols; ++i)
    sum = sum + entry_of(pass, pass.summand[step.first_summand + i], row, col);
  const bool complex = type == GLA_COMPLEX_SINGLE || type == GLA_COMPLEX_DOUBLE;
  if (type == GLA_SINGLE || type == GLA_COMPLEX_SINGLE)
    store_parts<float>(packed, thread_in_grid(), complex, sum);
  else
    store_parts<double>(packed, thread_in_grid(), complex, sum);
}

} // namespace gla::kronop
