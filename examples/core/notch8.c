/* notch8.v, as a training run would have it. Its parameters are in the other order, as those of
   many published cores are. */
#include <stdint.h>

uint64_t notch8(uint64_t b, uint64_t a) {
  uint64_t sum = 64;
  for (int row = 0; row < 8; ++row) sum += (a * (b >> row & 1) << row) & (row == 0 ? 0xFF80 : 0xFFC0);
  return sum;
}
