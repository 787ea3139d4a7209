// The files in a sweep's folder. docs/sweeps.md lists them and their columns.
#pragma once

#include <filesystem>
#include <vector>

#include "analysis/sweep/results.hpp"
#include "support/output_folder.hpp"

namespace axfp {

/// The folder, with whatever an earlier sweep left in it.
OutputFolder open_sweep_folder(const std::filesystem::path& folder, const Context& context);

/// Refuses to replace a file of the user's with one that every sweep writes.
void claim_sweep_files(OutputFolder& folder);

/// The same for the plots that a sweep of these points may draw.
void claim_sweep_plots(Sweep sweep, const std::vector<Point>& points, OutputFolder& folder);

/// The CSV and the JSON file.
void write_sweep_data(const Sweep& sweep, OutputFolder& folder);

/// For a sweep with a fault and no rows: the JSON file, in place of all that an earlier sweep left.
void write_failed_sweep(const Sweep& sweep, OutputFolder& folder);

/// The page, the plots and the tables. Returns the page's path.
std::filesystem::path write_sweep_report(const Sweep& sweep, OutputFolder& folder);

}  // namespace axfp
