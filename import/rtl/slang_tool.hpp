// Running slang, which lexes, preprocesses and parses users' SystemVerilog, through the cache.
//
// No distribution has slang as a library, so it runs in a Python process, as its makers' pyslang,
// under the scripts in slang/. That process never looks at the user's files: a question carries the
// texts, and its answer is cached under a hash of them. Searching the disk is left to the caller,
// which does it again on every run. So a file that changes, appears or moves is noticed, and a run
// that finds the same texts, on any host and in any folder, needs neither Python nor slang.
#pragma once

#include <boost/json/value.hpp>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/context.hpp"

namespace axfp {

/// The version that scripts/install-yosys installs. No other is taken, since slang's syntax trees
/// change between versions.
inline constexpr std::string_view pinned_pyslang = "11.0.0";

/// The Python that has that pyslang: $AXFP_PYSLANG if it is set. Else the first that works of the
/// ones that install-yosys leaves beside Yosys, and python3 in PATH.
std::optional<std::filesystem::path> find_pyslang(const Context& context);

/// For a message: why find_pyslang() found nothing, and the command that installs pyslang.
std::string how_to_get_pyslang(const Context& context);

namespace frontend {

class SlangProcess;

/// Starts its process at the first question that the cache can't answer. For one thread.
class Slang {
 public:
  explicit Slang(const Context& context);
  ~Slang();

  struct File {
    /// For messages alone.
    std::filesystem::path path;
    std::string_view text;
  };

  /// Throws InputError if the files are refused, and ToolError if slang is needed but missing.
  const boost::json::value& ask(boost::json::object question, const std::vector<File>& files);

 private:
  std::string run(const std::string& question, const std::vector<File>& files);

  const Context& context_;
  std::unique_ptr<SlangProcess> process_;
  std::map<std::string, boost::json::value> replies_;
};

}  // namespace frontend
}  // namespace axfp
