/* Follows the user's file, and calls AXFP_CALL(x, y) on each pair of the file "pairs", one at a
   time. It is a program of its own, so that a crash, a hang or static state can't harm axfp. */
#undef main
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

static uint16_t axfp_pair[2];

static void axfp_report(int signal_number) {
  dprintf(STDOUT_FILENO, "\nstopped at (%d, %d)\n", axfp_pair[0], axfp_pair[1]);
  signal(signal_number, SIG_DFL);
  raise(signal_number);
}

int main(void) {
  const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM};
  FILE* pairs = fopen("pairs", "rb");
  FILE* products = fopen("products", "wb");
  if (pairs == NULL || products == NULL) return 1;
  for (size_t k = 0; k < sizeof signals / sizeof *signals; ++k) signal(signals[k], axfp_report);

  while (fread(axfp_pair, sizeof axfp_pair, 1, pairs) == 1) {
    const int64_t product = (int64_t)AXFP_CALL(axfp_pair[0], axfp_pair[1]);
    fwrite(&product, sizeof product, 1, products);
  }
  return fclose(products) != 0;
}
