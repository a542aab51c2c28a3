// SPDX-License-Identifier: GPL-3.0-or-later
#include "gla/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int64_t gla_number_in_file(const char *path, const char *key, int64_t otherwise) {
  FILE *file = fopen(path, "re");
  if (!file)
    return otherwise;
  int64_t number = otherwise;
  for (char line[128]; fgets(line, sizeof line, file);) {
    if (strncmp(line, key, strlen(key)) == 0) {
      char *end = NULL;
      const int64_t found = strtoll(line + strlen(key), &end, 10);
      number = end == line + strlen(key) ? otherwise : found;
      break;
    }
  }
  (void)fclose(file);
  return number;
}

int64_t gla_meminfo_bytes(const char *key, int64_t otherwise) {
  const int64_t kibibytes = gla_number_in_file("/proc/meminfo", key, -1);
  return kibibytes < 0 ? otherwise : 1024 * kibibytes;
}
