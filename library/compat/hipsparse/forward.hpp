// Calls a rocSPARSE function with hipSPARSE's arguments. Each is translated by its two types.
#pragma once

#include <tuple>
#include <type_traits>

#include "compat/hipsparse/enums.hpp"

namespace rukh::hipsparse {

/// This is the size of a buffer that is not used. It is not 0, because callers tell the stages
/// apart by whether the buffer is null.
inline constexpr size_t kTokenSize = 4;

/// rocSPARSE requires some buffers that it never touches.
inline void* token_buffer() {
    static char token[kTokenSize];
    return token;
}

/// This argument stands for an output that hipSPARSE's caller does not get.
struct Unwanted {};

template <class T>
concept Complex = std::is_same_v<std::remove_const_t<T>, hipComplex> ||
    std::is_same_v<std::remove_const_t<T>, hipDoubleComplex>;

/// Each is a rocsparse_mat_info.
template <class T>
concept Info = std::is_same_v<T, csrgemm2Info_t> || std::is_same_v<T, csric02Info_t> ||
    std::is_same_v<T, csrilu02Info_t> || std::is_same_v<T, csrsm2Info_t> ||
    std::is_same_v<T, csrsv2Info_t> || std::is_same_v<T, bsric02Info_t> ||
    std::is_same_v<T, bsrilu02Info_t> || std::is_same_v<T, bsrsm2Info_t> ||
    std::is_same_v<T, bsrsv2Info_t> || std::is_same_v<T, pruneInfo_t>;

template <class Roc, class Hip>
Roc translated(Hip value) {
    if constexpr (std::is_enum_v<Hip> && !std::is_same_v<Roc, Hip>) {
        return to_roc<Roc>(value);
    } else if constexpr (Complex<Hip>) {
        return {value.x, value.y};
    } else if constexpr (Info<Hip>) {
        return reinterpret_cast<rocsparse_mat_info>(value);
    } else if constexpr (Complex<std::remove_pointer_t<Hip>>) {
        static_assert(sizeof *value == sizeof(std::remove_pointer_t<Roc>));
        return reinterpret_cast<Roc>(value);
    } else if constexpr (std::is_void_v<std::remove_pointer_t<Hip>>) {
        return static_cast<Roc>(value);
    } else {
        return value;
    }
}

template <class Roc, class Hip>
struct Argument {
    explicit Argument(Hip given) : value(translated<Roc>(given)) {}

    Roc get() const {
        return value;
    }

    void write_back() const {}

    Roc value;
};

/// An output of an enumerator, a new object or a size is converted after the call. A null pointer
/// stays null, so that rocSPARSE refuses it.
template <class Roc, class Hip>
requires(std::is_enum_v<Hip> || std::is_pointer_v<Hip> ||
         (std::is_same_v<Roc, size_t> && std::is_same_v<Hip, int>)) &&
    (!std::is_same_v<Roc, Hip>)struct Argument<Roc*, Hip*> {
    explicit Argument(Hip* given) : output(given) {}

    Roc* get() {
        return output != nullptr ? &value : nullptr;
    }

    void write_back() const {
        if constexpr (std::is_enum_v<Hip>) {
            *output = to_hip<Hip>(value);
        } else if constexpr (Info<Hip>) {
            *output = reinterpret_cast<Hip>(value);
        } else if constexpr (std::is_same_v<Hip, int>) {
            *output = static_cast<int>(value);
        } else {
            *output = value;
        }
    }

    Hip* output;
    Roc value{};
};

template <class Roc>
struct Argument<Roc*, Unwanted> {
    explicit Argument(Unwanted /*unused*/) {}

    Roc* get() {
        return &value;
    }

    void write_back() const {}

    Roc value{};
};

/// Throws a Refusal unless the call succeeded.
template <class... Roc, class... Hip>
void forward(rocsparse_status (*function)(Roc...), Hip... given) {
    std::tuple<Argument<Roc, Hip>...> arguments{Argument<Roc, Hip>(given)...};
    std::apply(
        [&](auto&... each) {
            require(function(each.get()...));
            (each.write_back(), ...);
        },
        arguments);
}

/// An adapter that returns nothing takes hipSPARSE's own types, and throws its own Refusal.
template <class... Parameters, class... Hip>
void forward(void (*adapter)(Parameters...), Hip... given) {
    adapter(given...);
}

}  // namespace rukh::hipsparse
