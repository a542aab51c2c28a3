// SPDX-License-Identifier: GPL-3.0-or-later
// The emulated cards and their memory.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <hip/hip_runtime.h>
#include <unordered_map>

// Null unless ASan is in the process.
extern "C" [[gnu::weak]] void __asan_poison_memory_region(const volatile void *, size_t);
extern "C" [[gnu::weak]] void __asan_unpoison_memory_region(const volatile void *, size_t);

namespace emulator {
namespace {

const size_t total_bytes = setting("GLA_EMULATOR_MEGABYTES", 4096) << 20;
const size_t set_aside_bytes = setting("GLA_EMULATOR_INTEGRATED", 0) << 20;
const size_t reported_bytes = set_aside_bytes > 0 ? set_aside_bytes : total_bytes;
const int64_t card_without_code = setting("GLA_EMULATOR_FOREIGN_CARD", 0) - 1;

auto &allocations = *new std::unordered_map<void *, size_t>;
auto &is_loaded = *new std::unordered_map<const void *, bool>;
size_t used_bytes = 0;
int current_card = 0;
thread_local hipError_t last_error = hipSuccess;

} // namespace

int64_t setting(const char *variable, int64_t otherwise) {
  const char *text = std::getenv(variable);
  return text != nullptr ? std::strtoll(text, nullptr, 10) : otherwise;
}

hipError_t fail(hipError_t error) { return last_error = error; }

bool load(const void *kernel) {
  constexpr size_t room_to_load = size_t{1} << 20;
  return is_loaded.emplace(kernel, total_bytes - used_bytes >= room_to_load).first->second;
}

// Bytes of all ones read as NaN, or as the index -1.
void mark_in_use(void *data, int64_t bytes) {
  if (__asan_unpoison_memory_region != nullptr)
    __asan_unpoison_memory_region(data, bytes);
  std::memset(data, 0xff, bytes);
}

void mark_idle(void *data, int64_t bytes) {
  if (__asan_poison_memory_region != nullptr)
    __asan_poison_memory_region(data, bytes);
}

} // namespace emulator

using namespace emulator;

hipError_t hipGetLastError() { return replace(&last_error, hipSuccess); }

const char *hipGetErrorString(hipError_t error) {
  switch (error) {
    case hipSuccess: return "no error";
    case hipErrorInvalidConfiguration: return "invalid launch configuration";
    case hipErrorNoBinaryForGpu: return "no kernel image is available";
    case hipErrorOutOfMemory: return "out of memory";
    default: return "invalid argument";
  }
}

hipError_t hipGetDeviceCount(int *count) {
  *count = static_cast<int>(setting("GLA_EMULATOR_CARDS", 2));
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int /*index*/) {
  const auto capability = static_cast<int>(setting("GLA_EMULATOR_CAPABILITY", 86));
  *properties = {"",
                 "gfx000:xnack-",
                 reported_bytes,
                 4,
                 capability / 10,
                 capability % 10,
                 set_aside_bytes > 0};
  (void)std::snprintf(properties->name, sizeof properties->name, "Emulator (%d lanes)", warpSize);
  return hipSuccess;
}

hipError_t hipSetDevice(int index) {
  __atomic_store_n(&current_card, index, __ATOMIC_RELAXED);
  return hipSuccess;
}

hipError_t hipFuncGetAttributes(hipFuncAttributes * /*attributes*/, const void * /*kernel*/) {
  return current_card == card_without_code ? fail(hipErrorNoBinaryForGpu) : hipSuccess;
}

hipError_t hipMemGetInfo(size_t *free_bytes, size_t *all_bytes) {
  *free_bytes = reported_bytes - std::min(used_bytes, reported_bytes);
  *all_bytes = reported_bytes;
  return hipSuccess;
}

hipError_t hipMalloc(void **data, size_t bytes) {
  if (bytes > total_bytes - used_bytes || posix_memalign(data, 256, bytes) != 0)
    return fail(hipErrorOutOfMemory);
  allocations[*data] = bytes;
  used_bytes += bytes;
  mark_idle(*data, static_cast<int64_t>(bytes));
  return hipSuccess;
}

hipError_t hipFree(void *data) {
  used_bytes -= allocations.at(data);
  allocations.erase(data);
  std::free(data);
  return hipSuccess;
}

// With fewer flags, an AMD card's writes may not have reached the host when it reads them.
hipError_t hipHostMalloc(void **data, size_t bytes, unsigned flags) {
  if (flags != (hipHostMallocPortable | hipHostMallocMapped | hipHostMallocCoherent))
    return fail(hipErrorInvalidValue);
  return posix_memalign(data, 4096, bytes) == 0 ? hipSuccess : fail(hipErrorOutOfMemory);
}

hipError_t hipMemsetAsync(void *data, int byte, size_t bytes, hipStream_t /*stream*/) {
  std::memset(data, byte, bytes);
  return hipSuccess;
}

hipError_t hipMemcpyAsync(void *to, const void *from, size_t bytes, hipMemcpyKind /*kind*/,
                          hipStream_t /*stream*/) {
  std::memcpy(to, from, bytes);
  return hipSuccess;
}

hipError_t hipMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                            size_t width, size_t height, hipMemcpyKind /*kind*/,
                            hipStream_t /*stream*/) {
  if (width > to_pitch || width > from_pitch)
    return fail(hipErrorInvalidValue);
  for (size_t line = 0; line < height; ++line)
    std::memcpy(static_cast<char *>(to) + line * to_pitch,
                static_cast<const char *>(from) + line * from_pitch, width);
  return hipSuccess;
}
