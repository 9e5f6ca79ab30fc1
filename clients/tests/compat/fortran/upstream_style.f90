! In the manner of hipSPARSE's own programs: the module hipsparse alone, c_loc for every number, and
! the runtime through interfaces and constants of the program's own.
program upstream_style
    use iso_c_binding
    use hipsparse
    implicit none

    interface
        integer(c_int) function hipMalloc(ptr, size) bind(c, name='hipMalloc')
            import
            type(c_ptr) :: ptr
            integer(c_size_t), value :: size
        end function

        integer(c_int) function hipMemcpy(dst, src, size, kind) bind(c, name='hipMemcpy')
            import
            type(c_ptr), value :: dst, src
            integer(c_size_t), value :: size
            integer(c_int), value :: kind
        end function

        integer(c_int) function hipFree(ptr) bind(c, name='hipFree')
            import
            type(c_ptr), value :: ptr
        end function
    end interface

    integer(c_int), parameter :: hipMemcpyHostToDevice = 1, hipMemcpyDeviceToHost = 2
    integer(c_int), parameter :: plain = HIPSPARSE_OPERATION_NON_TRANSPOSE
    integer(c_int), parameter :: base = HIPSPARSE_INDEX_BASE_ONE
    integer(c_int), parameter :: policy = HIPSPARSE_SOLVE_POLICY_USE_LEVEL
    integer(c_int), parameter :: m = 3, nnz = 5

    real(c_double), target :: one = 1, two = 2, zero = 0
    type(c_ptr) :: handle, descr, offsets, columns, values
    type(c_ptr), allocatable :: allocations(:)
    integer :: i

    ! A = [1 0 0; 2 4 0; 0 3 2].
    allocate (allocations(0))
    offsets = integers([1, 2, 4, 6])
    columns = integers([1, 1, 2, 2, 3])
    values = reals([1, 2, 4, 3, 2])
    call check(hipsparseCreate(handle))
    call check(hipsparseCreateMatDescr(descr))
    call check(hipsparseSetMatIndexBase(descr, base))
    call check(hipsparseSetMatFillMode(descr, HIPSPARSE_FILL_MODE_LOWER))

    call auxiliary()
    call vectors()
    call products()
    call csrsv2()
    call csrsm2()
    call conversions()

    call check(hipsparseDestroyMatDescr(descr))
    call check(hipsparseDestroy(handle))
    do i = 1, size(allocations)
        call check(hipFree(allocations(i)))
    end do
    deallocate (allocations)

contains

    subroutine auxiliary()
        integer :: version, mode
        character(len=64) :: revision
        character :: letters(64)

        version = 0
        call check(hipsparseGetVersion(handle, version))
        if (version < 100000) error stop 'version'

        revision = ''
        letters = ''
        call check(hipsparseGetGitRevision(handle, revision))
        call check(hipsparseGetGitRevision(handle, letters))
        if (index(revision, c_null_char) < 2) error stop 'revision as a string'
        if (transfer(letters, revision) /= revision) error stop 'revision as an array'

        call check(hipsparseSetPointerMode(handle, HIPSPARSE_POINTER_MODE_DEVICE))
        call check(hipsparseGetPointerMode(handle, mode))
        if (mode /= HIPSPARSE_POINTER_MODE_DEVICE) error stop 'pointer mode'
        call check(hipsparseSetPointerMode(handle, HIPSPARSE_POINTER_MODE_HOST))
        if (hipsparseGetMatIndexBase(descr) /= base) error stop 'index base'
    end subroutine

    subroutine vectors()
        type(c_ptr) :: x, indices, y
        real(c_double), target :: dot

        x = reals([5, 7])
        indices = integers([1, 3])
        y = reals([1, 2, 3])
        call check(hipsparseDdoti(handle, 2, x, indices, y, c_loc(dot), base))
        if (abs(dot - 26) > 0) error stop 'doti'
        call check(hipsparseDroti(handle, 2, x, indices, y, c_loc(one), c_loc(two), base))
        call expect_reals('roti', x, [7, 13])
        call expect_reals('roti', y, [-9, 2, -11])
        call check(hipsparseDsctr(handle, 2, x, indices, y, base))
        call expect_reals('sctr', y, [7, 2, 13])
    end subroutine

    subroutine products()
        type(c_ptr) :: x, y, hyb, zero_based_offsets, zero_based_rows

        x = reals([1, 2, 3])
        y = reals([1, 1, 1])
        call check(hipsparseDcsrmv(handle, plain, m, m, nnz, c_loc(two), descr, values, offsets, &
                                   columns, x, c_loc(one), y))
        call expect_reals('csrmv', y, [3, 21, 25])

        call check(hipsparseCreateHybMat(hyb))
        call check(hipsparseDcsr2hyb(handle, m, m, descr, values, offsets, columns, hyb, 0, &
                                     HIPSPARSE_HYB_PARTITION_AUTO))
        call check(hipsparseDhybmv(handle, plain, c_loc(one), descr, hyb, x, c_loc(zero), y))
        call expect_reals('hybmv', y, [1, 10, 12])
        call check(hipsparseDestroyHybMat(hyb))

        ! A's arrays are its transpose in CSC, and x is a matrix of one row.
        zero_based_offsets = integers([0, 1, 3, 5])
        zero_based_rows = integers([0, 0, 1, 1, 2])
        call check(hipsparseDgemmi(handle, 1, m, m, nnz, c_loc(two), x, 1, values, &
                                   zero_based_offsets, zero_based_rows, c_loc(zero), y, 1))
        call expect_reals('gemmi', y, [2, 20, 24])
    end subroutine

    subroutine csrsv2()
        type(c_ptr) :: info, buffer, f, x
        integer(c_int), target :: bytes, pivot

        f = reals([1, 10, 12])
        x = reals([0, 0, 0])
        call check(hipsparseCreateCsrsv2Info(info))
        call check(hipsparseDcsrsv2_bufferSize(handle, plain, m, nnz, descr, values, offsets, &
                                               columns, info, c_loc(bytes)))
        buffer = memory(int(bytes, c_size_t))
        call check(hipsparseDcsrsv2_analysis(handle, plain, m, nnz, descr, values, offsets, &
                                             columns, info, policy, buffer))
        call check(hipsparseDcsrsv2_solve(handle, plain, m, nnz, c_loc(two), descr, values, &
                                          offsets, columns, info, f, x, policy, buffer))
        call check(hipsparseXcsrsv2_zeroPivot(handle, info, c_loc(pivot)))
        if (pivot /= -1) error stop 'pivot'
        call expect_reals('csrsv2', x, [2, 4, 6])
        call check(hipsparseDestroyCsrsv2Info(info))
    end subroutine

    subroutine csrsm2()
        type(c_ptr) :: info, buffer, b
        integer(c_size_t), target :: bytes

        b = reals([1, 10, 12, 1, 2, 2])
        call check(hipsparseCreateCsrsm2Info(info))
        call check(hipsparseDcsrsm2_bufferSizeExt(handle, 0, plain, plain, m, 2, nnz, c_loc(one), &
                                                  descr, values, offsets, columns, b, m, info, &
                                                  policy, c_loc(bytes)))
        buffer = memory(bytes)
        call check(hipsparseDcsrsm2_analysis(handle, 0, plain, plain, m, 2, nnz, c_loc(one), descr, &
                                             values, offsets, columns, b, m, info, policy, buffer))
        call check(hipsparseDcsrsm2_solve(handle, 0, plain, plain, m, 2, nnz, c_loc(one), descr, &
                                          values, offsets, columns, b, m, info, policy, buffer))
        call expect_reals('csrsm2', b, [1, 2, 3, 1, 0, 1])
        call check(hipsparseDestroyCsrsm2Info(info))
    end subroutine

    subroutine conversions()
        type(c_ptr) :: dense, lengths, new_offsets, new_indices, new_values
        integer(c_int), target :: total

        dense = reals([1, 2, 0, 0, 4, 3, 0, 0, 2])
        lengths = integers([0, 0, 0])
        new_offsets = integers([0, 0, 0, 0])
        new_indices = integers([0, 0, 0, 0, 0])
        new_values = reals([0, 0, 0, 0, 0])
        call check(hipsparseDnnz(handle, HIPSPARSE_DIRECTION_ROW, m, m, descr, dense, m, lengths, &
                                 c_loc(total)))
        if (total /= nnz) error stop 'nnz'
        call check(hipsparseDdense2csr(handle, m, m, descr, dense, m, lengths, new_values, &
                                       new_offsets, new_indices))
        call expect_reals('dense2csr', new_values, [1, 2, 4, 3, 2])
        call expect_integers('dense2csr', new_indices, [1, 1, 2, 2, 3])

        call check(hipsparseDcsr2csc(handle, m, m, nnz, values, offsets, columns, new_values, &
                                     new_indices, new_offsets, HIPSPARSE_ACTION_NUMERIC, base))
        call expect_integers('csr2csc', new_offsets, [1, 3, 5, 6])
        call expect_integers('csr2csc', new_indices, [1, 2, 2, 3, 3])
    end subroutine

    subroutine check(status)
        integer(c_int), intent(in) :: status
        if (status == HIPSPARSE_STATUS_SUCCESS) return
        print *, 'status', status
        error stop 1
    end subroutine

    type(c_ptr) function memory(bytes) result(address)
        integer(c_size_t), intent(in) :: bytes
        call check(hipMalloc(address, bytes))
        allocations = [allocations, address]
    end function

    type(c_ptr) function integers(numbers) result(address)
        integer, intent(in) :: numbers(:)
        integer(c_int), target :: host(size(numbers))
        host = numbers
        address = memory(4_c_size_t * size(host))
        call check(hipMemcpy(address, c_loc(host), 4_c_size_t * size(host), hipMemcpyHostToDevice))
    end function

    type(c_ptr) function reals(numbers) result(address)
        integer, intent(in) :: numbers(:)
        real(c_double), target :: host(size(numbers))
        host = numbers
        address = memory(8_c_size_t * size(host))
        call check(hipMemcpy(address, c_loc(host), 8_c_size_t * size(host), hipMemcpyHostToDevice))
    end function

    subroutine expect_integers(what, address, wanted)
        character(*), intent(in) :: what
        type(c_ptr), intent(in) :: address
        integer, intent(in) :: wanted(:)
        integer(c_int), target :: host(size(wanted))
        call check(hipMemcpy(c_loc(host), address, 4_c_size_t * size(host), hipMemcpyDeviceToHost))
        print *, what, host
        if (any(host /= wanted)) error stop 'wrong result'
    end subroutine

    ! Small whole numbers make every result exact.
    subroutine expect_reals(what, address, wanted)
        character(*), intent(in) :: what
        type(c_ptr), intent(in) :: address
        integer, intent(in) :: wanted(:)
        real(c_double), target :: host(size(wanted))
        call check(hipMemcpy(c_loc(host), address, 8_c_size_t * size(host), hipMemcpyDeviceToHost))
        print *, what, host
        if (.not. all(abs(host - wanted) <= 0)) error stop 'wrong result'
    end subroutine
end program
