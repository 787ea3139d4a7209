// nvcc does not finish on tens of thousands of inlined gates, so the PTX is written directly.
#include "sim/netlist/ptx.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <iterator>

#include "frontend/tool_cache.hpp"
#include "sim/netlist/spills.hpp"
#include "sim/toolchain.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/sources.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// ptxas copes with a few times as many live signals as it has registers. With the thousands of a
/// wide sum it takes minutes, so those are spilled here.
Spills spills_of(const Netlist& netlist) {
  constexpr std::size_t left_to_ptxas = 1024;
  constexpr std::size_t registers = 160;
  Spills none = plan_spills(netlist, left_to_ptxas);
  return none.slots == 0 ? none : plan_spills(netlist, registers);
}

/// %s<n> is signal n of the netlist, and %r<n> row n of a transposition.
class PtxWriter {
 public:
  PtxWriter(const Netlist& netlist, const SliceLayout& layout) : layout_{layout} {
    const Spills spills = spills_of(netlist);
    open(netlist.first_gate() + netlist.gates.size());
    if (spills.slots > 0) open_spills(spills.slots);
    line("@%listed bra load");
    count();
    line("bra gates");
    text += "load:\n";
    load();
    text += "gates:\n";
    Netlist::Signal made = netlist.first_gate();
    for (const auto& [table, in] : netlist.gates) {
      move(spills.before[made - netlist.first_gate()]);
      line("lop3.b32 %s{}, %s{}, %s{}, %s{}, {}", made++, in[2], in[1], in[0], table);
    }
    move(spills.before.back());
    for (int word = 0; word < layout.words(); ++word) store(netlist, word);
    text += "ret;\n}\n";
  }

  std::string text;

 private:
  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(text), format, std::forward<Args>(args)...);
    text += ";\n";
  }

  /// A warp takes a tile of 1,024 operations. %place is the first of this thread's 32.
  void open(std::size_t signals) {
    text = fmt::format(R"(.version 7.0
.target sm_75
.address_size 64
.visible .entry netlist(.param .u64 inputs, .param .u64 words, .param .u64 stride,
    .param .u64 first, .param .align 8 .b8 fields[{}],
    .param .align 4 .b8 patterns[{}]) {{
.reg .b32 %s<{}>, %r<32>, %thread, %x, %y, %z;
.reg .b64 %place, %address, %step, %index, %field, %operand;
.reg .pred %listed;
mov.b32 %s0, 0;
mov.u32 %x, %ctaid.x;
mov.u32 %y, %ntid.x;
mov.u32 %z, %tid.x;
mad.lo.u32 %thread, %x, %y, %z;
and.b32 %x, %thread, -32;
mad.lo.u32 %x, %x, 31, %thread;
cvt.u64.u32 %place, %x;
ld.param.u64 %address, [inputs];
setp.ne.u64 %listed, %address, 0;
)",
                       sizeof(CountingFields), sizeof(CountingPatterns), signals);
  }

  /// The stride is a multiple of a tile, so the offset is 0. But ptxas can't know that, and so
  /// can't turn the array back into registers.
  void open_spills(int slots) {
    line(".local .b32 spilled[{}]", slots);
    line(".reg .b64 %spilled");
    line("ld.param.u64 %step, [stride]");
    line("and.b64 %step, %step, 4");
    line("mov.u64 %spilled, spilled");
    line("add.u64 %spilled, %spilled, %step");
  }

  void move(const std::vector<Spills::Move>& moves) {
    for (const auto& [signal, slot, is_store] : moves) {
      if (is_store) {
        line("st.local.b32 [%spilled+{}], %s{}", 4 * slot, signal);
      } else {
        line("ld.local.b32 %s{}, [%spilled+{}]", signal, 4 * slot);
      }
    }
  }

  void count() {
    const bool has_a_space =
        layout_.columns <= Space::max_columns && layout_.inputs() <= std::ssize(CountingPatterns{});
    if (!has_a_space) return line("trap");
    line("ld.param.u64 %index, [first]");
    line("add.u64 %index, %index, %place");
    layout_.for_each_group([&](SliceLayout::Group group) {
      if (group.column == SliceLayout::Group::mode_column) {
        line("mov.b32 %x, 0");
      } else {
        const std::size_t field = group.column * sizeof(CountingField);
        line("ld.param.u32 %z, [fields+{}]", field + offsetof(CountingField, shift));
        line("shr.u64 %operand, %index, %z");
        line("ld.param.u64 %field, [fields+{}]", field + offsetof(CountingField, mask));
        line("and.b64 %operand, %operand, %field");
        line("ld.param.u64 %field, [fields+{}]", field + offsetof(CountingField, fixed_bits));
        line("or.b64 %operand, %operand, %field");
        line("shr.u64 %operand, %operand, {}", group.shift);
        line("cvt.u32.u64 %x, %operand");
      }
      for (int bit = 0; bit < group.inputs; ++bit) {
        const int input = group.first_input + bit;
        line("ld.param.u32 %y, [patterns+{}]", 4 * input);
        line("bfe.s32 %s{}, %x, {}, 1", 1 + input, bit);
        line("xor.b32 %s{0}, %s{0}, %y", 1 + input);
      }
    });
  }

  /// Leaves in %address the place of this thread's first operation in one of an array's columns.
  void point_at(const char* array, int word) {
    line("ld.param.u64 %step, [stride]");
    line("mad.lo.u64 %step, %step, {}, %place", word);
    line("ld.param.u64 %address, [{}]", array);
    line("mad.lo.u64 %address, %step, 4, %address");
  }

  void load() {
    for (int word = 0; word < layout_.input_words(); ++word) {
      point_at("inputs", word);
      for (int row = 0; row < slice_bits; ++row)
        line("ld.global.u32 %r{}, [%address+{}]", row, 4 * slice_bits * row);
      // The assembler drops the steps that lead only to unused rows. In this order those are most.
      transpose_rows({16, 8, 4, 2, 1}, 0);
      for (int row = 0; row < std::min(+slice_bits, layout_.inputs() - word * slice_bits); ++row)
        line("mov.b32 %s{}, %r{}", 1 + word * slice_bits + row, row);
    }
  }

  void store(const Netlist& netlist, int word) {
    std::bitset<slice_bits> is_zero;
    for (int row = 0; row < slice_bits; ++row) {
      const Netlist::Signal output = netlist.outputs[word * slice_bits + row];
      is_zero[row] = output == 0;
      line("mov.b32 %r{}, %s{}", row, output);
    }
    // In this order unused rows stay zero for longest.
    transpose_rows({1, 2, 4, 8, 16}, is_zero);
    point_at("words", word);
    for (int row = 0; row < slice_bits; ++row) {
      line("st.global.u32 [%address+{}], %r{}", 4 * slice_bits * row, row);
    }
  }

  void transpose_rows(std::initializer_list<int> distances, std::bitset<slice_bits> is_zero) {
    for (const int distance : distances) {
      for (int row = 0; row < slice_bits; ++row) {
        if ((row & distance) != 0 || (is_zero[row] && is_zero[row + distance])) continue;
        swap_blocks(row, distance);
        is_zero.reset(row).reset(row + distance);
      }
    }
  }

  /// One step of `transpose`. Whole bytes move with one instruction for each row.
  void swap_blocks(int low, int distance) {
    const int high = low + distance;
    if (distance >= 8) {
      line("prmt.b32 %x, %r{}, %r{}, {}", low, high, distance == 16 ? "0x5410" : "0x6240");
      line("prmt.b32 %r{1}, %r{0}, %r{1}, {2}", low, high, distance == 16 ? "0x7632" : "0x7351");
      line("mov.b32 %r{}, %x", low);
      return;
    }
    constexpr int first_where_third_else_second = 0xE4;
    line("shl.b32 %x, %r{}, {}", high, distance);
    line("shr.u32 %y, %r{}, {}", low, distance);
    line("lop3.b32 %r{0}, %r{0}, %x, {1}, {2}", low, lower_blocks(distance),
         first_where_third_else_second);
    line("lop3.b32 %r{0}, %y, %r{0}, {1}, {2}", high, lower_blocks(distance),
         first_where_third_else_second);
  }

  SliceLayout layout_;
};

}  // namespace

std::string to_ptx(const Netlist& netlist, const SliceLayout& layout) {
  return PtxWriter{netlist, layout}.text;
}

std::string obtain_gpu_code(const std::string& ptx, int architecture, const Context& context) {
  const Cache cache{context.cache};
  const std::string name = fmt::format("netlists/{}-sm{}.cubin", content_hash({ptx}), architecture);
  const auto assemble = [&](const fs::path& scratch) {
    write_sources({{"netlist.ptx", ptx}}, scratch);
    // Higher levels take longer, and gain nothing on straight-line logic.
    run_tool(
        find_program("ptxas").value(),
        {"-O1", fmt::format("-arch=sm_{}", architecture), "-o", "netlist.cubin", "netlist.ptx"},
        scratch);
    return scratch / "netlist.cubin";
  };
  try {
    std::optional<std::string> version;
    if (const auto ptxas = find_program("ptxas")) {
      version = remembered_answer(cache, *ptxas, "--version",
                                  [&] { return run_tool(*ptxas, {"--version"}); });
    }
    const auto entry = obtain_for_tools(cache, name, version, is_complete_elf, assemble);
    return entry ? read_file(entry->path, std::size_t{1} << 30) : ptx;
  } catch (const ToolError& error) {
    context.notice(
        fmt::format("the driver compiles the netlist, which takes longer, since {}", error.what()));
    return ptx;
  }
}

}  // namespace axfp
