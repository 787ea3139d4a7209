// Reads a user's C or C++ file once, through the preprocessor, and compiles that text: with debug
// information to list its functions, and with c_worker.c to run one of them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "import/loader/c_functions.hpp"

namespace axfp {

/// A user's C or C++ file, with its includes and the worker, as the preprocessor read it once.
/// Nothing later reads the file again. Code that does not compile is an InputError.
class CSnapshot {
 public:
  /// How operands of up to 16 bits are passed, which matters to a template or an overload.
  static constexpr const char* narrow_cast = "(uint16_t)";

  explicit CSnapshot(const std::filesystem::path& path);

  /// The file, and then the headers that it read, less the system's.
  const std::vector<std::filesystem::path>& files() const { return files_; }

  /// The user's functions. A template has code only once it is called, so it is among them only if
  /// the file calls it, or if it is `called`.
  std::vector<CFunction> functions(const std::string& called = "") const;
  bool mentions_templates() const { return mentions_templates_; }
  /// Whether it names a call that reads a file or the environment.
  bool reads_outside() const;

  /// A hash of all that goes into build(function), and of none of this machine's folders.
  std::string key(const std::string& function) const;
  /// Builds, in `folder`, the worker that calls `function` with `cast` before each operand, and
  /// returns its path. With `checks_result`, it stops at a result that is no 64-bit integer.
  std::filesystem::path build(const std::string& function, const std::string& cast,
                              bool checks_result, const std::filesystem::path& folder) const;

 private:
  void add_marker(const std::string& line, bool is_users);
  void note_later_names(CFunction& function, const std::vector<CFunction>& all) const;
  void compile(const std::vector<std::string>& arguments,
               const std::filesystem::path& folder) const;
  void compile_text(const std::string& text, const std::string& called, bool checks_result,
                    const std::string& cast, const std::vector<std::string>& arguments,
                    const std::filesystem::path& folder) const;

  std::filesystem::path path_;
  bool is_cpp_;
  std::string compiler_version_;
  std::vector<std::filesystem::path> files_;
  /// With the files' real names and lines, for messages.
  std::string preprocessed_;
  std::string text_;
  /// The same text without the keywords that would let the compiler leave out a user's function.
  /// Its lines are numbered as in user_lines_.
  std::string outlined_;
  /// The lines that come from no system header. The first is line 1.
  std::vector<std::string> user_lines_;
  bool mentions_templates_ = false;
};

}  // namespace axfp
