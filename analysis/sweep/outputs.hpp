// The files in a sweep's folder. docs/sweeps.md lists them and their columns.
#pragma once

#include <filesystem>
#include <vector>

#include "analysis/sweep/results.hpp"
#include "support/output_folder.hpp"

namespace axfp {

/// The folder, with whatever an earlier sweep left in it.
OutputFolder open_sweep_folder(const std::filesystem::path& folder, const Context& context);

/// Claims the files that every sweep writes. Throws InputError if that would replace a file of the
/// user's.
void claim_sweep_files(OutputFolder& folder);

/// Claims, likewise, every plot that a sweep of these points may draw.
void claim_sweep_plots(Sweep sweep, const std::vector<Point>& points, OutputFolder& folder);

/// Writes sweep.csv and sweep.json.
void write_sweep_data(const Sweep& sweep, OutputFolder& folder);

/// For a sweep that a fault ended before it had rows: writes sweep.json, and removes all else that
/// an earlier sweep left.
void write_failed_sweep(const Sweep& sweep, OutputFolder& folder);

/// Writes the page, the plots and the tables. Returns the page's path.
std::filesystem::path write_sweep_report(const Sweep& sweep, OutputFolder& folder);

}  // namespace axfp
