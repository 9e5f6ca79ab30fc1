#include "benchmarks/options.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <limits>
#include <set>
#include <sstream>

#include "benchmarks/parse_number.hpp"
#include "benchmarks/run.hpp"

namespace rukh::bench {
namespace {

constexpr const char* kHelpFooter = R"(Sweeps:
  --bench-x FLAG V1 V2 ...    Sweep with FLAG as the x axis; other flags may then list values too
  --bench-o FILE              The JSON file to write (default a.json)
  --bench-n R                 Repeat each case R times (default 1)
  --bench-std                 Also print each case's table
  --bench-no-rawdata          Leave raw_legend and raw_data out of the JSON

Upstream's flags for other functions are accepted and have no effect.

Examples:
  Verify and time SDDMM in CSR on a generated graph, with row-major A and B^T:
    rocsparse-bench -f sddmm --power-law 16 -m 100000 -k 64 --format 2 --order 0 --transposeB T -v 1
  The transpose of such a graph times 64 row-major columns:
    rocsparse-bench -f csrmm --power-law 16 -m 100000 -n 64 --orderB 0 --orderC 0 --transposeA T
  A matrix file, in double precision, on one thread:
    rocsparse-bench -f sddmm --file cora.mtx.gz -r d --threads 1
  A dense product beside a direct call of the BLAS:
    rocsparse-bench -f matmul -m 1024 -n 1024 -k 1024 --compare peer
  Three widths in each of two formats, five runs each, saved as JSON:
    rocsparse-bench -f sddmm --dimx 300 --dimy 300 --bench-x -k 32 64 128 --format 0 2 \
        --bench-n 5 --bench-o widths.json)";

/// Declares flags under one heading of the help.
class Flags {
public:
    Flags(CLI::App& app, std::string heading) : app_(app), heading_(std::move(heading)) {}

    template <class Target>
    CLI::Option* text(const std::string& names, Target& target, const std::string& help) {
        // Later versions of CLI11 would take an empty word for no value at all.
        const auto store = [&target](const std::string& word) {
            target = word;
        };
        return add(names, store, help)->type_name("TEXT");
    }

    template <class Number, class Target>
    void number(const std::string& names, Target& target, const std::string& help,
                Number least = std::numeric_limits<Number>::lowest(),
                Number most = std::numeric_limits<Number>::max()) {
        const auto store = [&target, names, least, most](const std::string& word) {
            target = parse_number(names, word, least, most);
        };
        CLI::Option* option = add(names, store, help)->type_name("N");
        if constexpr (std::is_arithmetic_v<Target>) {
            option->default_str(fmt::to_string(target));
        }
    }

    template <class Value, class Target>
    void choice(const std::string& names, Target& target, const std::string& help,
                const std::vector<std::pair<std::string, Value>>& choices) {
        Words words;
        for (const auto& [word, value] : choices) {
            words.push_back(word);
        }
        const std::string listed = fmt::to_string(fmt::join(words, "|"));
        const auto store = [&target, names, choices, listed](const std::string& given) {
            for (const auto& [word, value] : choices) {
                if (word == given) {
                    target = value;
                    return;
                }
            }
            throw CLI::ValidationError(names, fmt::format("'{}' is not one of {}", given, listed));
        };
        add(names, store, help)->type_name(listed);
    }

    /// An enum given by its value, from 0 to count - 1.
    template <class Enum>
    void enumerator(const std::string& names, Enum& target, size_t count, const std::string& help) {
        std::vector<std::pair<std::string, Enum>> choices;
        choices.reserve(count);
        for (size_t value = 0; value < count; ++value) {
            choices.emplace_back(std::to_string(value), static_cast<Enum>(value));
        }
        choice(names, target, help, choices);
    }

    /// An enum given by its name in the output, from 0 to `last`.
    template <class Enum>
    void named(const std::string& names, Enum& target, Enum last, const std::string& help) {
        std::vector<std::pair<std::string, Enum>> choices;
        for (int value = 0; value <= last; ++value) {
            choices.emplace_back(name_of(static_cast<Enum>(value)), static_cast<Enum>(value));
        }
        choice(names, target, help, choices);
    }

private:
    CLI::Option* add(const std::string& names, const std::function<void(const std::string&)>& store,
                     const std::string& help) {
        return app_.add_option_function(names, store, help)->group(heading_);
    }

    CLI::App& app_;
    std::string heading_;
};

void add_problem_flags(Flags flags, Options& options) {
    const std::vector<std::pair<std::string, rocsparse_operation>> operations = {
        {"N", rocsparse_operation_none},
        {"T", rocsparse_operation_transpose},
        {"C", rocsparse_operation_conjugate_transpose}};
    constexpr auto i32 = rocsparse_indextype_i32;
    constexpr auto i64 = rocsparse_indextype_i64;

    flags.text("-f,--function", options.function, "One of: " + operation_names());
    flags.choice<rocsparse_datatype>("-r,--precision", options.type,
                                     "f32 (default), f64, their complex types, f16, bf16, i32, i64",
                                     {{"s", rocsparse_datatype_f32_r},
                                      {"d", rocsparse_datatype_f64_r},
                                      {"c", rocsparse_datatype_f32_c},
                                      {"z", rocsparse_datatype_f64_c},
                                      {"h", rocsparse_datatype_f16_r},
                                      {"b", rocsparse_datatype_bf16_r},
                                      {"i", rocsparse_datatype_i32_r},
                                      {"l", rukh_datatype_i64_r}});
    flags.choice<client::IndexTypes>("--indextype", options.index_types,
                                     "32-bit (default), 64-bit, 64-bit offsets with 32-bit indices",
                                     {{"s", {i32, i32}}, {"d", {i64, i64}}, {"m", {i64, i32}}});
    flags.number<int64_t>("-m,--sizem", options.m, "Rows, unless a file or a grid sets them", 0);
    flags.number<int64_t>("-n,--sizen", options.n, "Columns, likewise; SpMM's width", 0);
    flags.number<int64_t>("-k,--sizek", options.k, "SDDMM's width; a product's inner size", 0);
    flags.number<int64_t>("-z,--sizennz", options.nnz, "Entries of a sparse vector of size m", 0);
    flags.number<double>("--alpha", options.alpha, "Scales the product, or attention's scores");
    flags.number<double>("--beta", options.beta,
                         "Scales the old output; for addmm, by default 1, the input");
    flags.named("--op", options.op, reference::all_operators().back(),
                "Default add; the copies and dot are for graphs");
    flags.named("--reduce", options.reduce, rukh_reduce_min_or_zero, "For gspmm (default sum)");
    flags.named("--score", options.score, rukh_score_additive, "For attention (default dot)");
    flags.number<double>("--dropout", options.dropout, "The share that attention drops", 0, 1);
    flags.number<int64_t>("--heads", options.heads, "A graph's features are heads x n", 1);
    flags.number<int>("--scalar", options.scalar,
                      "1 makes a graph's right operand one value for each entry and head", 0, 1);
    flags.number<int>(
        "--bias", options.bias,
        "1 makes addmm's input or elementwise's y one row, and gives attention a bias", 0, 1);
    flags.choice("--transposeA", options.op_a, "None (default), transpose, conjugate", operations);
    flags.choice("--transposeB", options.op_b, "Likewise", operations);
    flags.number<int>("--indexbaseA", options.base_a, "1 for one-based indices", 0, 1);
    flags.number<int>("--indexbaseC", options.base_c, "The same, for sddmm", 0, 1);
    flags.number<int>("--storage", options.storage, "1 for unsorted entries", 0, 1);
    flags.enumerator("--format,--formatA", options.format, 8,
                     "COO (default), COO-AoS, CSR, CSC, ELL, blocked ELL, BSR, sliced ELL");
    flags.enumerator("--formatB", options.format_b, 7, "Likewise, the target of sparse_to_sparse");
    flags.number<int64_t>("--blockdim", options.block_dim, "The side of a block", 1, INT32_MAX);
    flags.number<int64_t>("--row-blockdimA", options.row_block_dim,
                          "The rows of a block of general BSR", 1, INT32_MAX);
    flags.number<int64_t>("--col-blockdimA", options.col_block_dim, "The columns of such a block",
                          1, INT32_MAX);
    flags.number<int64_t>("--expand", options.expand,
                          "Solves and factorisations: each entry becomes a full block of this side",
                          1, INT32_MAX);
    flags.number<int64_t>("--row-blockdimB", options.row_block_dim_b,
                          "The rows of a block in the target of gebsr2gebsr", 1, INT32_MAX);
    flags.number<int64_t>("--col-blockdimB", options.col_block_dim_b, "Its columns", 1, INT32_MAX);
    flags.number<int>("--action", options.is_symbolic,
                      "1 makes csr2csc and gebsr2gebsc skip the values", 0, 1);
    flags.enumerator("--hybpart", options.partition, 3,
                     "HYB's ELL part has the mean row (default), --hybellwidth, the longest row");
    flags.number<int64_t>("--hybellwidth", options.ell_width, "That part's width", 0, INT32_MAX);
    flags.number<double>("--threshold", options.threshold, "Pruning drops magnitudes up to this");
    flags.number<double>("--percentage", options.percentage, "Or this share of them", 0, 100);
    flags.number<int64_t>("--slice-size", options.slice_size, "The rows in a slice of sliced ELL",
                          1, INT32_MAX);
    flags.enumerator("--direction", options.direction, 2,
                     "Blocks, coosort or nnz: by rows (default), by columns");
    flags.enumerator("--matrix_type", options.matrix_type, 4,
                     "SpMV: general (default), symmetric, Hermitian, triangular");
    flags.choice<rocsparse_fill_mode>(
        "--uplo", options.uplo, "The triangle that the last three, or extract, keep (default L)",
        {{"L", rocsparse_fill_mode_lower}, {"U", rocsparse_fill_mode_upper}});
    flags.choice<rocsparse_diag_type>(
        "--diag", options.diag, "U: a unit diagonal, which extract drops (default N)",
        {{"N", rocsparse_diag_type_non_unit}, {"U", rocsparse_diag_type_unit}});
    flags.enumerator("--order", options.order, 2,
                     "SDDMM, dense conversions: row-major, column-major (default)");
    flags.enumerator("--orderB", options.order_b, 2, "Likewise for SpMM's B");
    flags.enumerator("--orderC", options.order_c, 2, "Likewise for SpMM's C");
    flags.enumerator("--sddmm_alg", options.sddmm_alg, 2, "Default, dense");
    flags.enumerator("--spmm_alg", options.spmm_alg, client::kSpmmAlgorithms.size(),
                     "A rocsparse_spmm_alg");
    flags.enumerator("--spmv_alg", options.spmv_alg, client::kSpmvAlgorithms.size(),
                     "A rocsparse_spmv_alg");
    flags.enumerator("--gtsv_interleaved_alg", options.gtsv_interleaved_alg, 4,
                     "Default, Thomas (which does not pivot), LU, QR");
    flags.enumerator("--itilu0_alg", options.itilu0_alg, 5, "A rocsparse_itilu0_alg");
    flags.number<int>("--nmaxiter", options.sweeps, "The sweeps of an iterative routine", 0);
    flags.number<int>("--nfreeiter", options.free_sweeps,
                      "More sweeps before each of those, in csritsv and csritilu0", 0);
    flags.number<int>("--batch_count", options.batch_count, "Batches (default: unbatched)", 1);
    flags.number<int>("--batch_count_A", options.batch_count_a, "Of A alone; 1 shares it", 1);
    flags.number<int>("--batch_count_B", options.batch_count_b, "Of B alone; 1 shares it", 1);
    flags.number<int>("--batch_count_C", options.batch_count_c, "Of C alone", 1);
}

void add_matrix_flags(Flags flags, client::MatrixSource& source) {
    flags.text("--file", source.file,
               "By extension: .mtx, .mm; .npz; .hb, .rb, a type such as .rua; .edges, .edgelist, "
               ".el, .txt, .csv, .tsv; .smtx; .csr. All but .npz may add .gz");
    flags.text("--rocalution", source.rocalution, "A rocALUTION .csr file, whatever its name");
    flags.text("--mtx", source.mtx, "A Matrix Market file, whatever its name");
    flags.text("--smtx", source.smtx, "An .smtx file, whatever its name");
    flags.text("--npz", source.npz, "A file of scipy.sparse.save_npz, whatever its name");
    flags.text("--hb", source.harwell_boeing,
               "A Harwell-Boeing or Rutherford-Boeing file, whatever its name");
    flags.text("--edges", source.edges, "An edge list with zero-based ids, whatever its name");
    flags.text("--matrices-dir", source.folder, "Where to look for a file that is not found here")
        ->envname("ROCSPARSE_CLIENTS_MATRICES_DIR");
    flags.number<int64_t>("--dimx", source.dim_x, "With --dimy: a 9-point Laplacian", 0);
    flags.number<int64_t>("--dimy", source.dim_y, "The grid's second size", 0);
    flags.number<int64_t>("--dimz", source.dim_z, "With both: a 27-point Laplacian", 0);
    flags.number<int64_t>("--diag_l", source.diag_l, "With --diag_u: tridiagonal; an offset < 0");
    flags.number<int64_t>("--diag_u", source.diag_u, "An offset > 0");
    flags.number<int64_t>("--diag_ll", source.diag_ll, "With --diag_uu too: pentadiagonal");
    flags.number<int64_t>("--diag_uu", source.diag_uu, "The highest offset");
    flags.number<int64_t>("--power-law", source.power_law_degree,
                          "A graph of -m vertices with this mean degree", 1);
    flags.number<double>("--density", source.density, "The share of a random matrix that is stored",
                         0, 1);
}

void add_run_flags(Flags flags, Options& options) {
    flags.number<int>("-i,--iters", options.iterations, "Timed calls", 1);
    flags.number<int64_t>("--expected-calls", options.expected_calls,
                          "The computes that preprocess may plan for", 1);
    flags.number<int>("--constant-values", options.constant_values,
                      "1 lets preprocess copy the matrix's values", 0, 1);
    flags.number<int>("-v,--verify", options.verify, "1 checks the result; wrong exits 1", 0, 1);
    flags.choice<Caller>("--caller", options.caller,
                         "Time compute (default); create to destroy; that without preprocess; a "
                         "null buffer; the typed routine",
                         {{"keep", Caller::keep},
                          {"per-call", Caller::per_call},
                          {"per-call-unplanned", Caller::per_call_unplanned},
                          {"no-buffer", Caller::no_buffer},
                          {"typed", Caller::typed}});
    flags.choice<rukh_backend>("--backend", options.backend, "Default: the library's choice",
                               {{"cpu", rukh_backend_cpu},
                                {"cuda", rukh_backend_cuda},
                                {"hip", rukh_backend_hip},
                                {"simt", rukh_backend_simt}});
    flags.number<int>("-d,--device", options.device, "Device number", 0);
    flags.number<int>("--threads", options.threads, "CPU threads; 0 follows OpenMP", 0);
    flags.choice<Comparison>(
        "--compare", options.comparison,
        "Also time cuSPARSE; or a copy, CBLAS or the function's parts",
        {{"none", Comparison::none}, {"vendor", Comparison::vendor}, {"peer", Comparison::peer}});
    flags
        .text("--counters", options.counters_file,
              "On simt, count the memory traffic of one compute, and write it as JSON")
        ->type_name("FILE");
    flags
        .text("--tune", options.tuning_file,
              "Find this card's fastest settings, and write the table for RUKH_TUNING; -f names "
              "one operation, and -m sets the rows")
        ->type_name("FILE");
}

void require_comparable(const Options& options) {
    if (options.comparison == Comparison::vendor && !kHasVendor) {
        throw std::invalid_argument("--compare vendor needs a cuda build that found cuSPARSE");
    }
    if (options.counters_file) {
        throw std::invalid_argument("--counters times nothing, so it cannot go with --compare");
    }
    if (options.caller != Caller::keep) {
        throw std::invalid_argument(
            "--compare preprocesses once on both sides, so --caller must be keep");
    }
}

void require_tunable(const CLI::App& app, const Options& options) {
    const std::set<std::string> useful{"--tune", "--function", "--sizem", "--backend", "--device"};
    for (const CLI::Option* flag : app.get_options()) {
        // The folder may come from the environment.
        const std::string name = flag->get_name();
        if (flag->count() > 0 && !useful.contains(name) && name != "--matrices-dir") {
            throw std::invalid_argument(fmt::format("--tune cannot go with {}", name));
        }
    }
    if (options.m == 0) {
        throw std::invalid_argument("with --tune, -m must be at least 1");
    }
}

void add_hidden_upstream_flags(CLI::App& app) {
    std::istringstream unused("--indexbaseB --indexbaseD --batch_stride --denseld --apolicy");
    for (std::string names; unused >> names;) {
        app.add_option(names)->group("");
    }
    for (const char* name : {"--rocsparseio", "--bsmtx"}) {
        app.add_option(name)->group("")->check(
            [](const std::string&) { return "this format is not read; see --file in --help"; });
    }
}

void add_flags(CLI::App& app, Options& options) {
    app.name("rocsparse-bench");
    app.description("Runs, verifies and times an operation on a file or a generated matrix.");
    app.footer(kHelpFooter);
    add_problem_flags({app, "Problem"}, options);
    add_matrix_flags({app, "Sparse matrix (the first that applies; else random)"}, options.source);
    add_run_flags({app, "Run"}, options);
    add_hidden_upstream_flags(app);
}

}  // namespace

Options parse_options(const Words& arguments, RepeatedFlag repeated) {
    Options options;
    CLI::App app;
    if (repeated == RepeatedFlag::last_counts) {
        app.option_defaults()->take_last();
    }
    add_flags(app, options);
    app.allow_extras();
    app.parse(Words(arguments.rbegin(), arguments.rend()));  // CLI11 takes them from the back.
    if (const Words extras = app.remaining(); !extras.empty()) {
        throw std::invalid_argument(
            extras[0].starts_with('-')
                ? fmt::format("unknown flag '{}'; see --help", extras[0])
                : fmt::format("unexpected '{}'; a flag takes one value, or several with --bench-x",
                              extras[0]));
    }
    if (options.function.find("addmm") != std::string::npos && app.count("--beta") == 0) {
        options.beta = 1;  // With 0 it would only be a product.
    }
    options.has_function = app.count("--function") > 0;
    options.has_rows = app.count("--sizem") > 0;
    if (options.tuning_file) {
        require_tunable(app, options);
    }
    if (options.counters_file) {
        options.iterations = 1;
    }
    if (options.comparison != Comparison::none) {
        require_comparable(options);
    }
    return options;
}

std::string help_text() {
    Options defaults;
    CLI::App app;
    add_flags(app, defaults);
    return app.help();
}

}  // namespace rukh::bench
