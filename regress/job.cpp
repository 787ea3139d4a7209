#include "regress/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "design/user_core.hpp"
#include "sim/rtl_files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

std::string core_key(const Design& design) {
  const Core& core = design.core;
  if (core.wide() != nullptr)
    return fmt::format("wide-{}/{}", design.user_core->identity, core.mant());
  if (core.table() == nullptr) return fmt::format("{}/{}", to_string(core.kind()), core.mant());

  static_assert(std::endian::native == std::endian::little);
  return fmt::format("table-{}/{}", content_hash({bytes_of(core.table()->products())}),
                     core.mant());
}

std::string source_key(const Stimulus& stimulus) {
  switch (stimulus.source) {
    case Source::all: return "all";
    case Source::significands: return "significands";
    case Source::corners: return fmt::format("corners-v{}", stimulus_version);
    case Source::sampled: return fmt::format("sampled/{}", stimulus.seed);
    case Source::random: break;
  }
  return fmt::format("random-v{}/{}", stimulus_version, stimulus.seed);
}

}  // namespace

std::uint64_t Segment::block_size() const {
  // A sixteenth: few enough to record, and enough to share. The limits keep a block's cost sane.
  return std::clamp(std::bit_floor(range.count) / 16, std::uint64_t{1} << 20,
                    std::uint64_t{1} << 34);
}

std::string results_key(const Design& design, const Segment& segment) {
  const ModeSet& modes = segment.stimulus.modes;
  return fmt::format("{} {} {} {} {} {} {} {}+{}", design.unit->name, to_string(design.format),
                     design.unit->record_key(design), core_key(design),
                     modes.any_rounding ? "any" : to_string(modes.base.rounding),
                     modes.any_denormals ? "any" : to_string(modes.base.denormals),
                     source_key(segment.stimulus), segment.range.first, segment.range.count);
}

std::string work_key(const Job& job, const Segment& segment) {
  return content_hash({results_key(job.design, segment), job.engine_name,
                       fmt::format("{} {} {}", job.design.stages, job.design.lanes,
                                   job.design.fixed_mode.has_value()),
                       reads_rtl(job.engine) ? hash_of(rtl_of(job.design)) : ""})
      .substr(0, 16);
}

}  // namespace axfp
