#include "support/process.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/connect_pair.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/io.hpp>
#include <boost/process/posix.hpp>
#include <boost/process/search_path.hpp>
#include <boost/process/start_dir.hpp>
#include <cstdlib>
#include <iterator>
#include <mutex>
#include <set>
#include <utility>

#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/process_tree.hpp"

namespace axfp {

namespace {

namespace asio = boost::asio;
namespace bp = boost::process;

struct Children {
  /// Also held during a launch: a child forked while another's pipe is still open here would
  /// inherit it and delay its end.
  std::mutex mutex;
  std::set<pid_t> ids;
};

/// Never destroyed, since a signal may come while the program exits.
Children& children() {
  static auto* const all = new Children;
  return *all;
}

}  // namespace

/// A child that end_children_for_good() knows of. It is killed unless it was waited for.
class KnownChild {
 public:
  KnownChild() = default;
  KnownChild(const KnownChild&) = delete;
  KnownChild& operator=(const KnownChild&) = delete;
  ~KnownChild() { forget(); }

  /// The caller holds the children's mutex.
  void adopt(bp::child child) {
    child_ = std::move(child);
    children().ids.insert(id_ = child_.id());
  }

  ProcessResult wait() {
    child_.wait();
    forget();
    halt_if_interrupted();
    const int status = child_.native_exit_code();
    return {child_.exit_code(), {}, WIFSIGNALED(status) ? WTERMSIG(status) : 0};
  }

 private:
  void forget() {
    const std::lock_guard lock{children().mutex};
    children().ids.erase(std::exchange(id_, 0));
  }

  bp::child child_;
  pid_t id_ = 0;
};

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const std::string found =
      name.find('/') == std::string::npos ? bp::search_path(name).string() : name;
  if (found.empty() || ::access(found.c_str(), X_OK) != 0) return std::nullopt;
  return std::filesystem::absolute(found);
}

ProcessResult run_process(const std::filesystem::path& program,
                          const std::vector<std::string>& arguments,
                          const std::filesystem::path& folder, unsigned max_seconds) {
  try {
    KnownChild child;
    std::unique_lock lock{children().mutex};
    bp::ipstream output;
    child.adopt(
        bp::child{bp::exe = program.string(), bp::args = arguments, bp::start_dir = folder.string(),
                  (bp::std_in < bp::null), ((bp::std_out & bp::std_err) > output),
                  bp::extend::on_exec_setup = [max_seconds](auto&) { ::alarm(max_seconds); }});
    lock.unlock();
    std::string text{std::istreambuf_iterator<char>{output}, {}};
    ProcessResult result = child.wait();
    result.output = std::move(text);
    return result;
  } catch (const bp::process_error& error) {
    throw ToolError{"cannot run {}: {}", program.string(), error.what()};
  }
}

struct Child::State {
  std::string name;
  asio::io_context events;
  /// The link is a socket, since writing to a pipe whose reader has died would raise SIGPIPE.
  asio::local::stream_protocol::socket link{events};
  KnownChild child;

  [[noreturn]] void fail() {
    throw ToolError{"{} ended with status {}", name, child.wait().status};
  }

  /// Asio's blocking calls give up when a signal is handled. Its asynchronous ones carry on.
  template <class Start>
  void transfer(Start start) {
    boost::system::error_code error;
    start([&](const boost::system::error_code& outcome, std::size_t) { error = outcome; });
    events.restart();
    events.run();
    if (error) fail();
  }
};

Child::Child(const std::filesystem::path& program, const std::vector<std::string>& arguments,
             const std::filesystem::path& folder, const std::string& extra_variable) try
    : state_{std::make_unique<State>()} {
  state_->name = program.string();
  const std::lock_guard lock{children().mutex};
  asio::local::stream_protocol::socket far_end{state_->events};
  asio::local::connect_pair(state_->link, far_end);
  for (auto* end : {&state_->link, &far_end}) ::fcntl(end->native_handle(), F_SETFD, FD_CLOEXEC);
  state_->child.adopt(bp::child{bp::exe = program.string(), bp::args = arguments,
                                bp::start_dir = folder.string(), bp::env[extra_variable] = "1",
                                bp::posix::fd.bind(STDIN_FILENO, far_end.native_handle()),
                                bp::posix::fd.bind(STDOUT_FILENO, far_end.native_handle())});
} catch (const std::runtime_error& error) {
  throw ToolError{"cannot run {}: {}", program.string(), error.what()};
}

Child::~Child() = default;

void Child::send(std::span<const std::byte> bytes) {
  state_->transfer([&](auto done) {
    asio::async_write(state_->link, asio::buffer(bytes.data(), bytes.size()), done);
  });
}

void Child::receive(std::span<std::byte> bytes) {
  state_->transfer([&](auto done) {
    asio::async_read(state_->link, asio::buffer(bytes.data(), bytes.size()), done);
  });
}

void Child::finish() {
  boost::system::error_code already_closed;
  // NOLINTNEXTLINE(bugprone-unused-return-value): the exit status tells what went wrong.
  state_->link.shutdown(asio::socket_base::shutdown_send, already_closed);
  if (state_->child.wait().status != 0) state_->fail();
}

void end_children() {
  const std::lock_guard lock{children().mutex};
  end_process_trees(children().ids);
}

void end_children_for_good() {
  children().mutex.lock();
  end_process_trees(children().ids);
}

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

}  // namespace axfp
