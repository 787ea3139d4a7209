#include "analysis/tables/make.hpp"

#include "luts/integer_table.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

struct EncodedLut {
  Table table;
  std::string bytes;
  Words notices;
};

EncodedLut as_approxtrain(const Table& table, const LutWriteSettings& settings) {
  require_mant_fits(settings.kind, table.mant());
  const Fitted fitted = fit_to_approxtrain(table, settings.rounding, settings.clamps);
  EncodedLut lut{fitted.table, encode_table(fitted.table, settings.kind)};
  if (fitted.rounded + fitted.clamped > 0) {
    lut.notices.push_back(fmt::format("of {} entries, {} were rounded and {} clamped",
                                      with_commas(table.products().size()),
                                      with_commas(fitted.rounded), with_commas(fitted.clamped)));
  }
  const std::optional<int> named = mant_in_name(settings.path);
  if (named && named != table.mant())
    throw InputError{"its name says M = {}, but the table has M = {}", *named, table.mant()};
  if (!named) {
    lut.notices.push_back(
        fmt::format("the name does not give M, so reading it needs --mant {}", table.mant()));
  }
  return lut;
}

/// An integer multiplier is written unchanged if the kind can hold its shape, and otherwise as the
/// unsigned multiplier that a unit uses.
EncodedLut as_integer_kind(const LutSource& source, const Table& table, TableKind kind) {
  if (!source.integer) {
    return {
        table,
        encode_table(table, kind),
        {fmt::format(
            "the entries for operands below {}, which no unit reads, are the others scaled down",
            1U << table.mant())}};
  }
  const MultiplierShape shape = source.integer->shape();
  const int widest = std::max(shape.x_bits, shape.y_bits);
  const bool keeps_shape = kind == TableKind::tfapprox ? shape.x_bits == 8 && shape.y_bits == 8
                                                       : widest <= IntegerCore::max_whole_bits;
  if (!keeps_shape) require_mant_fits(kind, table.mant());
  const SharedMultiplier written =
      keeps_shape ? source.integer : on_significands(source.integer, source.name);
  EncodedLut lut{table,
                 kind == TableKind::tfapprox ? to_tfapprox(*written) : to_integer_npy(*written)};
  if (!keeps_shape) {
    lut.notices.push_back(
        fmt::format("it is written as a unit sees it: {}", to_string(written->shape())));
  }
  if (written->shape().is_signed)
    lut.notices.emplace_back("it is written in two's complement, so read it with --signed");
  return lut;
}

EncodedLut encode(const LutSource& source, const LutWriteSettings& settings) {
  if (!source.table) throw InputError{"{}", source.why_no_table};
  const Table& table = *source.table;
  if (settings.kind == TableKind::tfapprox || settings.kind == TableKind::npy_integer)
    return as_integer_kind(source, table, settings.kind);

  EncodedLut lut = is_approxtrain(settings.kind)
                       ? as_approxtrain(table, settings)
                       : EncodedLut{table, encode_table(table, settings.kind)};
  if (source.integer) {
    lut.notices.push_back(fmt::format(
        "only the entries for operands of {} and more were kept: a unit reads no others",
        1U << table.mant()));
  }
  return lut;
}

}  // namespace

bool is_approxtrain(TableKind kind) {
  return kind == TableKind::approxtrain || kind == TableKind::approxtrain_32bit;
}

void validate(const LutWriteSettings& settings) {
  if (is_approxtrain(settings.kind) || (!settings.rounding && !settings.clamps)) return;
  throw InputError{"--{} does not apply: a {} table holds every product exactly",
                   settings.rounding ? "round" : "clamp", to_string(settings.kind)};
}

TableKind kind_by_ending(const fs::path& path) {
  const std::string ending = lower_case(path.extension().string());
  if (ending == ".npy") return TableKind::npy;
  return ending == ".hex" || ending == ".mem" ? TableKind::readmemh : TableKind::approxtrain;
}

std::optional<int> suggested_mant(const LutWriteSettings& settings) {
  return settings.kind == TableKind::tfapprox ? 7 : mant_in_name(settings.path);
}

WrittenLut write_lut(const LutSource& source, const LutWriteSettings& settings,
                     const Context& context) {
  validate(settings);
  const std::string refusal = settings.path.string() + " is not written: ";
  if (source.forms_differ) throw RtlError{refusal + "name only the form that you mean"};
  EncodedLut lut = [&] {
    try {
      return encode(source, settings);
    } catch (const InputError& error) {
      throw InputError{"{}{}", refusal, error.what()};
    }
  }();
  write_file(settings.path, lut.bytes);
  for (const std::string& notice : lut.notices) context.notice(notice);
  return {std::move(lut.table), lut.bytes.size()};
}

}  // namespace axfp
