// Conversions among the sparse formats, and the extraction of a triangle.
#include "api/common/contents.hpp"
#include "api/common/formats.hpp"
#include "api/common/operands.hpp"
#include "api/common/staging.hpp"
#include "ops/common/apart.hpp"
#include "ops/common/counts.hpp"
#include "ops/convert/conversions.hpp"

using namespace rukh;

struct _rocsparse_sparse_to_sparse_descr {
    std::optional<int64_t> count;  ///< The analysis counts entries, blocks or a width.
};

struct _rocsparse_extract_descr {
    std::optional<int64_t> count;
};

namespace {

/// Either may end inside the other's last blocks.
void check_shapes(const SparseView& from, const SparseView& to) {
    const auto fits = [&](int64_t source, int64_t target, int64_t source_block,
                          int64_t target_block) {
        return to.has_blocks() ? round_up(source, target_block) == target
                               : round_up(target, source_block) == source;
    };
    if (!fits(from.true_rows(), to.true_rows(), from.block.rows, to.block.rows) ||
        !fits(from.true_cols(), to.true_cols(), from.block.cols, to.block.cols)) {
        fail(rocsparse_status_invalid_size, "source is ", from.true_rows(), " x ", from.true_cols(),
             ", but target is ", to.true_rows(), " x ", to.true_cols());
    }
}

void check_attributes(const _rocsparse_spmat_descr& source, const _rocsparse_spmat_descr& target) {
    const auto agree = [](const char* name, auto in_source, auto in_target) {
        if (in_source != in_target) {
            fail(rocsparse_status_type_mismatch, "source has the ", name, " ", in_source,
                 ", but target has ", in_target);
        }
    };
    agree("index base", source.base, target.base);
    agree("matrix type", source.attributes.type, target.attributes.type);
    agree("fill mode", source.attributes.fill_mode, target.attributes.fill_mode);
    agree("diagonal type", source.attributes.diag_type, target.attributes.diag_type);
    agree("storage mode", source.attributes.storage_mode, target.attributes.storage_mode);
}

class Conversion {
public:
    Conversion(rocsparse_const_spmat_descr source, rocsparse_spmat_descr target, bool extracts)
        : target_(*target),
          problem_{single_view("source", *source), single_view("target", *target)} {
        if (!is_conversion_target(target->format) ||
            (extracts && target->format == rocsparse_format_bsr)) {
            fail(rocsparse_status_not_implemented, "target has the format ", target->format,
                 ", which this call does not write");
        }
        if (extracts) {
            const bool has_diagonal = target->attributes.diag_type == rocsparse_diag_type_non_unit;
            problem_.band = Band::triangle(target->attributes.fill_mode, has_diagonal)
                                .transposed_if(problem_.to.transposed);
        } else {
            check_attributes(*source, *target);
        }
        check_converts("source", source->type, "target", target->type);
        check_shapes(problem_.from, problem_.to);
        check_indices_reach("target", problem_.to);
    }

    /// The stages of both calls have the same numbers.
    int64_t buffer_size(const _rocsparse_handle& handle, int stage) const {
        return workspace_size_of(handle, [&](Context& context) {
            if (stage == rocsparse_sparse_to_sparse_stage_analysis) {
                count_converted(context, problem_);
            } else {
                context.run(problem_);
            }
        });
    }

    void run(const _rocsparse_handle& handle, int stage, std::optional<int64_t>& count,
             size_t buffer_size_in_bytes, void* buffer) const {
        const Buffer given{Address(buffer),
                           static_cast<int64_t>(std::min<size_t>(buffer_size_in_bytes, INT64_MAX))};
        check_pattern(handle, "source", problem_.from);
        if (stage == rocsparse_sparse_to_sparse_stage_analysis) {
            const int64_t found = count_with(handle, given, [&](Context& context) {
                return count_converted(context, problem_);
            });
            set_count(target_, found);
            count = found;
            return;
        }
        check_count(problem_.keeps_count() ? problem_.from.slots() : count);
        check_has_values("source", problem_.from);
        check_sparse_output("target", target_, problem_.to);
        target_.plans.clear();
        compute_kernel(handle, problem_, given);
    }

private:
    void check_count(std::optional<int64_t> count) const {
        const bool is_ell = target_.format == rocsparse_format_ell;
        const int64_t given = is_ell ? target_.ell_width : target_.nnz;
        if (!count) {
            fail(rocsparse_status_not_initialized, "the analysis stage has not run");
        }
        if (given != *count) {
            fail(rocsparse_status_invalid_size, "target has ", is_ell ? "a width" : "an nnz",
                 " of ", given, ", but the result has ", *count);
        }
    }

    _rocsparse_spmat_descr& target_;
    ConvertProblem problem_;
};

template <class Descr>
constexpr bool kExtracts = std::is_same_v<Descr, _rocsparse_extract_descr>;

template <class Descr, class Algorithm>
rocsparse_status create(const char* function, Descr** descr, rocsparse_const_spmat_descr source,
                        rocsparse_spmat_descr target, Algorithm alg) {
    return guarded(function, [&] {
        check(ARG(descr), ARG(source), ARG(target), ARG(alg));
        if (source->batches > 1 && source->format == rocsparse_format_csr &&
            (source->offsets_batch_stride != 0 || source->entries_batch_stride != 0)) {
            fail(rocsparse_status_not_implemented, "source has ", source->batches, " batches");
        }
        *descr = new Descr;
    });
}

template <class Descr, class LevelSet>
rocsparse_status query(const char* function, rocsparse_handle handle, Descr* descr,
                       rocsparse_const_spmat_descr source, rocsparse_spmat_descr target,
                       LevelSet stage, size_t* buffer_size_in_bytes) {
    const auto arguments = traced(descr, source, target, stage, buffer_size_in_bytes);
    return on_handle(function, handle, arguments, [&] {
        check(ARG(descr), ARG(source), ARG(target), ARG(stage), ARG(buffer_size_in_bytes));
        *buffer_size_in_bytes =
            Conversion(source, target, kExtracts<Descr>).buffer_size(*handle, stage);
    });
}

template <class Descr, class LevelSet>
rocsparse_status run(const char* function, rocsparse_handle handle, Descr* descr,
                     rocsparse_const_spmat_descr source, rocsparse_spmat_descr target,
                     LevelSet stage, size_t buffer_size_in_bytes, void* buffer) {
    const auto arguments = traced(descr, source, target, stage, buffer_size_in_bytes, buffer);
    return on_handle(function, handle, arguments, [&] {
        check(ARG(descr), ARG(source), ARG(target), ARG(stage));
        check_arrays(buffer_size_in_bytes > 0, ARG(buffer));
        Conversion(source, target, kExtracts<Descr>)
            .run(*handle, stage, descr->count, buffer_size_in_bytes, buffer);
    });
}

}  // namespace

rocsparse_status rocsparse_create_sparse_to_sparse_descr(rocsparse_sparse_to_sparse_descr* descr,
                                                         rocsparse_const_spmat_descr source,
                                                         rocsparse_spmat_descr target,
                                                         rocsparse_sparse_to_sparse_alg alg) {
    return create(__func__, descr, source, target, alg);
}

rocsparse_status rocsparse_sparse_to_sparse_permissive(rocsparse_sparse_to_sparse_descr descr) {
    return guarded(__func__, [&] { check(ARG(descr)); });
}

rocsparse_status rocsparse_destroy_sparse_to_sparse_descr(rocsparse_sparse_to_sparse_descr descr) {
    delete descr;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_sparse_to_sparse_buffer_size(rocsparse_handle handle,
                                                        rocsparse_sparse_to_sparse_descr descr,
                                                        rocsparse_const_spmat_descr source,
                                                        rocsparse_spmat_descr target,
                                                        rocsparse_sparse_to_sparse_stage stage,
                                                        size_t* buffer_size_in_bytes) {
    return query(__func__, handle, descr, source, target, stage, buffer_size_in_bytes);
}

rocsparse_status rocsparse_sparse_to_sparse(rocsparse_handle handle,
                                            rocsparse_sparse_to_sparse_descr descr,
                                            rocsparse_const_spmat_descr source,
                                            rocsparse_spmat_descr target,
                                            rocsparse_sparse_to_sparse_stage stage,
                                            size_t buffer_size_in_bytes, void* buffer) {
    return run(__func__, handle, descr, source, target, stage, buffer_size_in_bytes, buffer);
}

rocsparse_status rocsparse_create_extract_descr(rocsparse_extract_descr* descr,
                                                rocsparse_const_spmat_descr source,
                                                rocsparse_spmat_descr target,
                                                rocsparse_extract_alg alg) {
    return create(__func__, descr, source, target, alg);
}

rocsparse_status rocsparse_destroy_extract_descr(rocsparse_extract_descr descr) {
    delete descr;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_extract_buffer_size(
    rocsparse_handle handle, rocsparse_extract_descr descr, rocsparse_const_spmat_descr source,
    rocsparse_spmat_descr target, rocsparse_extract_stage stage, size_t* buffer_size_in_bytes) {
    return query(__func__, handle, descr, source, target, stage, buffer_size_in_bytes);
}

rocsparse_status rocsparse_extract(rocsparse_handle handle, rocsparse_extract_descr descr,
                                   rocsparse_const_spmat_descr source, rocsparse_spmat_descr target,
                                   rocsparse_extract_stage stage, size_t buffer_size_in_bytes,
                                   void* buffer) {
    return run(__func__, handle, descr, source, target, stage, buffer_size_in_bytes, buffer);
}

rocsparse_status rocsparse_extract_nnz(rocsparse_handle handle, rocsparse_extract_descr descr,
                                       int64_t* nnz) {
    return on_handle(__func__, handle, traced(descr, nnz), [&] {
        check(ARG(descr), ARG(nnz));
        const std::optional<int64_t>& count = descr->count;
        if (!count) {
            fail(rocsparse_status_not_initialized, "the analysis stage has not run");
        }
        copy_and_wait(*handle, Address(nnz), Address(&*count), sizeof *nnz);
    });
}
