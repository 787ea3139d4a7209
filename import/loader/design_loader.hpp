// Loading: from a typed request to a Design. It is the only step that reads tables, C and RTL.
//
// 1. The request's outline, which is pure, refuses what no file could mend.
// 2. The core is read: a shipped one, a table, or the user's Verilog and C (core_loader.hpp).
// 3. The design is validated with that core, and gets its modes.
// 4. It gets its hardware (design/hardware.hpp). That is rtl/ or the user's copy of it, unless the
//    request names a DUT, which is read and connected for that design and those modes
//    (dut_loader.hpp).
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "import/loader/core_loader.hpp"
#include "request/lists.hpp"
#include "request/outline.hpp"

namespace axfp {

/// What the loader must know of where its requests come from, and of the run that they are for.
struct LoadSettings {
  /// Relative paths start from it.
  std::filesystem::path folder;
  /// The hardware of each design that has no DUT: ours, or the copy that --rtl-dir names.
  std::shared_ptr<const Hardware> rtl = built_in_hardware();
  /// A plan may mix jobs for a copy with jobs for DUTs. Elsewhere that is an error.
  bool dut_may_replace_rtl = false;
  /// A vector file's lines may have any mode that a DUT has ports for, and any NaN.
  bool runs_vector_file = false;
  /// The tensor-core engine implies --nan any, so that saying so is no error.
  bool runs_tensor_core = false;
};

struct LoadedList {
  /// Each is there once.
  std::vector<LoadedDesign> designs;
  /// Why files and combinations were skipped, each reason once.
  Words notes;
};

/// Reads each core and each DUT once, however often it is asked for. Notices go to the context.
class DesignLoader {
 public:
  explicit DesignLoader(Context context, LoadSettings settings = {})
      : context_{std::move(context)}, settings_{std::move(settings)} {}

  /// Throws std::invalid_argument for a design that does not exist, or a file that can't be used.
  LoadedDesign load(const DesignRequest& request, DenormDefault denorm = DenormDefault::by_format);

  /// Lists the line's files, expands its lists and loads each combination. Those that don't exist
  /// are skipped, unless that leaves none. A fault in a file is always an error.
  LoadedList load_all(const DesignLists& lists, DenormDefault denorm = DenormDefault::by_format);

 private:
  /// With no `core` it is a built-in one, which the outline has.
  struct LoadedCore {
    std::optional<Core> core;
    std::shared_ptr<const UserCore> user_core;
    std::filesystem::path table_path;
  };

  LoadedCore load_core_of(const DesignRequest& request);
  LoadedCore load_table(const CoreRequest& request);
  LoadedDesign load_all_but_dut(const DesignRequest& request, DenormDefault denorm);
  void add_dut(const DesignRequest& request, LoadedDesign& loaded);
  void point_to_ocp_formats(const Design& design);

  Context context_;
  LoadSettings settings_;
  /// By the words that ask for them.
  std::map<Words, std::shared_ptr<const UserCore>> cores_;
  std::map<Words, std::shared_ptr<const Hardware>> duts_;
  /// Tables are large, and designs that share one mostly follow each other, so only one is kept.
  std::optional<std::pair<CoreRequest, LoadedCore>> last_table_;
  /// So that a run of designs gets one notice about them.
  std::pair<Format, Format> last_formats_;
};

}  // namespace axfp
