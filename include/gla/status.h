// SPDX-License-Identifier: GPL-3.0-or-later
// How every layer reports failure and notices Ctrl-C.
#ifndef GLA_STATUS_H
#define GLA_STATUS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gla_status {
  GLA_OK,
  GLA_INVALID_ARGUMENT,
  GLA_NONCONFORMANT,
  GLA_NOT_TRIANGULAR,
  GLA_INVALID_PERMUTATION,
  GLA_OUT_OF_MEMORY,
  GLA_TOO_LARGE,
  GLA_DEVICE_ERROR,
  GLA_INTERRUPTED,
  GLA_UNSUPPORTED, // not a fault: this back end leaves the work to the host
} gla_status;

// Records the message for a failure, without the function's name.
void gla_describe_failure(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *gla_failure_text(void);

// A warning from a back end, which the glue issues with the next result. The texts must be static.
typedef struct gla_notice {
  const char *identifier; // null if there is none
  const char *text;
} gla_notice;
void gla_leave_warning(const char *identifier, const char *text);
gla_notice gla_take_warning(void);

#define GLA_FAIL(status, ...) (gla_describe_failure(__VA_ARGS__), (status))

// Records the reason for GLA_UNSUPPORTED, which only GLA_FALL_BACK gives. The reason completes "not
// done on the GPU, because", and says what would avoid the fallback.
void gla_describe_fallback(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Returns and forgets the latest reason, or an empty text. It is valid until the next is recorded.
const char *gla_take_fallback_reason(void);

#define GLA_FALL_BACK(...) (gla_describe_fallback(__VA_ARGS__), GLA_UNSUPPORTED)

#define GLA_TRY(expression)                                                                        \
  do {                                                                                             \
    const gla_status gla_tried = (expression);                                                     \
    if (gla_tried != GLA_OK)                                                                       \
      return gla_tried;                                                                            \
  } while (0)

// Long work calls gla_poll, on the calling thread only, and gives up on GLA_INTERRUPTED.
void gla_set_interrupt_check(bool (*interrupted)(void));
gla_status gla_poll(void);

// How often the host has waited for a device.
void gla_count_wait(void);
int64_t gla_waits_so_far(void);

#ifdef __cplusplus
}
#endif
#endif
