// SPDX-License-Identifier: GPL-3.0-or-later
// One call from Octave into the core: operands in, statuses to errors, results out.
#pragma once

#include <octave/oct.h>

#include "core/matrix.h"

namespace gla::oct {

// Thrown for GLA_UNSUPPORTED, and caught by the dispatcher, which takes the work to the host.
struct Unsupported {};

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
  // double, N-d arrays fold. Other classes are refused by name; `role` is the argument's, as "A".
  gla_matrix operand(const octave_value &value, const char *role);

  // Raises the error that goes with a status.
  void check(gla_status status) const;

  // A gpuArray if any operand was one, else a host value. Issues the core's warning, if any.
  octave_value result(gla_matrix matrix);
  octave_value result(gla_matrix matrix, const dim_vector &dims);

private:
  const char *name_;
  gla_call core_;
  bool has_device_operand_ = false;
};

bool is_gpu_array(const octave_value &value);

// A gpuArray's value, downloaded without a warning; a host value unchanged.
octave_value gather(const octave_value &value);

} // namespace gla::oct
