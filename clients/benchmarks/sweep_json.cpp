#include "benchmarks/sweep_json.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <nlohmann/json.hpp>
#include <random>

namespace rukh::bench {
namespace {

using Json = nlohmann::ordered_json;

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// The median of a figure over the runs, and the ends of its 95% bootstrap interval.
Json median_and_interval(const std::vector<Result>& runs,
                         const std::function<double(const Result&)>& figure) {
    std::vector<double> values(runs.size());
    std::transform(runs.begin(), runs.end(), values.begin(), figure);

    constexpr size_t kResamples = 1000;
    constexpr size_t kTail = kResamples / 40;
    std::mt19937_64 random;
    std::uniform_int_distribution<size_t> any_run(0, runs.size() - 1);
    std::vector<double> resample(runs.size());
    std::vector<double> medians(kResamples);
    for (double& resample_median : medians) {
        std::generate(resample.begin(), resample.end(), [&] { return values[any_run(random)]; });
        resample_median = median(resample);
    }
    std::sort(medians.begin(), medians.end());
    return {fmt::to_string(median(values)), fmt::to_string(medians[kTail]),
            fmt::to_string(medians[kResamples - 1 - kTail])};
}

/// The run whose other columns stand for the case: a wrong one, else the one of median time.
Result typical_run(std::vector<Result> runs) {
    std::sort(runs.begin(), runs.end(),
              [](const Result& a, const Result& b) { return a.msec < b.msec; });
    const auto wrong = std::find_if(runs.begin(), runs.end(), std::mem_fn(&Result::is_wrong));
    return wrong != runs.end() ? *wrong : runs[runs.size() / 2];
}

Json case_json(const CaseRuns& one_case, bool keeps_raw_data) {
    Json timing = {{"time", median_and_interval(one_case.runs, &Result::msec)},
                   {"flops", median_and_interval(one_case.runs, &Result::gflops_per_second)},
                   {"bandwidth", median_and_interval(one_case.runs, &Result::gbytes_per_second)}};
    if (keeps_raw_data) {
        const RawColumns raw = raw_columns(typical_run(one_case.runs), one_case.options);
        timing["raw_legend"] = raw.legend;
        timing["raw_data"] = raw.data;
    }
    return {{"cmdline", command_line(one_case.arguments)}, {"timing", timing}};
}

std::string shell_word(const std::string& word) {
    const auto needs_no_quotes = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("+,-./:=@_").find(c) != std::string::npos;
    };
    if (!word.empty() && std::all_of(word.begin(), word.end(), needs_no_quotes)) {
        return word;
    }
    std::string quoted = "'";
    for (const char c : word) {
        quoted += c == '\'' ? R"('\'')" : std::string(1, c);
    }
    return quoted + "'";
}

}  // namespace

std::string sweep_json(const Words& arguments, const Sweep& sweep, const Platform& platform,
                       const std::vector<CaseRuns>& cases) {
    Json json;
    json["date"] = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
    json["rocSPARSE version"] = platform.version;
    json["cmdline"] = command_line(arguments);
    for (const auto& [key, value] : platform.device) {
        json["config gpu"][key] = value;
    }
    json["xargs"] = sweep.x_values;
    json["yargs"] = sweep.y_titles;
    for (const CaseRuns& one_case : cases) {
        json["results"].push_back(case_json(one_case, sweep.keeps_raw_data));
    }
    // A file's name need not be valid UTF-8.
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string command_line(const Words& arguments) {
    std::string line = "rocsparse-bench";
    for (const std::string& word : arguments) {
        line += " " + shell_word(word);
    }
    return line;
}

}  // namespace rukh::bench
