#include "common/sddmm/sddmm_case.hpp"

#include <algorithm>
#include <sstream>

#include "reference/sddmm.hpp"

namespace rukh::client {

SddmmCase::SddmmCase(rocsparse_handle handle, const Matrix& matrix, const SddmmOptions& options)
    : StagedCase(handle),
      options(options),
      compute_type(options.compute_type.value_or(reference::sum_type_of(options.c.type))),
      c(matrix, options.c, 3 * options.seed + 2),
      a(DenseOperand::before(options.op_a, c.rows, options.k, options.a, 3 * options.seed)),
      b(DenseOperand::before(options.op_b, options.k, c.cols, options.b, 3 * options.seed + 1)),
      alpha(handle, compute_type, options.alpha),
      beta(handle, compute_type, options.beta) {
    if (alpha.value() == 0.0) {
        a.fill(0, kNan);
        b.fill(0, kNan);
    }
    if (beta.value() == 0.0) {
        c.fill(kNan);
    }
}

void SddmmCase::recreate_descriptors() {
    a.descr = a.describe();
    b.descr = b.describe();
    c.descr = c.describe();
}

rocsparse_status SddmmCase::call(rukh_stage stage, rocsparse_spmat_descr sparse, size_t* size,
                                 void* scratch) const {
    const auto run = [&](auto function, auto last) {
        return function(handle, options.op_a, options.op_b, alpha.pointer(), a.descr.get(),
                        b.descr.get(), beta.pointer(), sparse, compute_type, options.alg, last);
    };
    if (stage == rukh_stage_buffer_size) {
        return run(rocsparse_sddmm_buffer_size, size);
    }
    return run(stage == rukh_stage_compute ? rocsparse_sddmm : rocsparse_sddmm_preprocess, scratch);
}

Error SddmmCase::compare() const {
    Values actual = c.download();
    const size_t size = reference::facts_of(actual.type).size;
    for (int batch = 0; batch < c.layout.batches; ++batch) {
        const auto left = a.to_reference(batch, options.op_a != rocsparse_operation_none,
                                         options.op_a == rocsparse_operation_conjugate_transpose);
        const auto right = b.to_reference(batch, options.op_b == rocsparse_operation_none,
                                          options.op_b == rocsparse_operation_conjugate_transpose);
        for (const reference::Entry& entry : c.entries[batch]) {
            const auto expected = reference::sddmm(alpha.value(), left, right, beta.value(), entry,
                                                   c.host.get(entry.position));
            if (!expected.allows(actual.get(entry.position), actual.type)) {
                std::ostringstream text;
                text.precision(17);
                text << "C(" << entry.row << ", " << entry.col << ") of batch " << batch << " is "
                     << actual.get(entry.position) << ", not " << expected.value();
                return text.str();
            }
            // With every entry put back, any difference that is left lies between the entries.
            std::copy_n(&c.host.bytes[entry.position * size], size,
                        &actual.bytes[entry.position * size]);
        }
    }
    if (actual.bytes != c.host.bytes) {
        return "the padding of C was written";
    }
    return std::nullopt;
}

}  // namespace rukh::client
