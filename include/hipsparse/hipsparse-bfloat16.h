/**
 * @file
 * The 16-bit floats. In C++ they are classes that convert from and to float.
 */
#ifndef HIPSPARSE_BFLOAT16_H
#define HIPSPARSE_BFLOAT16_H

#include <stdint.h>

#ifdef __cplusplus
/* A program may include a C header inside `extern "C"`. */
extern "C++" {
#include <hip/hip_fp16.h>
#include "../rocsparse/rocsparse-float16-class.hpp"

struct rukh_half_format {
    ROCSPARSE_FLOAT16_ANYWHERE static uint16_t narrow(float value) {
        const __half_raw raw = __float2half(value);
        return raw.x;
    }

    ROCSPARSE_FLOAT16_ANYWHERE static float widen(uint16_t data) {
        __half_raw raw;
        raw.x = data;
        return __half2float(raw);
    }
};

struct hipsparseBfloat16 : rukh_float16_number<hipsparseBfloat16, rukh_bfloat16_format> {
    using rukh_float16_number::rukh_float16_number;
};

struct hipsparseFloat16 : rukh_float16_number<hipsparseFloat16, rukh_half_format> {
    using rukh_float16_number::rukh_float16_number;
};
}
#else
/** A value of the type `HIP_R_16BF`. */
typedef struct hipsparseBfloat16 {
    uint16_t data; /**< Its bits. */
} hipsparseBfloat16;

/** A value of the type `HIP_R_16F`. */
typedef struct hipsparseFloat16 {
    uint16_t data; /**< Its bits. */
} hipsparseFloat16;
#endif

#endif
