#include "import/loader/software_form.hpp"

#include <random>

#include "import/loader/c_core.hpp"
#include "luts/integer_core.hpp"
#include "luts/integer_table.hpp"
#include "luts/table_file.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace axfp {
namespace {

MultiplierShape shape_of_c_alone(const CCore& code, const CoreRequest& request) {
  std::optional<MultiplierShape> shape = request.code.bits.value();
  const bool is_signed{request.code.is_signed};
  const std::optional<int> bits =
      request.core.mant ? *request.core.mant + 1 + (is_signed ? 1 : 0) : code.evident_bits();
  if (!shape && bits) shape = {*bits, *bits};
  if (!shape) {
    throw InputError{"the types of {} don't tell n: give it with --core-bits", code.name()};
  }
  shape->is_signed = is_signed;
  require_core_shape(*shape, code.name());
  // With no other form to compare it with, the lost bits would pass for the core's own error.
  if (const int held = code.result_bits(); held > 0 && held < shape->product_bits() - 1) {
    throw InputError{"{} returns {} bits, which can't hold a product of {}", code.name(), held,
                     shape->product_bits()};
  }
  return *shape;
}

}  // namespace

SoftwareForm read_c_form(const CoreRequest& request, const VerilogCore* verilog,
                         const Context& context) {
  const fs::path& path = *request.code.c;
  const auto code = std::make_shared<const CCore>(path, request.code.function.value(),
                                                  verilog != nullptr ? verilog->top() : "");
  const MultiplierShape shape =
      verilog != nullptr ? verilog->multiplier()->shape() : shape_of_c_alone(*code, request);

  const auto are_named = [&](const std::string& x, const std::string& y) {
    return lower_case(code->parameters()[0]) == lower_case(x) &&
           lower_case(code->parameters()[1]) == lower_case(y);
  };
  bool is_reversed = false;
  bool by_name = false;
  if (verilog != nullptr) {
    const auto [x, y] = verilog->operands();
    is_reversed = are_named(y, x) && !are_named(x, y);
    by_name = is_reversed || are_named(x, y);
  }
  const auto& [first, second] = code->parameters();
  const bool suggests_swap =
      verilog == nullptr && are_named("b", "a") && !request.core.swap_operands;
  context.notice(fmt::format("{}: {}({}, {}), {}, with operands ({}, {}) by {}{}", path.string(),
                             code->function(), first, second, to_string(shape),
                             is_reversed ? second : first, is_reversed ? first : second,
                             by_name ? "name" : "position",
                             suggests_swap ? "; --swap-operands gives the other order" : ""));

  const auto called = [code, shape, cache = Cache{context.cache}](bool y_first) {
    return y_first ? transposed(code->multiplier(shape.transposed(), cache))
                   : code->multiplier(shape, cache);
  };
  std::string identity = code->key();
  // A narrow core is identified by its table. For a wide one, nothing shows whether the data that
  // it reads has changed.
  if (code->reads_outside() && shape.significand_bits() - 1 > Table::max_mant) {
    identity += std::to_string(std::random_device{}());
    context.notice(fmt::format(
        "{} may read files, so no stored result counts for it: resumes, merges and MPI need its "
        "data in an #include",
        code->name()));
  }
  return {.multiplier = called(is_reversed),
          .turned = [called, is_reversed] { return called(!is_reversed); },
          .identity = content_hash({identity, is_reversed ? "y, x" : "x, y"}),
          .files = code->files()};
}

SoftwareForm read_table_form(const fs::path& path, const VerilogCore& verilog,
                             const Context& context) {
  const MultiplierShape shape = verilog.multiplier()->shape();
  const int mant = shape.significand_bits() - 1;
  const std::string bytes = read_file(path, max_table_bytes);
  SoftwareForm form{.identity = content_hash({bytes}), .files = {fs::absolute(path)}};
  if (is_integer_table(bytes)) {
    IntegerTable table = parse_integer_table(bytes, path.string(), shape.is_signed);
    for (const std::string& notice : table.notices) context.notice(notice);
    form.multiplier = std::move(table.multiplier);
  } else {
    const std::optional<int> given = mant_in_name(path) ? std::nullopt : std::optional{mant};
    form.multiplier = multiplier_of(parse_table(bytes, path, given).table);
    form.defined = Pairs::used;
  }

  const MultiplierShape found = form.multiplier->shape();
  if (found.significand_bits() - 1 != mant) {
    throw InputError{"{} has M = {}, but {} has M = {}", path.string(),
                     found.significand_bits() - 1, verilog.top(), mant};
  }
  if (found != shape) {
    form.multiplier = on_significands(form.multiplier, path.string());
    form.defined = Pairs::used;
  }
  if (form.multiplier->shape() == form.multiplier->shape().transposed())
    form.turned = [table = form.multiplier] { return transposed(table); };
  return form;
}

}  // namespace axfp
