// SPDX-License-Identifier: GPL-3.0-or-later
// What lets a gpuArray pass for a numeric array, although Octave takes it for an object. Assumes
// that class, isa and isobject dispatch to methods, that Octave's own function files lie under
// fcn_file_dir, and that cellfun finds a method by a handle but not by a name.
// Test: language/classes.tst.
#include <octave/oct.h>

#include <octave/Cell.h>
#include <octave/ov-class.h>
#include <octave/parse.h>

#include "oct/interpreter/evaluator.hpp"
#include "oct/interpreter/intercepts.hpp"
#include "oct/type/fallback.hpp"
#include "oct/type/gpu_array.hpp"

namespace gla::oct {
namespace {

// Octave's own function files choose tolerances and classes by asking for "single" and "double".
bool called_from_octaves_file() {
  const octave_user_code *caller = evaluator().current_user_code();
  return caller != nullptr && is_octaves_own(*caller);
}

octave_value_list call_built_in(const char *name, Arguments args) {
  return octave::feval(symbols().find_built_in_function(name), args, 1);
}

octave_value_list class_of(const char *name, Arguments args, int) {
  if (args.length() != 1)
    error("%s: a gpuArray cannot be part of an object's definition", name);
  return ovl(called_from_octaves_file() ? as_gpu_array(args(0)).underlying_type()
                                        : args(0).class_name());
}

octave_value_list is_a(const char *name, Arguments args, int) {
  const octave_value answer = call_built_in(name, args)(0);
  if (!called_from_octaves_file())
    return answer;
  const octave_value element = octave::feval(as_gpu_array(args(0)).underlying_type(), ovl(0), 1)(0);
  return octave::binary_op(octave_value::op_el_or, answer,
                           call_built_in(name, ovl(element, args(1)))(0));
}

octave_value_list is_object(const char *name, Arguments args, int) {
  return args.length() == 1 ? ovl(false) : call_built_in(name, args);
}

octave_value_list ask_by_class_name(const char *name, Arguments args, int nargout) {
  octave_value_list named = gather_all(name, arguments_from(args, 1));
  return octave::feval(name, named.prepend(GpuArray::static_class_name()), nargout);
}

octave_value_list limit_of_class(const char *name, Arguments args, int) {
  return call_built_in(name,
                       args.length() == 1 ? ovl(as_gpu_array(args(0)).underlying_type()) : args);
}

// Printing, and reading the ends of a range, download without a fallback warning.
octave_value_list with_host_values(const char *name, Arguments args, int nargout) {
  return octave::feval(name, gather_all(name, args), nargout);
}

// Octave's cast.m does the work, by calling the methods double, single and logical.
octave_value_list cast_to(const char *name, Arguments args, int) {
  const bool like = args.length() == 3 && is_word(args(1), "like");
  if (args.length() == 2 && is_word(args(1), "gpuArray"))
    return ovl(to_device(args(0), name));
  const octave_value file = symbols().find_function(name);
  const octave_value_list result =
      octave::feval(file, like ? ovl(args(0), "like", args(2)) : args, 1);
  return like && is_gpu_array(args(2)) ? ovl(to_device(result(0), name)) : result;
}

const Commands class_queries("class", class_of, Role::method);
const Commands isa_query("isa", is_a, Role::method);
const Commands integer_limits("intmax intmin", limit_of_class, Role::method);
const Commands object_query("isobject", is_object, Role::method);
const Commands introspection("methods ismethod", ask_by_class_name, Role::method);
const Commands host_readers("colon error fprintf printf sprintf warning MException",
                            with_host_values, Role::method);
const Intercepts casting_to_class("cast", [](const std::string &name, Arguments args, int) {
  return args.length() == 2 && is_word(args(1), "gpuArray")
             ? Intercepts::Reply(cast_to(name.c_str(), args, 1))
             : std::nullopt;
});
const Commands casting("cast", cast_to, Role::method);

// Whether any element of cellfun's cell arrays passes the test.
bool any_element(Arguments args, bool (*test)(const octave_value &)) {
  for (int i = 1; i < args.length() && args(i).iscell(); ++i) {
    const Cell cells = args(i).cell_value();
    if (std::any_of(cells.data(), cells.data() + cells.numel(), test))
      return true;
  }
  return false;
}

bool is_or_names_gpu_array(const octave_value &value) {
  return is_gpu_array(value) || is_word(value, "gpuArray");
}

bool is_kronop(const octave_value &value) {
  return value.type_id() == octave_class::static_type_id() && value.class_name() == "gpukronop";
}

bool has_method_for_elements(const std::string &name, Arguments args) {
  return (has_row(name.c_str()) && any_element(args, is_or_names_gpu_array)) ||
         (any_element(args, is_kronop) && symbols().find_method(name, "gpukronop").is_defined());
}

// cellfun looks a name up once, without arguments, and so finds no method. A handle does.
const Intercepts
    by_name("cellfun", [](const std::string &, Arguments args, int nargout) -> Intercepts::Reply {
      if (args.length() < 2 || !args(0).is_string() || args(0).rows() != 1)
        return {};
      const std::string name = args(0).string_value();
      const bool asks_class = name == "isclass" && args.length() == 3 && called_from_octaves_file();
      if (!(asks_class ? any_element(args, is_gpu_array) : has_method_for_elements(name, args)))
        return {};
      octave_value_list by_handle = args;
      by_handle(0) = octave::feval("str2func", ovl(asks_class ? "isa" : name), 1)(0);
      // Called by a handle, "isclass" and "size" need their extra argument in a cell.
      if (args.length() == 3 && (asks_class || name == "size"))
        by_handle(2) = Cell(args(2));
      return octave::feval("cellfun", by_handle, nargout);
    });

} // namespace
} // namespace gla::oct
