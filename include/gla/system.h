// SPDX-License-Identifier: GPL-3.0-or-later
// Reading what Linux reports about the host.
#ifndef GLA_SYSTEM_H
#define GLA_SYSTEM_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The number after `key` at the start of a line of a file, or `otherwise`.
int64_t gla_number_in_file(const char *path, const char *key, int64_t otherwise);
// A line of /proc/meminfo, such as "MemAvailable:", in bytes, or `otherwise`.
int64_t gla_meminfo_bytes(const char *key, int64_t otherwise);

#ifdef __cplusplus
}
#endif
#endif
