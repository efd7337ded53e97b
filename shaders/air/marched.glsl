// What only a march along a ray can find out about the air. It varies softly, so it can be found for fewer rays than
// there are pixels. air/air.glsl does the rest in closed form.
// Switches: LIT SHAFTS

// Weights of the three daylights, which add up in the fog. Each is 1 in a level layer with nothing to shade it.
struct Shading {
    float beam;    // sunlight that was scattered once, which is the glow
    float diffuse; // sunlight that was scattered many times
    float ambient; // the sky's light or, in picked fog, the rest of its colour
};

// These are optical depths, and count only for lit fog with form.
struct LayerDepths {
    float start;      // see fog_depth_from_eye_level: at the ray's start,
    float end;        // and at its end
    float sun_excess; // how much more fog than in a level layer lies between its end and the sun
    float of_volumes; // the part of the ray's own depth that volumes gave
};

struct Marched {
    Shading shading;
    float fog_depth; // optical, without the haze. Like the next, it counts only for fog with form.
    vec2 fog_span;   // m along the ray between which that fog's light comes from
    LayerDepths layer;
};

uniform float mean_sunlit;    // without shafts, the land's shadows are spread evenly through lit fog
uniform float shaft_darkness; // the share of the fog's own colour, or of the sun's diffuse light, that shadow takes

float default_sunlit() {
    return LIT ? mean_sunlit : 1.0;
}

// The shares of the fog along a ray that the sun reaches past the land and whatever stands on it, and that the sky
// reaches past roofs. Picked fog has its colour under any roof.
struct Exposed {
    float sun;
    float sky;
};

Shading shadowed(Shading shading, Exposed exposed) {
    float left = LIT || SHAFTS ? 1.0 - shaft_darkness * (1.0 - exposed.sun) : 1.0;
    float beam = SHAFTS ? exposed.sun : exposed.sun * exposed.sky;
    return Shading(shading.beam * beam, shading.diffuse * left * exposed.sky, shading.ambient * (LIT ? exposed.sky : left));
}

Marched smooth_air(Exposed exposed) {
    return Marched(shadowed(Shading(1.0, 1.0, 1.0), exposed), 0.0, vec2(0.0), LayerDepths(0.0, 0.0, 0.0, 0.0));
}

Marched unshaded_air() {
    return smooth_air(Exposed(default_sunlit(), 1.0));
}
