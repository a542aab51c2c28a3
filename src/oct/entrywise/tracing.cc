// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/entrywise/tracing.hpp"

#include <octave/interpreter.h>
#include <octave/oct-map.h>
#include <octave/ov-fcn-handle.h>
#include <octave/parse.h>

#include "oct/entrywise/entry.hpp"
#include "oct/entrywise/path.hpp"
#include "oct/interpreter/evaluator.hpp"
#include "oct/interpreter/purity.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

constexpr int most_paths_joined = 16;
constexpr int64_t most_paths = 1 << 13;

struct TooManyPaths {};

struct Task {
  octave_value f;
  int outputs;
  bool as_scalars, has_open_loop;
  int64_t calls = 0;
};

// All paths over one set of entries.
class Exploration {
public:
  Exploration(Task &task, const octave_value_list &wholes, const std::vector<bool> &varies,
              int64_t total)
      : task_(task), wholes_(wholes), varies_(varies), total_(total) {}

  octave_value_list follow(std::vector<Turn> given) {
    const size_t first_new = given.size();
    Path path(std::move(given), total_, task_.as_scalars);
    octave_value_list results = call(path);
    // The first path has most of the entries at every turn, so others are at least as many.
    const int64_t least_paths = first_new == 0 ? total_ / path.state().count : 0;
    if (least_paths > most_paths || ++task_.calls > 2 * most_paths)
      throw decline(
          "its function branches in too many ways; use arithmetic in place of an if in a loop");
    if (least_paths > most_paths_joined || ++paths_ > most_paths_joined)
      throw TooManyPaths();
    for (size_t k = path.turns().size(); k-- > first_new;) {
      const Turn &turn = path.turns()[k];
      if (turn.chooser.is_undefined())
        continue;
      const octave_value_list others = follow(path.other_way(k));
      for (int i = 0; i < results.length(); ++i)
        results(i) = turn.outcome ? selected(turn.chooser, results(i), others(i))
                                  : selected(turn.chooser, others(i), results(i));
    }
    return results;
  }

  octave_value first_chooser;

private:
  void note_first_chooser(const Path &path) {
    for (const Turn &turn : path.turns()) {
      if (first_chooser.is_undefined())
        first_chooser = turn.chooser;
    }
    if (task_.has_open_loop && first_chooser.is_defined())
      throw decline("its function may loop until its data say stop");
  }

  octave_value_list call(const Path &path) {
    octave_value_list results = wholes_;
    for (int i = 0; i < results.length(); ++i) {
      if (varies_[i])
        results(i) = entry_of(results(i));
    }
    try {
      results = octave::feval(task_.f, results, task_.outputs);
      results.resize(task_.outputs);
      for (int i = 0; i < results.length(); ++i)
        results(i) = whole_of(results(i));
    } catch (const octave::execution_exception &) {
      note_first_chooser(path);
      throw;
    }
    note_first_chooser(path);
    return results;
  }

  Task &task_;
  const octave_value_list &wholes_;
  const std::vector<bool> &varies_;
  int64_t total_;
  int paths_ = 0;
};

octave_value as_column(const octave_value &array, const dim_vector &dims) {
  return expanded(array, dims).reshape(dim_vector(dims.numel(), 1));
}

octave_value_list evaluated(Task &task, const octave_value_list &wholes,
                            const std::vector<bool> &varies, const dim_vector &dims) {
  Exploration exploration(task, wholes, varies, dims.numel());
  try {
    return exploration.follow({});
  } catch (const octave::execution_exception &) {
    if (exploration.first_chooser.is_undefined())
      throw;
    octave::interpreter::the_interpreter()->recover_from_exception();
  } catch (const TooManyPaths &) { // NOLINT(bugprone-empty-catch)
  }
  const octave_value chooser = as_column(exploration.first_chooser, dims);
  octave_value_list results(task.outputs);
  for (const octave_value &side : {chooser, octave::unary_op(octave_value::op_not, chooser)}) {
    octave_value_list part = wholes;
    dim_vector count;
    for (int i = 0; i < part.length(); ++i) {
      if (varies[i])
        count = (part(i) = as_column(part(i), dims).index_op(ovl(side))).dims();
    }
    part = evaluated(task, part, varies, count);
    for (int i = 0; i < task.outputs; ++i) {
      const octave_value values = is_gpu_array(side) ? to_device(part(i), "arrayfun") : part(i);
      octave_value all =
          as_column(octave_value(values).index_op(ovl(1)), dim_vector(dims.numel(), 1));
      all.assign(octave_value::op_asn_eq, "(", {ovl(side)}, values);
      results(i) = results(i).is_defined() ? selected(chooser, results(i), all).reshape(dims) : all;
    }
  }
  return results;
}

// Only a gpuArray can be given an entry as a subscript.
octave_value with_tables_uploaded(const octave_value &value) {
  if (fits_gpu_array(value))
    return value.numel() > 1 ? to_device(value, "arrayfun") : value;
  const bool is_anonymous = value.is_function_handle() && value.fcn_handle_value()->is_anonymous();
  if (!is_anonymous && !(value.isstruct() && value.numel() == 1))
    return value;
  const octave_value held = is_anonymous ? captured_by(*value.fcn_handle_value()) : value;
  octave_scalar_map fields = held.scalar_map_value();
  std::map<std::string, octave_value> variables;
  for (auto field = fields.begin(); field != fields.end(); ++field)
    variables[fields.key(field)] = fields.contents(field) =
        with_tables_uploaded(fields.contents(field));
  return is_anonymous
             ? octave_value(new octave_fcn_handle(value.fcn_handle_value()->fcn_val(), variables))
             : fields;
}

Declined because(const std::string &text) {
  static std::string reason;
  reason = "its function " + text;
  return decline(reason.c_str());
}

} // namespace

Answer traced(const octave_value &f, const octave_value_list &arrays, const dim_vector &dims,
              int outputs, bool as_scalars) {
  const Purity purity = examine_purity(f, functions_of_entries(as_scalars));
  if (!purity.fault.empty())
    return because(purity.fault);
  octave_value_list wholes = arrays;
  std::vector<bool> varies;
  for (int i = 0; i < wholes.length(); ++i) {
    varies.push_back(arrays(i).numel() > 1);
    wholes(i) = as_whole(arrays(i));
  }
  Task task = {f, outputs, as_scalars, purity.has_open_loop};
  for (bool has_tables = purity.asks_class;; has_tables = true) {
    try {
      octave_value_list results = evaluated(task, wholes, varies, dims);
      for (int i = 0; i < outputs; ++i) {
        const bool is_scalar = results(i).numel() == 1 && has_gpu_array(wholes);
        results(i) = expanded(is_scalar ? to_device(results(i), "arrayfun") : results(i), dims);
      }
      return put_back("arrayfun", results);
    } catch (const octave::execution_exception &failure) {
      octave::interpreter::the_interpreter()->recover_from_exception();
      if (has_tables || failure.identifier() != "gpulinalg:host-array")
        return because("cannot take all entries at once (" + failure.message() + ")");
      task.f = with_tables_uploaded(f);
    }
  }
}

} // namespace gla::oct
