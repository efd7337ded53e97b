@tool
extends Node3D
## Fogs all that is opaque in a scene, and its sky. Hide it to turn the fog off.

## The exported settings. Colours here are linear light.
const PRESET := $preset
const MOMENTS := [$moments]
const _BY_RATIO := $ratio
const _DIRECTIONS := $direction
const _OFF := $neutral # for blending with a plainer export
const _ITEMS := $items # what an item of each list has unless it says otherwise, in the order in which that is packed
const _MOST := $most
const _NOISES := $noises

## If set, the fog takes this light's direction and, when lit, its colour and energy.
@export var sun: DirectionalLight3D
## If this environment's ambient light is a colour, lit fog takes that as the sky's light.
@export var ambient: Environment
## Materials that include fog.gdshaderinc, such as transparent ones, to be given these values too.
@export var materials: Array[ShaderMaterial] = []

$properties
var _screen := ShaderMaterial.new()
var _over_glass := {} # a ShaderMaterial for each refracting material
var _textures := {}
var _used := $used # the large parts of the march that are compiled
var _shaders := {}
var _blown := Vector3.ZERO # m that the wind has carried the fog while the node has run
var _sky_camera: Camera3D


func _init() -> void:
	_shaders = {"screen": preload("fog_screen.gdshader"), "glass": preload("fog_glass.gdshader")}
	_screen.shader = _shaders.screen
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
	for key in _NOISES:
		var image := Image.new()
		image.load_png_from_buffer(Marshalls.base64_to_raw(_NOISES[key]))
		_textures["fogviewer_%s_map" % key] = ImageTexture.create_from_image(image)


func _enter_tree() -> void:
	RenderingServer.frame_pre_draw.connect(_send)
	get_tree().node_added.connect(_find_glass)
	for mesh in get_viewport().find_children("", "MeshInstance3D", true, false):
		_find_glass(mesh)


func _exit_tree() -> void:
	RenderingServer.frame_pre_draw.disconnect(_send)
	get_tree().node_added.disconnect(_find_glass)
	for glass in _over_glass:
		RenderingServer.material_set_next_pass(glass.get_rid(), RID())
	_over_glass.clear()


func _process(delta: float) -> void:
	if get("animate"):
		_blown += get("wind") * delta


## The settings as they are now, in the form of PRESET.
func settings() -> Dictionary:
	var found := {}
	for key in PRESET:
		var value = get(key)
		found[key] = _linear(value) if value is Color else float(value) if value is bool else value
	return found


## Takes any of the keys of PRESET.
func apply(values: Dictionary) -> void:
	values = values.merged(_OFF) if "metres_per_unit" in values else values
	for key in values:
		var value = values[key]
		if value is Array:
			value = value.duplicate(true)
		if get(key) is Color and value is Vector3:
			value = Color(value.x, value.y, value.z).linear_to_srgb()
		set(key, float(value) > 0.5 if get(key) is bool else value)


## Part of the way from one set of settings to another: a share of 0 is the first, and 1 is the second.
static func mix(first: Dictionary, second: Dictionary, share: float) -> Dictionary:
	var mixed := {}
	for key in PRESET:
		var a = _value(first, key)
		var b = _value(second, key)
		if key in _ITEMS:
			mixed[key] = range(max(a.size(), b.size())).map(func(at): return _mixed_item(key, a, b, at, share))
			continue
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


# All of a plainer export's settings leave off what it lacks.
static func _value(values: Dictionary, key: String) -> Variant:
	return values.get(key, _OFF.get(key, PRESET[key]) if "metres_per_unit" in values else PRESET[key])


# An item that only one list has fades in or out where it is.
static func _mixed_item(list: String, first: Array, second: Array, at: int, share: float) -> Dictionary:
	var off := {"density": 0.0, "light": Vector3.ZERO}
	var a: Dictionary = (first[at] if at < first.size() else off.merged(second[at])).merged(_ITEMS[list])
	var b: Dictionary = (second[at] if at < second.size() else off.merged(first[at])).merged(_ITEMS[list])
	var mixed := {}
	for key in _ITEMS[list]:
		mixed[key] = a[key] + (b[key] - a[key]) * share
	return mixed


static func _packed(list: String, items: Array) -> PackedFloat32Array:
	var packed := PackedFloat32Array()
	packed.resize(12 * _MOST[list])
	for index in min(items.size(), _MOST[list]):
		var at: int = 12 * index
		for key in _ITEMS[list]:
			var value = items[index].get(key, _ITEMS[list][key])
			value = _linear(value) if value is Color else value
			for part in [value.x, value.y, value.z] if value is Vector3 else [float(value)]:
				packed[at] = part
				at += 1
	return packed


# A part that the preset lacks is compiled when it is first used.
func _compile_for(values: Dictionary) -> void:
	var before := _used.size()
	var parts := {"PATTERN": values.billows + values.wisps, "MIST": values.follow_ground, "VOLUMES": values.bank_count}
	parts.merge({"FORM": parts.values().max(), "LAMPS": values.lamp_count, "LIT": values.lit})
	for part in parts:
		if parts[part] > 0:
			_used[part] = true
	if _used.size() == before:
		return
	var folder: String = get_script().resource_path.get_base_dir()
	var head := "".join(_used.keys().map(func(part): return "#define FOGVIEWER_USES_%s true\n" % part))
	for key in _shaders:
		var code: String = load(folder.path_join("fog_%s.gdshader" % key)).code
		_shaders[key] = Shader.new()
		_shaders[key].code = code.replace('#include "', head + '#include "' + folder.path_join(""))
	_screen.shader = _shaders.screen
	for material in _over_glass.values():
		material.shader = _shaders.glass


func _find_glass(node: Node) -> void:
	if not (node is MeshInstance3D and node.mesh):
		return
	for surface in node.mesh.get_surface_count():
		var glass = node.get_active_material(surface)
		if glass is BaseMaterial3D and glass.refraction_enabled and not glass.next_pass and glass not in _over_glass:
			_over_glass[glass] = ShaderMaterial.new()
			_over_glass[glass].shader = _shaders.glass
			_over_glass[glass].render_priority = mini(glass.render_priority + 1, Material.RENDER_PRIORITY_MAX)


# Things fade into the sky behind them, which the screen does not hold. So a camera that sees nothing else draws it.
func _clear_sky(camera: Camera3D, look: Environment, ends: bool) -> Dictionary:
	if not (ends and camera):
		return {"clear_sky_eye": Vector4.ZERO}
	if not _sky_camera:
		_sky_camera = Camera3D.new()
		_sky_camera.cull_mask = 0
		add_child(SubViewport.new(), false, INTERNAL_MODE_BACK)
		get_child(-1, true).add_child(_sky_camera)
	var view: SubViewport = _sky_camera.get_parent()
	view.size = (camera.get_viewport().get_visible_rect().size / 2).max(Vector2(2, 2))
	view.use_hdr_2d = RenderingServer.get_current_rendering_method() != "gl_compatibility"
	view.render_target_update_mode = SubViewport.UPDATE_ONCE
	_sky_camera.environment = _sky_camera.environment if _sky_camera.environment else Environment.new()
	for key in ["background_mode", "background_color", "background_energy_multiplier", "sky", "sky_rotation"] if look else []:
		_sky_camera.environment.set(key, look.get(key))
	for key in ["projection", "keep_aspect", "fov", "size", "frustum_offset"]:
		_sky_camera.set(key, camera.get(key))
	_sky_camera.global_transform = camera.get_camera_transform()
	_sky_camera.force_update_transform()
	var eye := _sky_camera.global_position
	return {"clear_sky": view.get_texture(), "clear_sky_eye": Vector4(eye.x, eye.y, eye.z, 1.0)}


func _send() -> void:
	var values := settings()
	if is_instance_valid(sun) and sun.is_inside_tree():
		var light: Vector3 = _linear(sun.light_color) * sun.light_energy * float(sun.visible) / values.exposure
		values.merge({"sun_direction": sun.global_basis.z, "sun_light": light, "sun_sharpness": 1.0, "sky_turn": 0.0}, true)
	if ambient and ambient.ambient_light_source == Environment.AMBIENT_SOURCE_COLOR:
		values.sky_light = _linear(ambient.ambient_light_color) * ambient.ambient_light_energy / values.exposure
	var uniforms := _textures.duplicate()
	for list in _ITEMS:
		values[list.trim_suffix("s") + "_count"] = float(min(values[list].size(), _MOST[list]))
		values[list] = _packed(list, values[list])
	if _ITEMS:
		_compile_for(values)
		values.drift += _blown
		uniforms.fogviewer_ground_map = get("ground")
	for key in values:
		uniforms["fogviewer_set_" + key] = values[key]

	var camera := get_viewport().get_camera_3d()
	var look := camera.environment if camera and camera.environment else get_world_3d().environment
	var plain := not look or (look.tonemap_mode == Environment.TONE_MAPPER_LINEAR and look.tonemap_exposure == 1.0)
	uniforms.screen_is_tone_mapped = not plain
	uniforms.merge(_clear_sky(camera, look, "end_distance" in values and values.end_distance < _OFF.get("end_distance") / 10 and is_visible_in_tree()))
	for glass in _over_glass:
		RenderingServer.material_set_next_pass(glass.get_rid(), _over_glass[glass].get_rid() if is_visible_in_tree() else RID())
		_over_glass[glass].set_shader_parameter("clearness", 1.0 - glass.albedo_color.a)
	for material in [_screen] + materials + _over_glass.values():
		for key in uniforms if material else {}:
			material.set_shader_parameter(key, uniforms[key])
