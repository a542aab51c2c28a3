// SPDX-License-Identifier: GPL-3.0-or-later
#include "gla/status.h"

#include <stdarg.h>
#include <stdio.h>

static char failure_text[512];
static char fallback_reason[512];
static bool has_fallback_reason;
static gla_notice pending_warning;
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

void gla_describe_fallback(const char *format, ...) {
  va_list values;
  va_start(values, format);
  (void)vsnprintf(fallback_reason, sizeof fallback_reason, format, values);
  va_end(values);
  has_fallback_reason = true;
}

const char *gla_take_fallback_reason(void) {
  const char *reason = has_fallback_reason ? fallback_reason : "";
  has_fallback_reason = false;
  return reason;
}

void gla_leave_warning(const char *identifier, const char *text) {
  pending_warning = (gla_notice){identifier, text};
}

gla_notice gla_take_warning(void) {
  const gla_notice taken = pending_warning;
  pending_warning = (gla_notice){0};
  return taken;
}

void gla_set_interrupt_check(bool (*interrupted)(void)) {
  interrupt_check = interrupted;
}

gla_status gla_poll(void) {
  return interrupt_check && interrupt_check() ? GLA_INTERRUPTED : GLA_OK;
}

static int64_t waits;

void gla_count_wait(void) {
  ++waits;
}

int64_t gla_waits_so_far(void) {
  return waits;
}
