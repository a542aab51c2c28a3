// SPDX-License-Identifier: GPL-3.0-or-later
#include "gla/status.h"

#include <stdarg.h>
#include <stdio.h>

static char failure_text[512];
static bool (*interrupt_check)(void);

void gla_describe_failure(const char *format, ...) {
  va_list values;
  va_start(values, format);
  (void)vsnprintf(failure_text, sizeof failure_text, format, values);
  va_end(values);
}

const char *gla_failure_text(void) {
  return failure_text;
}

void gla_set_interrupt_check(bool (*interrupted)(void)) {
  interrupt_check = interrupted;
}

gla_status gla_poll(void) {
  return interrupt_check && interrupt_check() ? GLA_INTERRUPTED : GLA_OK;
}
