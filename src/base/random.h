/* Seeded random numbers, the same on every machine (SplitMix64). Any seed will do. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include "base/vec3.h"

typedef struct dice {
    uint64_t state;
} dice;

static inline uint64_t dice_bits(dice *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* From 0 to count - 1. */
static inline int32_t dice_below(dice *random, int32_t count)
{
    return (int32_t)(dice_bits(random) % (uint64_t)count);
}

static inline double dice_between(dice *random, double low, double high)
{
    return low + (high - low) * ((double)(dice_bits(random) >> 11) * 0x1p-53);
}

static inline v3 dice_point(dice *random, roller_box box)
{
    const double x = dice_between(random, box.min.x, box.max.x);
    const double y = dice_between(random, box.min.y, box.max.y);
    return (v3){x, y, dice_between(random, box.min.z, box.max.z)};
}

static inline v3 dice_direction(dice *random)
{
    const double z = dice_between(random, -1, 1);
    const double angle = dice_between(random, 0, 2 * PI);
    const double ring = sqrt(1 - z * z);
    return (v3){ring * cos(angle), ring * sin(angle), z};
}

#endif
