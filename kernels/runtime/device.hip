// SPDX-License-Identifier: GPL-3.0-or-later
// Counting, selecting and describing GPUs: the entries of gla_device_ops.
#include <algorithm>
#include <cstdio>

#include "gla/backend.h"
#include "platform/host.hpp"
#include "runtime/allocate.hpp"
#include "runtime/tuning.hpp"

namespace gla {
namespace {

__global__ void do_nothing() {}

gla_status count_devices(int *count) {
  *count = 0;
  GLA_TRY(check_usable());
  GLA_TRY(prepare_runtime());
  GLA_TRY(check(hipGetDeviceCount(count)));
  return *count > 0 ? GLA_OK : GLA_FAIL(GLA_DEVICE_ERROR, "no GPU is present");
}

// Asking about a kernel loads the binary's code for the current card, without running any.
gla_status check_code_exists(const hipDeviceProp_t &card) {
  hipFuncAttributes attributes;
  const hipError_t error =
      hipFuncGetAttributes(&attributes, reinterpret_cast<const void *>(do_nothing));
  if (!means_no_code(error))
    return check(error);
  (void)hipGetLastError();
  return GLA_FAIL(GLA_DEVICE_ERROR,
                  "this build has no code for the %s (%s); install the package again with "
                  "GPULINALG_ARCH=%s",
                  card.name, hipGetErrorString(error), architecture_of(card).c_str());
}

gla_status open_device(int index, hipDeviceProp_t *properties, hipStream_t (&opened)[2]) {
  GLA_TRY(check(hipGetDeviceProperties(properties, index)));
  if (!has_enough_shared_memory(*properties))
    return GLA_FAIL(GLA_DEVICE_ERROR,
                    "the %s is too old; the package needs compute capability 7.0 or later",
                    properties->name);
  GLA_TRY(check(hipSetDevice(index)));
  GLA_TRY(check_code_exists(*properties));
  // Blocking streams, which synchronise with the null stream, because rocSPARSE uses that one.
  for (hipStream_t &each : opened)
    GLA_TRY(check(hipStreamCreate(&each)));
  return choose_tuning(*properties);
}

gla_status select_device(int index) {
  GLA_TRY(check_usable());
  if (index == device_index() && index >= 0)
    return GLA_OK;
  int count = 0;
  GLA_TRY(count_devices(&count));
  if (index < 0 || index >= count)
    return GLA_FAIL(GLA_INVALID_ARGUMENT, "there is no device %d; the last one is %d", index + 1,
                    count);
  const bool switching = device_index() >= 0;
  if (switching)
    GLA_TRY(wait_for_stream());

  hipDeviceProp_t properties;
  hipStream_t opened[2] = {};
  const gla_status status = open_device(index, &properties, opened);
  if (status != GLA_OK) {
    if (switching)
      ignore(hipSetDevice(device_index()));
    return status;
  }
  if (switching) {
    trim_pool();
    ignore(hipStreamDestroy(stream()));
    ignore(hipStreamDestroy(side_stream()));
  }
  set_current_card(index, properties, opened[0], opened[1]);
  return GLA_OK;
}

// CUDA 12.4 is 12040, and HIP 6.2 is 602 followed by five digits.
double as_decimal(int version) {
  const int digits = version / (version >= 1000000 ? 100000 : 10);
  const int major = digits / 100, minor = digits % 100;
  return major + minor / (minor < 10 ? 10.0 : 100.0);
}

gla_status describe(gla_device_info *info) {
  GLA_TRY(check_usable());
  (void)std::snprintf(info->name, sizeof info->name, "%s", current_card().name);
  (void)std::snprintf(info->capability, sizeof info->capability, "%s",
                      capability_of(current_card()).c_str());
  int toolkit = 0, driver = 0;
  GLA_TRY(check(hipRuntimeGetVersion(&toolkit)));
  GLA_TRY(check(hipDriverGetVersion(&driver)));
  info->toolkit_version = as_decimal(toolkit);
  info->driver_version = as_decimal(driver);
  info->multiprocessors = current_card().multiProcessorCount;
  info->most_threads = current_card().maxThreadsPerBlock;
  std::copy_n(current_card().maxThreadsDim, 3, info->largest_block);
  info->index = device_index();
  info->total_bytes = total_bytes();
  return available_bytes(&info->available_bytes);
}

} // namespace

gla_device_ops device_ops = {
    .count = count_devices,
    .select = select_device,
    .describe = describe,
    .wait = wait_for_stream,
    .generation = device_generation,
};

} // namespace gla
