// A warp's multiply-add of 16 x 16 tiles of f16 or bf16, with sums of 32 bits. Each platform header
// supplies:
//   LeftTile<T, kByRows>, RightTile<...>    An operand in registers, with load(address, stride).
//   SumTile<T>                              Sums that start at 0, with add_product(left, right),
//                                           add(sums) and store(address, by_rows).
//   pinned(value)                           The value, but the compiler cannot move its uses out of
//                                           a loop.
// Tiles are loaded from shared memory and stored to it. Each starts at a multiple of 32 bytes, and
// its lines are a multiple of 16 bytes apart. Sums are stored without gaps. All lanes of the warp
// make each call, with the same arguments.
//
// DeviceShape says whether a card has the unit. Where it has none, this compiles to a trap.
#pragma once

#include "core/matrix_units.hpp"
#include "kernels/gpu/arch/device.hpp"

#if defined(__HIP__)
#include "kernels/gpu/arch/matrix_unit_hip.hpp"
#elif defined(__CUDACC__)
#include "kernels/gpu/arch/matrix_unit_cuda.hpp"
#else
#include "kernels/gpu/arch/matrix_unit_simt.hpp"
#endif
