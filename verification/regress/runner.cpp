#include "verification/regress/runner.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>

#include "gpu/status.hpp"
#include "sim/engines/users_rtl.hpp"
#include "sim/netlist/datapath.hpp"
#include "sim/rtl_audit.hpp"
#include "support/error.hpp"
#include "support/workers.hpp"
#include "verification/compare_job.hpp"

namespace axfp {
namespace {

void build(const Job& job, const Context& context, bool for_replays) {
  // Such a design may have no netlist. Its job fails with the fault.
  if (is_netlist(job.engine) && !audit_rtl(job.design, context).fault.empty()) return;
  if (job.engine == EngineKind::netlist_gpu && gpu_status().works) {
    make_engine(job.engine, job.design, context);
  } else if (is_netlist(job.engine)) {
    obtain_datapath(job.design, context);
  } else if (job.engine == EngineKind::rtl && needs_gate_check(job.design)) {
    why_no_netlist(job.design, context);  // A host that gets this cache then has the gates too.
  }
  const bool is_replayed = for_replays && reads_rtl(job.engine);
  if (job.engine == EngineKind::rtl || is_replayed)
    obtain_plugin(job.design, context, Tracing::none);
  if (is_replayed) obtain_plugin(job.design, context, Tracing::vcd);
}

/// Tasks in their order, for any number of threads.
struct Queue {
  std::vector<const Task*> tasks;
  std::atomic<std::size_t> next = 0;

  const Task* take() {
    const std::size_t number = next++;
    return number < tasks.size() ? tasks[number] : nullptr;
  }
};

}  // namespace

void build_designs(const std::vector<Task>& tasks, const Context& context, bool for_replays) {
  Queue queue;
  for (const Task& task : tasks) {
    if (queue.tasks.empty() || queue.tasks.back()->job != task.job) queue.tasks.push_back(&task);
  }
  // The slowest first, so that no thread is left with one at the end.
  std::stable_partition(queue.tasks.begin(), queue.tasks.end(), [](const Task* task) {
    return task->job->design.unit->is_slow_to_synthesise && is_netlist(task->job->engine);
  });
  run_workers(context.jobs, [&](const std::atomic<bool>& stop) {
    for (const Task* task = queue.take(); task != nullptr && !stop; task = queue.take()) {
      build(*task->job, context, for_replays);
    }
  });
}

JournalEntries run_tasks(const std::vector<Task>& tasks, EngineKind reference,
                         const RunStamp& stamp, JournalWriter& journal, JobFaults& faults,
                         const Context& context) {
  // One thread keeps the GPU busy, and each would need its own share of the device's memory.
  Queue for_gpu;
  Queue for_cpu;
  double operations = 0;
  for (const Task& task : tasks) {
    const bool all_on_gpu =
        runs_on_gpu(task.job->engine) && runs_on_gpu(reference_beside(reference, task.job->design));
    (all_on_gpu ? for_gpu : for_cpu).tasks.push_back(&task);
    operations += static_cast<double>(task.range().count);
  }

  Progress progress{context, operations};
  JournalEntries entries;
  std::mutex mutex;
  const auto drain = [&](Queue& queue, const std::atomic<bool>& stop) {
    const Job* job = nullptr;
    std::optional<Checker> checker;
    for (const Task* task = queue.take(); task != nullptr && !stop; task = queue.take()) {
      const EngineKind golden = reference_beside(reference, task->job->design);
      if (const std::lock_guard lock{mutex}; faults.contains(task->job)) continue;
      std::optional<Stopwatch> stopwatch;
      Comparison found;
      try {
        if (std::exchange(job, task->job) != task->job)
          checker.emplace(job->design, job->engine, golden, context);
        stopwatch.emplace();
        found = checker->check(task->segment->stimulus, task->range(), WithDigest::yes);
      } catch (const RtlError& error) {
        const std::lock_guard lock{mutex};
        faults.try_emplace(job, error.what());
        continue;
      }
      BlockResult result{found.digest,          found.mismatches, {},
                         describe(job->engine), describe(golden), stopwatch->seconds(),
                         found.by_class.ignored};
      for (const IndexedMismatch& miss : found.lowest) result.lowest.push_back(miss.index);
      JournalEntry entry{task->id, stamp, job->tools, std::move(result)};
      journal.add(entry);
      progress.advance(task->range().count);
      const std::lock_guard lock{mutex};
      entries.push_back(std::move(entry));
    }
  };
  std::atomic<bool> gpu_is_served = false;
  run_workers(context.jobs, [&](const std::atomic<bool>& stop) {
    if (!gpu_is_served.exchange(true)) drain(for_gpu, stop);
    drain(for_cpu, stop);
  });
  return entries;
}

}  // namespace axfp
