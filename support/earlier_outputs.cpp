#include "support/earlier_outputs.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "support/files.hpp"
#include "support/run_files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

struct Signature {
  std::string_view start;
  std::string_view within;
  Found found;
};

/// How axfp's outputs start, and a text that they contain. The first signature that matches
/// decides. They must match the files of every release.
constexpr std::array signatures{
    Signature{"{", R"("axfp-record")", Found::users_file},
    Signature{"{", R"("axfp-journal")", Found::users_file},
    Signature{"{", R"("passed":)", Found::verdict},
    Signature{"{", R"("axfp-sweep")", Found::verdict},
    Signature{"{", R"("axfp-mutate")", Found::verdict},
    Signature{R"({"schema":"axfp-)", "", Found::figures},
    Signature{"<", "<testsuite", Found::verdict},
    Signature{"<!DOCTYPE html>", "<title>axfp ", Found::verdict},
    Signature{"unit,format,out_format,", "", Found::verdict},
    Signature{"# ", "\n## What was verified, on these very files\n", Found::verdict},
    Signature{"design,bin,count\n", "", Found::figures},
    Signature{"TN:axfp\n", "", Found::figures},
    Signature{"TN:verilator_coverage\n", "/axfp_", Found::figures}};

constexpr std::string_view seal_words = " written by axfp ";

/// The file's first bytes. This avoids read_file(), which would register the file as an input of
/// the run.
std::string start_of(const fs::path& path, std::size_t bytes) {
  std::string text(bytes, '\0');
  std::ifstream file{path, std::ios::binary};
  text.resize(file.read(text.data(), static_cast<std::streamsize>(bytes)).gcount());
  return text;
}

bool holds(const fs::path& path, std::string_view text) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && start_of(path, text.size() + 1) == text;
}

fs::path first_name(const fs::path& path, const std::function<bool(const fs::path&)>& is_ours) {
  fs::path name = path;
  std::error_code ignored;
  for (int number = 2; fs::exists(name, ignored) && !is_ours(name); ++number) {
    name.replace_filename(
        fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
  }
  return name;
}

}  // namespace

Found found_at(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored) || fs::is_empty(path, ignored) ||
      Destination{path}.is_stream()) {
    return Found::nothing;
  }
  const std::string text = start_of(path, 1 << 16);
  for (const auto& [start, within, found] : signatures) {
    if (text.starts_with(start) && text.find(within) != std::string::npos) return found;
  }
  return is_sealed(path) ? Found::verdict : Found::users_file;
}

std::string sealed(const fs::path& path, std::string_view text) {
  const bool is_tex = path.extension() == ".tex";
  return fmt::format("{}{}{}{}\n{}", is_tex ? "%" : "<!--", seal_words,
                     content_hash({path.filename().string(), text}), is_tex ? "" : " -->", text);
}

bool is_sealed(const fs::path& path) {
  const std::string start = start_of(path, 128);
  const std::size_t line_end = start.find('\n');
  if (line_end == std::string::npos || start.find(seal_words) > line_end) return false;
  const std::string whole = read_output(path);
  return whole == sealed(path, std::string_view{whole}.substr(line_end + 1));
}

std::string read_output(const fs::path& path) {
  std::error_code is_no_file;
  const std::uintmax_t size = fs::file_size(path, is_no_file);
  return is_no_file ? "" : start_of(path, size);
}

fs::path write_sparing(const fs::path& path, std::string_view text) {
  fs::path name = first_name(path, [&](const fs::path& each) { return holds(each, text); });
  if (!holds(name, text)) write_file(name, text);
  return name;
}

fs::path write_sparing(const fs::path& folder, const Sources& sources) {
  const auto has_all = [&](const fs::path& each) {
    return std::all_of(sources.begin(), sources.end(),
                       [&](const SourceFile& file) { return holds(each / file.name, file.text); });
  };
  fs::path name = first_name(folder, has_all);
  if (has_all(name)) return name;
  for (const SourceFile& file : sources) write_file(name / file.name, file.text);
  return name;
}

fs::path write_unless_edited(const fs::path& path, std::string_view comment,
                             std::string_view text) {
  const auto signed_text = [&](std::string_view body) {
    return fmt::format("{} axfp {}\n{}", comment, content_hash({body}), body);
  };
  fs::path name = first_name(path, [&](const fs::path& each) {
    std::error_code ignored;
    if (!fs::is_regular_file(each, ignored) || is_input(each)) return false;
    const std::string old = start_of(each, 1 << 20);
    return old == signed_text(std::string_view{old}.substr(old.find('\n') + 1));
  });
  write_file(name, signed_text(text));
  return name;
}

}  // namespace axfp
