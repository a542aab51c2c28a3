// SPDX-License-Identifier: GPL-3.0-or-later
// The sizes and classes of transforms.
#include "core/fft/fft.h"

#include "core/array/parts.h"
#include "core/fft/transform.h"

static bool has_zero(const gla_dims *dims, int end) {
  for (int d = 0; d < end; ++d) {
    if (dims->size[d] == 0)
      return true;
  }
  return false;
}

// Cuts x to `dims`, which has its rank, or pads it with zeros.
static gla_status resize(gla_call *call, gla_array *out, gla_array x, gla_type type,
                         gla_dims dims) {
  gla_dims common = dims;
  for (int d = 0; d < dims.rank; ++d)
    common.size[d] = gla_min(dims.size[d], x.dims.size[d]);
  GLA_TRY(gla_same_dims(&common, &dims) ? gla_new_array(call, out, type, dims)
                                        : gla_fill(call, out, type, dims, 0));
  if (has_zero(&common, common.rank))
    return GLA_OK;
  GLA_TRY(gla_make_dense(call, &x.matrix));
  return gla_copy_strided(call, common, gla_strided_view(*out), gla_strided_view(x));
}

// The layout of a transform along dimensions `first` up to `end`, less those of length 1.
static gla_fft_layout layout_of(const gla_dims *dims, int first, int end) {
  gla_fft_layout layout = {.inner = gla_span(dims, 0, first),
                           .outer = gla_span(dims, end, dims->rank)};
  for (int d = first; d < end; ++d) {
    if (dims->size[d] > 1)
      layout.lengths.size[layout.lengths.rank++] = dims->size[d];
  }
  return layout;
}

static gla_status transform(gla_call *call, gla_array *out, gla_fft_direction direction,
                            gla_array x, gla_dims dims, int first, int end) {
  const bool is_single = gla_is_single(x.matrix.type);
  if (gla_is_empty(x.matrix) || has_zero(&dims, dims.rank)) // some of these hang Octave 7
    return gla_fill(call, out, gla_float_type(is_single, false), dims, 0);
  if (!call->backend->fft)
    return GLA_FALL_BACK("the back end has no transforms");
  const gla_fft_layout layout = layout_of(&dims, first, end);
  if (layout.lengths.rank == 0)
    return resize(call, out, x, gla_common_type(x.matrix.type, x.matrix.type), dims);
  GLA_TRY(call->backend->fft->open());

  const gla_storage *given = x.matrix.storage;
  if (given->facts.surveyed) // then narrowing needs no wait, and may halve the work
    GLA_TRY(gla_narrow(call, &x.matrix));
  const gla_type type = gla_common_type(x.matrix.type, x.matrix.type);
  const bool must_copy = !gla_same_dims(&x.dims, &dims) || x.matrix.type != type;
  if (must_copy)
    GLA_TRY(resize(call, &x, x, type, dims));
  GLA_TRY(gla_make_dense(call, &x.matrix));
  GLA_TRY(gla_make_plain(call, &x.matrix));

  if (must_copy && gla_is_complex(type))
    *out = x;
  else
    GLA_TRY(gla_new_array(call, out, gla_float_type(is_single, true), dims));
  return gla_transform(call, gla_values_view(out->matrix), gla_values_view(x.matrix), layout,
                       direction);
}

static gla_dims with_length(gla_dims dims, int dim, int64_t length) {
  if (length != GLA_OWN_LENGTH)
    dims.size[dim] = length;
  return dims;
}

gla_status gla_fft(gla_call *call, gla_array *out, gla_fft_direction direction, gla_array x,
                   int64_t length, int dim) {
  dim = gla_resolved_dim(&x.dims, dim);
  if (dim >= x.dims.rank)
    return GLA_FALL_BACK("DIM is beyond the dimensions of the array");
  const gla_dims dims = with_length(x.dims, dim, length);
  // The libraries are slow on real rows. The transpose of the result costs nothing.
  if (dim == 1 && dims.rank == 2 && dims.size[0] > 1 && dims.size[1] > 1 &&
      !gla_is_complex(x.matrix.type)) {
    GLA_TRY(gla_fft(call, out, direction, gla_array_of(gla_transposed(x.matrix)), length, 0));
    *out = gla_array_of(gla_transposed(out->matrix));
    return GLA_OK;
  }
  if (dims.size[dim] != 1 || has_zero(&dims, dims.rank))
    return transform(call, out, direction, x, dims, dim, dim + 1);
  // For one point Octave only indexes x, which keeps its class and kind.
  if (!call->backend->fft)
    return GLA_FALL_BACK("the back end has no transforms");
  if (x.matrix.kind != GLA_KIND_DENSE || gla_is_empty(x.matrix))
    return GLA_FALL_BACK("it takes one point of a matrix that is empty or not full");
  return resize(call, out, x, x.matrix.type, dims);
}

gla_status gla_fft2(gla_call *call, gla_array *out, gla_fft_direction direction, gla_array x,
                    int64_t rows, int64_t cols) {
  const gla_dims dims = with_length(with_length(x.dims, 0, rows), 1, cols);
  // The size of a result with no points differs between versions of Octave.
  return has_zero(&dims, 2) ? GLA_FALL_BACK("the result is empty")
                            : transform(call, out, direction, x, dims, 0, 2);
}

gla_status gla_fftn(gla_call *call, gla_array *out, gla_fft_direction direction, gla_array x,
                    gla_dims lengths) {
  return lengths.rank == x.dims.rank ? transform(call, out, direction, x, lengths, 0, lengths.rank)
                                     : GLA_FALL_BACK("there is not one length for each dimension");
}
