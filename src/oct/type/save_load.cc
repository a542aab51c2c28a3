// SPDX-License-Identifier: GPL-3.0-or-later
// A saved gpuArray is a format version and its host value as Octave saves that. Text ends with a
// mark; the binary form has a size and a checksum, since Octave's own reader trusts its input.
#include <algorithm>
#include <istream>
#include <ostream>
#include <sstream>

#include <octave/Cell.h>
#include <octave/byte-swap.h>
#include <octave/data-conv.h>
#include <octave/interpreter.h>
#include <octave/ls-oct-binary.h>
#include <octave/ls-oct-text.h>

#include "oct/type/gpu_array.hpp"

namespace gla::oct {
namespace {

constexpr int32_t format_version = 1;
constexpr const char *end_mark = "# end: gpuArray";
constexpr const char *saved_name = "value";
constexpr const char *saved_without_data = "data gone";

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

octave_value or_data_gone(const octave_value &value) {
  return value.is_defined() ? value : saved_without_data;
}

// Clears the interpreter's error state, and returns the message.
std::string recovered_from(const octave::execution_exception &failure) {
  octave::interpreter::the_interpreter()->recover_from_exception();
  return failure.message();
}

bool next_line_is(std::istream &is, const std::string &expected) {
  std::string line;
  std::getline(is >> std::ws, line);
  return line.compare(0, expected.size(), expected) == 0;
}

// Octave 7 cannot read a sparse matrix of zeros back from text. It goes as {0x0 of its type, size}.
octave_value to_text_form(octave_value value) {
  if (!value.issparse() || value.nnz() > 0)
    return value;
  return Cell(ovl(value.resize(dim_vector(0, 0)), value.size()));
}

octave_value from_text_form(const octave_value &value) {
  if (!value.iscell())
    return value;
  const Cell parts = value.cell_value();
  require_intact(parts.numel() == 2 && parts(0).issparse() && parts(1).numel() == 2);
  const Array<octave_idx_type> size = parts(1).octave_idx_type_vector_value();
  return parts(0).resize(dim_vector(size(0), size(1)));
}

// 64-bit FNV-1a.
uint64_t checksum(const std::string &bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes)
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

template <typename T>
void write_number(std::ostream &os, T number) {
  os.write(reinterpret_cast<const char *>(&number), sizeof number);
}

template <typename T>
T read_number(std::istream &is, bool swap) {
  T number = 0;
  require_intact(is.read(reinterpret_cast<char *>(&number), sizeof number).good());
  if (swap)
    swap_bytes<sizeof number>(&number);
  return number;
}

// In pieces, so that a damaged size cannot claim more memory than the file has bytes.
std::string read_bytes(std::istream &is, uint64_t size) {
  constexpr uint64_t piece = 1 << 20;
  std::string bytes;
  for (uint64_t done = 0; done < size; done = bytes.size()) {
    bytes.resize(done + std::min(piece, size - done));
    require_intact(is.read(&bytes[done], static_cast<std::streamsize>(bytes.size() - done)).good());
  }
  return bytes;
}

} // namespace

// An error in the middle of `save` would cost the user every variable still to be written, and in
// Octave 7 the previous file too.
octave_value GpuArray::value_to_save() const {
  std::string message = "save: the data of a gpuArray is gone, and is not saved";
  try {
    if (has_data())
      return gathered("save");
  } catch (const octave::execution_exception &failure) {
    message = recovered_from(failure) + "; the values of a gpuArray are not saved";
  }
  warning_with_id("gpulinalg:device", "%s", message.c_str());
  return {};
}

void GpuArray::take_loaded(const octave_value &value) {
  if (value.is_string() && value.string_value() == saved_without_data)
    return;
  require_intact(fits_gpu_array(value));
  try {
    become(to_device(value, "load"));
  } catch (const octave::execution_exception &failure) {
    warning_with_id("gpulinalg:device", "%s; a gpuArray is kept in the host's memory",
                    recovered_from(failure).c_str());
    become(held_on_host(value));
  }
}

bool GpuArray::save_ascii(std::ostream &os) {
  os << "# format: " << format_version << "\n";
  const bool saved =
      save_text_data(os, to_text_form(or_data_gone(value_to_save())), saved_name, false, 0);
  os << end_mark << "\n";
  return saved && os.good();
}

bool GpuArray::load_ascii(std::istream &is) {
  int32_t version = 0;
  require_intact(extract_keyword(is, "format", version, true));
  require_known_format(version);
  bool global = false;
  octave_value value;
  require_intact(read_text_data(is, "", global, value, 0) == saved_name);
  require_intact(next_line_is(is, end_mark));
  take_loaded(from_text_form(value));
  return true;
}

// Doubles stay doubles under -float-binary, since Octave 10.3 loads those saved as floats as 0.
bool GpuArray::save_binary(std::ostream &os, bool) {
  std::ostringstream contents;
  if (!save_binary_data(contents, or_data_gone(value_to_save()), saved_name, "", false, false))
    return false;
  const std::string bytes = contents.str();
  write_number(os, format_version);
  write_number<uint64_t>(os, bytes.size());
  write_number(os, checksum(bytes));
  return os.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).good();
}

bool GpuArray::load_binary(std::istream &is, bool swap, octave::mach_info::float_format format) {
  require_known_format(read_number<int32_t>(is, swap));
  const auto size = read_number<uint64_t>(is, swap);
  const auto expected_checksum = read_number<uint64_t>(is, swap);
  const std::string bytes = read_bytes(is, size);
  require_intact(checksum(bytes) == expected_checksum);

  // A file may hold doubles as floats. With no entries, Octave 7 then omits the byte for their
  // type, yet reads it.
  std::istringstream contents(bytes + static_cast<char>(LS_FLOAT));
  bool global = false;
  octave_value value;
  std::string documentation;
  read_binary_data(contents, swap, format, "", global, value, documentation);
  take_loaded(value);
  return true;
}

// HDF5 files hold the binary form as a vector of bytes.
bool GpuArray::save_hdf5(octave_hdf5_id location, const char *name, bool) {
  std::ostringstream os;
  if (!save_binary(os, false))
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
