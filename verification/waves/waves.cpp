#include "verification/waves/waves.hpp"

#include "design/dut.hpp"
#include "sim/engines/engine_plan.hpp"
#include "sim/verilator/dut_driver.hpp"
#include "sim/verilator/packets.hpp"
#include "sim/verilator/traffic.hpp"
#include "sim/verilator/waveform.hpp"
#include "support/error.hpp"
#include "support/progress.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// At some hundred bytes an operation, a longer waveform would fill the disk.
constexpr std::uint64_t max_operations = std::uint64_t{1} << 24;

fs::path numbered(fs::path path, int number) {
  if (number == 1) return path;
  return path.replace_extension(fmt::format(".{}{}", number, path.extension().string()));
}

}  // namespace

std::vector<WaveFile> record_waves(const WaveSettings& settings, const Context& context) {
  if (settings.engine != EngineKind::rtl && settings.engine != EngineKind::systemc) {
    throw InputError{"only the rtl and systemc engines have signals to record"};
  }
  const auto beside = settings.engine == EngineKind::systemc ? Waveform::Beside::systemc
                                                             : Waveform::Beside::nothing;
  const auto source =
      open_workload(settings.workload, VectorSource::Need::operands, context).source;
  if (source->size() > max_operations) {
    throw InputError{
        "{:.0f} operations are too many for a waveform, which takes {}: use --range or --random",
        source->size(), with_commas(max_operations)};
  }

  Progress progress{context, source->size()};
  std::vector<WaveFile> files;
  Traffic traffic;
  Block block;
  const auto advance = [&] { return source->next(block) && !block.operations.empty(); };
  for (bool more = advance(); more;) {
    const std::shared_ptr<const Design> design = block.design;
    WaveFile file{*design, numbered(settings.file, static_cast<int>(files.size()) + 1)};
    if (beside == Waveform::Beside::systemc) refuse_dut(*design, "the systemc engine");
    std::optional<DutDriver> driver;
    if (!design->hardware->follows_model) driver.emplace(*design, context);
    Waveform waveform{*design, context, file.path, beside};
    for (; more && block.design == design; more = advance()) {
      if (driver) {
        const DutRun& run =
            driver->run(block.operations,
                        settings.has_stalls ? DutDriver::Pace::rough : DutDriver::Pace::steady);
        if (!file.dut_fault) file.dut_fault = run.fault;
        traffic.inputs = run.inputs;
      } else if (settings.has_stalls) {
        drive_model(*design, block.operations, traffic);
      } else {
        drive_at_full_rate(pack(block.operations, design->lanes).slots, *design, traffic.inputs);
      }
      waveform.run(traffic.inputs);
      file.operations += block.operations.size();
      progress.advance(block.operations.size());
    }
    file.save_file = waveform.commit();
    file.first_difference = waveform.first_difference();
    files.push_back(std::move(file));
  }
  return files;
}

}  // namespace axfp
