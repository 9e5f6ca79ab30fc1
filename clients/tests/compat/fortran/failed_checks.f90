! Fails the check that its argument names. CTest reads what it prints.
program failed_checks
    use hipfort
    use hipfort_check
    use hipfort_hipsparse
    use hipfort_rocsparse
    implicit none

    character(16) :: check

    call get_command_argument(1, check)
    select case (check)
    case ('hip')
        call hipCheck(hipErrorInvalidValue)
    case ('hipsparse')
        call hipsparseCheck(hipsparseSetMatIndexBase(c_null_ptr, HIPSPARSE_INDEX_BASE_ONE))
    case ('rocsparse')
        call rocsparseCheck(rocsparse_set_mat_index_base(c_null_ptr, rocsparse_index_base_one))
    case ('unknown')
        call rocsparseCheck(99)
    end select
end program
