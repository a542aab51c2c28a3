// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/fallback.hpp"

#include <set>
#include <string>

#include <octave/parse.h>

#include "oct/backends.hpp"
#include "oct/gpu_array.hpp"

namespace gla::oct {
namespace {

// Moving scalars is no fallback.
bool has_device_matrix(const octave_value_list &values) {
  for (octave_idx_type i = 0; i < values.length(); ++i) {
    if (is_gpu_array(values(i)) && !values(i).isempty() && !as_gpu_array(values(i)).is_one_by_one())
      return true;
  }
  return false;
}

// Some of Octave's sparse operations leave zeros stored.
octave_value put_back_sparse(const char *name, const octave_value &value) {
  Call call(name, working_backend(name));
  call.keep_on_device();
  gla_matrix a = call.operand(value, "X");
  call.check(gla_drop_zeros(call.core(), &a));
  return call.result(a);
}

octave_value_list call_octave(const std::string &name, const octave_value_list &args, int nargout) {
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

void warn_of_fallback(const char *name) {
  static std::set<std::string> warned;
  constexpr const char *id = "gpulinalg:host-fallback";
  constexpr int disabled = 0;
  constexpr int made_an_error = 2;
  if (working_backend(name) == host_backend())
    return;
  const int state = octave::warning_enabled(id);
  if (state == made_an_error || (state != disabled && warned.insert(name).second))
    warning_with_id(id, "%s: not done on the GPU for these operands; computing on the host", name);
}

octave_value_list apply_on_host(const char *name, const octave_value_list &args, int nargout,
                                Results results) {
  octave_value_list answer = call_octave(name, gather_all(name, args), nargout);
  if (results == Results::on_device && has_gpu_array(args))
    answer = put_back(name, answer);
  // Warning last leaves it to Octave to report bad arguments.
  if (has_device_matrix(args) || has_device_matrix(answer))
    warn_of_fallback(name);
  return answer;
}

} // namespace gla::oct
