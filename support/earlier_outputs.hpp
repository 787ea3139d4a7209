// Tells the outputs of an earlier run from the user's files by their content, so that a run can
// replace the former and never destroys the latter.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "support/sources.hpp"

namespace axfp {

enum class Found : std::uint8_t {
  /// No file, or an empty one, a folder or a stream.
  nothing,
  users_file,
  /// A report with no pass or fail in it, such as a digest's.
  figures,
  /// A report that says what passed. No command reads one as its input.
  verdict
};

Found found_at(const std::filesystem::path& path);

/// Returns `text` under a comment that holds a hash of it and of the file's name. This is for
/// reports that users copy and edit, such as plots: once one is renamed or changed, found_at()
/// treats it as the user's file.
std::string sealed(const std::filesystem::path& path, std::string_view text);

/// Whether the file came from sealed(), and has been neither renamed nor changed.
bool is_sealed(const std::filesystem::path& path);

/// Reads an earlier output without registering it as an input of this run. Empty if there is no
/// such file.
std::string read_output(const std::filesystem::path& path);

/// Writes `text` without overwriting anything: to the first of NAME.EXT, NAME-2.EXT, NAME-3.EXT...
/// that is free or already holds this text. Returns that path.
std::filesystem::path write_sparing(const std::filesystem::path& path, std::string_view text);

/// Writes `sources` likewise, to the first of FOLDER, FOLDER-2... that is free or already holds
/// them.
std::filesystem::path write_sparing(const std::filesystem::path& folder, const Sources& sources);

/// Writes a file that every run writes anew but that users may edit. Its first line is `comment`
/// and a hash of the rest. An old file is replaced only if that hash still matches; otherwise the
/// next numbered name is tried. Returns the path that was written.
std::filesystem::path write_unless_edited(const std::filesystem::path& path,
                                          std::string_view comment, std::string_view text);

}  // namespace axfp
