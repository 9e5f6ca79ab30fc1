"""Writes the Fortran procedures that have code: the runtime's calls on arrays, and the checks."""

from __future__ import annotations

import re

from .model import STATUSES, Interface

ELEMENTS = {
    "i4": "integer(c_int32_t)",
    "i8": "integer(c_int64_t)",
    "r4": "real(c_float)",
    "r8": "real(c_double)",
    "c4": "complex(c_float_complex)",
    "c8": "complex(c_double_complex)",
}
RANKS = (1, 2, 3)
COUNT_KINDS = ("c_int", "c_size_t")

# Users compile these for each type and rank, so the work is in the procedures of SHARED. The
# arguments have hipfort's names. No device array is declared `contiguous`, because gfortran would
# then copy it on the host.
MALLOC_LIKE = """
integer(c_int) function hipMalloc_{tag}(ptr, dims, source, dsource, mold) result(status)
    {type}, pointer, intent(inout) :: ptr({shape})
    integer(c_int), intent(in), optional :: dims({rank})
    {type}, intent(in), optional, target, contiguous :: source({shape})
    {type}, intent(in), optional, target :: dsource({shape})
    {type}, intent(in), optional :: mold({shape})
    integer(c_size_t) :: extents({rank})
    type(c_ptr) :: memory, from

    status = hipErrorInvalidValue
    if (count([present(dims), present(source), present(dsource), present(mold)]) /= 1) return
    extents = 0
    from = c_null_ptr
    if (present(dims)) extents = max(dims, 0)
    if (present(mold)) extents = shape(mold, c_size_t)
    if (present(source)) then
        extents = shape(source, c_size_t)
        from = c_loc(source)
    else if (present(dsource)) then
        if (.not. is_contiguous(dsource)) return
        extents = shape(dsource, c_size_t)
        from = c_loc(dsource)
    end if
    status = allocate_elements(memory, extents, storage_size(ptr), from)
    if (status == hipSuccess) call c_f_pointer(memory, ptr, extents)
end function
"""
MALLOC_LENGTHS = """
integer(c_int) function hipMalloc_{tag}_{kind}(ptr, {lengths}) result(status)
    {type}, pointer, intent(inout) :: ptr({shape})
    integer({kind}), intent(in) :: {lengths}
    integer(c_size_t) :: extents({rank})
    type(c_ptr) :: memory

    extents = max([{lengths}], 0_{kind})
    status = allocate_elements(memory, extents, storage_size(ptr), c_null_ptr)
    if (status == hipSuccess) call c_f_pointer(memory, ptr, extents)
end function
"""
MEMCPY_ALL = """
integer(c_int) function hipMemcpy_{tag}(dest, src, myKind) result(status)
    {type}, intent(inout), target :: dest({shape})
    {type}, intent(in), target :: src({shape})
    integer(c_int), intent(in) :: myKind

    status = hipErrorInvalidValue
    if (.not. (is_contiguous(dest) .and. is_contiguous(src))) return
    status = copy_elements(c_loc(dest), c_loc(src), size(dest, kind=c_size_t), &
                           size(src, kind=c_size_t), storage_size(dest), myKind)
end function
"""
MEMCPY_LENGTH = """
integer(c_int) function hipMemcpy_{tag}_{kind}(dest, src, length, myKind) result(status)
    {type}, intent(inout), target :: dest({shape})
    {type}, intent(in), target :: src({shape})
    integer({kind}), intent(in) :: length
    integer(c_int), intent(in) :: myKind
    integer(c_size_t) :: limit

    status = hipErrorInvalidValue
    if (.not. (is_contiguous(dest) .and. is_contiguous(src))) return
    limit = min(size(dest, kind=c_size_t), size(src, kind=c_size_t))
    status = copy_elements(c_loc(dest), c_loc(src), int(length, c_size_t), limit, &
                           storage_size(dest), myKind)
end function
"""
FREE = """
integer(c_int) function hipFree_{tag}(ptr) result(status)
    {type}, pointer, intent(inout) :: ptr({shape})

    status = hipSuccess
    if (associated(ptr)) status = hipFree(c_loc(ptr))
    if (status == hipSuccess) nullify (ptr)
end function
"""
SHARED = """
! The memory gets a copy of the elements at `from`, unless that is null.
integer(c_int) function allocate_elements(memory, extents, bits, from) result(status)
    type(c_ptr), intent(inout) :: memory
    integer(c_size_t), intent(in) :: extents(:)
    integer, value :: bits
    type(c_ptr), value :: from
    integer(c_size_t) :: bytes

    status = hipErrorOutOfMemory
    if (product(real(extents, c_double)) * bits > real(huge(bytes), c_double)) return
    bytes = product(extents) * (bits / 8)
    ! An empty array needs an address too, or its pointer would not be associated.
    status = hipMalloc(memory, max(bytes, 1_c_size_t))
    if (status /= hipSuccess .or. .not. c_associated(from)) return
    status = hipMemcpy(memory, from, bytes, hipMemcpyDefault)
    if (status /= hipSuccess) then
        if (hipFree(memory) == hipSuccess) memory = c_null_ptr
    end if
end function

integer(c_int) function copy_elements(to, from, length, limit, bits, direction) result(status)
    type(c_ptr), value :: to, from
    integer(c_size_t), value :: length, limit
    integer, value :: bits
    integer(c_int), value :: direction

    status = hipErrorInvalidValue
    if (length < 0 .or. length > limit) return
    status = hipMemcpy(to, from, length * (bits / 8), direction)
end function
"""

CHECKS = """\
module hipfort_check
    use, intrinsic :: iso_c_binding
    use, intrinsic :: iso_fortran_env, only: error_unit
    use hipfort, only: hipGetErrorName, hipGetErrorString
    implicit none
    private
    public :: hipCheck, hipsparseCheck, rocsparseCheck

    interface
        type(c_ptr) function rukh_last_error() bind(c)
            import
        end function

        integer(c_size_t) function strlen(string) bind(c)
            import
            type(c_ptr), value :: string
        end function
    end interface

contains

    function text_at(string) result(text)
        type(c_ptr), intent(in) :: string
        character(:), allocatable :: text
        character(kind=c_char), pointer :: letters(:)

        call c_f_pointer(string, letters, [strlen(string)])
        allocate (character(size(letters)) :: text)
        text = transfer(letters, text)
    end function

    subroutine fail(library, status, name, reason)
        character(*), intent(in) :: library, name, reason
        integer(c_int), intent(in) :: status

        write (error_unit, '(3a, i0, 3a)') 'A ', library, ' call failed with status ', status, &
            ' (', name, ')'
        if (len(reason) > 0) write (error_unit, '(a)') reason
        flush (error_unit)
        error stop 1
    end subroutine

    subroutine hipCheck(status)
        integer(c_int), intent(in) :: status

        if (status == 0) return
        call fail('hip', status, text_at(hipGetErrorName(status)), &
                  text_at(hipGetErrorString(status)))
    end subroutine
{library_checks}end module
"""
# The names are listed here, since a program that uses only rocSPARSE does not link hipSPARSE.
LIBRARY_CHECK = """
    subroutine {library}Check(status)
        integer(c_int), intent(in) :: status
        character(63) :: name

        if (status == 0) return
        name = 'unknown'
{names}
        call fail('{library}', status, trim(name), text_at(rukh_last_error()))
    end subroutine
"""


def array_code() -> str:
    procedures = []
    for letters, element in ELEMENTS.items():
        for rank in RANKS:
            fields = {
                "tag": f"{letters}_{rank}",
                "type": element,
                "rank": rank,
                "shape": ", ".join(":" * rank),
                "lengths": ", ".join(f"length{axis + 1}" for axis in range(rank)),
            }
            procedures += [each.format(**fields) for each in (MALLOC_LIKE, MEMCPY_ALL, FREE)]
            for template in (MALLOC_LENGTHS, MEMCPY_LENGTH):
                procedures += [template.format(kind=kind, **fields) for kind in COUNT_KINDS]
    return SHARED + "".join(procedures)


ARRAY_CODE = array_code()
ARRAY_PROCEDURES: list[str] = re.findall(r"function (\w+)\(", ARRAY_CODE)


def array_forms(function: str) -> list[str]:
    """The procedures of ARRAY_CODE that share this function's generic name."""
    return [name for name in ARRAY_PROCEDURES if name.startswith(f"{function}_")]


def checks(api: Interface) -> str:
    subroutines = []
    for library, status_type in STATUSES.items():
        statuses = api.everything.enums[status_type].items()
        names = [
            f"        if (status == {value}) name = '{name}'" for name, value in statuses if value
        ]
        subroutines.append(LIBRARY_CHECK.format(library=library, names="\n".join(names)))
    return CHECKS.format(library_checks="".join(subroutines))
