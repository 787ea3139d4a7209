#include "support/process.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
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

#include "support/error.hpp"

namespace axfp {

namespace {

namespace bp = boost::process;

/// A child forked while another's pipe is still open here would inherit it and delay its end.
std::mutex launching;

}  // namespace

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
    std::unique_lock lock{launching};
    bp::ipstream output;
    bp::child child{bp::exe = program.string(),
                    bp::args = arguments,
                    bp::start_dir = folder.string(),
                    (bp::std_in < bp::null),
                    ((bp::std_out & bp::std_err) > output),
                    bp::extend::on_exec_setup = [max_seconds](auto&) { ::alarm(max_seconds); }};
    lock.unlock();
    std::string text{std::istreambuf_iterator<char>{output}, {}};
    child.wait();
    const int status = child.native_exit_code();
    return {child.exit_code(), std::move(text), WIFSIGNALED(status) ? WTERMSIG(status) : 0};
  } catch (const bp::process_error& error) {
    throw ToolError{"cannot run {}: {}", program.string(), error.what()};
  }
}

struct Child::State {
  std::string name;
  /// A socket, since writing to a dead pipe would kill this process.
  int link = -1;
  bp::child child;

  ~State() { ::close(link); }

  [[noreturn]] void fail() {
    child.wait();
    throw ToolError{"{} ended with status {}", name, child.exit_code()};
  }
};

Child::Child(const std::filesystem::path& program, const std::vector<std::string>& arguments,
             const std::filesystem::path& folder, const std::string& extra_variable)
    : state_{std::make_unique<State>()} {
  const std::lock_guard lock{launching};
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw ToolError{"cannot run {}: no descriptors are left", program.string()};
  }
  state_->name = program.string();
  state_->link = ends[0];
  std::error_code error;
  state_->child = bp::child{bp::exe = program.string(),
                            bp::args = arguments,
                            bp::start_dir = folder.string(),
                            bp::env[extra_variable] = "1",
                            bp::posix::fd.bind(STDIN_FILENO, ends[1]),
                            bp::posix::fd.bind(STDOUT_FILENO, ends[1]),
                            error};
  ::close(ends[1]);
  if (error) throw ToolError{"cannot run {}: {}", program.string(), error.message()};
}

Child::~Child() = default;

void Child::send(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(state_->link, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0) state_->fail();
    bytes = bytes.subspan(sent);
  }
}

void Child::receive(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t received = ::recv(state_->link, bytes.data(), bytes.size(), 0);
    if (received <= 0) state_->fail();
    bytes = bytes.subspan(received);
  }
}

void Child::finish() {
  ::shutdown(state_->link, SHUT_WR);
  state_->child.wait();
  if (state_->child.exit_code() != 0) state_->fail();
}

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

}  // namespace axfp
