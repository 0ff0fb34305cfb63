/* Balls on a surface, stepped through time. One thread at a time may use a world; different worlds
 * are independent. The same build and the same calls give the same bits. */
#ifndef ROLLER_WORLD_H
#define ROLLER_WORLD_H

#include <roller/surface.h>
#include <roller/types.h>

ROLLER_BEGIN_DECLARATIONS

typedef struct roller_world roller_world;

/* Balls count from 0 in the order added. A later ball may reuse the id of a removed one. */
typedef int32_t roller_ball_id;

enum {
    ROLLER_MAX_BALLS = 1000000,
    /* What else a ball can touch, in place of another ball's id. */
    ROLLER_SURFACE_ID = -1,
    ROLLER_WALL_ID = -2
};

typedef enum roller_cast {
    ROLLER_CAST_SPHERE, /* casts have the ball's radius, and see creases, walls and ceilings */
    ROLLER_CAST_RAY     /* two rays from the centre: for gentle height fields */
} roller_cast;

/* Both give the same bits. */
typedef enum roller_search { ROLLER_SEARCH_OCTREE, ROLLER_SEARCH_LINEAR } roller_search;

typedef enum roller_contact_model {
    ROLLER_CONTACT_EXACT, /* hits are refined onto the equation */
    ROLLER_CONTACT_MESH   /* the triangles are the surface */
} roller_contact_model;

/* Must call task(work, i) once for each i from 0 to count - 1, in any order and on any threads, and
 * return when all are done. */
typedef void roller_task(void *work, int32_t index);
typedef void roller_parallel_for(roller_task *task, void *work, int32_t count, void *user);

typedef struct roller_world_def {
    roller_vec3 gravity;               /* default: 0, 0, -9.81 */
    roller_cast cast;                  /* default: ROLLER_CAST_SPHERE */
    roller_search search;              /* default: ROLLER_SEARCH_OCTREE */
    roller_contact_model contact;      /* default: ROLLER_CONTACT_EXACT */
    bool collide;                      /* whether balls hit each other; default: true */
    roller_parallel_for *parallel_for; /* default: NULL, one thread; never changes the result */
    void *user;                        /* passed to `parallel_for` */
} roller_world_def;

/* Between two balls, the smaller restitution, friction and rolling resistance hold. */
typedef struct roller_ball_def {
    roller_vec3 position; /* of the centre */
    roller_vec3 velocity;
    roller_vec3 spin;          /* angular velocity */
    double radius;             /* default: 0.5 */
    double mass;               /* default: 1 */
    double inertia;            /* k in I = k m r^2, from 0 to 1; default: 2/5, a solid ball */
    double restitution;        /* from 0 to 1; default: 0.6 */
    double friction;           /* Coulomb's coefficient, or INFINITY; default: 1 */
    double rolling_resistance; /* c: a torque of at most c r N against the spin; default: 0 */
    bool fixed;                /* a peg: it never moves, and may overlap the surface */
} roller_ball_def;

typedef enum roller_motion {
    ROLLER_FLYING,
    ROLLER_SLIDING,
    ROLLER_ROLLING,
    ROLLER_RESTING
} roller_motion;

typedef struct roller_ball_state {
    roller_vec3 position, velocity, spin;
    roller_quat orientation;
    double radius;
    /* In joules. The potential is -m g . position. */
    double potential_energy, translational_energy, rotational_energy;
    roller_motion motion;
} roller_ball_state;

/* Something that a ball leans on. */
typedef struct roller_contact {
    roller_ball_id other; /* a ball, ROLLER_SURFACE_ID or ROLLER_WALL_ID */
    roller_vec3 point;
    roller_vec3 normal; /* toward the ball that was asked about */
    roller_vec3 force;  /* on that ball, friction included, in newtons */
} roller_contact;

typedef struct roller_impact {
    roller_ball_id ball;
    roller_ball_id other; /* a ball, ROLLER_SURFACE_ID or ROLLER_WALL_ID */
    double time;          /* since the start of the step */
    roller_vec3 point;
    roller_vec3 normal; /* toward `ball` */
    double speed;       /* of approach, along the normal */
} roller_impact;

ROLLER_API roller_world_def roller_world_default_def(void);
ROLLER_API roller_ball_def roller_ball_default_def(void);

/* The world borrows `surface`, which must live for as long as the world uses it. */
ROLLER_API roller_world *roller_world_create(const roller_surface *surface,
                                             const roller_world_def *def, roller_error *error);
ROLLER_API void roller_world_destroy(roller_world *world);

/* Changes the settings between steps, to tilt gravity for example. */
ROLLER_API bool roller_world_configure(roller_world *world, const roller_world_def *def,
                                       roller_error *error);

/* Swaps the surface. The balls keep their state, and are moved clear of the new one. */
ROLLER_API bool roller_world_set_surface(roller_world *world, const roller_surface *surface,
                                         roller_error *error);

/* Advances every ball by `seconds`, from 1e-9 to 1e6. The documented accuracy is for steps of 1/240
 * s. */
ROLLER_API bool roller_world_step(roller_world *world, double seconds, roller_error *error);

/* Returns the new ball's id, or a negative number on failure. A ball that overlaps the surface is
 * moved clear at once, and one that overlaps other balls over the next steps. Neither gains speed.
 */
ROLLER_API roller_ball_id roller_world_add_ball(roller_world *world, const roller_ball_def *def,
                                                roller_error *error);

/* From here on, `id` must be that of a ball in the world. */

ROLLER_API void roller_world_remove_ball(roller_world *world, roller_ball_id id);

/* Puts a ball somewhere else, or gives it another velocity or spin. */
ROLLER_API bool roller_world_move_ball(roller_world *world, roller_ball_id id, roller_vec3 position,
                                       roller_vec3 velocity, roller_vec3 spin, roller_error *error);

/* Sets a force on the ball's centre, in newtons. It lasts until the next call. */
ROLLER_API bool roller_world_push_ball(roller_world *world, roller_ball_id id, roller_vec3 force,
                                       roller_error *error);

ROLLER_API roller_ball_state roller_world_ball_state(const roller_world *world, roller_ball_id id);

/* Returns how many things the ball touched at the end of the last step, and writes the first
 * `capacity` of them. Of the surface and the walls, it counts the four contacts that carry most. */
ROLLER_API int32_t roller_world_contacts(const roller_world *world, roller_ball_id id,
                                         roller_contact *contacts, int32_t capacity);

/* The impacts of the last step, in time order. The world owns them, until its next step. */
ROLLER_API const roller_impact *roller_world_impacts(roller_world *world, int32_t *count);

ROLLER_END_DECLARATIONS

#endif
