"""Targets that are one file of shader code."""

from collections.abc import Callable

from fogviewer.export.conversion import Conversion, Subject
from fogviewer.export.library import filled, guarded, library, preset_function, timeline_functions
from fogviewer.export.translate import to_hlsl, to_wgsl
from fogviewer.export.values import values_of

_CHANGING = (
    "To change the fog while the game runs, fill a FogviewerSettings yourself, starting from fogviewer_preset(), or "
    "blend two with fogviewer_mix(first, second, share). Then fogviewer_air(settings, eye, point) gives the "
    "transmittance and the scattered light apart, and fogviewer_through(air, color) applies both."
)
_SECOND = "To include a second export, #define FOGVIEWER_PRESET before it as the name that its settings should have."
_ORTHOGRAPHIC = "For an orthographic camera, pass fogviewer_orthographic_eye(camera, forward, point) as the eye."


def usage(subject: Subject) -> list[str]:
    calls = (
        "Call apply_fog(color, eye, point) on lit colours, before exposure, tone mapping and sRGB encoding, and "
        f"apply_fog_to_sky(color, eye, direction) on the sky. Positions are in {subject.space}."
    )
    lit = "Set sun_direction, sun_light and sky_light from your own lights, and the fog will follow them."
    moments = "fogviewer_moment_0() and onward are the moments, and fogviewer_at(seconds) blends through them."
    return [calls, _CHANGING, *[moments] * bool(subject.scene.timeline), *[lit] * subject.scene.fog.lit, _ORTHOGRAPHIC]


def with_guards(subject: Subject, translate: Callable[[str], str], applying: str) -> str:
    """It can be included twice, and beside another export. `applying` is already in the target's language."""
    preset = translate(preset_function("FOGVIEWER_PRESET", values_of(subject)))
    default = "#if !defined(FOGVIEWER_PRESET) && !defined(FOGVIEWER_HAS_DEFAULT)\n#define FOGVIEWER_HAS_DEFAULT\n"
    default += "#define FOGVIEWER_PRESET fogviewer_preset\n#endif\n"
    return "\n".join(
        [
            guarded("FOGVIEWER_LIBRARY", translate(library())),
            f"{default}#ifdef FOGVIEWER_PRESET\n{preset}#undef FOGVIEWER_PRESET\n#endif\n",
            "#ifdef FOGVIEWER_HAS_DEFAULT\n"
            + guarded("FOGVIEWER_APPLYING", translate(timeline_functions(subject)) + applying)
            + "#endif\n",
        ]
    )


def _applying() -> str:
    return filled("apply.glsl", settings="fogviewer_preset()")


def glsl_source(subject: Subject) -> str:
    return with_guards(subject, str, _applying())


def hlsl_source(subject: Subject, for_graph: bool) -> str:
    graph = "\n" + filled("graph.hlsl", settings="fogviewer_preset()") if for_graph else ""
    return subject.title() + with_guards(subject, to_hlsl, to_hlsl(_applying()) + graph)


def glsl(subject: Subject) -> Conversion:
    conversion = Conversion.of(subject)
    precision = "#ifdef GL_ES\nprecision highp float;\n#endif\n\n"
    conversion.files["fog.glsl"] = subject.title() + precision + glsl_source(subject)
    conversion.usage += ["Paste or include fog.glsl after your #version line: 330, 300 es or later."]
    conversion.usage += [*usage(subject), _SECOND]
    return conversion


def hlsl(subject: Subject) -> Conversion:
    conversion = Conversion.of(subject)
    conversion.files["fog.hlsl"] = hlsl_source(subject, for_graph=True)
    conversion.usage += ['Add #include "fog.hlsl" to your shader.', *usage(subject), _SECOND]
    conversion.usage += ["The unity-urp and unreal targets have this file in those engines' own axes."]
    return conversion


def wgsl(subject: Subject) -> Conversion:
    conversion = Conversion.of(subject)
    source = "\n".join(
        [library(), preset_function("fogviewer_preset", values_of(subject)), timeline_functions(subject) + _applying()]
    )
    conversion.files["fog.wgsl"] = subject.title() + to_wgsl(source)
    conversion.usage += ["Join fog.wgsl to your shader's source. FogviewerSettings can be a uniform.", *usage(subject)]
    return conversion
