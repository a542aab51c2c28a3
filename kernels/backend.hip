// SPDX-License-Identifier: GPL-3.0-or-later
// The table of the GPU back end.
#include "gla/backend.h"

#include "platform/device.hpp"

namespace gla {

// Not const, or hipcc would copy each table to the GPU and fail to link its host functions there.
extern gla_device_ops device_ops;
extern gla_memory_ops memory_ops;
extern gla_dense_ops dense_ops;
extern gla_kron_ops kron_ops;
extern gla_permute_ops permute_ops;
extern gla_triangular_ops triangular_ops;
extern gla_sparse_ops sparse_ops;
extern gla_array_ops array_ops;

} // namespace gla

const gla_backend *gla_gpu_backend() {
  using namespace gla;
  static const gla_backend backend = {platform_name, GLA_INDEX32, &device_ops,  &memory_ops,
                                      &dense_ops,    &kron_ops,   &permute_ops, &triangular_ops,
                                      &sparse_ops,   &array_ops};
  return &backend;
}
