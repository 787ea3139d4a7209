#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "analysis/cost/liberty_supply.hpp"
#include "tests/analysis/cost/cost_fixture.hpp"

namespace axfp::test {
namespace {

/// ABC needs three points each way.
std::string flat_table(const char* name, double value) {
  return fmt::format("{0} (grid{1}) {{ values ({2}, {2}, {2}); }}\n", name,
                     std::string_view{name}.ends_with("power") ? "_power" : "",
                     fmt::format("\"{0}, {0}, {0}\"", value));
}

/// A rise takes 3 fJ inside the cell and a fall 1 fJ, whichever input caused it.
std::string output_pin(const char* name, const char* function, const Words& inputs,
                       const char* timing) {
  std::string text =
      fmt::format("pin ({}) {{ direction : output; function : \"{}\";\n", name, function);
  for (const std::string& input : inputs) {
    text += fmt::format("timing () {{ related_pin : \"{}\"; {};\n", input, timing);
    for (const char* table : {"cell_rise", "cell_fall", "rise_transition", "fall_transition"})
      text += flat_table(table, 0.1);
    text += fmt::format("}}\ninternal_power () {{ related_pin : \"{}\";\n{}{}}}\n", input,
                        flat_table("rise_power", 0.003), flat_table("fall_power", 0.001));
  }
  return text + "}\n";
}

std::string cell(const char* name, const Words& inputs, const std::string& rest) {
  std::string text =
      fmt::format("cell ({}) {{ area : {}; cell_leakage_power : 1000;\n", name, inputs.size() + 1);
  for (const std::string& input : inputs)
    text += fmt::format("pin ({}) {{ direction : input; capacitance : 0.005; }}\n", input);
  return text + rest + "}\n";
}

/// At 2 V, so charging or discharging one pin of 5 fF takes 10 fJ. Each cell leaks 1 uW and takes
/// 100 ps.
std::string plain_library() {
  const auto gate = [](const char* name, const char* function, const Words& inputs,
                       const char* sense) {
    return cell(name, inputs, output_pin("Y", function, inputs, sense));
  };
  const char* const inverts = "timing_sense : negative_unate";
  const char* const indices = R"(index_1 ("0.01, 1, 10"); index_2 ("0.01, 1, 10");)";
  return fmt::format(
      R"(library (plain) {{
delay_model : table_lookup; time_unit : "1ns"; voltage_unit : "1V"; leakage_power_unit : "1nW";
capacitive_load_unit (1, pf);
slew_lower_threshold_pct_rise : 20; slew_upper_threshold_pct_rise : 80;
slew_lower_threshold_pct_fall : 20; slew_upper_threshold_pct_fall : 80;
input_threshold_pct_rise : 50; output_threshold_pct_rise : 50;
input_threshold_pct_fall : 50; output_threshold_pct_fall : 50;
operating_conditions (usual) {{ process : 1; voltage : 2; temperature : 25; }}
default_operating_conditions : usual;
lu_table_template (grid) {{
variable_1 : input_net_transition; variable_2 : total_output_net_capacitance; {0} }}
power_lut_template (grid_power) {{
variable_1 : input_transition_time; variable_2 : total_output_net_capacitance; {0} }}
{1}{2}{3}{4}{5}}}
)",
      indices, gate("BUF", "A", {"A"}, "timing_sense : positive_unate"),
      gate("INV", "!A", {"A"}, inverts), gate("NAND", "!(A&B)", {"A", "B"}, inverts),
      gate("AOI", "!((A&B)|C)", {"A", "B", "C"}, inverts),
      cell("DFF", {}, R"(ff (S, SN) { next_state : "D"; clocked_on : "CK"; }
pin (CK) { direction : input; capacitance : 0.005; clock : true; }
pin (D) { direction : input; capacitance : 0.005;
timing () { related_pin : "CK"; timing_type : setup_rising;
rise_constraint (scalar) { values ("0.05"); } fall_constraint (scalar) { values ("0.05"); } } }
)" + output_pin("Q", "S", {"CK"}, "timing_type : rising_edge")));
}

using EnergyOf = CostCli;

TEST_F(EnergyOf, APlainLibraryIsWhatItsTablesAddUpTo) {
  AXFP_NEEDS_PROGRAM("sta");
  constexpr int pairs = 200;
  fs::copy(source_path("tests/dut/rtl"), folder.path());
  write("plain.lib", plain_library());
  write_pairs("pairs.csv", pairs);
  ASSERT_TRUE(
      sweeps("mul --format e4m3 --dut piped_mul.v --latency 2 --tie negate=0 --ports "
             "'a=pair[15:8],b=pair[7:0],result=word[0:7]' --operands pairs.csv "
             "--liberty plain.lib --power --mappings 1 --keep-netlists"));

  const std::map<std::string, int> toggles = kept_toggles();
  const std::string netlist = read(kept_folder() + "/netlist.v");
  std::map<std::string, int> loads;
  Words driven;
  const boost::regex pin{R"(\.(\w+)\(([^)]+)\))"};
  for (boost::sregex_iterator match{netlist.begin(), netlist.end(), pin}, end; match != end;
       ++match) {
    if (match->str(1) == "Y" || match->str(1) == "Q") {
      driven.push_back(match->str(2));
    } else {
      ++loads[match->str(2)];
    }
  }
  double internal = 0;
  double switching = 0;
  for (const std::string& net : driven) {
    internal += 2.0 * toggles.at(net) / pairs;
    switching += 10.0 * loads[net] * toggles.at(net) / pairs;
  }
  ASSERT_THAT(netlist, HasSubstr("AOI"));
  ASSERT_EQ(loads["clk"], 16);
  EXPECT_NEAR(figure("energy_internal") / internal, 1, 0.01);
  EXPECT_NEAR(figure("energy_switching") / switching, 1, 0.01);
  EXPECT_NEAR(figure("energy_clock"), 16 * 2 * 10, 0.1);
  const double nanoseconds = 1e3 / figure("fmax_mhz");
  EXPECT_NEAR(nanoseconds * 1e3, figure("delay") + 50, 1) << "the setup time";
  EXPECT_NEAR(figure("energy_leakage"), driven.size() * nanoseconds, 0.1);
  EXPECT_DOUBLE_EQ(figure("energy"), figure("energy_switching") + figure("energy_internal") +
                                         figure("energy_clock") + figure("energy_leakage"));
  EXPECT_EQ(field("energy_unit"), "fJ");
}

/// The same cells with their supply stated in another way.
std::string restated(const std::string& supply, const Words& replacements = {}) {
  std::string text = boost::regex_replace(
      plain_library(), boost::regex{"operating_conditions.*?conditions : usual;"}, supply,
      boost::regex_constants::format_literal);
  for (std::size_t k = 0; k < replacements.size(); k += 2)
    boost::replace_all(text, replacements[k], replacements[k + 1]);
  return text;
}

TEST(LibertySupply, IsFoundHoweverItIsStated) {
  const std::string two = "operating_conditions (a) { voltage : 2; }\n";
  const std::string three = "operating_conditions (b) { voltage : 3; }\n";
  for (const std::string& supply :
       {two, fmt::format("default_operating_conditions : \"a\";{}{}", three, two),
        three + "nom_voltage : 2.0\n",
        std::string{"/* nom_voltage : 5; */ voltage_map (VSS, 0); voltage_map (\"VDD\", \\\n 2);"},
        std::string{"power_supply () { power_rail (VDD, 2); }"}}) {
    EXPECT_EQ(normalise_liberty(restated(supply)).supply.volts, 2) << supply;
  }
  EXPECT_EQ(normalise_liberty(restated(two + three)).supply.volts, std::nullopt);
}

TEST_F(EnergyOf, ALibraryIsTheSameInAnyUnits) {
  AXFP_NEEDS_PROGRAM("sta");
  const std::string design =
      "mul --format e2m1 --stages 1 --power --power-samples 64 --mappings 1 --liberty l.lib";
  const auto parts_with = [&](const std::string& library) {
    write("l.lib", boost::replace_all_copy(library, "clocked_on : \"CK\";",
                                           "clocked_on : \"CK\"; clear : \"!RN\"; } pin (RN) { "
                                           "direction : input; capacitance : 0;"));
    EXPECT_TRUE(sweeps(design));
    return std::vector{figure("energy_switching"), figure("energy_internal"),
                       figure("energy_clock"), figure("energy_leakage")};
  };
  const std::vector<double> wanted = parts_with(plain_library());
  const Words millivolts_on_power_pins{
      "\"1V\"",
      "\"1mV\"",
      "0.003",
      "3000",
      "0.001",
      "1000",
      "cell_leakage_power",
      "pg_pin (P) { voltage_name : VDD; pg_type : primary_power; } cell_leakage_power",
      "direction : output;",
      "direction : output; related_power_pin : P;"};
  const Words femtofarads_and_picowatts{"(1, pf)",
                                        "(1, ff)",
                                        "0.005",
                                        "5",
                                        "0.003",
                                        "3",
                                        "0.001",
                                        "1",
                                        "index_2 (\"0.01, 1, 10\")",
                                        "index_2 (\"10, 1000, 10000\")",
                                        "1nW",
                                        "1pW",
                                        "power : 1000",
                                        "power : 1000000"};
  for (const std::string& library :
       {restated("voltage_map (IO, 3300); voltage_map (VDD, 2000);", millivolts_on_power_pins),
        restated("nom_voltage : 2;", femtofarads_and_picowatts)}) {
    const std::vector<double> found = parts_with(library);
    for (std::size_t k = 0; k < wanted.size(); ++k) EXPECT_NEAR(found[k] / wanted[k], 1, 0.01) << k;
  }

  for (const std::string& library :
       {restated(""), restated("nom_voltage : 2;", {"leakage_power_unit : \"1nW\";", ""})}) {
    write("l.lib", library);
    EXPECT_EQ(sweep(design).status, 2);
  }
}

TEST_F(EnergyOf, AnIntegerMultiplierIsOnUniformOperands) {
  // Each operand's bit toggles half of the time, and so does its copy in the product.
  write("wires.v",
        "module wires(input [3:0] a, b, output [7:0] p); assign p = {a, b}; endmodule\n");
  const Finished run = sh("axfp lut info --core-rtl wires.v --power --json r.json");
  ASSERT_EQ(run.status, 0) << run.err;
  const boost::json::value report = boost::json::parse(read("r.json"));
  EXPECT_NEAR(report.at("energy").to_number<double>(), 8, 0.1);
  EXPECT_EQ(report.at("energy_unit"), "toggles");
}

TEST_F(EnergyOf, APipelinedCoreHasItsClock) {
  AXFP_NEEDS_OSU018_AND_OPENSTA();
  const Finished run = sh(
      "axfp lut info --power --liberty osu018 --mappings 1 --json r.json --latency 2 --core-rtl " +
      shell_line({source_path("tests/own-rtl/apx8_pipe.v")}));
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_GT(boost::json::parse(read("r.json")).at("energy_clock").to_number<double>(), 1000);
  EXPECT_THAT(run.out, HasSubstr("glitches and wires"));
}

}  // namespace
}  // namespace axfp::test
