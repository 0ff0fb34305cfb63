#include "view/play/framing.h"

#include "surface/surface.h"

/* Heights, as shares of the width. Up to the first a surface is shown whole. A taller one is cut to
 * the second, if the balls allow. */
static const double TALLEST_WHOLE = 1.25;
static const double CUT_HEIGHT = 0.7;

enum { MOST_TRIANGLES_SURVEYED = 60000 };

v3 triangle_corners(const roller_mesh *mesh, int32_t triangle, v3 corners[3])
{
    for (int k = 0; k < 3; k++) {
        corners[k] = mesh->positions[mesh->indices[3 * (size_t)triangle + (size_t)k]];
    }
    return v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
}

bool clip_to_heights(v3 *from, v3 *to, double low, double high)
{
    const v3 a = *from;
    const v3 b = *to;
    if (greater(a.z, b.z) < low || lesser(a.z, b.z) > high) {
        return false;
    }
    if (a.z != b.z) {
        *from = v3_lerp(a, b, (clamp(a.z, low, high) - a.z) / (b.z - a.z));
        *to = v3_lerp(a, b, (clamp(b.z, low, high) - a.z) / (b.z - a.z));
    }
    return true;
}

double width_of(roller_box box)
{
    return greater(box.max.x - box.min.x, box.max.y - box.min.y);
}

typedef void point_visitor(v3 point, void *user);

/* Visits the ends of the mesh's edges, as cut to two heights. Samples a large mesh. */
static void survey(const roller_mesh *mesh, double low, double high, point_visitor *visit,
                   void *user)
{
    const int32_t stride = (mesh->triangle_count / MOST_TRIANGLES_SURVEYED) | 1;
    for (int32_t i = 0; i < mesh->triangle_count; i += stride) {
        const uint32_t *corners = &mesh->indices[3 * (size_t)i];
        for (int k = 0; k < 3; k++) {
            v3 from = mesh->positions[corners[k]];
            v3 to = mesh->positions[corners[(k + 1) % 3]];
            if (clip_to_heights(&from, &to, low, high)) {
                visit(from, user);
            }
        }
    }
}

static void grow_box(v3 point, void *user)
{
    roller_box *box = user;
    *box = (roller_box){v3_min(box->min, point), v3_max(box->max, point)};
}

static roller_box bounds_between(const roller_mesh *mesh, double low, double high)
{
    roller_box box = {mesh->bounds.max, mesh->bounds.min};
    survey(mesh, low, high, grow_box, &box);
    return box;
}

typedef struct outliner {
    v3 directions[FRAMING_OUTLINE];
    double reach[FRAMING_OUTLINE];
    v3 *points;
} outliner;

static void grow_outline(v3 point, void *user)
{
    outliner *hull = user;
    for (int i = 0; i < FRAMING_OUTLINE; i++) {
        const double reach = v3_dot(point, hull->directions[i]);
        if (reach > hull->reach[i]) {
            hull->reach[i] = reach;
            hull->points[i] = point;
        }
    }
}

/* A ball that starts far away would leave the surface a speck, so it counts as being nearer. */
static v3 nearby(const framing *frame, v3 point)
{
    const double size = v3_distance(frame->shown.min, frame->shown.max);
    const v3 reach = {size, size, size};
    return v3_min(v3_max(point, v3_sub(frame->shown.min, reach)), v3_add(frame->shown.max, reach));
}

/* Cuts the surface at two heights. The outline takes in what is left, and the balls. With no
 * balls given, it keeps what it had. */
static void cut(framing *frame, const roller_mesh *mesh, double low, double high,
                const ball_defs *balls)
{
    frame->floor = low > mesh->bounds.min.z ? low : -HUGE_VAL;
    frame->ceiling = high < mesh->bounds.max.z ? high : HUGE_VAL;
    frame->shown = bounds_between(mesh, low, high);
    if ((isinf(frame->floor) && isinf(frame->ceiling)) || width_of(frame->shown) <= 0) {
        frame->shown = mesh->bounds;
    }

    outliner hull = {.points = frame->outline};
    for (int i = 0; i < FRAMING_OUTLINE; i++) {
        const int tier = i / FRAMING_BEARINGS;
        const double bearing = 2 * PI * i / FRAMING_BEARINGS;
        hull.directions[i] = (v3){cos(bearing), sin(bearing), square(tier) * 0.6};
        hull.reach[i] = balls ? -HUGE_VAL : v3_dot(frame->outline[i], hull.directions[i]);
    }
    survey(mesh, low, high, grow_outline, &hull);
    for (int32_t i = 0; balls && i < balls->count; i++) {
        const roller_ball_def *ball = &balls->items[i];
        grow_outline(nearby(frame, v3_add(ball->position, (v3){0, 0, ball->radius})), &hull);
    }
}

/* Whether the surface's lowest part is a hollow with room for the ball, rather than a slope that
 * runs out of the domain or down a pole. */
static bool has_bottom(const roller_mesh *mesh, double radius)
{
    const double lowest = mesh->bounds.min.z;
    for (int32_t i = 0; i < mesh->triangle_count; i++) {
        const double z = mesh->positions[mesh->indices[3 * (size_t)i]].z;
        if (z < lowest + mesh->cell_size && !(mesh->flags[i] & (TRIANGLE_RIM | TRIANGLE_BORDER))) {
            return width_of(bounds_between(mesh, lowest, lowest + 2 * radius)) > radius;
        }
    }
    return false;
}

/* The heights between which the balls will move, until someone steers. */
static void find_reach(const roller_surface *surface, const ball_defs *balls, int32_t steered,
                       v3 gravity, double *low, double *high)
{
    const roller_mesh *mesh = surface->mesh;
    const roller_ball_def *first = &balls->items[steered];
    /* Over a hole the ground is NaN, and beside a cliff it is no guide. */
    const double ground = roller_equation_value(surface->equation, first->position);
    const bool near = fabs(first->position.z - ground) < width_of(mesh->domain);
    *low = *high = near ? ground : first->position.z;
    for (int32_t i = 0; i < balls->count; i++) {
        const roller_ball_def *ball = &balls->items[i];
        const double climb = gravity.z < 0 ? v3_length2(ball->velocity) / (-2 * gravity.z) : 0;
        *low = lesser(*low, ball->position.z - 2 * ball->radius);
        *high = greater(*high, ball->position.z + lesser(climb, width_of(mesh->domain)) +
                                   2 * ball->radius);
    }
    if (has_bottom(mesh, first->radius)) {
        *low = mesh->bounds.min.z;
    }
    *low = clamp(*low, mesh->bounds.min.z, mesh->bounds.max.z);
    *high = clamp(*high, mesh->bounds.min.z, mesh->bounds.max.z);
}

/* The most that can be added above and below two heights, without making a shaft of the surface. */
static double widest_margin(const roller_mesh *mesh, double low, double high)
{
    double margin = CUT_HEIGHT * width_of(mesh->bounds);
    for (int tries = 0; tries < 12; tries++) {
        const roller_box box = bounds_between(mesh, low - margin, high + margin);
        if (box.max.z - box.min.z <= CUT_HEIGHT * width_of(box)) {
            return margin;
        }
        margin *= 0.7;
    }
    return 0;
}

bool framing_sight(const framing *frame, const roller_surface *surface, v3 from, v3 direction,
                   double length, sighting *seen)
{
    enum { MOST_LAYERS = 32 };
    const roller_box bounds = surface->mesh->bounds;
    const double size = v3_distance(bounds.min, bounds.max);
    v3 to = v3_add_scaled(from, lesser(length, v3_distance(from, bounds.min) + size), direction);
    if (!clip_to_heights(&from, &to, frame->floor, frame->ceiling)) {
        return false;
    }
    for (int layer = 0; layer < MOST_LAYERS && v3_dot(v3_sub(to, from), direction) > 0; layer++) {
        const roller_ray ray = surface_ray(surface, from, direction, v3_distance(from, to));
        roller_hit hit;
        if (!roller_octree_cast_ray(surface->octree, &ray, &hit)) {
            break;
        }
        v3 corners[3];
        const v3 normal =
            v3_unit_or(triangle_corners(surface->mesh, hit.triangle, corners), direction);
        const double facing = v3_dot(normal, direction) < 0 ? 1 : -1;
        *seen = (sighting){v3_add_scaled(from, (double)hit.distance, direction),
                           v3_scale(normal, facing), facing == frame->side};
        if (seen->ball_side || !frame->glass) {
            return true;
        }
        from = v3_add_scaled(seen->point, 0.01 * surface->mesh->cell_size, direction);
    }
    return false;
}

static double find_side(const roller_surface *surface, const roller_ball_def *ball)
{
    const double value = roller_equation_value(surface->equation, ball->position);
    const bool height = roller_equation_get_kind(surface->equation) == ROLLER_HEIGHT_FIELD;
    return (height ? ball->position.z < value : value < 0) ? -1 : 1;
}

typedef struct glimpse {
    int ball_side, other_side;
} glimpse;

/* Counts where lines of sight from a heading end, spread evenly over the picture. */
static glimpse look(const framing *frame, const roller_surface *surface, double heading)
{
    enum { GRID = 32 };
    const double level = cos(frame->pitch);
    const v3 forward = {level * cos(heading), level * sin(heading), -sin(frame->pitch)};
    const v3 right = {sin(heading), -cos(heading), 0};
    const v3 up = v3_cross(right, forward);
    const v3 centre = v3_lerp(frame->shown.min, frame->shown.max, 0.5);
    const double size = v3_distance(frame->shown.min, frame->shown.max);
    const v3 eye = v3_add_scaled(centre, -1.5 * size, forward);
    glimpse counts = {0};
    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            v3 aim = v3_add_scaled(centre, size * ((column + 0.5) / GRID - 0.5), right);
            aim = v3_add_scaled(aim, size * ((row + 0.5) / GRID - 0.5), up);
            sighting seen;
            if (framing_sight(frame, surface, eye, v3_unit_or(v3_sub(aim, eye), forward), HUGE_VAL,
                              &seen)) {
                ++*(seen.ball_side ? &counts.ball_side : &counts.other_side);
            }
        }
    }
    return counts;
}

/* Looks along an axis, turned a little so that both show. Of those headings it takes the one that
 * sees the most of the ball's side, with a liking for those that come first. */
static void choose_heading(framing *frame, const roller_surface *surface, bool height)
{
    static const double QUARTER_TURNS[] = {0.8, 1.2, 1.8, 0.2, 2.2, -0.2, 2.8, 3.2};
    double best = -HUGE_VAL;
    glimpse chosen = {0};
    for (int i = 0; i < COUNT_OF(QUARTER_TURNS); i++) {
        const double heading = QUARTER_TURNS[i] * PI / 2;
        const glimpse counts = look(frame, surface, heading);
        /* From outside, a closed surface shows one side only, and the broadest view is best. */
        const double score =
            counts.ball_side + (surface->mesh->closed ? 1 : -1) * counts.other_side;
        if (score > best) {
            best = score + 0.2 * (counts.ball_side + counts.other_side);
            chosen = counts;
            frame->heading = heading;
        }
    }
    /* An implicit surface may show both sides alike, as the gyroid does, and look the better for
     * it. */
    frame->glass = chosen.other_side > (height ? 0.7 : 2) * chosen.ball_side;
}

framing framing_choose(const roller_surface *surface, const ball_defs *balls, int32_t steered,
                       v3 gravity)
{
    const roller_mesh *mesh = surface->mesh;
    const bool height = roller_equation_get_kind(surface->equation) == ROLLER_HEIGHT_FIELD;
    framing frame = {.side = find_side(surface, &balls->items[steered])};

    double low = -HUGE_VAL;
    double high = HUGE_VAL;
    double margin = 0;
    const double whole = mesh->bounds.max.z - mesh->bounds.min.z;
    if (height && whole > TALLEST_WHOLE * width_of(mesh->bounds)) {
        find_reach(surface, balls, steered, gravity, &low, &high);
        margin = widest_margin(mesh, low, high);
    }
    cut(&frame, mesh, low - margin, high + margin, balls);

    /* One looks more steeply into a deep hollow, and onto a flat ring. */
    const double depth = (frame.shown.max.z - frame.shown.min.z) / width_of(frame.shown);
    frame.pitch = height ? 0.55 + 0.2 * clamp(depth - 0.4, 0, 1) : 0.8 - 0.4 * lesser(depth, 1);
    choose_heading(&frame, surface, height);
    return frame;
}

bool framing_admit(framing *frame, const roller_surface *surface, v3 centre, double radius)
{
    const bool above = centre.z + radius > frame->ceiling;
    const bool below = centre.z - radius < frame->floor;
    if (above || below) {
        /* Generous, so that this happens seldom. */
        const double room = 2 * radius + 0.3 * (frame->shown.max.z - frame->shown.min.z);
        cut(frame, surface->mesh, below ? centre.z - room : frame->floor,
            above ? centre.z + room : frame->ceiling, NULL);
    }
    return above || below;
}
