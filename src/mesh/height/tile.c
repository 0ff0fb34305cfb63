#include "mesh/height/tile.h"

#include "mesh/height/gauge.h"

static int32_t add_side(draft *mesh, const height_sample *side)
{
    return side->presence == PRESENT ? add_sample(mesh, side, VERTEX_RIM) : NO_VERTEX;
}

static edge_breaks search_edge(tiler *state, int32_t low, int32_t high)
{
    draft *mesh = state->mesh;
    const int32_t known = edge_table_get(&state->searched, low, high);
    if (known != EDGE_UNKNOWN) {
        return state->edges.items[known];
    }
    break_list found;
    find_breaks(mesh, mesh->positions.items[low], mesh->positions.items[high], &found);
    const edge_breaks edge = {state->breaks.count, found.crowded ? 0 : found.count, found.crowded};
    for (int32_t i = 0; i < edge.count; i++) {
        const height_break *at = &found.items[i];
        stop added = {.place = plan_of(at->before.point), .is_break = true, .riser = at->riser};
        added.before = add_side(mesh, &at->before);
        added.after = add_side(mesh, &at->after);
        mesh->failed = mesh->failed || !array_push(&state->breaks, added);
    }
    mesh->failed = mesh->failed || !array_push(&state->edges, edge) ||
                   !edge_table_set(&state->searched, low, high, state->edges.count - 1);
    return mesh->failed ? (edge_breaks){0} : edge;
}

static bool is_void(const draft *mesh, int32_t vertex)
{
    return (mesh->marks.items[vertex] & VERTEX_VOID) != 0;
}

/* False if an edge is crowded. */
static bool trace_outline(tiler *state, const tile *part, outline *ring)
{
    ring->count = 0;
    for (int8_t side = 0; side < 3; side++) {
        const int32_t from = part->corner[side];
        const int32_t to = part->corner[(side + 1) % 3];
        const edge_breaks edge = search_edge(state, from < to ? from : to, from < to ? to : from);
        if (edge.crowded) {
            return false;
        }
        const int32_t vertex = is_void(state->mesh, from) ? NO_VERTEX : from;
        ring->stops[ring->count++] = (stop){.place = plan_of(state->mesh->positions.items[from]),
                                            .before = vertex,
                                            .after = vertex};
        for (int32_t i = 0; i < edge.count; i++) {
            const stop met = state->breaks.items[edge.first + (from < to ? i : edge.count - 1 - i)];
            ring->stops[ring->count++] = (stop){
                .place = met.place,
                .before = from < to ? met.before : met.after,
                .after = from < to ? met.after : met.before,
                .edge = side,
                .is_break = true,
                .riser = met.riser,
            };
        }
    }
    return true;
}

static bool has_void_corner(const draft *mesh, const tile *part)
{
    return is_void(mesh, part->corner[0]) || is_void(mesh, part->corner[1]) ||
           is_void(mesh, part->corner[2]);
}

static enum tile_state cover_whole(draft *mesh, const tile *part, interval bounds)
{
    const reading found = gauge_whole(mesh, part->corner, bounds);
    const bool rough = bounds.hazards != 0 || found.bent || found.wavy || found.hidden;
    draft_add_face(mesh, part->corner, rough ? TRIANGLE_ROUGH : 0, found.deviation);
    if (part->depth == 0) {
        /* Finer cells do not smooth a crease or a pole. A cusp even looks like a wave, so that
         * counts only as a bend. */
        const bool smooth = bounds.hazards == 0;
        draft_judge(mesh, smooth && found.curved ? found.deviation : 0,
                    smooth ? found.bent : found.wavy, smooth && found.wavy);
        mesh->census.missed |= found.hidden && smooth;
    }
    if (found.deviation <= mesh->cell_size && !found.holed) {
        return TILE_GOOD;
    }
    return interval_is_unbounded(bounds) && bounds.hazards != 0 ? TILE_ENDLESS : TILE_POOR;
}

/* Countless jumps make a ramp, which is solid as it is. Countless poles or holes make a gap. */
static enum tile_state cover_crowded(draft *mesh, const tile *part, interval bounds)
{
    if (!has_void_corner(mesh, part) && !interval_is_unbounded(bounds)) {
        draft_add_face(mesh, part->corner, TRIANGLE_FLAT | TRIANGLE_ROUGH, mesh->cell_size);
    }
    return TILE_CROWDED;
}

static interval bounds_over(tiler *state, const tile *part)
{
    const v3 *point = state->mesh->positions.items;
    const roller_box box = plan_box(
        (const v3[]){point[part->corner[0]], point[part->corner[1]], point[part->corner[2]]});
    if (v3_distance2(box.min, state->last_box.min) + v3_distance2(box.max, state->last_box.max) >
        0) {
        state->last_box = box;
        state->last_bounds = draft_interval(state->mesh, box);
    }
    return state->last_bounds;
}

static enum tile_state cover(tiler *state, const tile *part)
{
    draft *mesh = state->mesh;
    const interval bounds = bounds_over(state, part);
    const bool partial = has_void_corner(mesh, part);
    if (!partial && !may_break(mesh, bounds)) {
        return cover_whole(mesh, part, bounds);
    }
    if (is_all_absent(mesh, bounds)) {
        return TILE_GOOD;
    }
    outline ring;
    if (!trace_outline(state, part, &ring)) {
        return cover_crowded(mesh, part, bounds);
    }
    if (ring.count > 3) {
        if (part->depth == 0) {
            draft_judge(mesh, 0, false, false);
        }
        return cut_along_seams(mesh, &ring) ? TILE_GOOD : TILE_POOR;
    }
    if (partial) {
        return gauge_finds_island(mesh, part->corner) ? TILE_POOR : TILE_GOOD;
    }
    return cover_whole(mesh, part, bounds);
}

void tile_cover(tiler *state, tile *part)
{
    part->first_face = state->mesh->faces.count;
    part->state = cover(state, part);
    part->face_count = (uint8_t)(state->mesh->faces.count - part->first_face);
}

void tile_uncover(draft *mesh, tile *part)
{
    for (int32_t i = 0; i < part->face_count; i++) {
        mesh->faces.items[part->first_face + i].dropped = true;
    }
    part->face_count = 0;
}

void tiler_free(tiler *state)
{
    edge_table_free(&state->searched);
    array_free(&state->edges);
    array_free(&state->breaks);
}
