// The kernels of this folder are written once, on a back end's primitives. Its portable.cpp
// includes this file, and then routines-inl.hpp inside a namespace that also has:
//   for_each_index(), sort_pairs(), scan(), build_row_index(), and their scratch sizes
//   for_each_in_groups(), whose calls each take a segment with a LaneGroup
//   atomic_min()
//   kEntryRun     the entries that one call takes after a search for its row
//   kInterleaves  whether neighbouring calls should read neighbouring elements
//   submit()      which puts a whole routine on the stream, and gives it the queue to use
#pragma once

#include <bit>
#include <cmath>
#include <utility>

#include "core/context.hpp"
#include "core/row_index.hpp"
#include "kernels/common/access.hpp"
#include "kernels/common/complex_math.hpp"
#include "kernels/common/sort_arrays.hpp"
#include "kernels/common/values.hpp"
#include "kernels/formats/layouts.hpp"
