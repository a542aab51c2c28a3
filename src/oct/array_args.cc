// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/array_args.hpp"

#include <cmath>

#include <octave/oct-string.h>

namespace gla::oct {
namespace {

int64_t integer_from(double value, int64_t least) {
  constexpr double largest_exact = 0x1p53;
  if (value != std::rint(value) || value < static_cast<double>(least) || value > largest_exact)
    throw Unsupported();
  return static_cast<int64_t>(value);
}

bool is_real_number_array(const octave_value &value) {
  return value.isnumeric() && !value.iscomplex() && !value.issparse();
}

} // namespace

bool are_array_operands(Call &call, const octave_value_list &args, int first, int count) {
  if (call.core()->backend->array == nullptr || first + count > args.length())
    return false;
  for (int i = first; i < first + count; ++i) {
    if (!fits_gpu_array(args(i)) || args(i).issparse() || args(i).ndims() > GLA_MAX_RANK)
      return false;
  }
  return true;
}

bool are_only_operands(Call &call, const octave_value_list &args, int count) {
  return args.length() == count && are_array_operands(call, args, 0, count);
}

gla_array array_operand(Call &call, const octave_value &value) {
  const dim_vector dims = value.dims();
  if (dims.ndims() > GLA_MAX_RANK)
    throw Unsupported();
  gla_array array = {call.operand(value, "X"), {static_cast<int>(dims.ndims()), {}}};
  for (int d = 0; d < array.dims.rank; ++d)
    array.dims.size[d] = dims(d);
  return array;
}

octave_value array_result(Call &call, const gla_array &array) {
  dim_vector dims = dim_vector::alloc(array.dims.rank);
  for (int d = 0; d < array.dims.rank; ++d)
    dims(d) = array.dims.size[d];
  return call.result(array.matrix, dims);
}

int64_t integer_argument(const octave_value &value, int64_t least) {
  if (!is_real_number_array(value) || value.numel() != 1)
    throw Unsupported();
  return integer_from(gather(value).double_value(), least);
}

int dim_argument(const octave_value &value) {
  const int64_t dim = integer_argument(value, 1);
  if (dim > INT16_MAX)
    throw Unsupported();
  return static_cast<int>(dim - 1);
}

gla_norm_kind norm_kind_argument(const octave_value &p) {
  if (p.is_string() && p.rows() == 1) {
    if (octave::string::strcmpi(p.string_value(), "fro"))
      return GLA_NORM_FRO;
    if (octave::string::strcmpi(p.string_value(), "inf"))
      return GLA_NORM_INF;
  } else if (p.isfloat() && p.numel() == 1 && !p.iscomplex()) {
    const double order = p.double_value();
    if (order == 1 || order == 2 || order == HUGE_VAL)
      return order == 1 ? GLA_NORM_1 : order == 2 ? GLA_NORM_2 : GLA_NORM_INF;
  }
  throw Unsupported();
}

gla_dims size_arguments(const octave_value_list &args, bool allow_unknown) {
  const bool as_vector = args.length() == 1 && args(0).numel() > 1;
  const octave_idx_type rank = as_vector ? args(0).numel() : args.length();
  if (rank > GLA_MAX_RANK ||
      (as_vector && !(is_real_number_array(args(0)) && args(0).dims().isvector())))
    throw Unsupported();
  gla_dims dims = {static_cast<int>(rank), {}};
  const NDArray vector = as_vector ? gather(args(0)).array_value() : NDArray();
  for (int d = 0; d < dims.rank; ++d) {
    if (as_vector)
      dims.size[d] = integer_from(vector(d), 0);
    else
      dims.size[d] = allow_unknown && args(d).isempty() ? -1 : integer_argument(args(d), 0);
  }
  return rank == 1 ? gla_dims{2, {dims.size[0], dims.size[0]}} : dims;
}

} // namespace gla::oct
