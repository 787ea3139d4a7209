#include "import/loader/c_core.hpp"

#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

struct CSource {
  std::string label;
  std::string file;
  std::string text;
  std::string function;
  std::optional<int> evident_bits;
};

/// Each function gives 3 a + b, which tells its operands apart.
const std::vector<CSource> c_sources{
    {"Static", "x.c", "static int f(int a, int b) { return 3 * a + b; }", "f"},
    {"Inline", "x.c", "inline int f(int a, int b) { return 3 * a + b; }", "f"},
    {"ExternInline", "x.c", "extern inline int f(int a, int b) { return 3 * a + b; }", "f"},
    {"AlwaysInline", "x.c",
     "#define FAST static inline __attribute__((always_inline))\n"
     "FAST int add(int p, int q) { return p + q; }\n"
     "FAST int f(int a, int b) { return add(3 * a, b); }",
     "f"},
    {"Attributes", "x.c",
     "__attribute__((const, hot)) int f(int a __attribute__((unused)), int b) { return 3*a + b; }",
     "f"},
    {"OldStyle", "x.c", "f(a, b) unsigned char a, b; { return 3 * a + b; }", "f", 8},
    {"DoubleThatIsWhole", "x.c", "double f(int a, int b) { return 3.0 * a + b; }", "f"},
    {"MacroAndTypedef", "x.c",
     "#include <stdint.h>\ntypedef uint8_t byte;\n"
     "#define CORE(name) unsigned name(const byte a, byte b)\nCORE(made) { return 3 * a + b; }",
     "made", 8},
    {"MainAndOthers", "x.c",
     "#include <stdio.h>\n#include <stdlib.h>\ntypedef char* text;\n"
     "static int add(int p, int q) { return p + q; }\n"
     "int f(int a, int b) { return a == 0 ? b : add(3, f(a - 1, b)); }\n"
     "void show(int p, int q) { printf(\"%d %d\", p, q); }\n"
     "int at(text p, int q) { return p[q]; }\n"
     "int main(int argc, char** argv) { return f(argc, atoi(argv[1])); }",
     "f"},
    {"LikelyName", "mine.c",
     "int other(int p, int q) { return p; }\nint mine(int a, int b) { return 3 * a + b; }", "mine"},
    {"TrailingReturn", "x.cpp",
     "#include <cstdint>\n"
     "auto f(std::uint8_t a, std::uint8_t b) noexcept -> unsigned { return 3 * a + b; }",
     "f", 8},
    {"Namespaces", "x.cpp",
     "#include <algorithm>\nnamespace { int add(int p, int q) { return std::max(p + q, 0); } }\n"
     "namespace n::m { [[nodiscard]] static auto f(int a, int b) { return add(3 * a, b); } }",
     "n::m::f"},
    {"ExternC", "x.cpp",
     "namespace n { extern \"C\" int add(int p, int q) { return p + q; } }\n"
     "extern \"C\" { int f(int a, int b) { return n::add(3 * a, b); } }",
     "f"},
    {"Constexpr", "x.cpp",
     "template <class T> T add(T p, T q) { return p + q; }\n"
     "constexpr int times(int p, int q) { return p * q; }\n"
     "inline int f(int a, int b) { return [](int p, int q) { return add(times(3, p), q); }(a, b); "
     "}",
     "f"},
    {"HelpersThatLeaveNoCode", "x.cpp",
     "template <class T> T spare(T p) { return p; }\n"
     "constexpr int add(int p, int q) { return p + q; }\n"
     "int trace(int p, int q) { return p; }\n"
     "int f(int a, int b) { constexpr int k = add(1, 2); if (0) trace(a, b); return k * a + b; }",
     "f"},
    {"StaticMember", "x.cpp", "struct S { static int f(int a, int b) { return 3 * a + b; } };",
     "S::f"},
    {"Template", "mine.cpp",
     "int add(int p, int q) { return p + q; }\n"
     "template <class T> T mine(T a, T b) { return add(3 * a, b); }",
     "mine"}};

class CCores : public Cli {
 protected:
  std::uint32_t product_of_2_and_1(const CCore& core) const {
    return entries_of(*core.multiplier({3, 3}, Cache{folder / "cache"})).at(2 << 3 | 1);
  }

  std::string refusal(const std::string& file, const std::string& text) const {
    write(file, text);
    return error_of([&] { const CCore core{folder / file, std::nullopt, ""}; });
  }
};

class CSources : public CCores, public testing::WithParamInterface<CSource> {};

TEST_P(CSources, TheFunctionIsFound) {
  write(GetParam().file, GetParam().text);
  const CCore core{folder / GetParam().file, std::nullopt, ""};
  EXPECT_EQ(core.function(), GetParam().function);
  EXPECT_THAT(core.parameters(), testing::ElementsAre("a", "b"));
  EXPECT_EQ(core.evident_bits(), GetParam().evident_bits);
  EXPECT_EQ(product_of_2_and_1(core), 7U);
}

INSTANTIATE_TEST_SUITE_P(Styles, CSources, testing::ValuesIn(c_sources),
                         [](const auto& each) { return each.param.label; });

TEST_F(CCores, TheFunctionIsChosenByName) {
  const std::string text =
      "namespace n { int f(int a, int b) { return a; } }\n"
      "namespace m { int f(int a, int b) { return b; } int g(int a, int b) { return a + b; } }";
  EXPECT_THAT(refusal("x.cpp", text), HasSubstr("has the functions n::f, m::f, m::g: name one"));
  EXPECT_EQ(product_of_2_and_1(CCore{folder / "x.cpp", "n::f", ""}), 2U);
  EXPECT_EQ(product_of_2_and_1(CCore{folder / "x.cpp", "g", ""}), 3U);
  EXPECT_EQ((CCore{folder / "x.cpp", std::nullopt, "g"}.function()), "m::g");
  EXPECT_THAT(error_of([&] {
                const CCore core{folder / "x.cpp", "f", ""};
              }),
              HasSubstr("name one"));
}

TEST_F(CCores, ATemplatesHelperIsNotTakenForTheCore) {
  EXPECT_THAT(refusal("x.cpp",
                      "int add(int p, int q) { return p + q; }\n"
                      "template <class T> T f(T a, T b) { return add(3 * a, b); }"),
              HasSubstr("or a template, with --core-function"));
  EXPECT_EQ(product_of_2_and_1(CCore{folder / "x.cpp", "f", ""}), 7U);
}

TEST_F(CCores, FaultsAreNamed) {
  EXPECT_THAT(refusal("x.c", "int f(int a) { return a; }"), HasSubstr("defines no function"));
  EXPECT_THAT(refusal("x.c", "\nint f(int a, int b) { return a * c; }"),
              AllOf(HasSubstr("does not compile"), HasSubstr("x.c:2:"), HasSubstr("a * c")));
}

TEST_F(CCores, TheTableIsOfTheTextThatWasRead) {
  write("a \"b\"/x.c",
        "#include <stdio.h>\n#include \"../k.h\"\nint f(int a, int b) { return K * a + b; }");
  write("k.h", "#define K 3\n");
  const fs::path file = folder / "a \"b\"/x.c";
  const CCore before{file, std::nullopt, ""};
  write("k.h", "#define K 5\n");
  const CCore after{file, std::nullopt, ""};
  fs::remove(file);
  EXPECT_EQ(product_of_2_and_1(before), 7U);
  EXPECT_EQ(product_of_2_and_1(after), 11U);
  EXPECT_THAT(before.files(), testing::ElementsAre(file, file.parent_path() / "../k.h"));
}

TEST_F(CCores, AHeaderMarkedAsASystemHeaderIsHashedToo) {
  write("x.c", "#include \"k.h\"\nint f(int a, int b) { return k * a + b; }");
  for (const unsigned k : {3U, 5U}) {
    write("k.h", "#pragma GCC system_header\nconst int k = " + std::to_string(k) + ";\n");
    EXPECT_EQ(product_of_2_and_1(CCore{folder / "x.c", std::nullopt, ""}), 2 * k + 1);
  }
}

TEST_F(CCores, ChangedDataThatACoreReadsIsNotServedFromTheCache) {
  write("x.c",
        "#include <stdio.h>\nint f(int a, int b) { static int k; if (!k) k = fgetc(fopen(\"" +
            (folder / "k.txt").string() + "\", \"r\")) - '0'; return k * (a & 3) + (b & 3); }");
  write("p.plan", "verify mul --core-c x.c --core-bits 13 --random 9 --engines model\n");
  for (const unsigned k : {3U, 5U}) {
    write("k.txt", std::to_string(k));
    EXPECT_EQ(product_of_2_and_1(CCore{folder / "x.c", std::nullopt, ""}), 2 * k + 1);
    EXPECT_THAT(sh("axfp regress p.plan --against cpu --resume").err,
                HasSubstr("resuming after 0 finished"));
  }
}

}  // namespace
}  // namespace axfp::test
