// SPDX-License-Identifier: GPL-3.0-or-later
// Making gpuArrays on the device: zeros (n, "gpuArray"), zeros (n, "like", G), gpuArray.zeros (n).
#include "oct/methods/arguments.hpp"

#include <cmath>
#include <map>

#include <octave/parse.h>
#include <octave/utils.h>

#include "oct/interpreter/intercepts.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

constexpr const char *refusal = "gpulinalg:invalid-argument";

gla_recipe constant(double value, gla_type type = GLA_DOUBLE) {
  return {GLA_CONSTANT, type, false, value, {}};
}

gla_recipe drawn(gla_distribution distribution) {
  return {GLA_RANDOM, GLA_DOUBLE, false, 0, {distribution, 0, 0, {}}};
}

const std::map<std::string, gla_recipe> recipes = {
    {"zeros", constant(0)},
    {"ones", constant(1)},
    {"Inf", constant(HUGE_VAL)},
    {"inf", constant(HUGE_VAL)},
    {"NaN", constant(NAN)},
    {"nan", constant(NAN)},
    {"false", constant(0, GLA_LOGICAL)},
    {"true", constant(1, GLA_LOGICAL)},
    {"eye", {GLA_IDENTITY, GLA_DOUBLE, false, 1, {}}},
    {"speye", {GLA_IDENTITY, GLA_DOUBLE, true, 1, {}}},
    {"rand", drawn(GLA_UNIFORM)},
    {"randn", drawn(GLA_NORMAL)},
    {"randi", drawn(GLA_INTEGERS)},
};

bool ends_in_like(Arguments args) {
  return args.length() >= 2 && is_word(args(args.length() - 2), "like");
}

bool asks_for_device(Arguments args) {
  return !args.empty() && (ends_in_like(args) ? is_gpu_array(args(args.length() - 1))
                                              : is_word(args(args.length() - 1), "gpuArray"));
}

bool has_plain_size(Arguments args) {
  for (int i = 0; i < args.length(); ++i) {
    if (!args(i).is_string() && args(i).numel() != 1 &&
        !(args.length() == 1 && args(i).rows() == 1))
      return false;
  }
  return true;
}

bool names_integers(const std::string &name) {
  for (int i = GLA_INT8; i <= GLA_UINT64; ++i) {
    if (name == gla_class_name(static_cast<gla_type>(i)))
      return true;
  }
  return false;
}

// Takes "like", G, "gpuArray" and the name of a class off the end. Returns the name of an integer
// class, which the result must still be converted to, or else none.
std::string take_class(Call &call, gla_recipe &recipe, octave_value_list &args) {
  const auto drop = [&](int count) { args = args.slice(0, args.length() - count); };
  std::string name;
  if (ends_in_like(args)) {
    const octave_value model = args(args.length() - 1);
    name = apply("underlyingType", ovl(model))(0).string_value();
    recipe.sparse |= model.issparse();
    drop(2);
  } else if (asks_for_device(args)) {
    drop(1);
  }
  if (!args.empty() && args(args.length() - 1).is_string()) {
    name = octave::feval("tolower", ovl(args(args.length() - 1)), 1)(0).string_value();
    drop(1);
  }
  const bool may_be_logical = recipe.contents != GLA_RANDOM && std::isfinite(recipe.constant);
  const bool may_be_integer =
      may_be_logical || (recipe.contents == GLA_RANDOM && recipe.draw.distribution == GLA_INTEGERS);
  const bool is_integer = may_be_integer && recipe.type != GLA_LOGICAL && names_integers(name);
  if ((name == "logical" || is_integer) && may_be_logical)
    recipe.type = GLA_LOGICAL;
  else if (name == "single" && recipe.type != GLA_LOGICAL)
    recipe.type = GLA_SINGLE;
  else if (!is_integer && !name.empty() && name != "double" && name != "single")
    error_with_id(refusal, "%s: the class of this gpuArray must be %s, not %s", call.name(),
                  recipe.type == GLA_LOGICAL ? "logical"
                  : may_be_logical           ? "numeric or logical"
                  : may_be_integer           ? "numeric"
                                             : "double or single",
                  name.c_str());
  return is_integer ? name : "";
}

// Octave's randi checks the bounds, and draws no number for an empty result.
void take_bounds(Call &call, gla_recipe &recipe, octave_value_list &args,
                 const std::string &integers) {
  if (args.empty() || args(0).isempty())
    error_with_id("Octave:invalid-fun-call", "%s: IMAX must be given", call.name());
  const octave_value given = gather(args(0));
  octave::feval("randi",
                ovl(given, 0, 0, integers.empty() ? gla_class_name(recipe.type) : integers), 1);
  const NDArray bounds = given.real().array_value();
  recipe.draw.least = bounds.numel() == 1 ? 1 : bounds(0);
  recipe.draw.choices =
      static_cast<uint64_t>(bounds(bounds.numel() == 1 ? 0 : 1) - recipe.draw.least) + 1;
  args = arguments_from(args, 1);
}

dim_vector read_size(Call &call, Arguments args) {
  dim_vector dims(1, 1);
  dims.resize(std::max<int>(args.length(), 2), 1);
  for (int d = 0; d < args.length(); ++d) {
    if (!(args(d).isnumeric() || args(d).islogical()) || (args.length() > 1 && args(d).numel() > 1))
      error_with_id(refusal, "%s: dimensions must be integers, one by one or in one vector",
                    call.name());
    if (args.length() > 1)
      dims(d) = args(d).isempty() ? 0 : args(d).idx_type_value(true);
  }
  if (args.length() == 1)
    octave::get_dimensions(args(0), call.name(), dims);
  octave::check_dimensions(dims, call.name());
  dims.chop_trailing_singletons();
  return dims;
}

Answer create(Call &call, gla_recipe recipe, octave_value_list args) {
  call.keep_on_device();
  const std::string integers = take_class(call, recipe, args);
  if (recipe.contents == GLA_RANDOM && recipe.draw.distribution == GLA_INTEGERS)
    take_bounds(call, recipe, args, integers);
  const dim_vector dims = read_size(call, gather_all(call.name(), args));
  if (dims.ndims() > 2 && (recipe.sparse || recipe.contents == GLA_IDENTITY))
    error_with_id(refusal, "%s: this result must have two dimensions, not %s", call.name(),
                  dims.str().c_str());
  int64_t cols = 1;
  for (int d = 1; d < dims.ndims(); ++d)
    call.check(gla_multiply_sizes(&cols, cols, dims(d)));
  gla_matrix out;
  call.check(gla_create(call.core(), &out, recipe, dims(0), cols));
  const octave_value_list made = ovl(call.result(out, dims));
  return integers.empty() ? made : apply(integers.c_str(), made);
}

// Each recipe is the function gpuArray.NAME, and a method for "like". If only a size is a gpuArray,
// rand and randn still use Octave's generator and return a host array.
const struct CreationRows {
  CreationRows() {
    for (const auto &entry : recipes) {
      const gla_recipe recipe = entry.second;
      enter_row(Role::function, {"gpuArray." + entry.first, [=](Call &call, Arguments args, int) {
                                   return create(call, recipe, args);
                                 }});
      const bool is_sparse_or_random =
          recipe.sparse || entry.first == "rand" || entry.first == "randn";
      enter_row(Role::method,
                {entry.first,
                 [=](Call &call, Arguments args, int) {
                   return asks_for_device(args) || (recipe.contents != GLA_RANDOM &&
                                                    !recipe.sparse && has_plain_size(args))
                              ? create(call, recipe, args)
                              : decline(
                                    R"(its size is a gpuArray; gather that, or add "gpuArray")");
                 },
                 "With \"like\", G it is made on the device, in the type of G and sparse if G is.",
                 is_sparse_or_random ? Results::on_host : Results::on_device});
    }
  }
} creation_rows;

const Intercepts named_class("zeros ones Inf inf NaN nan false true eye rand randn randi",
                             [](const std::string &name, Arguments args, int) -> Intercepts::Reply {
                               if (!asks_for_device(args))
                                 return {};
                               return apply(("gpuArray." + name).c_str(), args);
                             });

// Evenly spaced finite numbers are computed on the device. Octave computes any others.

Answer range(Call &call, Arguments args, int) {
  call.keep_on_device();
  const octave_value host = octave::feval("colon", args, 1)(0);
  gla_matrix row;
  if (host.is_range() && host.is_double_type() && host.numel() > 1) {
    const auto numbers = host.range_value();
    if (call.is_done(gla_range(call.core(), &row, numbers.base(), numbers.increment(),
                               numbers.final_value(), numbers.numel())))
      return ovl(call.result(row));
  }
  return ovl(to_device(host, call.name()));
}

// Ends that are vectors, or complex, give a row for each of their entries.
Answer spaced(Call &call, Arguments given, int) {
  call.keep_on_device();
  const bool has_ends = has_count(given, 2, 3) && given(0).isfloat() && given(1).isfloat();
  const bool is_counted =
      has_ends && (given.length() == 2 || (given(2).isfloat() && given(2).is_real_scalar() &&
                                           !std::isnan(given(2).double_value())));
  const int64_t count = !is_counted ? 0 : given.length() == 3 ? given(2).idx_type_value() : 100;
  const auto is_finite_number = [&](int i) {
    return std::isfinite(std::abs(given(i).complex_value()));
  };
  const bool has_vector = has_ends && (given(0).numel() != 1 || given(1).numel() != 1);
  const char *reason = "it needs finite floating-point ends, and two points or more";
  if (count > 1 && (has_vector || ((given(0).iscomplex() || given(1).iscomplex()) &&
                                   is_finite_number(0) && is_finite_number(1)))) {
    if (Answer rows = answer(call, gla_linspace_rows, array_operand(call, given(0)),
                             array_operand(call, given(1)), count))
      return rows;
    reason = call.declined().reason;
  } else if (count > 1 && given(0).isreal() && given(1).isreal()) {
    gla_matrix row;
    const bool is_single = given(0).is_single_type() || given(1).is_single_type();
    if (call.is_done(gla_linspace(call.core(), &row, is_single ? GLA_SINGLE : GLA_DOUBLE,
                                  given(0).double_value(), given(1).double_value(), count)))
      return ovl(call.result(row));
    reason = call.declined().reason;
  }
  return put_back(
      call.name(),
      apply_on_host("linspace", has_vector ? given : gather_all(call.name(), given), 1, reason));
}

const Methods between_device_ends = {{"linspace", spaced}};
const Functions evenly_spaced = {{"gpuArray.colon", range}, {"gpuArray.linspace", spaced}};

} // namespace
} // namespace gla::oct
