/**
 * @file
 * Marks the symbols that the shared library exports.
 */
#ifndef HIPSPARSE_EXPORT_H
#define HIPSPARSE_EXPORT_H

/** Stands before each public function. */
#define HIPSPARSE_EXPORT __attribute__((visibility("default")))

#endif
