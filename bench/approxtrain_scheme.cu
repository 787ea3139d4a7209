#include "bench/approxtrain_scheme.hpp"

namespace axfp::bench {
namespace {

constexpr int tile = 16;

/// Right only for zeros and moderate exponents.
__device__ float table_product(float a, float b, cudaTextureObject_t table) {
  constexpr std::uint32_t scale = 0xFF800000;
  const std::uint32_t x = __float_as_uint(a);
  const std::uint32_t y = __float_as_uint(b);
  const std::uint32_t entry =
      tex1Dfetch<std::uint8_t>(table, (x >> 16 & 127) * 128 + (y >> 16 & 127));
  const std::uint32_t bits = (x & scale) + (y & scale) - __float_as_uint(1) + (entry << 16);
  return a == 0 || b == 0 ? 0 : __uint_as_float(bits);
}

__global__ void multiply_in_tiles(const float* a, const float* b, float* result, int size,
                                  cudaTextureObject_t table) {
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile];
  const int row = blockIdx.y * tile + threadIdx.y;
  const int column = blockIdx.x * tile + threadIdx.x;
  float sum = 0;
  for (int first = 0; first < size; first += tile) {
    a_tile[threadIdx.y][threadIdx.x] = a[row * size + first + threadIdx.x];
    b_tile[threadIdx.y][threadIdx.x] = b[(first + threadIdx.y) * size + column];
    __syncthreads();
    for (int k = 0; k < tile; ++k)
      sum += table_product(a_tile[threadIdx.y][k], b_tile[k][threadIdx.x], table);
    __syncthreads();
  }
  result[row * size + column] = sum;
}

}  // namespace

void multiply_as_approxtrain(const float* a, const float* b, float* result, int size,
                             cudaTextureObject_t table, cudaStream_t stream) {
  multiply_in_tiles<<<dim3(size / tile, size / tile), dim3(tile, tile), 0, stream>>>(a, b, result,
                                                                                     size, table);
}

}  // namespace axfp::bench
