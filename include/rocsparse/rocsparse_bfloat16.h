/**
 * @file
 * bfloat16. A HIP compiler sees a class that converts from and to float.
 */
#ifndef ROCSPARSE_BFLOAT16_H
#define ROCSPARSE_BFLOAT16_H

#include <stdint.h>

#if defined(__HIPCC__) && defined(__cplusplus)
/* A program may include a C header inside `extern "C"`. */
extern "C++" {
#include "rocsparse-float16-class.hpp"

struct rocsparse_bfloat16 : rukh_float16_number<rocsparse_bfloat16, rukh_bfloat16_format> {
    using rukh_float16_number::rukh_float16_number;
};
}
#else
/** A value of the type `bf16_r`. */
typedef struct {
    uint16_t data; /**< The upper half of a float's bits. */
} rocsparse_bfloat16;
#endif

#endif
