// SPDX-License-Identifier: GPL-3.0-or-later
// A saved gpuArray is a format version, its host value as Octave saves that, and an end mark.
#include <array>
#include <istream>
#include <ostream>
#include <sstream>

#include <octave/byte-swap.h>
#include <octave/ls-oct-binary.h>
#include <octave/ls-oct-text.h>

#include "oct/gpu_array.hpp"

namespace gla::oct {
namespace {

constexpr int32_t format_version = 1;
constexpr const char *saved_name = "value";
constexpr const char *saved_without_data = "data gone";
constexpr std::array<char, 4> binary_end_mark = {'e', 'n', 'd', '\n'};

void require_intact(bool intact) {
  if (!intact)
    error_with_id("gpulinalg:invalid-argument", "load: a saved gpuArray is truncated or damaged");
}

void require_known_format(int32_t version) {
  require_intact(version >= 1);
  if (version > format_version)
    error_with_id("gpulinalg:invalid-argument",
                  "load: a gpuArray was saved in format %d, but this gpulinalg reads up to format "
                  "%d; update the package",
                  version, format_version);
}

} // namespace

// An error in the middle of `save` would cost the user every variable still to be written, and in
// Octave 7 the previous file too. So an array whose data is gone is recorded as such.
octave_value GpuArray::value_to_save() const {
  if (has_data())
    return gathered("save");
  warning_with_id("gpulinalg:device", "save: the data of a gpuArray is gone, and is not saved");
  return saved_without_data;
}

void GpuArray::take_loaded(const octave_value &value) {
  if (value.is_string() && value.string_value() == saved_without_data)
    return;
  require_intact(fits_gpu_array(value));
  become(to_device(value, "load"));
}

bool GpuArray::save_ascii(std::ostream &os) {
  os << "# format: " << format_version << "\n";
  const bool saved = save_text_data(os, value_to_save(), saved_name, false, 0);
  os << "# end: gpuArray\n";
  return saved && os.good();
}

bool GpuArray::load_ascii(std::istream &is) {
  int32_t version = 0;
  require_intact(extract_keyword(is, "format", version, true));
  require_known_format(version);
  bool global = false;
  octave_value value;
  require_intact(read_text_data(is, "", global, value, 0) == saved_name);
  require_intact(extract_keyword(is, "end", true) == "gpuArray");
  take_loaded(value);
  return true;
}

bool GpuArray::save_binary(std::ostream &os, bool as_floats) {
  os.write(reinterpret_cast<const char *>(&format_version), sizeof format_version);
  const bool saved = save_binary_data(os, value_to_save(), saved_name, "", false, as_floats);
  os.write(binary_end_mark.data(), binary_end_mark.size());
  return saved && os.good();
}

bool GpuArray::load_binary(std::istream &is, bool swap, octave::mach_info::float_format format) {
  int32_t version = 0;
  require_intact(is.read(reinterpret_cast<char *>(&version), sizeof version).good());
  if (swap)
    swap_bytes<sizeof version>(&version);
  require_known_format(version);
  bool global = false;
  octave_value value;
  std::string documentation;
  require_intact(read_binary_data(is, swap, format, "", global, value, documentation) ==
                 saved_name);
  std::array<char, 4> end_mark{};
  require_intact(is.read(end_mark.data(), end_mark.size()) && end_mark == binary_end_mark);
  take_loaded(value);
  return true;
}

// HDF5 files hold the binary form as a vector of bytes.
bool GpuArray::save_hdf5(octave_hdf5_id location, const char *name, bool as_floats) {
  std::ostringstream os;
  if (!save_binary(os, as_floats))
    return false;
  const std::string text = os.str();
  uint8NDArray bytes(dim_vector(static_cast<octave_idx_type>(text.size()), 1));
  text.copy(reinterpret_cast<char *>(bytes.fortran_vec()), text.size());
  return octave_value(bytes).save_hdf5(location, name, false);
}

bool GpuArray::load_hdf5(octave_hdf5_id location, const char *name) {
  octave_value stored = uint8NDArray();
  require_intact(stored.load_hdf5(location, name));
  const uint8NDArray bytes = stored.uint8_array_value();
  std::istringstream is(std::string(reinterpret_cast<const char *>(bytes.data()), bytes.numel()));
  return load_binary(is, false, octave::mach_info::native_float_format());
}

} // namespace gla::oct
