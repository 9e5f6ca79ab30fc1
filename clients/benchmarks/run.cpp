#include "benchmarks/run.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "benchmarks/peers/peer.hpp"
#include "benchmarks/timing.hpp"
#include "benchmarks/vendor/operations.hpp"
#include "common/registry/operation.hpp"

namespace rukh::bench {
namespace {

using client::StagedCase;

constexpr int kUpstreamBatches = 128;

struct Chosen {
    const client::Operation& operation;
    const client::Function& function;
};

Chosen function_named(const std::string& name) {
    for (const client::Operation& operation : client::operations()) {
        for (const client::Function& function : operation.functions) {
            if (function.name == name) {
                return {operation, function};
            }
        }
    }
    throw std::invalid_argument(fmt::format(
        "the function '{}' is not available; choose one with -f: {}", name, operation_names()));
}

/// Does what the options' caller does once, and returns the time of a preprocess.
double prepare(StagedCase& problem, const Options& options) {
    // A preprocess that plans for many calls takes as long as many.
    const bool has_hints = options.expected_calls > 1 || options.constant_values != 0;
    const int iterations = has_hints ? 1 : options.iterations;
    // A counted case comes with its buffer, and its count takes the place of a preprocess.
    if (const auto* counted = dynamic_cast<client::CountedCase*>(&problem)) {
        return msec_per_call(problem.handle, iterations, [&] { counted->count(); });
    }
    if (options.caller == Caller::no_buffer) {
        return 0;
    }
    problem.allocate_buffer();
    if (options.caller == Caller::per_call_unplanned) {
        return 0;
    }
    return msec_per_call(problem.handle, iterations, [&] { problem.preprocess(); });
}

rocsparse_status stop_reporting(rocsparse_handle handle) {
    return rukh_report_kernels(handle, nullptr, nullptr);
}

/// Does what the options' caller does for each call. The first one is never timed, so it also notes
/// which kernels its compute runs.
class Iteration {
public:
    Iteration(StagedCase& problem, Caller caller) : problem_(problem), caller_(caller) {}

    void operator()() {
        if (caller_ == Caller::per_call || caller_ == Caller::per_call_unplanned) {
            problem_.recreate_descriptors();
            problem_.buffer_size();
        }
        if (caller_ == Caller::per_call) {
            problem_.preprocess();
        }
        compute();
    }

    void compute() {
        if (!std::exchange(is_first_, false)) {
            return problem_.compute();
        }
        client::check(rukh_report_kernels(problem_.handle, note, &kernels));
        const client::Owned<rocsparse_handle, stop_reporting> reporting(problem_.handle);
        problem_.compute();
    }

    Words kernels;

private:
    static void note(const char* name, void* context) {
        auto& names = *static_cast<Words*>(context);
        if (std::ranges::find(names, name) == names.end()) {
            names.emplace_back(name);
        }
    }

    StagedCase& problem_;
    Caller caller_;
    bool is_first_ = true;
};

template <class... Cases>
void compare_with_vendor(StagedCase& problem, Result& result) {
    const auto compare = [&]([[maybe_unused]] auto* known) {
        if constexpr (kHasVendor) {
            if (known != nullptr) {
                vendor::compare(*known, result);
            }
        }
    };
    (compare(dynamic_cast<Cases*>(&problem)), ...);
}

Result measure(const client::Workload& workload, const Options& options) {
    StagedCase& problem = *workload.problem;
    Result result;
    result.problem = workload.columns;
    result.matrix_name = workload.matrix_name;
    result.flops = workload.flops;
    result.bytes = workload.bytes;
    result.preprocess_msec = prepare(problem, options);

    Iteration iteration(problem, options.caller);

    // With --counters, the one compute that is counted is also the one that is verified.
    if (options.counters_file) {
        result.msec = msec_of(problem.handle, [&] {
            result.traffic = count_traffic(problem.handle, [&] { iteration.compute(); });
        });
    } else if (options.verify != 0) {
        iteration();
    }
    if (options.verify != 0) {
        result.error = problem.find_error();
    }
    if (!options.counters_file) {
        const auto restore = [&] {
            problem.restore();
        };
        const auto call = std::ref(iteration);
        result.msec = workload.is_in_place
                          ? msec_in_place(problem.handle, options.iterations, restore, call)
                          : msec_per_call(problem.handle, options.iterations, call);
    }
    result.kernels = iteration.kernels;
    if (options.comparison == Comparison::peer) {
        compare_with_peer(problem, options, result);
    } else if (options.comparison == Comparison::vendor) {
        compare_with_vendor<client::SddmmCase, client::SpmmCase, client::SolveCase,
                            client::FactorCase, client::SpgemmCase>(problem, result);
    }
    return result;
}

}  // namespace

client::Workload build_workload(rocsparse_handle handle, Options options) {
    const auto [operation, function] = function_named(options.function);
    options.format = function.format.value_or(options.format);
    options.is_typed = options.caller == Caller::typed;
    if (options.function.ends_with("_batched")) {
        options.batch_count = options.batch_count.value_or(kUpstreamBatches);
    } else if (function.format) {
        options.batch_count_a = options.batch_count_b = options.batch_count_c = 1;
    }
    return operation.build(handle, options);
}

Result run_operation(rocsparse_handle handle, const Options& options) {
    return measure(build_workload(handle, options), options);
}

void require_operation(const Options& options) {
    const std::string& name = options.function;
    const auto [operation, function] = function_named(name);
    const bool has_peer = operation.has(client::kHasPeer);
    const bool has_vendor = operation.has(client::kHasVendorPeer);
    if ((options.comparison == Comparison::peer && !has_peer) ||
        (options.comparison == Comparison::vendor && !has_vendor)) {
        const char* own = has_peer ? "peer" : (has_vendor ? "vendor" : "none");
        throw std::invalid_argument(
            fmt::format("{} takes --compare {}, not {}", name, own, name_of(options.comparison)));
    }
    if (options.caller == Caller::typed) {
        if (!function.has_typed_routine) {
            throw std::invalid_argument(fmt::format("{} does not take --caller typed", name));
        }
        require_32_bit_indices(options);
    } else if (options.caller != Caller::keep && !operation.has(client::kAnyCaller)) {
        throw std::invalid_argument(
            fmt::format("{} takes --caller keep, not {}", name, name_of(options.caller)));
    }
}

std::string operation_names() {
    Words names;
    for (const client::Operation& operation : client::operations()) {
        for (const client::Function& function : operation.functions) {
            names.emplace_back(function.name);
        }
    }
    std::ranges::sort(names);
    return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace rukh::bench
