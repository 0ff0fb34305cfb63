#include "scene/loading.h"

scene load_source(const char *source, const setting *settings, int32_t count)
{
    scene plan;
    roller_error error;
    const bool loaded = scene_load(&plan, source, settings, count, &error);
    ck_assert_msg(loaded, "%s", error.message);
    return plan;
}

scene load_text(const char *text)
{
    return load_source(scratch_write("my.ini", text), NULL, 0);
}

roller_error refuse_source(const char *source, const setting *settings, int32_t count)
{
    scene plan;
    roller_error error;
    ck_assert(!scene_load(&plan, source, settings, count, &error));
    ck_assert_int_eq(error.status, ROLLER_BAD_INPUT);
    return error;
}

roller_error refuse_text(const char *text)
{
    return refuse_source(scratch_write("my.ini", text), NULL, 0);
}

const char *written(const scene *plan)
{
    FILE *stream = fopen(scratch_path("written.ini"), "w");
    ck_assert_ptr_nonnull(stream);
    scene_write(plan, stream);
    ck_assert_int_eq(fclose(stream), 0);
    return scratch_read("written.ini");
}
