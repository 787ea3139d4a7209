#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace axfp {

/// Throws InputError if the file that `option` names is one of the inputs.
void refuse_overwriting(std::string_view option, const std::filesystem::path& output,
                        const std::vector<std::filesystem::path>& inputs);

}  // namespace axfp
