// Coordinate descent: each setting in turn takes its fastest value, given the others.
#include "benchmarks/tune/tune.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "benchmarks/event_timing.hpp"
#include "benchmarks/output_file.hpp"
#include "benchmarks/platform.hpp"
#include "benchmarks/run.hpp"
#include "benchmarks/tune/cases.hpp"
#include "benchmarks/tune/table.hpp"
#include "common/spgemm/spgemm_cases.hpp"

namespace rukh::bench {
namespace {

/// No case starts after this, so that a slow card too is done in five minutes.
constexpr std::chrono::seconds kLastStart{255};
/// The reference takes seconds at the timed size, so each value is checked at this one. Only a run
/// that is ahead of its schedule checks the fastest at the timed size too.
constexpr int64_t kCheckedRows = 1000;
/// A smaller gain may be noise, and leaves the value that was there.
constexpr double kMinSpeedup = 1.02;

class ProgressBar {
public:
    explicit ProgressBar(size_t total) : total_(total) {}

    /// Redraws a terminal's last line. A log gets only the lines that finish() prints.
    void show(std::string_view doing) const {
        if (is_terminal_) {
            fmt::print("\r\033[K{} {}", bar(), doing);
            std::fflush(stdout);
        }
    }

    void finish(std::string_view result) {
        ++done_;
        fmt::print("{}{} {}\n", is_terminal_ ? "\r\033[K" : "", bar(), result);
        std::fflush(stdout);
    }

private:
    std::string bar() const {
        constexpr size_t kWidth = 16;
        const std::string filled(kWidth * done_ / total_, '#');
        return fmt::format("[{:.<{}}] {}/{}", filled, kWidth, done_, total_);
    }

    size_t total_;
    size_t done_ = 0;
    bool is_terminal_ = isatty(STDOUT_FILENO) != 0;
};

std::string text_of(const Choices& choices) {
    Words words;
    for (const auto& [setting, value] : choices) {
        words.push_back(fmt::format("{}={}", setting, value));
    }
    return fmt::to_string(fmt::join(words, " "));
}

Choices defaults_of(const Tunables& tunables, const TuningCase& tuning_case) {
    Choices defaults;
    for (const auto& [setting, values] : tunables.settings) {
        if (tuning_case.times(setting)) {
            defaults[setting] = values[0];
        }
    }
    return defaults;
}

/// One case at one size, which runs under whatever table the handle has.
class Trial {
public:
    Trial(rocsparse_handle handle, const TuningCase& tuning_case, int64_t rows)
        : workload_(build_workload(handle, tuning_case.options(rows))) {
        if (counted() == nullptr) {
            workload_.problem->allocate_buffer();
        }
    }

    std::optional<std::string> find_error() const {
        prepare();
        workload_.problem->compute();
        return workload_.problem->find_error();
    }

    double usec() const {
        prepare();
        const Call compute = [&] {
            workload_.problem->compute();
        };
        const hipStream_t stream = client::stream_of(workload_.problem->handle);
        const Times times = time_in_turns(stream, {compute}, true)[0];
        return times.replayed.value_or(times.called);
    }

private:
    const client::CountedCase* counted() const {
        return dynamic_cast<const client::CountedCase*>(workload_.problem.get());
    }

    /// A plan may depend on the settings.
    void prepare() const {
        client::synchronize(workload_.problem->handle);
        workload_.problem->restore();
        if (counted() != nullptr) {
            counted()->count();
        } else {
            workload_.problem->preprocess();
        }
    }

    client::Workload workload_;
};

class Tuner {
public:
    Tuner(rocsparse_handle handle, const Tunables& tunables, size_t cases)
        : handle_(handle), tunables_(tunables), progress_(cases) {}

    Choices fastest(const TuningCase& tuning_case, int64_t rows, bool has_time) {
        const std::string label =
            fmt::format("{} {}", tuning_case.operation, tuning_case.problem_class);
        progress_.show(label);
        const Trial small(handle_, tuning_case, std::min(rows, kCheckedRows));
        const Trial large(handle_, tuning_case, rows);
        const auto usec_of = [&](const Choices& choices) {
            progress_.show(fmt::format("{}: {}", label, text_of(choices)));
            verify(small, choices, label);
            return large.usec();
        };
        const Choices defaults = defaults_of(tunables_, tuning_case);
        double default_usec = usec_of(defaults);
        Choices best = defaults;
        double best_usec = default_usec;
        for (const auto& [setting, usual] : defaults) {
            for (const int value : std::span(tunables_.settings.at(setting)).subspan(1)) {
                Choices candidate = best;
                candidate[setting] = value;
                const double usec = usec_of(candidate);
                if (usec * kMinSpeedup < best_usec) {
                    // The card may have been cold or busy, so the loser gets a second chance.
                    best_usec = std::min(best_usec, usec_of(best));
                    default_usec = best == defaults ? best_usec : default_usec;
                }
                if (usec * kMinSpeedup < best_usec) {
                    best = candidate;
                    best_usec = usec;
                }
            }
        }
        if (has_time && best != defaults && rows > kCheckedRows) {
            verify(large, best, label);
        }
        progress_.finish(fmt::format("{}: {:.1f} usec, from {:.1f}, with {}", label, best_usec,
                                     default_usec, text_of(best)));
        return best;
    }

private:
    /// It leaves the choices in force.
    void verify(const Trial& trial, const Choices& choices, std::string_view label) const {
        apply_choices(handle_, tunables_.architecture, choices);
        if (const auto error = trial.find_error()) {
            throw std::runtime_error(
                fmt::format("wrong result from {} with {}: {}", label, text_of(choices), *error));
        }
    }

    rocsparse_handle handle_;
    const Tunables& tunables_;
    ProgressBar progress_;
};

std::vector<TuningCase> cases_for(const Options& options) {
    std::vector<TuningCase> cases;
    std::set<std::string_view> operations;
    for (const TuningCase& one : tuning_cases()) {
        operations.insert(one.operation);
        if (!options.has_function || options.function == one.operation) {
            cases.push_back(one);
        }
    }
    if (cases.empty()) {
        throw std::invalid_argument(fmt::format("with --tune, -f is one of {}, not '{}'",
                                                fmt::join(operations, ", "), options.function));
    }
    return cases;
}

}  // namespace

void tune(const Options& options) {
    const auto start = std::chrono::steady_clock::now();
    const std::string& file = options.tuning_file.value();
    require_writable(file);
    // The variable may already name the table that is to be written.
    const client::ScopedVariable no_table("RUKH_TUNING", "");
    const Target target(options);
    const client::Handle& handle = target.handle();
    if (handle.backend() == rukh_backend_cpu) {
        throw std::invalid_argument("--tune needs a GPU back end, not cpu");
    }
    require_table_or_nothing(handle, file);
    const Tunables tunables(handle);
    const std::vector<TuningCase> cases = cases_for(options);
    fmt::print("{}\n", describe_platform(handle).banner);
    const client::Stream stream = client::make_stream();
    client::check(rocsparse_set_stream(handle, stream.get()));

    Tuner tuner(handle, tunables, cases.size());
    for (int64_t i = 0; i < std::ssize(cases); ++i) {
        const TuningCase& one = cases[i];
        const auto elapsed = std::chrono::steady_clock::now() - start;
        const bool has_time = elapsed < kLastStart * (i + 1) / std::ssize(cases);
        if (elapsed > kLastStart) {
            fmt::print("No time was left for {0} {1}; add it with -f {0}\n", one.operation,
                       one.problem_class);
            continue;
        }
        const int64_t rows =
            options.has_rows ? options.m : one.rows_each * device_properties().multiProcessorCount;
        // Each case is saved at once, so that an interrupted run keeps what it has measured.
        save_choices(file, tunables.architecture, std::string(one.problem_class),
                     tuner.fastest(one, rows, has_time));
    }
    fmt::print("Wrote the table for {} to {}. To use it, set RUKH_TUNING to its path.\n",
               tunables.architecture, file);
}

}  // namespace rukh::bench
