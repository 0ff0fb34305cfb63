/* Eight floats side by side. The operators + - * / work lane by lane, also with a plain float on
 * one side, so wide code reads like scalar code. This file holds all that differs between AVX2 and
 * other processors. Each operation is exact or correctly rounded, so both give the same bits. */
#ifndef OCTREE_LANES_H
#define OCTREE_LANES_H

#include <math.h>
#include <stdint.h>

#if defined(__AVX2__)
#include <immintrin.h>
#else
/* The warning is about passing vectors between files, which never happens. */
#pragma GCC diagnostic ignored "-Wpsabi"
#endif

/* The kernels are many small functions that must melt into one loop. */
#define KERNEL static inline __attribute__((always_inline))

enum { LANES = 8 };

typedef float lanes __attribute__((vector_size(32), aligned(16), may_alias));
typedef int32_t int_lanes __attribute__((vector_size(32), aligned(16), may_alias));
/* A comparison's result: all ones in the lanes where it holds. Combine with & | ~. */
typedef int_lanes lane_mask;

KERNEL lanes lanes_of(float value)
{
    return (lanes){value, value, value, value, value, value, value, value};
}

/* `values` is aligned to 16 bytes. */
KERNEL lanes lanes_load(const float *values)
{
    return *(const lanes *)values;
}

#if defined(__AVX2__)

KERNEL lanes lanes_select(lane_mask mask, lanes yes, lanes no)
{
    return _mm256_blendv_ps(no, yes, (lanes)mask);
}

/* With a NaN these two return `b`. */
KERNEL lanes lanes_min(lanes a, lanes b)
{
    return _mm256_min_ps(a, b);
}

KERNEL lanes lanes_max(lanes a, lanes b)
{
    return _mm256_max_ps(a, b);
}

KERNEL lanes lanes_sqrt(lanes a)
{
    return _mm256_sqrt_ps(a);
}

/* Bit i is set if the mask holds in lane i. */
KERNEL uint32_t lanes_bits(lane_mask mask)
{
    return (uint32_t)_mm256_movemask_ps((lanes)mask);
}

#else

KERNEL lanes lanes_select(lane_mask mask, lanes yes, lanes no)
{
    return (lanes)((mask & (lane_mask)yes) | (~mask & (lane_mask)no));
}

KERNEL lanes lanes_min(lanes a, lanes b)
{
    return lanes_select(a < b, a, b);
}

KERNEL lanes lanes_max(lanes a, lanes b)
{
    return lanes_select(a > b, a, b);
}

KERNEL lanes lanes_sqrt(lanes a)
{
    for (int32_t lane = 0; lane < LANES; lane++) {
        a[lane] = sqrtf(a[lane]);
    }
    return a;
}

KERNEL uint32_t lanes_bits(lane_mask mask)
{
    uint32_t bits = 0;
    for (int32_t lane = 0; lane < LANES; lane++) {
        bits |= (uint32_t)mask[lane] & (1U << lane);
    }
    return bits;
}

#endif

KERNEL lanes lanes_min3(lanes a, lanes b, lanes c)
{
    return lanes_min(lanes_min(a, b), c);
}

KERNEL lanes lanes_max3(lanes a, lanes b, lanes c)
{
    return lanes_max(lanes_max(a, b), c);
}

/* Into the range 0 to 1. NaN becomes 0. */
KERNEL lanes lanes_saturate(lanes a)
{
    return lanes_min(lanes_max(a, lanes_of(0)), lanes_of(1));
}

/* Removes the lowest set bit, and returns its number. */
KERNEL int32_t take_lowest(uint32_t *bits)
{
    const int32_t lowest = __builtin_ctz(*bits);
    *bits &= *bits - 1;
    return lowest;
}

/* Eight points or vectors. */
typedef struct lanes3 {
    lanes x, y, z;
} lanes3;

KERNEL lanes3 lanes3_of(const float a[3])
{
    return (lanes3){lanes_of(a[0]), lanes_of(a[1]), lanes_of(a[2])};
}

KERNEL lanes3 lanes3_sub(lanes3 a, lanes3 b)
{
    return (lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}

KERNEL lanes3 lanes3_scale(lanes3 a, lanes factor)
{
    return (lanes3){a.x * factor, a.y * factor, a.z * factor};
}

/* a + factor * b */
KERNEL lanes3 lanes3_add_scaled(lanes3 a, lanes factor, lanes3 b)
{
    return (lanes3){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

KERNEL lanes lanes3_dot(lanes3 a, lanes3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

KERNEL lanes3 lanes3_cross(lanes3 a, lanes3 b)
{
    return (lanes3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
