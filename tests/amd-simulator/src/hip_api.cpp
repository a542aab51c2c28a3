// SPDX-License-Identifier: GPL-3.0-or-later
// The part of the HIP runtime that is replaced. It is compiled against the installed HIP's headers,
// for their layouts and versioned names. Every call has finished when it returns.
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

#include <chrono>
#include <cstdio>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <utility>

#include "dispatch.hpp"
#include "memory.hpp"

using namespace sim;

namespace {

struct Module {
  const char *bundle;
  std::optional<CodeObject> loaded;

  const CodeObject &code() { return loaded ? *loaded : loaded.emplace(load_code(bundle)); }
};

// A kernel or a variable, known to the host by an address.
struct Registration {
  Module *module;
  const char *name;
};

std::unordered_map<const void *, Registration> &registrations() {
  static auto &instance = *new std::unordered_map<const void *, Registration>;
  return instance;
}

std::mutex runtime_mutex;
using Lock = std::lock_guard<std::mutex>;

struct Configuration {
  dim3 blocks, threads;
  size_t lds_bytes;
  hipStream_t stream;
};
thread_local Configuration configurations[16];
thread_local int configuration_count = 0;
thread_local hipError_t last_error = hipSuccess;

// Before ROCm 7, a call that succeeds also clears the last error.
hipError_t finish(hipError_t error = hipSuccess) {
  if (error != hipSuccess || HIP_VERSION_MAJOR < 7)
    last_error = error;
  return error;
}

template <typename T, typename U>
hipError_t answer(T *to, U value) {
  if (to == nullptr)
    return finish(hipErrorInvalidValue);
  *to = value;
  return finish();
}

bool card_is_visible() {
  for (const char *variable : {"HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"})
    if (const char *list = std::getenv(variable); list != nullptr && *list != '\0' && *list != '0')
      return false;
  return true;
}

hipError_t check_device(int device) {
  return finish(!card_is_visible() ? hipErrorNoDevice
                : device != 0      ? hipErrorInvalidDevice
                                   : hipSuccess);
}

hipDeviceProp_t card() {
  hipDeviceProp_t p = {};
  std::snprintf(p.name, sizeof p.name, "Simulated AMD %s", settings().arch.c_str());
  std::snprintf(p.gcnArchName, sizeof p.gcnArchName, "%s:sramecc+:xnack-", settings().arch.c_str());
  p.major = 9;
  p.minor = settings().arch[4] - '0';
  p.totalGlobalMem = p.totalConstMem = p.memPitch = settings().memory_bytes;
  p.sharedMemPerBlock = p.maxSharedMemoryPerMultiProcessor = max_lds_bytes;
  p.multiProcessorCount = settings().compute_units;
  p.warpSize = 64;
  p.regsPerBlock = 65536;
  p.maxThreadsPerBlock = max_threads;
  p.maxThreadsPerMultiProcessor = 2048;
  for (int axis = 0; axis < 3; ++axis) {
    p.maxThreadsDim[axis] = max_threads;
    p.maxGridSize[axis] = INT32_MAX;
  }
  p.clockRate = p.memoryClockRate = p.clockInstructionRate = 1600000;
  p.memoryBusWidth = 4096;
  p.l2CacheSize = 8 << 20;
  p.canMapHostMemory = p.concurrentKernels = p.asicRevision = 1;
#if HIP_VERSION_MAJOR < 6
  p.gcnArch = 910;
#else
  p.sharedMemPerBlockOptin = p.sharedMemPerMultiprocessor = max_lds_bytes;
#endif
  return p;
}

template <typename T>
const T *find_registered(const void *host_address, std::map<std::string, T> CodeObject::*table) {
  const Lock lock(runtime_mutex);
  const auto entry = registrations().find(host_address);
  if (entry == registrations().end())
    return nullptr;
  const auto &names = entry->second.module->code().*table;
  const auto found = names.find(entry->second.name);
  return found == names.end() ? nullptr : &found->second;
}

const Kernel *find_kernel(const void *function) {
  return find_registered(function, &CodeObject::kernels);
}

hipError_t reserve(void **data, size_t bytes, Use use) {
  const Lock lock(runtime_mutex);
  *data = bytes == 0 ? nullptr : allocate(bytes, use);
  return finish(*data == nullptr && bytes != 0 ? hipErrorOutOfMemory : hipSuccess);
}

hipError_t give_back(void *data) {
  const Lock lock(runtime_mutex);
  return finish(data == nullptr || release(data) ? hipSuccess : hipErrorInvalidValue);
}

// The allocation around a pointer, unless it points to ordinary host memory.
std::optional<Allocation> owner(const void *data) {
  const Lock lock(runtime_mutex);
  const Allocation near = allocation_near(u64(data));
  return near.holds(u64(data), 1) ? std::optional(near) : std::nullopt;
}

// Whether `rows` runs of `width` bytes stay within the allocation in which they start.
bool fits(const void *data, size_t pitch, size_t width, size_t rows, bool may_be_host) {
  const auto allocation = owner(data);
  return data != nullptr && width <= pitch &&
         (allocation ? allocation->holds(u64(data), (rows - 1) * pitch + width) : may_be_host);
}

hipError_t copy(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                size_t rows) {
  if (width == 0 || rows == 0)
    return finish();
  if (!fits(to, to_pitch, width, rows, true) || !fits(from, from_pitch, width, rows, true))
    return finish(hipErrorInvalidValue);
  for (size_t row = 0; row < rows; ++row)
    std::memmove((char *)to + row * to_pitch, (const char *)from + row * from_pitch, width);
  return finish();
}

hipError_t fill(void *to, size_t pitch, int value, size_t width, size_t rows) {
  if (width == 0 || rows == 0)
    return finish();
  if (!fits(to, pitch, width, rows, false))
    return finish(hipErrorInvalidValue);
  for (size_t row = 0; row < rows; ++row)
    std::memset((char *)to + row * pitch, value, width);
  return finish();
}

hipError_t check_shape(const Kernel &kernel, dim3 blocks, dim3 threads, size_t lds_bytes) {
  const u64 block_size = u64{threads.x} * threads.y * threads.z;
  if (blocks.x == 0 || blocks.y == 0 || blocks.z == 0 || block_size == 0 ||
      block_size > max_threads ||
      (u64{blocks.x} * threads.x | u64{blocks.y} * threads.y | u64{blocks.z} * threads.z) >
          UINT32_MAX)
    return hipErrorInvalidConfiguration;
  if (lds_bytes + kernel.descriptor->lds_bytes > max_lds_bytes)
    return hipErrorInvalidValue;
  return block_size > kernel.max_threads ? hipErrorLaunchFailure : hipSuccess;
}

hipError_t launch(const Kernel *kernel, dim3 blocks, dim3 threads, size_t lds_bytes,
                  Arguments arguments) {
  if (kernel == nullptr)
    return finish(hipErrorInvalidDeviceFunction);
  if (const hipError_t error = check_shape(*kernel, blocks, threads, lds_bytes))
    return finish(error);
  const Lock lock(runtime_mutex);
  dispatch(*kernel,
           {{blocks.x, blocks.y, blocks.z}, {threads.x, threads.y, threads.z}, u32(lds_bytes)},
           arguments);
  return finish();
}

// A compute unit has four SIMDs, each with 512 registers for a lane and room for eight waves.
hipError_t occupancy(int *blocks, const Kernel *kernel, int threads, size_t lds_bytes) {
  if (kernel == nullptr || threads <= 0)
    return finish(kernel == nullptr ? hipErrorInvalidDeviceFunction : hipErrorInvalidValue);
  const size_t waves = 4 * (512 / std::max(64u, (kernel->registers + 7) / 8 * 8));
  return answer(
      blocks,
      std::min(waves / ((threads + 63) / 64),
               max_lds_bytes / std::max<size_t>(1, lds_bytes + kernel->descriptor->lds_bytes)));
}

using Clock = std::chrono::steady_clock;
Clock::time_point *time_of(hipEvent_t event) {
  return reinterpret_cast<Clock::time_point *>(event);
}

} // namespace

#pragma GCC visibility push(default)
extern "C" {

// Code and launches

void *__hipRegisterFatBinary(const char *wrapper) {
  return new Module{peek<const char *>(wrapper + 8), {}};
}
void __hipUnregisterFatBinary(void *) {}

void __hipRegisterFunction(void *module, const void *function, char *, const char *name) {
  const Lock lock(runtime_mutex);
  registrations()[function] = {static_cast<Module *>(module), name};
}

void __hipRegisterVar(void *module, void *variable, char *, const char *name) {
  __hipRegisterFunction(module, variable, nullptr, name);
}

hipError_t __hipPushCallConfiguration(dim3 blocks, dim3 threads, size_t lds_bytes,
                                      hipStream_t stream) {
  configurations[configuration_count++] = {blocks, threads, lds_bytes, stream};
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3 *blocks, dim3 *threads, size_t *lds_bytes,
                                     hipStream_t *stream) {
  const Configuration &top = configurations[--configuration_count];
  *blocks = top.blocks, *threads = top.threads, *lds_bytes = top.lds_bytes, *stream = top.stream;
  return hipSuccess;
}

hipError_t hipLaunchKernel(const void *function, dim3 blocks, dim3 threads, void **arguments,
                           size_t lds_bytes, hipStream_t) {
  return launch(find_kernel(function), blocks, threads, lds_bytes, {arguments});
}

hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *function) {
  const Kernel *kernel = find_kernel(function);
  if (kernel == nullptr)
    return finish(hipErrorInvalidDeviceFunction);
  *attributes = {};
  attributes->sharedSizeBytes = kernel->descriptor->lds_bytes;
  attributes->localSizeBytes = kernel->descriptor->scratch_bytes;
  attributes->maxDynamicSharedSizeBytes = max_lds_bytes - kernel->descriptor->lds_bytes;
  attributes->maxThreadsPerBlock = kernel->max_threads;
  attributes->numRegs = kernel->registers;
  return finish();
}

hipError_t hipFuncSetAttribute(const void *, hipFuncAttribute, int) {
  return finish();
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *function,
                                                        int threads, size_t lds_bytes) {
  return occupancy(blocks, find_kernel(function), threads, lds_bytes);
}

hipError_t hipGetSymbolAddress(void **address, const void *variable) {
  const Symbol *symbol = find_registered(variable, &CodeObject::symbols);
  return symbol == nullptr ? finish(hipErrorInvalidSymbol) : answer(address, symbol->address);
}

hipError_t hipMemcpyToSymbol(const void *variable, const void *from, size_t bytes, size_t offset,
                             hipMemcpyKind kind) {
  void *to = nullptr;
  const hipError_t error = hipGetSymbolAddress(&to, variable);
  return error ? error : hipMemcpy((char *)to + offset, from, bytes, kind);
}

hipError_t hipMemcpyFromSymbol(void *to, const void *variable, size_t bytes, size_t offset,
                               hipMemcpyKind kind) {
  void *from = nullptr;
  const hipError_t error = hipGetSymbolAddress(&from, variable);
  return error ? error : hipMemcpy(to, (char *)from + offset, bytes, kind);
}

// Code that libraries load or compile as they run

hipError_t hipModuleLoadData(hipModule_t *module, const void *image) {
  const Lock lock(runtime_mutex);
  return answer(module, hipModule_t(new CodeObject(load_code(static_cast<const char *>(image)))));
}

hipError_t hipModuleUnload(hipModule_t) {
  return finish();
}

hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *name) {
  auto &kernels = reinterpret_cast<CodeObject *>(module)->kernels;
  const auto found = kernels.find(name);
  return found == kernels.end() ? finish(hipErrorNotFound)
                                : answer(function, hipFunction_t(&found->second));
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, hipFunction_t function,
                                                              int threads, size_t lds_bytes) {
  return occupancy(blocks, reinterpret_cast<Kernel *>(function), threads, lds_bytes);
}

// `extra` holds a tag and the arguments, then a tag and a pointer to their size.
hipError_t hipModuleLaunchKernel(hipFunction_t function, u32 x, u32 y, u32 z, u32 threads_x,
                                 u32 threads_y, u32 threads_z, u32 lds_bytes, hipStream_t,
                                 void **each, void **extra) {
  return launch(
      reinterpret_cast<Kernel *>(function), {x, y, z}, {threads_x, threads_y, threads_z}, lds_bytes,
      extra == nullptr ? Arguments{each} : Arguments{nullptr, extra[1], peek<size_t>(extra[3])});
}

// This one counts the grid in threads.
hipError_t hipExtModuleLaunchKernel(hipFunction_t function, u32 x, u32 y, u32 z, u32 threads_x,
                                    u32 threads_y, u32 threads_z, size_t lds_bytes,
                                    hipStream_t stream, void **each, void **extra) {
  if (x % threads_x != 0 || y % threads_y != 0 || z % threads_z != 0)
    stop("grids that end with part of a block are not simulated");
  return hipModuleLaunchKernel(function, x / threads_x, y / threads_y, z / threads_z, threads_x,
                               threads_y, threads_z, lds_bytes, stream, each, extra);
}

// The card

hipError_t hipInit(unsigned) {
  return finish();
}
hipError_t hipRuntimeGetVersion(int *version) {
  return answer(version, HIP_VERSION);
}
hipError_t hipDriverGetVersion(int *version) {
  return answer(version, HIP_VERSION);
}
hipError_t hipGetDeviceCount(int *count) {
  return *count = card_is_visible(), check_device(0);
}
hipError_t hipGetDevice(int *device) {
  return *device = 0, check_device(0);
}
hipError_t hipSetDevice(int device) {
  return check_device(device);
}
hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device) {
  return *properties = card(), check_device(device);
}
hipError_t hipDeviceSynchronize() {
  return finish();
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
  const hipDeviceProp_t p = card();
  switch (attribute) {
    case hipDeviceAttributeWarpSize: *value = p.warpSize; break;
    case hipDeviceAttributeMultiprocessorCount: *value = p.multiProcessorCount; break;
    case hipDeviceAttributeMaxThreadsPerBlock: *value = p.maxThreadsPerBlock; break;
    case hipDeviceAttributeMaxThreadsPerMultiProcessor:
      *value = p.maxThreadsPerMultiProcessor;
      break;
    case hipDeviceAttributeMaxSharedMemoryPerBlock: *value = p.sharedMemPerBlock; break;
    case hipDeviceAttributeMaxSharedMemoryPerMultiprocessor:
      *value = p.maxSharedMemoryPerMultiProcessor;
      break;
    case hipDeviceAttributeMaxGridDimX: *value = p.maxGridSize[0]; break;
    case hipDeviceAttributeMaxGridDimY: *value = p.maxGridSize[1]; break;
    case hipDeviceAttributeMaxGridDimZ: *value = p.maxGridSize[2]; break;
    case hipDeviceAttributeComputeCapabilityMajor: *value = p.major; break;
    case hipDeviceAttributeComputeCapabilityMinor: *value = p.minor; break;
    case hipDeviceAttributeL2CacheSize: *value = p.l2CacheSize; break;
    case hipDeviceAttributeAsicRevision: *value = p.asicRevision; break;
    case hipDeviceAttributeMemoryPoolsSupported: *value = 1; break;
    default: stop("unknown attribute %d in hipDeviceGetAttribute", int(attribute));
  }
  return check_device(device);
}

// Errors

hipError_t hipPeekAtLastError() {
  return last_error;
}
hipError_t hipGetLastError() {
  return std::exchange(last_error, hipSuccess);
}
hipError_t hipExtGetLastError() {
  return hipGetLastError();
}
const char *hipGetErrorString(hipError_t error) {
  return hipGetErrorName(error);
}

const char *hipGetErrorName(hipError_t error) {
  switch (error) {
    case hipSuccess: return "hipSuccess";
    case hipErrorInvalidValue: return "hipErrorInvalidValue";
    case hipErrorOutOfMemory: return "hipErrorOutOfMemory";
    case hipErrorInvalidConfiguration: return "hipErrorInvalidConfiguration";
    case hipErrorInvalidSymbol: return "hipErrorInvalidSymbol";
    case hipErrorInvalidDeviceFunction: return "hipErrorInvalidDeviceFunction";
    case hipErrorNotFound: return "hipErrorNotFound";
    case hipErrorNoDevice: return "hipErrorNoDevice";
    case hipErrorInvalidDevice: return "hipErrorInvalidDevice";
    case hipErrorLaunchFailure: return "hipErrorLaunchFailure";
    default: return "hipErrorUnknown";
  }
}

// Memory

hipError_t hipMalloc(void **data, size_t bytes) {
  return reserve(data, bytes, Use::device);
}
hipError_t hipMallocAsync(void **data, size_t bytes, hipStream_t) {
  return reserve(data, bytes, Use::device);
}
hipError_t hipHostMalloc(void **data, size_t bytes, unsigned) {
  return reserve(data, bytes, Use::pinned);
}
hipError_t hipFree(void *data) {
  return give_back(data);
}
hipError_t hipFreeAsync(void *data, hipStream_t) {
  return give_back(data);
}
hipError_t hipHostFree(void *data) {
  return give_back(data);
}
hipError_t hipHostGetDevicePointer(void **device, void *host, unsigned) {
  return answer(device, host);
}

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t *pool, int) {
  return answer(pool, nullptr);
}
hipError_t hipMemPoolTrimTo(hipMemPool_t, size_t) {
  return finish();
}

hipError_t hipMemGetInfo(size_t *free_bytes, size_t *all_bytes) {
  const Lock lock(runtime_mutex);
  *free_bytes = free_device_bytes();
  return answer(all_bytes, settings().memory_bytes);
}

hipError_t hipMemcpy(void *to, const void *from, size_t n, hipMemcpyKind) {
  return copy(to, n, from, n, n, 1);
}
hipError_t hipMemcpyAsync(void *to, const void *from, size_t n, hipMemcpyKind, hipStream_t) {
  return copy(to, n, from, n, n, 1);
}
hipError_t hipMemcpyWithStream(void *to, const void *from, size_t n, hipMemcpyKind, hipStream_t) {
  return copy(to, n, from, n, n, 1);
}
hipError_t hipMemset(void *to, int value, size_t n) {
  return fill(to, n, value, n, 1);
}
hipError_t hipMemsetAsync(void *to, int value, size_t n, hipStream_t) {
  return fill(to, n, value, n, 1);
}

hipError_t hipMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                       size_t rows, hipMemcpyKind) {
  return copy(to, to_pitch, from, from_pitch, width, rows);
}

hipError_t hipMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                            size_t width, size_t rows, hipMemcpyKind, hipStream_t) {
  return copy(to, to_pitch, from, from_pitch, width, rows);
}

hipError_t hipMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t rows,
                            hipStream_t) {
  return fill(to, pitch, value, width, rows);
}

// Streams and events

hipError_t hipStreamCreate(hipStream_t *stream) {
  return answer(stream, hipStream_t(new char));
}
hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned) {
  return hipStreamCreate(stream);
}
hipError_t hipStreamDestroy(hipStream_t stream) {
  return delete (char *)stream, finish();
}
hipError_t hipStreamQuery(hipStream_t) {
  return finish();
}
hipError_t hipStreamSynchronize(hipStream_t) {
  return finish();
}
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned) {
  return finish();
}
hipError_t hipStreamIsCapturing(hipStream_t, hipStreamCaptureStatus *status) {
  return answer(status, hipStreamCaptureStatusNone);
}
int hipGetStreamDeviceId(hipStream_t) {
  return 0;
}

hipError_t hipEventCreate(hipEvent_t *event) {
  return answer(event, hipEvent_t(new Clock::time_point));
}
hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned) {
  return hipEventCreate(event);
}
hipError_t hipEventDestroy(hipEvent_t event) {
  return delete time_of(event), finish();
}
hipError_t hipEventRecord(hipEvent_t event, hipStream_t) {
  return answer(time_of(event), Clock::now());
}
hipError_t hipEventQuery(hipEvent_t) {
  return finish();
}
hipError_t hipEventSynchronize(hipEvent_t) {
  return finish();
}

hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t end) {
  return answer(milliseconds,
                std::chrono::duration<float, std::milli>(*time_of(end) - *time_of(start)).count());
}

} // extern "C"
#pragma GCC visibility pop
