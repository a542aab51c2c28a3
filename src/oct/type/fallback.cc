// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/type/fallback.hpp"

#include <set>
#include <string>

#include <octave/parse.h>

#include "oct/type/backends.hpp"
#include "oct/type/gpu_array.hpp"

namespace gla::oct {
namespace {

int64_t fallbacks = 0;

bool has_gpu_array_of(octave_idx_type least_entries, const octave_value_list &values) {
  for (octave_idx_type i = 0; i < values.length(); ++i) {
    if (is_gpu_array(values(i)) && !values(i).isempty() &&
        (least_entries < 2 || !as_gpu_array(values(i)).is_one_by_one()))
      return true;
  }
  return false;
}

// Moving scalars is no fallback, and neither is asking Octave what it makes of empty arrays.
bool moved_a_matrix(const octave_value_list &args, const octave_value_list &answer) {
  return has_gpu_array_of(2, args) || (has_gpu_array_of(1, args) && has_gpu_array_of(2, answer));
}

// Some of Octave's sparse operations leave zeros stored.
octave_value put_back_sparse(const char *name, const octave_value &value) {
  Call call(name, working_backend(name));
  call.keep_on_device();
  gla_matrix a = call.operand(value, "X");
  call.check(gla_drop_zeros(call.core(), &a));
  return call.result(a);
}

octave_value transposed(const octave_value &a) {
  return octave::unary_op(octave_value::op_transpose, a);
}

octave_value_list call_octave(const std::string &name, const octave_value_list &args, int nargout) {
  // Octave 7 writes past the end of a quotient by a tall diagonal matrix, but not of its transpose.
  if (name == "mrdivide" && args(1).is_diag_matrix() && args(1).rows() > args(1).columns() &&
      args(0).ndims() == 2 && args(0).columns() == args(1).columns())
    return transposed(
        octave::binary_op(octave_value::op_ldiv, transposed(args(1)), transposed(args(0))));
  if (name != "index")
    return octave::feval(name, args, nargout);
  octave_value array = args(0);
  return ovl(array.index_op(args.slice(1, args.length() - 1)));
}

} // namespace

bool has_gpu_array(const octave_value_list &values) {
  for (octave_idx_type i = 0; i < values.length(); ++i) {
    if (is_gpu_array(values(i)))
      return true;
  }
  return false;
}

octave_value_list gather_all(const char *name, const octave_value_list &values) {
  octave_value_list gathered = values;
  for (octave_idx_type i = 0; i < values.length(); ++i) {
    if (is_gpu_array(values(i)))
      gathered(i) = as_gpu_array(values(i)).gathered(name);
  }
  return gathered;
}

octave_value_list put_back(const char *name, const octave_value_list &values) {
  octave_value_list put = values;
  for (octave_idx_type i = 0; i < values.length(); ++i) {
    if (values(i).issparse())
      put(i) = put_back_sparse(name, values(i));
    else if (fits_gpu_array(values(i)))
      put(i) = to_device(values(i), name);
  }
  return put;
}

int64_t fallback_count() {
  return fallbacks;
}

void warn_of_fallback(const char *name) {
  static std::set<std::string> warned;
  constexpr const char *id = "gpulinalg:host-fallback";
  constexpr int disabled = 0;
  constexpr int made_an_error = 2;
  const std::string reason = gla_take_fallback_reason();
  ++fallbacks;
  if (working_backend(name) == host_backend())
    return;
  const int state = octave::warning_enabled(id);
  if (state == made_an_error || (state != disabled && warned.insert(name).second))
    warning_with_id(id, "%s: not done on the GPU%s%s; computing on the host", name,
                    reason.empty() ? " for these operands" : ", because ", reason.c_str());
}

octave_value_list apply_on_host(const char *name, const octave_value_list &args, int nargout,
                                Results results) {
  octave_value_list answer = call_octave(name, gather_all(name, args), nargout);
  if (results == Results::on_device && has_gpu_array(args))
    answer = put_back(name, answer);
  // Warning last leaves it to Octave to report bad arguments.
  if (moved_a_matrix(args, answer))
    warn_of_fallback(name);
  else
    ++fallbacks;
  return answer;
}

} // namespace gla::oct
