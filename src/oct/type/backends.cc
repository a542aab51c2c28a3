// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/type/backends.hpp"

#include <cstdlib>
#include <exception>
#include <memory_resource>
#include <new>
#include <strings.h>
#include <utility>

#include "oct/type/call.hpp"

namespace gla::oct {
namespace {

// Host memory comes from the allocator of Octave's Array and Sparse, which free what they adopt.
void *allocate_as_octave(int64_t bytes, [[maybe_unused]] int64_t alignment) {
  try {
#ifdef OCTAVE_HAVE_STD_PMR_POLYMORPHIC_ALLOCATOR
    return std::pmr::get_default_resource()->allocate(bytes, alignment);
#else
    return std::allocator<char>().allocate(bytes);
#endif
  } catch (const std::bad_alloc &) {
    return nullptr;
  }
}

void release_as_octave(void *data, int64_t bytes, [[maybe_unused]] int64_t alignment) {
#ifdef OCTAVE_HAVE_STD_PMR_POLYMORPHIC_ALLOCATOR
  std::pmr::get_default_resource()->deallocate(data, bytes, alignment);
#else
  std::allocator<char>().deallocate(static_cast<char *>(data), bytes);
#endif
}

std::exception_ptr pending_interrupt;

bool catch_interrupt() {
  return deferring_exceptions(octave_quit) != GLA_OK;
}

enum class BackendSetting { any, gpu, cpu };

BackendSetting backend_setting(const char *name) {
  const char *word = std::getenv("GPULINALG_BACKEND");
  if (!word || !*word)
    return BackendSetting::any;
  if (strcasecmp(word, "gpu") == 0)
    return BackendSetting::gpu;
  if (strcasecmp(word, "cpu") == 0)
    return BackendSetting::cpu;
  error_with_id("gpulinalg:invalid-argument",
                R"(%s: GPULINALG_BACKEND must be "gpu" or "cpu", not "%s")", name, word);
}

// Null, with the reason described, unless a GPU is there.
const gla_backend *find_gpus(int *count) {
#ifdef GLA_HAVE_GPU
  const gla_backend *gpu = gla_gpu_backend();
  return gpu->device->count(count) == GLA_OK ? gpu : nullptr;
#else
  *count = 0;
  gla_describe_failure("gpulinalg was built without GPU support");
  return nullptr;
#endif
}

const gla_backend *chosen_backend = nullptr;

bool start_gpu(int device) {
  int count = 0;
  const gla_backend *gpu = find_gpus(&count);
  if (gpu && gpu->device->select(device) == GLA_OK)
    chosen_backend = gpu;
  return chosen_backend != nullptr;
}

void choose_backend(const char *name, int first_device) {
  const BackendSetting setting = backend_setting(name);
  if (setting != BackendSetting::cpu) {
    if (start_gpu(first_device))
      return;
    if (setting == BackendSetting::gpu)
      error_with_id("gpulinalg:device", "%s: GPULINALG_BACKEND asks for a GPU, but %s", name,
                    gla_failure_text());
    warning_with_id("gpulinalg:no-gpu", "%s: using the CPU: %s", name, gla_failure_text());
  }
  chosen_backend = host_backend();
}

} // namespace

const gla_backend *host_backend() {
  static const gla_backend *const host = [] {
    gla_set_interrupt_check(catch_interrupt);
    return gla_cpu_backend({allocate_as_octave, release_as_octave});
  }();
  return host;
}

const gla_backend *working_backend(const char *name, int first_device) {
  if (!chosen_backend)
    choose_backend(name, first_device);
  return chosen_backend;
}

int usable_gpu_count(const char *name) {
  if (chosen_backend ? chosen_backend == host_backend()
                     : backend_setting(name) == BackendSetting::cpu)
    return 0;
  int count = 0;
  return find_gpus(&count) ? count : 0;
}

bool can_use_gpu(const char *name) {
  if (chosen_backend)
    return chosen_backend != host_backend();
  return backend_setting(name) != BackendSetting::cpu && start_gpu(0);
}

gla_status deferring_exceptions(const std::function<void()> &work) {
  try {
    work();
    return GLA_OK;
  } catch (...) {
    pending_interrupt = std::current_exception();
    return GLA_INTERRUPTED;
  }
}

void rethrow_interrupt() {
  std::rethrow_exception(std::exchange(pending_interrupt, nullptr));
}

} // namespace gla::oct
