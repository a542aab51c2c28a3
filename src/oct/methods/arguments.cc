// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/methods/arguments.hpp"

#include <cmath>

#include "oct/type/gpu_array.hpp"

namespace gla::oct {
namespace {

constexpr const char *too_many_dims = "there are too many dimensions; merge some with reshape";

int64_t integer_from(double value, int64_t least) {
  constexpr double largest_exact = 0x1p53;
  if (value != std::rint(value) || value < static_cast<double>(least) || value > largest_exact)
    throw decline("a size, count or subscript is fractional or out of range");
  return static_cast<int64_t>(value);
}

bool is_real_number_array(const octave_value &value) {
  return value.isnumeric() && !value.iscomplex() && !value.issparse();
}

gla_array with_dims_of(const octave_value &value, const gla_matrix &matrix) {
  const dim_vector dims = value.dims();
  if (dims.ndims() > GLA_MAX_RANK)
    throw decline(too_many_dims);
  gla_array array = {matrix, {static_cast<int>(dims.ndims()), {}}};
  for (int d = 0; d < array.dims.rank; ++d)
    array.dims.size[d] = dims(d);
  return array;
}

} // namespace

gla_matrix matrix_operand(Call &call, const octave_value &value) {
  if (!is_floating_or_logical(value))
    throw decline(other_class);
  return call.operand(value, "X");
}

gla_matrix two_dimensional(Call &call, const octave_value &value) {
  if (value.ndims() > 2)
    throw decline("an operand has more than two dimensions; reshape it");
  return matrix_operand(call, value);
}

gla_array array_operand(Call &call, const octave_value &value) {
  return with_dims_of(value, matrix_operand(call, value));
}

// The CPU back end's own entries never see an integer type.
gla_array exact_operand(Call &call, const octave_value &value) {
  return value.isinteger() && call.core()->backend->array != nullptr
             ? with_dims_of(value, call.exact_operand(value, "X"))
             : array_operand(call, value);
}

gla_term term_operand(Call &call, const octave_value &value) {
  if (is_gpu_array(value) && as_gpu_array(value).is_pending()) {
    call.keep_on_device();
    if (const gla_term term = as_gpu_array(value).term(call); term.pending != nullptr)
      return term;
  }
  return {exact_operand(call, value), nullptr};
}

gla_array index_operand(Call &call, const octave_value &value) {
  return value.isinteger() ? with_dims_of(value, call.operand(value, "X"))
                           : array_operand(call, value);
}

std::vector<gla_array> array_operands(Call &call, Arguments args, OperandReader read) {
  std::vector<gla_array> arrays(args.length());
  for (int i = 0; i < args.length(); ++i)
    arrays[i] = read(call, args(i));
  return arrays;
}

Answer mapped(Call &call, gla_function function, const octave_value &x, const octave_value *y) {
  const gla_term first = term_operand(call, x);
  if (y == nullptr)
    return answer(call, gla_defer_map, function, &first, nullptr);
  const gla_term second = term_operand(call, *y);
  return answer(call, gla_defer_map, function, &first, &second);
}

int64_t integer_argument(const octave_value &value, int64_t least) {
  if (!is_real_number_array(value) || value.numel() != 1)
    throw decline("a size, count or dimension is not one real number");
  return integer_from(gather(value).double_value(), least);
}

int dim_argument(Arguments args, int at) {
  const int64_t dim =
      at < args.length() ? integer_argument(args(at), 1) - 1 : int64_t{GLA_FIRST_LONG_DIM};
  if (dim >= INT16_MAX)
    throw decline(too_many_dims);
  return static_cast<int>(dim);
}

int64_t diagonal_argument(Arguments args) {
  return args.length() == 1 ? 0 : integer_argument(args(1), -(int64_t{1} << 53));
}

gla_dims size_arguments(Arguments args, bool allow_unknown) {
  const bool as_vector = args.length() == 1 && args(0).numel() > 1;
  const octave_idx_type rank = as_vector ? args(0).numel() : args.length();
  if (rank > GLA_MAX_RANK ||
      (as_vector && !(is_real_number_array(args(0)) && args(0).dims().isvector())))
    throw decline(rank > GLA_MAX_RANK ? too_many_dims : "the size is not a real vector");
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

gla_dims integer_list(const octave_value &value) {
  if (!is_real_number_array(value) || !value.dims().isvector() || value.isempty() ||
      value.numel() > GLA_MAX_RANK)
    throw decline("a list of integers is empty, too long or not a real vector");
  const NDArray numbers = gather(value).array_value();
  gla_dims list = {static_cast<int>(numbers.numel()), {}};
  for (int d = 0; d < list.rank; ++d)
    list.size[d] = integer_from(numbers(d), -(int64_t{1} << 53));
  return list;
}

} // namespace gla::oct
