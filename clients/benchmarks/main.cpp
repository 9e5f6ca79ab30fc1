#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "benchmarks/output_file.hpp"
#include "benchmarks/run.hpp"
#include "benchmarks/sweep_json.hpp"
#include "benchmarks/tune/tune.hpp"

namespace rukh::bench {
namespace {

void print_error(std::string message) {
    const auto is_control = [](unsigned char c) {
        return std::iscntrl(c) != 0;
    };
    std::replace_if(message.begin(), message.end(), is_control, '?');
    std::fflush(stdout);
    std::fprintf(stderr, "rocsparse-bench: %s\n", message.c_str());
}

CaseRuns parse_case(const Words& arguments, RepeatedFlag repeated) {
    const Options options = parse_options(arguments, repeated);
    if (!options.tuning_file) {
        require_operation(options);
    }
    return {arguments, options, {}};
}

/// Adds one run to the case. False if its result is wrong.
bool run_once(CaseRuns& one_case, bool prints_table) {
    const Options& options = one_case.options;
    const Target target(options);
    const Result result = run_operation(target.handle(), options);
    if (prints_table) {
        print_table(result, options);
    }
    if (options.counters_file) {
        print_traffic(result.traffic);
        std::fflush(stdout);  // The file may be the same terminal or pipe.
        write_whole_file(*options.counters_file, traffic_json(result.traffic));
    }
    for (const auto& error : {result.error, result.disagreement}) {
        if (error) {
            print_error(
                fmt::format("wrong result from {}: {}", command_line(one_case.arguments), *error));
        }
    }
    one_case.runs.push_back(result);
    return !result.is_wrong();
}

bool run_single(const Words& arguments) {
    CaseRuns only_case = parse_case(arguments, RepeatedFlag::last_counts);
    if (only_case.options.tuning_file) {
        tune(only_case.options);
        return true;
    }
    if (const auto& file = only_case.options.counters_file) {
        require_writable(*file);
    }
    fmt::print("{}\n", describe_platform(Target(only_case.options).handle()).banner);
    return run_once(only_case, true);
}

bool run_sweep(const Words& arguments, const Sweep& sweep) {
    // A mistake in the last case or the output's name should not show only after hours.
    std::vector<CaseRuns> cases;
    cases.reserve(sweep.cases.size());
    for (const Words& case_arguments : sweep.cases) {
        cases.push_back(parse_case(case_arguments, RepeatedFlag::refused));
        if (cases.back().options.counters_file || cases.back().options.tuning_file) {
            throw std::invalid_argument("--counters and --tune take one case, not a sweep");
        }
    }
    require_writable(sweep.output);

    // While one handle lives, the cases' own handles add to its trace file and do not restart it.
    const Target first_target(cases[0].options);
    const Platform platform = describe_platform(first_target.handle());
    fmt::print("{}\n", platform.banner);
    bool all_right = true;
    for (size_t i = 0; i < cases.size(); ++i) {
        fmt::print("[{}/{}] {}\n", i + 1, cases.size(), command_line(cases[i].arguments));
        std::fflush(stdout);
        for (int repeat = 0; repeat < sweep.repeats; ++repeat) {
            all_right = run_once(cases[i], sweep.prints_tables) && all_right;
        }
    }
    write_whole_file(sweep.output, sweep_json(arguments, sweep, platform, cases));
    fmt::print("Wrote {}\n", sweep.output);
    return all_right;
}

bool run(const Words& arguments) {
    const auto asks_for_help = [](const std::string& word) {
        return word == "-h" || word == "--help";
    };
    if (std::any_of(arguments.begin(), arguments.end(), asks_for_help)) {
        fmt::print("{}", help_text());
        return true;
    }
    const std::optional<Sweep> sweep = parse_sweep(arguments);
    return sweep ? run_sweep(arguments, *sweep) : run_single(arguments);
}

}  // namespace
}  // namespace rukh::bench

int main(int argc, char** argv) {
    try {
        const bool all_right = rukh::bench::run({argv + 1, argv + argc});
        if (std::fflush(stdout) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot write the output");
        }
        return all_right ? EXIT_SUCCESS : EXIT_FAILURE;
    } catch (const std::bad_alloc&) {
        rukh::bench::print_error("out of memory; try a smaller matrix or width");
    } catch (const std::exception& error) {
        rukh::bench::print_error(error.what());
    }
    return EXIT_FAILURE;
}
