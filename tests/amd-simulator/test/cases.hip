// SPDX-License-Identifier: GPL-3.0-or-later
// With no argument, compares kernels with the host. With one, runs a kernel that must be stopped.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>
#include <string>

namespace {

int failures = 0;

void report(const char *name, bool good) {
  std::printf("%-28s %s\n", name, good ? "ok" : "FAILED");
  failures += !good;
}

// Pinned memory, which both sides may use.
template <typename T>
T *array_of(size_t count) {
  void *data = nullptr;
  (void)hipHostMalloc(&data, count * sizeof(T), 0);
  return static_cast<T *>(data);
}

// D += A * B for row-major matrices: D is 16 x 16, A is 16 x 8 and B is 8 x 16.
template <typename R>
__global__ void multiply(const R *a, const R *b, R *d) {
  using Four = R __attribute__((ext_vector_type(4)));
  const int column = threadIdx.x % 16, group = threadIdx.x / 16;
  const auto at = [&](int r) {
    return 16 * (sizeof(R) == 8 ? 4 * r + group : 4 * group + r) + column;
  };
  Four sum = {d[at(0)], d[at(1)], d[at(2)], d[at(3)]};
  for (int k = group; k < 8; k += 4) {
    if constexpr (sizeof(R) == 8)
      sum =
          __builtin_amdgcn_mfma_f64_16x16x4f64(a[8 * column + k], b[16 * k + column], sum, 0, 0, 0);
    else
      sum =
          __builtin_amdgcn_mfma_f32_16x16x4f32(a[8 * column + k], b[16 * k + column], sum, 0, 0, 0);
  }
  for (int r = 0; r < 4; ++r)
    d[at(r)] = sum[r];
}

template <typename R>
bool matrix_product_is_right() {
  R *a = array_of<R>(128), *b = array_of<R>(128), *d = array_of<R>(256), expected[256];
  std::minstd_rand random;
  for (int i = 0; i < 128; ++i)
    a[i] = random() % 100, b[i] = random() % 100;
  for (int i = 0; i < 256; ++i) {
    expected[i] = d[i] = random() % 100;
    for (int k = 0; k < 8; ++k)
      expected[i] += a[i / 16 * 8 + k] * b[16 * k + i % 16];
  }
  multiply<<<1, 64>>>(a, b, d);
  return hipDeviceSynchronize() == hipSuccess && std::equal(d, d + 256, expected);
}

template <typename T, typename F>
__global__ void apply(const T *x, const T *y, T *z, F f) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  z[i] = f(x[i], y[i]);
}

// Tries random bits, of every magnitude. Real results may differ by `ulps`.
template <typename T, typename F>
void compare(const char *name, int ulps, F f) {
  constexpr int count = 1 << 14;
  T *x = array_of<T>(count), *y = array_of<T>(count), *z = array_of<T>(count);
  std::mt19937_64 random;
  for (int i = 0; i < 2 * count; ++i) {
    const uint64_t bits = random() >> (std::is_integral_v<T> ? random() % 64 : 0);
    T &value = (i < count ? x : y)[i % count];
    std::memcpy(&value, &bits, sizeof value);
    if (i % 4 == 0)
      value = T(int(random() % 2001) - 1000) / 16;
  }
  apply<<<count / 256, 256>>>(x, y, z, f);
  bool good = hipDeviceSynchronize() == hipSuccess;
  for (int i = 0; i < count; ++i) {
    const T expected = f(x[i], y[i]);
    bool close = z[i] == expected;
    if constexpr (!std::is_integral_v<T>)
      close |= (std::isnan(z[i]) && std::isnan(expected)) ||
               std::abs(z[i] - expected) <=
                   ulps * (std::nextafter(std::abs(expected), T(INFINITY)) - std::abs(expected));
    good &= close;
  }
  report(name, good);
}

#define COMPARE(T, ulps, expression)                                                               \
  compare<T>(#T " " #expression, ulps,                                                             \
             [] __host__ __device__(T a, T b) -> T { return (void)b, expression; })

// The first wave can only finish if the second one gets a turn.
__global__ void wait_for_second_wave(int *flag) {
  if (threadIdx.x == 64)
    atomicExch(flag, 1);
  if (threadIdx.x == 0)
    while (atomicCAS(flag, 1, 2) != 1) {
    }
}

// With the same index in all lanes, the array stays in registers.
__global__ void index_registers(int *data, int from, int to) {
  using Eight = int __attribute__((ext_vector_type(8)));
  Eight &mine = reinterpret_cast<Eight *>(data)[threadIdx.x], copy = mine;
  copy[to] = copy[from] + 1;
  mine = copy;
}

__global__ void read_unwritten_lds(float *result) {
  extern __shared__ float shared[];
  *result = shared[threadIdx.x];
}

__global__ void write_global(int *data) {
  data[threadIdx.x] = 1;
}

__global__ void write_lds() {
  extern __shared__ float shared[];
  shared[threadIdx.x] = 1;
}

__global__ void use_unknown_opcode(int *data) {
  asm volatile("v_lerp_u8 %0, %0, %0, %0" : "+v"(data[threadIdx.x]));
}

} // namespace

int main(int count, char **arguments) {
  const std::string mistake = count > 1 ? arguments[1] : "";
  int *data = array_of<int>(512);
  if (mistake == "global")
    write_global<<<1, 513>>>(data);
  else if (mistake == "lds")
    write_lds<<<1, 64, 63 * sizeof(float)>>>();
  else if (mistake == "opcode")
    use_unknown_opcode<<<1, 64>>>(data);
  if (!mistake.empty())
    return 0;

  report("double MFMA", matrix_product_is_right<double>());
  report("float MFMA", matrix_product_is_right<float>());

  COMPARE(double, 0, a / b);
  COMPARE(double, 0, fmod(a, b));
  COMPARE(double, 0, fma(a, b, a));
  COMPARE(double, 1, sqrt(a));
  COMPARE(double, 2, sin(a));
  COMPARE(double, 2, exp(a));
  COMPARE(double, 2, log(a));
  COMPARE(double, 2, pow(a, b));
  COMPARE(double, 2, atan2(a, b));
  COMPARE(float, 0, a / b);
  COMPARE(float, 0, roundf(a));
  COMPARE(float, 1, sqrtf(a));
  COMPARE(float, 2, cosf(a));
  COMPARE(float, 2, expf(a));
  COMPARE(float, 3, logf(a));
  COMPARE(int64_t, 0, a / (b | 2) ^ a % 1000003);
  COMPARE(uint64_t, 0, a * b + (a >> (b & 63)));
  COMPARE(int32_t, 0, a / (b | 2) ^ a % 7);
  COMPARE(uint16_t, 0, a / (b | 1) + (a >> 8));
  COMPARE(int8_t, 0, a * b + (a < b));

  *data = 0;
  wait_for_second_wave<<<1, 128>>>(data);
  report("waves take turns", hipDeviceSynchronize() == hipSuccess && *data == 2);

  for (int i = 0; i < 512; ++i)
    data[i] = 10 * i;
  index_registers<<<1, 64>>>(data, 3, 6);
  report("indexed registers",
         hipDeviceSynchronize() == hipSuccess && data[14] == 111 && data[15] == 150);

  float *number = array_of<float>(1);
  *number = 0;
  read_unwritten_lds<<<1, 1, sizeof(float)>>>(number);
  report("fresh LDS holds NaN", hipDeviceSynchronize() == hipSuccess && std::isnan(*number));
  return failures != 0;
}
