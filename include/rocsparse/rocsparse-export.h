/**
 * @file
 * Marks the symbols that the shared library exports.
 */
#ifndef ROCSPARSE_EXPORT_H
#define ROCSPARSE_EXPORT_H

/** Stands before each public function. */
#define ROCSPARSE_EXPORT __attribute__((visibility("default")))

#endif
