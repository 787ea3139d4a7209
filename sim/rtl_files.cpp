#include "sim/rtl_files.hpp"

#include <algorithm>
#include <tuple>

#include "design/user_core.hpp"

namespace axfp {

Sources rtl_of(const Design& design) {
  Sources sources = design.rtl ? design.rtl->files : embedded_rtl();
  if (has_verilog_core(design)) {
    const SourceFile core{"axfp_user_core.sv", design.user_core->verilog};
    std::erase_if(sources, [&](const SourceFile& file) { return file.name == core.name; });
    sources.push_back(core);
  }
  const auto rank = [](const SourceFile& file) {
    return std::make_tuple(!file.name.ends_with("_pkg.sv"), file.name);
  };
  std::sort(sources.begin(), sources.end(),
            [&](const SourceFile& x, const SourceFile& y) { return rank(x) < rank(y); });
  return sources;
}

}  // namespace axfp
