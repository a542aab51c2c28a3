// SPDX-License-Identifier: GPL-3.0-or-later
// The commands behind gpuArray, gather, gpuDevice and their kin.
#include <cmath>

#include <octave/oct-map.h>

#include "oct/type/backends.hpp"
#include "oct/type/fallback.hpp"
#include "oct/type/gpu_array.hpp"

namespace gla::oct {
namespace {

void require_success(const char *name, gla_status status) {
  if (status != GLA_OK)
    raise_failure(name, status);
}

const Command upload_command("gpuArray", [](const octave_value_list &args) {
  return ovl(to_device(args(0), "gpuArray"));
});

const Command gather_command("gather", [](const octave_value_list &args) {
  return gather_all("gather", args);
});

const Command underlying_type_command("underlyingType", [](const octave_value_list &args) {
  const octave_value &x = args(0);
  return ovl(is_gpu_array(x) ? as_gpu_array(x).underlying_type() : x.class_name());
});

const Command device_count_command("gpuDeviceCount", [](const octave_value_list &) {
  return ovl(usable_gpu_count("gpuDeviceCount"));
});

const Command can_use_gpu_command("canUseGPU", [](const octave_value_list &) {
  return ovl(can_use_gpu("canUseGPU"));
});

const Command select_device_command("select device", [](const octave_value_list &args) {
  constexpr const char *name = "gpuDevice";
  const int count = std::max(usable_gpu_count(name), 1);
  const octave_value &index = args(0);
  if (!index.isnumeric() || !index.is_real_scalar())
    error_with_id("gpulinalg:invalid-argument", "%s: INDEX must be a real scalar, not a %s %s",
                  name, index.dims().str().c_str(), index.class_name().c_str());
  const double number = index.double_value();
  if (number < 1 || number > count || number != std::floor(number))
    error_with_id("gpulinalg:invalid-argument", "%s: INDEX must be an integer from 1 to %d, not %g",
                  name, count, number);
  const int device = static_cast<int>(number) - 1;
  require_success(name, working_backend(name, device)->device->select(device));
  return octave_value_list();
});

const Command describe_device_command("describe device", [](const octave_value_list &) {
  const gla_backend *backend = working_backend("gpuDevice");
  gla_device_info info{};
  require_success("gpuDevice", backend->device->describe(&info));
  return ovl(static_cast<const char *>(info.name), info.index + 1, backend->name,
             static_cast<double>(info.total_bytes), static_cast<double>(info.available_bytes));
});

const Command wait_command("wait", [](const octave_value_list &) {
  require_success("wait", working_backend("wait")->device->wait());
  return octave_value_list();
});

const Command traffic_command("traffic", [](const octave_value_list &) {
  const gla_traffic traffic = gla_traffic_so_far();
  octave_scalar_map counts;
  counts.assign("uploads", static_cast<double>(traffic.uploads));
  counts.assign("uploaded_bytes", static_cast<double>(traffic.uploaded_bytes));
  counts.assign("downloads", static_cast<double>(traffic.downloads));
  counts.assign("downloaded_bytes", static_cast<double>(traffic.downloaded_bytes));
  return ovl(counts);
});

} // namespace
} // namespace gla::oct
