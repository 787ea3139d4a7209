#include "support/interrupt.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "support/files.hpp"
#include "support/process.hpp"

namespace axfp {
namespace {

std::atomic<int> ending_signal = 0;
std::atomic<std::uint64_t> oversized_count = 0;
/// A signal handler may do little more than post a semaphore, so a thread that waits on this one
/// does the cleaning up.
sem_t signal_came;

void note_ending_signal(int number) {
  int none = 0;
  if (ending_signal.compare_exchange_strong(none, number)) ::sem_post(&signal_came);
}

void note_oversized_write(int /*number*/) { ++oversized_count; }

void set_handler(int number, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  ::sigaction(number, &action, nullptr);
}

bool is_ignored(int number) {
  struct sigaction action {};
  ::sigaction(number, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

void clean_up_and_die() {
  while (::sem_wait(&signal_came) != 0) continue;
  // Children go first, since they write in the folders.
  end_children_for_good();
  remove_scratch_folders_for_good();
  set_handler(ending_signal, SIG_DFL);
  std::raise(ending_signal);
  // As process 1 of a container, the program is not ended by a signal that it raises itself.
  std::_Exit(128 + ending_signal);
}

}  // namespace

void clean_up_on_signals() {
  ::sem_init(&signal_came, 0, 0);
  std::thread{clean_up_and_die}.detach();
  std::atexit(halt_if_interrupted);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (!is_ignored(number)) set_handler(number, note_ending_signal);
  }
  set_handler(SIGXFSZ, note_oversized_write);
}

void halt_if_interrupted() {
  while (ending_signal != 0) ::pause();
}

std::uint64_t oversized_writes() { return oversized_count; }

}  // namespace axfp
