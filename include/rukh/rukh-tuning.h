/**
 * @file
 * The tables that fit the GPU kernels to a card. `rocsparse-bench --tune FILE` writes one, and a
 * GPU handle loads the file that `RUKH_TUNING` names when it is created.
 */
#ifndef RUKH_TUNING_H
#define RUKH_TUNING_H

#include "../rocsparse/rocsparse-export.h"
#include "../rocsparse/rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Replaces the handle's tuning table by the one in `json`, or by the defaults if that is null.
 *
 * A table changes the speed and the rounding of results, and nothing else. Buffers and plans stay
 * valid. A table that has a fault is `invalid_value`, and a CPU handle `not_implemented`.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_set_tuning(rocsparse_handle handle, const char* json);

/**
 * Calls `report` for each value of each setting that a table can hold, a setting's default first.
 * `architecture` is the name under which the handle's card is looked up, such as `sm_90`.
 *
 * `report` must not call this library. A CPU handle is `not_implemented`.
 */
ROCSPARSE_EXPORT rocsparse_status rukh_list_tuning(rocsparse_handle handle,
                                                   void (*report)(const char* architecture,
                                                                  const char* setting, int value,
                                                                  void* context),
                                                   void* context);

#ifdef __cplusplus
}
#endif

#endif
