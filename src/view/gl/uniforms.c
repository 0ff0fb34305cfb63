#include "view/gl/uniforms.h"

#include "surface/surface.h"
#include "view/sketch/axes.h"

enum { MOST_CONTOURS = 26 };

void store_floats(float floats[3], v3 vector)
{
    floats[0] = (float)vector.x;
    floats[1] = (float)vector.y;
    floats[2] = (float)vector.z;
}

static void fill_camera(uniforms *values, const lens *optics, v3 origin)
{
    vec3 forward;
    vec3 up;
    store_floats(values->eye, v3_sub(optics->eye, origin));
    store_floats(forward, optics->forward);
    store_floats(up, optics->up);
    /* The turn is made apart from the shift: a far eye would swamp the direction. */
    glm_look(GLM_VEC3_ZERO, forward, up, values->view);
    glm_translate(values->view, (vec3){-values->eye[0], -values->eye[1], -values->eye[2]});
    glm_perspective((float)(2 * atan(optics->height / (2 * optics->focal_length))),
                    (float)(optics->width / optics->height), (float)optics->near,
                    (float)optics->far, values->projection);
    values->focal_length = (float)optics->focal_length;
    values->picture[0] = (float)optics->width;
    values->picture[1] = (float)optics->height;
}

/* The light stands high, over the camera's left shoulder, and turns with it. The shadow map covers
 * the whole surface, or as much as a close camera sees. */
static void fill_light(uniforms *values, const viewer *seen, v3 origin)
{
    const double bearing = seen->view.heading + 2.1;
    store_floats(values->sun, (v3){0.52 * cos(bearing), 0.52 * sin(bearing), 0.854});
    const roller_box box = seen->play.now.frame.shown;
    const double whole = 0.55 * v3_distance(box.min, box.max);
    const double close = seen->view.distance;
    const v3 centre = whole < close ? v3_lerp(box.min, box.max, 0.5) : seen->view.target;
    store_floats(values->shade_centre, v3_sub(centre, origin));
    values->shade_reach = (float)lesser(whole, close);
}

static void fill_heights(uniforms *values, const framing *frame, const roller_mesh *mesh)
{
    const double origin = mesh->origin.z;
    const double spare = v3_distance(frame->shown.min, frame->shown.max);
    values->cut[0] = (float)(greater(frame->floor, mesh->bounds.min.z - spare) - origin);
    values->cut[1] = (float)(lesser(frame->ceiling, mesh->bounds.max.z + spare) - origin);
    double low = 0;
    double high = 0;
    colour_range(frame, &low, &high);
    values->colours[0] = (float)(low - origin);
    values->colours[1] = (float)(1 / (high - low));
    const double step = round_step(high - low, MOST_CONTOURS);
    values->contours[0] = (float)(1 / step);
    values->contours[1] = (float)fmod(origin / step, 1);
}

void uniforms_fill(uniforms *values, const viewer *seen)
{
    const level *now = &seen->play.now;
    const roller_mesh *mesh = now->live.surface->mesh;
    const lens optics = viewer_lens(seen);
    *values = (uniforms){.side = (float)now->frame.side,
                         .ball_radius = (float)game_steered_radius(&seen->play),
                         .brightness = seen->overlays & SHOW_OCTREE ? 0.5F : 1,
                         .cell_size = (float)mesh->cell_size,
                         .cutaway = (float)(seen->cutaway * (2 - seen->cutaway))};
    store_floats(values->ball, v3_sub(game_steered_centre(&seen->play), mesh->origin));
    fill_camera(values, &optics, mesh->origin);
    fill_light(values, seen, mesh->origin);
    fill_heights(values, &now->frame, mesh);
}
