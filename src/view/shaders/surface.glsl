// The surface. With CUTAWAY, what hides the ball is left out. With GHOST, only that and the glass
// side are drawn, see-through. With WIRE, the triangles' edges are drawn.

VARYING vec3 point;
VARYING vec3 normal;
VARYING vec3 shade;

#ifdef VERTEX
layout(location = 0) in vec3 vertex_point;
layout(location = 1) in vec3 vertex_normal;

void main()
{
    point = vertex_point;
    normal = vertex_normal;
    shade = shade_place(point);
    gl_Position = projection * (view * vec4(point, 1.0));
    gl_ClipDistance[0] = point.z - cut.x;
    gl_ClipDistance[1] = cut.y - point.z;
}
#else
uniform sampler2D heights;
uniform sampler2D shadows;

// How far the point is outside a cone that opens from the ball toward the eye, in radii. The cone
// is narrow enough at the ball to spare the ground that it stands on.
float outside_cutaway()
{
    float range = distance(eye, ball);
    vec3 axis = (eye - ball) / range;
    vec3 offset = (point - ball) / ball_radius;
    float along = dot(offset, axis);
    float widest = 5.0 * (1.0 - along * ball_radius / range);
    float width = cutaway * min(1.0 + 0.42 * along, widest);
    return max(length(offset - along * axis) - width, -along);
}

// 1 on a contour line. Lines fade where they crowd together, and a level surface has none.
float contour()
{
    float level = point.z * contours.x + contours.y;
    float per_pixel = length(vec2(dFdx(level), dFdy(level)));
    float pixels_away = abs(fract(level + 0.5) - 0.5) / max(per_pixel, 1e-6);
    float half_width = max(picture.y / 1300.0, 0.45);
    return clamp(half_width + 0.5 - pixels_away, 0.0, 1.0) * clamp(1.4 - 5.0 * per_pixel, 0.0, 1.0)
           * clamp(per_pixel * 4000.0, 0.0, 1.0);
}

// The light that gets past the balls: their shadows, and the dimness close to the steered one.
float unshaded(vec3 facing)
{
    vec2 above = texture(shadows, 0.5 + 0.5 * shade.xy).rg;
    float drop = above.g - shade.z;
    float shadow = above.r * clamp(drop * 400.0 + 1.0, 0.0, 1.0) / (1.0 + 1.5 * abs(drop));
    vec3 offset = (ball - point) / ball_radius;
    float nearness = inversesqrt(max(dot(offset, offset), 1.0));
    float dimness = max(dot(facing, offset), 0.0) * nearness * nearness * nearness;
    return (1.0 - 0.8 * shadow * clamp(facing.z * 3.0, 0.0, 1.0)) * (1.0 - 0.55 * dimness);
}

vec3 lit(vec3 paint, vec3 facing, vec3 to_eye)
{
    float sunny = clamp(0.3 + 0.7 * dot(facing, sun), 0.0, 1.0);
    float head_on = abs(dot(facing, to_eye));
    float light = 0.1 + 0.72 * sunny * sunny + 0.26 * head_on;
    float gloss = max(dot(facing, normalize(sun + to_eye)), 0.0);
    gloss *= gloss;
    gloss *= gloss;
    gloss *= gloss;
    gloss *= gloss;
    return paint * paint * light + 0.07 * gloss * gloss;
}

void main()
{
#ifdef WIRE
    pixel = vec4(0.03, 0.05, 0.1, 0.45);
#else
    float front = gl_FrontFacing ? 1.0 : -1.0;
    vec3 facing = front * normalize(normal);
    vec3 to_eye = normalize(eye - point);
    vec3 paint = texture(heights, vec2((point.z - colours.x) * colours.y, 0.5)).rgb;
    float line = contour();
#ifdef GHOST
    float inside = -outside_cutaway();
    float lip = clamp(1.0 - inside / (2.5 * fwidth(inside)), 0.0, 1.0);
    float edge_on = 1.0 - abs(dot(facing, to_eye));
    float opacity = 0.06 + 0.4 * edge_on * edge_on * edge_on + 0.16 * line;
    if (glass == 0.0 || front == side) {
        opacity = inside > 0.0 ? mix(opacity + 0.1, 0.9, lip) : 0.0;
    }
    pixel = vec4(mix(paint, vec3(1.0), 0.35), opacity);
#else
    // The side that the ball is not on is greyer, so that the two can be told apart.
    paint = front == side ? paint : mix(paint, vec3(0.42, 0.46, 0.56), 0.4);
    vec3 colour = lit(paint, facing, to_eye) * unshaded(facing) * (1.0 - 0.42 * line);
    pixel = vec4(sqrt(colour), 1.0);
#ifdef CUTAWAY
    if (outside_cutaway() < 0.0) {
        discard;
    }
#endif
#endif
#endif
}
#endif
