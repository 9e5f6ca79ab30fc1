#include "tests/support/support.hpp"

#include <hwy/targets.h>
#include <sys/mman.h>

#include <algorithm>
#include <numeric>

namespace rukh::client {

testing::AssertionResult refused(rocsparse_status status, rocsparse_status wanted,
                                 const std::string& words) {
    const std::string reason = rukh_last_error();
    if (status == wanted && reason.find(words) != std::string::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "wanted " << rocsparse_get_status_name(wanted) << " with '" << words << "', got "
           << rocsparse_get_status_name(status) << " with '" << reason << "'";
}

Numbers numbers_of(const Values& values) {
    Numbers numbers;
    for (int64_t i = 0; i < values.count(); ++i) {
        numbers.push_back(values.get(i));
    }
    return numbers;
}

Matrix with_values(Matrix matrix, const Numbers& values) {
    matrix.values = values;
    return matrix;
}

Matrix matrix_of(int64_t cols, const std::vector<std::vector<int64_t>>& rows) {
    Matrix matrix;
    matrix.rows = static_cast<int64_t>(rows.size());
    matrix.cols = cols;
    for (const auto& row : rows) {
        for (const int64_t col : row) {
            matrix.columns.push_back(col);
            matrix.values.emplace_back(matrix.nnz());
        }
        matrix.offsets.push_back(matrix.nnz());
    }
    return matrix;
}

Matrix awkward_matrix(Random& random, int64_t max_entries) {
    const int64_t row_count = random.between(1, random.pick<int64_t>({1, 5, 40, 40, 300, 300}));
    const int64_t cols = random.between(1, random.pick<int64_t>({1, 5, 40, 300, 300, 900}));
    const int64_t longest = std::min(cols, std::max<int64_t>(1, 2 * max_entries / row_count));
    const int64_t usual = random.one_in(2) ? longest : std::min<int64_t>(longest, 3);
    const int filled_one_in = random.pick<int>({1, 1, 2, 30});
    const int64_t hub = random.one_in(3) ? random.between(0, row_count - 1) : -1;

    std::vector<std::vector<int64_t>> rows(row_count);
    for (int64_t i = 0; i < row_count; ++i) {
        const int64_t length = random.one_in(filled_one_in) ? random.between(0, usual) : 0;
        rows[i].resize(i == hub ? std::min(cols, max_entries) : length);
        std::generate(rows[i].begin(), rows[i].end(), [&] { return random.between(0, cols - 1); });
        std::sort(rows[i].begin(), rows[i].end());
    }
    Matrix matrix = matrix_of(cols, rows);
    for (auto& value : matrix.values) {
        value = {random.between(-16, 16) / 4.0, random.between(-16, 16) / 4.0};
    }
    return matrix;
}

Matrix awkward_matrix(Random& random, int64_t max_values, const SparseLayout& layout) {
    const int64_t area = layout.blocked() ? layout.block_dim * layout.block_dim : 1;
    return awkward_matrix(random, std::max<int64_t>(max_values / area, 8));
}

void randomise(rocsparse_handle handle, Random& random) {
    check(rukh_set_threads(handle, random.between(0, 3)));
    check(rocsparse_set_pointer_mode(
        handle, random.one_in(3) ? rocsparse_pointer_mode_device : rocsparse_pointer_mode_host));
}

std::vector<Variant> variants() {
    const rukh_backend backend = Handle().backend();
    if (backend == rukh_backend_cuda || backend == rukh_backend_hip) {
        return {{"gpu"}};
    }
    std::vector<Variant> found;
    if (backend == rukh_backend_simt) {
        for (const char* lanes : {"32", "64"}) {
            for (const char* order : {"forward", "reverse", "shuffled"}) {
                found.push_back({std::string(order) + lanes, 0, lanes, order});
            }
        }
        return found;
    }
    for (const Variant& variant :
         {Variant{"avx512", HWY_AVX3}, {"avx2", HWY_AVX2}, {"neon", HWY_NEON}}) {
        if ((hwy::SupportedTargets() & RUKH_HWY_TARGETS & variant.instruction_set) != 0) {
            found.push_back(variant);
        }
    }
    // On Arm, NEON is the baseline.
    if (!HWY_ARCH_ARM || found.empty()) {
        found.push_back({"baseline", HWY_EMU128 | HWY_SCALAR});
    }
    return found;
}

ScopedVariant::ScopedVariant(const Variant& variant)
    : lanes_("RUKH_SIMT_LANES", variant.simt_lanes), order_("RUKH_SIMT_ORDER", variant.simt_order) {
    hwy::SetSupportedTargetsForTest(variant.instruction_set);
}

ScopedVariant::~ScopedVariant() {
    hwy::SetSupportedTargetsForTest(0);
}

int OnEachVariant::share_of(int rounds) const {
    const int sharers = handle.backend() == rukh_backend_simt ? variants().size() : 1;
    return (rounds + sharers - 1) / sharers;
}

bool OnEachVariant::takes(int round) const {
    if (handle.backend() != rukh_backend_simt) {
        return true;
    }
    const std::vector<Variant> all = variants();
    return all[round % all.size()].name == GetParam().name;
}

uint64_t OnEachVariant::first_seed() {
    const std::string& name = GetParam().name;
    return std::accumulate(name.begin(), name.end(), uint64_t{0}) * 100000;
}

void OnAStream::SetUp() {
    if (!hip_serves_backend()) {
        GTEST_SKIP() << "a real HIP has no streams for the CPU";
    }
    // Work that went to the null stream instead would not be waited for.
    stream = make_stream(hipStreamNonBlocking);
    check(rocsparse_set_stream(handle, stream.get()));
}

bool OnAStream::is_written_on_stream(const Buffer& buffer) const {
    Bytes early(buffer.size());
    check(hipMemcpyAsync(early.data(), buffer.data(), early.size(), hipMemcpyDeviceToHost,
                         stream.get()));
    check(hipStreamSynchronize(stream.get()));
    check(hipDeviceSynchronize());
    return early == buffer.download();
}

bool has_device_memory() {
    const rukh_backend backend = Handle().backend();
    const char* strict = std::getenv("RUKH_SIMT_STRICT");
    return backend == rukh_backend_simt ? strict != nullptr && std::string(strict) == "1"
                                        : backend != rukh_backend_cpu;
}

int multiprocessors() {
    const rukh_backend backend = Handle().backend();
    int count = 1;
    if (backend == rukh_backend_cuda || backend == rukh_backend_hip) {
        check(hipDeviceGetAttribute(&count, hipDeviceAttributeMultiprocessorCount, 0));
    }
    return count;
}

Graph::Graph(hipStream_t stream, const std::function<void()>& work) : stream_(stream) {
    check(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    EXPECT_NO_THROW(work());
    hipGraph_t captured = nullptr;
    check(hipStreamEndCapture(stream, &captured));
    const Owned<hipGraph_t, hipGraphDestroy> graph(captured);
    hipGraphExec_t executable = nullptr;
    check(hipGraphInstantiate(&executable, captured, nullptr, nullptr, 0));
    executable_.reset(executable);
}

void Graph::run() const {
    check(hipGraphLaunch(executable_.get(), stream_));
    check(hipStreamSynchronize(stream_));
}

HugeArray::HugeArray(size_t size) : on_gpu_(has_device_memory()) {
    void* memory = nullptr;
    if (on_gpu_) {
        if (hipMalloc(&memory, size) == hipSuccess) {
            data_.reset(static_cast<float*>(memory), Destroyer<hipFree>());
        }
        return;
    }
    memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory != MAP_FAILED) {
        data_.reset(static_cast<float*>(memory), [size](float* done) { munmap(done, size); });
    }
}

void HugeArray::set(int64_t index, float value) const {
    if (on_gpu_) {
        check(hipMemcpy(data() + index, &value, sizeof value, hipMemcpyHostToDevice));
    } else {
        data()[index] = value;
    }
}

float HugeArray::get(int64_t index) const {
    if (!on_gpu_) {
        return data()[index];
    }
    float value = 0;
    check(hipMemcpy(&value, data() + index, sizeof value, hipMemcpyDeviceToHost));
    return value;
}

}  // namespace rukh::client
