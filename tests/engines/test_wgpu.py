"""WGSL as it is, and HLSL through glslang, run by wgpu."""

import itertools
import re
import subprocess
from functools import partial

import numpy as np
import pytest
import wgpu

from fogviewer.export import TARGETS, Subject
from tests.export import cases, looks

WGSL_MAIN = """
@group(0) @binding(0) var<storage, read_write> rows: array<vec4f>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
    let color = rows[2 * id.x].rgb;
    let end = rows[2 * id.x + 1];
    let eye = vec3f(EYE);
    let result = select(apply_fog(color, eye, end.xyz), apply_fog_to_sky(color, eye, end.xyz), end.w > 0.0);
    rows[2 * id.x] = vec4f(result, 0.0);
}"""
HLSL_MAIN = """
[[vk::binding(0, 0)]] RWStructuredBuffer<float4> rows;
[numthreads(64, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
    float3 color = rows[2 * id.x].rgb;
    float4 end = rows[2 * id.x + 1];
    float3 eye = float3(EYE);
    rows[2 * id.x] = float4(end.w > 0 ? apply_fog_to_sky(color, eye, end.xyz) : apply_fog(color, eye, end.xyz), 0);
}"""


@pytest.fixture(scope="module")
def device():
    from wgpu.backends.wgpu_native.extras import set_instance_extras

    set_instance_extras(backends=["Primary"])  # Its OpenGL backend would take over the viewer's EGL context.
    return wgpu.gpu.request_adapter_sync().request_device_sync()


def bound(device, textures):
    resources = [
        device.create_sampler(
            address_mode_u="repeat", address_mode_v="repeat", mag_filter="linear", min_filter="linear"
        )
    ]
    for pixels in textures.values():
        size = *pixels.shape[1::-1], 1
        texture = device.create_texture(size=size, format="rgba8unorm", usage="TEXTURE_BINDING|COPY_DST")
        device.queue.write_texture({"texture": texture}, pixels, {"bytes_per_row": 4 * size[0]}, size)
        resources.append(texture.create_view())
    return [{"binding": at, "resource": one} for at, one in enumerate(resources)]


def run(device, code, rows, textures):
    stage = {"module": device.create_shader_module(code=code), "entry_point": "main"}
    pipeline = device.create_compute_pipeline(layout="auto", compute=stage)
    buffer = device.create_buffer_with_data(data=rows, usage=wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_SRC)
    entries = [{"binding": 0, "resource": {"buffer": buffer}}]
    encoder = device.create_command_encoder()
    work = encoder.begin_compute_pass()
    work.set_pipeline(pipeline)
    work.set_bind_group(0, device.create_bind_group(layout=pipeline.get_bind_group_layout(0), entries=entries))
    if textures:
        work.set_bind_group(
            1, device.create_bind_group(layout=pipeline.get_bind_group_layout(1), entries=bound(device, textures))
        )
    work.dispatch_workgroups(len(rows) // 64)
    work.end()
    device.queue.submit([encoder.finish()])
    return np.frombuffer(device.queue.read_buffer(buffer), np.float32).reshape(-1, 8)[:, :3]


def fogged(device, folder, target, subject, rows, textures=None):
    scene = subject.scene
    main = {"wgsl": WGSL_MAIN, "hlsl": HLSL_MAIN}[target].replace("EYE", cases.eye_literal(scene))
    code = TARGETS[target].convert(subject).files[f"fog.{target}"] + main
    if target == "hlsl":
        places = itertools.count()
        code = re.sub(r"(?m)^(?=Texture2D|SamplerState)", lambda _: f"[[vk::binding({next(places)}, 1)]] ", code)
        (folder / "fog.hlsl").write_text(code, encoding="utf-8")
        subprocess.run(["glslangValidator", "-D", "-V", "-S", "comp", "-e", "main", "fog.hlsl"], cwd=folder, check=True)
        code = (folder / "comp.spv").read_bytes()
    return run(device, code, rows, textures)


@pytest.mark.parametrize(("look", "eye"), cases.CASES)
@pytest.mark.parametrize("target", ["wgsl", "hlsl"])
def test_it_compiles_and_matches_the_viewer(device, gpu, tmp_path, record_property, target, look, eye):
    subject = Subject('a "name" */\n</script>', cases.scene_of(look, eye), cases.LAND)
    rows = cases.samples(subject.scene)
    error = np.abs(fogged(device, tmp_path, target, subject, rows) - cases.in_viewer(gpu, subject.scene, rows)).max()
    record_property("error", error)
    assert error < 1e-5


@pytest.mark.parametrize("case", cases.LIT_CASES, ids=str)
@pytest.mark.parametrize("target", ["wgsl", "hlsl"])
def test_lit_fog_matches_the_viewer(device, offscreen, renderer, tmp_path, record_property, target, case):
    subject, rows, expected = cases.lit(offscreen, renderer, *case)
    error = np.abs(fogged(device, tmp_path, target, subject, rows) - expected).max()
    record_property("error", error)
    assert error < 1e-4


@pytest.mark.parametrize("name", [name for name in looks.NAMES if name != "shafts"])
def test_whole_looks_match_the_viewer(device, offscreen, renderer, tmp_path, record_property, name):
    look = looks.look(offscreen, renderer, name, tmp_path)
    for target in ("wgsl", "hlsl"):
        textures = looks.textures_of(look, TARGETS[target].convert(look.subject))
        levels, transmittance = looks.errors(
            look, partial(fogged, device, tmp_path, target, look.subject, textures=textures)
        )
        record_property(target, (levels, transmittance))
        assert levels < 4
        assert transmittance < 0.02
