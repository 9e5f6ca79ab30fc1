#include "backends/cpu/cblas.hpp"

#include <cstring>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "core/host_stream.hpp"
#include "core/process/fork.hpp"
#include "core/process/shared_library.hpp"
#include "kernels/common/access.hpp"
#include "kernels/cpu/base/epilogue.hpp"
#include "kernels/cpu/base/parallel.hpp"

namespace rukh::cpu {
namespace {

/// CBLAS numbers its operations as rocsparse_operation does.
constexpr int kColumnMajor = 102;

/// The routines for one type. Real scalars go by value, and complex ones by pointer.
template <class Factor>
struct TypedRoutines {
    using Gemm = void(int order, int op_a, int op_b, int m, int n, int k, Factor alpha,
                      const void* a, int lda, const void* b, int ldb, Factor beta, void* c,
                      int ldc);
    using Gemv = void(int order, int op, int rows, int cols, Factor alpha, const void* a, int lda,
                      const void* x, int x_step, Factor beta, void* y, int y_step);

    TypedRoutines(const SharedLibrary& library, const std::string& prefix)
        : gemm(library.require<Gemm>((prefix + "gemm").c_str())),
          gemv(library.require<Gemv>((prefix + "gemv").c_str())) {}

    Gemm* gemm;
    Gemv* gemv;
};

struct Routines {
    explicit Routines(const SharedLibrary& library)
        : f32(library, "cblas_s"),
          f64(library, "cblas_d"),
          c32(library, "cblas_c"),
          c64(library, "cblas_z") {
        constexpr int kOpenMpBuild = 2;
        auto* threading = library.find<int()>("openblas_get_parallel");
        follows_openmp = threading != nullptr && threading() == kOpenMpBuild;
    }

    TypedRoutines<float> f32;
    TypedRoutines<double> f64;
    TypedRoutines<const void*> c32;
    TypedRoutines<const void*> c64;
    /// Known to use our threads, and only one of them inside a team.
    bool follows_openmp = false;
};

/// How many of these threads OpenMP is sure to grant. OpenBLAS's threads wait for each other, so it
/// hangs in a smaller team than it has asked for.
int granted_threads(int wanted) {
    const bool may_start_team = omp_in_parallel() == 0 && omp_get_max_active_levels() > 0;
    return may_start_team ? std::min(wanted, omp_get_thread_limit()) : 1;
}

/// Fixes the size of the teams that the calling thread starts, for a scope.
class TeamSize {
public:
    explicit TeamSize(int threads) {
        omp_set_num_threads(threads);
        // Never inside a team: LLVM's runtime aborts if its members disagree on this.
        if (threads > 1) {
            omp_set_dynamic(0);
        }
    }

    TeamSize(const TeamSize&) = delete;

    ~TeamSize() {
        omp_set_num_threads(threads_before_);
        omp_set_dynamic(dynamic_before_);
    }

private:
    int threads_before_ = omp_get_max_threads();
    int dynamic_before_ = omp_get_dynamic();
};

/// Puts the threads that the BLAS will use in the caller's floating-point mode, for a scope.
class TeamFloatMode {
public:
    explicit TeamFloatMode(int threads) : threads_(threads) {
        if (threads == 1) {
            return;
        }
        const femode_t callers = float_mode();
#pragma omp parallel num_threads(threads)
        {
            const femode_t before = float_mode();
            fesetmode(&callers);
            // A mode may hold the thread's exception flags too, so it is compared with its own.
            const femode_t after = float_mode();
            if (std::memcmp(&before, &after, sizeof before) != 0) {
                own_mode_ = before;
                any_differs_ = true;
            }
        }
    }

    TeamFloatMode(const TeamFloatMode&) = delete;

    ~TeamFloatMode() {
        if (!any_differs_) {
            return;
        }
#pragma omp parallel num_threads(threads_)
        if (const auto mode = std::exchange(own_mode_, std::nullopt)) {
            fesetmode(&*mode);
        }
    }

private:
    static inline thread_local std::optional<femode_t> own_mode_;
    int threads_;
    std::atomic<bool> any_differs_ = false;
};

/// A gemm packs its matrices, which takes longer than a whole product with a vector.
template <class Factor>
void call_blas(const TypedRoutines<Factor>& blas, const GemmProblem& problem, int64_t batch,
               Factor alpha, Factor beta) {
    constexpr auto kNone = rocsparse_operation_none;
    constexpr auto kConjugate = rocsparse_operation_conjugate_transpose;
    const auto matrix = [&](const GemmOperand& operand) {
        return pointer<char>(operand.data) +
               batch * operand.batch_stride * describe(problem.type).size;
    };
    const GemmOperand& a = problem.a;
    const GemmOperand& b = problem.b;
    const GemmOperand& c = problem.c;
    const auto [m, n, k] = std::array{problem.m, problem.n, problem.k};
    if (m == 1 && a.op != kConjugate && b.op != kConjugate) {
        const bool is_untransposed = b.op == kNone;
        blas.gemv(kColumnMajor, is_untransposed ? rocsparse_operation_transpose : kNone,
                  is_untransposed ? k : n, is_untransposed ? n : k, alpha, matrix(b), b.ld,
                  matrix(a), a.op == kNone ? a.ld : 1, beta, matrix(c), c.ld);
    } else if (n == 1 && b.op != kConjugate) {
        const bool is_untransposed = a.op == kNone;
        blas.gemv(kColumnMajor, a.op, is_untransposed ? m : k, is_untransposed ? k : m, alpha,
                  matrix(a), a.ld, matrix(b), b.op == kNone ? 1 : b.ld, beta, matrix(c), 1);
    } else {
        blas.gemm(kColumnMajor, a.op, b.op, m, n, k, alpha, matrix(a), a.ld, matrix(b), b.ld, beta,
                  matrix(c), c.ld);
    }
}

void multiply_batch(const Routines& blas, const GemmProblem& problem, int64_t batch) {
    visit_float(problem.type, [&]<class T>() {
        const auto alpha = read<AccumulatorOf<T>>(problem.alpha);
        const auto beta = read<AccumulatorOf<T>>(problem.beta);
        if constexpr (is_complex<T>) {
            call_blas<const void*>(sizeof(T) == 8 ? blas.c32 : blas.c64, problem, batch, &alpha,
                                   &beta);
        } else if constexpr (sizeof(T) == 8) {
            call_blas(blas.f64, problem, batch, alpha, beta);
        } else {
            call_blas(blas.f32, problem, batch, alpha, beta);
        }
    });
}

void multiply_all(const Routines& blas, const Queue& queue, const GemmProblem& problem) {
    // Some BLAS read the inputs even so.
    if (real_value(problem.alpha) == 0) {
        const GemmOperand& c = problem.c;
        return scale(queue,
                     {c.data, problem.type, false, problem.m, problem.n, 1, c.ld, problem.batches,
                      c.batch_stride},
                     problem.beta);
    }
    // A BLAS's multiply-add is much cheaper than a sparse one, unless each element is used once.
    const double cost = problem.m == 1 || problem.n == 1 ? 1 : 1.0 / 8;
    const double work = cost * problem.m * problem.n * problem.k;
    const int threads = granted_threads(threads_for(queue, work * problem.batches));
    const bool shares_batches = blas.follows_openmp && problem.batches > 1 &&
                                (threads_for(queue, work / 8) == 1 ||
                                 problem.batches >= 8 * threads || problem.batches % threads == 0);
    // The BLAS has locks of its own.
    const ForkDelay delay;
    // One product at a time may use the BLAS's threads. Two would fight for the cores, and for a
    // thread count that the BLAS keeps for the whole process.
    static std::mutex blas_threads;
    std::unique_lock lock(blas_threads, std::defer_lock);
    const bool stays_on_one_thread = shares_batches || (blas.follows_openmp && threads == 1);
    if (!stays_on_one_thread && threads_for(queue, work) > 1) {
        lock.lock();
    }
    const TeamSize team(shares_batches ? 1 : threads);
    const TeamFloatMode mode(blas.follows_openmp && !shares_batches ? threads : 1);
    const int64_t each = std::clamp<double>((1 << 14) / work, 1, 64);
    for_each_task(shares_batches ? threads : 1, divide_up(problem.batches, each), [&](int64_t i) {
        for (int64_t batch = i * each; batch < std::min(i * each + each, problem.batches);
             ++batch) {
            multiply_batch(blas, problem, batch);
        }
    });
}

class Cblas final : public Blas {
public:
    bool takes_16_bits() const override {
        return false;
    }

    void multiply(const Queue& queue, const GemmProblem& problem, Address /*workspace*/) override {
        enqueue(queue.stream,
                [blas = routines_, queue, problem] { multiply_all(blas, queue, problem); });
    }

private:
    Routines routines_{SharedLibrary("RUKH_BLAS", RUKH_BLAS)};
};

}  // namespace

std::unique_ptr<Blas> open_cblas() {
    auto blas = std::make_unique<Cblas>();
    // Before a fork, OpenBLAS gives up buffers that a running product still uses.
    static constinit std::atomic<bool> was_loaded = false;
    if (!was_loaded.exchange(true)) {
        watch_forks();
    }
    return blas;
}

}  // namespace rukh::cpu
