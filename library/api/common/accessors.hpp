// The getters, setters and destructors that all descriptors have in common.
#pragma once

#include <tuple>

#include "api/common/arguments.hpp"

namespace rukh {

template <class T>
void give(const T& field, T* output) {
    *output = field;
}

template <class Pointer>
void give(const Array& field, Pointer* output) {
    field.give(output);
}

/// Copies the members that the tuple `fields` points to into the outputs, in order.
template <class Descr, class Fields, class... T>
rocsparse_status get(const char* function, const Descr* descr, const Fields& fields,
                     Named<T*>... outputs) {
    return guarded(function, [&] {
        check(ARG(descr), outputs...);
        std::apply([&](auto... field) { (give(descr->*field, outputs.value), ...); }, fields);
    });
}

template <class Descr, class Field, class T>
rocsparse_status get(const char* function, const Descr* descr, Field Descr::*field,
                     Named<T*> output) {
    return get(function, descr, std::tuple{field}, output);
}

template <class Descr, class Field, class T>
rocsparse_status set(const char* function, Descr* descr, Field Descr::*field, Named<T> input) {
    return guarded(function, [&] {
        check(ARG(descr), input);
        descr->*field = input.value;
    });
}

/// The two ends of a copy must exist and differ.
inline void check_copy_ends(const void* dest, const void* src) {
    check(ARG(dest), ARG(src));
    if (dest == src) {
        fail(rocsparse_status_invalid_pointer, "dest and src are the same");
    }
}

template <class Descr>
rocsparse_status destroy(const char* function, const Descr* descr) {
    return guarded(function, [&] {
        check(ARG(descr));
        delete descr;
    });
}

}  // namespace rukh
