// SPDX-License-Identifier: GPL-3.0-or-later
// Keeping what Octave code has worked out about a matrix, such as its eigenvectors.
//
// A gpuArray's notes are in its storage's cache. A host matrix has no such place, and its notes go
// in a host cache: a gpuArray in the host's memory that serves for nothing else. A note must not
// refer to the storage that holds it.
#include "oct/methods/notes.hpp"

#include <map>
#include <tuple>

#include <octave/Cell.h>
#include <octave/parse.h>

#include "oct/methods/arguments.hpp"
#include "oct/type/backends.hpp"
#include "oct/type/gpu_array.hpp"

namespace gla::oct {
namespace {

struct Note {
  octave_value value;
  octave_value host_matrix; // held, so that it neither changes nor leaves its address to another
};

// The topic, a host matrix's address, and a gpuArray's view: rows, transposed, conjugate.
using Key = std::tuple<std::string, const void *, int64_t, bool, bool>;
using Notes = std::map<Key, Note>;

// What nothing else refers to, in the gpuArrays of a note.
int64_t bytes_of(const octave_value &value) {
  if (is_gpu_array(value))
    return value.get_count() == 1 ? as_gpu_array(value).bytes_freed_with_it() : 0;
  const Cell parts = value.iscell() ? value.cell_value() : Cell();
  int64_t bytes = 0;
  std::for_each(parts.data(), parts.data() + parts.numel(),
                [&](const octave_value &part) { bytes += bytes_of(part); });
  return bytes;
}

int64_t count_bytes(const void *notes) {
  int64_t bytes = 0;
  for (const auto &[key, note] : *static_cast<const Notes *>(notes))
    bytes += bytes_of(note.value);
  return bytes;
}

// Null if a reset has taken the storage. The next allocation on the device may evict the note.
Note *find_note(const octave_value &host_cache, const octave_value &matrix,
                const std::string &topic) {
  const bool is_own = is_gpu_array(matrix);
  const octave_value &holder = is_own ? matrix : host_cache;
  if (!is_gpu_array(holder) || !as_gpu_array(holder).has_data())
    return nullptr;
  Call call("gpukronop", host_backend());
  const gla_matrix a = as_gpu_array(holder).matrix(call);
  gla_plan *notes = nullptr;
  call.check(gla_use_cached(call.core(), &notes, a, GLA_CACHED_NOTES));
  if (notes->data == nullptr)
    *notes = {new Notes, [](void *data) { delete static_cast<Notes *>(data); }, count_bytes};
  const Key key = {topic, is_own ? nullptr : matrix.internal_rep(), a.rows, a.transposed,
                   a.conjugate};
  return &(*static_cast<Notes *>(notes->data))[key];
}

bool has_all_its_data(const octave_value &value) {
  if (is_gpu_array(value))
    return as_gpu_array(value).has_data();
  const Cell parts = value.iscell() ? value.cell_value() : Cell();
  return std::all_of(parts.data(), parts.data() + parts.numel(), has_all_its_data);
}

const Commands host_cache_command("new_host_cache", [](const char *name, Arguments, int) {
  Call call(name, host_backend());
  gla_matrix host_cache;
  call.check(gla_new_dense(call.core(), &host_cache, GLA_DOUBLE, 0, 0));
  return ovl(octave_value(new GpuArray(host_cache, dim_vector(0, 0))));
});

// From HOST_CACHE, a cell of matrices, TOPIC and MAKE: a cell with a note for each. MAKE takes a
// cell of those that have none yet, without repeats, and returns theirs. A note is itself a cell.
const Commands kept_command("kept", [](const char *, Arguments args, int) {
  const Cell matrices = args(1).cell_value();
  const std::string topic = args(2).string_value();
  const auto note_of = [&](const octave_value &a) { return find_note(args(0), a, topic); };
  Cell values(matrices.dims());
  octave_value_list missing;
  std::map<const Note *, octave_idx_type> places; // among the missing
  std::vector<octave_idx_type> sources(matrices.numel(), -1);
  for (octave_idx_type k = 0; k < matrices.numel(); ++k) {
    values(k) = kept_note(args(0), matrices(k), topic);
    if (values(k).is_defined())
      continue;
    const Note *note = note_of(matrices(k));
    const auto [place, is_new] = places.emplace(note, missing.length());
    sources[k] = note ? place->second : missing.length();
    if (is_new || !note)
      missing.append(matrices(k));
  }
  const Cell made =
      missing.empty() ? Cell() : octave::feval(args(3), ovl(Cell(missing)), 1)(0).cell_value();
  for (octave_idx_type k = 0; k < matrices.numel(); ++k) {
    if (sources[k] < 0)
      continue;
    values(k) = made.checkelem(sources[k]);
    if (Note *note = note_of(matrices(k)))
      *note = {values(k), is_gpu_array(matrices(k)) ? octave_value() : matrices(k)};
  }
  return ovl(values);
});

} // namespace

octave_value kept_note(const octave_value &host_cache, const octave_value &matrix,
                       const std::string &topic) {
  const Note *note = find_note(host_cache, matrix, topic);
  return note && has_all_its_data(note->value) ? note->value : octave_value();
}

} // namespace gla::oct
