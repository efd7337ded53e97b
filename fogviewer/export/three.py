"""three.js: one module for WebGLRenderer, one for WebGPURenderer, and a page that shows the preset's view."""

import html
import json
import re
from typing import Any

import numpy as np

from fogviewer.analysis.diagnosis import view_rays
from fogviewer.export import marching
from fogviewer.export.conversion import Conversion, Subject, Tier, quoted, rounded
from fogviewer.export.library import closed_form, filled, only_needed, unpacking
from fogviewer.export.pictures import BRIGHTEST, VIEW_SIZE
from fogviewer.export.translate import handed_down, to_wgsl
from fogviewer.export.values import ITEMS, MOST, SPARE_ITEMS, Values, camel, fields, neutral, packed, slots, values_of
from fogviewer.render.glsl import shader_text
from fogviewer.scene.light import daylight_struct

_ROWS = {"bank": 1, "lamp": 2}  # of the table, whose first has the settings


def convert(subject: Subject) -> Conversion:
    subject = subject.for_shaders(has_shadows=True)
    conversion, scene = Conversion.in_shaders(subject, has_shadows=True, draws_smaller=True), subject.scene
    shared, marches = _settings(subject), subject.tier == Tier.MARCHED
    marched = filled("three/marched.js", **marching.noise_texts()) if marches else ""
    conversion.files = {
        "fog.js": subject.title() + _for_webgl(subject.tier, shared, marched),
        "fog-node.js": subject.title()
        + filled(
            "three/webgpu.js",
            shared=shared,
            marched=marched,
            **{one: _quoted(_for_nodes(subject.tier, one)) for one in ("glsl", "wgsl")},
        ),
        "fog-example.html": _example(subject),
    }
    conversion.has_example = True
    if marches:
        conversion.usage += [
            "Shafts, and the land's shade on billows, come from the shadow map of your DirectionalLight, so that must "
            "cover what you see. Your point and spot lights glow in the fog, with the shadows of the nearest four. A "
            "scene that has none gets the preset's lamps, and addLamps(scene) makes real lights of those.",
            "The air is marched for fewer rays than there are pixels, and settings.quality says how many. With "
            "WebGPURenderer, each material marches for itself, and there are no shadows in the fog.",
            *[
                "For the mist to follow your ground, pass { ground, groundLow, groundHigh }: "
                "a texture of heights from 0 to 1, and its two corners."
            ]
            * subject.has_mist,
        ]
    conversion.usage[:0] = [
        "import { addFog } from './fog.js', and call addFog(scene). It sets scene.fog, so a material's own fog switch "
        "works as usual. For WebGPURenderer, import the same from './fog-node.js'.",
        "addFog returns the fog. Change fog.settings at any time, or call addFog(scene, { density: 0.01 }) again. "
        "mixFog(first, second, share) blends two sets of settings.",
    ]
    conversion.usage += [
        *["`moments` holds the moments' looks, and addFog(scene, fogAt(seconds)) blends through them."]
        * bool(scene.timeline),
        *["Pass { sun, ambient } to make the fog follow your DirectionalLight and ambient light."] * scene.fog.lit,
        f"It fogs your background, and adds a plain sky only if there is none. Positions are in {subject.space}.",
        "To see the example, run `npm install three` and `python -m http.server --bind 127.0.0.1` in this folder, "
        "and open fog-example.html from that server.",
    ]
    return conversion


def _settings(subject: Subject) -> str:
    light, tier = daylight_struct(subject.scene, subject.sky_light), subject.tier
    lists = ITEMS if tier == Tier.MARCHED else {}
    return filled(
        "three/settings.js",
        preset=_object(values_of(subject), tier),
        moments="".join(
            f"{{ name: {quoted(moment.name)}, seconds: {moment.seconds}, "
            f"settings: {_object(values_of(one), tier)} }},\n"
            for moment, one in subject.moments
        ),
        fields="".join(
            f"  {camel(name)}: [{slots(tier)[name]}, '{one.kind}'],\n" for name, one in fields(tier).items()
        ),
        packed=packed(tier),
        tier=int(tier),
        lists=json.dumps({f"{name}s": SPARE_ITEMS[name] for name in lists}),
        most=json.dumps({f"{name}s": MOST[name] for name in lists}),
        neutral=json.dumps({camel(name): value for name, value in neutral(subject).items()}),
        **{name: json.dumps(rounded(light[name] * 2**subject.scene.render.exposure)) for name in ("zenith", "horizon")},
    )


def _for_webgl(tier: Tier, shared: str, marched: str) -> str:
    own = min(tier, Tier.STYLED)  # A material never marches.
    air = filled("three/layers.js" if tier else "three/smooth.js")
    if marched:
        hooks = marching.hooks(
            "textureLod({}, place, 0.0)", sunlight="SUNLIGHT(place)", lamplight="LAMPLIGHT(index, place)"
        )
        air += f"\n{marched}\n" + filled(
            "three/air_pass.js", march=_quoted(_marching("texelFetch(table, ivec2({}, {}), 0)", hooks))
        )
    library = (
        closed_form(own) + "\n" + unpacking("fogviewer_settings()", own, lambda index: f"fogviewerValues[{9 + index}]")
    )
    return filled("three/webgl.js", shared=shared, library=_quoted(library), air=air, in_materials=packed(own))


def _marching(texel: str, hooks: str) -> str:
    """`texel` reads the table at a column and a row."""
    lists = marching.list_hooks(lambda item, at: texel.format(at, _ROWS[item]))
    settings = unpacking("fogviewer_settings()", Tier.MARCHED, lambda index: texel.format(index, 0))
    return marching.library(f"{hooks}\n{lists}", has="${{used.has('{}')}}") + "\n" + settings


def _for_nodes(tier: Tier, language: str) -> str:
    """A node can give its source textures only as arguments."""
    is_glsl, maps = language == "glsl", ["table", *marching.MAPS * (tier == Tier.MARCHED)]
    texel = "texelFetch(table_map, ivec2({}, {}), 0)" if is_glsl else "textureLoad(table_map, vec2i({}, {}), 0)"
    read = "textureLod({}_map, place, 0.0)" if is_glsl else "textureSampleLevel({}_map, map_sampler, place, 0.0)"
    if tier == Tier.MARCHED:
        source = _marching(texel, marching.hooks(read))
    else:
        vectors = [texel.format(at, 0) if tier else f"matrix_{at // 4}[{at % 4}]" for at in range(packed(tier))]
        source = closed_form(tier) + "\n" + unpacking("fogviewer_settings()", tier, vectors.__getitem__)
    source += "\n" + filled("three/node.glsl")
    parameters = {f"{name}_map": "highp sampler2D" if is_glsl else "texture_2d<f32>" for name in maps}
    parameters |= {"map_sampler": "sampler"} if maps[1:] and not is_glsl else {}
    parameters = parameters if tier else {f"matrix_{at}": "mat4" for at in range(4)}
    declared = ", ".join(f"{kind} {name}" if is_glsl else f"{name}: {kind}" for name, kind in parameters.items())
    source = handed_down(source, "|".join(parameters), declared, ", ".join(parameters))
    return source if is_glsl else to_wgsl(source)


def _example(subject: Subject) -> str:
    scene, times = subject.scene, [moment.seconds for moment in subject.scene.timeline]
    curve = "lamp_shoulder" if subject.lamps else "eased" if scene.fog.lit else "vec3"
    curve = "filmic" if scene.render.tone_map == "filmic" else curve
    rays = view_rays(*subject.drawing) if subject.drawing else None
    distances = np.linalg.norm(rays.ends[~np.asarray(rays.sky)] - scene.camera.position, axis=1) if rays else ()
    return filled(
        "three/example.html",
        title=html.escape(subject.name),
        eye=json.dumps(rounded(subject.space.place(scene.camera.position))),
        target=json.dumps(rounded(subject.space.place(scene.camera.target))),
        fov=scene.camera.fov,
        size=json.dumps(VIEW_SIZE),
        brightest=BRIGHTEST,
        lit=json.dumps(scene.fog.lit),
        endless=json.dumps(subject.land.endless),
        reach=rounded(float(np.percentile([*distances, 1], 85)) / subject.space.metres),
        seconds=min(max(scene.time, min(times, default=0)), max(times, default=0)),
        curves=only_needed(shader_text("passes/display.glsl"), curve) if curve != "vec3" else "",
        curve=curve,
    )


def _object(values: Values, tier: Tier) -> str:
    def line(name: str, value: Any) -> str:
        if name in fields(tier):
            return f"  {camel(name)}: {json.dumps(value)}, // {fields(tier)[name].remark}\n"
        items = (re.sub(r'"(\w+)"', r"\1", json.dumps(item)) for item in value)
        return f"  {name}: [\n" + "".join(f"    {item},\n" for item in items) + "  ],\n"

    return "{\n" + "".join(map(line, values, values.values())) + "}"


def _quoted(source: str) -> str:
    return source.replace("`", "\\`")
