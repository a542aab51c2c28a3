// SPDX-License-Identifier: GPL-3.0-or-later
// The commands behind gpuArray, gather, gpuDevice and related functions.
#include <cmath>

#include <octave/oct.h>

#include <octave/oct-map.h>

#include "oct/methods/arguments.hpp"
#include "oct/type/backends.hpp"
#include "oct/type/fallback.hpp"
#include "oct/type/gpu_array.hpp"

namespace gla::oct {
namespace {

void require_success(const char *name, gla_status status) {
  if (status != GLA_OK)
    raise_failure(name, status);
}

const Commands upload_command("gpuArray", [](const char *, Arguments args, int) {
  return ovl(to_device(args(0), "gpuArray"));
});

const Commands gather_command("gather", [](const char *, Arguments args, int) {
  return gather_all("gather", args);
});

const Commands underlying_type_command("underlyingType", [](const char *, Arguments args, int) {
  const octave_value &x = args(0);
  return ovl(is_gpu_array(x) ? as_gpu_array(x).underlying_type() : x.class_name());
});

const Commands device_count_command("gpuDeviceCount", [](const char *, Arguments, int) {
  return ovl(usable_gpu_count("gpuDeviceCount"));
});

const Commands can_use_gpu_command("canUseGPU", [](const char *, Arguments, int) {
  return ovl(can_use_gpu("canUseGPU"));
});

const Commands select_device_command("select_device", [](const char *, Arguments args, int) {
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

gla_device_info described(const char *name) {
  gla_device_info info{};
  require_success(name, working_backend(name)->device->describe(&info));
  return info;
}

const Commands limits_command("device_limits", [](const char *, Arguments, int) {
  const gla_device_info info = described("gpuDevice");
  RowVector block(3);
  std::copy_n(info.largest_block, 3, block.fortran_vec());
  octave_scalar_map limits;
  limits.assign("ToolkitVersion", info.toolkit_version);
  limits.assign("DriverVersion", info.driver_version);
  limits.assign("MultiprocessorCount", info.multiprocessors);
  limits.assign("MaxThreadsPerBlock", info.most_threads);
  limits.assign("MaxThreadBlockSize", block);
  return ovl(limits);
});

const Commands describe_device_command("describe_device", [](const char *, Arguments, int) {
  const gla_backend *backend = working_backend("gpuDevice");
  const gla_device_info info = described("gpuDevice");
  return ovl(static_cast<const char *>(info.name), info.index + 1, backend->name,
             static_cast<const char *>(info.capability), static_cast<double>(info.total_bytes),
             static_cast<double>(info.available_bytes));
});

octave_value_list wait_for_device(const char *name, Arguments args, int nargout) {
  if (args.length() > 1 || nargout > 0)
    error_with_id("Octave:invalid-fun-call", "Invalid call to wait");
  GpuArray::compute_all();
  require_success(name, working_backend(name)->device->wait());
  return {};
}

const Commands wait_command("wait", wait_for_device);

const Commands reset_command("reset", [](const char *name, Arguments, int) {
  require_success(name, gla_reset(working_backend(name)));
  return octave_value_list();
});

const Commands exists_command("existsOnGPU", [](const char *, Arguments args, int) {
  return ovl(is_gpu_array(args(0)) && as_gpu_array(args(0)).has_data());
});

// Reads the generator's three words, after setting them if they are given.
const Commands generator_command("gpurng", [](const char *, Arguments args, int) {
  gla_generator &generator = *gla_the_generator();
  if (args.length() == 1) {
    const uint64NDArray words = args(0).uint64_array_value();
    generator = {words.checkelem(0), words.checkelem(1), words.checkelem(2)};
  }
  uint64NDArray words(dim_vector(1, 3));
  words(0) = generator.key;
  words(1) = generator.counter;
  words(2) = generator.stream;
  return ovl(words);
});

// A row of name, calls, bytes, seconds and reason for each, and then the bytes uploaded and
// downloaded and the waits. With an argument it forgets all that.
const Commands fallbacks_command("gpufallbacks", [](const char *, Arguments args, int) {
  Cell rows(static_cast<octave_idx_type>(fallback_costs().size()), 5);
  octave_idx_type i = 0;
  for (const auto &[name, cost] : fallback_costs())
    rows.insert(Cell(ovl(name, static_cast<double>(cost.calls), static_cast<double>(cost.bytes),
                         cost.seconds, cost.reason)),
                i++, 0);
  static RowVector at_reset(3, 0);
  RowVector totals(3);
  totals(0) = static_cast<double>(gla_traffic_so_far().uploaded_bytes);
  totals(1) = static_cast<double>(gla_traffic_so_far().downloaded_bytes);
  totals(2) = static_cast<double>(gla_waits_so_far());
  const RowVector since = totals - at_reset;
  if (!args.empty()) {
    fallback_costs().clear();
    at_reset = totals;
  }
  return ovl(rows, since);
});

const Commands traffic_command("traffic", [](const char *, Arguments, int) {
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
