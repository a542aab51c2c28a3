// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/value/host.h"

#include <math.h>

#include "core/value/convert.h"
#include "core/value/orient.h"
#include "core/value/storage.h"
#include "core/value/survey.h"
#include "core/value/transfer.h"

static gla_status store_as_octave_does(gla_call *call, gla_matrix *a) {
  if (a->kind == GLA_KIND_SPARSE && !a->transposed)
    GLA_TRY(gla_orient(call, a, true));
  return gla_make_plain(call, a);
}

gla_status gla_to_host(gla_call *call, gla_matrix *a) {
  GLA_TRY(gla_check_alive(*a));
  GLA_TRY_ON(call, a->storage->backend, store_as_octave_does(call, a));
  return gla_download(call, a);
}

gla_status gla_read_number(gla_call *call, double *number, gla_matrix a) {
  GLA_TRY(gla_narrow(call, &a));
  if (a.kind != GLA_KIND_DENSE || gla_is_complex(a.type))
    return GLA_FALL_BACK("a scalar argument is complex or sparse; make it a real number");
  GLA_TRY(gla_to_host(call, &a));
  *number = gla_host_part(a, 0);
  return GLA_OK;
}

double gla_host_part(gla_matrix a, int part) {
  const void *data = a.storage->values->data;
  if (gla_is_floating(a.type))
    return gla_is_single(a.type) ? ((const float *)data)[part] : ((const double *)data)[part];
  const int64_t size = gla_type_size(a.type);
  const uint64_t word = size == 1   ? *(const uint8_t *)data
                        : size == 2 ? *(const uint16_t *)data
                        : size == 4 ? *(const uint32_t *)data
                                    : *(const uint64_t *)data;
  const bool is_negative = gla_kind_of_number(a.type) == GLA_SIGNED && word >> (8 * size - 1);
  const long double whole = (long double)word - (is_negative ? ldexpl(1, 8 * (int)size) : 0);
  return (double)(part == 0 ? whole : whole - (double)whole);
}

gla_status gla_new_on_host(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                           int64_t cols) {
  GLA_TRY_ON(call, call->host, gla_new_dense(call, out, type, rows, cols));
  return GLA_OK;
}

gla_status gla_new_number(gla_call *call, gla_matrix *out, gla_type type, double number) {
  GLA_TRY(gla_new_on_host(call, out, type, 1, 1));
  const gla_dense to = gla_dense_view(*out);
  const gla_dense from = gla_column_major(&number, GLA_DOUBLE, 1, 1);
  return call->host->dense->copy(&to, &from);
}

gla_status gla_ask_octave(gla_call *call, const char *name, gla_matrix *outputs, int output_count,
                          const gla_matrix *inputs, int input_count) {
  const gla_host_step step = {name, outputs, output_count, inputs, input_count, true};
  GLA_TRY(call->run_on_host(call->caller, &step));
  for (int i = 0; i < output_count; ++i)
    GLA_TRY(gla_to_backend(call, &outputs[i]));
  return GLA_OK;
}
