// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/interpreter/refusals.hpp"

#include <set>

#include <octave/oct.h>

#include <octave/load-path.h>
#include <octave/stack-frame.h>

#include "oct/interpreter/classes.hpp"
#include "oct/interpreter/evaluator.hpp"
#include "oct/type/words.hpp"

namespace gla::oct {
namespace {

// Functions and operators that are no methods of gpuArray.
constexpr const char *also_unstructured =
    "and dawson deg2rad eq erfi flip fliplr flipud ge gt le lt meansq ne nonzeros not "
    "nzmax or pcr power qzhess rad2deg signbit spfun squeeze statistics subsasgn subsindex vec";

// The methods of gpuArray that take an operator as they take any object.
constexpr const char *for_any_object =
    "MException class error isa ismethod isobject methods warning";

[[noreturn]] void refuse(const std::string &name) {
  error_with_id("gpulinalg:not-structured",
                "%s: a Kronecker operator has no structure for this; use full (K) or sparse (K)",
                name.c_str());
}

// Brackets reword the error of a method, and drop its identifier. So horzcat and vertcat return
// this, which raises the error when the interpreter first looks at it.
class LateRefusal : public octave_base_value {
public:
  explicit LateRefusal(const char *name) : name_(name) {}
  bool is_defined() const override { refuse(name_); }
  void print(std::ostream &, bool) override { refuse(name_); }
  builtin_type_t builtin_type() const override { refuse(name_); }
  using octave_base_value::subsref;
  octave_value_list subsref(const std::string &, const std::list<octave_value_list> &,
                            int) override {
    refuse(name_);
  }

private:
  std::string name_;
};

// Whether the running method's result may be stored unseen, through anonymous functions alone.
bool result_may_be_stored() {
  auto frame = evaluator().get_current_stack_frame()->parent_link();
  while (frame && frame->function() && frame->function()->is_anonymous_function())
    frame = frame->parent_link();
  const std::string caller = frame && frame->function() ? frame->function()->name() : "";
  return caller == "cellfun" || caller == "arrayfun";
}

octave_value_list refuse_unstructured(const char *name, Arguments, int) {
  if ((name == std::string("horzcat") || name == std::string("vertcat")) && !result_may_be_stored())
    return ovl(octave_value(new LateRefusal(name)));
  refuse(name);
}

} // namespace

void install_refusals(const std::vector<std::string> &methods) {
  octave::load_path &path = octave::interpreter::the_interpreter()->get_load_path();
  std::set<std::string> names(methods.begin(), methods.end());
  for (const std::string &name : names_in(also_unstructured))
    names.insert(name);
  for (const std::string &name : names_in(for_any_object))
    names.erase(name);
  for (const std::string &name : names) {
    if (path.find_method("gpukronop", name).empty())
      install_compiled_method("gpukronop", name, refuse_unstructured);
  }
}

} // namespace gla::oct
