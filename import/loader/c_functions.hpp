#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace axfp {

struct CParameter {
  std::string name;
  /// A pointer, an array or a reference.
  bool is_address = false;
  /// Of an integer type, else 0.
  int bits = 0;
};

/// A function as the compiler saw it.
struct CFunction {
  /// Its namespaces and classes, each followed by "::".
  std::string scope;
  std::string name;
  std::uint64_t line = 0;
  std::vector<CParameter> parameters;
  bool returns_value = false;
  /// Whether its result may hold more than an integer of 64 bits does.
  bool returns_more = false;
  /// Of its result, if that is an integer, else 0.
  int result_bits = 0;
  bool is_template = false;
  /// Another function, apart from main(), calls it or takes its address.
  bool is_helper = false;
  /// Uses that leave no code, in a constant, a dead branch or a template, show only in the text:
  /// its name comes again outside main(), and does so after the start of another function.
  bool is_named_again = false;
  bool is_named_by_another = false;

  std::string full_name() const { return scope + name; }
};

/// The worker's main(), or the user's, which is renamed.
inline bool is_main(const std::string& name) { return name == "main" || name == "axfp_users_main"; }

/// The named functions, by line, in an object that was compiled with -O0 -g -ffunction-sections.
/// objdump reads its debug information and its relocations. Throws ToolError without that program.
std::vector<CFunction> functions_in_object(const std::filesystem::path& object);

}  // namespace axfp
