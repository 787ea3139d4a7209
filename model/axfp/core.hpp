// A core is the part of a unit that multiplies two significands, exactly or approximately. It is
// one of the built-in algorithms, a table of products, or an integer multiplier that the caller
// supplies. This file names and describes cores; detail/product.hpp computes their products.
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
#include "axfp/wide_core.hpp"

namespace axfp {

enum class CoreKind : std::uint8_t { exact, acc, drum, mitchell, mbm, lmul, table, wide };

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
    case CoreKind::wide: return "wide";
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

/// A core, and M (`mant`): the number of leading fraction bits of each operand that it sees. Copies
/// of a Core share its Table or WideCore.
class Core {
 public:
  /// A built-in core. Throws std::invalid_argument if `mant` is not 1 to 52.
  Core(CoreKind kind, int mant) : kind_{kind}, mant_{mant} {
    if (kind == CoreKind::table) throw std::invalid_argument{"a table core needs its Table"};
    if (kind == CoreKind::wide) throw std::invalid_argument{"a wide core needs its WideCore"};
    if (mant < 1 || mant > Format::max_fraction_bits) {
      throw std::invalid_argument{"M = " + std::to_string(mant) + " is out of range: 1 to 52"};
    }
  }

  explicit Core(Table table)
      : kind_{CoreKind::table},
        mant_{table.mant()},
        table_{std::make_shared<const Table>(std::move(table))} {}

  /// A core that calls an integer multiplier with operands of `mant` + 1 bits. Throws
  /// std::invalid_argument if `wide` is null, or `mant` is not 1 to 31.
  Core(std::shared_ptr<const WideCore> wide, int mant)
      : kind_{CoreKind::wide}, mant_{mant}, wide_{std::move(wide)} {
    if (!wide_) throw std::invalid_argument{"a wide core needs its WideCore"};
    if (mant < 1 || mant > WideCore::max_mant) {
      throw std::invalid_argument{"a wide core's M is 1 to 31, not " + std::to_string(mant)};
    }
  }

  CoreKind kind() const { return kind_; }
  int mant() const { return mant_; }
  bool is_built_in() const { return !table_ && !wide_; }
  /// table() is null unless the kind is `table`, and wide() is null unless it is `wide`.
  const Table* table() const { return table_.get(); }
  const WideCore* wide() const { return wide_.get(); }

  friend bool operator==(const Core& x, const Core& y) {
    return x.kind_ == y.kind_ && x.mant_ == y.mant_ && x.wide_ == y.wide_ &&
           (x.table_ == y.table_ || *x.table_ == *y.table_);
  }

 private:
  CoreKind kind_;
  int mant_;
  std::shared_ptr<const Table> table_;
  std::shared_ptr<const WideCore> wide_;
};

}  // namespace axfp
