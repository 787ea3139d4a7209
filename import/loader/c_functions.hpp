// The functions that a user's C or C++ file defines, read from its object file with elfutils:
// their signatures from DWARF, and who calls whom from the relocations.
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
  /// A use in a constant, a dead branch or a template leaves no code, and shows only in the text.
  /// This says that the name appears again after its definition, outside main().
  bool is_named_again = false;
  /// The same, and after the start of another function.
  bool is_named_by_another = false;

  std::string full_name() const { return scope + name; }
};

/// The worker's main(), or the user's, which is renamed.
inline bool is_main(const std::string& name) { return name == "main" || name == "axfp_users_main"; }

/// The named functions, by line, in an object that was compiled with -O0 -g -ffunction-sections.
std::vector<CFunction> functions_in_object(const std::filesystem::path& object);

}  // namespace axfp
