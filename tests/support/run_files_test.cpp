#include <boost/json.hpp>

#include "support/figure.hpp"
#include "support/json_text.hpp"
#include "support/unicode.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class RunOutputs : public Cli {
 protected:
  RunOutputs() { fs::copy(source_path("luts/tables/lmul_3.bin"), folder / "t_3.bin"); }

  void expect_refused(const std::string& command, const std::string& file,
                      const std::string& cause = "which this run reads") const {
    const std::string before = read(file);
    const Finished run = sh(command);
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, HasSubstr(cause)) << command;
    EXPECT_EQ(read(file), before) << command;
  }

  const std::string verify = "axfp verify mul --format e4m3fn --random 100 --engines model,cpu ";
  const std::string with_rtl = "axfp verify mul --format e4m3fn --random 100 --engines model,rtl ";
  const std::string sweep = "axfp sweep mul --format e4m3fn --no-area --no-verify ";
};

TEST_F(RunOutputs, NeverReplaceAnInputUnderAnyName) {
  sh("ln -s t_3.bin soft; ln t_3.bin hard; ln -s . here");
  write("p.plan", "verify mul --format e4m3fn --lut t_3.bin --random 100 --engines model\n");
  write("v.txt", "@ mul --format e4m3fn --lut t_3.bin\n00 00 00 00\n");
  for (const std::string name :
       {"t_3.bin", "soft", "hard", "here/t_3.bin", "new/../t_3.bin", "/dev/fd/5 5>>t_3.bin"}) {
    expect_refused("axfp regress p.plan --against cpu --junit " + name, "t_3.bin");
    expect_refused("axfp verify --vectors v.txt --engines model --json " + name, "t_3.bin");
    expect_refused("axfp error mul --format e4m3fn --lut t_3.bin --json " + name, "t_3.bin");
    expect_refused("axfp lut convert t_3.bin --out " + name, "t_3.bin");
  }
  expect_refused("axfp verify --vectors - --engines model --json v.txt <v.txt", "v.txt");
  expect_refused("axfp eval --vectors v.txt >>v.txt", "v.txt");
}

TEST_F(RunOutputs, NeverReplaceSourcesOrTheirIncludes) {
  fs::copy(source_path("rtl"), folder / "mine");
  expect_refused(with_rtl + "--rtl-dir mine --json mine/axfp_mul.sv", "mine/axfp_mul.sv");
  write("sub/m.h", "#define TIMES *\n");
  write("m.c", "#include \"sub/m.h\"\nint m(int a, int b) { return a TIMES b; }\n");
  expect_refused(verify + "--core-c m.c --core-bits 4 --json sub/m.h", "sub/m.h");
}

TEST_F(RunOutputs, InAFolderNeverReplaceAnInputEvenByForce) {
  write("o/sweep.csv", "1.5\n");
  expect_refused(sweep + "--operands o/sweep.csv --out o --force", "o/sweep.csv");
  write("w.gtkw", "38 38\n");
  EXPECT_EQ(sh("axfp wave mul --format e4m3fn --vectors w.gtkw --out w.vcd").status, 0);
  EXPECT_EQ(read("w.gtkw"), "38 38\n");
  write("e/d_3.bin", read("t_3.bin"));
  expect_refused("axfp export mul --format e2m1 --lut e/d_3.bin --no-area --name d --out e --force",
                 "e/d_3.bin");
}

TEST_F(RunOutputs, NeverReplaceEachOther) {
  write("mine", "text");
  sh("ln -s new link");
  for (const std::string& command :
       {verify + "--json mine --junit ./mine", verify + "--json new --junit link",
        verify + "--json o --out o", verify + "--coverage --out c --json c/bins.csv",
        verify + "--json log >log", std::string{"axfp regress --record new --json new"}}) {
    expect_refused(command, "mine", "would both write");
  }
  EXPECT_EQ(sh(verify + "--json /dev/stdout --junit /dev/stdout >log").status, 0);
  EXPECT_EQ(sh(verify + "--json /dev/null --junit /dev/null").status, 0);
}

TEST_F(RunOutputs, ReplaceTheUsersFilesInAFolderOnlyByForce) {
  write("report.html", "my thesis");
  write("coverage.info", "TN:verilator_coverage\nSF:my_cpu.sv\n");
  expect_refused(sweep + "--out .", "report.html", "--force");
  expect_refused(with_rtl + "--coverage --out .", "coverage.info", "--force");
  EXPECT_EQ(sh(sweep + "--out . --force && " + sweep + "--out .").status, 0);
}

TEST_F(RunOutputs, CoverageLeavesTheUsersRtlAlone) {
  write("rtl/axfp_mul.sv", "// my work\n");
  for (int run = 0; run < 2; ++run) ASSERT_EQ(sh(with_rtl + "--coverage --out .").status, 0);
  EXPECT_EQ(sh("ls -d rtl*; ls rtl; cat rtl/*").out, "rtl\nrtl-2\naxfp_mul.sv\n// my work\n");
  EXPECT_THAT(read("coverage.info"), HasSubstr("/rtl-2/axfp_round_pack.sv"));
}

TEST_F(RunOutputs, AnEditedSaveFileStays) {
  const std::string wave = "axfp wave mul 1 1 --format e4m3fn --out w.vcd";
  EXPECT_THAT(sh(wave + " >log && " + wave).out, HasSubstr("gtkwave w.gtkw"));
  EXPECT_THAT(sh("echo mine >>w.gtkw; " + wave).out, HasSubstr("gtkwave w-2.gtkw"));
  EXPECT_THAT(read("w.gtkw"), testing::EndsWith("mine\n"));
}

TEST_F(RunOutputs, NoEarlierVerdictOutlivesAFailureHoweverEarly) {
  sh("mkfifo never");
  for (const std::string& failing :
       {verify + "--no-such-option", verify + "--lut missing_3.bin", verify + "--jobs 0",
        std::string{"axfp verfy"}, std::string{"axfp regress missing.plan"},
        "ulimit -f 0; " + verify,
        // Opening the pipe waits until the run has opened it too.
        std::string{"killed() { \"$@\" & exec 5>never; kill -9 $!; wait $!; }; killed axfp verify "
                    "--vectors never"}}) {
    ASSERT_EQ(sh(verify + "--json r.json --junit r.xml").status, 0);
    EXPECT_EQ(sh("ls").out, "never\nr.json\nr.xml\nt_3.bin\n");
    const std::string verdict = read("r.json");
    EXPECT_NE(sh(failing + " --json=r.json --junit r.xml").status, 0) << failing;
    EXPECT_EQ(sh("ls").out, "never\nr.json.previous\nr.xml.previous\nt_3.bin\n") << failing;
    EXPECT_EQ(read("r.json.previous"), verdict);
  }
}

TEST_F(RunOutputs, AnEarlyFailureRemovesNothingButReports) {
  expect_refused("axfp regress p.plan --json t_3.bin --no-such-option", "t_3.bin", "unrecognised");
  write("p.record", R"({"schema":"axfp-record","version":1})");
  expect_refused("axfp regress p.plan --json p.record", "p.record", "no plan");
  ASSERT_EQ(sh(verify + "--json r.json").status, 0);
  expect_refused("axfp verify mul --vectors ./r.json --json r.json", "r.json");
  EXPECT_EQ(sh("axfp verify --help --json r.json >log && ls r.json").status, 0);
}

TEST_F(RunOutputs, EarlierFiguresStayOnlyAfterAFailedWriteOrARefusal) {
  const std::string digest = "axfp digest mul --format e2m1 --json d.json";
  ASSERT_EQ(sh(digest).status, 0);
  EXPECT_EQ(sh("(ulimit -f 0; " + digest + " 2>&1) | cat >log; echo $?; ls d.*").out,
            "3\nd.json\n");
  EXPECT_EQ(sh(digest + " --mant x; ls d.*").out, "d.json\n");
  EXPECT_EQ(sh(digest + " --engine rtl --cache /proc/none; ls d.*").out, "d.json.previous\n");
}

TEST_F(RunOutputs, AVerdictKeepsItsLinkAndPermissions) {
  const std::string run = verify + "--json link >log; ";
  EXPECT_EQ(sh("ln -s real link; " + run + "chmod 600 real; " + run + "stat -c %a real").out,
            "600\n");
}

TEST_F(RunOutputs, CtrlCLeavesNoPartOfAWaveform) {
  EXPECT_EQ(
      sh("set -m; axfp wave mul --format e4m3fn --random 16000000 --out big.vcd & "
         "until compgen -G '.axfp-partial-*/partial' >/dev/null || ! kill -0 $!; do sleep 0.05; "
         "done; kill -INT $!; wait $!; echo $?; ls -A")
          .out,
      "130\nt_3.bin\n");
}

TEST_F(RunOutputs, AreValidWhateverAFileIsCalled) {
  AXFP_NEEDS_PROGRAM("python3");
  const std::string name = "\xE9\"\x1B\n<\xEF\xBF\xBF\xC3\xA9\xC3_3.bin";
  write("odd/" + name, read("t_3.bin"));
  const Finished run = sh(
      verify + "--lut odd/* --json r.json --junit r.xml && " + sweep + "--lut odd/* --out o && " +
      "python3 -c 'import csv, json, xml.dom.minidom as xml\n"
      "text = lambda name: open(name, encoding=\"utf8\", newline=\"\")\n"
      "json.load(text(\"r.json\")); json.load(text(\"o/sweep.json\")); "
      "text(\"o/report.html\").read()\n"
      "assert len(list(csv.reader(text(\"o/sweep.csv\"), strict=True))) == 2\n"
      "assert xml.parse(\"r.xml\").getElementsByTagName(\"testsuite\")[0].getAttribute(\"errors\") "
      "== \"0\"'");
  EXPECT_EQ(run.status, 0) << run.err;
}

TEST(ValidText, KeepsUtf8AndSpellsOutTheRest) {
  EXPECT_EQ(valid_utf8("\xC3\xA9\xE9\"\x1B\xED\xA0\x80\xC3"),
            "\xC3\xA9\\xE9\"\x1B\\xED\\xA0\\x80\\xC3");
  EXPECT_EQ(printable_utf8("a\x1B\n\xEF\xBF\xBF"), "a\\x1B\n\\xEF\\xBF\\xBF");
  EXPECT_EQ(json_text({{"\xE9", std::nan("")}, {"b", {"\n", 1, 2}}}),
            R"({"\\xE9":null,"b":["\n",1,2]})");
}

TEST(Figure, IsZeroOnlyForZero) {
  EXPECT_EQ(figure(380.432), "380.43");
  EXPECT_EQ(figure(0.00390625), "0.00391");
  EXPECT_EQ(figure(-0x1p-24), "-5.96e-08");
  EXPECT_EQ(figure(0), "0");
}

TEST_F(RunOutputs, AFolderThatIsNamedAsACommandKeepsItsReports) {
  ASSERT_EQ(sh(sweep + "--core exact --out sweep").status, 0);
  EXPECT_EQ(sh(verify + "--out sweep").status, 0);
  for (const char* name : {"sweep/sweep.csv", "sweep/sweep.json", "sweep/report.html"})
    EXPECT_TRUE(fs::exists(folder / name)) << name;
}

}  // namespace
}  // namespace axfp::test
