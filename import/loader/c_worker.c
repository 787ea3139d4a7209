/* Follows the user's file, and calls AXFP_CALL(x, y) on each pair that axfp sends. It is a program
   of its own, so that a crash, a hang or static state can't harm axfp.

   A request is a count, every x and every y, in 32-bit words. The answer is a signal's number and
   the place of the pair that met it, or else two zeros and every product, in 64-bit words. */
#undef main
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

enum { axfp_max_pairs = 1 << 16, axfp_max_seconds = 5 };

static int axfp_link;
static uint32_t axfp_operands[2 * axfp_max_pairs];
static int64_t axfp_answer[1 + axfp_max_pairs];
static volatile sig_atomic_t axfp_place, axfp_seconds;

static int axfp_transfer(void* data, size_t size, int is_writing) {
  for (char* at = (char*)data; size > 0;) {
    const ssize_t done = is_writing ? write(axfp_link, at, size) : read(axfp_link, at, size);
    if (done <= 0) return 0;
    at += done;
    size -= done;
  }
  return 1;
}

static void axfp_on_signal(int number) {
  /* Seconds are counted one by one, so that a suspended run is not taken for a hang. */
  if (number == SIGALRM && ++axfp_seconds < axfp_max_seconds) {
    alarm(1);
    return;
  }
  uint32_t fault[2] = {(uint32_t)number, (uint32_t)axfp_place};
  axfp_transfer(fault, sizeof fault, 1);
  _exit(1);
}

/* For a result of a floating or a wider type. A plain cast would hide its fraction or its top bits.
   axfp reads the signal 0xFFFF as this fault. */
static int64_t axfp_whole_number(long double result) {
  if (result >= -9223372036854775808.0L && result < 0 && result == (int64_t)result)
    return (int64_t)result;
  if (!(result >= 0 && result <= 18446744073709551615.0L && result == (uint64_t)result))
    axfp_on_signal(0xFFFF);
  return (int64_t)(uint64_t)result;
}

/* Before the user's constructors, since they may print too. */
__attribute__((constructor(101))) static void axfp_prepare(void) {
  axfp_link = dup(STDIN_FILENO);
  if (!freopen("/dev/null", "r", stdin) || !freopen("/dev/null", "w", stdout) ||
      !freopen("log", "a", stderr))
    _exit(1);
  setvbuf(stderr, NULL, _IONBF, 0);

  static struct sigaction action;
  action.sa_handler = axfp_on_signal;
#ifdef SA_ONSTACK
  /* Endless recursion leaves no room on the ordinary stack. */
  static char room[1 << 16];
  static stack_t stack;
  stack.ss_sp = room;
  stack.ss_size = sizeof room;
  sigaltstack(&stack, NULL);
  action.sa_flags = SA_ONSTACK;
#endif
  const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM};
  for (size_t k = 0; k < sizeof signals / sizeof *signals; ++k)
    sigaction(signals[k], &action, NULL);
}

int main(void) {
  uint32_t axfp_count = 0;
  while (axfp_transfer(&axfp_count, sizeof axfp_count, 0)) {
    if (axfp_count > axfp_max_pairs || ftruncate(STDERR_FILENO, 0) != 0 ||
        !axfp_transfer(axfp_operands, 2 * sizeof *axfp_operands * axfp_count, 0))
      return 1;
    axfp_seconds = 0;
    alarm(1);
    for (uint32_t axfp_k = 0; axfp_k < axfp_count; ++axfp_k) {
      axfp_place = (sig_atomic_t)axfp_k;
      const uint32_t axfp_x = axfp_operands[axfp_k], axfp_y = axfp_operands[axfp_count + axfp_k];
      axfp_answer[1 + axfp_k] = AXFP_AS_INTEGER(AXFP_CALL(AXFP_CAST axfp_x, AXFP_CAST axfp_y));
    }
    alarm(0);
    if (!axfp_transfer(axfp_answer, sizeof *axfp_answer * (1 + axfp_count), 1)) return 1;
  }
  return 0;
}
