#include "surface/lookout.h"

#include "surface/facet.h"
#include "surface/survey.h"

/* A cast is meant to serve for about this many moves. */
static const double MOVES_AHEAD = 24;

/* Two contacts on one sheet have a tight bend or a crease between them. It is a little farther from
 * the centre than they are, so the search for it reaches this much farther. */
static const double CREASE_REACH = 1.15;

/* Gentle terrain: the bend times the reach, and the angle between any normal and the one under the
 * ball, are both below this. A second contact needs a bend times the radius of 1. */
static const double GENTLE_LIMIT = 0.7;

/* A ray's hit with a normal this near, as a cosine, to a known contact's is that contact again. */
static const double SAME_SHEET_COSINE = 0.9;

static double travel_of(const intent *move)
{
    return v3_length(move->stride) + move->swerve;
}

/* The longest move among contacts: short beside the ball, or beside the surface's detail. */
static double longest_leash(const probe *ball)
{
    return greater(ball->radius, ball->surface->mesh->cell_size) / 2;
}

static double leash_for(const probe *ball, double travel)
{
    return clamp(MOVES_AHEAD * travel, ball->radius / 10, longest_leash(ball));
}

static double horizon_for(const probe *ball, double travel)
{
    return clamp(2 * travel, ball->radius / 100, longest_leash(ball));
}

static bool holds_at(const lookout *known, v3 point, double margin)
{
    const v3 offset = v3_sub(point, known->from);
    const double along = clamp(v3_dot(offset, known->direction), 0, known->length);
    const double room = known->leash - margin;
    return room > 0 && v3_length2(v3_add_scaled(offset, -along, known->direction)) <= room * room;
}

static bool covers(const lookout *known, const intent *move, double travel)
{
    if (known->ground == TERRAIN_CLEAR) {
        return holds_at(known, move->centre, move->swerve) &&
               holds_at(known, v3_add(move->centre, move->stride), move->swerve);
    }
    return known->ground != TERRAIN_UNKNOWN && holds_at(known, move->centre, travel);
}

/* The cast along the velocity: a sphere, grown by the mesh's error and by the leash. */
static bool sweep_ahead(const probe *ball, const intent *move, double travel, lookout *known)
{
    const double leash = leash_for(ball, travel);
    const v3 direction = v3_unit_or(move->stride, (v3){0, 0, -1});
    const double length = MOVES_AHEAD * travel;
    const double radius = ball->radius + leash + probe_deviation(ball);
    const double grown = radius + surface_rounding(ball->surface, move->centre, radius + length);
    const roller_ray ray = surface_ray(ball->surface, move->centre, direction, length);
    roller_hit hit;
    const bool met = octree_cast_sphere(&ball->search, &ray, (float)grown, &hit);
    *known = (lookout){.from = move->centre,
                       .direction = direction,
                       .length = met ? (double)hit.distance : length,
                       .leash = leash,
                       .ground = TERRAIN_CLEAR};
    return !met || known->length > lesser(travel, leash);
}

/* Whether the triangles just found are one gently bent sheet, which faces along `normal`. */
static bool is_gentle(const probe *ball, v3 normal, double reach)
{
    const roller_mesh *mesh = ball->surface->mesh;
    const int32_t *triangles = ball->room->triangles.items;
    const double side = v3_dot(normal, mesh->normals[mesh->indices[3 * (size_t)triangles[0]]]);
    const v3 facing = v3_scale(normal, copysign(1, side));
    for (int32_t i = 0; i < ball->room->triangles.count; i++) {
        const v3 own = mesh->normals[mesh->indices[3 * (size_t)triangles[i]]];
        if ((double)ball->surface->bends[triangles[i]] * reach > GENTLE_LIMIT ||
            v3_distance2(own, facing) > square(GENTLE_LIMIT)) {
            return false;
        }
    }
    return true;
}

/* The cast for support: every triangle within reach, whether below, beside or above. */
static void look_around(const probe *ball, v3 centre, double travel, lookout *known,
                        contact_list *contacts)
{
    *known = (lookout){.from = centre, .leash = leash_for(ball, travel), .ground = TERRAIN_ROUGH};
    const double reach = CREASE_REACH * (ball->radius + known->leash);
    const double grown = reach + probe_deviation(ball);
    facet_point nearest;
    if (contacts->count == 0 && facet_nearest_within(ball, centre, grown, &nearest)) {
        contacts->items[contacts->count++] = survey_from_triangle(ball, nearest.triangle, centre);
    }
    probe_find_triangles(ball, centre, grown);
    if (ball->room->triangles.count == 0) {
        known->ground = TERRAIN_CLEAR;
        contacts->count = 0;
    } else if (contacts->count == 1 && contacts->items[0].kind == CONTACT_EXACT &&
               is_gentle(ball, contacts->items[0].normal, reach)) {
        known->ground = TERRAIN_GENTLE;
    } else {
        lookout_arrive(ball, centre, travel, known, contacts);
    }
}

/* How far the centre may go before the list has to be checked again. */
static double range_among(const contact_list *contacts, double horizon, double overshoot)
{
    const contact *nearest = contact_list_nearest(contacts);
    return nearest == NULL ? horizon : lesser(horizon, greater(nearest->gap, 0) + overshoot);
}

static double cast_spheres(const probe *ball, const intent *move, double travel, lookout *known,
                           contact_list *contacts)
{
    double range = travel;
    if (!covers(known, move, travel)) {
        /* A contact that was left behind says nothing about what is near now. */
        contact_list_remove_kind(contacts, CONTACT_WALL);
        contact_list_remove_beyond(contacts, leash_for(ball, travel));
        if (contacts->count > 0 || !sweep_ahead(ball, move, travel, known)) {
            look_around(ball, move->centre, travel, known, contacts);
        }
        range = known->length + known->leash;
        if (move->swerve > known->leash) {
            range = lesser(range, travel * known->leash / move->swerve);
        }
    }
    if (known->ground == TERRAIN_ROUGH) {
        /* Within half a radius no sheet is thin enough to be passed between two checks. */
        range = lesser(range, range_among(contacts, known->horizon, ball->radius / 2));
    }
    return range;
}

static bool cast_ray(const probe *ball, v3 from, v3 direction, double length, roller_hit *hit)
{
    /* A small ball's centre can be under the triangles while it is above the surface. */
    const double back = greater(probe_deviation(ball) - ball->radius / 2, 0);
    const roller_ray ray = surface_ray(ball->surface, v3_add_scaled(from, -back, direction),
                                       direction, length + back + probe_deviation(ball));
    return octree_cast_ray(&ball->search, &ray, hit);
}

static void add_hit(const probe *ball, v3 centre, int32_t triangle, double horizon,
                    contact_list *contacts)
{
    const roller_mesh *mesh = ball->surface->mesh;
    const v3 normal = mesh->normals[mesh->indices[3 * (size_t)triangle]];
    for (int32_t i = 0; i < contacts->count; i++) {
        if (fabs(v3_dot(normal, contacts->items[i].normal)) > SAME_SHEET_COSINE &&
            contacts->items[i].gap < ball->radius) {
            return;
        }
    }
    const double height = fabs(v3_dot(normal, v3_sub(centre, facet_corner(mesh, triangle, 0))));
    if (height < ball->radius + horizon) {
        const contact touch = survey_from_triangle(ball, triangle, centre);
        contact_list_add(contacts, &touch);
    }
}

/* The classic method: a ray along the velocity, and if that finds nothing, a ray straight down. */
static double cast_rays(const probe *ball, const intent *move, double travel,
                        contact_list *contacts)
{
    const double horizon = travel + ball->radius + ball->surface->mesh->cell_size;
    contact_list_remove_kind(contacts, CONTACT_WALL);
    contact_list_remove_beyond(contacts, horizon);
    const v3 down = {0, 0, -1};
    roller_hit hit;
    if (cast_ray(ball, move->centre, v3_unit_or(move->stride, down), travel + ball->radius, &hit) ||
        cast_ray(ball, move->centre, down, HUGE_VAL, &hit)) {
        add_hit(ball, move->centre, hit.triangle, horizon, contacts);
    }
    return range_among(contacts, travel, longest_leash(ball));
}

double lookout_ahead(const probe *ball, const intent *move, lookout *known, contact_list *contacts)
{
    const double travel = travel_of(move);
    const double range = ball->cast == ROLLER_CAST_RAY
                             ? cast_rays(ball, move, travel, contacts)
                             : cast_spheres(ball, move, travel, known, contacts);
    survey_walls(ball, move->centre, travel + ball->radius / 100, contacts);
    return range < travel ? range / travel : 1;
}

bool lookout_is_quiet(const probe *ball, const lookout *known, v3 centre)
{
    return (known->ground == TERRAIN_CLEAR || known->ground == TERRAIN_GENTLE) &&
           holds_at(known, centre, 0) &&
           v3_distance2(surface_within_walls(ball->surface, centre, 2 * ball->radius), centre) == 0;
}

void lookout_arrive(const probe *ball, v3 centre, double travel, lookout *known,
                    contact_list *contacts)
{
    if (known->ground == TERRAIN_ROUGH) {
        known->horizon = horizon_for(ball, travel);
        survey_around(ball, centre, known->horizon, contacts);
    }
}
