#include "support/process.hpp"

#include <pthread.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

using namespace std::chrono_literals;

std::atomic<int> signals_handled = 0;

/// Interrupts its maker's system calls every millisecond, as a profiler or Python's handlers do.
class FrequentSignals {
 public:
  FrequentSignals() {
    struct sigaction action {};
    action.sa_handler = [](int) { ++signals_handled; };
    ::sigaction(SIGUSR1, &action, &earlier_);
    signals_handled = 0;
    sender_ = std::jthread{[target = ::pthread_self()](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(1ms))
        ::pthread_kill(target, SIGUSR1);
    }};
  }
  ~FrequentSignals() {
    sender_ = {};
    ::sigaction(SIGUSR1, &earlier_, nullptr);
  }

 private:
  struct sigaction earlier_ {};
  std::jthread sender_;
};

TEST(Processes, AnInterruptedSystemCallIsNotTakenForTheChildsExit) {
  const FrequentSignals signals;
  const std::string pause = "sleep 0.2; ";
  Child child{"/bin/sh",
              {"-c", pause + "head -c 4000000 >/dev/null; " + pause + "printf $V; cat; " + pause},
              ".",
              "V"};
  child.send(std::vector<std::byte>(4'000'000));
  std::byte answer{};
  child.receive({&answer, 1});
  EXPECT_EQ(answer, std::byte{'1'});
  child.finish();

  const ProcessResult result =
      run_process("/bin/sh", {"-c", pause + "echo late; exec >&- 2>&-; " + pause + "exit 4"});
  EXPECT_EQ(result.output, "late\n");
  EXPECT_EQ(result.status, 4);
  EXPECT_GT(signals_handled, 10);
}

TEST(Processes, ADeadOrMissingChildIsAToolError) {
  std::vector<std::byte> bytes(4'000'000);
  Child child{"/bin/sh", {"-c", "exit 5"}, ".", "V"};
  const auto ended = testing::ThrowsMessage<ToolError>(HasSubstr("ended with status 5"));
  EXPECT_THAT([&] { child.send(bytes); }, ended);
  EXPECT_THAT([&] { child.receive(bytes); }, ended);
  EXPECT_THROW((Child{"/no/such/program", {}, ".", "V"}), ToolError);
}

class Interrupts : public Cli, public testing::WithParamInterface<int> {
 protected:
  Interrupts() { fs::create_directory(place); }
  ~Interrupts() override { fs::remove_all(place); }

  /// Its child starts one that ignores SIGTERM, and then sends the signal to this process alone.
  void work_until_signalled() const {
    std::signal(GetParam(), SIG_DFL);
    clean_up_on_signals();
    const ScratchFolder scratch{place};
    const StagedFile staged{place / "out"};
    std::ofstream{staged.path()} << "half";
    run_process("/bin/sh",
                {"-c", "trap '' TERM; sleep 60 & echo $! >grandchild; trap - TERM; kill -" +
                           std::to_string(GetParam()) + " $PPID; wait"},
                place);
  }

  /// No ScratchFolder, which the signal would remove.
  const fs::path place = folder.path().string() + "-kept";
};

TEST_P(Interrupts, LeaveNoFolderAndNoChild) {
  write_file(place / "out", "old");
  EXPECT_EXIT(work_until_signalled(), testing::KilledBySignal(GetParam()), "");
  EXPECT_EQ(run_process("/bin/ls", {"-A"}, place).output, "grandchild\nout\n");
  EXPECT_EQ(text_of(place / "out"), "old");
  const std::string alive = "grep -s 'State:.[^Z]' /proc/$(cat grandchild)/status";
  EXPECT_EQ(run_process("/bin/sh", {"-c", alive}, place).output, "");
}

INSTANTIATE_TEST_SUITE_P(Signals, Interrupts, testing::Values(SIGINT, SIGTERM, SIGHUP));

TEST(Processes, AnIgnoredSignalStaysIgnored) {
  const auto under_nohup = [] {
    std::signal(SIGHUP, SIG_IGN);
    clean_up_on_signals();
    std::raise(SIGHUP);
    halt_if_interrupted();
    std::_Exit(7);
  };
  EXPECT_EXIT(under_nohup(), testing::ExitedWithCode(7), "");
}

}  // namespace
}  // namespace axfp::test
