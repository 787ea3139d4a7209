#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cores/c_snapshot.hpp"
#include "luts/integer_core.hpp"
#include "support/cache.hpp"

namespace axfp {

/// A C or C++ function of two integers. Faults in it are InputErrors.
class CCore {
 public:
  /// Without `function`: the only one that fits and that no other calls, or else the one named
  /// `likely_name` or as the file is.
  CCore(const std::filesystem::path& path, const std::optional<std::string>& function,
        const std::string& likely_name);

  /// The file and its own includes, as absolute paths. Only the constructor reads them.
  const std::vector<std::filesystem::path>& files() const;
  /// With its namespaces.
  const std::string& function() const { return function_; }
  const std::array<std::string, 2>& parameters() const { return parameters_; }
  /// 8 if its parameters are bytes. A wider type says nothing about n.
  std::optional<int> evident_bits() const;

  /// g(x, y) = function(x, y). It is compiled and run, on one thread, only the first time.
  IntegerCore tabulate(int bits, const Cache& cache) const;

 private:
  std::filesystem::path run(const IntegerCore& shape, const std::filesystem::path& scratch) const;

  std::filesystem::path path_;
  CSnapshot snapshot_;
  std::string function_;
  std::array<std::string, 2> parameters_;
  bool takes_bytes_ = false;
};

}  // namespace axfp
