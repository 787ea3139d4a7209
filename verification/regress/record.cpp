#include "verification/regress/record.hpp"

#include <fmt/format.h>

#include <boost/json/parse.hpp>

#include "support/json_text.hpp"
#include "support/unicode.hpp"
#include "verification/regress/json_fields.hpp"

namespace axfp {

namespace json = boost::json;

std::string to_text(const Record& record) {
  std::string text = json_text(json::object{{"schema", "axfp-record"},
                                            {"version", Record::version},
                                            {"device", record.device},
                                            {"driver", record.driver},
                                            {"axfp", record.axfp_version}});
  text.pop_back();
  std::vector<std::string> lines;
  lines.reserve(record.digests.size());
  for (const auto& [key, digests] : record.digests) {
    lines.push_back(fmt::format(R"("{}":["{:016x}"])", key, fmt::join(digests, "\",\"")));
  }
  return fmt::format("{},\"digests\":{{\n{}\n}}}}\n", text, fmt::join(lines, ",\n"));
}

Record parse_record(const std::string& text, const std::string& name) {
  try {
    json::error_code error;
    const json::value document = json::parse(without_byte_order_mark(text), error);
    if (error) throw InputError{"it is not JSON, or is cut short ({})", error.message()};
    require_schema(document, "axfp-record", Record::version);
    Record record{text_of(document, "device"), text_of(document, "driver"),
                  text_of(document, "axfp")};
    const json::object* segments = field_of(document, "digests").if_object();
    if (segments == nullptr) throw InputError{"its \"digests\" is not an object"};
    for (const auto& [key, blocks] : *segments) {
      if (!blocks.is_array()) throw InputError{"'{}' has no list of digests", excerpt(key)};
      std::vector<std::uint64_t>& digests = record.digests[std::string{key}];
      for (const json::value& digest : blocks.get_array()) digests.push_back(digest_from(digest));
    }
    return record;
  } catch (const InputError& error) {
    throw InputError{"{} is no usable record: {}", name, error.what()};
  }
}

void require_covers(const Record& record, const std::string& name, const Plan& plan) {
  for (const Job& job : plan.jobs) {
    for (const Segment& segment : job.segments) {
      const std::string key = results_key(job.design, segment);
      const auto found = record.digests.find(key);
      if (found != record.digests.end() && found->second.size() == segment.block_count()) continue;
      throw InputError{
          "{} is for another design, table or stimulus than {}:{}: it lacks the {} of '{}'. Record "
          "the plan again on a GPU, or check against cpu alone with --against cpu",
          name,
          plan.path.string(),
          job.line,
          counted(segment.block_count(), "block"),
          key};
    }
  }
}

}  // namespace axfp
