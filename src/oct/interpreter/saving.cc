// SPDX-License-Identifier: GPL-3.0-or-later
// Octave's writers of MAT files ask no value how to save it, and stop or spoil the file at one that
// they do not expect. So while `save` runs, the variables hold stand-ins that it writes safely.
// Assumes that save's options parse as parse_save_options says, that it reads the caller's
// variables, and that objects and anonymous functions can be rebuilt from their fields.
// Test: language/workspaces.tst.
#include <map>

#include <octave/oct.h>

#include <octave/glob-match.h>
#include <octave/interpreter.h>
#include <octave/load-save.h>
#include <octave/oct-map.h>
#include <octave/ov-class.h>
#include <octave/ov-fcn-handle.h>
#include <octave/syminfo.h>
#include <octave/unwind-prot.h>

#include "oct/interpreter/evaluator.hpp"
#include "oct/interpreter/intercepts.hpp"
#include "oct/type/gpu_array.hpp"

namespace gla::oct {
namespace {

enum class FileKind {
  native,        // text, binary and HDF5, where a gpuArray saves itself
  mat,           // versions 6 and 7
  only_matrices, // version 4 and -ascii
};

FileKind kind_of(const octave::load_save_format &format) {
  using Files = octave::load_save_system;
  switch (format.type()) {
    case Files::MAT5_BINARY:
    case Files::MAT7_BINARY: return FileKind::mat;
    case Files::MAT_BINARY:
    case Files::MAT_ASCII: return FileKind::only_matrices;
    default: return FileKind::native;
  }
}

// Octave 7 cannot save or load these host values in some formats, unless a gpuArray wraps them.
bool needs_wrapping(const octave_value &value) {
  return fits_gpu_array(value) && (value.isempty() || (value.issparse() && value.nnz() == 0) ||
                                   (value.is_single_type() && value.iscomplex()));
}

// Makes the stand-ins. A value with nothing of the package's in it is returned without a copy.
class StandIns {
public:
  explicit StandIns(FileKind kind) : kind_(kind) {}

  octave_value of(const octave_value &value) {
    if (is_gpu_array(value))
      return kind_ == FileKind::native ? value : of_array(as_gpu_array(value));
    if (value.iscell()) {
      Cell cells = value.cell_value();
      return replace_in(cells) ? octave_value(cells) : value;
    }
    if (value.isstruct()) {
      octave_map fields = value.map_value();
      return replace_in(fields) ? fields : value;
    }
    if (value.type_id() == octave_class::static_type_id())
      return of_object(value);
    if (value.is_function_handle() && value.fcn_handle_value()->is_anonymous())
      return of_anonymous_function(value);
    if (in_operator_ && kind_ == FileKind::native && needs_wrapping(value))
      return held_on_host(value);
    return value;
  }

private:
  bool replace_in(Cell &cells) {
    bool replaced = false;
    for (octave_idx_type k = 0; k < cells.numel(); ++k) {
      const octave_value stand_in = of(std::as_const(cells)(k));
      if (!stand_in.is_copy_of(std::as_const(cells)(k))) {
        cells(k) = stand_in;
        replaced = true;
      }
    }
    return replaced;
  }

  bool replace_in(octave_map &fields) {
    bool replaced = false;
    for (auto field = fields.begin(); field != fields.end(); ++field)
      replaced |= replace_in(fields.contents(field));
    return replaced;
  }

  // Saved in place of an array whose data is gone. Unlike [], a struct cannot be taken for numbers.
  octave_value data_gone_marker() const {
    if (kind_ == FileKind::only_matrices)
      return Matrix();
    octave_scalar_map mark;
    mark.assign("data_gone", true);
    return mark;
  }

  octave_value of_array(const GpuArray &array) {
    const octave_value value = array.value_to_save();
    if (value.is_undefined()) {
      ++losses_;
      return data_gone_marker();
    }
    // Octave garbles a sparse logical matrix, and in version 4 a full one and integers too.
    const bool is_garbled =
        !value.isfloat() && (value.issparse() || kind_ == FileKind::only_matrices);
    return is_garbled ? value.as_double() : value;
  }

  octave_value of_object(const octave_value &object) {
    const std::string type = object.class_name();
    const bool is_operator = type == "gpukronop";
    if (kind_ == FileKind::only_matrices && (is_operator || type == "__gpu_device__")) {
      warning_with_id("gpulinalg:not-saved",
                      "save: this format holds only matrices; a %s is saved as []",
                      is_operator ? "Kronecker operator" : "gpuDevice");
      return Matrix();
    }
    octave_map fields = object.map_value();
    if (!is_operator)
      return replace_in(fields) ? new octave_class(fields, type, object.parent_class_name_list())
                                : object;
    fields.rmfield("method_cache");
    fields.rmfield("host_cache");
    StandIns factors(kind_);
    factors.in_operator_ = true;
    factors.replace_in(fields);
    return factors.losses_ > 0 ? data_gone_marker()
                               : new octave_class(fields, type, std::list<std::string>());
  }

  octave_value of_anonymous_function(const octave_value &value) {
    octave_fcn_handle &handle = *value.fcn_handle_value();
    octave_map captured = captured_by(handle);
    if (!replace_in(captured))
      return value;
    std::map<std::string, octave_value> variables;
    for (auto field = captured.begin(); field != captured.end(); ++field)
      variables[captured.key(field)] = captured.contents(field)(0);
    return new octave_fcn_handle(handle.fcn_val(), variables);
  }

  FileKind kind_;
  bool in_operator_ = false;
  int64_t losses_ = 0;
};

// The stand-in of `save -struct`, in which only the fields that are to be saved have changed.
octave_value of_fields(StandIns &stand_ins, const octave_value &value, const glob_match &patterns) {
  if (!value.isstruct() || value.numel() != 1)
    return value;
  octave_scalar_map fields = value.scalar_map_value();
  for (auto field = fields.begin(); field != fields.end(); ++field) {
    if (patterns.match(fields.key(field)))
      fields.contents(field) = stand_ins.of(fields.contents(field));
  }
  return fields;
}

Intercepts::Reply save_with_stand_ins(const std::string &name, Arguments args, int nargout) {
  octave::interpreter &interpreter = *octave::interpreter::the_interpreter();
  octave::load_save_system &files = interpreter.get_load_save_system();
  octave::load_save_format format(octave::load_save_system::TEXT);
  bool append = false, as_floats = false, zipped = false;
  octave::load_save_system::parse_save_options(files.save_default_options(), format, append,
                                               as_floats, zipped);
  // FILE PATTERN... or FILE -struct NAME PATTERN...
  const string_vector words = octave::load_save_system::parse_save_options(
      args.make_argv(), format, append, as_floats, zipped);
  const bool saves_fields = words.numel() > 2 && words(1) == "-struct";
  const octave_idx_type first = saves_fields ? 3 : 1;
  const glob_match patterns(words.numel() > first
                                ? string_vector(words.linear_slice(first, words.numel()))
                                : string_vector("*"));

  StandIns stand_ins(kind_of(format));
  octave::unwind_protect restoration;
  for (const octave::symbol_info &variable : interpreter.get_evaluator().glob_symbol_info("*")) {
    if (saves_fields ? variable.name() != words(2) : !patterns.match(variable.name()))
      continue;
    const octave_value value = variable.value();
    const octave_value stand_in =
        saves_fields ? of_fields(stand_ins, value, patterns) : stand_ins.of(value);
    if (stand_in.is_copy_of(value))
      continue;
    restoration.add(
        [&interpreter, variable] { interpreter.assign(variable.name(), variable.value()); });
    interpreter.assign(variable.name(), stand_in);
  }
  return call_original(name, args, nargout);
}

const Intercepts saving("save", save_with_stand_ins);

} // namespace
} // namespace gla::oct
