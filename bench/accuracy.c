/* Prints the table of errors in docs/physics.md. */
#include "../tests/physics/courses.h"
#include "../tests/physics/truth.h"

#include <stdio.h>

static double path_error(const course *which, rig_def place)
{
    rig made = rig_make(place);
    const double seconds = 10 * sqrt(course_scale(which));
    const double error = truth_worst_error(&made, course_ball(which, &made), seconds);
    rig_free(&made);
    return error;
}

static void print_row(const char *name, const course *which, rig_def place)
{
    rig made = rig_make(place);
    rig_add(&made, course_ball(which, &made));
    const double change = truth_energy_change(&made, 60);
    rig_free(&made);
    const double error = path_error(which, place);
    place.rate = 2 * RATE;
    printf("| %s | %.3g | %.3g | %.2g |\n", name, 1000 * error, 1000 * path_error(which, place),
           100 * change);
}

int main(void)
{
    puts("| Case | Path error, mm | The same at 480 Hz | Energy change, % |");
    puts("|---|---|---|---|");
    for (int32_t i = 0; i < COURSE_COUNT; i++) {
        print_row(COURSES[i].name, &COURSES[i], COURSES[i].place);
    }
    const course *valley = &COURSES[0];
    rig_def place = valley->place;
    place.cells = 10;
    print_row("valley, 10 cells", valley, place);
    place.contact = ROLLER_CONTACT_MESH;
    /* Wide enough that the ball never loses energy at a wall. */
    place.half = 100;
    place.cells = 500;
    print_row("valley, mesh contact, 0.4 m cells", valley, place);
    place.cells = 1000;
    print_row("valley, mesh contact, 0.2 m cells", valley, place);
    return 0;
}
