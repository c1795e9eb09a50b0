// psx-particles for C99 and C++. MIT OR Apache-2.0. It is generated.
//
// Functions return zero or more for success, or a negative PFX_ERROR. Numbers of type pfx_fixed have
// 16 fractional bits; lengths are in world units and times in seconds. x is right, y down and z away.
// A pointer must be null, which is an error unless it is said to be optional, or valid.
//
// Later releases keep source compatible: they may add fields at the end of a struct, for which zero will
// mean what there was before, and may change the BYTES figures.

#ifndef PFX_H
#define PFX_H
