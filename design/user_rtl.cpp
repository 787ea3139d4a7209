#include "design/user_rtl.hpp"

#include "import/rtl/file_list.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace axfp {

std::shared_ptr<const UserRtl> read_user_rtl(const fs::path& folder, const Context& context) {
  std::error_code error;
  const fs::directory_iterator entries{folder, error};
  if (error) throw InputError{"cannot read --rtl-dir {}: {}", folder.string(), error.message()};
  return std::make_shared<const UserRtl>(UserRtl{folder, take_snapshot({folder}, context)});
}

bool is_rtl_header(const SourceFile& file) { return !frontend::is_verilog_source(file.name); }

}  // namespace axfp
