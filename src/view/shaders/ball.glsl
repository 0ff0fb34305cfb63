// A ball, as a square that faces the eye and in which each pixel meets the true sphere. With
// HIDDEN, it is drawn see-through. The work is in the camera's own coordinates.

VARYING vec3 ray;
flat VARYING vec4 sphere;
flat VARYING vec4 turn; // from the camera's axes to the ball's, as a quaternion
flat VARYING vec4 paint; // its opacity says whether there is a pattern

#ifdef VERTEX
layout(location = 0) in vec4 instance_sphere;
layout(location = 1) in vec4 instance_turn;
layout(location = 2) in vec4 instance_paint;

void main()
{
    vec3 centre = (view * vec4(instance_sphere.xyz, 1.0)).xyz;
    float range = length(centre);
    // Never smaller than a dot.
    float radius = max(instance_sphere.w, 1.2 * range / focal_length);
    float outline = radius * range * inversesqrt(max(range * range - radius * radius, 1e-30));
    vec3 across = normalize(vec3(-centre.z, 0.0, centre.x));
    vec3 up = cross(across, centre / range);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    ray = centre + (outline + 0.7 * range / focal_length) * (corner.x * across + corner.y * up);
    sphere = vec4(centre, radius);
    turn = instance_turn;
    paint = instance_paint;
    bool wanted = range > 1.05 * radius;
#ifndef HIDDEN
    wanted = wanted && gl_InstanceID > 0; // the first is a copy of the steered ball
#endif
    gl_Position = wanted ? projection * vec4(ray, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
#else
// The eight octants, alternately coloured and white: a turn about any axis shows.
vec3 pattern(vec3 normal, float pixels_to_radius)
{
    vec3 own = normal + 2.0 * cross(turn.xyz, cross(turn.xyz, normal) + turn.w * normal);
    vec3 sides = clamp(own * pixels_to_radius * 1.5, -1.0, 1.0);
    float white = (0.5 + 0.5 * sides.x * sides.y * sides.z) * paint.a;
    // On a small ball the pattern would only wash the colour out.
    return mix(paint.rgb, vec3(1.0, 0.98, 0.95), white * clamp(pixels_to_radius / 7.0, 0.3, 1.0));
}

void main()
{
    vec3 gaze = normalize(ray);
    vec3 miss = (dot(gaze, sphere.xyz) * gaze - sphere.xyz) / sphere.w;
    float pixels_to_radius = sphere.w * focal_length / -sphere.z;
    float cover = clamp((1.0 - length(miss)) * pixels_to_radius + 0.5, 0.0, 1.0);
    if (cover < 0.08) {
        discard;
    }
    float head_on = sqrt(max(1.0 - dot(miss, miss), 0.0));
    vec3 normal = miss - head_on * gaze;
    float depth = sphere.z + sphere.w * normal.z;
    gl_FragDepth = 0.5 - 0.5 * (projection[2][2] + projection[3][2] / depth);

    vec3 to_sun = mat3(view) * sun;
    float sunny = clamp(0.35 + 0.65 * dot(normal, to_sun), 0.0, 1.0);
    float gloss = max(dot(normal, normalize(to_sun - gaze)), 0.0);
    gloss = clamp(1.0 - 14.0 * (1.0 - gloss), 0.0, 1.0);
    vec3 colour = pattern(normal, pixels_to_radius);
    colour = colour * colour * (0.1 + 0.72 * sunny * sunny + 0.3 * head_on);
    pixel = vec4(sqrt(colour + 0.4 * gloss * gloss * gloss), cover);
#ifdef HIDDEN
    pixel.a *= 0.5 + 0.35 * cutaway;
    gl_FragDepth -= 1e-6; // so that the ball does not count as hiding itself
#endif
}
#endif
