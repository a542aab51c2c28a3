// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/value/storage.h"

#include <inttypes.h>
#include <stdlib.h>

// What a call holds: a storage or an entry of the cache.
typedef struct gla_held {
  struct gla_held *next;
  gla_storage *storage;
  gla_cached *entry;
} gla_held;

static gla_storage *newest_storage;
static uint64_t last_serial;

static gla_status no_host_memory(void) {
  return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of host memory");
}

static void release_buffer(gla_buffer *buffer) {
  if (!buffer || --buffer->references > 0)
    return;
  if (buffer->data && !buffer->lender)
    buffer->backend->memory->release(buffer->data, buffer->bytes, buffer->alignment);
  if (buffer->give_back)
    buffer->give_back(buffer->lender);
  free(buffer);
}

static gla_buffer *share_buffer(gla_buffer *buffer) {
  if (buffer)
    ++buffer->references;
  return buffer;
}

static void forget(gla_storage *storage) {
  gla_drop_cached(storage);
  storage->facts = (gla_facts){0};
}

void gla_retain(gla_storage *storage) {
  ++storage->references;
}

static void drop_contents(gla_storage *storage) {
  forget(storage);
  release_buffer(storage->values);
  release_buffer(storage->offsets);
  release_buffer(storage->indices);
  storage->values = storage->offsets = storage->indices = NULL;
}

void gla_release(gla_storage *storage) {
  if (!storage || --storage->references > 0)
    return;
  drop_contents(storage);
  if (storage->older)
    storage->older->newer = storage->newer;
  *(storage->newer ? &storage->newer->older : &newest_storage) = storage->older;
  free(storage);
}

gla_status gla_reset(const gla_backend *backend) {
  GLA_TRY(backend->device->wait());
  // Dropping a cache may free other storage, so the link is read afterwards.
  for (gla_storage *storage = newest_storage, *older = NULL; storage; storage = older) {
    gla_retain(storage);
    if (storage->backend == backend)
      drop_contents(storage);
    older = storage->older;
    gla_release(storage);
  }
  if (backend->memory->trim)
    backend->memory->trim();
  return GLA_OK;
}

static void let_go(gla_held **link) {
  gla_held *held = *link;
  *link = held->next;
  gla_release(held->storage);
  if (held->entry)
    gla_end_use(held->entry);
  free(held);
}

void gla_discard_since(gla_call *call, const gla_held *mark) {
  while (call->held != mark)
    let_go(&call->held);
}

gla_status gla_hold(gla_call *call, gla_matrix a) {
  if (!a.storage)
    return GLA_OK;
  gla_held *held = malloc(sizeof *held);
  if (!held)
    return no_host_memory();
  gla_retain(a.storage);
  *held = (gla_held){call->held, .storage = a.storage};
  call->held = held;
  return GLA_OK;
}

gla_status gla_discard_all_but(gla_call *call, const gla_held *mark, gla_matrix a) {
  GLA_TRY(gla_hold(call, a));
  gla_held *const kept = call->held;
  while (kept->next != mark)
    let_go(&kept->next);
  return GLA_OK;
}

gla_status gla_use_cached(gla_call *call, gla_plan **contents, gla_matrix a, gla_cached_kind kind) {
  gla_held *held = malloc(sizeof *held);
  gla_cached *entry = held ? gla_begin_use(a.storage, kind) : NULL;
  if (!entry) {
    free(held);
    return no_host_memory();
  }
  *held = (gla_held){call->held, .entry = entry};
  call->held = held;
  *contents = &entry->contents;
  return GLA_OK;
}

void gla_call_end(gla_call *call) {
  gla_discard_since(call, NULL);
}

void gla_discard(gla_call *call, gla_matrix a) {
  for (gla_held **link = &call->held; *link; link = &(*link)->next) {
    if (a.storage && (*link)->storage == a.storage) {
      let_go(link);
      return;
    }
  }
}

gla_status gla_check_alive(gla_matrix a) {
  const gla_buffer *buffer = a.storage->values ? a.storage->values : a.storage->indices;
  if (buffer && buffer->generation == buffer->backend->device->generation())
    return GLA_OK;
  return GLA_FAIL(GLA_DEVICE_ERROR, "the data of this gpuArray is gone: it was made before a "
                                    "reset, a change of device, a fatal device error or a fork");
}

bool gla_begin_write(gla_matrix *a) {
  gla_buffer *values = a->storage->values;
  if (a->storage->references > 1 || !values || values->references > 1 || values->lender)
    return false;
  forget(a->storage);
  values->serial = ++last_serial;
  a->shape = GLA_FULL;
  return true;
}

gla_status gla_multiply_sizes(int64_t *product, int64_t a, int64_t b) {
  if (!__builtin_mul_overflow(a, b, product))
    return GLA_OK;
  return GLA_FAIL(GLA_TOO_LARGE, "a size of %" PRId64 " x %" PRId64 " overflows the index type", a,
                  b);
}

gla_index_type gla_index_type_for(const gla_call *call, int64_t largest) {
  return largest < INT32_MAX ? call->backend->narrowest_index : GLA_INDEX64;
}

static gla_status new_storage(gla_call *call, gla_storage **storage, const gla_backend *backend,
                              int64_t count, gla_index_type index_type) {
  gla_held *held = malloc(sizeof *held);
  gla_storage *made = malloc(sizeof *made);
  if (!held || !made) {
    free(held);
    free(made);
    return no_host_memory();
  }
  *made = (gla_storage){.references = 1,
                        .backend = backend,
                        .count = count,
                        .index_type = index_type,
                        .older = newest_storage};
  if (newest_storage)
    newest_storage->newer = made;
  newest_storage = made;
  *held = (gla_held){call->held, .storage = made};
  call->held = held;
  *storage = made;
  return GLA_OK;
}

static gla_status new_buffer_record(gla_buffer **buffer, const gla_backend *backend) {
  *buffer = malloc(sizeof **buffer);
  if (!*buffer)
    return no_host_memory();
  **buffer = (gla_buffer){.references = 1,
                          .backend = backend,
                          .generation = backend->device->generation(),
                          .serial = ++last_serial};
  return GLA_OK;
}

// Room for at least one element, which Octave asks of the sparse arrays that it adopts.
static gla_status new_buffer(gla_call *call, gla_buffer **buffer, int64_t count, int64_t size,
                             int64_t alignment) {
  int64_t bytes = 0;
  if (__builtin_mul_overflow(gla_max(count, 1), size, &bytes))
    return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of memory: %.3g bytes are needed",
                    (double)count * (double)size);
  GLA_TRY(new_buffer_record(buffer, call->backend));
  void *data = NULL;
  GLA_TRY(call->backend->memory->allocate(&data, bytes, alignment));
  (*buffer)->data = data;
  (*buffer)->bytes = bytes;
  (*buffer)->alignment = alignment;
  return GLA_OK;
}

static gla_status new_values(gla_call *call, const gla_matrix *a) {
  return new_buffer(call, &a->storage->values, a->storage->count, gla_type_size(a->type),
                    gla_part_size(a->type));
}

static gla_status new_indices(gla_call *call, gla_buffer **buffer, int64_t count,
                              gla_index_type type) {
  return new_buffer(call, buffer, count, gla_index_size(type), gla_index_size(type));
}

static gla_matrix new_label(gla_kind kind, gla_type type, int64_t rows, int64_t cols) {
  return (gla_matrix){
      .kind = kind, .type = type, .rows = rows, .cols = cols, .narrowable = gla_is_complex(type)};
}

gla_status gla_new_dense(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                         int64_t cols) {
  int64_t count = 0;
  GLA_TRY(gla_multiply_sizes(&count, rows, cols));
  *out = new_label(GLA_KIND_DENSE, type, rows, cols);
  GLA_TRY(new_storage(call, &out->storage, call->backend, count, GLA_INDEX64));
  return new_values(call, out);
}

gla_status gla_new_diagonal(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                            int64_t cols) {
  *out = new_label(GLA_KIND_DIAGONAL, type, rows, cols);
  out->shape = GLA_DIAGONAL;
  GLA_TRY(new_storage(call, &out->storage, call->backend, gla_min(rows, cols), GLA_INDEX64));
  return new_values(call, out);
}

gla_status gla_new_permutation(gla_call *call, gla_matrix *out, int64_t order) {
  const gla_index_type index_type = gla_index_type_for(call, order);
  *out = new_label(GLA_KIND_PERMUTATION, GLA_DOUBLE, order, order);
  GLA_TRY(new_storage(call, &out->storage, call->backend, order, index_type));
  return new_indices(call, &out->storage->indices, order, index_type);
}

gla_status gla_new_sparse(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                          int64_t cols, int64_t nnz) {
  if (rows == INT64_MAX)
    return GLA_FAIL(GLA_TOO_LARGE, "a size of %" PRId64 " overflows the index type", rows);
  const gla_index_type index_type = gla_index_type_for(call, gla_max(nnz, gla_max(rows, cols)));
  *out = new_label(GLA_KIND_SPARSE, type, rows, cols);
  GLA_TRY(new_storage(call, &out->storage, call->backend, nnz, index_type));
  GLA_TRY(new_values(call, out));
  GLA_TRY(new_indices(call, &out->storage->indices, nnz, index_type));
  return new_indices(call, &out->storage->offsets, rows + 1, index_type);
}

static gla_status share_pattern(gla_call *call, gla_matrix *a) {
  const gla_storage *source = a->storage;
  GLA_TRY(new_storage(call, &a->storage, source->backend, source->count, source->index_type));
  if (a->kind != GLA_KIND_DENSE) {
    a->storage->offsets = share_buffer(source->offsets);
    a->storage->indices = share_buffer(source->indices);
  }
  return GLA_OK;
}

gla_status gla_new_like(gla_call *call, gla_matrix *out, gla_matrix a, gla_type type) {
  *out = new_label(a.kind, type, a.rows, a.cols);
  out->storage = a.storage;
  out->shape = a.kind == GLA_KIND_DENSE ? GLA_FULL : a.shape;
  out->transposed = a.transposed;
  GLA_TRY(share_pattern(call, out));
  out->storage->backend = call->backend;
  return new_values(call, out);
}

gla_status gla_share_values(gla_call *call, gla_matrix *a) {
  gla_buffer *values = a->storage->values;
  GLA_TRY(share_pattern(call, a));
  a->storage->values = share_buffer(values);
  return GLA_OK;
}

gla_status gla_new_dense_with_room(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                                   int64_t cols, int64_t capacity) {
  const gla_status status = gla_new_dense(call, out, type, capacity, 1);
  if (status == GLA_OUT_OF_MEMORY)
    return gla_new_dense(call, out, type, rows, cols);
  GLA_TRY(status);
  return gla_use_room(call, out, rows, cols);
}

gla_status gla_use_room(gla_call *call, gla_matrix *a, int64_t rows, int64_t cols) {
  GLA_TRY(gla_share_values(call, a));
  a->rows = rows;
  a->cols = cols;
  a->transposed = false;
  a->storage->count = rows * cols;
  return GLA_OK;
}

gla_status gla_new_scratch(gla_call *call, void **data, int64_t count, int64_t element_size) {
  gla_storage *storage = NULL;
  GLA_TRY(new_storage(call, &storage, call->backend, count, GLA_INDEX64));
  GLA_TRY(new_buffer(call, &storage->values, count, element_size, sizeof(int64_t)));
  *data = storage->values->data;
  return GLA_OK;
}

gla_status gla_new_zeroed_scratch(gla_call *call, void **data, int64_t count,
                                  int64_t element_size) {
  GLA_TRY(gla_new_scratch(call, data, count, element_size));
  return call->backend->memory->clear(*data, count * element_size);
}

gla_status gla_new_host_scratch(gla_call *call, void **data, int64_t count, int64_t element_size) {
  GLA_TRY_ON(call, call->host, gla_new_zeroed_scratch(call, data, count, element_size));
  return GLA_OK;
}

static gla_status borrow_array(gla_call *call, gla_buffer **buffer, const void *data, int64_t bytes,
                               void *lender) {
  GLA_TRY(new_buffer_record(buffer, call->host));
  (*buffer)->data = (void *)data;
  (*buffer)->bytes = bytes;
  (*buffer)->lender = lender;
  return GLA_OK;
}

static gla_status borrow_arrays(gla_call *call, gla_matrix *a, gla_loan loan) {
  const int64_t index_size = gla_index_size(GLA_INDEX64);
  GLA_TRY(new_storage(call, &a->storage, call->host, loan.count, GLA_INDEX64));
  gla_storage *storage = a->storage;
  if (a->kind != GLA_KIND_PERMUTATION)
    GLA_TRY(borrow_array(call, &storage->values, loan.values, loan.count * gla_type_size(a->type),
                         loan.lender));
  if (a->kind == GLA_KIND_SPARSE)
    GLA_TRY(borrow_array(call, &storage->offsets, loan.offsets,
                         ((a->transposed ? a->cols : a->rows) + 1) * index_size, loan.lender));
  if (a->kind == GLA_KIND_SPARSE || a->kind == GLA_KIND_PERMUTATION)
    GLA_TRY(
        borrow_array(call, &storage->indices, loan.indices, loan.count * index_size, loan.lender));
  return GLA_OK;
}

gla_status gla_borrow(gla_call *call, gla_matrix *a, gla_loan loan) {
  const gla_status status = borrow_arrays(call, a, loan);
  if (status != GLA_OK) {
    loan.give_back(loan.lender);
    return status;
  }
  // Indices are shared by whatever shares any array, so they are the last to go.
  (a->storage->indices ? a->storage->indices : a->storage->values)->give_back = loan.give_back;
  return GLA_OK;
}

static void release_kept(void *storage) {
  gla_release(storage);
}

static int64_t count_kept_bytes(const void *storage) {
  return gla_bytes_freed_by_release(storage);
}

gla_plan gla_keep_storage(gla_storage *storage) {
  gla_retain(storage);
  return (gla_plan){storage, release_kept, count_kept_bytes};
}
