#include "support/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

/// Devices and pipes, /dev/stdout among them, must be written to and never replaced.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(fs::status(path, ignored));
}

fs::path resolve_destination(const fs::path& path) {
  if (is_stream(path)) return path;
  std::error_code error;
  if (path.filename().empty() || fs::is_directory(path, error)) {
    throw InputError{"cannot write '{}': it names a folder, not a file", path.string()};
  }
  fs::path resolved = fs::weakly_canonical(fs::absolute(path), error);
  if (!error) fs::create_directories(resolved.parent_path(), error);
  if (error) throw InputError{"cannot write {}: {}", path.string(), error.message()};
  if (::access(resolved.parent_path().c_str(), W_OK) != 0) {
    throw InputError{"cannot write {}: {}", path.string(), last_error()};
  }
  return resolved;
}

void flush_to_disk(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool flushed = descriptor >= 0 && ::fsync(descriptor) == 0;
  const std::string cause = last_error();
  if (descriptor >= 0) ::close(descriptor);
  if (!flushed) throw ToolError{"cannot write {}: {}", path.string(), cause};
}

}  // namespace

std::ifstream open_for_reading(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    throw InputError{"cannot read {}: it is a folder", path.string()};
  }
  std::ifstream file{path, std::ios::binary};
  if (!file) throw InputError{"cannot read {}: {}", path.string(), last_error()};
  return file;
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  std::ifstream file = open_for_reading(path);
  const auto too_long = [&] {
    return InputError{"{}: too long: the limit is {}", path.string(), counted(max_bytes, "byte")};
  };
  std::error_code has_no_size;
  if (fs::file_size(path, has_no_size) > max_bytes && !has_no_size) throw too_long();
  std::string content;
  std::array<char, 1 << 16> chunk{};
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    content.append(chunk.data(), file.gcount());
    if (content.size() > max_bytes) throw too_long();
  }
  if (file.bad()) throw InputError{"cannot read {}: {}", path.string(), last_error()};
  return content;
}

void write_file(const fs::path& path, std::string_view content) {
  const StagedFile staged{path};
  std::ofstream file{staged.path(), std::ios::binary};
  file << content;
  file.close();
  if (!file) throw ToolError{"cannot write {}: {}", path.string(), last_error()};
  staged.commit();
}

void require_writable(const fs::path& path) { const StagedFile trial{path}; }

ScratchFolder::ScratchFolder(const fs::path& parent, const std::string& prefix) {
  std::string name = fs::absolute(parent / (prefix + "XXXXXX")).string();
  if (::mkdtemp(name.data()) == nullptr) {
    throw ToolError{"cannot write in {}: {}", parent.string(), last_error()};
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

StagedFile::StagedFile(const fs::path& destination)
    : destination_{resolve_destination(destination)},
      folder_{is_stream(destination_) ? fs::temp_directory_path() : destination_.parent_path(),
              ".axfp-partial-"},
      staged_{folder_ / "partial"} {}

void StagedFile::commit() const {
  if (is_stream(destination_)) {
    std::ofstream stream{destination_, std::ios::binary | std::ios::app};
    stream << open_for_reading(staged_).rdbuf() << std::flush;
    if (!stream) throw ToolError{"cannot write {}: {}", destination_.string(), last_error()};
    return;
  }
  flush_to_disk(staged_);
  fs::rename(staged_, destination_);
}

}  // namespace axfp
