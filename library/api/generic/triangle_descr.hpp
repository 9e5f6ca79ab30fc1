// What the descriptors of the solves and of the factorisations share.
#pragma once

#include "api/common/protocol.hpp"
#include "ops/common/analysed_pattern.hpp"
#include "ops/solve/pivot_records.hpp"
#include "ops/solve/triangles.hpp"

namespace rukh {

struct TriangleDescr {
    /// It is the enumerator of any of these operations, which all have only 0.
    Input<rocsparse_sptrsv_alg> alg{"alg"};
    Input<rocsparse_analysis_policy> policy{"analysis_policy"};
    std::shared_ptr<const TrianglePlan> plan;
    TriangleChoice choice{};
    AnalysedPattern pattern;
    PivotRecords pivots;

    bool is_analysed() const {
        return plan != nullptr;
    }

    void check_inputs() const {
        alg.get();
        policy.get();
    }

    /// The result is not kept yet. It waits for the stream.
    std::shared_ptr<const TrianglePlan> analysis_of(const _rocsparse_handle& handle,
                                                    const _rocsparse_spmat_descr& matrix,
                                                    const SparseView& view,
                                                    TriangleChoice wanted) const;

    /// Refuses a matrix or a triangle that is not the analysed one.
    void check_serves(const _rocsparse_handle& handle, const SparseView& view,
                      TriangleChoice wanted) const;

    /// Refuses other indices than the analysed ones, as far as that is known.
    void check_indices(const _rocsparse_handle& handle, const _rocsparse_spmat_descr& matrix,
                       const SparseView& view);

    void keep(const _rocsparse_handle& handle, std::shared_ptr<const TrianglePlan> analysis,
              TriangleChoice analysed, const PivotRecords::Start& start);

    /// Answers `get_output` for the kinds or the positions of the batches' pivots.
    void give_singularities(const _rocsparse_handle& handle, bool are_positions, void* output,
                            size_t item_size) const;

private:
    const Backend* backend_ = nullptr;
    int device_ = 0;
};

}  // namespace rukh
