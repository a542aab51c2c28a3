// SPDX-License-Identifier: GPL-3.0-or-later
// Making gpuArrays from sizes and diagonals.
#include "oct/methods/arguments.hpp"

#include <octave/parse.h>

#include "oct/type/fallback.hpp"
#include "oct/type/gpu_array.hpp"

namespace gla::oct {
namespace {

// The arguments before "like", G.
std::optional<octave_value_list> sizes_before_like(Arguments args) {
  const octave_idx_type count = args.length() - 2;
  if (count < 0 || !is_word(args(count), "like") || !is_gpu_array(args(count + 1)))
    return {};
  return args.slice(0, count);
}

template <int value>
Answer filled_like_case(Call &call, Arguments args, int /*nargout*/) {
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
  return answer(call, gla_fill, type, size_arguments(*sizes), value);
}

// Octave's own eye has no "like", and its result takes only O(n) to upload.
Answer eye_like_case(Call &call, Arguments args, int /*nargout*/) {
  const auto sizes = sizes_before_like(args);
  if (!sizes)
    return {};
  const GpuArray &like = as_gpu_array(args(args.length() - 1));
  const octave_value_list identity =
      octave::feval("eye", gather_all(call.name(), *sizes).append(like.underlying_type()), 1);
  return put_back(call.name(), like.issparse() ? octave::feval("sparse", identity, 1) : identity);
}

// Building from columns is quick on the host, and the columns are small beside the result.
Answer from_diagonals(Call &call, Arguments args, int nargout) {
  if (args.length() != 4 || nargout > 1)
    return {};
  return put_back(call.name(), octave::feval("spdiags", gather_all(call.name(), args), 1));
}

const Methods creation = {
    {"eye", eye_like_case,
     "With \"like\", G it has the underlying type of G, and is sparse if G is."},
    {"ones", filled_like_case<1>, "With \"like\", G it has the underlying type of G."},
    {"spdiags", from_diagonals, "The matrix is put together on the host, without a warning."},
    {"zeros", filled_like_case<0>, "With \"like\", G it has the underlying type of G."},
};

} // namespace
} // namespace gla::oct
