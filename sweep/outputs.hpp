// The files in a sweep's folder. docs/sweeps.md lists them and their columns.
#pragma once

#include <filesystem>
#include <vector>

#include "sweep/results.hpp"

namespace axfp {

/// Where an earlier sweep may have left files, whoever's they are now.
std::vector<std::filesystem::path> sweep_files_in(const std::filesystem::path& folder);

/// Removes an earlier sweep's plot, and its folder with the last one.
void remove_plot(const std::filesystem::path& path);

/// Before any row is made: refuses to replace a file of the user's, and removes earlier plots.
void claim_sweep_files(Sweep sweep, const std::vector<Point>& points,
                       const std::filesystem::path& folder);

/// The CSV and the JSON file.
void write_sweep_data(const Sweep& sweep, const std::filesystem::path& folder);

/// The page, the plots and the tables. Returns the page's path.
std::filesystem::path write_sweep_report(const Sweep& sweep, const std::filesystem::path& folder);

}  // namespace axfp
