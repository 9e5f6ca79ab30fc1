// The thread's latest refusal, in the parts that upstream's test programs ask for.
#include <unistd.h>

#include <cstdio>

#include "api/common/arguments.hpp"

using namespace rukh;

namespace {

/// The last error reads "function: reason".
struct RefusalWords {
    char function[64];
    char first_of_reason[64];
};

thread_local RefusalWords refusal_words;

const RefusalWords& words_of_last_error() {
    refusal_words = {};
    std::sscanf(rukh_last_error(), "%63[^:]: %63s", refusal_words.function,
                refusal_words.first_of_reason);
    return refusal_words;
}

template <class T>
rocsparse_status give_part(const char* function, T* output, std::type_identity_t<T> part) {
    return guarded(function, [&] {
        check(ARG(output));
        *output = part;
    });
}

}  // namespace

rocsparse_status rocsparse_argdescr_create(void** argdescr) {
    return give_part(__func__, argdescr, &refusal_words);
}

rocsparse_status rocsparse_argdescr_free(void* /*argdescr*/) {
    return rocsparse_status_success;
}

rocsparse_status rocsparse_argdescr_get_status(const void* /*argdescr*/, rocsparse_status* status) {
    return give_part(__func__, status, last_refusal());
}

rocsparse_status rocsparse_argdescr_get_msg(const void* /*argdescr*/, const char** msg) {
    return give_part(__func__, msg, rukh_last_error());
}

rocsparse_status rocsparse_argdescr_get_function_name(const void* /*argdescr*/,
                                                      const char** function_name) {
    return give_part(__func__, function_name, words_of_last_error().function);
}

rocsparse_status rocsparse_argdescr_get_name(const void* /*argdescr*/, const char** name) {
    return give_part(__func__, name, words_of_last_error().first_of_reason);
}

rocsparse_status rocsparse_argdescr_get_index(const void* /*argdescr*/, int* index) {
    return give_part(__func__, index, -1);
}

rocsparse_status rocsparse_argdescr_get_function_line(const void* /*argdescr*/,
                                                      int* function_line) {
    return give_part(__func__, function_line, 0);
}

rocsparse_status rocsparse_argdescr_get_pid(const void* /*argdescr*/, int64_t* pid) {
    return give_part(__func__, pid, getpid());
}

rocsparse_status rocsparse_argdescr_get_tid(const void* /*argdescr*/, int64_t* tid) {
    return give_part(__func__, tid, gettid());
}
