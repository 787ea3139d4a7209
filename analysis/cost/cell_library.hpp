// The cell library that --liberty names, read from its files.
#pragma once

#include <string>

#include "analysis/cost/liberty_supply.hpp"
#include "support/sources.hpp"
#include "support/text.hpp"

namespace axfp {

/// Standard cells, in Liberty's format. Yosys, ABC and OpenSTA read them; axfp looks only at the
/// cells' names and the supply.
struct CellLibrary {
  /// The files as the user named them.
  std::string name;
  /// The files' texts, unpacked and normalised (liberty_supply.hpp), under names that are safe in a
  /// script.
  Sources files;
  /// The cells that mapping must not use, as patterns with * and ?.
  Words excluded;
  /// The supply that all its files share. If it is unknown, or they disagree, `why_no_energy` says
  /// so.
  LibertySupply supply;
  std::string why_no_energy;
};

/// Each of `names` is a file, gzipped or not, or an installed library such as osu018. Cells that
/// are not meant for logic are excluded beside `excluded`. Throws InputError.
CellLibrary read_cell_library(const Words& names, const Words& excluded = {});

}  // namespace axfp
