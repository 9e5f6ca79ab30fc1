// The thresholds, task sizes and prefetch distances of the CPU kernels, in one table. What shapes
// an inner loop, such as a register tile or an array on the stack, is a constant of its kernel.
#pragma once

#include <cstdint>
#include <string_view>

namespace rukh::cpu {

/// Reads settings from a text such as "l2_bytes=4096,long_row=16".
class Overrides {
public:
    explicit Overrides(std::string_view text) : text_(text) {}

    /// Refuses a text that names anything but the settings that were read.
    void check_all_used() const;

protected:
    /// The value that the text gives, or else `usual`. Refuses one outside the range.
    int64_t get(std::string_view name, int64_t usual, int64_t min = 1, int64_t max = INT32_MAX);

private:
    std::string_view text_;
    int64_t used_ = 0;
};

/// The bytes of one core's data cache of level 1 or 2.
int64_t cache_bytes(int level);

/// Whether prefetches into L1 are faster than those into L2 on this processor.
bool prefers_l1_prefetches();

/// Work counts multiply-adds or the like. No setting depends on the number of threads, since many
/// decide the order of a sum.
struct Tuning : Overrides {
    using Overrides::Overrides;

    // Caches.
    int64_t l1_bytes = get("l1_bytes", cache_bytes(1));
    int64_t l2_bytes = get("l2_bytes", cache_bytes(2));
    /// Operands of up to this size count as cached. The real L3 is shared with other cores and
    /// machines, so its size says little. A smaller output is never streamed, although that is
    /// faster, because the next operation would have to read it from memory.
    int64_t l3_bytes = get("l3_bytes", 16 << 20);

    // Prefetching.
    int64_t prefetch_to_l1 = get("prefetch_to_l1", prefers_l1_prefetches() ? 1 : 0, 0, 1);
    /// Rows that are read at random are prefetched if they take more than so many times L2. While
    /// many are in L2 and the rest in L3, that costs more than it saves.
    int64_t prefetch_above_l2s = get("prefetch_above_l2s", 8, 0);
    /// The same for gathered values, which have to share the cache with such rows.
    int64_t prefetch_values_above_l2s = get("prefetch_values_above_l2s", 2, 0);
    /// So many entries of a block show whether its columns are spread widely.
    int64_t spmm_sample = get("spmm_sample", 128, 8);
    int64_t sddmm_sample = get("sddmm_sample", 256, 8);
    /// So many bytes of dense rows keep the memory busy, and still stay cached.
    int64_t prefetch_bytes = get("prefetch_bytes", 8 << 10);
    /// Packing prefetches columns that lie more than so many bytes apart.
    int64_t min_prefetched_stride = get("min_prefetched_stride", 1024);
    /// The distance in entries for the scattered stores of a transposition.
    int64_t transpose_lookahead = get("transpose_lookahead", 12);
    /// The distance in entries for graph operations and attention, and attention's shorter ones.
    int64_t graph_lookahead = get("graph_lookahead", 32, 20, 32);
    int64_t attention_min_lookahead = get("attention_min_lookahead", 20, 1, 20);
    int64_t attention_l3_lookahead = get("attention_l3_lookahead", 12, 0, 32);
    /// The processor's own prefetcher follows the rest of a longer row of features.
    int64_t max_prefetched_features = get("max_prefetched_features", 256);

    // Threads and tasks.
    /// Less work than this does not repay starting a team.
    int64_t team_work = get("team_work", 1 << 16, 0);
    /// The least work in a task of a sparse kernel.
    int64_t task_work = get("task_work", 1 << 17);
    /// The elements in a task of a loop over an array.
    int64_t task_elements = get("task_elements", 1 << 14);
    int64_t dense_task_elements = get("dense_task_elements", 1 << 15);
    int64_t max_task_entries = get("max_task_entries", 1 << 15, 16);
    int64_t entry_tasks_per_thread = get("entry_tasks_per_thread", 32);
    int64_t pack_task_rows = get("pack_task_rows", 256);
    /// What an entry costs beside its multiply-adds, in SDDMM and in graph operations.
    int64_t entry_overhead = get("entry_overhead", 16);
    int64_t graph_entry_overhead = get("graph_entry_overhead", 32);

    // Merge-path tiles.
    int64_t max_tiles = get("max_tiles", 512);
    int64_t max_reduce_tiles = get("max_reduce_tiles", 4096);
    int64_t min_spmm_tile = get("min_spmm_tile", 64);
    int64_t min_graph_tile = get("min_graph_tile", 1024);
    /// A shorter row is never split among tiles, since the fix-up would cost more than that gains.
    int64_t long_row = get("long_row", 8192, 4);

    /// What a step of SpMM's merge path costs beside its multiply-adds, and a row's end beside
    /// that.
    int64_t step_overhead = get("step_overhead", 8);
    int64_t row_overhead = get("row_overhead", 16, 0);

    // SpMM with a column-major output.
    /// Its tiles are given so many rows, as far as that leaves enough tiles, since long runs are
    /// written much faster.
    int64_t column_tile_rows = get("column_tile_rows", 1024);
    int64_t min_column_tiles = get("min_column_tiles", 64);
    /// The cache lines in a row of the widest slice, and the scratch for slices side by side.
    int64_t max_slice_lines = get("max_slice_lines", 4, 2, 16);
    int64_t max_slice_scratch = get("max_slice_scratch", 64 << 20);

    // SpMV.
    /// Rows of one length, up to this one, are summed without vectors.
    int64_t max_scalar_row = get("max_scalar_row", 6, 0);
    /// The entries in a part of a scatter, and the most parts. Their sums may take up to a
    /// percentage of the entries, or those of two whole outputs.
    int64_t scatter_part_entries = get("scatter_part_entries", 1 << 14);
    int64_t max_scatter_parts = get("max_scatter_parts", 256, 1, 256);
    int64_t scatter_sums_percent = get("scatter_sums_percent", 25, 0, 100);
    /// The most rows of a part in f64, which has no wider type for its sums.
    int64_t max_scatter_rows = get("max_scatter_rows", 1 << 17);
    /// On a machine with more processors for each part, a plan's index is faster.
    int64_t processors_per_scatter_part = get("processors_per_scatter_part", 2, 0);
    /// BSR is read in runs of so many bytes, which stay cached for all the tiles of their blocks.
    int64_t block_run_bytes = get("block_run_bytes", 64 << 10);

    // Slices of copied values.
    /// Tasks have the first of these, or as little as the second if processors would be left idle.
    int64_t sell_task_work = get("sell_task_work", 1 << 16);
    int64_t min_sell_task_work = get("min_sell_task_work", 1 << 12);
    /// Neighbouring rows are stored by diagonals if they fill this percentage of them.
    int64_t min_diagonal_fill_percent = get("min_diagonal_fill_percent", 75, 50, 101);
    /// What adding up the lanes of a slice for one row costs, in steps.
    int64_t lane_sum_steps = get("lane_sum_steps", 2, 0);
    /// A window of a solve ends once so many of its entries need its own earlier slices.
    int64_t max_inner_entries = get("max_inner_entries", 96);
    /// A chain of so many rows gets a window of its own.
    int64_t min_chain_rows = get("min_chain_rows", 16);
    /// The work for each processor in a level of such a solve, and that in a task.
    int64_t sell_level_work = get("sell_level_work", 1 << 15);
    int64_t sell_solve_task_work = get("sell_solve_task_work", 4096);
    int64_t max_level_tasks = get("max_level_tasks", 4096, 2);
    /// Its entries take this percentage of the time of those that are read in place.
    int64_t sell_time_percent = get("sell_time_percent", 80);

    // SDDMM.
    /// Rows of the pattern with fewer entries on average wait for their left rows.
    int64_t short_sddmm_row = get("short_sddmm_row", 16);
    /// So many runs of this length show whether COO is in the order of its rows.
    int64_t coo_order_samples = get("coo_order_samples", 16);
    int64_t coo_order_run = get("coo_order_run", 16);

    // Schedules. The planner's costs are in cycles for each entry.
    /// The planner may take this share of the expected computes' time. They run on at most so many
    /// processors, since products that fit in the caches hardly gain from more.
    int64_t planning_percent = get("planning_percent", 10);
    int64_t max_sharing_processors = get("max_sharing_processors", 16);
    int64_t spmm_schedule_cost = get("spmm_schedule_cost", 60);
    int64_t sddmm_schedule_cost = get("sddmm_schedule_cost", 100);
    int64_t reordering_cost = get("reordering_cost", 270);
    int64_t reordering_step_cost = get("reordering_step_cost", 25);
    int64_t scheduled_task_work = get("scheduled_task_work", 1 << 18);
    int64_t scheduled_tasks_per_thread = get("scheduled_tasks_per_thread", 16);
    /// A schedule never splits a row, so no long row may keep it from having so many tasks.
    int64_t min_scheduled_tasks = get("min_scheduled_tasks", 128);
    /// Row blocks need rows of this length, and must reduce the loads of dense rows to a
    /// percentage. That is lower with few registers, where their loops run for more strips, and
    /// where panels would pay, especially for a dense operand beyond `small_operand_bytes`.
    int64_t min_row_block_length = get("min_row_block_length", 16);
    int64_t row_block_loads_percent = get("row_block_loads_percent", 75, 0);
    int64_t strict_row_block_loads_percent = get("strict_row_block_loads_percent", 60, 0);
    int64_t strictest_row_block_loads_percent = get("strictest_row_block_loads_percent", 40, 0);
    int64_t small_operand_bytes = get("small_operand_bytes", 512 << 10);
    /// A panel has the same size on every processor, because that decides the order of the sums.
    int64_t panel_bytes = get("panel_bytes", 32 << 10, 256, 32 << 10);
    /// Each panel costs every row a pass over its sums, and every task a copy.
    int64_t min_panel_density_percent = get("min_panel_density_percent", 7);
    int64_t min_panel_rows = get("min_panel_rows", 128);
    /// Rows are reordered for dense rows of so many bytes, and only if that leaves under a
    /// percentage of the misses, since it scatters the output and the values.
    int64_t min_reordered_bytes = get("min_reordered_bytes", 512);
    int64_t reordered_misses_percent = get("reordered_misses_percent", 72);
    int64_t max_reordering_steps = get("max_reordering_steps", 40);
    /// A later strip takes so many reordered rows again, while their dense rows are still cached.
    int64_t reordered_strip_rows = get("reordered_strip_rows", 16);
    /// A column with more entries says little about its rows, and would take most of the steps.
    int64_t hub_column = get("hub_column", 256);
    /// SDDMM's panels pay only for dense rows of more bytes. Storing a result out of order takes as
    /// long as loading `placing_bytes`.
    int64_t sddmm_panel_row_bytes = get("sddmm_panel_row_bytes", 512, 256);
    int64_t placing_bytes = get("placing_bytes", 160);
    /// SDDMM's panels sort the runs of one column by their length, up to this one.
    int64_t sddmm_long_run = get("sddmm_long_run", 15, 1, 255);

    // Dense operations.
    /// An axis with fewer elements does not fill a vector.
    int64_t short_axis = get("short_axis", 8);
    int64_t strided_task_length = get("strided_task_length", 256);
    /// Streaming pays for an unaligned line of so many bytes.
    int64_t min_streamed_bytes = get("min_streamed_bytes", 4096);

    // Level sets of triangular solves.
    /// Threads share the level sets only if they are estimated to reach this percentage of one
    /// thread's speed. Less is not worth the risk.
    int64_t min_level_speed_percent = get("min_level_speed_percent", 125, 0);
    /// What a barrier and a run of rows cost, in entries.
    int64_t barrier_work = get("barrier_work", 500, 0);
    int64_t run_overhead = get("run_overhead", 24, 0);
    /// What it costs to wake a thread that has no processor of its own.
    int64_t wake_work = get("wake_work", 1 << 14, 0);
    int64_t barrier_spins = get("barrier_spins", 1 << 12, 0);
    /// Reading the values out of their order takes this percentage of the usual time.
    int64_t gather_time_percent = get("gather_time_percent", 250);
    /// These become the LevelSetRules of an analysis.
    int64_t run_work = get("run_work", 1024);
    int64_t level_work_per_thread = get("level_work_per_thread", 4096);
    int64_t shared_level_work = get("shared_level_work", 512);

    // Banded systems.
    /// Fewer systems do not repay a copy that gives each a lane of a vector.
    int64_t min_systems_in_lanes = get("min_systems_in_lanes", 4);

    // SpGEMM.
    /// Rows differ widely in their work, so each thread takes a few at a time.
    int64_t spgemm_tasks_per_thread = get("spgemm_tasks_per_thread", 64);
    int64_t max_spgemm_task_rows = get("max_spgemm_task_rows", 256);
    /// A bitmap sorts a row's columns unless it has more top-level words than this for each.
    int64_t max_bitmap_words = get("max_bitmap_words", 32, 0);
    int64_t check_task_rows = get("check_task_rows", 1024);

    // Formats.
    /// The least entries in a part of a transposition. Up to twice as many stay in one core's
    /// cache, where neither threads nor prefetches pay.
    int64_t transpose_part_entries = get("transpose_part_entries", 1 << 16);
    /// Sorting an entry by its row takes as long as so many multiply-adds.
    int64_t sort_entry_work = get("sort_entry_work", 32);
    /// The pairs in a bucket of the radix sort, which one thread then sorts within its cache.
    int64_t sort_bucket = get("sort_bucket", 4096);
    /// The values of ELL are transposed if its rows are this long on average.
    int64_t long_ell_row = get("long_ell_row", 48);
    /// Most slots of a wide ELL are padding, so a task counts at most so many for each row.
    int64_t usual_ell_row = get("usual_ell_row", 16, 1, 16);
    /// The prefetch distance in slots along a long row of ELL.
    int64_t ell_slots_ahead = get("ell_slots_ahead", 16);
};

/// The table in force. It changes only in read_tuning().
extern Tuning tuning;

/// Applies `RUKH_CPU_TUNING` to the whole process, if it has changed since the last call. So a
/// program that changes the variable must not do so while calls run.
void read_tuning();

}  // namespace rukh::cpu
