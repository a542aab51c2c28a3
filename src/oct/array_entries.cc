// SPDX-License-Identifier: GPL-3.0-or-later
// Indexing, assigning, joining and making gpuArrays that are not sparse.
#include <vector>

#include <octave/oct-string.h>
#include <octave/parse.h>

#include "oct/array_args.hpp"
#include "oct/fallback.hpp"
#include "oct/gpu_array.hpp"

namespace gla::oct {
namespace {

bool is_full_gpu_array(Call &call, const octave_value_list &args) {
  return are_array_operands(call, args, 0, 1) && is_gpu_array(args(0)) &&
         !args(0).is_diag_matrix() && !args(0).is_perm_matrix();
}

gla_subscript subscript_argument(Call &call, const octave_value &value) {
  if (value.is_magic_colon() ||
      (value.is_string() && value.numel() == 1 && value.string_value() == ":"))
    return {GLA_COLON, 0, 0, 0, {}};
  if (!value.isnumeric() && !value.islogical())
    throw Unsupported();
  if (value.issparse() && value.dims() == dim_vector(1, 1)) // Octave shapes the result differently
    throw Unsupported();
  if (!is_gpu_array(value) && value.isnumeric() && value.numel() == 1)
    return {GLA_RANGE, integer_argument(value, 1) - 1, 1, 1, {}};
  if (!value.is_range() || value.isempty())
    return {GLA_LIST, 0, 0, 0, array_operand(call, value)};
  const auto range = value.range_value();
  const int64_t first = integer_argument(range.base(), 1);
  const int64_t second = integer_argument(range.base() + range.increment(), 1);
  integer_argument(range.final_value(), 1);
  return {GLA_RANGE, first - 1, second - first, range.numel(), {}};
}

std::vector<gla_subscript> subscript_arguments(Call &call, const octave_value_list &args,
                                               int first) {
  std::vector<gla_subscript> subscripts;
  for (int i = first; i < args.length(); ++i)
    subscripts.push_back(subscript_argument(call, args(i)));
  return subscripts;
}

Answer dense_index_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  if (!is_full_gpu_array(call, args))
    return {};
  const auto subscripts = subscript_arguments(call, args, 1);
  gla_array out;
  call.check(gla_index(call.core(), &out, array_operand(call, args(0)), subscripts.data(),
                       static_cast<int>(subscripts.size())));
  return ovl(array_result(call, out));
}

Answer dense_assign_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  if (!is_full_gpu_array(call, args) || !are_array_operands(call, args, 1, 1))
    return {};
  const auto subscripts = subscript_arguments(call, args, 2);
  gla_array a = array_operand(call, args(0));
  call.check(gla_assign(call.core(), &a, array_operand(call, args(1)), subscripts.data(),
                        static_cast<int>(subscripts.size())));
  return ovl(array_result(call, a));
}

Answer dense_find_case(Call &call, const octave_value_list &args, int nargout) {
  if (!are_only_operands(call, args, 1) || nargout > 1 || args(0).isempty())
    return {};
  gla_array out;
  call.check(gla_find(call.core(), &out, array_operand(call, args(0))));
  return ovl(array_result(call, out));
}

Answer dense_reshape_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  if (!are_array_operands(call, args, 0, 1) || args.length() < 2 ||
      (args.length() == 2 && args(1).numel() < 2))
    return {};
  gla_array a = array_operand(call, args(0));
  call.check(
      gla_reshape_array(call.core(), &a, size_arguments(args.slice(1, args.length() - 1), true)));
  return ovl(array_result(call, a));
}

Answer dense_repmat_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  if (!are_array_operands(call, args, 0, 1) || args.length() < 2)
    return {};
  gla_array out;
  call.check(gla_repeat(call.core(), &out, array_operand(call, args(0)),
                        size_arguments(args.slice(1, args.length() - 1))));
  return ovl(array_result(call, out));
}

Answer dense_diag_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  if (!are_array_operands(call, args, 0, 1) || args.length() > 2)
    return {};
  const int64_t k = args.length() == 1 ? 0 : integer_argument(args(1), INT32_MIN);
  gla_array out;
  call.check(gla_diag(call.core(), &out, array_operand(call, args(0)), k));
  return ovl(array_result(call, out));
}

Answer join_arrays(Call &call, const octave_value_list &args, int dim) {
  const int count = static_cast<int>(args.length());
  if (count == 0 || !are_array_operands(call, args, 0, count))
    return {};
  std::vector<gla_array> parts(count);
  for (int i = 0; i < count; ++i)
    parts[i] = array_operand(call, args(i));
  gla_array out;
  call.check(gla_concatenate(call.core(), &out, parts.data(), count, dim));
  return ovl(array_result(call, out));
}

template <int dim>
Answer dense_join_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  return join_arrays(call, args, dim);
}

Answer dense_cat_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  return join_arrays(call, args.slice(1, args.length() - 1), dim_argument(args(0)));
}

// The arguments before "like", G.
std::optional<octave_value_list> sizes_before_like(const octave_value_list &args) {
  const octave_idx_type count = args.length() - 2;
  if (count < 0 || !args(count).is_string() || args(count).rows() != 1 ||
      !octave::string::strcmpi(args(count).string_value(), "like") ||
      !is_gpu_array(args(count + 1)))
    return {};
  return args.slice(0, count);
}

template <int value>
Answer filled_like_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  const auto sizes = sizes_before_like(args);
  if (!sizes)
    return {};
  const octave_value &model = args(args.length() - 1);
  if (model.issparse() || call.core()->backend->array == nullptr) {
    const octave_value_list on_host =
        gather_all(call.name(), *sizes).append(ovl("like", gather(model.empty_clone())));
    return put_back(call.name(), octave::feval(call.name(), on_host, 1));
  }
  const gla_type like = call.operand(model, "G").type;
  const gla_type type = like == GLA_LOGICAL ? like : gla_float_type(gla_is_single(like), false);
  gla_array out;
  call.check(gla_fill(call.core(), &out, type, size_arguments(*sizes), value));
  return ovl(array_result(call, out));
}

// Octave's own eye has no "like", and its result takes only O(n) to upload.
Answer eye_like_case(Call &call, const octave_value_list &args, int /*nargout*/) {
  const auto sizes = sizes_before_like(args);
  if (!sizes)
    return {};
  const GpuArray &like = as_gpu_array(args(args.length() - 1));
  const octave_value_list identity =
      octave::feval("eye", gather_all(call.name(), *sizes).append(like.underlying_type()), 1);
  return put_back(call.name(), like.issparse() ? octave::feval("sparse", identity, 1) : identity);
}

const Method array_entry_methods[] = {
    {"index", dense_index_case},     {"assign", dense_assign_case},   {"find", dense_find_case},
    {"reshape", dense_reshape_case}, {"repmat", dense_repmat_case},   {"diag", dense_diag_case},
    {"vertcat", dense_join_case<0>}, {"horzcat", dense_join_case<1>}, {"cat", dense_cat_case},
    {"zeros", filled_like_case<0>},  {"ones", filled_like_case<1>},   {"eye", eye_like_case},
};

} // namespace
} // namespace gla::oct
