#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/sources.hpp"

namespace axfp {

inline constexpr std::size_t max_rtl_files = 4096;
inline constexpr std::size_t max_rtl_file_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_rtl_bytes = std::size_t{256} << 20;

struct RtlRequest {
  /// Verilog, SystemVerilog, a .f list, or a folder with all its subfolders.
  std::filesystem::path file;
  /// More of those, or data files.
  std::vector<std::filesystem::path> sources;
  std::vector<std::filesystem::path> includes;
  /// NAME, which is then 1, or NAME=VALUE.
  std::vector<std::string> defines;
  /// Strings that reach $readmemh from outside the sources, as a parameter's value does. Those that
  /// name a file are served under that name, so they must be relative and without "..".
  std::vector<std::string> data_names;
};

struct RtlFile {
  enum class Kind { source, header, data };

  Kind kind = Kind::source;
  /// Plain and relative, whatever the user's file is called and wherever it is.
  std::string name;
  /// As the tools get it: its includes go by such names, but its lines keep their numbers.
  std::string text;
  /// As the user would write it. Empty for a generated file.
  std::filesystem::path origin;
  /// Where `text` has changes that only axfp's tools need: the same without them.
  std::optional<std::string> portable_text;
};

struct RtlModule {
  std::string name;
  /// The RtlFile's name.
  std::string file;
  /// Whether the request names its file, as opposed to a search finding it.
  bool is_named = false;
  bool has_outputs = false;
  bool has_wide_output = false;
  std::set<std::string> instantiated;
};

/// The content of everything that a build of some RTL reads, at one moment. Taking it needs no
/// tool. Copies are cheap, and nothing changes one.
class RtlSnapshot {
 public:
  struct Content {
    std::string label;
    std::vector<RtlFile> files;
    std::vector<RtlModule> modules;
    std::vector<std::filesystem::path> origins;
    std::vector<std::string> hints;
  };

  RtlSnapshot() : RtlSnapshot{Content{}} {}
  explicit RtlSnapshot(Content content);

  /// With generated files, which tools read as they are and after the others. One with the name of
  /// a file that is there takes its place. Only .v and .sv files are compiled. Throws InputError if
  /// one defines a module that another file does.
  RtlSnapshot with(const Sources& generated) const;

  /// The request's file, for messages.
  const std::string& label() const { return content_->label; }
  /// Sources are in an order that works.
  const std::vector<RtlFile>& files() const { return content_->files; }
  const std::vector<RtlModule>& modules() const { return content_->modules; }
  /// Every file that was read into it, lists too, as absolute paths.
  const std::vector<std::filesystem::path>& origins() const { return content_->origins; }
  /// What may explain a tool's error, such as a module that two files nearby define.
  const std::vector<std::string>& hints() const { return content_->hints; }
  /// Of files() alone, and not of where they lie.
  const std::string& hash() const { return hash_; }

  /// What $readmemh may open, by the names that it will ask for.
  Sources data_files() const;

 private:
  std::shared_ptr<const Content> content_;
  std::string hash_;
};

/// Throws InputError for a file that can't be read, a module that is defined twice, and past the
/// limits above. A missing include or module is left for the tools, as it may never be needed.
RtlSnapshot take_snapshot(const RtlRequest& request);

/// Of a folder's files that are already in memory. Includes are looked for only among them.
RtlSnapshot take_snapshot(const Sources& files, const std::string& label);

}  // namespace axfp
