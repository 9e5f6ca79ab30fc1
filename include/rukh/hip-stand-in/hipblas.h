/**
 * @file
 * hipify writes this name without a folder.
 */
#include "hipblas/hipblas.h"
