#include "support/process.hpp"

#include <unistd.h>

#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/search_path.hpp>
#include <boost/process/start_dir.hpp>
#include <cstdlib>
#include <iterator>
#include <mutex>

#include "support/error.hpp"

namespace axfp {

namespace bp = boost::process;

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const std::string found =
      name.find('/') == std::string::npos ? bp::search_path(name).string() : name;
  if (found.empty() || ::access(found.c_str(), X_OK) != 0) return std::nullopt;
  return std::filesystem::absolute(found);
}

ProcessResult run_process(const std::filesystem::path& program,
                          const std::vector<std::string>& arguments,
                          const std::filesystem::path& folder) {
  // A child forked while another's pipe is still open here would inherit it and delay its end.
  static std::mutex launching;
  try {
    std::unique_lock lock{launching};
    bp::ipstream output;
    bp::child child{bp::exe = program.string(), bp::args = arguments,
                    bp::start_dir = folder.string(), (bp::std_in < bp::null),
                    ((bp::std_out & bp::std_err) > output)};
    lock.unlock();
    std::string text{std::istreambuf_iterator<char>{output}, {}};
    child.wait();
    return {child.exit_code(), std::move(text)};
  } catch (const bp::process_error& error) {
    throw ToolError{"cannot run {}: {}", program.string(), error.what()};
  }
}

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

}  // namespace axfp
