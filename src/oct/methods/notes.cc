// SPDX-License-Identifier: GPL-3.0-or-later
// Keeping what Octave code has worked out about a matrix, such as its eigenvectors.
//
// A gpuArray's notes are in its storage's cache. A host matrix has no such place, and its notes go
// on a shelf: a gpuArray in the host's memory that serves for nothing else. A note must not refer
// to the storage that holds it.
#include <map>
#include <tuple>

#include <octave/Cell.h>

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

// From the arguments SHELF, A and TOPIC. Null if a reset has taken the storage.
Note *find_note(Arguments args) {
  const bool is_own = is_gpu_array(args(1));
  const octave_value &holder = args(is_own ? 1 : 0);
  if (!is_gpu_array(holder) || !as_gpu_array(holder).has_data())
    return nullptr;
  const gla_matrix a = as_gpu_array(holder).matrix(Call("gpukronop", host_backend()));
  gla_plan &notes = a.storage->cache.notes;
  if (notes.data == nullptr)
    notes = {new Notes, [](void *data) { delete static_cast<Notes *>(data); }};
  const Key key = {args(2).string_value(), is_own ? nullptr : args(1).internal_rep(), a.rows,
                   a.transposed, a.conjugate};
  return &(*static_cast<Notes *>(notes.data))[key];
}

bool has_all_its_data(const octave_value &value) {
  if (is_gpu_array(value))
    return as_gpu_array(value).has_data();
  const Cell parts = value.iscell() ? value.cell_value() : Cell();
  return std::all_of(parts.data(), parts.data() + parts.numel(), has_all_its_data);
}

const Commands shelf_command("new_shelf", [](const char *name, Arguments, int) {
  Call call(name, host_backend());
  gla_matrix shelf;
  call.check(gla_new_dense(call.core(), &shelf, GLA_DOUBLE, 0, 0));
  return ovl(octave_value(new GpuArray(shelf, dim_vector(0, 0))));
});

// A note is a cell, which may hold cells. The answer is [] if there is none.
const Commands recall_command("recall", [](const char *, Arguments args, int) {
  const Note *note = find_note(args);
  return note && note->value.is_defined() && has_all_its_data(note->value) ? ovl(note->value)
                                                                           : ovl(Matrix());
});

const Commands remember_command("remember", [](const char *, Arguments args, int) {
  if (Note *note = find_note(args))
    *note = {args(3), is_gpu_array(args(1)) ? octave_value() : args(1)};
  return octave_value_list();
});

} // namespace
} // namespace gla::oct
