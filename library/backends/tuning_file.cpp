#include "backends/tuning_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "core/error.hpp"
#include "kernels/gpu/attention/settings.hpp"
#include "kernels/gpu/graph/settings.hpp"
#include "kernels/gpu/sddmm/settings.hpp"
#include "kernels/gpu/solve/settings.hpp"
#include "kernels/gpu/spgemm/settings.hpp"
#include "kernels/gpu/spmm/settings.hpp"
#include "kernels/gpu/spmv/settings.hpp"

namespace rukh {
namespace {

using Json = nlohmann::json;

constexpr int kTuningFormat = 1;
constexpr int kMaxDepth = 16;

/// Quotes a value for a message, as text that is short and has no control characters.
std::string shown(const Json& value) {
    constexpr size_t kMaxShown = 60;
    if (value.is_structured()) {
        return concatenate("an ", value.type_name());
    }
    return value.dump(-1, ' ', true, Json::error_handler_t::replace).substr(0, kMaxShown);
}

class TableReader {
public:
    explicit TableReader(std::string_view source) : source_(source) {}

    TuningTable read(std::string_view text, std::string_view architecture) const {
        const Json root = parse(text);
        require_object("the text", root);
        const Json& format = member(root, "format");
        if (format != kTuningFormat) {
            refuse("the format is ", shown(format), ", but this library reads ", kTuningFormat);
        }
        const Json& architectures = member(root, "architectures");
        require_object("\"architectures\"", architectures);
        if (root.size() > 2) {
            refuse(R"(it has more than "format" and "architectures")");
        }
        TuningTable own;
        for (const auto& [name, settings] : architectures.items()) {
            if (!name.starts_with("sm_") && !name.starts_with("gfx") && name != "simt") {
                refuse(shown(name), " is no architecture such as sm_90, gfx942 or simt");
            }
            require_object(shown(name), settings);
            TuningTable table = read_settings(settings);
            if (name == architecture) {
                own = std::move(table);
            }
        }
        return own;
    }

private:
    template <class... Parts>
    [[noreturn]] void refuse(const Parts&... parts) const {
        fail(rocsparse_status_invalid_value, source_, " is no tuning table: ", parts...);
    }

    Json parse(std::string_view text) const {
        // The parser would take a NUL for the end.
        if (text.find('\0') != std::string_view::npos) {
            refuse("it has a NUL byte, but must be UTF-8");
        }
        // The parser alone would let the last of two equal keys win.
        std::vector<std::set<Json>> keys;
        const auto check_keys = [&](int depth, Json::parse_event_t event, const Json& parsed) {
            if (depth > kMaxDepth) {
                refuse("its JSON is nested too deeply");
            }
            if (event == Json::parse_event_t::object_start) {
                keys.emplace_back();
            } else if (event == Json::parse_event_t::object_end) {
                keys.pop_back();
            } else if (event == Json::parse_event_t::key && !keys.back().insert(parsed).second) {
                refuse("an object has ", shown(parsed), " twice");
            }
            return true;
        };
        try {
            return Json::parse(text, check_keys);
        } catch (const Json::parse_error& error) {
            refuse("its JSON, which must be UTF-8, is broken at byte ", error.byte);
        } catch (const Json::out_of_range&) {
            refuse("a number is too large");
        }
    }

    void require_object(std::string_view what, const Json& value) const {
        if (!value.is_object()) {
            refuse(what, " is ", shown(value), ", not an object");
        }
    }

    const Json& member(const Json& object, const char* name) const {
        if (!object.contains(name)) {
            refuse("it lacks \"", name, '"');
        }
        return object.at(name);
    }

    TuningTable read_settings(const Json& settings) const {
        TuningTable table;
        for (const auto& [name, values] : settings.items()) {
            const Setting& setting = setting_named(name);
            require_object(name, values);
            for (const auto& [problem_class, value] : values.items()) {
                table[{&setting, class_named(problem_class)}] = choice_of(setting, value);
            }
        }
        return table;
    }

    const Setting& setting_named(const std::string& name) const {
        for (const Setting* setting : gpu_settings()) {
            if (name == setting->name) {
                return *setting;
            }
        }
        refuse(shown(name), " is no setting of this library; tune again");
    }

    ProblemClass class_named(const std::string& name) const {
        const auto* found = std::ranges::find(kProblemClassNames, name);
        if (found == kProblemClassNames.end()) {
            refuse(shown(name), " is no class of problem");
        }
        return static_cast<ProblemClass>(found - kProblemClassNames.begin());
    }

    int choice_of(const Setting& setting, const Json& value) const {
        std::string all;
        for (const int choice : setting.choices) {
            if (value == choice) {
                return choice;
            }
            all += concatenate(all.empty() ? "" : ", ", choice);
        }
        refuse(setting.name, " is ", shown(value), ", not one of ", all);
    }

    std::string_view source_;
};

}  // namespace

std::vector<const Setting*> gpu_settings() {
    using namespace gpu;
    using Family = std::span<const Setting* const>;
    std::vector<const Setting*> all;
    for (const Family family :
         std::initializer_list<Family>{kSddmmSettings, kSpmmSettings, kSpmvSettings, kGraphSettings,
                                       kAttentionSettings, kSolveSettings, kSpgemmSettings}) {
        all.insert(all.end(), family.begin(), family.end());
    }
    return all;
}

TuningTable parse_tuning(std::string_view source, std::string_view text,
                         std::string_view architecture) {
    return TableReader(source).read(text, architecture);
}

}  // namespace rukh
