! In the manner of hipfort's Fortran 2008 programs: device memory is behind array pointers.
program hipfort_arrays
    use iso_c_binding
    use hipfort
    use hipfort_check
    use hipfort_hipsparse
    use hipfort_rocsparse
    implicit none

    call allocations()
    call copies()
    call solve()
    call complex_vectors()

contains

    subroutine expect_refusal(what, status)
        character(*), intent(in) :: what
        integer(c_int), intent(in) :: status
        if (status == hipErrorInvalidValue) return
        print *, what, status
        error stop 'not refused'
    end subroutine

    subroutine allocations()
        real(c_float) :: host(2, 3)
        real(c_float), pointer :: a(:, :), b(:, :)
        integer(c_int64_t), pointer :: cube(:, :, :)
        integer(c_int), pointer :: empty(:)

        host = reshape([1, 2, 3, 4, 5, 6], [2, 3])
        call hipCheck(hipMalloc(a, source=host))
        call hipCheck(hipMalloc(b, dsource=a))
        host = 0
        call hipCheck(hipMemcpy(host, b, hipMemcpyDeviceToHost))
        if (any(nint([host]) /= [1, 2, 3, 4, 5, 6])) error stop 'source and dsource'
        call hipCheck(hipFree(b))
        if (associated(b)) error stop 'a freed pointer is associated'
        call hipCheck(hipFree(b))

        call hipCheck(hipMalloc(b, mold=host))
        if (any(shape(b) /= [2, 3])) error stop 'mold'
        call hipCheck(hipFree(b))
        call hipCheck(hipMalloc(b, [4, 5]))
        if (any(shape(b) /= [4, 5])) error stop 'dims'
        call hipCheck(hipFree(b))
        call hipCheck(hipMalloc(cube, 2, 3, 4))
        if (any(shape(cube) /= [2, 3, 4])) error stop 'lengths'
        call hipCheck(hipFree(cube))
        call hipCheck(hipMalloc(empty, -1_c_size_t))
        if (.not. associated(empty) .or. size(empty) /= 0) error stop 'an empty array'
        call hipCheck(hipFree(empty))

        call expect_refusal('no shape', hipMalloc(b))
        call expect_refusal('two shapes', hipMalloc(b, source=host, mold=a))
        call expect_refusal('a stride', hipMalloc(b, dsource=a(:, ::2)))
        if (hipMalloc(cube, 2**22, 2**21, 2**21) /= hipErrorOutOfMemory) error stop 'overflow'
        call hipCheck(hipFree(a))
    end subroutine

    subroutine copies()
        integer(c_int) :: host(6)
        integer(c_int), pointer :: device(:)

        host = [1, 2, 3, 4, 5, 6]
        call hipCheck(hipMalloc(device, source=host(::2)))
        call hipCheck(hipMemcpy(host(4:), device, hipMemcpyDeviceToHost))
        if (any(host /= [1, 2, 3, 1, 3, 5])) error stop 'sections'

        call hipCheck(hipMemcpy(device(2:), [7, 8, 9], 1, hipMemcpyHostToDevice))
        call hipCheck(hipMemcpy(host, device, 3_c_size_t, hipMemcpyDeviceToHost))
        if (any(host /= [1, 7, 5, 1, 3, 5])) error stop 'lengths count elements'

        call expect_refusal('a short source', hipMemcpy(host, device, hipMemcpyDefault))
        call expect_refusal('a long copy', hipMemcpy(device, host, 4, hipMemcpyDefault))
        call expect_refusal('a negative length', hipMemcpy(device, host, -1, hipMemcpyDefault))
        call expect_refusal('a stride', hipMemcpy(host(::2), device, hipMemcpyDefault))
        call expect_refusal('a stride', hipMemcpy(host, device(::2), 2, hipMemcpyDefault))
        call hipCheck(hipFree(device))
    end subroutine

    ! A = [1 0 0; 2 4 0; 0 3 2].
    subroutine solve()
        integer(c_int), parameter :: m = 3, nnz = 5, plain = rocsparse_operation_none
        integer(c_int), pointer :: offsets(:), columns(:)
        real(c_double), pointer :: values(:), b(:), x(:)
        real(c_double) :: found(m)
        type(c_ptr) :: handle, descr, info, buffer
        integer(c_size_t) :: bytes

        call hipCheck(hipMalloc(offsets, source=[0, 1, 3, 5]))
        call hipCheck(hipMalloc(columns, source=[0, 0, 1, 1, 2]))
        call hipCheck(hipMalloc(values, source=[1d0, 2d0, 4d0, 3d0, 2d0]))
        call hipCheck(hipMalloc(b, source=[1d0, 10d0, 12d0]))
        call hipCheck(hipMalloc(x, m))
        call rocsparseCheck(rocsparse_create_handle(handle))
        call rocsparseCheck(rocsparse_create_mat_descr(descr))
        call rocsparseCheck(rocsparse_create_mat_info(info))

        call rocsparseCheck(rocsparse_dcsrsv_buffer_size(handle, plain, m, nnz, descr, values, &
                                                         offsets, columns, info, bytes))
        call hipCheck(hipMalloc(buffer, bytes))
        call rocsparseCheck(rocsparse_dcsrsv_analysis( &
            handle, plain, m, nnz, descr, values, offsets, columns, info, &
            rocsparse_analysis_policy_reuse, rocsparse_solve_policy_auto, buffer))
        call rocsparseCheck(rocsparse_dcsrsv_solve( &
            handle, plain, m, nnz, 2d0, descr, values, offsets, columns, info, b, x, &
            rocsparse_solve_policy_auto, buffer))
        call hipCheck(hipMemcpy(found, x, hipMemcpyDeviceToHost))
        if (.not. all(abs(found - [2, 4, 6]) <= 0)) error stop 'csrsv'

        call rocsparseCheck(rocsparse_destroy_mat_info(info))
        call rocsparseCheck(rocsparse_destroy_mat_descr(descr))
        call rocsparseCheck(rocsparse_destroy_handle(handle))
        call hipCheck(hipFree(buffer))
        call hipCheck(hipFree(offsets))
        call hipCheck(hipFree(columns))
        call hipCheck(hipFree(values))
        call hipCheck(hipFree(b))
        call hipCheck(hipFree(x))
    end subroutine

    subroutine complex_vectors()
        integer(c_int), parameter :: base = HIPSPARSE_INDEX_BASE_ONE
        integer(c_int), pointer :: indices(:)
        complex(c_float_complex), pointer :: x(:), y(:)
        complex(c_float_complex) :: dot
        type(c_ptr) :: handle

        call hipCheck(hipMalloc(indices, source=[2]))
        call hipCheck(hipMalloc(x, source=[(1.0, 2.0)]))
        call hipCheck(hipMalloc(y, source=[(9.0, 9.0), (5.0, 0.0)]))
        call hipsparseCheck(hipsparseCreate(handle))

        ! y(2) becomes 3 + i.
        call hipsparseCheck(hipsparseCaxpyi(handle, 1, (0.0, 1.0), x, indices, y, base))
        call hipsparseCheck(hipsparseCdotci(handle, 1, x, indices, y, dot, base))
        if (.not. abs(dot - (5.0, -5.0)) <= 0) error stop 'axpyi and dotci'

        call hipsparseCheck(hipsparseDestroy(handle))
        call hipCheck(hipFree(indices))
        call hipCheck(hipFree(x))
        call hipCheck(hipFree(y))
    end subroutine
end program
