// SPDX-License-Identifier: GPL-3.0-or-later
#include <vector>

#include "gla/faults.h"
#include "runtime/device.hpp"
#include "runtime/memory.hpp"
#include "runtime/pool.hpp"

namespace gla {
namespace {

gla_status clear(void *data, int64_t bytes) {
  GLA_TRY(check_usable());
  return check(hipMemsetAsync(data, 0, bytes, stream()));
}

gla_status copy(void *to, const void *from, int64_t bytes, hipMemcpyKind kind) {
  GLA_TRY(check_usable());
  if (gla_fault_due(GLA_FAULT_COPY))
    return GLA_FAIL(GLA_DEVICE_ERROR, "a planned fault stopped a transfer");
  GLA_TRY(check(hipMemcpyAsync(to, from, bytes, kind, stream())));
  return check(hipStreamSynchronize(stream()));
}

gla_status upload(void *to, const void *host, int64_t bytes) {
  return copy(to, host, bytes, hipMemcpyHostToDevice);
}

gla_status download(void *host, const void *from, int64_t bytes) {
  return copy(host, from, bytes, hipMemcpyDeviceToHost);
}

gla_status upload_narrowed(int32_t *to, const int64_t *host, int64_t count) {
  const std::vector<int32_t> narrow(host, host + count);
  return upload(to, narrow.data(), count * 4);
}

gla_status download_widened(int64_t *host, const int32_t *from, int64_t count) {
  std::vector<int32_t> narrow(count);
  GLA_TRY(download(narrow.data(), from, count * 4));
  std::copy(narrow.begin(), narrow.end(), host);
  return GLA_OK;
}

} // namespace

gla_memory_ops memory_ops = {pool_allocate,   pool_release,     clear,  upload, download,
                             upload_narrowed, download_widened, nullptr};

} // namespace gla
