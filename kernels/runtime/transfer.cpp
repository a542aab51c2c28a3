// SPDX-License-Identifier: GPL-3.0-or-later
// Copies between the host and the GPU, and the table of memory operations.
#include <algorithm>
#include <cstring>

#include "runtime/allocate.hpp"
#include "runtime/memory.hpp"
#include "runtime/rounding.hpp"
#include "runtime/staging.hpp"

namespace gla {
namespace {

// A host array cut where its huge pages begin, unless it fits in one piece.
template <typename T>
class Pieces {
public:
  Pieces(const T *host, int64_t count) : count_(count) {
    if (count > length)
      lead_ = static_cast<int64_t>(reinterpret_cast<uintptr_t>(host) % piece_bytes / sizeof(T));
  }

  int64_t number() const { return ceil_div(lead_ + count_, length); }
  int64_t start(int64_t piece) const {
    return std::clamp<int64_t>(piece * length - lead_, 0, count_);
  }
  int64_t size(int64_t piece) const { return start(piece + 1) - start(piece); }

private:
  static constexpr int64_t length = piece_bytes / sizeof(T);
  int64_t count_;
  int64_t lead_ = 0;
};

// An upload larger than its pinned buffer must wait for the kernels anyway. Waiting here lets
// Ctrl-C interrupt that.
gla_status wait_before_upload(int64_t pieces) {
  return pieces > 1 ? wait_for_stream() : GLA_OK;
}

template <typename Device, typename Host>
gla_status upload_as(Device *to, const Host *host, int64_t count) {
  const Pieces<Host> pieces(host, count);
  GLA_TRY(wait_before_upload(pieces.number()));
  return move_pieces(pieces.number(), [&](Stage &stage, int64_t piece) {
    const int64_t start = pieces.start(piece);
    const int64_t bytes = pieces.size(piece) * int64_t{sizeof(Device)};
    void *buffer = nullptr;
    if (const hipError_t error = stage.reserve(&buffer, bytes))
      return error;
    std::copy_n(host + start, pieces.size(piece), static_cast<Device *>(buffer));
    return hipMemcpyAsync(to + start, buffer, bytes, hipMemcpyHostToDevice, stream());
  });
}

template <typename Host, typename Device>
gla_status download_by(hipStream_t by, Host *host, const Device *from, int64_t count) {
  const Pieces<Host> pieces(host, count);
  return move_pieces(pieces.number(), [&](Stage &stage, int64_t piece) {
    const int64_t start = pieces.start(piece);
    const int64_t bytes = pieces.size(piece) * int64_t{sizeof(Device)};
    const void *buffer = nullptr;
    if (const hipError_t error = stage.receive(&buffer, from + start, bytes, by))
      return error;
    std::copy_n(static_cast<const Device *>(buffer), pieces.size(piece), host + start);
    return hipSuccess;
  });
}

template <typename Host, typename Device>
gla_status download_as(Host *host, const Device *from, int64_t count) {
  GLA_TRY(wait_for_stream());
  return download_by(stream(), host, from, count);
}

gla_status download_meanwhile(void *host, const void *from, int64_t bytes) {
  return download_by(side_stream(), static_cast<char *>(host), static_cast<const char *>(from),
                     bytes);
}

gla_status upload(void *to, const void *host, int64_t bytes) {
  return upload_as(static_cast<char *>(to), static_cast<const char *>(host), bytes);
}

gla_status download(void *host, const void *from, int64_t bytes) {
  return download_as(static_cast<char *>(host), static_cast<const char *>(from), bytes);
}

// Each piece is a band of columns, cut to the rows that the shape reaches in it.
gla_status upload_part(void *to, const gla_dense *host) {
  const int64_t entry_bytes = gla_type_size(host->type);
  const int64_t pitch = host->rows * entry_bytes;
  if (pitch > piece_bytes || pitch * host->cols <= piece_bytes)
    return upload(to, host->data, pitch * host->cols);

  const int64_t band = piece_bytes / pitch;
  const int64_t cols = (host->shape & GLA_LOWER) ? std::min(host->rows, host->cols) : host->cols;
  GLA_TRY(wait_before_upload(ceil_div(cols, band)));
  return move_pieces(ceil_div(cols, band), [&](Stage &stage, int64_t piece) {
    const int64_t left = piece * band;
    const int64_t width = std::min(band, cols - left);
    const int64_t top = (host->shape & GLA_LOWER) ? left : 0;
    const int64_t bottom =
        (host->shape & GLA_UPPER) ? std::min(left + width, host->rows) : host->rows;
    const int64_t run_bytes = (bottom - top) * entry_bytes;
    const int64_t corner = left * pitch + top * entry_bytes;
    void *buffer = nullptr;
    if (const hipError_t error = stage.reserve(&buffer, width * run_bytes))
      return error;
    for (int64_t col = 0; col < width; ++col)
      std::memcpy(static_cast<char *>(buffer) + col * run_bytes,
                  static_cast<const char *>(host->data) + corner + col * pitch, run_bytes);
    return hipMemcpy2DAsync(static_cast<char *>(to) + corner, pitch, buffer, run_bytes, run_bytes,
                            width, hipMemcpyHostToDevice, stream());
  });
}

gla_status clear(void *data, int64_t bytes) {
  GLA_TRY(check_usable());
  return bytes == 0 ? GLA_OK : check(hipMemsetAsync(data, 0, bytes, stream()));
}

} // namespace

gla_memory_ops memory_ops = {
    .allocate = pool_allocate,
    .release = pool_release,
    .trim = trim_pool,
    .clear = clear,
    .upload = upload,
    .download = download,
    .upload_narrowed = upload_as<int32_t, int64_t>,
    .download_widened = download_as<int64_t, int32_t>,
    .upload_part = upload_part,
    .download_meanwhile = download_meanwhile,
};

} // namespace gla
