"""Targets that are one file of shader code."""

from collections.abc import Callable

from fogviewer.export import marching
from fogviewer.export.conversion import Conversion, Subject, Tier
from fogviewer.export.library import (
    closed_form,
    filled,
    guarded,
    list_size,
    mixing,
    preset_function,
    timeline_functions,
)
from fogviewer.export.translate import to_hlsl, to_wgsl
from fogviewer.export.values import ITEMS, neutral, values_of

_CHANGING = (
    "To change the fog while the game runs, fill a FogviewerSettings yourself, starting from fogviewer_preset(), or "
    "blend two with fogviewer_mix(first, second, share). Then fogviewer_air(settings, eye, point) gives the "
    "transmittance and the scattered light apart, and fogviewer_through(air, color) applies both."
)
_SECOND = (
    "To include a second export, #define FOGVIEWER_PRESET before it as the name that its settings should have. Put "
    "the one with more in it first."
)
_ORTHOGRAPHIC = "For an orthographic camera, pass fogviewer_orthographic_eye(camera, forward, point) as the eye."
_OWN_SKY = "To fade into your own sky at the end distance, call fogviewer_air_before(settings, eye, point, sky)."
_MARCHING = [
    "Bind fog-sheet.png and fog-solid.png to the textures of those names: as numbers and not sRGB, uncompressed, "
    "with the file's first row at v = 0, a linear filter and repeat. For ground mist, bind your heights from 0 to 1 "
    "too, and set ground_low and ground_high to their corners.",
    "Set settings.time for the wind to blow, and settings.jitter = fogviewer_jitter(pixel) against banding. It "
    "marches, so call it once for each pixel, or for fewer, and not in every material. settings.quality trades time "
    "for grain.",
    "For shadows in the fog, fill in fogviewer_sunlight and fogviewer_lamplight, and set sun_shadows to 1.",
]
_SPARE = 2  # items in each list, for the game to add
_DEFINED_SIZE = """\
#ifndef {0}
#define {0} {1}
#elif {0} < {2}
#error Before the first export, define {0} as {2} or more.
#endif
"""
_TEXTURES = {
    "glsl": ("uniform sampler2D fogviewer_{0}_map;\n", "textureLod(fogviewer_{0}_map, place, 0.0)", ""),
    "hlsl": (
        "Texture2D fogviewer_{0}_map;\n",
        "fogviewer_{0}_map.SampleLevel(fogviewer_linear_repeat_sampler, place, 0.0)",
        "SamplerState fogviewer_linear_repeat_sampler;\n",
    ),
    "wgsl": (
        "@group(1) @binding({1}) var fogviewer_{0}_map: texture_2d<f32>;\n",
        "textureSampleLevel(fogviewer_{0}_map, fogviewer_sampler, place, 0.0)",
        "@group(1) @binding(0) var fogviewer_sampler: sampler;\n",
    ),
}


def usage(subject: Subject) -> list[str]:
    calls = (
        "Call apply_fog(color, eye, point) on lit colours, before tone mapping and sRGB encoding, and "
        f"apply_fog_to_sky(color, eye, direction) on the sky. Positions are in {subject.space}."
    )
    lit = "Set sun_direction, sun_light and sky_light from your own lights, dividing those two by exposure."
    moments = "fogviewer_moment_0() and onward are the moments, and fogviewer_at(seconds) blends through them."
    scene, marches = subject.scene, subject.tier == Tier.MARCHED
    return [
        calls,
        *_MARCHING * marches,
        _CHANGING,
        *[moments] * bool(scene.timeline),
        *[lit] * scene.fog.lit,
        *[_OWN_SKY] * bool(scene.fog.end_distance),
        _ORTHOGRAPHIC,
    ]


def texture_hooks(language: str, has_ground: bool) -> str:
    """Declared in that language, with their functions in GLSL."""
    declaration, read, sampler = _TEXTURES[language]
    names = marching.MAPS if has_ground else marching.NOISES
    declared = sampler + "".join(declaration.format(name, at) for at, name in enumerate(names, 1))
    return f"{declared}\n{marching.hooks(read, has_ground)}"


def _list_sizes(subject: Subject, form: str) -> str:
    """`form` declares one, from its name, its size and the least that will do."""
    if subject.tier < Tier.MARCHED:
        return ""
    needed = {item: max(len(values_of(one)[f"{item}s"]) for one in subject.looks) for item in ITEMS}
    return "".join(form.format(list_size(item), count + _SPARE, count) for item, count in needed.items()) + "\n"


def _library(subject: Subject, language: str) -> str:
    """In HLSL for that, and else in GLSL."""
    translate = to_hlsl if language == "hlsl" else str
    if subject.tier < Tier.MARCHED:
        return translate(closed_form(subject.tier) + "\n" + mixing(subject.tier))
    lists = (
        f"Fogviewer{one.title()} fogviewer_{one}(int index) {{\n    return fogviewer_the_now.{one}s[index];\n}}\n"
        for one in ITEMS
    )
    hooks = "\n".join([texture_hooks(language, subject.has_mist), *lists])
    return (
        marching.library(translate(hooks), has_lists=True, in_hlsl=language == "hlsl")
        + "\n"
        + translate(mixing(subject.tier, has_lists=True))
    )


def with_guards(
    subject: Subject, translate: Callable[[str], str], library: str, applying: str, has_lists: bool = False
) -> str:
    """It can be included twice, and beside another export. `library` and `applying` are in the target's language."""
    preset = translate(preset_function("FOGVIEWER_PRESET", values_of(subject), has_lists))
    # Beside a richer export, the fields that this one lacks are that one's, switched off.
    preset = preset.replace(
        " settings;\n", " settings;\n#ifdef FOGVIEWER_PLAIN\n    settings = FOGVIEWER_PLAIN();\n#endif\n", 1
    )
    if subject.tier:
        plain = preset_function("fogviewer_plain", values_of(subject) | neutral(subject), has_lists)
        library += f"\n{translate(plain)}#define FOGVIEWER_PLAIN fogviewer_plain\n"
    default = "#if !defined(FOGVIEWER_PRESET) && !defined(FOGVIEWER_HAS_DEFAULT)\n#define FOGVIEWER_HAS_DEFAULT\n"
    default += "#define FOGVIEWER_PRESET fogviewer_preset\n#endif\n"
    too_plain = f"#if FOGVIEWER_TIER < {subject.tier:d}\n#error Include this export before the plainer one.\n#endif\n"
    return "\n".join(
        [
            _list_sizes(subject, _DEFINED_SIZE) * has_lists
            + guarded("FOGVIEWER_LIBRARY", f"#define FOGVIEWER_TIER {subject.tier:d}\n\n{library}")
            + too_plain * bool(subject.tier),
            f"{default}#ifdef FOGVIEWER_PRESET\n{preset}#undef FOGVIEWER_PRESET\n#endif\n",
            "#ifdef FOGVIEWER_HAS_DEFAULT\n"
            + guarded("FOGVIEWER_APPLYING", translate(timeline_functions(subject, has_lists)) + applying)
            + "#endif\n",
        ]
    )


def _applying() -> str:
    return filled("apply.glsl", settings="fogviewer_preset()")


def hlsl_source(subject: Subject, for_graph: bool) -> str:
    graph = "\n" + filled("graph.hlsl", settings="fogviewer_preset()") if for_graph else ""
    applying = to_hlsl(_applying()) + graph
    return subject.title() + with_guards(
        subject, to_hlsl, _library(subject, "hlsl"), applying, subject.tier == Tier.MARCHED
    )


def _conversion(subject: Subject, language: str, source: str, *own_usage: str) -> Conversion:
    conversion = Conversion.in_shaders(subject)
    conversion.files[f"fog.{language}"] = source
    conversion.usage += [own_usage[0], *usage(subject), *own_usage[1:]]
    if subject.tier == Tier.MARCHED:
        conversion.binaries |= {f"fog-{name}.png": file for name, file in marching.noise_files().items()}
    return conversion


def glsl(subject: Subject) -> Conversion:
    subject, precision = subject.for_shaders(), "#ifdef GL_ES\nprecision highp float;\nprecision highp int;\n#endif\n\n"
    source = (
        subject.title()
        + precision
        + with_guards(subject, str, _library(subject, "glsl"), _applying(), subject.tier == Tier.MARCHED)
    )
    return _conversion(
        subject, "glsl", source, "Paste or include fog.glsl after your #version line: 330, 300 es or later.", _SECOND
    )


def hlsl(subject: Subject) -> Conversion:
    subject, others = (
        subject.for_shaders(),
        "The unity-urp and unreal targets have this file in those engines' own axes.",
    )
    return _conversion(
        subject,
        "hlsl",
        hlsl_source(subject, for_graph=True),
        'Add #include "fog.hlsl" to your shader.',
        _SECOND,
        others,
    )


def wgsl(subject: Subject) -> Conversion:
    subject = subject.for_shaders()
    has_lists = subject.tier == Tier.MARCHED
    preset = preset_function("fogviewer_preset", values_of(subject), has_lists)
    source = "\n".join([_library(subject, "wgsl"), preset, timeline_functions(subject, has_lists) + _applying()])
    return _conversion(
        subject,
        "wgsl",
        subject.title() + to_wgsl(_list_sizes(subject, "const int {} = {};\n") + source),
        "Join fog.wgsl to your shader's source. FogviewerSettings can be a uniform.",
    )
