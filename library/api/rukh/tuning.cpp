#include "api/rukh/tuning.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <iomanip>
#include <system_error>

#include "api/common/arguments.hpp"

using namespace rukh;

namespace {

/// A table for a hundred architectures takes less.
constexpr size_t kMaxTuningBytes = 1 << 20;

void check_is_tunable(const _rocsparse_handle& handle) {
    if (handle.backend.settings == nullptr) {
        fail(rocsparse_status_not_implemented, "only a GPU back end has a tuning table");
    }
}

void apply_tuning(_rocsparse_handle& handle, std::string_view source, std::string_view text) {
    if (text.size() > kMaxTuningBytes) {
        fail(rocsparse_status_invalid_value, source, " is no tuning table: it has more than ",
             kMaxTuningBytes, " bytes");
    }
    handle.tuning = handle.backend.parse_tuning(source, text, handle.queue.device.name());
}

}  // namespace

void rukh::load_tuning_file(_rocsparse_handle& handle) {
    const char* path = std::getenv("RUKH_TUNING");
    if (path == nullptr || *path == '\0' || handle.backend.settings == nullptr) {
        return;
    }
    const std::string source = concatenate("the file ", std::quoted(path), " of RUKH_TUNING");
    std::string text(kMaxTuningBytes + 1, '\0');
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path, "rbe"), std::fclose);
    text.resize(file ? std::fread(text.data(), 1, text.size(), file.get()) : 0);
    if (!file || std::ferror(file.get()) != 0) {
        fail(rocsparse_status_invalid_value, source,
             " cannot be read: ", std::generic_category().message(errno));
    }
    apply_tuning(handle, source, text);
}

rocsparse_status rukh_set_tuning(rocsparse_handle handle, const char* json) {
    const void* address = json;  // The trace would copy the whole text.
    return on_handle(__func__, handle, traced(address), [&] {
        check_is_tunable(*handle);
        if (json == nullptr) {
            handle->tuning.clear();
        } else {
            apply_tuning(*handle, "json", json);
        }
    });
}

rocsparse_status rukh_list_tuning(rocsparse_handle handle,
                                  void (*report)(const char*, const char*, int, void*),
                                  void* context) {
    return on_handle(__func__, handle, traced(context), [&] {
        check(ARG(report));
        check_is_tunable(*handle);
        for (const Setting* setting : handle->backend.settings()) {
            for (const int value : setting->choices) {
                report(handle->queue.device.name(), setting->name, value, context);
            }
        }
    });
}
