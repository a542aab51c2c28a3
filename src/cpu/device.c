// SPDX-License-Identifier: GPL-3.0-or-later
// The host's processors, presented as one device.
#include <omp.h>
#include <pthread.h>
#include <stdio.h>

#include "cpu/memory.h"

// A forked child has none of its parent's OpenMP threads, and would wait for them for ever.
static void work_alone(void) {
  omp_set_num_threads(1);
}

// Host work runs whichever device is selected, so this cannot wait for a selection.
__attribute__((constructor)) static void watch_for_forks(void) {
  (void)pthread_atfork(NULL, NULL, work_alone);
}

static gla_status count_devices(int *count) {
  *count = 1;
  return GLA_OK;
}

static gla_status select_device(int index) {
  if (index != 0)
    return GLA_FAIL(GLA_INVALID_ARGUMENT, "there is no device %d; the only one is 1", index + 1);
  return GLA_OK;
}

static gla_status describe(gla_device_info *info) {
  const int threads = omp_get_max_threads();
  (void)snprintf(info->name, sizeof info->name, "CPU (%d thread%s)", threads,
                 threads == 1 ? "" : "s");
  info->index = 0;
  info->multiprocessors = threads;
  info->most_threads = info->largest_block[0] = info->largest_block[1] = info->largest_block[2] = 1;
  info->total_bytes = gla_cpu_total_bytes();
  info->available_bytes = gla_min(gla_cpu_available_bytes(), info->total_bytes);
  return GLA_OK;
}

static gla_status wait_for_work(void) {
  return GLA_OK;
}

static uint64_t generation(void) {
  return 0;
}

const gla_device_ops gla_cpu_device = {
    .count = count_devices,
    .select = select_device,
    .describe = describe,
    .wait = wait_for_work,
    .generation = generation,
};
