// SPDX-License-Identifier: GPL-3.0-or-later
// Making arrays from other arrays, each by strided copies.
#include "core/array/parts.h"

gla_status gla_reshape_array(gla_call *call, gla_array *out, gla_array a, gla_dims dims) {
  GLA_TRY(gla_require_array(call, a.matrix));
  const int64_t count = gla_count(a);
  int64_t given = 1;
  int unknown = -1;
  for (int d = 0; d < dims.rank; ++d) {
    if (dims.size[d] < 0 && unknown < 0)
      unknown = d;
    else if (dims.size[d] <= 0 || __builtin_mul_overflow(given, dims.size[d], &given))
      return GLA_FALL_BACK("a size is 0 or invalid");
  }
  if (unknown < 0 ? count != given : count % given != 0)
    return GLA_FALL_BACK("the sizes do not agree");
  if (unknown >= 0)
    dims.size[unknown] = count / given;
  *out = (gla_array){a.matrix, gla_trimmed(dims)};
  GLA_TRY(gla_make_dense(call, &out->matrix));
  return gla_reshape(call, &out->matrix, out->dims.size[0], gla_span(&out->dims, 1, GLA_MAX_RANK));
}

// Each dimension of the result is seen as two: the position in a copy, and the copy.
gla_status gla_repeat(gla_call *call, gla_array *out, gla_array a, gla_dims times) {
  GLA_TRY(gla_require_array(call, a.matrix));
  gla_dims dims = {.rank = times.rank > a.dims.rank ? times.rank : a.dims.rank};
  gla_dims split = {.rank = 2 * dims.rank};
  if (split.rank > GLA_MAX_RANK)
    return GLA_FALL_BACK("it would need too many dimensions");
  for (int d = 0; d < dims.rank; ++d)
    GLA_TRY(gla_multiply_sizes(&dims.size[d], gla_size(&a.dims, d), gla_size(&times, d)));
  gla_strided source;
  GLA_TRY(gla_strided_operand(call, &source, a));
  GLA_TRY(gla_new_array(call, out, source.type, dims));

  gla_strided from = source;
  gla_strided to = gla_strided_view(*out);
  for (int d = 0; d < split.rank; ++d) {
    split.size[d] = gla_size(d % 2 == 0 ? &a.dims : &times, d / 2);
    from.stride[d] = d % 2 == 0 ? source.stride[d / 2] : 0;
    to.stride[d] = gla_span(&split, 0, d);
  }
  return gla_copy_strided(call, split, to, from);
}

// Concatenation may skip empty parts: this is 0 for 0x0, 1 for 1x0 and 0x1, and otherwise more.
static int64_t emptiness_class(const gla_dims *dims) {
  return dims->rank > 2 ? INT64_MAX : gla_min(dims->size[0], 2) + gla_min(dims->size[1], 2);
}

// Whether `part` fits beside the array of size `dims`, which then becomes that of both.
static bool extend(gla_dims *dims, const gla_dims *part, int dim) {
  gla_dims both = {.rank = GLA_MAX_RANK};
  for (int d = 0; d < GLA_MAX_RANK; ++d) {
    both.size[d] = gla_size(dims, d);
    if (d == dim ? __builtin_add_overflow(both.size[d], gla_size(part, d), &both.size[d])
                 : both.size[d] != gla_size(part, d))
      return false;
  }
  *dims = gla_trimmed(both);
  return true;
}

gla_status gla_joined_dims(gla_dims *dims, const gla_array *parts, int count, int dim,
                           bool as_brackets) {
  const gla_dims nothing = {2, {0, 0}};
  *dims = nothing;
  for (const gla_array *part = parts; part < parts + count; ++part) {
    const int64_t joined = emptiness_class(dims);
    const int64_t next = emptiness_class(&part->dims);
    if (next == 0 || (joined != 0 && extend(dims, &part->dims, dim)))
      continue;
    const bool may_skip = as_brackets && dims->rank == 2 && part->dims.rank == 2;
    if (joined == 0 || (may_skip && joined == 1))
      *dims = joined == 1 && next == 1 ? nothing : part->dims;
    else if (!may_skip || next != 1)
      return GLA_FALL_BACK("the sizes do not agree");
  }
  return emptiness_class(dims) == 0 ? GLA_FALL_BACK("the result is empty") : GLA_OK;
}

gla_status gla_concatenate(gla_call *call, gla_array *out, const gla_array *parts, int count,
                           int dim, bool as_brackets) {
  for (int i = 0; i < count; ++i)
    GLA_TRY(gla_require_array(call, parts[i].matrix));
  if (count == 1) {
    *out = *parts;
    return gla_to_backend(call, &out->matrix);
  }
  if (dim >= GLA_MAX_RANK)
    return GLA_FALL_BACK("it would need too many dimensions");
  gla_dims dims;
  GLA_TRY(gla_joined_dims(&dims, parts, count, dim, as_brackets));
  gla_type type = parts->matrix.type;
  for (int i = 1; i < count; ++i)
    type = gla_joint_type(type, parts[i].matrix.type);
  for (int i = 0; i < count; ++i)
    GLA_TRY(gla_check_integers(GLA_EQUAL, type, parts[i].matrix.type));
  GLA_TRY(gla_new_array(call, out, type, dims));

  gla_strided to = gla_strided_view(*out);
  for (const gla_array *part = parts; part < parts + count; ++part) {
    if (gla_is_empty(part->matrix))
      continue;
    gla_strided from;
    GLA_TRY(gla_strided_operand(call, &from, *part));
    GLA_TRY(gla_copy_strided(call, part->dims, to, from));
    to = gla_advanced(to, dim, gla_size(&part->dims, dim));
  }
  return GLA_OK;
}

// Diagonal k of a matrix, as a column.
static gla_strided diagonal_of(gla_strided a, int64_t k) {
  a = k < 0 ? gla_advanced(a, 0, -k) : gla_advanced(a, 1, k);
  a.stride[0] += a.stride[1];
  return a;
}

static gla_status extract_diagonal(gla_call *call, gla_array *out, gla_array a, int64_t k) {
  const gla_matrix m = a.matrix;
  const int64_t length = k < 0 ? gla_min(m.rows + k, m.cols) : gla_min(m.rows, m.cols - k);
  const gla_dims dims = {2, {gla_max(length, 0), 1}};
  if (length <= 0 || (m.kind == GLA_KIND_DIAGONAL && k != 0))
    return gla_fill(call, out, m.type, dims, 0);
  gla_strided from;
  GLA_TRY(
      gla_strided_operand(call, &from, m.kind == GLA_KIND_DIAGONAL ? gla_diagonal_values(m) : a));
  GLA_TRY(gla_new_array(call, out, m.type, dims));
  return gla_copy_strided(call, dims, gla_strided_view(*out), diagonal_of(from, k));
}

gla_status gla_array_diag(gla_call *call, gla_array *out, gla_array a, int64_t k) {
  GLA_TRY(gla_require_2d(a));
  GLA_TRY(gla_require_nonempty(a.matrix));
  if (!gla_is_vector(a))
    return extract_diagonal(call, out, a, k);
  if (a.matrix.kind != GLA_KIND_DENSE)
    return GLA_FALL_BACK("the vector is stored as a diagonal matrix; try full (A)");

  const int64_t length = gla_count(a);
  GLA_TRY(gla_reshape_array(call, &a, a, (gla_dims){2, {length, 1}}));
  if (k == 0 && gla_is_floating(a.matrix.type)) {
    GLA_TRY(gla_share_values(call, &a.matrix));
    *out = gla_as_diagonal(a.matrix, length, length);
    return GLA_OK;
  }
  const int64_t order = length + (k < 0 ? -k : k);
  GLA_TRY(gla_fill(call, out, a.matrix.type, (gla_dims){2, {order, order}}, 0));
  return gla_copy_strided(call, a.dims, diagonal_of(gla_strided_view(*out), k),
                          gla_strided_view(a));
}
