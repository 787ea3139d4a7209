#include "analysis/search/state_file.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/value_from.hpp>
#include <boost/json/value_to.hpp>

#include "analysis/search/worst_case.hpp"
#include "luts/gate_core_text.hpp"
#include "support/earlier_outputs.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/json_text.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace axfp::search {
namespace {

namespace json = boost::json;

constexpr int state_version = 1;
constexpr std::size_t max_state_bytes = std::size_t{1} << 30;

std::string text_of(const std::optional<GateCore>& core) {
  return core ? to_verilog(*core, "core") : "";
}

std::string hash_of(const Problem& problem) {
  const Goal& goal = problem.goal;
  return content_hash(
      {fmt::format("{} {} {} {} {} {} {}", problem.pairs.mant(), problem.seed, problem.chains,
                   to_string(goal.figure), goal.max_bias.value_or(0), goal.max_rel.value_or(0),
                   goal.max_depth.value_or(0)),
       bytes_of<double>(goal.levels), bytes_of<Pair>(problem.pairs.all()), text_of(problem.start)});
}

GateCore core_from(const json::value& text, const Problem& problem) {
  GateCore core = parse_gate_core(json::value_to<std::string>(text));
  if (core.mant != problem.pairs.mant()) throw InputError{"a core has another M"};
  return core;
}

Chain chain_from(const json::value& fields, const Problem& problem) {
  Chain chain{.witnesses = json::value_to<std::vector<std::uint32_t>>(fields.at("witnesses")),
              .price = json::value_to<int>(fields.at("price")),
              .skew = json::value_to<int>(fields.at("skew"))};
  if (fields.at("core") != "") chain.core = core_from(fields.at("core"), problem);
  if (!is_valid(chain, problem.pairs)) throw InputError{"a chain is out of range"};
  return chain;
}

void fill_state(const json::value& file, const Problem& problem, State& state,
                Evaluator& evaluator) {
  // A file without a price is from a search for the core's area alone.
  const json::value* const price = file.as_object().if_contains("output_price");
  state.is_of_one_objective =
      (price != nullptr ? *price : json::value(0)) == problem.goal.output_price();
  state.rounds = json::value_to<std::uint64_t>(file.at("rounds"));
  state.evaluations = json::value_to<std::uint64_t>(file.at("evaluations"));
  for (std::size_t number = 0; number < state.chains.size(); ++number)
    state.chains[number] = chain_from(file.at("chains").at(number), problem);
  for (const json::value& text : file.at("finalists").as_array()) {
    EvaluatedCore core =
        evaluated(core_from(text, problem), evaluator, problem.pairs, problem.goal);
    if (!problem.pairs.has_every_input()) include_worst_case(core, problem.pairs);
    state.front.offer(core);
  }
}

}  // namespace

std::string state_text(const Problem& problem, const State& state, const std::string& command) {
  json::array chains;
  for (const Chain& chain : state.chains) {
    chains.push_back({{"core", text_of(chain.core)},
                      {"witnesses", json::value_from(chain.witnesses)},
                      {"price", chain.price},
                      {"skew", chain.skew}});
  }
  json::array finalists;
  for (const std::vector<EvaluatedCore>& cores : state.front.finalists()) {
    for (const EvaluatedCore& each : cores) finalists.emplace_back(text_of(each.core));
  }
  return json_text({{"schema", "axfp-search"},
                    {"version", state_version},
                    {"command", command},
                    {"problem", hash_of(problem)},
                    {"output_price", state.is_of_one_objective ? problem.goal.output_price() : -1},
                    {"rounds", state.rounds},
                    {"evaluations", state.evaluations},
                    {"chains", std::move(chains)},
                    {"finalists", std::move(finalists)}}) +
         '\n';
}

void read_state(const fs::path& path, const Problem& problem, State& state, Evaluator& evaluator) {
  const std::string text = fs::file_size(path) <= max_state_bytes ? read_output(path) : "";
  std::string objection;
  try {
    const json::value file = json::parse(text);
    if (file.at("schema") != "axfp-search" || file.at("version") != state_version) {
      objection = "is not a search of version 1";
    } else if (json::value_to<std::string>(file.at("problem")) != hash_of(problem)) {
      objection = fmt::format("is of another search ({})",
                              printable_utf8(json::value_to<std::string>(file.at("command"))));
    } else {
      return fill_state(file, problem, state, evaluator);
    }
  } catch (const ToolError&) {
    throw;
  } catch (const std::exception&) {
    objection = "is damaged";
  }
  throw InputError{"{} {}: name another folder, or remove that file to start anew", path.string(),
                   objection};
}

}  // namespace axfp::search
