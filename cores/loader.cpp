#include "cores/loader.hpp"

#include <functional>
#include <map>
#include <numeric>

#include "cores/c_core.hpp"
#include "cores/verilog_core.hpp"
#include "design/user_core.hpp"
#include "luts/table_file.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

std::uint64_t differences(std::span<const std::uint32_t> x, std::span<const std::uint32_t> y) {
  return std::inner_product(x.begin(), x.end(), y.begin(), std::uint64_t{0}, std::plus{},
                            std::not_equal_to{});
}

class CoreReader {
 public:
  CoreReader(const Options& options, const Context& context)
      : options_{options}, context_{context}, swapped_{options.has("swap-operands")} {
    if (const auto path = options.text("core-rtl")) read_verilog(*path);
    if (const auto path = options.text("core-c")) read_c(*path);
    if (const auto path = options.text("lut")) read_table_form(*path);
    if (const auto mant = options.small_number("mant", 1, 52);
        mant && *mant != core.products.bits - 1) {
      throw InputError{"{} has M = {}, which --mant {} contradicts", core.name,
                       core.products.bits - 1, *mant};
    }
    if (core.has_two_forms) compare_forms();
    if (core.products.looks_signed()) {
      context_.notice(fmt::format("warning: {} looks signed, but a core gets unsigned significands",
                                  core.name));
    }
    if (swapped_) core.products = core.products.transposed();
    if (!verilog_) return;
    const bool swaps_verilog = swapped_ && !agree_only_transposed_;
    core.verilog = verilog_->as_user_core(swaps_verilog);
    if (core.has_two_forms)
      list_differences(swaps_verilog ? from_verilog_.transposed() : from_verilog_);
  }

  UserCore core;

 private:
  void read_verilog(const fs::path& path) {
    verilog_.emplace(path, options_.text("core-top"), options_.text("core-ports"), context_);
    core.products = from_verilog_ = verilog_->tabulate();
    core.original_verilog = verilog_->text();
    core.name = path.filename();
    if (const auto bits = options_.number("core-bits");
        bits && static_cast<int>(*bits) != verilog_->bits()) {
      throw InputError{"{} has n = {}, which --core-bits {} contradicts", core.name,
                       verilog_->bits(), *bits};
    }
    const auto& [x, y, product] = verilog_->ports();
    context_.notice(fmt::format("{0}: {1}, {2} x {2}, with operands ({3}, {4}) and product {5}",
                                path.string(), verilog_->top(), verilog_->bits(), x, y, product));
  }

  void read_c(const fs::path& path) {
    const CCore code{path, options_.text("core-function"), verilog_ ? verilog_->top() : ""};
    std::optional<int> bits =
        options_.small_number("core-bits", IntegerCore::min_bits, IntegerCore::max_bits);
    if (verilog_) bits = verilog_->bits();
    if (const auto mant = options_.small_number("mant", 1, IntegerCore::max_bits - 1);
        !bits && mant)
      bits = *mant + 1;
    if (!bits) bits = code.evident_bits();
    if (!bits)
      throw InputError{"{}: the types of {} don't tell n: give it with --core-bits", path.string(),
                       code.function()};
    if (*bits > code.evident_bits().value_or(*bits)) {
      throw InputError{"{}: {} takes bytes, so n can't be {}", path.string(), code.function(),
                       *bits};
    }
    core.products = code.tabulate(*bits, Cache{context_.cache});

    const auto& [first, second] = code.parameters();
    const auto are_named = [&](const std::string& x, const std::string& y) {
      return lower_case(code.parameters()[0]) == lower_case(x) &&
             lower_case(code.parameters()[1]) == lower_case(y);
    };
    const bool is_reversed = verilog_ && are_named(verilog_->ports()[1], verilog_->ports()[0]);
    const bool by_name =
        is_reversed || (verilog_ && are_named(verilog_->ports()[0], verilog_->ports()[1]));
    if (is_reversed) core.products = core.products.transposed();
    context_.notice(fmt::format(
        "{0}: {1}({2}, {3}), {4} x {4}, with operands ({5}, {6}) by {7}{8}", path.string(),
        code.function(), first, second, *bits, is_reversed ? second : first,
        is_reversed ? first : second, by_name ? "name" : "position",
        !verilog_ && are_named("b", "a") && !swapped_ ? "; --swap-operands gives the other order"
                                                      : ""));
    add_form(path);
  }

  /// A table has only the products that a unit reads, unless it is TFApprox's.
  void read_table_form(const fs::path& path) {
    const int bits = core.products.bits;
    const TableFile file =
        read_table(path, mant_in_name(path) ? std::nullopt : std::optional{bits - 1});
    if (file.table.mant() != bits - 1) {
      throw InputError{"{} has M = {}, but {} has M = {}", path.string(), file.table.mant(),
                       core.name, bits - 1};
    }
    if (file.integer_products.empty()) {
      const std::uint32_t half = 1U << (bits - 1);
      for (std::uint32_t i = 0; i < half; ++i) {
        for (std::uint32_t j = 0; j < half; ++j)
          core.products.products[(half + i) << bits | (half + j)] = file.table.product(i, j);
      }
      compares_quarter_ = true;
    } else {
      core.products.products.assign(file.integer_products.begin(), file.integer_products.end());
    }
    add_form(path);
  }

  void add_form(const fs::path& path) {
    core.has_two_forms = verilog_.has_value();
    other_name_ = path.filename();
    if (!verilog_) core.name = other_name_;
  }

  std::uint64_t differences_from(const IntegerCore& other) const {
    return compares_quarter_
               ? differences(from_verilog_.quarter().products(), other.quarter().products())
               : differences(from_verilog_.products, other.products);
  }

  void compare_forms() {
    const std::uint64_t different = differences_from(core.products);
    const std::uint64_t pairs = core.products.pair_count() / (compares_quarter_ ? 4 : 1);
    const std::string both = fmt::format("{} and {}", core.name, other_name_);
    const std::string of_all = counted(pairs, core.products.is_whole() ? "pair" : "sampled pair");
    if (different == 0) return context_.notice(fmt::format("{} agree on all {}", both, of_all));

    agree_only_transposed_ = differences_from(core.products.transposed()) == 0;
    const std::string count = fmt::format("{} of {} differ", with_commas(different), of_all);
    if (!agree_only_transposed_)
      return context_.notice(
          fmt::format("warning: {} are not the same multiplier: {}", both, count));
    if (!swapped_) {
      return context_.notice(
          fmt::format("warning: {} agree only transposed: {}. --swap-operands turns {} round", both,
                      count, other_name_));
    }
    context_.notice(fmt::format("{} agree only transposed, so --swap-operands applies to {} alone",
                                both, other_name_));
  }

  void list_differences(const IntegerCore& in_rtl) {
    constexpr std::size_t most = 4096;
    core.forms_differ = compares_quarter_ ? in_rtl.quarter() != core.products.quarter()
                                          : in_rtl.products != core.products.products;
    for (std::size_t k = 0; k < in_rtl.products.size() && core.differences.size() < most; ++k) {
      const OperandPair pair = in_rtl.pair_at(k);
      const bool is_met = (pair.x & pair.y) >> (in_rtl.bits - 1) != 0;
      if (is_met && in_rtl.products[k] != core.products.products[k])
        core.differences.push_back(pair);
    }
  }

  const Options& options_;
  const Context& context_;
  bool swapped_;
  std::optional<VerilogCore> verilog_;
  IntegerCore from_verilog_;
  std::string other_name_;
  bool compares_quarter_ = false;
  bool agree_only_transposed_ = false;
};

}  // namespace

CoreLoader make_core_loader(const Context& context) {
  using Known = std::map<std::vector<std::string>, std::shared_ptr<const UserCore>>;
  return [context, known = std::make_shared<Known>()](const Options& options) {
    std::vector<std::string> words;
    for (const OptionSpec& spec :
         join({user_core_specs(), {{"lut", "FILE"}, {"mant", "M"}, {"swap-operands"}}})) {
      if (!options.has(spec.name)) continue;
      words.push_back(fmt::format("--{}", spec.name));
      if (!spec.value.empty()) words.push_back(options.required(spec.name));
    }
    std::shared_ptr<const UserCore>& core = (*known)[words];
    if (core) return core;
    CoreReader reader{options, context};
    reader.core.words = words;
    return core = std::make_shared<const UserCore>(std::move(reader.core));
  };
}

}  // namespace axfp
