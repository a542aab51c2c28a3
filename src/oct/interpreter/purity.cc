// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/interpreter/purity.hpp"

#include <utility>

#include <octave/Cell.h>
#include <octave/oct-map.h>
#include <octave/ov-fcn-handle.h>
#include <octave/ov-usr-fcn.h>
#include <octave/pt-all.h>
#include <octave/pt-walk.h>

#include "oct/interpreter/evaluator.hpp"
#include "oct/type/call.hpp"

namespace gla::oct {
namespace {

class Examiner : public octave::tree_walker {
public:
  explicit Examiner(const std::set<std::string> &harmless) : harmless_(harmless) {}

  void examine_value(const octave_value &value) {
    if (value.is_function_handle()) {
      examine_handle(*value.fcn_handle_value());
    } else if (value.iscell()) {
      const Cell cells = value.cell_value();
      std::for_each(cells.data(), cells.data() + cells.numel(),
                    [&](const octave_value &each) { examine_value(each); });
    } else if (value.isstruct()) {
      const octave_map fields = value.map_value();
      for (auto field = fields.begin(); field != fields.end(); ++field)
        examine_value(fields.contents(field));
    } else if (!fits_gpu_array(value) && !value.is_string()) {
      blame("holds a " + value.class_name());
    }
  }

  Purity found;

private:
  void blame(const std::string &fault) {
    if (found.fault.empty())
      found.fault = fault;
  }

  void examine_handle(octave_fcn_handle &handle) {
    if (!handle.is_anonymous())
      return examine_function(handle.fcn_name(), handle.fcn_val().is_defined()
                                                     ? handle.fcn_val()
                                                     : symbols().find_function(handle.fcn_name()));
    const octave_map captured = captured_by(handle);
    examine_value(captured);
    const string_vector names = captured.keys();
    std::set<std::string> variables;
    for (octave_idx_type k = 0; k < names.numel(); ++k)
      variables.insert(names(k));
    examine_code(*handle.user_function_value(), variables);
  }

  void examine_function(const std::string &name, const octave_value &function) {
    found.asks_class |= name == "class" || name == "isa";
    octave_user_function *code =
        function.is_user_function() ? function.user_function_value() : nullptr;
    const bool is_harmless = harmless_.count(name) != 0;
    if (is_harmless && (code == nullptr || is_octaves_own(*code)))
      return;
    if (code == nullptr || is_harmless || code->is_nested_function())
      blame("calls " + name);
    else if (examined_.insert(code).second)
      examine_code(*code, {});
  }

  void examine_code(octave_user_function &code, std::set<std::string> variables) {
    std::swap(variables, variables_);
    octave_user_function *const caller = std::exchange(code_, &code);
    if (code.parameter_list() != nullptr)
      code.parameter_list()->accept(*this);
    if (code.body() != nullptr)
      code.body()->accept(*this);
    code_ = caller;
    variables_ = variables;
  }

  // A name that is neither a variable nor a function raises an error, if it is ever reached.
  void examine_name(const std::string &name) {
    if (!found.fault.empty() || name == "end" || name == "~" || name == "varargin")
      return;
    if (const octave_value function = symbols().find_function(name, code_->scope());
        function.is_defined())
      examine_function(name, function);
  }

  void assign(octave::tree_expression *target) {
    variables_.insert(target->name());
    target->accept(*this);
  }

  void visit_identifier(octave::tree_identifier &identifier) override {
    if (variables_.count(identifier.name()) == 0)
      examine_name(identifier.name());
  }

  void visit_fcn_handle(octave::tree_fcn_handle &handle) override { examine_name(handle.name()); }

  void visit_anon_fcn_handle(octave::tree_anon_fcn_handle &handle) override {
    const std::set<std::string> outer = variables_;
    if (handle.parameter_list() != nullptr)
      handle.parameter_list()->accept(*this);
    handle.expression()->accept(*this);
    variables_ = outer;
  }

  void visit_decl_elt(octave::tree_decl_elt &parameter) override {
    if (parameter.expression() != nullptr)
      parameter.expression()->accept(*this);
    variables_.insert(parameter.name());
  }

  void visit_simple_assignment(octave::tree_simple_assignment &assignment) override {
    assignment.right_hand_side()->accept(*this);
    assign(assignment.left_hand_side());
  }

  void visit_multi_assignment(octave::tree_multi_assignment &assignment) override {
    assignment.right_hand_side()->accept(*this);
    for (octave::tree_expression *target : *assignment.left_hand_side())
      assign(target);
  }

  void visit_simple_for_command(octave::tree_simple_for_command &loop) override {
    loop.control_expr()->accept(*this);
    assign(loop.left_hand_side());
    if (loop.body() != nullptr)
      loop.body()->accept(*this);
  }

  void visit_while_command(octave::tree_while_command &loop) override {
    found.has_open_loop = true;
    tree_walker::visit_while_command(loop);
  }

  void visit_do_until_command(octave::tree_do_until_command &loop) override {
    found.has_open_loop = true;
    tree_walker::visit_do_until_command(loop);
  }

  void visit_decl_command(octave::tree_decl_command &command) override {
    blame("has a " + command.name() + " variable");
  }

  void visit_try_catch_command(octave::tree_try_catch_command &) override {
    blame("catches errors");
  }

  void visit_unwind_protect_command(octave::tree_unwind_protect_command &) override {
    blame("catches errors");
  }

  const std::set<std::string> &harmless_;
  std::set<const octave_user_function *> examined_;
  octave_user_function *code_ = nullptr;
  std::set<std::string> variables_; // of code_, so far
};

} // namespace

Purity examine_purity(const octave_value &handle, const std::set<std::string> &harmless) {
  Examiner examiner(harmless);
  examiner.examine_value(handle);
  return examiner.found;
}

} // namespace gla::oct
