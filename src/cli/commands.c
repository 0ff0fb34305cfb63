#include "cli/commands.h"

#include "base/error.h"
#include "cli/bench.h"
#include "view/view.h"

enum { TOPICS_OF_A_STAGE = TOPIC_EQUATION | TOPIC_MESH | TOPIC_MOTION };

const extra_option extra_options[EXTRA_COUNT] = {
    [EXTRA_OUTPUT] = {"output", "FILE", "Where to write. It is replaced whole, or not at all."},
    [EXTRA_POINT] = {"point", "X,Y[,Z]", "Where to evaluate the equation."},
    [EXTRA_SIZE] = {"size", "WxH", "Of the window or the picture, in pixels."},
    [EXTRA_SHOW] = {"show", "NAME,...", "Overlays to draw, such as octree,casts."},
    [EXTRA_CAMERA] = {"camera", "follow|overview",
                      "Follow the first ball, or show the whole scene."},
    [EXTRA_CSV] = {"csv", NULL, "Print CSV in place of a table."},
    [EXTRA_CELLS] = {"cells", "N,...", "The sizes of mesh to measure."},
    [EXTRA_LEAF_SIZE] = {"leaf-size", "N,...", "The most triangles in a leaf of the octree."},
};

bool command_heeds(const command *chosen, const option *entry)
{
    return (chosen->topics & entry->topic) != 0;
}

bool command_load_scene(scene *loaded, const invocation *call, roller_error *error)
{
    return scene_load(loaded, call->source, call->settings.items, call->settings.count, error);
}

static bool command_window(const invocation *call, roller_error *error)
{
    for (int32_t i = 0; i < call->settings.count && call->extras[EXTRA_OUTPUT] == NULL; i++) {
        const option *entry = option_find(span_of(call->settings.items[i].key));
        if (entry->topic == TOPIC_ROWS) {
            return fail_input(error, "--%s has no effect without --output", entry->key);
        }
    }
    return fail_system(error, "this build has no window: use `roller sim`");
}

/* clang-format off */
const command commands[] = {
    {NULL, "[SURFACE]",
     "Open the window. With --time it closes by itself, and with --output it records CSV.",
     command_window, TOPICS_OF_A_STAGE | TOPIC_SEARCH | TOPIC_TIME | TOPIC_ROWS | TOPIC_STEERING,
     {[EXTRA_OUTPUT] = NEED_MAYBE, [EXTRA_SIZE] = NEED_MAYBE, [EXTRA_SHOW] = NEED_MAYBE,
      [EXTRA_CAMERA] = NEED_MAYBE}},
    {"sim", "[SURFACE]",
     "Simulate with no window, and write the trajectory as CSV.",
     command_sim, TOPICS_OF_A_STAGE | TOPIC_SEARCH | TOPIC_TIME | TOPIC_ROWS,
     {[EXTRA_OUTPUT] = NEED_MAYBE}},
    {"mesh", "[SURFACE] -o FILE",
     "Write the triangles as an .obj or a binary .stl.",
     command_mesh, TOPIC_EQUATION | TOPIC_MESH,
     {[EXTRA_OUTPUT] = NEED_ALWAYS}},
    {"eval", "SURFACE --point P",
     "Show how the equation was read, with its value and normal at a point.",
     command_eval, TOPIC_EQUATION,
     {[EXTRA_POINT] = NEED_ALWAYS}},
    {"scenes", "[NAME]",
     "List the built-in scenes, or print one as a file to edit.",
     command_scenes, TOPIC_NONE,
     {[EXTRA_OUTPUT] = NEED_MAYBE}},
    {0},
};
/* clang-format on */
