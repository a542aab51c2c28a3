// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/value/transfer.h"

#include <string.h>

#include "core/value/storage.h"

static gla_traffic traffic;

gla_traffic gla_traffic_so_far(void) {
  return traffic;
}

static gla_status new_of_same_form(gla_call *call, gla_matrix *made, gla_matrix a) {
  const gla_matrix stored = gla_transposed_if(a.transposed, a);
  if (a.kind == GLA_KIND_SPARSE)
    return gla_new_sparse(call, made, a.type, stored.rows, stored.cols, a.storage->count);
  return a.kind == GLA_KIND_PERMUTATION ? gla_new_permutation(call, made, a.rows)
                                        : gla_new_like(call, made, a, a.type);
}

// Gives `twin` the labels of `a`, and new storage of the same form in `backend`.
static gla_status new_twin(gla_call *call, gla_matrix *twin, gla_matrix a,
                           const gla_backend *backend) {
  gla_matrix made;
  GLA_TRY_ON(call, backend, new_of_same_form(call, &made, a));
  *twin = a;
  twin->storage = made.storage;
  return GLA_OK;
}

static gla_status upload_array(const gla_buffer *to, const gla_buffer *from, int64_t count,
                               int64_t size, bool narrowed) {
  if (!to || count == 0)
    return GLA_OK;
  traffic.uploaded_bytes += count * size;
  return narrowed ? to->backend->memory->upload_narrowed(to->data, from->data, count)
                  : to->backend->memory->upload(to->data, from->data, count * size);
}

static gla_status download_array(const gla_buffer *to, const gla_buffer *from, int64_t count,
                                 int64_t size, bool narrowed) {
  if (!to || count == 0)
    return GLA_OK;
  traffic.downloaded_bytes += count * size;
  return narrowed ? from->backend->memory->download_widened(to->data, from->data, count)
                  : from->backend->memory->download(to->data, from->data, count * size);
}

static gla_status transfer(gla_call *call, gla_matrix *a, const gla_backend *backend) {
  gla_matrix twin;
  GLA_TRY(new_twin(call, &twin, *a, backend));
  const bool up = backend != call->host;
  gla_status (*const move)(const gla_buffer *, const gla_buffer *, int64_t, int64_t, bool) =
      up ? upload_array : download_array;
  const gla_storage *to = twin.storage;
  const gla_storage *from = a->storage;
  const gla_index_type index_type = (up ? to : from)->index_type;
  const int64_t index_size = gla_index_size(index_type);
  const bool narrowed = index_type == GLA_INDEX32;
  const int64_t stored_rows = a->transposed ? a->cols : a->rows;

  ++*(up ? &traffic.uploads : &traffic.downloads);
  GLA_TRY(move(to->values, from->values, from->count, gla_type_size(a->type), false));
  GLA_TRY(move(to->indices, from->indices, from->count, index_size, narrowed));
  if (a->kind == GLA_KIND_SPARSE)
    GLA_TRY(move(to->offsets, from->offsets, stored_rows + 1, index_size, narrowed));
  *a = twin;
  return GLA_OK;
}

gla_status gla_to_backend(gla_call *call, gla_matrix *a) {
  GLA_TRY(gla_check_alive(*a));
  return a->storage->backend == call->backend ? GLA_OK : transfer(call, a, call->backend);
}

gla_status gla_to_backend_unless_zeros(gla_call *call, gla_matrix *a) {
  const gla_buffer *const values = a->storage->values;
  if (call->backend == call->host || a->kind != GLA_KIND_DENSE || gla_is_empty(*a))
    return gla_to_backend(call, a);
  const char *const bytes = values->data;
  if (bytes[0] != 0 || memcmp(bytes, bytes + 1, (size_t)values->bytes - 1) != 0)
    return gla_to_backend(call, a);
  GLA_TRY(new_twin(call, a, *a, call->backend));
  return call->backend->memory->clear(a->storage->values->data, values->bytes);
}

gla_status gla_part_to_backend(gla_call *call, gla_matrix *a, gla_shape part) {
  const gla_memory_ops *memory = call->backend->memory;
  if (a->storage->backend != call->host || call->backend == call->host || !memory->upload_part ||
      part == GLA_FULL || gla_is_empty(*a))
    return gla_to_backend(call, a);
  gla_dense host = gla_dense_view(*a);
  host.shape = part;
  if (a->transposed)
    host = gla_dense_transposed(host);
  GLA_TRY(new_twin(call, a, *a, call->backend));
  ++traffic.uploads;
  traffic.uploaded_bytes += a->storage->values->bytes;
  return memory->upload_part(a->storage->values->data, &host);
}

// Each panel is twice as wide as the one before, and is computed while that one is downloaded, so
// only the first panel's computation adds to the time.
gla_status gla_make_by_panels(gla_call *call, gla_matrix *a, gla_panel_maker make,
                              const void *job) {
  enum { PANELS = 4, GRAIN = 128, LEAST_COLUMNS = 1 << 10, LEAST_ENTRIES = 1 << 24 };
  const gla_memory_ops *memory = call->backend->memory;
  if (!call->wants_host_result || !memory->download_meanwhile || a->transposed ||
      a->cols < LEAST_COLUMNS || a->storage->count < LEAST_ENTRIES)
    return make(call, job, 0, a->cols);

  gla_matrix twin;
  GLA_TRY(new_twin(call, &twin, *a, call->host));
  const int64_t column_bytes = a->rows * gla_type_size(a->type);
  int64_t left = 0;
  int64_t width = (a->cols / ((1 << PANELS) - 1) / GRAIN + 1) * GRAIN;
  GLA_TRY(make(call, job, left, width));
  while (left < a->cols) {
    const int64_t next = left + width;
    const int64_t next_width = gla_min(2 * width, a->cols - next);
    GLA_TRY(call->backend->device->wait());
    if (next_width > 0)
      GLA_TRY(make(call, job, next, next_width));
    GLA_TRY(memory->download_meanwhile((char *)twin.storage->values->data + left * column_bytes,
                                       (char *)a->storage->values->data + left * column_bytes,
                                       width * column_bytes));
    left = next;
    width = next_width;
  }
  ++traffic.downloads;
  traffic.downloaded_bytes += a->cols * column_bytes;
  *a = twin;
  return GLA_OK;
}

gla_status gla_download(gla_call *call, gla_matrix *a) {
  return a->storage->backend == call->host ? GLA_OK : transfer(call, a, call->host);
}
