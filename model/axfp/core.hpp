#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "axfp/format.hpp"
#include "axfp/table.hpp"

namespace axfp {

enum class CoreKind : std::uint8_t { exact, acc, drum, mitchell, mbm, lmul, table };

inline constexpr std::array built_in_cores{CoreKind::exact,    CoreKind::acc, CoreKind::drum,
                                           CoreKind::mitchell, CoreKind::mbm, CoreKind::lmul};

constexpr std::string_view to_string(CoreKind kind) {
  switch (kind) {
    case CoreKind::exact: return "exact";
    case CoreKind::acc: return "acc";
    case CoreKind::drum: return "drum";
    case CoreKind::mitchell: return "mitchell";
    case CoreKind::mbm: return "mbm";
    case CoreKind::lmul: return "lmul";
    case CoreKind::table: break;
  }
  return "table";
}

/// Reads a built-in core's name. Throws std::invalid_argument for anything else.
inline CoreKind parse_core(std::string_view text) {
  std::string names;
  for (const CoreKind kind : built_in_cores) {
    if (text == to_string(kind)) return kind;
    names.append(names.empty() ? "" : ", ").append(to_string(kind));
  }
  throw std::invalid_argument{"unknown core '" + std::string{text} + "': use one of " + names};
}

/// What stands in for the product of two significands, and how many fraction bits it sees.
/// Copies share the table.
class Core {
 public:
  /// A built-in core. Throws std::invalid_argument if `mant` is not 1 to 52.
  Core(CoreKind kind, int mant) : kind_{kind}, mant_{mant} {
    if (kind == CoreKind::table) throw std::invalid_argument{"a table core needs its Table"};
    if (mant < 1 || mant > Format::max_fraction_bits) {
      throw std::invalid_argument{"M = " + std::to_string(mant) + " is out of range: 1 to 52"};
    }
  }

  explicit Core(Table table)
      : kind_{CoreKind::table},
        mant_{table.mant()},
        table_{std::make_shared<const Table>(std::move(table))} {}

  CoreKind kind() const { return kind_; }
  int mant() const { return mant_; }
  /// Null for a built-in core.
  const Table* table() const { return table_.get(); }

  friend bool operator==(const Core& x, const Core& y) {
    return x.kind_ == y.kind_ && x.mant_ == y.mant_ &&
           (x.table_ == y.table_ || *x.table_ == *y.table_);
  }

 private:
  CoreKind kind_;
  int mant_;
  std::shared_ptr<const Table> table_;
};

}  // namespace axfp
