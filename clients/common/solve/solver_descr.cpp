#include "common/solve/solver_descr.hpp"

#include <algorithm>

namespace rukh::client {
namespace {

template <class Descr, class Destroy>
std::shared_ptr<void> solver_on(rocsparse_handle handle,
                                rocsparse_status (*create)(rocsparse_handle, Descr*,
                                                           rocsparse_error*),
                                Destroy destroy) {
    Descr created = nullptr;
    check(create(handle, &created, nullptr));
    return {created, [=](Descr descr) {
                destroy(handle, descr, nullptr);
            }};
}

std::shared_ptr<void> create_solver(rocsparse_handle handle, Solver solver) {
    switch (solver) {
    case Solver::sptrsv:
        return solver_on(handle, rocsparse_sptrsv_descr_create, rocsparse_sptrsv_descr_destroy);
    case Solver::spilu0:
        return solver_on(handle, rocsparse_spilu0_descr_create, rocsparse_spilu0_descr_destroy);
    case Solver::spic0:
        return solver_on(handle, rocsparse_spic0_descr_create, rocsparse_spic0_descr_destroy);
    case Solver::spildlt0:
        return solver_on(handle, rocsparse_spildlt0_descr_create, rocsparse_spildlt0_descr_destroy);
    default:
        rocsparse_sptrsm_descr created = nullptr;
        check(rocsparse_create_sptrsm_descr(&created));
        return {created, rocsparse_destroy_sptrsm_descr};
    }
}

/// Calls `visit` with the solver's set_input, get_output, buffer_size and main call.
template <class Visit>
rocsparse_status visit_solver(Solver solver, Visit visit) {
    switch (solver) {
    case Solver::sptrsv:
        return visit(rocsparse_sptrsv_set_input, rocsparse_sptrsv_get_output,
                     rocsparse_sptrsv_buffer_size, rocsparse_sptrsv);
    case Solver::sptrsm:
        return visit(rocsparse_sptrsm_set_input, rocsparse_sptrsm_get_output,
                     rocsparse_sptrsm_buffer_size, rocsparse_sptrsm);
    case Solver::spilu0:
        return visit(rocsparse_spilu0_set_input, rocsparse_spilu0_get_output,
                     rocsparse_spilu0_buffer_size, rocsparse_spilu0);
    case Solver::spic0:
        return visit(rocsparse_spic0_set_input, rocsparse_spic0_get_output,
                     rocsparse_spic0_buffer_size, rocsparse_spic0);
    default:
        return visit(rocsparse_spildlt0_set_input, rocsparse_spildlt0_get_output,
                     rocsparse_spildlt0_buffer_size, rocsparse_spildlt0);
    }
}

/// Passes as many operands as the function takes.
template <class... Parameters, class... Last>
rocsparse_status call_on_operands(rocsparse_status (*function)(Parameters...),
                                  rocsparse_handle handle, void* descr,
                                  const SolverOperands& operands, Last... last) {
    if constexpr (sizeof...(Parameters) == sizeof...(Last) + 5) {
        return call_with(function, handle, descr, operands.a, operands.x, operands.y, last...);
    } else {
        return call_with(function, handle, descr, operands.a, operands.x, last...);
    }
}

}  // namespace

SolverDescr::SolverDescr(rocsparse_handle handle, Solver solver, std::vector<SolverInput> inputs)
    : handle(handle),
      solver(solver),
      inputs(std::move(inputs)),
      descr_(create_solver(handle, solver)) {
    for (const SolverInput& input : this->inputs) {
        check(set(input));
    }
}

rocsparse_status SolverDescr::set(int selector, const void* data, size_t size,
                                  rocsparse_error* error) const {
    return visit_solver(solver, [&](auto set_input, auto...) {
        return call_with(set_input, handle, descr_.get(), selector, data, size, error);
    });
}

rocsparse_status SolverDescr::set(const SolverInput& input) const {
    return input.address != nullptr ? set(input.selector, input.address, sizeof(void*))
                                    : set(input.selector, &input.value, sizeof input.value);
}

rocsparse_status SolverDescr::get(int selector, void* data, size_t size) const {
    return visit_solver(solver, [&](auto, auto get_output, auto...) {
        return call_with(get_output, handle, descr_.get(), selector, data, size, nullptr);
    });
}

rocsparse_status SolverDescr::buffer_size(int stage, const SolverOperands& operands,
                                          size_t* size) const {
    return visit_solver(solver, [&](auto, auto, auto query, auto) {
        return call_on_operands(query, handle, descr_.get(), operands, stage, size, nullptr);
    });
}

rocsparse_status SolverDescr::run(int stage, const SolverOperands& operands, size_t size,
                                  void* buffer, rocsparse_error* error) const {
    return visit_solver(solver, [&](auto, auto, auto, auto routine) {
        return call_on_operands(routine, handle, descr_.get(), operands, stage, size, buffer,
                                error);
    });
}

rocsparse_status SolverDescr::call(rukh_stage stage, const SolverOperands& operands, size_t* size,
                                   void* scratch) {
    if (stage == rukh_stage_buffer_size) {
        size_t of_analysis = 0;
        rocsparse_status status = buffer_size(kAnalysis, operands, &of_analysis);
        if (status == rocsparse_status_success) {
            status = buffer_size(kCompute, operands, size);
            *size = buffer_size_ = std::max(*size, of_analysis);
        }
        return status;
    }
    if (stage == rukh_stage_compute) {
        return run(kCompute, operands, buffer_size_, scratch);
    }
    if (is_analysed_) {
        descr_ = SolverDescr(handle, solver, inputs).descr_;
    }
    const rocsparse_status status = run(kAnalysis, operands, buffer_size_, scratch);
    is_analysed_ = status == rocsparse_status_success;
    return status;
}

}  // namespace rukh::client
