// SPDX-License-Identifier: GPL-3.0-or-later
// In f (G, obj) and G + obj, the method of a user's class wins, as it does over a host matrix.
//
// Octave prefers a later argument only if its class is marked superior, by name, and tells nobody
// of a new class. So all are marked when Octave asks a gpuArray the questions that come before a
// dispatch. Assumes that those are isobject and builtin_type, and that the classes are listed in
// octave_class::exemplar_map and in cdef_manager's private m_all_classes.
// Test: language/classes.tst.
#include <octave/oct.h>

#include <octave/cdef-manager.h>
#include <octave/interpreter.h>
#include <octave/ov-class.h>

#include "oct/type/gpu_array.hpp"

namespace gla::oct {
namespace {

// Without the private list, as cmake/Octave.cmake finds out, gpuArray wins over classdef classes.
#ifndef GLA_NO_CLASSDEF_LIST
// An explicit instantiation may name a private member.
using ClassList = std::map<std::string, octave::cdef_class> octave::cdef_manager::*;
ClassList classdef_classes();

template <ClassList member>
struct Reveal {
  friend ClassList classdef_classes() { return member; }
};
template struct Reveal<&octave::cdef_manager::m_all_classes>;
#endif

void yield_to_other_classes() {
  static std::size_t last_signature = 0;
  octave::interpreter &interpreter = *octave::interpreter::the_interpreter();
  const auto for_each_class = [&](auto visit) {
    for (const auto &entry : octave_class::exemplar_map)
      visit(entry.first);
#ifndef GLA_NO_CLASSDEF_LIST
    for (const auto &entry : interpreter.get_cdef_manager().*classdef_classes())
      visit(entry.first);
#endif
  };
  std::size_t signature = 0;
  for_each_class([&](const std::string &name) { signature += std::hash<std::string>()(name); });
  if (std::exchange(last_signature, signature) == signature)
    return;
  // This leaves alone a class that has declared itself inferior.
  for_each_class([&](const std::string &name) {
    if (name != GpuArray::static_class_name())
      interpreter.get_symbol_table().set_class_relationship(name, GpuArray::static_class_name());
  });
}

} // namespace

bool GpuArray::isobject() const {
  yield_to_other_classes();
  return true;
}

builtin_type_t GpuArray::builtin_type() const {
  yield_to_other_classes();
  return btyp_unknown;
}

} // namespace gla::oct
