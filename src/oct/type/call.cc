// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/type/call.hpp"

#include <utility>

#include <octave/parse.h>

#include "oct/type/backends.hpp"
#include "oct/type/dialect.hpp"
#include "oct/type/fallback.hpp"
#include "oct/type/gpu_array.hpp"
#include "oct/type/host_values.hpp"

namespace gla::oct {
namespace {

const char *error_identifier(gla_status status) {
  switch (status) {
    case GLA_INVALID_ARGUMENT: return "gpulinalg:invalid-argument";
    case GLA_NONCONFORMANT: return "Octave:nonconformant-args";
    case GLA_NOT_TRIANGULAR: return "gpulinalg:not-triangular";
    case GLA_INVALID_PERMUTATION: return "gpulinalg:invalid-permutation";
    case GLA_OUT_OF_MEMORY: return "gpulinalg:out-of-memory";
    case GLA_TOO_LARGE: return "gpulinalg:too-large";
    default: return "gpulinalg:device";
  }
}

dim_vector dims_of(const gla_array &array) {
  dim_vector dims = dim_vector::alloc(array.dims.rank);
  for (int d = 0; d < array.dims.rank; ++d)
    dims(d) = array.dims.size[d];
  return dims;
}

bool warns_of_singularity() {
  return octave::warning_enabled("Octave:nearly-singular-matrix") != 0 ||
         octave::warning_enabled("Octave:singular-matrix") != 0;
}

// With host operands alone it is no fallback, since nothing was asked of the device.
void run_step(Call &call, const gla_host_step &step) {
  const std::string reason = gla_take_fallback_reason();
  octave_value_list inputs;
  for (const gla_matrix *a = step.inputs; a < step.inputs + step.input_count; ++a)
    inputs.append(octave_value(new GpuArray(*a, dim_vector(a->rows, a->cols))));
  const Fallback fallback(call.name(), inputs, reason.c_str());
  const octave_value_list outputs = octave::feval(
      "__host_step__", ovl(step.name).append(gather_all(call.name(), inputs)), step.output_count);
  for (int i = 0; i < step.output_count; ++i)
    step.outputs[i] = call.operand(outputs(i), "a result");
  if (step.is_fallback && call.keeps_on_device())
    fallback.report();
}

gla_status run_on_host(void *caller, const gla_host_step *step) {
  return deferring_exceptions([&] { run_step(*static_cast<Call *>(caller), *step); });
}

} // namespace

void raise_failure(const char *name, gla_status status) {
  if (status == GLA_INTERRUPTED)
    rethrow_interrupt();
  error_with_id(error_identifier(status), "%s: %s", name, gla_failure_text());
}

Call::Call(const char *name, const gla_backend *backend) : name_(name), core_() {
  core_.backend = backend;
  core_.host = host_backend();
  core_.dialect = running_dialect();
  core_.warns_of_singularity = warns_of_singularity;
  core_.run_on_host = run_on_host;
  core_.caller = this;
  gla_take_fallback_reason(); // forgets any that was left before this call
}

Call::~Call() {
  gla_call_end(&core_);
}

gla_matrix Call::operand(const octave_value &value, const char *role) {
  if (!value.isinteger())
    return exact_operand(value, role);
  converted_.push_back(is_gpu_array(value) ? apply("double", ovl(value))(0) : value.as_double());
  return exact_operand(converted_.back(), role);
}

gla_matrix Call::exact_operand(const octave_value &value, const char *role) {
  if (is_gpu_array(value)) {
    keep_on_device();
    return as_gpu_array(value).matrix(*this);
  }
  if (!fits_gpu_array(value))
    error_with_id("gpulinalg:invalid-argument", "%s: %s must be numeric or logical, not %s", name_,
                  role, value.class_name().c_str());
  return borrow(*this, value);
}

void Call::check(gla_status status) const {
  if (!is_done(status))
    throw declined();
}

// The core's reason is taken with every status, so that none from a recovered attempt is left over.
bool Call::is_done(gla_status status) const {
  reason_ = gla_take_fallback_reason();
  if (status == GLA_OK || status == GLA_UNSUPPORTED)
    return status == GLA_OK;
  if (status == GLA_OUT_OF_MEMORY && !has_device_operand_ && core_.backend != core_.host)
    throw decline("the GPU has too little free memory for it");
  raise_failure(name_, status);
}

Declined Call::declined() const {
  return decline(reason_);
}

void Call::issue_warning() {
  if (const gla_notice notice = gla_take_warning(); notice.identifier)
    warning_with_id(notice.identifier, "%s: %s", name_, notice.text);
  const gla_warning pending = std::exchange(core_.warning, GLA_NO_WARNING);
  if (pending == GLA_SINGULAR)
    warning_with_id("Octave:singular-matrix", "matrix singular to machine precision");
  else if (pending == GLA_NEARLY_SINGULAR)
    warning_with_id("Octave:nearly-singular-matrix",
                    "matrix singular to machine precision, rcond = %g", core_.rcond);
}

octave_value Call::result(gla_matrix matrix) {
  return result(matrix, dim_vector(matrix.rows, matrix.cols));
}

octave_value Call::result(const gla_array &array) {
  return result(array.matrix, dims_of(array));
}

octave_value Call::result(const gla_term &term) {
  if (term.pending == nullptr)
    return result(term.array);
  octave_value pending(new GpuArray(term, dims_of(term.array), name_));
  GpuArray::compute_forgotten();
  return pending;
}

octave_value Call::result(gla_matrix matrix, const dim_vector &dims) {
  matrix.narrowable = gla_is_complex(matrix.type) && !keeps_complex_;
  if (!has_device_operand_)
    return host_result(matrix, dims);
  check(gla_to_backend(&core_, &matrix));
  issue_warning();
  return {new GpuArray(matrix, dims)};
}

octave_value Call::host_result(gla_matrix matrix, const dim_vector &dims) {
  // Narrowing first synchronises, but can halve a download. On the host Octave's own check is
  // faster, since it stops at the first imaginary part.
  constexpr int64_t cheaper_to_download = 1024;
  if (matrix.storage->backend != core_.host && matrix.storage->count > cheaper_to_download)
    check(gla_narrow(&core_, &matrix));
  check(gla_to_host(&core_, &matrix));
  issue_warning();
  return adopt(matrix, dims);
}

bool is_gpu_array(const octave_value &value) {
  return value.type_id() == GpuArray::static_type_id();
}

bool fits_gpu_array(const octave_value &value) {
  return is_floating_or_logical(value) || value.isinteger();
}

bool is_floating_or_logical(const octave_value &value) {
  return value.isfloat() || value.islogical();
}

bool is_full(const octave_value &value) {
  return !value.issparse() && !value.is_diag_matrix() && !value.is_perm_matrix();
}

gla_shape declared_shape(const octave_value &value) {
  const bool has_type = is_floating_or_logical(value) && value.is_matrix_type() &&
                        !value.is_range() && !value.issparse();
  const int type = has_type ? value.matrix_type().type() : MatrixType::Unknown;
  return type == MatrixType::Lower ? GLA_LOWER : type == MatrixType::Upper ? GLA_UPPER : GLA_FULL;
}

octave_value gather(const octave_value &value) {
  return is_gpu_array(value) ? as_gpu_array(value).gathered("gather") : value;
}

octave_value to_device(const octave_value &value, const char *name) {
  if (is_gpu_array(value))
    return value;
  if (!fits_gpu_array(value))
    error_with_id("gpulinalg:invalid-argument", "%s: X must be numeric or logical, not %s", name,
                  value.class_name().c_str());
  Call call(name, working_backend(name));
  call.keep_on_device();
  call.keep_complex();
  octave_value uploaded = call.result(call.exact_operand(value, "X"), value.dims());
  if (declared_shape(value) != GLA_FULL)
    uploaded.matrix_type(value.matrix_type());
  return uploaded;
}

} // namespace gla::oct
