/* Rolling is the RATTLE scheme with a no-slip constraint. For a leg of length h:
 *
 *   1. Add h/2 of the pull. Respond, with impulses at the first normal n0, so that the ball neither
 *      approaches nor slips as measured at the middle normal, halfway from n0 to the last one, n1.
 *   2. Move at that velocity. On a sphere or a cylinder this keeps the distance exactly, and
 *      elsewhere to third order; the remainder is removed by moving the centre.
 *   3. Add the other h/2 of the pull, and respond at n1.
 *
 * The leg reads the same backward, which is why the energy does not drift. It needs n1 before it
 * knows where it ends, so it guesses the end, and goes round again if the guess was poor. */
#include "physics/leg.h"

#include "physics/responder.h"
#include "surface/survey.h"

/* A guess of the end is good if it misses by less than this share of the stride. */
static const double GOOD_GUESS = 1e-4;

/* In a cone or a round pit, the contact races round the ring while the centre hardly moves. Where
 * the centre's path would curve tighter than this share of the radius, the normal is jumping, not
 * turning, and the pit is better felt as a ring of planes. A turn under NO_JUMP may be noise. */
static const double TIGHTEST_CURVE = 0.05;
static const double NO_JUMP = 1e-3;

enum { MAX_ROUNDS = 6 };

/* The supports, and for each the index of its contact. */
typedef struct footing {
    int32_t count;
    int32_t indices[CONTACT_LIST_CAPACITY];
    support supports[CONTACT_LIST_CAPACITY];
} footing;

static void find_footing(const conditions *rules, const stance *start, double skin, footing *feet)
{
    const v3 velocity = start->velocity.linear;
    const double slow = leg_slow_speed(rules, velocity);
    feet->count = 0;
    for (int32_t i = 0; i < start->contacts.count; i++) {
        if (leg_is_support(&start->contacts.items[i], velocity, skin, slow)) {
            feet->indices[feet->count++] = i;
        }
    }
}

static void follow_contacts(const conditions *rules, const stance *start, v3 stride, double seconds,
                            stance *end)
{
    end->centre = v3_add(start->centre, stride);
    end->contacts.count = start->contacts.count;
    for (int32_t i = 0; i < start->contacts.count; i++) {
        end->contacts.items[i] = start->contacts.items[i];
        end->contacts.items[i].force = (packed_v3){0, 0, 0};
        survey_follow(&rules->terrain, end->centre, stride, seconds, &end->contacts.items[i]);
    }
}

/* Sets each support's middle normal, and measures the turn. A contact that jumped, or
 * turned too far, is held as its tangent plane for this leg. */
static void set_middle_normals(const conditions *rules, const stance *start, v3 stride,
                               footing *feet, leg *taken)
{
    double largest = 0;
    taken->jumped = false;
    for (int32_t i = 0; i < feet->count; i++) {
        const contact *before = &start->contacts.items[feet->indices[i]];
        contact *after = &taken->end.contacts.items[feet->indices[i]];
        const double turn2 = v3_distance2(before->normal, after->normal);
        support_begin(&feet->supports[i], before, rules->body);
        feet->supports[i].before = &start->velocity;
        const bool jumped =
            turn2 > square(NO_JUMP) &&
            turn2 * square(TIGHTEST_CURVE * rules->body->radius) > v3_length2(stride);
        largest = jumped ? largest : greater(largest, turn2);
        taken->jumped |= jumped;
        if (jumped || turn2 > square(LEG_MAX_TURN)) {
            *after = (contact){.normal = before->normal,
                               .gap = before->gap + v3_dot(before->normal, stride),
                               .kind = CONTACT_PLANE};
            continue;
        }
        /* |n0 + n1|^2 = 4 - turn^2, and this is the series of one over its root. */
        const double scale = 0.5 + turn2 * (1.0 / 16 + turn2 * (3.0 / 256 + turn2 * (5.0 / 2048)));
        feet->supports[i].measure = v3_scale(v3_add(before->normal, after->normal), scale);
        feet->supports[i].leverage = 2 * scale;
    }
    taken->turn = sqrt(largest);
}

/* Moves the centre a very short way, over which the contacts are as good as planes. */
static void nudge(stance *at, v3 shift)
{
    at->centre = v3_add(at->centre, shift);
    for (int32_t i = 0; i < at->contacts.count; i++) {
        at->contacts.items[i].gap += v3_dot(at->contacts.items[i].normal, shift);
    }
}

/* Puts the ball exactly on what carries it, and out of what it only brushes. */
static void close_gaps(const footing *feet, stance *end)
{
    const int32_t sweeps = feet->count == 1 ? 1 : 8;
    for (int32_t sweep = 0; sweep < sweeps; sweep++) {
        for (int32_t i = 0; i < feet->count; i++) {
            const contact *touch = &end->contacts.items[feet->indices[i]];
            const bool carries = feet->supports[i].load > 0 && (feet->count == 1 || sweep < 4);
            if (carries || touch->gap < 0) {
                nudge(end, v3_scale(touch->normal, -touch->gap));
            }
        }
    }
}

static void second_half(const conditions *rules, double seconds, double skin, footing *feet,
                        stance *end)
{
    v3 first_impulses[CONTACT_LIST_CAPACITY];
    int32_t kept = 0;
    for (int32_t i = 0; i < feet->count; i++) {
        const contact *touch = &end->contacts.items[feet->indices[i]];
        if (touch->gap <= skin) {
            first_impulses[kept] = support_impulse(&feet->supports[i]);
            feet->indices[kept] = feet->indices[i];
            support_begin(&feet->supports[kept++], touch, rules->body);
        }
    }
    end->velocity.linear = v3_add_scaled(end->velocity.linear, seconds / 2, rules->pull);
    respond(&end->velocity, rules->body->inertia, feet->supports, kept);
    for (int32_t i = 0; i < kept; i++) {
        const v3 impulse = v3_add(first_impulses[i], support_impulse(&feet->supports[i]));
        end->contacts.items[feet->indices[i]].force = v3_pack(v3_scale(impulse, 1 / seconds));
    }
    /* With no inertia the spin simply follows the velocity, and has no part about the normal. */
    if (rules->body->inertia <= LEAST_INERTIA && kept == 1 && feet->supports[0].friction > 0) {
        end->velocity.rim = v3_cross(feet->supports[0].normal, end->velocity.linear);
    }
}

static void roll(const conditions *rules, const stance *start, v3 acceleration, double seconds,
                 double skin, footing *feet, leg *taken)
{
    stance *end = &taken->end;
    const twist kicked = {v3_add_scaled(start->velocity.linear, seconds / 2, rules->pull),
                          start->velocity.rim};
    v3 stride = v3_scale(v3_add_scaled(start->velocity.linear, seconds / 2, acceleration), seconds);
    for (int32_t round = 1;; round++) {
        follow_contacts(rules, start, stride, seconds, end);
        set_middle_normals(rules, start, stride, feet, taken);
        end->velocity = kicked;
        respond(&end->velocity, rules->body->inertia, feet->supports, feet->count);
        const v3 miss = v3_sub(v3_scale(end->velocity.linear, seconds), stride);
        if (v3_length2(miss) <= square(GOOD_GUESS) * v3_length2(stride) + square(skin) ||
            round == MAX_ROUNDS) {
            nudge(end, miss);
            break;
        }
        stride = v3_add(stride, miss);
    }
    taken->rim = end->velocity.rim;
    close_gaps(feet, end);
    second_half(rules, seconds, skin, feet, end);
    taken->acceleration =
        v3_scale(v3_sub(end->velocity.linear, start->velocity.linear), 1 / seconds);
}

/* An exact parabola. */
static void fly(const conditions *rules, const stance *start, double seconds, leg *taken)
{
    const v3 middle = v3_add_scaled(start->velocity.linear, seconds / 2, rules->pull);
    follow_contacts(rules, start, v3_scale(middle, seconds), seconds, &taken->end);
    taken->end.velocity =
        (twist){v3_add_scaled(start->velocity.linear, seconds, rules->pull), start->velocity.rim};
    taken->rim = start->velocity.rim;
    taken->acceleration = rules->pull;
    taken->turn = 0;
    taken->jumped = false;
}

void leg_take(const conditions *rules, const stance *start, v3 acceleration, double seconds,
              leg *taken)
{
    const double skin = contact_skin(start->centre, rules->body->radius);
    footing feet;
    find_footing(rules, start, skin, &feet);
    taken->supported = feet.count > 0;
    if (taken->supported) {
        roll(rules, start, acceleration, seconds, skin, &feet, taken);
    } else {
        fly(rules, start, seconds, taken);
    }
}
