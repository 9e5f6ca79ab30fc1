// The protocol of ROCm 7, in which a descriptor keeps an operation's inputs and its analysis.
#pragma once

#include <cstring>
#include <optional>

#include "api/common/arguments.hpp"

namespace rukh {

/// Returns the status. If that is a failure, it also gives an error with the thread's last text.
rocsparse_status with_error(rocsparse_status status, rocsparse_error* error) noexcept;

/// As on_handle(), for a call whose last argument takes an error.
template <class Body>
rocsparse_status on_handle(const char* function, rocsparse_handle handle,
                           std::span<const Argument> arguments, rocsparse_error* error,
                           Body body) noexcept {
    return with_error(on_handle(function, handle, arguments, body), error);
}

template <class Descr>
rocsparse_status create_descr(const char* function, Descr** descr) {
    return guarded(function, [&] {
        check(ARG(descr));
        *descr = new Descr;
    });
}

template <class Descr>
rocsparse_status create_descr(const char* function, rocsparse_handle handle, Descr** descr,
                              rocsparse_error* error) {
    return on_handle(function, handle, traced(descr), error, [&] {
        check(ARG(descr));
        *descr = new Descr;
    });
}

template <class Descr>
rocsparse_status destroy_descr(const char* function, rocsparse_handle handle, Descr* descr,
                               rocsparse_error* error) {
    return on_handle(function, handle, traced(descr), error, [&] { delete descr; });
}

/// An input that has no default. Its value is checked when it is used.
template <class T>
struct Input {
    const char* name;
    std::optional<T> value{};

    T get() const {
        if (!value) {
            fail(rocsparse_status_invalid_value, "the input ", name, " has not been set");
        }
        check(named(name, *value));
        return *value;
    }
};

/// The last arguments of a `set_input` or a `get_output`.
struct SizedData {
    const void* data;
    size_t size;
    rocsparse_status of_wrong_size = rocsparse_status_invalid_size;

    void check_size(size_t expected) const {
        if (size != expected) {
            fail(of_wrong_size, "the size is ", size, ", but this value has ", expected, " bytes");
        }
    }

    template <class T>
    T as() const {
        check_size(sizeof(T));
        T value;
        std::memcpy(&value, data, sizeof value);
        return value;
    }

    /// A scalar comes by its own address, with the size of a pointer.
    const void* address() const {
        check_size(sizeof(void*));
        return data;
    }

    template <class T>
    void set(Input<T>& input) const {
        input.value = as<T>();
    }

    /// For an input on which the analysis depends.
    template <class T>
    void set_before_analysis(Input<T>& input, bool is_analysed,
                             rocsparse_status status = rocsparse_status_invalid_value) const {
        if (is_analysed) {
            fail(status, "the input ", input.name, " cannot be set after the analysis");
        }
        set(input);
    }
};

/// The two types of an operation that has scalars.
struct ScalarTypes {
    Input<rocsparse_datatype> scalar{"scalar_datatype"};
    Input<rocsparse_datatype> compute{"compute_datatype"};

    void check_scalars_convert() const;

    /// It has its own type still; see converted().
    Scalar read(const _rocsparse_handle& handle, Named<const void*> value) const;
};

/// No call uses its buffer, but one that has a size must exist.
void check_buffer(size_t buffer_size, const void* buffer);

/// This also refuses a buffer without a size.
void check_buffer_and_size(size_t buffer_size, const void* buffer);

/// Refuses a second analysis, and a compute before the first.
void check_stage_order(bool is_analysis, bool is_analysed);

/// The first batch of a matrix whose batches share its pattern.
SparseView shared_pattern_view(const char* name, const _rocsparse_spmat_descr& matrix);

/// Gives that view the values of a batch.
SparseView with_values_of(SparseView view, const _rocsparse_spmat_descr& matrix, int64_t batch);

}  // namespace rukh
