// Tells what an earlier run wrote from the user's own files, by their content.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "support/sources.hpp"

namespace axfp {

enum class Found : std::uint8_t {
  /// Or an empty file, a folder or a stream.
  nothing,
  users_file,
  /// A report that says nothing of passing, such as a digest's.
  figures,
  /// A report that says what passed. No command takes one for an input.
  verdict
};

Found found_at(const std::filesystem::path& path);

/// Puts a comment above a report that users copy and edit, such as a plot. found_at() takes the
/// result for a verdict only while it has this file name and is unchanged.
std::string sealed(const std::filesystem::path& path, std::string_view text);

/// Whether the file is what sealed() made for this name.
bool is_sealed(const std::filesystem::path& path);

/// All of an earlier output, which does not become an input by this. Empty if there is none.
std::string read_output(const std::filesystem::path& path);

/// Writes under this name, or under the first of NAME-2.EXT, NAME-3.EXT... that is free or already
/// holds the very same. Returns that name.
std::filesystem::path write_sparing(const std::filesystem::path& path, std::string_view text);

/// The same for a folder of sources.
std::filesystem::path write_sparing(const std::filesystem::path& folder, const Sources& sources);

/// The same for a file that users edit and every run writes anew. Its first line, after `comment`,
/// has a hash of the rest, and it is replaced only while that holds.
std::filesystem::path write_unless_edited(const std::filesystem::path& path,
                                          std::string_view comment, std::string_view text);

}  // namespace axfp
