// SPDX-License-Identifier: GPL-3.0-or-later
// Putting numbers into bins, and combining those of one bin: lookup, histc and accumarray.
#include "core/array/parts.h"

// Makes x dense, plain and of the type of the comparison. Complex numbers become moduli.
static gla_status make_comparable(gla_call *call, gla_array *x, gla_type type) {
  GLA_TRY(gla_narrow(call, &x->matrix));
  GLA_TRY(gla_make_dense(call, &x->matrix));
  if (gla_is_complex(x->matrix.type))
    GLA_TRY(gla_array_map1(call, x, GLA_ABS, *x));
  GLA_TRY(gla_cast(call, x, type));
  GLA_TRY(gla_to_holder(call, x));
  return gla_make_plain(call, &x->matrix);
}

gla_status gla_lookup(gla_call *call, gla_array *out, gla_array table, gla_array y,
                      gla_lookup_options options) {
  GLA_TRY(gla_require_array(call, table.matrix));
  GLA_TRY(gla_require_array(call, y.matrix));
  GLA_TRY(gla_require_numeric(table.matrix));
  GLA_TRY(gla_require_numeric(y.matrix));
  if (table.dims.rank > 2 || (table.matrix.rows > 1 && table.matrix.cols > 1))
    return GLA_FALL_BACK("the table is not a vector");
  const gla_type type = options.logical ? GLA_LOGICAL : GLA_DOUBLE;
  const int64_t length = gla_count(table);
  if (gla_is_empty(y.matrix))
    return gla_new_array(call, out, type, y.dims);
  if (length == 0)
    return options.left || options.right ? GLA_FALL_BACK("the table is empty")
                                         : gla_fill(call, out, type, y.dims, 0);
  const bool is_exact = gla_is_wide(y.matrix.type) && table.matrix.type == y.matrix.type;
  const gla_type compared =
      is_exact ? y.matrix.type : gla_real_type(gla_common_type(table.matrix.type, y.matrix.type));
  GLA_TRY(make_comparable(call, &table, compared));
  GLA_TRY(make_comparable(call, &y, compared));
  if (!is_exact)
    GLA_TRY(gla_convert(call, &table.matrix, GLA_DOUBLE));
  GLA_TRY(gla_new_array(call, out, type, y.dims));
  const gla_search search = {.kind = options.kind,
                             .table = gla_strided_view(table).data,
                             .length = length,
                             .count = gla_count(y),
                             .least = options.left,
                             .most = length - options.right,
                             .out = gla_strided_view(*out),
                             .y = gla_strided_view(y)};
  return call->backend->array->search(&search);
}

// The subscripts must be valid and stored plainly. `values` has one entry for each, or is a scalar.
static gla_status accumulate_into(gla_call *call, gla_array out, gla_function function,
                                  gla_array subscripts, gla_array values) {
  if (function != GLA_PLUS && gla_is_complex(out.matrix.type)) // only these forms ignore NaN
    function = function == GLA_LARGER ? GLA_LARGER_BY_ANGLE : GLA_SMALLER_BY_ANGLE;
  gla_accumulation job = {.function = function,
                          .subscripts = gla_strided_view(subscripts).data,
                          .count = gla_count(subscripts),
                          .length = gla_count(out),
                          .out = gla_strided_view(out)};
  if (!gla_is_scalar(values.matrix))
    GLA_TRY(gla_reshape_array(call, &values, values, (gla_dims){2, {job.count, 1}}));
  GLA_TRY(gla_strided_operand(call, &job.x, values));
  return call->backend->array->accumulate(&job);
}

gla_status gla_accumulate(gla_call *call, gla_array *out, gla_function function,
                          gla_array subscripts, gla_array values, double unused, int64_t length) {
  GLA_TRY(gla_require_array(call, values.matrix));
  GLA_TRY(gla_require_nonempty(subscripts.matrix));
  if (gla_count(values) != 1 && gla_count(values) != gla_count(subscripts))
    return GLA_FALL_BACK("the sizes do not agree");
  double largest = (double)length;
  GLA_TRY(gla_take_positions(call, &subscripts, length > 0 ? largest : GLA_LARGEST_POSITION));
  if (length == 0)
    GLA_TRY(gla_reduce_to_number(call, &largest, GLA_MAXIMUM, subscripts));
  const bool sums = function == GLA_PLUS;
  if (!sums)
    GLA_TRY(gla_narrow(call, &values.matrix));
  const gla_type type =
      sums ? gla_common_type(values.matrix.type, GLA_LOGICAL) : values.matrix.type;
  GLA_TRY(gla_fill(call, out, type, (gla_dims){2, {(int64_t)largest, 1}}, unused));
  if (!sums) { // a maximum or minimum starts from one of its bin's values
    const gla_subscript used = gla_listed(subscripts);
    GLA_TRY(gla_assign(call, out, *out, values, &used, 1));
  }
  return accumulate_into(call, *out, function, subscripts, values);
}

// Every line gets one more bin, before the others, for the numbers outside the edges.
gla_status gla_histogram(gla_call *call, gla_array *counts, gla_array *bins, gla_array x,
                         gla_array edges, int dim) {
  GLA_TRY(gla_require_array(call, x.matrix));
  GLA_TRY(gla_require_nonempty(x.matrix));
  GLA_TRY(gla_narrow(call, &x.matrix));
  GLA_TRY(gla_narrow(call, &edges.matrix));
  bool sorted = false;
  GLA_TRY(gla_is_sorted(call, &sorted, edges, false, false));
  dim = gla_resolved_dim(&x.dims, dim);
  if (gla_is_complex(gla_common_type(x.matrix.type, edges.matrix.type)))
    return GLA_FALL_BACK("an operand is complex");
  if (!sorted)
    return GLA_FALL_BACK("the edges do not ascend; try sort (EDGES)");
  if (dim >= x.dims.rank)
    return GLA_FALL_BACK("DIM is beyond the dimensions of the array");
  GLA_TRY(gla_lookup(call, bins, edges, x, (gla_lookup_options){.kind = GLA_BIN}));
  GLA_TRY(gla_fill(call, counts, GLA_DOUBLE, gla_resized(x.dims, dim, gla_count(edges) + 1), 0));

  gla_array starts, places, one;
  GLA_TRY(gla_line_starts(call, &starts, counts->dims, dim));
  GLA_TRY(gla_with_number(call, &places, GLA_TIMES, *bins, (double)gla_span(&x.dims, 0, dim)));
  GLA_TRY(gla_array_map2(call, &places, GLA_PLUS, places, starts));
  GLA_TRY(gla_fill(call, &one, GLA_DOUBLE, (gla_dims){2, {1, 1}}, 1));
  GLA_TRY(accumulate_into(call, *counts, GLA_PLUS, places, one));
  return gla_index_along(call, counts, *counts, dim, gla_run_of(1, gla_count(edges)));
}
