// A record keeps a GPU's digests for a plan, so that a machine with no GPU can check against them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "verification/regress/plan.hpp"

namespace axfp {

/// A GPU's digests, block by block, for machines that have none.
struct Record {
  static constexpr int version = 1;
  static constexpr std::size_t max_bytes = 64 << 20;

  std::string device;
  std::string driver;
  std::string axfp_version;
  /// By results_key.
  std::map<std::string, std::vector<std::uint64_t>> digests;
};

/// JSON, with a line for each segment.
std::string to_text(const Record& record);

/// `name` is for messages. Throws InputError.
Record parse_record(const std::string& text, const std::string& name);

/// Throws InputError, which names the job, unless the record has every block of the plan.
void require_covers(const Record& record, const std::string& name, const Plan& plan);

}  // namespace axfp
