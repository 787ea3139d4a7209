#include "support/outputs.hpp"

#include "support/error.hpp"

namespace axfp {

void refuse_overwriting(std::string_view option, const std::filesystem::path& output,
                        const std::vector<std::filesystem::path>& inputs) {
  for (const std::filesystem::path& input : inputs) {
    std::error_code ignored;
    if (!std::filesystem::equivalent(output, input, ignored)) continue;
    throw InputError{"--{} would overwrite {}, which this run reads", option, input.string()};
  }
}

}  // namespace axfp
