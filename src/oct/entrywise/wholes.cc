// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/entrywise/wholes.hpp"

#include "oct/type/backends.hpp"
#include "oct/type/corrections.hpp"
#include "oct/type/fallback.hpp"
#include "oct/type/gpu_array.hpp"

namespace gla::oct {

octave_value as_whole(const octave_value &value) {
  constexpr const char *name = "arrayfun";
  if (value.numel() == 1 || working_backend(name)->array == nullptr)
    return gather(value).full_value();
  const octave_value array = to_device(value, name);
  return is_full(array) ? array : array.full_value();
}

octave_value whole_function(const char *name, const octave_value_list &args) {
  return (has_gpu_array(args) ? apply(name, args) : call_octave(name, args, 1))(0);
}

octave_value expanded(const octave_value &array, const dim_vector &dims) {
  const dim_vector own = array.dims().redim(dims.ndims());
  if (own == dims)
    return array;
  RowVector times(dims.ndims());
  for (int d = 0; d < dims.ndims(); ++d)
    times(d) = own(d) == 1 ? static_cast<double>(dims(d)) : 1;
  return whole_function("repmat", ovl(array, times));
}

bool broadcast_into(dim_vector &dims, const dim_vector &other) {
  dims.resize(std::max(dims.ndims(), other.ndims()), 1);
  for (int d = 0; d < other.ndims(); ++d) {
    if (dims(d) == 1)
      dims(d) = other(d);
    else if (other(d) != 1 && other(d) != dims(d))
      return false;
  }
  return true;
}

octave_value selected(const octave_value &mask, const octave_value &x, const octave_value &y) {
  const auto class_of = [](const octave_value &value) {
    return is_gpu_array(value) ? as_gpu_array(value).underlying_type() : value.class_name();
  };
  if (class_of(x) != class_of(y))
    error("the branches give results of different classes");
  if (is_gpu_array(mask))
    return apply("select", ovl(mask, x, y))(0);
  if (x.islogical())
    return octave::binary_op(octave_value::op_el_or,
                             octave::binary_op(octave_value::op_el_and, mask, x),
                             octave::binary_op(octave_value::op_gt, y, mask));
  dim_vector dims = mask.dims();
  broadcast_into(dims, x.dims());
  broadcast_into(dims, y.dims());
  const auto spread = [&](const octave_value &a) { return a.numel() == 1 ? a : expanded(a, dims); };
  return whole_function("merge", ovl(expanded(mask, dims), spread(x), spread(y)));
}

} // namespace gla::oct
