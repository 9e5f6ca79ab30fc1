// A GPU's tuning table may change the kernel and the rounding, but never what is computed.
#include <map>

#include "tests/support/random_cases.hpp"

namespace rukh::client {
namespace {

class TuningTables : public OnEachVariant {
protected:
    void SetUp() override {
        if (handle.backend() == rukh_backend_cpu) {
            GTEST_SKIP() << "only a GPU has this table";
        }
        const auto note = [](const char* card, const char* setting, int value, void* context) {
            auto& test = *static_cast<TuningTables*>(context);
            test.architecture = card;
            test.settings[setting].push_back(value);
        };
        check(rukh_list_tuning(handle, note, this));
    }

    std::string table_with(const std::string& members) const {
        return R"({"format":1,"architectures":{")" + architecture + "\":{" + members + "}}}";
    }

    void set_random_table(Random& random) const {
        std::string members;
        for (const auto& [setting, values] : settings) {
            members += '"' + setting + "\":{";
            for (const char* name : {"short_narrow", "short_wide", "long_narrow", "long_wide"}) {
                const int value = values[random.between(0, std::ssize(values) - 1)];
                members.append("\"").append(name).append("\":" + std::to_string(value) + ',');
            }
            members.back() = '}';
            members += ',';
        }
        members.pop_back();
        check(rukh_set_tuning(handle, table_with(members).c_str()));
    }

    std::string architecture;
    std::map<std::string, std::vector<int>> settings;
};

INSTANTIATE_TEST_SUITE_P(, TuningTables, testing::ValuesIn(variants()), OnEachVariant::name);

// Buffers and plans are made under other tables than the compute's.
TEST_P(TuningTables, EveryOperationMatchesTheReferenceUnderAny) {
    for (int round = 0; round < share_of(18); ++round) {
        for (const Operation& operation : operations()) {
            Random random(first_seed() + round);
            Random tables(first_seed() + round);
            const Problem problem = computed(operation, handle, random, [&](const auto& call) {
                set_random_table(tables);
                check(call());
            });
            ASSERT_EQ(problem->find_error(), std::nullopt) << operation.name << ", round " << round;
        }
    }
}

TEST_P(TuningTables, AFaultIsRefusedWithItsCause) {
    const std::pair<std::string, const char*> faults[] = {
        {"", "broken at byte"},
        {"[1]", "the text is an array, not an object"},
        {"{}", R"(lacks "format")"},
        {R"({"format":2})", "the format is 2, but this library reads 1"},
        {R"({"format":1e999})", "too large"},
        {R"({"format":1})", R"(lacks "architectures")"},
        {R"({"format":1,"architectures":{"gfx0":{"a\n":{}}}})", R"("a\n" is no setting)"},
        {R"({"format":1,"architectures":{"SM_90":{}}})", R"("SM_90" is no architecture)"},
        {R"({"format":1,"architectures":{},"sm_90":{}})", "it has more than"},
        {table_with(R"("sddmm.batch":4)"), "sddmm.batch is 4, not an object"},
        {table_with(R"("sddmm.batch":{"wide":4})"), R"("wide" is no class)"},
        {table_with(R"("sddmm.batch":{"long_wide":0})"), "sddmm.batch is 0, not one of"},
        {table_with(R"("sddmm.batch":{"long_wide":"4"})"), R"(sddmm.batch is "4", not one of)"},
        {table_with(R"("sddmm.batch":{"long_wide":4,"long_wide":8})"), R"("long_wide" twice)"},
        {std::string(100'000, '['), "nested too deeply"}};
    for (const auto& [text, cause] : faults) {
        EXPECT_TRUE(refused(rukh_set_tuning(handle, text.c_str()), kInvalidValue, cause)) << cause;
    }
}

TEST(TuningTable, TheCpuHasNone) {
    EXPECT_TRUE(refused(rukh_set_tuning(Handle(rukh_backend_cpu), nullptr),
                        rocsparse_status_not_implemented, "only a GPU"));
}

}  // namespace
}  // namespace rukh::client
