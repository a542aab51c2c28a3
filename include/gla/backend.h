// SPDX-License-Identifier: GPL-3.0-or-later
// A back end is a table of C functions, grouped in families with one header each.
//
// Work is queued on one stream and may still be running when an entry returns; an entry that hands
// a value to the host waits for it. The core settles empty matrices, so no entry sees one unless
// its comment says so. Where a family or entry marked optional is null, the host does that work.
#ifndef GLA_BACKEND_H
#define GLA_BACKEND_H

#include "gla/status.h"
#include "gla/tuning.h"
#include "gla/views.h"

typedef struct gla_device_info {
  char name[256];
  char capability[32]; // such as "9.0" or "gfx90a"; empty for the CPU
  int index;           // from 0
  int64_t total_bytes;
  int64_t available_bytes;                // the pool's idle blocks included
  double toolkit_version, driver_version; // such as 12.4; 0 for the CPU
  int multiprocessors, most_threads, largest_block[3];
} gla_device_info;

typedef struct gla_device_ops {
  // Fails, saying why, if no device can be used.
  gla_status (*count)(int *count);
  // Comes before any other use. Selecting the current device changes nothing.
  gla_status (*select)(int index);
  gla_status (*describe)(gla_device_info *info);
  gla_status (*wait)(void);
  // Changes whenever earlier allocations are lost: on a switch of device, a fatal fault or a fork.
  uint64_t (*generation)(void);
} gla_device_ops;

typedef struct gla_memory_ops {
  // Uninitialised. What cannot fit is refused at once, with the bytes needed and free.
  gla_status (*allocate)(void **data, int64_t bytes, int64_t alignment);
  // Safe while queued work uses the block, for a block of any generation, and during exit.
  void (*release)(void *data, int64_t bytes, int64_t alignment);
  // Optional. Gives the system what was released and kept for reuse.
  void (*trim)(void);
  gla_status (*clear)(void *data, int64_t bytes);
  // The host's memory is free for reuse when a transfer returns.
  gla_status (*upload)(void *to, const void *host, int64_t bytes);
  gla_status (*download)(void *host, const void *from, int64_t bytes);
  // Needed only where the narrowest index has 32 bits.
  gla_status (*upload_narrowed)(int32_t *to, const int64_t *host, int64_t count);
  gla_status (*download_widened)(int64_t *host, const int32_t *from, int64_t count);
  // Optional. Uploads at least the shape of a column-major matrix; the rest of `to` is undefined.
  gla_status (*upload_part)(void *to, const gla_dense *host);
  // Optional. Downloads what was complete at the last wait, while the kernels queued since go on.
  gla_status (*download_meanwhile)(void *host, const void *from, int64_t bytes);
} gla_memory_ops;

typedef struct gla_backend {
  const char *name; // "hip", "cuda" or "cpu"
  gla_index_type narrowest_index;
  const gla_tuning *(*tuning)(void); // for the selected device
  const gla_device_ops *device;
  const gla_memory_ops *memory;
  const struct gla_dense_ops *dense;
  const struct gla_pages_ops *pages;
  const struct gla_kron_ops *kron;
  const struct gla_kronop_ops *kronop;
  const struct gla_reorder_ops *reorder;
  const struct gla_sparse_ops *sparse;
  const struct gla_array_ops *array;   // optional
  const struct gla_solver_ops *solver; // optional
  const struct gla_direct_ops *direct; // optional
  const struct gla_fft_ops *fft;       // optional
  const struct gla_matfun_ops *matfun; // optional
} gla_backend;

// Octave's own allocator, so that a result in host memory can be handed to Octave without a copy.
typedef struct gla_host_allocator {
  void *(*allocate)(int64_t bytes, int64_t alignment); // null when it fails
  void (*release)(void *data, int64_t bytes, int64_t alignment);
} gla_host_allocator;

#ifdef __cplusplus
extern "C" {
#endif

// Neither touches a device. The second exists only in a build that defines GLA_HAVE_GPU.
const gla_backend *gla_cpu_backend(gla_host_allocator allocator);
const gla_backend *gla_gpu_backend(void);

#ifdef __cplusplus
}
#endif
#endif
