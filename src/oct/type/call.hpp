// SPDX-License-Identifier: GPL-3.0-or-later
// One call from Octave into the core: operands in, statuses to errors, results out.
#pragma once

#include <vector>

#include <octave/oct.h>

#include "core/core.h"

namespace gla::oct {

// Work that is left to the host. The reason completes "NAME: not done on the GPU, because ...", and
// says what would avoid it if anything does. Its text is not copied until the fallback begins.
struct Declined {
  const char *reason;
};

// A handler returns this, which is cheap. A function that has no Answer to return throws it.
[[nodiscard]] constexpr Declined decline(const char *reason) {
  return {reason};
}

// For calls that Octave will refuse. Its error comes before the warning, so this is not shown.
constexpr const char *bad_call = "the call has no documented form";
constexpr const char *no_device_version = "it has no device version";
constexpr const char *other_class = "an argument is not double, single or logical; convert it";

// Raises the error that goes with a failure that the core has described.
[[noreturn]] void raise_failure(const char *name, gla_status status);

class Call {
public:
  // `name` starts every message, and must outlive the call.
  Call(const char *name, const gla_backend *backend);
  ~Call();
  Call(const Call &) = delete;
  Call &operator=(const Call &) = delete;

  const char *name() const { return name_; }
  gla_call *core() { return &core_; }

  // A gpuArray's matrix, or a host value borrowed without a copy. Ranges expand, integers become
  // double, N-d arrays fold. Other classes raise an error that calls the argument `role`, as "A".
  // A gpuArray's storage is not retained, so gla_begin_write can tell whether it has one owner.
  gla_matrix operand(const octave_value &value, const char *role);
  // Like operand, but integers keep their type. Only for operations that say that they take them.
  gla_matrix exact_operand(const octave_value &value, const char *role);

  // Makes the results gpuArrays, as a device operand does.
  void keep_on_device() { has_device_operand_ = true; }
  bool keeps_on_device() const { return has_device_operand_; }

  // Leaves complex results complex even if their imaginary parts are all 0, as complex () does.
  void keep_complex() { keeps_complex_ = true; }

  // Raises the error that goes with a status, or throws Declined.
  void check(gla_status status) const;
  // Like check, but false for GLA_UNSUPPORTED, which is too common on the CPU to be thrown.
  bool is_done(gla_status status) const;
  // The core's reason, after is_done has returned false.
  Declined declined() const;

  // A gpuArray if any operand was one, else a host value. Issues the core's warning, if any.
  octave_value result(gla_matrix matrix);
  octave_value result(const gla_array &array);
  octave_value result(const gla_term &term);
  octave_value result(gla_matrix matrix, const dim_vector &dims);
  // A host value, whatever the operands were.
  octave_value host_result(gla_matrix matrix, const dim_vector &dims);
  // For a call that may have no result to issue it with.
  void issue_warning();

private:
  const char *name_;
  gla_call core_;
  std::vector<octave_value> converted_; // integer operands, as doubles
  mutable const char *reason_ = "";
  bool has_device_operand_ = false;
  bool keeps_complex_ = false;
};

bool is_gpu_array(const octave_value &value);

// Whether a gpuArray can hold the value: numeric or logical data of any kind.
bool fits_gpu_array(const octave_value &value);
bool is_floating_or_logical(const octave_value &value);

// Whether it is neither sparse nor a diagonal or permutation matrix.
bool is_full(const octave_value &value);

// The triangle that matrix_type has declared or found in a full matrix, or else GLA_FULL.
gla_shape declared_shape(const octave_value &value);

// A gpuArray's value, downloaded without a warning; a host value unchanged.
octave_value gather(const octave_value &value);

// The value as a gpuArray. `name` starts the message if that fails.
octave_value to_device(const octave_value &value, const char *name);

} // namespace gla::oct
