#include "design/known_products.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <utility>
#include <vector>

namespace axfp {
namespace {

/// One thread uses it while it rehearses, and any number after that.
class KnownProducts final : public WideCore {
 public:
  explicit KnownProducts(Core core) : core_{std::move(core)} {}

  /// In a rehearsal an unknown product is zero, which ends most chains of products that depend on
  /// it.
  void multiply(std::span<const std::uint32_t> x, std::span<const std::uint32_t> y,
                std::span<std::uint64_t> products) const override {
    for (std::size_t k = 0; k < products.size(); ++k) {
      if (const auto found = known_.find(key_of(x[k], y[k])); found != known_.end()) {
        products[k] = found->second;
      } else if (is_rehearsing_) {
        wanted_x_.push_back(x[k]);
        wanted_y_.push_back(y[k]);
        products[k] = 0;
      } else {
        core_.wide()->multiply(x.subspan(k, 1), y.subspan(k, 1), products.subspan(k, 1));
      }
    }
  }

  /// Fetches what the last rehearsal lacked. If that is nothing, rehearsals are over.
  bool fetch_wanted() {
    is_rehearsing_ = !wanted_x_.empty();
    if (!is_rehearsing_) return false;
    std::vector<std::uint64_t> products(wanted_x_.size());
    core_.wide()->multiply(wanted_x_, wanted_y_, products);
    known_.reserve(known_.size() + products.size());
    for (std::size_t k = 0; k < products.size(); ++k)
      known_.emplace(key_of(wanted_x_[k], wanted_y_[k]), products[k]);
    wanted_x_.clear();
    wanted_y_.clear();
    return true;
  }

 private:
  static std::uint64_t key_of(std::uint32_t x, std::uint32_t y) {
    return std::uint64_t{x} << 32 | y;
  }

  Core core_;
  boost::unordered_flat_map<std::uint64_t, std::uint64_t> known_;
  bool is_rehearsing_ = true;
  mutable std::vector<std::uint32_t> wanted_x_;
  mutable std::vector<std::uint32_t> wanted_y_;
};

}  // namespace

Core with_known_products(const Core& core, const std::function<void(const Core&)>& work) {
  if (core.wide() == nullptr || dynamic_cast<const KnownProducts*>(core.wide()) != nullptr) {
    work(core);
    return core;
  }
  const auto products = std::make_shared<KnownProducts>(core);
  Core rehearsed{products, core.mant()};
  work(rehearsed);
  while (products->fetch_wanted()) work(rehearsed);
  return rehearsed;
}

Design with_known_products(Design design, OperationSpan operations) {
  if (design.core.wide() == nullptr) return design;
  std::vector<Result> results(operations.size());
  Design rehearsed = design;
  design.core = with_known_products(design.core, [&](const Core& core) {
    rehearsed.core = core;
    design.unit->compute(rehearsed, operations, results);
  });
  return design;
}

}  // namespace axfp
