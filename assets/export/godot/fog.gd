@tool
extends Node3D
## Fogs all that is opaque in a scene, and its sky. Hide it to turn the fog off.

## The exported settings. Colours here are linear light.
const PRESET := $preset
const MOMENTS := [$moments]
const _BY_RATIO := $ratio
const _DIRECTIONS := $direction

## If set, the fog takes this light's direction and, when lit, its colour and energy.
@export var sun: DirectionalLight3D
## If set, lit fog takes this environment's ambient colour and energy as the sky's light.
@export var ambient: Environment
## Materials that include fog.gdshaderinc, such as transparent ones, to be given these values too.
@export var materials: Array[ShaderMaterial] = []

$properties
var _screen := ShaderMaterial.new()


func _init() -> void:
	_screen.shader = preload("fog_screen.gdshader")
	_screen.render_priority = Material.RENDER_PRIORITY_MIN # before all that is transparent
	var quad := MeshInstance3D.new()
	quad.mesh = QuadMesh.new()
	quad.mesh.size = Vector2(2, 2)
	quad.material_override = _screen
	quad.custom_aabb = AABB(Vector3.ONE * -1e7, Vector3.ONE * 2e7)
	quad.ignore_occlusion_culling = true
	quad.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	quad.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	add_child(quad, false, INTERNAL_MODE_FRONT)


func _enter_tree() -> void:
	RenderingServer.frame_pre_draw.connect(_send)


func _exit_tree() -> void:
	RenderingServer.frame_pre_draw.disconnect(_send)


## The settings as they are now, in the form of PRESET.
func settings() -> Dictionary:
	var found := {}
	for key in PRESET:
		var value = get(key)
		found[key] = _linear(value) if value is Color else float(value) if value is bool else value
	return found


## Takes any of the keys of PRESET.
func apply(values: Dictionary) -> void:
	for key in values:
		var value = values[key]
		if get(key) is Color and value is Vector3:
			value = Color(value.x, value.y, value.z).linear_to_srgb()
		set(key, float(value) > 0.5 if get(key) is bool else value)


## Part of the way from one set of settings to another: a share of 0 is the first, and 1 is the second.
static func mix(first: Dictionary, second: Dictionary, share: float) -> Dictionary:
	var mixed := {}
	for key in PRESET:
		var a = first.get(key, PRESET[key])
		var b = second.get(key, PRESET[key])
		mixed[key] = a * pow(b / a, share) if key in _BY_RATIO and a > 0 and b > 0 else a + (b - a) * share
		if key in _DIRECTIONS:
			mixed[key] = (mixed[key] + first.get("up", PRESET.up) * 0.001 * share * (1 - share)).normalized()
	return mixed


## The settings at a time of the preset's timeline.
static func at(seconds: float) -> Dictionary:
	var before := {}
	for moment in MOMENTS:
		if moment.seconds > seconds:
			var share: float = inverse_lerp(before.seconds, moment.seconds, seconds) if before else 1.0
			return mix(before.get("settings", moment.settings), moment.settings, share)
		before = moment
	return before.get("settings", PRESET)


static func _linear(shown: Color) -> Vector3:
	var light := shown.srgb_to_linear()
	return Vector3(light.r, light.g, light.b)


func _send() -> void:
	var values := settings()
	if is_instance_valid(sun) and sun.is_inside_tree():
		var light := _linear(sun.light_color) * sun.light_energy * float(sun.visible)
		values.merge({"sun_direction": sun.global_basis.z, "sun_light": light, "sun_sharpness": 1.0, "sky_turn": 0.0}, true)
	if ambient:
		values.sky_light = _linear(ambient.ambient_light_color) * ambient.ambient_light_energy
	var camera := get_viewport().get_camera_3d()
	var look := camera.environment if camera and camera.environment else get_world_3d().environment
	var plain := not look or (look.tonemap_mode == Environment.TONE_MAPPER_LINEAR and look.tonemap_exposure == 1.0)
	_screen.set_shader_parameter("screen_is_tone_mapped", not plain)
	for material in [_screen] + materials:
		for key in values if material else {}:
			material.set_shader_parameter("fogviewer_set_" + key, values[key])
