// Random sequences of calls that the headers allow, on a few descriptors, two handles and one
// buffer. A test's number is its seed. RUKH_SEQUENCES sets how many there are.
#include <array>
#include <sstream>

#include "common/solve/solve_cases.hpp"
#include "matrices/generators.hpp"
#include "tests/graph/graph_support.hpp"
#include "tests/stress/shared_matrix.hpp"
#include "tests/support/watched_allocator.hpp"

namespace rukh::client {
namespace {

/// A side of whole blocks. Only the CPU has schedules, which need the long ones.
int64_t draw_side(Random& random) {
    return 6 * (on_simt() ? random.between(1, 3) : random.pick<int64_t>({1, 4, 8, 8, 24, 25}));
}

/// Neighbouring rows share most of their columns, and some repeat one.
Matrix banded_matrix(Random& random, int64_t rows, int64_t cols) {
    std::vector<std::vector<int64_t>> columns(rows);
    for (int64_t row = 0; row < rows; ++row) {
        for (int64_t e = 0; e < std::min<int64_t>(cols / 2, 18); ++e) {
            const int64_t usual = (row / 4 * 4 + e) % cols;
            columns[row].push_back(random.one_in(12) ? random.between(0, cols - 1) : usual);
        }
        std::ranges::sort(columns[row]);
    }
    Matrix matrix = matrix_of(cols, columns);
    for (Number& value : matrix.values) {
        value = {random.between(1, 16) / 8.0, random.between(-16, 16) / 8.0};
    }
    return matrix;
}

Matrix draw_matrix(Random& random, int64_t rows, int64_t cols) {
    const int64_t dense = rows * cols / 11;
    const int64_t nnz = random.pick<int64_t>({0, 3, rows, 2 * rows, dense, dense, dense});
    const Matrix matrix = random.one_in(3) ? banded_matrix(random, rows, cols)
                                           : random_matrix(rows, cols, nnz, random.between(1, 999));
    return rows == cols ? with_dominant_diagonal(matrix) : matrix;
}

SharedMatrix draw_shared_matrix(Random& random) {
    SparseLayout layout{.type = random.pick<rocsparse_datatype>(
                            {kF32, kF32, kF32, kF64, kF64, kF64, kC32, kC64, kF16}),
                        .format = random.pick(kFormats)};
    randomise(layout, random);
    layout.block_dim = random.between(1, 3);
    layout.expected_calls = random.one_in(2) ? 1 : INT64_MAX;
    layout.is_pattern = std::ranges::count(kGraphFormats, layout.format) > 0 && random.one_in(4);
    layout.batches = layout.is_pattern ? 1 : layout.batches;
    const int64_t rows = draw_side(random);
    const int64_t cols = random.one_in(3) ? draw_side(random) : rows;
    if (layout.format == rocsparse_format_sell) {
        // With these sizes, the arrays keep their length when an edit in place reverses the rows.
        layout.slice_size = random.one_in(2) ? 1 : rows;
    }
    const bool has_ids = layout.is_pattern && !random.one_in(3);
    return {draw_matrix(random, rows, cols), layout, has_ids};
}

/// Those with the most plans come most often.
const Operation* draw_operation(Random& random) {
    if (random.one_in(3)) {
        return &operation_named(random.pick<const char*>({"spmm", "spsv", "spsm"}));
    }
    return random.pick(sharing_operations());
}

Recipe draw_recipe(Random& random, const Operation* operation) {
    const std::vector widths =
        on_simt() ? Integers{1, 2, 5} : Integers{1, 1, 3, 16, 33, 33, 70, 130};
    const auto type = static_cast<rocsparse_matrix_type>(random.between(0, 3));
    return {.operation = operation,
            .op = random.pick<rocsparse_operation>({kNone, kNone, kTranspose, kConjugate}),
            .width = random.pick(widths),
            .seed = static_cast<uint64_t>(random.between(0, 999999)),
            .attributes = {type, static_cast<rocsparse_fill_mode>(random.between(0, 1)),
                           static_cast<rocsparse_diag_type>(random.between(0, 1))}};
}

/// A problem, and what its caller remembers of the stages that it has been through.
struct Progress {
    Recipe recipe;
    std::optional<size_t> buffer_size{};
    bool is_preprocessed = false;
};

/// A matrix of the pool, and the problems on it.
struct Subject {
    explicit Subject(Random& random) : shared(draw_shared_matrix(random)) {
        while (problems.size() < 6) {
            // Problems of one operation are the likeliest to take each other's plans.
            const bool repeats = !problems.empty() && random.one_in(2);
            const Recipe recipe = draw_recipe(
                random, repeats ? problems.back().recipe.operation : draw_operation(random));
            if (recipe.suits(shared)) {
                problems.push_back({recipe});
            }
        }
    }

    void forget_plans() {
        for (Progress& problem : problems) {
            problem.is_preprocessed = false;
        }
    }

    void forget_plans_and_sizes() {
        for (Progress& problem : problems) {
            problem = {problem.recipe};
        }
    }

    SharedMatrix shared;
    std::vector<Progress> problems;
    bool is_trusted = shared.operand.layout.expected_calls > 1;
    size_t largest_buffer = 0;  ///< Of all that were asked for on the descriptor.
};

/// A handle with settings of its own, whose plans outlive it and its stream.
struct Context {
    Context(Random& random, WatchedAllocator& allocator) {
        check(rocsparse_set_stream(handle, stream.get()));
        randomise(handle, random);
        if (!random.one_in(4)) {
            allocator.serve(handle);
        }
    }

    Stream stream = hip_serves_backend() ? make_stream(hipStreamNonBlocking) : Stream();
    Handle handle;
};

/// The one buffer of all problems. It holds rubbish, or what the latest problem left there.
class SharedBuffer {
public:
    /// Gives `size` bytes that are followed by a guard.
    void* lend(size_t size, bool scribbles) {
        if (size + guard_.size() > capacity_) {
            capacity_ = size + guard_.size();
            memory_ = Buffer(capacity_);
            scribbles = true;
        }
        if (scribbles) {
            memory_.upload(Bytes(size, std::byte{0x7f}));
        }
        memory_.upload(guard_, size);
        size_ = size;
        return memory_.data();
    }

    bool is_guard_intact() const {
        return std::equal(guard_.begin(), guard_.end(), memory_.download().begin() + size_);
    }

private:
    const Bytes guard_ = Bytes(512, std::byte{0x5a});
    Buffer memory_;
    size_t capacity_ = 0;
    size_t size_ = 0;
};

/// Each step throws at what is wrong.
class Sequence {
public:
    explicit Sequence(uint64_t seed) : random_(seed) {
        for (size_t i = 0; i < contexts_.size(); ++i) {
            contexts_[i].emplace(random_, allocators_[i]);
            replace_subject(i);
        }
    }

    void take_step() {
        const size_t number = random_.between(0, subjects_.size() - 1);
        Subject& subject = *subjects_[number];
        if (random_.one_in(80)) {
            replace_subject(number);
        } else if (random_.one_in(25)) {
            replace_context();
        } else if (random_.one_in(5)) {
            log_ << "\nmatrix " << number << ": ";
            change(subject);
        } else {
            Progress& problem = subject.problems[random_.between(0, subject.problems.size() - 1)];
            if (problem.recipe.suits(subject.shared)) {
                log_ << "\nmatrix " << number << ", " << problem.recipe << ':';
                advance(subject, problem);
            }
        }
    }

    /// Destroys handles and matrices in any order, and gives the blocks that are left.
    int end() {
        for (int draw = 0; draw < 3; ++draw) {
            const size_t number = random_.between(0, 1);
            if (random_.one_in(2)) {
                contexts_[number].reset();
            } else {
                subjects_[number].reset();
            }
        }
        for (std::optional<Subject>& subject : subjects_) {
            subject.reset();
        }
        return allocators_[0].live + allocators_[1].live;
    }

    std::string steps() const {
        return log_.str();
    }

private:
    void replace_subject(size_t number) {
        const SharedMatrix& shared = subjects_[number].emplace(random_).shared;
        log_ << "\nmatrix " << number << " is new: type " << shared.operand.layout.type
             << ", batches " << shared.stored_batches() << ", expected calls "
             << shared.operand.layout.expected_calls;
        print_graph(log_, shared.operand, shared.ids.has_value());
    }

    void replace_context() {
        const size_t number = random_.between(0, contexts_.size() - 1);
        log_ << "\nhandle " << number << " is new";
        contexts_[number].emplace(random_, allocators_[random_.between(0, 1)]);
    }

    rocsparse_handle any_handle() {
        const size_t number = random_.between(0, contexts_.size() - 1);
        log_ << " on handle " << number;
        return contexts_[number]->handle;
    }

    void change(Subject& subject) {
        SharedMatrix& shared = subject.shared;
        const int64_t choice = random_.between(-2, 6);
        if (choice < 0 && shared.can_be_sorted()) {
            log_ << "sorted in place";
            shared.sort_in_place(any_handle());
            preprocess_again(subject);
        } else if (choice <= 0) {
            log_ << "indices edited in place";
            shared.edit_in_place();
            preprocess_again(subject);
        } else if (choice == 1) {
            log_ << "new pointers";
            move_to(subject, reversed_pattern(shared.matrix));
        } else if (choice == 2) {
            log_ << "new pointers and nnz";
            move_to(subject, draw_matrix(random_, shared.matrix.rows, shared.matrix.cols));
            subject.forget_plans_and_sizes();
        } else if (choice == 3) {
            const int64_t calls = random_.pick<int64_t>({1, 3000, INT64_MAX, INT64_MAX});
            log_ << "expected calls " << calls;
            check(rukh_spmat_set_expected_calls(shared.descr(), calls));
            subject.is_trusted = true;
        } else if (choice <= 5 && shared.stored_batches() > 1) {
            shared.use_batches(random_.between(1, shared.stored_batches()));
            log_ << "batches " << shared.operand.layout.batches;
            subject.forget_plans_and_sizes();
        } else if (choice <= 5 && shared.can_be_overwritten()) {
            log_ << "written by a conversion";
            shared.overwrite_by_conversion(any_handle());
            subject.forget_plans();
        } else {
            log_ << "new values";
            shared.negate_values(random_.one_in(2));
        }
    }

    static void move_to(Subject& subject, Matrix next) {
        subject.forget_plans();
        if (!subject.shared.move_to(std::move(next))) {
            subject.forget_plans_and_sizes();
            subject.largest_buffer = 0;
            subject.is_trusted = subject.shared.operand.layout.expected_calls > 1;
        }
    }

    /// At the first level of trust, the plans are left to find out for themselves.
    void preprocess_again(Subject& subject) {
        for (Progress& problem : subject.problems) {
            if (problem.is_preprocessed && subject.is_trusted) {
                log_ << "\n    " << problem.recipe << ':';
                run(rukh_stage_preprocess, subject, problem);
            }
        }
    }

    /// Runs some of the stages, and always those that the next one needs.
    void advance(Subject& subject, Progress& problem) {
        const Recipe& recipe = problem.recipe;
        const bool needs_query = !problem.buffer_size && !recipe.operation->has(kOptionalBuffer);
        if (needs_query || random_.one_in(4)) {
            run(rukh_stage_buffer_size, subject, problem);
        }
        const bool needs_plan = !problem.is_preprocessed && recipe.operation->has(kNeedsPreprocess);
        if (needs_plan || random_.one_in(3)) {
            run(rukh_stage_preprocess, subject, problem);
        }
        if (!random_.one_in(5)) {
            run(rukh_stage_compute, subject, problem);
        }
    }

    void run(rukh_stage stage, Subject& subject, Progress& progress) {
        constexpr std::array kNames{" query", " preprocess", " compute"};
        log_ << kNames.at(stage - rukh_stage_buffer_size);
        const auto problem = progress.recipe.make(any_handle(), subject.shared);
        set_attributes(subject.shared.descr(), progress.recipe.attributes);
        if (stage == rukh_stage_buffer_size) {
            progress.buffer_size = problem->buffer_size();
            subject.largest_buffer = std::max(subject.largest_buffer, *progress.buffer_size);
            return;
        }
        // Without a query of its own, it may be taken for another problem of the same size.
        const size_t size = progress.buffer_size.value_or(subject.largest_buffer);
        void* scratch = buffer_.lend(size, random_.one_in(2));
        if (progress.recipe.operation->has(kOptionalBuffer) && random_.one_in(4)) {
            log_ << " without a buffer";
            scratch = nullptr;
        }
        problem->restore();
        check(problem->call(stage, nullptr, scratch));
        synchronize(problem->handle);
        if (!buffer_.is_guard_intact()) {
            throw std::runtime_error("the buffer was written beyond its size");
        }
        if (stage == rukh_stage_preprocess) {
            progress.is_preprocessed = true;
            subject.is_trusted = subject.is_trusted || progress.recipe.operation->has(kTrustsPlan);
        } else if (const Error error = problem->find_error()) {
            throw std::runtime_error(*error);
        }
    }

    Random random_;
    std::ostringstream log_;
    std::array<WatchedAllocator, 2> allocators_;
    std::array<std::optional<Context>, 2> contexts_;
    std::array<std::optional<Subject>, 2> subjects_;
    SharedBuffer buffer_;
};

int sequence_count() {
    const char* wanted = std::getenv("RUKH_SEQUENCES");
    if (wanted != nullptr) {
        return std::stoi(wanted);
    }
    return on_simt() ? 4 : 48;
}

using Sequences = testing::TestWithParam<int>;
INSTANTIATE_TEST_SUITE_P(Seed, Sequences, testing::Range(0, sequence_count()));

TEST_P(Sequences, AgreeWithTheReference) {
    Sequence sequence(GetParam());
    try {
        for (int step = 0; step < 60; ++step) {
            sequence.take_step();
        }
    } catch (const std::exception& error) {
        FAIL() << "seed " << GetParam() << ':' << sequence.steps() << '\n' << error.what();
    }
    EXPECT_EQ(sequence.end(), 0) << "blocks were never released:" << sequence.steps();
}

// The typed routines keep their plans in an info, which a copy shares.
TEST(Analyses, OutliveTheirHandleAndTheirInfo) {
    const Matrix matrix = with_dominant_diagonal(random_matrix(20, 20, 90, 1));
    for (const SolveCall call : {SolveCall::csrsv, SolveCall::csrsm}) {
        WatchedAllocator allocator;
        const Handle second;
        SolveCase solve(second, matrix, {.call = call, .op_a = kTranspose, .n = 3});
        {
            const Handle first;
            allocator.serve(first);
            solve.handle = first;
            prepare(solve);
        }
        solve.handle = second;
        MatInfo copy = make_mat_info();
        check(rocsparse_copy_mat_info(copy.get(), solve.info.get()));
        solve.info = std::move(copy);
        EXPECT_GT(allocator.live, 0);
        recompute(solve);
        EXPECT_EQ(solve.find_error(), std::nullopt);
    }
}

}  // namespace
}  // namespace rukh::client
