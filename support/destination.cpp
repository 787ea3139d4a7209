#include "support/destination.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/run_files.hpp"
#include "support/text.hpp"
#include "support/write_error.hpp"

namespace axfp {
namespace {

/// The most symbolic links that Linux follows in one path.
constexpr int max_links = 40;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void refuse_output(const fs::path& name, int cause) {
  throw InputError{"cannot write {}: {}", name.string(), std::generic_category().message(cause)};
}

}  // namespace

Destination::Destination(const fs::path& name) : name_{name} {
  std::error_code error;
  if (name.filename().empty() || fs::is_directory(name, error)) {
    throw InputError{"cannot write '{}': it names a folder, not a file", name.string()};
  }
  // Links are followed one at a time, not by fs::canonical. The last may point at a file that does
  // not exist yet, and a link in /proc/self/fd must be recognised as a descriptor, not followed to
  // the file behind it.
  path_ = fs::absolute(name);
  for (int links = 0; links <= max_links; ++links) {
    const fs::path folder = fs::weakly_canonical(path_.parent_path(), error);
    if (error) refuse_output(name, error.value());
    path_ = folder / path_.filename();
    if (folder == fs::canonical("/proc/self/fd", error))
      descriptor_ = parse_digits(path_.filename().string(), 10);
    if (descriptor_ || !fs::is_symlink(path_, error)) return;
    path_ = folder / fs::read_symlink(path_);
  }
  refuse_output(name, ELOOP);
}

bool Destination::is_stream() const {
  std::error_code ignored;
  return descriptor_ || fs::is_other(name_, ignored);
}

void Destination::prepare() const {
  if (descriptor_) {
    const int flags = ::fcntl(*descriptor_, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) refuse_output(name_, EBADF);
  }
  if (is_stream()) return;
  std::error_code error;
  fs::create_directories(path_.parent_path(), error);
  if (error == std::errc::no_space_on_device) fail(error.value());
  if (error) refuse_output(name_, error.value());
  if (::access(path_.parent_path().c_str(), W_OK) != 0) refuse_output(name_, errno);
}

void Destination::append(std::istream& content) const {
  // Flush first, so that what was printed earlier comes first. A duplicate of a descriptor shares
  // its file position, so what is printed later does not overwrite this.
  std::fflush(stdout);
  const OpenFile stream{descriptor_ ? ::fdopen(::fcntl(*descriptor_, F_DUPFD_CLOEXEC, 0), "w")
                                    : std::fopen(name_.c_str(), "ae")};
  if (!stream) fail(errno);
  std::array<char, 1 << 16> chunk{};
  while (const std::size_t size = content.read(chunk.data(), chunk.size()).gcount()) {
    if (std::fwrite(chunk.data(), 1, size, stream.get()) != size) fail(errno);
  }
  if (content.bad() || std::fflush(stream.get()) != 0) fail(errno);
}

void Destination::replace_with(const fs::path& complete) const {
  const OpenFile file{std::fopen(complete.c_str(), "re")};
  if (!file || ::fsync(::fileno(file.get())) != 0) fail(errno);
  std::error_code error;
  // Some file systems have no permissions to set.
  const fs::file_status old = fs::status(path_, error);
  if (const auto kept = fs::exists(old) ? old.permissions() : earlier_permissions(path_))
    fs::permissions(complete, *kept & fs::perms::all, error);
  fs::rename(complete, path_, error);
  if (error) fail(error.value());
}

void Destination::fail(int cause) const {
  throw WriteError{"cannot write {}: {}", name_.string(), std::generic_category().message(cause)};
}

}  // namespace axfp
