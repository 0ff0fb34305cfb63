/* A ball moves in legs. Each ends with the step, or at the moment when the ball would reach the
 * tangent plane of a contact that it is nearing. That is Newton's method on the time of impact: it
 * stops short of a bulge, and in a hollow it overshoots, is taken back, and is tried again. */
#include "physics/advance.h"

#include "physics/responder.h"
#include "surface/survey.h"

/* The error of a step grows with the square of how fast things change: the normal's turning, and
 * the swing that gravity would drive in a bowl of that curvature. Above this rate, in radians a
 * second, a step is split in proportion. So a marble in a small bowl is as exact as a large ball.
 */
static const double STEADY_RATE = 2.5;
static const double MAX_SWING_PACE = 32;
static const double MAX_PACE = 256;

/* An unneeded pace falls by this share in a second, and from a high one within about a second. */
static const double SLOWEST_FALL = 0.03;
static const double HIGH_PACE = 24;

/* A leg shorter than this share of the radius says nothing about the curvature. */
static const double SHORTEST_GAUGE = 1e-5;

/* Once the normal has turned this far, in radians, the path is no longer one parabola. */
static const double ARC_TURN = 0.05;

/* A ball that rattles in a ring of contact would take hundreds of legs a step to go nowhere. If a
 * step moves it less than this share of its radius, it takes one, and is then pushed out. */
static const double RATTLE_STRIDE = 0.03;

enum {
    /* When these run out, the ball waits where it is for the rest of the step. */
    MAX_LEGS = 2048,
    /* After this many tries a leg stands, and the ball is pushed out of what it overlaps. */
    MAX_TRIES = 16,
    /* After this many bounces on one spot the ball is wedged, and stops bouncing. */
    MAX_BOUNCES_IN_PLACE = 32
};

void impact_log_add(impact_log *log, const roller_impact *impact)
{
    if (log != NULL && !array_push(&log->impacts, *impact)) {
        log->out_of_memory = true;
    }
}

/* The touching contact that the ball is running into hardest, if any. */
static const contact *find_impact(const conditions *rules, const stance *at)
{
    const double skin = contact_skin(at->centre, rules->body->radius);
    const contact *struck = NULL;
    double fastest = leg_slow_speed(rules, at->velocity.linear);
    for (int32_t i = 0; i < at->contacts.count; i++) {
        const contact *touch = &at->contacts.items[i];
        const double approach = -v3_dot(at->velocity.linear, touch->normal);
        if (touch->gap <= skin && approach > fastest) {
            fastest = approach;
            struck = touch;
        }
    }
    return struck;
}

/* Newton's law of restitution at all touching contacts together (Moreau's form), with friction. */
static void bounce(const conditions *rules, stance *at, double restitution)
{
    const material *body = rules->body;
    const double skin = contact_skin(at->centre, body->radius);
    support supports[CONTACT_LIST_CAPACITY];
    int32_t count = 0;
    for (int32_t i = 0; i < at->contacts.count; i++) {
        const contact *touch = &at->contacts.items[i];
        if (touch->gap <= skin) {
            support_begin(&supports[count], touch, body);
            supports[count++].target = -restitution * v3_dot(at->velocity.linear, touch->normal);
        }
    }
    const double energy = twist_energy(&at->velocity, body->inertia);
    respond(&at->velocity, body->inertia, supports, count);
    /* With friction at several contacts, that law can create energy. */
    twist_cap_energy(&at->velocity, body->inertia, energy);
}

static void log_impact(impact_log *log, const ball *self, const stance *at, const contact *struck)
{
    impact_log_add(log, &(roller_impact){
                            .ball = self->id,
                            .other = contact_owner(struck),
                            .time = self->now.clock,
                            .point = contact_point(struck, at->centre, self->body.radius),
                            .normal = struck->normal,
                            .speed = -v3_dot(at->velocity.linear, struck->normal),
                        });
}

/* Casts ahead, and returns how long the next leg may be as far as the casts know. */
static double cast(const conditions *rules, ball_motion *now, stance *at, double left)
{
    double seconds = left;
    if (now->pace > 1) {
        /* Equal legs. The slack keeps rounding from adding a last, tiny one. */
        seconds /= greater(ceil(left / rules->step * ceil(now->pace) - 1e-6), 1);
    }
    /* Friction can turn the rim's speed into travel, but only under a load. */
    const double forces = v3_largest(rules->pull) + v3_largest(now->acceleration);
    const intent move = {at->centre, v3_scale(at->velocity.linear, seconds),
                         lesser(forces, 4 * v3_largest(rules->pull)) * square(seconds)};
    const double share = lookout_ahead(&rules->terrain, &move, &now->known, &at->contacts);
    return share < 1 ? seconds * share : seconds;
}

/* When the ball will reach the tangent plane of the first contact that does not yet support it. */
static double time_to_impact(const conditions *rules, const stance *at, v3 acceleration)
{
    const v3 velocity = at->velocity.linear;
    const double skin = contact_skin(at->centre, rules->body->radius);
    const double slow = leg_slow_speed(rules, velocity);
    bool supported = false;
    for (int32_t i = 0; i < at->contacts.count; i++) {
        supported = supported || leg_is_support(&at->contacts.items[i], velocity, skin, slow);
    }
    double first = HUGE_VAL;
    for (int32_t i = 0; i < at->contacts.count; i++) {
        const contact *touch = &at->contacts.items[i];
        if (!leg_is_support(touch, velocity, skin, slow)) {
            const double falling = v3_dot(supported ? acceleration : rules->pull, touch->normal);
            first = lesser(first, time_to_close(greater(touch->gap, 0),
                                                v3_dot(velocity, touch->normal), falling));
        }
    }
    return first;
}

/* A leg ended inside `blocker`. Returns the length to try next, or 0 if the blocker touched from
 * the start, and has now been listed, or `seconds` if the leg may stand. */
static double take_back(const conditions *rules, stance *start, const leg *taken,
                        const contact *blocker, double seconds)
{
    const v3 velocity = start->velocity.linear;
    const v3 stride = v3_sub(taken->end.centre, start->centre);
    const double skin = contact_skin(start->centre, rules->body->radius);
    const contact plane = {.normal = blocker->normal,
                           .gap = blocker->gap - v3_dot(blocker->normal, stride),
                           .kind = blocker->kind == CONTACT_WALL ? CONTACT_WALL : CONTACT_PLANE};
    if (blocker->kind == CONTACT_SMOOTHED && plane.gap <= skin) {
        return seconds; /* A facet rose under the ball: it is not to be felt. */
    }
    if (plane.gap < -skin) {
        return seconds / 4; /* The plane of a bulge says nothing from this far away. */
    }
    if (leg_is_support(&plane, velocity, skin, leg_slow_speed(rules, velocity))) {
        contact_list_add(&start->contacts, &plane);
        return 0;
    }
    const double speed = v3_dot(velocity, plane.normal);
    const double falling = 2 * (v3_dot(stride, plane.normal) / seconds - speed) / seconds;
    return lesser(time_to_close(greater(plane.gap, 0), speed, falling), seconds * (1 - 1e-9));
}

static bool rattles(const conditions *rules, const ball_motion *now, const stance *at)
{
    return now->rattling && v3_length2(at->velocity.linear) * square(rules->step) <
                                square(RATTLE_STRIDE * rules->body->radius);
}

/* Takes the longest leg, up to `seconds`, that turns little and ends in nothing. Returns its
 * length, or 0 if the ball has to bounce first. */
static double find_leg(const conditions *rules, ball_motion *now, stance *start, double seconds,
                       leg *taken)
{
    const bool rattling = rattles(rules, now, start);
    if (!rattling) {
        seconds = lesser(seconds, time_to_impact(rules, start, now->acceleration));
    }
    for (int32_t tries = rattling ? MAX_TRIES : 1;; tries++, now->legs++) {
        leg_take(rules, start, now->acceleration, seconds, taken);
        if (taken->turn > LEG_MAX_TURN && tries < MAX_TRIES) {
            seconds *= LEG_MAX_TURN / 2 / taken->turn;
            continue;
        }
        lookout arrived = now->known;
        if (arrived.ground == TERRAIN_ROUGH) {
            const double travel = v3_length(taken->end.velocity.linear) * rules->step;
            contact_list_remove_kind(&taken->end.contacts, CONTACT_PLANE);
            lookout_arrive(&rules->terrain, taken->end.centre, travel, &arrived,
                           &taken->end.contacts);
        }
        const contact *blocker = stance_deepest_overlap(rules, &taken->end);
        const double next = blocker == NULL || tries >= MAX_TRIES
                                ? seconds
                                : take_back(rules, start, taken, blocker, seconds);
        if (next == seconds) {
            now->known = arrived;
            /* It goes on until the ball has a step on a steady contact, or is thrown out. */
            now->rattling = taken->jumped || (rattling && (blocker != NULL || !taken->supported));
            return seconds;
        }
        if (next > 0) {
            seconds = next;
        } else if (find_impact(rules, start) != NULL) {
            return 0;
        }
    }
}

/* The pace rises at once and falls reluctantly: legs that changed their length in every swing would
 * let the energy drift. */
static double next_pace(const conditions *rules, double pace, const stance *start, const leg *taken,
                        double seconds)
{
    /* The curvature is turn / stride. The usual case takes no root and no quotient. */
    const double stride2 = v3_distance2(taken->end.centre, start->centre);
    const double pull2 = v3_length2(rules->pull);
    if (!taken->supported ||
        (pace == 1 && taken->turn <= STEADY_RATE * seconds &&
         pull2 * square(taken->turn) <= square(square(STEADY_RATE)) * stride2)) {
        return 1;
    }
    if (stride2 <= square(SHORTEST_GAUGE * rules->body->radius)) {
        return pace;
    }
    const double swing = sqrt(taken->turn * sqrt(pull2 / stride2));
    const double needed = greater(lesser(taken->turn / seconds / STEADY_RATE, MAX_PACE),
                                  lesser(swing / STEADY_RATE, MAX_SWING_PACE));
    const double fall = seconds * greater(SLOWEST_FALL, square(pace / HIGH_PACE));
    return greater(greater(ceil(needed), pace / (1 + fall)), 1);
}

static void finish_leg(const conditions *rules, ball_motion *now, const stance *start,
                       const leg *taken, double seconds, double until)
{
    ball_turn(now, v3_scale(taken->rim, seconds / rules->body->radius));
    now->acceleration = taken->acceleration;
    now->pace = now->rattling ? 1 : next_pace(rules, now->pace, start, taken, seconds);
    now->clock = seconds < until - now->clock ? now->clock + seconds : until;
}

arc ball_advance(ball *self, const conditions *rules, double until, impact_log *log,
                 twist *departure)
{
    ball_motion *now = &self->now;
    arc path = {.begin = now->clock, .start = now->centre};
    stance at;
    stance_load(&at, self);
    double turn = 0;
    for (int32_t bounces = 0; now->clock < until && turn < ARC_TURN;) {
        if (departure != NULL && now->clock == path.begin) {
            *departure = at.velocity;
        }
        if (++now->legs > MAX_LEGS) {
            now->clock = now->clock > path.begin ? now->clock : until;
            break;
        }
        double seconds = cast(rules, now, &at, until - now->clock);
        stance_push_out(rules, &at);
        const contact *struck = find_impact(rules, &at);
        if (struck != NULL && now->clock > path.begin) {
            break;
        }
        if (struck != NULL) {
            log_impact(log, self, &at, struck);
            bounce(rules, &at, ++bounces > MAX_BOUNCES_IN_PLACE ? 0 : self->body.restitution);
            now->acceleration = rules->pull;
            continue;
        }
        leg taken;
        seconds = find_leg(rules, now, &at, seconds, &taken);
        if (seconds > 0) {
            if (now->clock == path.begin) {
                path.velocity = at.velocity.linear;
            }
            finish_leg(rules, now, &at, &taken, seconds, until);
            stance_copy(&at, &taken.end);
            stance_drop_planes(now, &at);
            turn += taken.turn;
            path.acceleration = v3_sub(at.velocity.linear, path.velocity);
        }
    }
    stance_push_out(rules, &at);
    stance_store(&at, self);
    path.end = now->clock;
    if (path.end > path.begin) {
        path.acceleration = v3_scale(path.acceleration, 1 / (path.end - path.begin));
    }
    return path;
}
