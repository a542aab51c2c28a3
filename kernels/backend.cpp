// SPDX-License-Identifier: GPL-3.0-or-later
// The table of the GPU back end.
#include "gla/backend.h"

#include "platform/api.hpp"
#include "runtime/tuning.hpp"

namespace gla {

// Not const, or hipcc would copy each table to the GPU and fail to link its host functions there.
extern gla_device_ops device_ops;
extern gla_memory_ops memory_ops;
extern gla_dense_ops dense_ops;
extern gla_pages_ops pages_ops;
extern gla_kron_ops kron_ops;
extern gla_kronop_ops kronop_ops;
extern gla_reorder_ops reorder_ops;
extern gla_sparse_ops sparse_ops;
extern gla_array_ops array_ops;
extern gla_solver_ops solver_ops;
extern gla_direct_ops direct_ops;
extern gla_fft_ops fft_ops;
extern gla_matfun_ops matfun_ops;

} // namespace gla

const gla_backend *gla_gpu_backend() {
  using namespace gla;
  static const gla_backend backend = {
      .name = platform_name,
      .narrowest_index = GLA_INDEX32,
      .tuning = [] { return &tuning().core; },
      .device = &device_ops,
      .memory = &memory_ops,
      .dense = &dense_ops,
      .pages = &pages_ops,
      .kron = &kron_ops,
      .kronop = &kronop_ops,
      .reorder = &reorder_ops,
      .sparse = &sparse_ops,
      .array = &array_ops,
      .solver = &solver_ops,
      .direct = &direct_ops,
      .fft = &fft_ops,
      .matfun = &matfun_ops,
  };
  return &backend;
}
