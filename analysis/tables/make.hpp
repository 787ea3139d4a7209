// `axfp lut make` and `axfp lut convert`: writes a source as a table file of some kind.
#pragma once

#include <filesystem>
#include <optional>

#include "analysis/tables/source.hpp"
#include "luts/table_file.hpp"

namespace axfp {

struct LutWriteSettings {
  std::filesystem::path path;
  TableKind kind = TableKind::approxtrain;
  /// These two allow products that ApproxTrain's kinds can't hold exactly: see
  /// fit_to_approxtrain().
  std::optional<Rounding> rounding;
  bool clamps = false;
};

bool is_approxtrain(TableKind kind);

/// Throws InputError for settings that contradict each other.
void validate(const LutWriteSettings& settings);

/// The kind that a file's ending suggests.
TableKind kind_by_ending(const std::filesystem::path& path);

/// The M that the settings suggest, for a source that does not fix one.
std::optional<int> suggested_mant(const LutWriteSettings& settings);

struct WrittenLut {
  /// What a unit reads from the file.
  Table table;
  std::size_t bytes = 0;
};

/// Throws InputError if the kind can't hold every product exactly, and RtlError if the source has
/// two forms that differ. Nothing is written then.
WrittenLut write_lut(const LutSource& source, const LutWriteSettings& settings,
                     const Context& context);

}  // namespace axfp
