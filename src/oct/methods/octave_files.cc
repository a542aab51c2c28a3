// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/methods/octave_files.hpp"

#include <octave/parse.h>

#include "oct/interpreter/evaluator.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

// Looked up without arguments, a name gives the file and not the method.
Answer run_file(Call &call, Arguments args, int nargout, Results results) {
  if (call.core()->backend->array == nullptr)
    return decline(faster_in_octave);
  const octave_value file = symbols().find_function(call.name());
  if (!file.is_user_function())
    return decline("this version of Octave has no function file for it to run there");
  const octave_value_list outputs = octave::feval(file, args, nargout);
  return results == Results::on_device ? put_back(call.name(), outputs)
                                       : gather_all(call.name(), outputs);
}

} // namespace

Answer run_octaves_file(Call &call, Arguments args, int nargout) {
  return run_file(call, args, nargout, Results::on_device);
}

Handler run_with_uploaded(int count) {
  return [count](Call &call, Arguments given, int nargout) -> Answer {
    octave_value_list args = given;
    for (int i = 0; i < args.length(); ++i) {
      if (i < count && !fits_gpu_array(args(i)))
        return decline(other_class);
      args(i) = i < count ? to_device(args(i), call.name()) : gather(args(i));
    }
    return run_octaves_file(call, args, nargout);
  };
}

Handler or_octaves_file(Handler handler) {
  return [handler = std::move(handler)](Call &call, Arguments args, int nargout) {
    if (Answer answer = run_handler(handler, call, args, nargout))
      return answer;
    return run_octaves_file(call, args, nargout);
  };
}

OctaveFiles::OctaveFiles(const char *names, Results results) {
  const Handler handler = [results](Call &call, Arguments args, int nargout) {
    return run_file(call, args, nargout, results);
  };
  for (const std::string &name : names_in(names))
    enter_row(Role::method, {name, handler, "", results});
}

} // namespace gla::oct
