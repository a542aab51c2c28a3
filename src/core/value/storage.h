// SPDX-License-Identifier: GPL-3.0-or-later
// Counted storage: who owns it, and new matrices.
#ifndef GLA_CORE_VALUE_STORAGE_H
#define GLA_CORE_VALUE_STORAGE_H

#include "core/value/cache.h"

// Ownership

void gla_call_end(gla_call *call);
void gla_retain(gla_storage *storage);
void gla_release(gla_storage *storage);
// The contents of a's entry in the cache, to read or to fill. They last at least as long as the
// call.
gla_status gla_use_cached(gla_call *call, gla_plan **contents, gla_matrix a, gla_cached_kind kind);
// Releases a matrix made in this call before the call ends, to lower the peak.
void gla_discard(gla_call *call, gla_matrix a);
// Releases early all that was made since `mark` was call->held, which must not have been discarded.
void gla_discard_since(gla_call *call, const struct gla_held *mark);
// Like gla_discard_since, but `a` stays.
gla_status gla_discard_all_but(gla_call *call, const struct gla_held *mark, gla_matrix a);
// Makes a matrix from the cache last as long as the call, whatever becomes of its entry.
gla_status gla_hold(gla_call *call, gla_matrix a);
// Frees the arrays of every matrix in that back end, whoever owns it. No call may be running.
gla_status gla_reset(const gla_backend *backend);
// Fails if the matrix belongs to a device that has since been reset, left or lost.
gla_status gla_check_alive(gla_matrix a);
// Whether `a` has one owner and its values may be overwritten. If so, its facts and cache are
// dropped.
bool gla_begin_write(gla_matrix *a);

// New, uninitialised matrices in the call's back end. Sizes are checked for overflow.

gla_status gla_multiply_sizes(int64_t *product, int64_t a, int64_t b);
gla_index_type gla_index_type_for(const gla_call *call, int64_t largest);
gla_status gla_new_dense(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                         int64_t cols);
gla_status gla_new_diagonal(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                            int64_t cols);
gla_status gla_new_permutation(gla_call *call, gla_matrix *out, int64_t order);
// Compressed by rows. The index type is the narrowest that holds rows, cols and nnz.
gla_status gla_new_sparse(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                          int64_t cols, int64_t nnz);
// The kind, size and orientation of `a`, sharing its indices, with new values of the given type.
gla_status gla_new_like(gla_call *call, gla_matrix *out, gla_matrix a, gla_type type);
// Gives `a` storage of its own, with nothing cached, that shares the arrays of its kind.
gla_status gla_share_values(gla_call *call, gla_matrix *a);
// A dense matrix with room for `capacity` entries, or if memory is short for its own alone.
gla_status gla_new_dense_with_room(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                                   int64_t cols, int64_t capacity);
// Makes a dense matrix a plain rows x cols one on the same buffer, which must be large enough.
// Nothing is moved or initialised.
gla_status gla_use_room(gla_call *call, gla_matrix *a, int64_t rows, int64_t cols);
// Work space that lasts as long as the call.
gla_status gla_new_scratch(gla_call *call, void **data, int64_t count, int64_t element_size);
gla_status gla_new_zeroed_scratch(gla_call *call, void **data, int64_t count, int64_t element_size);
// Zeroed work space in the host's memory.
gla_status gla_new_host_scratch(gla_call *call, void **data, int64_t count, int64_t element_size);

// Arrays in host memory, with 64-bit indices, lent for as long as a matrix refers to them.
typedef struct gla_loan {
  const void *values, *offsets, *indices;
  int64_t count;
  void *lender;
  void (*give_back)(void *lender); // called exactly once, also if gla_borrow fails
} gla_loan;

// Gives storage to `a`, whose other fields the caller has set.
gla_status gla_borrow(gla_call *call, gla_matrix *a, gla_loan loan);

// Contents for the cache that are a storage, which they retain.
gla_plan gla_keep_storage(gla_storage *storage);

#endif
