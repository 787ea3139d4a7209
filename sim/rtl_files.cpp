#include "sim/rtl_files.hpp"

#include "design/dut.hpp"
#include "design/user_core.hpp"
#include "luts/rom_image.hpp"

namespace axfp {

RtlSnapshot snapshot_of(const Design& design) {
  if (design.dut) return design.dut->rtl;
  static const RtlSnapshot built_in = snapshot_of_axfp_rtl(embedded_rtl(), "axfp's own RTL");
  const RtlSnapshot& rtl = design.rtl ? design.rtl->snapshot : built_in;
  if (!has_verilog_core(design)) return rtl;
  return rtl.with({{"axfp_user_core.sv", design.user_core->verilog}});
}

Sources table_file_of(const Design& design) {
  if (design.dut || !reads_rom(design)) return {};
  return {{"table.hex", rom_image(*design.core.table())}};
}

RtlSnapshot snapshot_with_table(const Design& design) {
  return snapshot_of(design).with(table_file_of(design));
}

Sources rtl_of(const Design& design) {
  const RtlSnapshot rtl = snapshot_of(design);
  Sources files;
  for (const RtlFile& file : rtl.files()) {
    if (file.kind == RtlFile::Kind::data) continue;
    files.push_back({file.name, file.text});
  }
  return files;
}

}  // namespace axfp
