/* With u for the rim's speed and k for the inertia, a friction impulse J across the normal n and a
 * resisting angular impulse r L change the ball by
 *
 *     dv = J        k du = L - n x J
 *
 * The slip is s = v - u x n, so J alone changes it by J (1 + k) / k. */
#include "physics/responder.h"

/* Sweeps end when they change the velocity by less than this share of the impulses. */
static const double SETTLED = 1e-9;

/* Or by less than this share of the velocity itself. */
static const double ROUNDING = 1e-12;

/* A motion lasts if one impulse takes less than this share of it. */
static const double LASTING = 0.1;

/* A sweep leaves cos^2 of the angle between two normals undone, so a sharp wedge takes hundreds. */
enum { MAX_SWEEPS = 400 };

static inline void press(twist *velocity, support *one)
{
    const double lack = one->target - v3_dot(velocity->linear, one->measure);
    const double change = greater(lack * one->leverage, -one->load);
    one->load += change;
    velocity->linear = v3_add_scaled(velocity->linear, change, one->normal);
}

/* The L of size `limit` that opposes the spin that it leaves, L = -a u. Rolling gives way with the
 * inertia 1 + k, and spin about the normal with k; `a` is found by iteration. */
static v3 brake_against(v3 rolling, v3 turning, double inertia, double limit)
{
    v3 spin = v3_add(rolling, turning);
    for (int32_t round = 0; round < 3 && v3_length2(turning) > 0; round++) {
        const double size = v3_length(spin);
        spin = v3_add(v3_scale(rolling, size / (size + limit / (1 + inertia))),
                      v3_scale(turning, size / (size + limit / inertia)));
    }
    return v3_scale(v3_unit_or(spin, (v3){0, 0, 0}), -limit);
}

/* The resisting impulse for a ball that does not slip: what stops it, if that is within the limit.
 */
static v3 resist_rolling(const twist *velocity, double inertia, v3 normal, double limit)
{
    const v3 turning = v3_scale(normal, v3_dot(velocity->rim, normal));
    const v3 momentum = v3_add_scaled(v3_cross(normal, velocity->linear), inertia, velocity->rim);
    if (v3_length2(momentum) <= square(limit)) {
        return v3_scale(momentum, -1);
    }
    const v3 rolling = v3_scale(v3_across(momentum, normal), 1 / (1 + inertia));
    return brake_against(rolling, turning, inertia, limit);
}

/* Turns an impulse that is at its limit against `momentum`, unless it could nearly end that motion
 * in one leg, when its direction is no guide. */
static void oppose(v3 *impulse, v3 momentum)
{
    const double ratio2 = v3_length2(*impulse) / v3_length2(momentum);
    if (ratio2 < square(LASTING) && v3_dot(*impulse, momentum) < 0) {
        *impulse = v3_scale(momentum, -sqrt(ratio2));
    }
}

/* Works out friction and rolling resistance afresh. */
static void grip(twist *velocity, double inertia, support *one)
{
    const twist free = {v3_sub(velocity->linear, one->grip.linear),
                        v3_sub(velocity->rim, one->grip.rim)};
    const v3 slip = v3_across(twist_slip(&free, one->measure), one->normal);
    const double resistance = coulomb_limit(one->rolling_resistance, one->load);
    v3 brake = {0, 0, 0};
    v3 impulse = v3_scale(slip, -inertia / (1 + inertia));
    if (resistance > 0) {
        brake = resist_rolling(&free, inertia, one->normal, resistance);
        if (one->before != NULL) {
            oppose(&brake, v3_scale(one->before->rim, inertia));
        }
        impulse = v3_add_scaled(impulse, 1 / (1 + inertia), v3_cross(brake, one->normal));
    }
    const bool slides = shorten(&impulse, coulomb_limit(one->friction, one->load));
    if (slides && one->before != NULL) {
        const v3 earlier = v3_across(twist_slip(one->before, one->normal), one->normal);
        oppose(&impulse, v3_scale(earlier, inertia / (1 + inertia)));
    }
    const v3 torque = v3_cross(impulse, one->normal);
    if (slides && resistance > 0) {
        brake = v3_scale(v3_add_scaled(torque, inertia, free.rim), -1);
        shorten(&brake, resistance);
    }
    one->grip = (twist){impulse, v3_scale(v3_add(torque, brake), 1 / inertia)};
    *velocity = (twist){v3_add(free.linear, one->grip.linear), v3_add(free.rim, one->grip.rim)};
}

/* Each support in turn answers what the others have left (projected Gauss-Seidel). */
void respond_by_sweeps(twist *velocity, double inertia, support *supports, int32_t count)
{
    for (int32_t sweep = 0; sweep < MAX_SWEEPS; sweep++) {
        double change = 0;
        double size = square(ROUNDING / SETTLED) * twist_energy(velocity, inertia);
        for (int32_t i = 0; i < count; i++) {
            const twist before = *velocity;
            press(velocity, &supports[i]);
            if (supports[i].friction + supports[i].rolling_resistance > 0) {
                grip(velocity, inertia, &supports[i]);
            }
            change += v3_distance2(velocity->linear, before.linear) +
                      inertia * v3_distance2(velocity->rim, before.rim);
            size += square(supports[i].load);
        }
        if (change <= square(SETTLED) * size) {
            return;
        }
    }
}

/* The commonest answer by far, in closed form: one support, which the ball rolls on freely. False,
 * with nothing changed, if friction cannot hold. */
static bool roll_freely(twist *velocity, double inertia, support *one)
{
    const v3 normal = one->normal;
    const v3 slip = v3_across(twist_slip(velocity, one->measure), normal);
    const double share = 1 / (1 + inertia);
    const v3 impulse = v3_scale(slip, -inertia * share);
    const v3 gripped = v3_add(velocity->linear, impulse);
    const double load = (one->target - v3_dot(gripped, one->measure)) * one->leverage;
    if (!(load > 0 && v3_length2(impulse) <= square(one->friction * load))) {
        return false;
    }
    const v3 turn = v3_scale(v3_cross(normal, slip), share);
    *velocity = (twist){v3_add_scaled(gripped, load, normal), v3_add(velocity->rim, turn)};
    one->load = load;
    one->grip = (twist){impulse, turn};
    return true;
}

void respond(twist *velocity, double inertia, support *supports, int32_t count)
{
    if (count != 1 || supports->rolling_resistance > 0 ||
        !roll_freely(velocity, inertia, supports)) {
        respond_by_sweeps(velocity, inertia, supports, count);
    }
}
