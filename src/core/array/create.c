// SPDX-License-Identifier: GPL-3.0-or-later
// Arrays made from a size alone.
#include "core/array/parts.h"

#include <math.h>
#include <sys/random.h>

gla_generator *gla_the_generator(void) {
  static gla_generator generator;
  static bool seeded;
  uint32_t seed = 0;
  if (!seeded && getentropy(&seed, sizeof seed) == 0)
    generator.key = seed;
  seeded = true;
  return &generator;
}

static gla_status new_constant(gla_call *call, gla_matrix *out, gla_type type, double value,
                               int64_t rows, int64_t cols) {
  gla_array filled;
  GLA_TRY(gla_fill(call, &filled, type, (gla_dims){2, {rows, cols}}, value));
  *out = filled.matrix;
  return GLA_OK;
}

static gla_status new_identity(gla_call *call, gla_matrix *out, gla_recipe recipe, int64_t rows,
                               int64_t cols) {
  GLA_TRY(new_constant(call, out, recipe.type, 1, gla_min(rows, cols), 1));
  *out = gla_as_diagonal(*out, rows, cols).matrix;
  // Octave has no logical diagonal matrices.
  return recipe.type == GLA_LOGICAL && !recipe.sparse ? gla_make_dense(call, out) : GLA_OK;
}

static gla_status new_random(gla_call *call, gla_matrix *out, gla_recipe recipe, int64_t rows,
                             int64_t cols) {
  GLA_TRY(gla_new_dense(call, out, recipe.type, rows, cols));
  const gla_dense column = gla_values_view(*out);
  const int length = gla_entries_per_block(recipe.draw.distribution, gla_is_single(recipe.type));
  recipe.draw.generator = *gla_the_generator();
  if (column.rows > 0)
    GLA_TRY(call->backend->dense->random(&column, &recipe.draw));
  gla_the_generator()->counter += (uint64_t)((column.rows + length - 1) / length);
  return GLA_OK;
}

gla_status gla_create(gla_call *call, gla_matrix *out, gla_recipe recipe, int64_t rows,
                      int64_t cols) {
  if (recipe.contents == GLA_IDENTITY)
    GLA_TRY(new_identity(call, out, recipe, rows, cols));
  else if (recipe.contents == GLA_RANDOM)
    GLA_TRY(new_random(call, out, recipe, rows, cols));
  else if (recipe.sparse && recipe.constant == 0)
    return gla_new_all_zero_sparse(call, out, recipe.type, rows, cols);
  else
    GLA_TRY(new_constant(call, out, recipe.type, recipe.constant, rows, cols));
  return recipe.sparse ? gla_make_sparse(call, out) : GLA_OK;
}

static gla_status new_ramp(gla_call *call, gla_matrix *out, gla_ramp ramp) {
  GLA_TRY(gla_require_array_kernels(call));
  if (ramp.count < 2)
    return GLA_FALL_BACK("there are fewer than two points");
  if (!isfinite(ramp.step) || !isfinite(ramp.middle))
    return GLA_FALL_BACK("the ends or the step are not finite");
  GLA_TRY(gla_new_dense(call, out, GLA_DOUBLE, 1, ramp.count));
  return call->backend->array->ramp(gla_values_view(*out).data, &ramp);
}

gla_status gla_range(gla_call *call, gla_matrix *out, double first, double step, double last,
                     int64_t count) {
  return new_ramp(
      call, out,
      (gla_ramp){.first = first, .step = step, .middle = last, .turn = count - 1, .count = count});
}

gla_status gla_linspace(gla_call *call, gla_matrix *out, gla_type type, double first, double last,
                        int64_t count) {
  gla_ramp ramp = {.first = first,
                   .step = (last - first) / (double)(count - 1),
                   .last = last,
                   .turn = count / 2,
                   .count = count};
  if (count % 2 == 0)
    ramp.middle = count == 2 ? last : last - (double)(count - 1 - ramp.turn) * ramp.step;
  else if (first != -last)
    ramp.middle = (first + last) / 2;
  GLA_TRY(new_ramp(call, out, ramp));
  return gla_convert(call, out, type);
}

gla_status gla_count_along(gla_call *call, gla_array *out, double first, int64_t count, int dim) {
  GLA_TRY(gla_new_array(call, out, GLA_DOUBLE, gla_resized((gla_dims){0}, dim, count)));
  const gla_ramp ramp = {.first = first, .step = 1, .turn = count, .count = count};
  return count == 0 ? GLA_OK : call->backend->array->ramp(gla_strided_view(*out).data, &ramp);
}

gla_status gla_line_starts(gla_call *call, gla_array *out, gla_dims dims, int dim) {
  gla_array pages;
  GLA_TRY(gla_count_along(call, out, 1, gla_span(&dims, 0, dim), 0));
  GLA_TRY(gla_count_along(call, &pages, 0, gla_span(&dims, dim + 1, GLA_MAX_RANK), 1));
  GLA_TRY(gla_with_number(call, &pages, GLA_TIMES, pages, (double)gla_span(&dims, 0, dim + 1)));
  GLA_TRY(gla_array_map2(call, out, GLA_PLUS, *out, pages));
  return gla_reshape_array(call, out, *out, gla_resized(dims, dim, 1));
}

gla_status gla_linspace_rows(gla_call *call, gla_array *out, gla_array first, gla_array last,
                             int64_t count) {
  const int64_t rows = gla_is_scalar(first.matrix) ? gla_count(last) : gla_count(first);
  if (!gla_is_vector(first) || !gla_is_vector(last) ||
      (gla_count(last) != rows && gla_count(last) != 1))
    return GLA_FALL_BACK("the sizes do not agree");
  if (count < 2)
    return GLA_FALL_BACK("there are fewer than two points");
  gla_array step, steps;
  GLA_TRY(gla_require_array(call, first.matrix));
  GLA_TRY(gla_reshape_array(call, &first, first, (gla_dims){2, {gla_count(first), 1}}));
  GLA_TRY(gla_reshape_array(call, &last, last, (gla_dims){2, {gla_count(last), 1}}));
  GLA_TRY(gla_array_map2(call, &step, GLA_MINUS, last, first));
  gla_array differ, zero; // equal ends may be infinite
  GLA_TRY(gla_array_map2(call, &differ, GLA_NOT_EQUAL, last, first));
  GLA_TRY(gla_fill(call, &zero, step.matrix.type, (gla_dims){2, {1, 1}}, 0));
  GLA_TRY(gla_merge(call, &step, differ, step, zero));
  GLA_TRY(gla_with_number(call, &step, GLA_DIVIDE, step, (double)(count - 1)));
  GLA_TRY(gla_count_along(call, &steps, 0, count, 1));
  GLA_TRY(gla_array_map2(call, out, GLA_TIMES, step, steps));
  GLA_TRY(gla_array_map2(call, out, GLA_PLUS, first, *out));
  const gla_dims column = {2, {rows, 1}};
  const gla_strided to = gla_strided_view(*out);
  GLA_TRY(gla_copy_strided(call, column, to, gla_strided_view(first)));
  return gla_copy_strided(call, column, gla_advanced(to, 1, count - 1), gla_strided_view(last));
}
