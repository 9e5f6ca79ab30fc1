// What the two protocols of SpGEMM share. Both run on the stages of rocsparse_spgemm.
#pragma once

#include <optional>

#include "compat/hipsparse/addend.hpp"
#include "compat/hipsparse/forward.hpp"

/// This is the state that the earlier calls have left, mostly in the caller's buffers.
struct hipsparseSpGEMMDescr {
    using Csr = rukh::hipsparse::Csr;

    hipsparseHandle_t handle = nullptr;
    /// A and B are kept only if both are untransposed CSR, whose products can be counted.
    std::optional<std::pair<Csr, Csr>> operands{};
    /// The product has offsets once it is counted, and all its arrays once it is computed.
    std::optional<Csr> product{};
    /// The match is against the entries that C had at the work estimation.
    rukh::hipsparse::Match match{};
    /// SpGEMMreuse matches this C only at the copy.
    std::optional<Csr> unread{};
    /// The scratch of add_product() holds an index for each value, and two scalars.
    void* positions = nullptr;
    char* scalars = nullptr;
    void* reuse_scratch = nullptr;
};

namespace rukh::hipsparse {

inline constexpr auto kQuery = rocsparse_spgemm_stage_buffer_size;

/// This class carves a caller's buffer. Without one, it only adds up the sizes.
class Workspace {
public:
    explicit Workspace(void* buffer) : buffer_(static_cast<char*>(buffer)) {}

    void* take(size_t size) {
        constexpr size_t kAlignment = 256;
        const size_t first = size_;
        size_ += (size / kAlignment + 1) * kAlignment;
        return buffer_ != nullptr ? buffer_ + first : nullptr;
    }

    /// Answers a size query and returns true, or else checks the size that the caller gave.
    bool answer_query(const char* name, size_t* size) const {
        required(name, size);
        if (buffer_ == nullptr) {
            *size = size_;
        } else if (*size < size_) {
            throw Refusal{HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES,
                          std::string(name) + " is " + std::to_string(*size) + ", but " +
                              std::to_string(size_) + " bytes are needed"};
        }
        return buffer_ == nullptr;
    }

private:
    char* buffer_;
    size_t size_ = 0;
};

/// Does the same as Workspace::answer_query(), for a buffer that is not used.
bool answer_token_query(const char* name, size_t* size, void* buffer);

/// All the calls have these arguments.
struct Call {
    hipsparseHandle_t handle;
    hipsparseOperation_t op_a;
    hipsparseOperation_t op_b;
    hipsparseConstSpMatDescr_t a;
    hipsparseConstSpMatDescr_t b;
    hipsparseSpMatDescr_t c;
    hipsparseSpGEMMAlg_t alg;
    hipsparseSpGEMMDescr_t descr;
    std::optional<hipDataType> compute_type{};

    rocsparse_datatype scalar_type() const {
        return compute_type ? to_roc<rocsparse_datatype>(*compute_type) : Csr::of("matC", c).type;
    }

    /// `out` has the product's shape. It is the addend too, if there is a beta.
    size_t run(rocsparse_spgemm_stage stage, void* out, const void* alpha, const void* beta,
               void* scratch) const {
        size_t size = 0;
        forward(rocsparse_spgemm, handle, op_a, op_b, alpha, a, b, beta, out, out, scalar_type(),
                alg, stage, &size, scratch);
        return size;
    }

    /// These stages read no scalar, so a pointer only says that its term is there.
    size_t run(rocsparse_spgemm_stage stage, void* out, bool with_addend,
               void* scratch = nullptr) const {
        return run(stage, out, this, with_addend ? this : nullptr, scratch);
    }

    hipsparseSpGEMMDescr& state() const {
        return *required("spgemmDescr", descr);
    }

    /// Returns the product as the work estimation left it. C must still be as it was then.
    Csr counted() const {
        const Csr given = Csr::of("matC", c);
        const std::optional<Csr>& product = state().product;
        const std::optional<Addend>& addend = state().match.addend;
        if (!product || !given.is_like(addend ? addend->given : *product)) {
            throw Refusal{HIPSPARSE_STATUS_INVALID_VALUE,
                          "the work estimation has not run for this matC and spgemmDescr"};
        }
        return *product;
    }
};

void require_step(bool has_run, const char* function);

/// Finds the product's columns, and matches the entries of `c` with them.
Match match_with_product(const Call& call, const Csr& c, Csr product, void* scratch, bool is_added);

/// Refuses a beta other than 0 if C lacks an entry of the product.
void require_nothing_missing(const Call& call, const Match& match, const void* beta);

/// Both protocols begin by counting the product here. SpGEMMreuse has no beta yet.
void estimate_work(const Call& call, const void* beta, size_t* size, void* buffer);

/// Returns C, with the product's offsets or with the pattern of the addend.
Csr start_result(const Call& call, const Csr& product);

}  // namespace rukh::hipsparse
