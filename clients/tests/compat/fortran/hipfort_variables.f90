! In the manner of hipfort's Fortran 2003 programs: addresses for arrays, and variables or literals
! for single numbers.
program hipfort_variables
    use iso_c_binding
    use device_arrays
    use hipfort
    use hipfort_check
    use hipfort_hipsparse
    use hipfort_rocsparse
    use hipfort_rocsparse_enums
    implicit none

    integer(c_int), parameter :: m = 3, nnz = 5
    type(c_ptr) :: offsets, columns, values, x, y

    ! A = [1 0 0; 2 4 0; 0 3 2].
    offsets = to_device([0, 1, 3, 5])
    columns = to_device([0, 0, 1, 1, 2])
    values = to_device([1d0, 2d0, 4d0, 3d0, 2d0])
    x = to_device([1d0, 2d0, 3d0])
    y = to_device([1d0, 1d0, 1d0])
    call through_rocsparse()
    call through_hipsparse()
    call release([offsets, columns, values, x, y])

contains

    subroutine through_rocsparse()
        type(c_ptr) :: handle, descr, info, buffer, kept_offsets
        real(c_double) :: alpha, tolerance
        integer(c_size_t) :: bytes
        integer(c_int) :: kept

        call rocsparseCheck(rocsparse_create_handle(handle))
        call rocsparseCheck(rocsparse_create_mat_descr(descr))
        call rocsparseCheck(rocsparse_create_mat_info(info))

        alpha = 2
        call rocsparseCheck(rocsparse_dcsrmv(handle, rocsparse_operation_none, m, m, nnz, alpha, &
                                             descr, values, offsets, columns, c_null_ptr, x, 1d0, y))
        call expect('csrmv', y, [3d0, 21d0, 25d0])

        kept_offsets = to_device([0, 0, 0, 0])
        call rocsparseCheck(rocsparse_dprune_csr2csr_buffer_size( &
            handle, m, m, nnz, descr, values, offsets, columns, 2.5d0, descr, c_null_ptr, &
            kept_offsets, c_null_ptr, bytes))
        buffer = device_bytes(bytes)
        call rocsparseCheck(rocsparse_dprune_csr2csr_nnz( &
            handle, m, m, nnz, descr, values, offsets, columns, 2.5d0, descr, kept_offsets, &
            temp_buffer=buffer, nnz_total_dev_host_ptr=kept))
        if (kept /= 2) error stop 'prune'

        call rocsparseCheck(rocsparse_csrilu0_set_tolerance(handle, info, 0.25d0))
        call rocsparseCheck(rocsparse_csrilu0_get_tolerance(handle, info, tolerance))
        if (abs(tolerance - 0.25d0) > 0) error stop 'tolerance'

        call release([buffer, kept_offsets])
        call rocsparseCheck(rocsparse_destroy_mat_info(info))
        call rocsparseCheck(rocsparse_destroy_mat_descr(descr))
        call rocsparseCheck(rocsparse_destroy_handle(handle))
    end subroutine

    subroutine through_hipsparse()
        integer(c_int), parameter :: plain = HIPSPARSE_OPERATION_NON_TRANSPOSE
        integer(c_int), parameter :: policy = HIPSPARSE_SOLVE_POLICY_USE_LEVEL
        type(c_ptr) :: handle, descr, info, buffer, a, vector_x, vector_y
        real(c_double), target :: one = 1, zero = 0
        integer(c_int64_t) :: rows, cols, entries
        integer(c_size_t) :: bytes
        integer(c_int) :: few_bytes, pivot

        call hipsparseCheck(hipsparseCreate(handle))
        call hipsparseCheck(hipsparseCreateCsr(a, 3_c_int64_t, 3_c_int64_t, 5_c_int64_t, offsets, &
            columns, values, HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_BASE_ZERO, &
            HIP_R_64F))
        call hipsparseCheck(hipsparseSpMatGetSize(a, rows, cols, entries))
        if (any([rows, cols, entries] /= [m, m, nnz])) error stop 'sizes'

        ! A generic routine's alpha has no type, so it stays an address.
        call hipsparseCheck(hipsparseCreateDnVec(vector_x, cols, x, HIP_R_64F))
        call hipsparseCheck(hipsparseCreateDnVec(vector_y, rows, y, HIP_R_64F))
        call hipsparseCheck(hipsparseSpMV_bufferSize(handle, plain, c_loc(one), a, vector_x, &
            c_loc(zero), vector_y, HIP_R_64F, HIPSPARSE_SPMV_ALG_DEFAULT, bytes))
        buffer = device_bytes(bytes)
        call hipsparseCheck(hipsparseSpMV(handle, plain, c_loc(one), a, vector_x, c_loc(zero), &
            vector_y, HIP_R_64F, HIPSPARSE_SPMV_ALG_DEFAULT, buffer))
        call expect('SpMV', y, [1d0, 10d0, 12d0])
        call release([buffer])

        ! The library keeps the addresses of the two literals. They make the first pivot 2.
        call hipsparseCheck(hipsparseCreateMatDescr(descr))
        call hipsparseCheck(hipsparseCreateCsrilu02Info(info))
        call hipsparseCheck(hipsparseDcsrilu02_numericBoost(handle, info, 1, 1.5d0, 2d0))
        call hipsparseCheck(hipsparseDcsrilu02_bufferSize(handle, m, nnz, descr, values, offsets, &
                                                          columns, info, few_bytes))
        buffer = device_bytes(int(few_bytes, c_size_t))
        call hipsparseCheck(hipsparseDcsrilu02_analysis(handle, m, nnz, descr, values, offsets, &
                                                        columns, info, policy, buffer))
        call hipsparseCheck(hipsparseDcsrilu02(handle, m, nnz, descr, values, offsets, columns, &
                                               info, policy, buffer))
        call hipsparseCheck(hipsparseXcsrilu02_zeroPivot(handle, info, pivot))
        if (pivot /= -1) error stop 'pivot'
        call expect('csrilu02', values, [2d0, 1d0, 4d0, 0.75d0, 2d0])

        call release([buffer])
        call hipsparseCheck(hipsparseDestroyCsrilu02Info(info))
        call hipsparseCheck(hipsparseDestroyMatDescr(descr))
        call hipsparseCheck(hipsparseDestroyDnVec(vector_y))
        call hipsparseCheck(hipsparseDestroyDnVec(vector_x))
        call hipsparseCheck(hipsparseDestroySpMat(a))
        call hipsparseCheck(hipsparseDestroy(handle))
    end subroutine
end program
