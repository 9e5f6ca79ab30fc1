#include "ops/check/faults.hpp"

#include "ops/common/counts.hpp"

namespace rukh {
namespace {

using Step = CheckProblem::Step;

struct Place {
    Fault fault;
    int64_t position;
};

Place run_step(Context& context, CheckProblem problem, Step step) {
    problem.step = step;
    context.run(problem);
    const int64_t found = fetch(context, problem.finding, 0, CheckProblem::kSound);
    if (found == CheckProblem::kSound) {
        return {Fault::none, 0};
    }
    return {static_cast<Fault>(found % CheckProblem::kFaults), found / CheckProblem::kFaults};
}

std::string out_of_range(const Context& context, const IndexView& indices, int64_t position,
                         int64_t extent, int base) {
    return concatenate("index at position ", position, " is ", fetch(context, indices, position),
                       ", outside ", base, " to ", extent - 1 + base);
}

std::string describe_offset(const Context& context, const SparseView& matrix, int64_t position) {
    const int64_t offset = fetch(context, matrix.row, position);
    const std::string text = concatenate("offset at position ", position, " is ", offset);
    if (position == 0) {
        return text + ", not the index base";
    }
    if (offset < fetch(context, matrix.row, position - 1)) {
        return text + ", below the one before it";
    }
    return concatenate(text, ", which does not give ", matrix.rows_per_offset,
                       " rows the same length");
}

std::string describe_place(const Context& context, const SparseView& matrix, Place place) {
    const auto [fault, position] = place;
    const std::string entry = concatenate("entry at position ", position);
    switch (fault) {
    case Fault::offset:
        return describe_offset(context, matrix, position);
    case Fault::row:
        return (matrix.transposed ? "column " : "row ") +
               out_of_range(context, matrix.row, position, matrix.rows, matrix.base);
    case Fault::column:
        return (matrix.transposed ? "row " : "column ") +
               out_of_range(context, matrix.col, position, matrix.cols, matrix.base);
    case Fault::order:
        return entry + " is out of order";
    case Fault::duplicate:
        return entry + " repeats an earlier one";
    case Fault::fill:
        return entry + " is outside the fill mode's triangle";
    default:
        return entry + (fault == Fault::nan ? " holds a NaN" : " holds an infinity");
    }
}

/// Returns the first offset.
int64_t check_span(const Context& context, const std::string& name, const SparseView& matrix,
                   Span span, bool is_batch) {
    const int64_t first = fetch(context, matrix.row, 0, matrix.base);
    const int64_t last = fetch(context, matrix.row, matrix.last_offset(), matrix.nnz + matrix.base);
    const bool may_have_fewer = first > matrix.base ? (is_batch || span == Span::window_of_all) &&
                                                          last <= matrix.nnz + matrix.base
                                                    : is_batch || span == Span::leading;
    int64_t count = 0;
    if (__builtin_sub_overflow(last, first, &count) || count > matrix.nnz ||
        (count < matrix.nnz && !may_have_fewer)) {
        fail(rocsparse_status_invalid_value, "in ", name, ", the offsets run from ", first, " to ",
             last, " at position ", matrix.last_offset(),
             matrix.has_padding() ? ", but the arrays' length is " : ", but nnz is ", matrix.nnz);
    }
    return first;
}

Place find_place(Context& context, const std::string& name, const CheckProblem& problem,
                 bool has_rules, Span span, bool is_batch) {
    const SparseView& matrix = problem.matrix;
    Place place{Fault::none, 0};
    const auto run_if = [&](bool applies, Step step) {
        if (applies && place.fault == Fault::none) {
            place = run_step(context, problem, step);
        }
    };
    if (matrix.has_offsets() && matrix.row.data) {
        const int64_t first = check_span(context, name, matrix, span, is_batch);
        const bool may_start_later =
            matrix.has_row_offsets() && (span == Span::window || span == Span::window_of_all);
        if (first < matrix.base || (first > matrix.base && !may_start_later)) {
            return {Fault::offset, 0};
        }
        run_if(true, Step::offsets);
        // A one-based matrix that is said to be zero-based looks like a window from the second
        // entry, and that would end beyond its arrays. So a matrix that is sound as one-based is no
        // window.
        if (first == 1 && matrix.base == 0 && place.fault == Fault::none &&
            fetch(context, matrix.row, matrix.rows) > matrix.nnz) {
            CheckProblem one_based = problem;
            one_based.matrix.base = 1;
            if (run_step(context, one_based, Step::ranges).fault == Fault::none) {
                return {Fault::offset, 0};
            }
        }
    }
    run_if(matrix.nnz > 0, Step::ranges);
    run_if(matrix.nnz > 0 && has_rules, Step::entries);
    // Among sorted entries, duplicates are neighbours and have been found.
    run_if(matrix.nnz > 0 && has_rules && !problem.is_sorted, Step::scattered_duplicates);
    return place;
}

}  // namespace

std::optional<Finding> find_fault(Context& context, const char* name, const SparseView& matrix,
                                  const std::optional<EntryRules>& rules, Span span) {
    CheckProblem problem{Step::offsets, matrix, rules && rules->is_sorted,
                         rules ? rules->band : Band{}, take_numbers(context, 1)};
    for (int64_t batch = 0; batch < (context.counts() ? matrix.batches : 1); ++batch) {
        const std::string where =
            matrix.batches > 1 ? concatenate("batch ", batch, " of ", name) : name;
        problem.matrix = batch_of(matrix, batch);
        const Place place =
            find_place(context, where, problem, rules.has_value(), span, matrix.batches > 1);
        if (place.fault != Fault::none) {
            return Finding{place.fault,
                           concatenate("in ", where, ", the ",
                                       describe_place(context, problem.matrix, place))};
        }
    }
    return std::nullopt;
}

std::optional<Finding> find_bad_index(Context& context, const char* name, const IndexView& indices,
                                      int64_t count, int64_t extent, int base) {
    SparseView list = SparseView::coo(extent, extent, count, indices, indices);
    list.base = base;
    const Place place =
        run_step(context, {Step::ranges, list, false, {}, take_numbers(context, 1)}, Step::ranges);
    if (place.fault == Fault::none) {
        return std::nullopt;
    }
    return Finding{place.fault,
                   concatenate("in ", name, ", the ",
                               out_of_range(context, indices, place.position, extent, base))};
}

}  // namespace rukh
