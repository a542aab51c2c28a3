// SPDX-License-Identifier: GPL-3.0-or-later
#include "cpu/memory.h"

#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "gla/faults.h"
#include "gla/reclaim.h"
#include "gla/system.h"

enum {
  HUGE_PAGE_BYTES = 2 << 20,
  // Asking the system what is free costs about 50 microseconds: nothing beside filling this much.
  LARGE_BYTES = 64 << 20,
};

static gla_host_allocator octave_allocator;

void gla_cpu_use_allocator(gla_host_allocator allocator) {
  octave_allocator = allocator;
}

// A container's limit, under either version of control groups.
static int64_t group_limit(void) {
  return gla_number_in_file(
      "/sys/fs/cgroup/memory.max", "",
      gla_number_in_file("/sys/fs/cgroup/memory/memory.limit_in_bytes", "", INT64_MAX));
}

static int64_t group_use(void) {
  return gla_number_in_file(
      "/sys/fs/cgroup/memory.stat", "anon ",
      gla_number_in_file("/sys/fs/cgroup/memory/memory.stat", "total_rss ", 0));
}

int64_t gla_cpu_total_bytes(void) {
  return gla_min(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), group_limit());
}

// What is left under a limit on the process, whose use is that line of its status.
static int64_t room_under(int resource, const char *use) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur >= INT64_MAX)
    return INT64_MAX;
  return (int64_t)limit.rlim_cur - 1024 * gla_number_in_file("/proc/self/status", use, 0);
}

typedef struct room {
  int64_t bytes;
  const char *limit; // text that follows "free" in the error message
} room;

static room least_room(void) {
  const room rooms[] = {
      {gla_meminfo_bytes("MemAvailable:", gla_cpu_total_bytes()) +
           gla_meminfo_bytes("SwapFree:", 0),
       ""},
      {group_limit() - group_use(), " under the control group's limit"},
      {room_under(RLIMIT_AS, "VmSize:"), " under the limit on virtual memory (ulimit -v)"},
      {room_under(RLIMIT_DATA, "VmData:"), " under the limit on data (ulimit -d)"},
  };
  room least = rooms[0];
  for (size_t i = 1; i < sizeof rooms / sizeof *rooms; ++i)
    least = rooms[i].bytes < least.bytes ? rooms[i] : least;
  least.bytes = gla_max(least.bytes, 0);
  return least;
}

int64_t gla_cpu_available_bytes(void) {
  return least_room().bytes;
}

static gla_status refuse(int64_t bytes) {
  const room left = least_room();
  if (left.bytes >= bytes)
    return GLA_FAIL(GLA_OUT_OF_MEMORY,
                    "out of host memory: %" PRId64 " bytes needed, which the system refused",
                    bytes);
  return GLA_FAIL(GLA_OUT_OF_MEMORY,
                  "out of host memory: %" PRId64 " bytes needed, %" PRId64 " free%s", bytes,
                  left.bytes, left.limit);
}

// Page faults cost several times more than writing the result does, unless the pages are huge.
static void ask_for_huge_pages(char *data, int64_t bytes) {
  const int64_t before = (int64_t)((uintptr_t)data % (uintptr_t)sysconf(_SC_PAGESIZE));
  (void)madvise(data - before, (size_t)(before + bytes), MADV_HUGEPAGE);
}

static void *try_to_allocate(int64_t bytes, int64_t alignment) {
  const bool may_fit = bytes < LARGE_BYTES || bytes <= gla_cpu_available_bytes();
  return may_fit ? octave_allocator.allocate(bytes, alignment) : NULL;
}

static gla_status allocate(void **data, int64_t bytes, int64_t alignment) {
  if (gla_fault_due(GLA_FAULT_ALLOCATION))
    return refuse(bytes);
  *data = try_to_allocate(bytes, alignment);
  if (!*data) {
    gla_reclaim();
    *data = try_to_allocate(bytes, alignment);
  }
  if (!*data)
    return refuse(bytes);
  if (bytes >= 2 * (int64_t)HUGE_PAGE_BYTES)
    ask_for_huge_pages(*data, bytes);
  gla_count_live_bytes(bytes);
  return GLA_OK;
}

static void release(void *data, int64_t bytes, int64_t alignment) {
  octave_allocator.release(data, bytes, alignment);
  gla_count_live_bytes(-bytes);
}

static gla_status clear(void *data, int64_t bytes) {
  if (bytes <= HUGE_PAGE_BYTES) {
    memset(data, 0, (size_t)bytes);
    return GLA_OK;
  }
#pragma omp parallel for
  for (int64_t start = 0; start < bytes; start += HUGE_PAGE_BYTES)
    memset((char *)data + start, 0, (size_t)gla_min(HUGE_PAGE_BYTES, bytes - start));
  return GLA_OK;
}

static gla_status copy(void *to, const void *from, int64_t bytes) {
  if (bytes <= HUGE_PAGE_BYTES) {
    memcpy(to, from, (size_t)bytes);
    return GLA_OK;
  }
#pragma omp parallel for
  for (int64_t start = 0; start < bytes; start += HUGE_PAGE_BYTES)
    memcpy((char *)to + start, (const char *)from + start,
           (size_t)gla_min(HUGE_PAGE_BYTES, bytes - start));
  return GLA_OK;
}

const gla_memory_ops gla_cpu_memory = {
    .allocate = allocate,
    .release = release,
    .clear = clear,
    .upload = copy,
    .download = copy,
};
