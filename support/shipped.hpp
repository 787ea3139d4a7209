#pragma once

#include <filesystem>
#include <optional>

namespace axfp {

/// A file that comes with the program, such as "share/axfp/plans/smoke.plan". In a build folder
/// that path starts beside the program, and in an installation one folder up.
std::optional<std::filesystem::path> find_shipped(const std::filesystem::path& relative);

}  // namespace axfp
