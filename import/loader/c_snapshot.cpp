#include "import/loader/c_snapshot.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cctype>
#include <sstream>

#include "sim/verilator/toolchain.hpp"
#include "sim/verilator/verilator_build.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/run_files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

constexpr unsigned max_compile_seconds = 300;
/// System headers are numbered from here, so that its line tells whose a function is.
constexpr std::uint64_t first_system_line = 100'000'000;

bool has_cpp_ending(const fs::path& path) {
  const fs::path ending = path.extension();
  return ending == ".cpp" || ending == ".cc" || ending == ".cxx";
}

/// A line marker is `# LINE "FILE" FLAGS`. Flag 1 enters a file, and 3 is a system header's text.
bool marker_has_flag(const std::string& marker, const char* flag) {
  return marker.find(flag, marker.rfind('"')) != std::string::npos;
}

std::ptrdiff_t count_word(const std::string& line, const std::string& word) {
  Words words;
  boost::split(words, line, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; });
  return std::count(words.begin(), words.end(), word);
}

std::string outlined(std::string line) {
  boost::replace_all(line, "__always_inline__", "__used__");
  boost::replace_all(line, "always_inline", "used");
  boost::replace_all(line, "extern inline ", "inline ");
  return line;
}

}  // namespace

CSnapshot::CSnapshot(const fs::path& path)
    : path_{path}, is_cpp_{has_cpp_ending(path)}, files_{fs::absolute(path)} {
  open_for_reading(path);
  compiler_version_ = run_tool(find_compiler(), {"--version"});
  const ScratchFolder scratch;
  write_sources(embedded_c_worker(), scratch.path());
  compile({"-x", is_cpp_ ? "c++" : "c", "-E", "-Dmain=axfp_users_main", "-include",
           files_.front().string(), "c_worker.c", "-o", "core.i"},
          scratch.path());
  preprocessed_ = read_file(scratch / "core.i", 256 << 20);

  bool is_users = true;
  for (const std::string& line : split(preprocessed_, '\n')) {
    if (line.starts_with("# ") && line.find('"') != std::string::npos) {
      is_users = !marker_has_flag(line, " 3");
      add_marker(line, is_users);
      continue;
    }
    text_ += line + '\n';
    outlined_ += (is_users ? outlined(line) : line) + '\n';
    if (!is_users) continue;
    user_lines_.push_back(line);
    if (is_cpp_ && count_word(line, "template") > 0) mentions_templates_ = true;
  }
  for (const fs::path& file : files_) note_input(file);
}

void CSnapshot::add_marker(const std::string& line, bool is_users) {
  std::uint64_t number = 0;
  fs::path file;
  std::istringstream{line.substr(2)} >> number >> file;
  std::error_code ignored;
  if (is_users && marker_has_flag(line, " 1") && fs::exists(file, ignored) &&
      std::find(files_.begin(), files_.end(), file) == files_.end())
    files_.push_back(file);

  const auto marker = [&](std::uint64_t own_number) {
    std::ostringstream text;
    text << "# " << (is_users ? own_number : first_system_line) << ' ' << file.filename()
         << (is_users ? "\n" : " 3\n");
    return text.str();
  };
  text_ += marker(number);
  outlined_ += marker(user_lines_.size() + 1);
}

void CSnapshot::note_later_names(CFunction& function, const std::vector<CFunction>& all) const {
  const CFunction* latest = &function;
  for (std::uint64_t line = function.line; line <= user_lines_.size(); ++line) {
    for (const CFunction& each : all) {
      if (each.line == line && line > function.line) latest = &each;
    }
    const int definitions = latest->name == function.name && latest->line == line ? 1 : 0;
    if (count_word(user_lines_.at(line - 1), function.name) <= definitions || is_main(latest->name))
      continue;
    function.is_named_again = true;
    if (latest->name != function.name) function.is_named_by_another = true;
  }
}

void CSnapshot::compile(const Words& arguments, const fs::path& folder) const {
  Words lenient{"-w"};
  // GCC 14 and Clang 16 made an error of a function with no stated type, which old C cores have.
  if (!is_cpp_) lenient.emplace_back("-Wno-error=implicit-int");
  const ProcessResult result =
      run_process(find_compiler(), lenient + arguments, folder, max_compile_seconds);
  if (result.status == 0) return;
  if (result.signal != 0)
    throw ToolError{"the compiler was killed by signal {} on {}", result.signal, path_.string()};
  for (const char* words : {"internal compiler error", "terminated program", "No space left"}) {
    if (result.output.find(words) != std::string::npos)
      throw ToolError{"the compiler failed on {}:\n{}", path_.string(),
                      result.output.substr(0, 2000)};
  }
  throw InputError{"{} does not compile:\n{}", path_.string(), result.output.substr(0, 2000)};
}

void CSnapshot::compile_text(const std::string& text, const std::string& called, bool checks_result,
                             const std::string& cast, const Words& arguments,
                             const fs::path& folder) const {
  // With no name, the worker's call is a comma expression.
  std::string whole = boost::replace_last_copy(text, "AXFP_CALL", called);
  boost::replace_all(whole, "AXFP_CAST", cast);
  boost::replace_last(whole, "AXFP_AS_INTEGER", checks_result ? "axfp_whole_number" : "(int64_t)");
  write_sources({{"core.i", whole}}, folder);
  compile(Words{"-x", is_cpp_ ? "c++-cpp-output" : "cpp-output", "core.i"} + arguments, folder);
}

std::vector<CFunction> CSnapshot::functions(const std::string& called) const {
  Words flags{"-c", "-O0", "-gdwarf-4", "-ffunction-sections", "-o", "core.o"};
  const bool is_clang = compiler_version_.find("clang") != std::string::npos;
  flags = flags + (is_clang ? Words{"-femit-all-decls"}
                            : Words{"-fkeep-static-functions", "-fkeep-inline-functions"});
  if (!is_cpp_) flags.emplace_back("-fgnu89-inline");

  const ScratchFolder scratch;
  try {
    compile_text(outlined_, called, false, narrow_cast, flags, scratch.path());
  } catch (const InputError&) {
    // This message quotes the user's own lines.
    compile_text(preprocessed_, called, false, narrow_cast, {"-fsyntax-only"}, scratch.path());
    throw;
  }
  std::vector<CFunction> found = functions_in_object(scratch / "core.o");
  std::erase_if(found, [](const CFunction& each) {
    return each.line == 0 || each.line >= first_system_line;
  });
  for (CFunction& each : found) note_later_names(each, found);
  return found;
}

bool CSnapshot::reads_outside() const {
  const Words calls{"fopen",   "open",   "openat", "ifstream", "fstream",
                    "filebuf", "getenv", "popen",  "dlopen"};
  return std::ranges::any_of(user_lines_, [&](const std::string& line) {
    return std::ranges::any_of(calls, [&](const std::string& call) {
      return line.find(call) != std::string::npos && count_word(line, call) > 0;
    });
  });
}

std::string CSnapshot::key(const std::string& function) const {
  return content_hash({text_, function, is_cpp_ ? "c++" : "c", compiler_version_});
}

fs::path CSnapshot::build(const std::string& function, const std::string& cast, bool checks_result,
                          const fs::path& folder) const {
  compile_text(text_, function, checks_result, cast, {"-O1", "-o", "worker"}, folder);
  return folder / "worker";
}

}  // namespace axfp
