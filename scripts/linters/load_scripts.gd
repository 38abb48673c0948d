# Loads every script under addons/. With the argument `settings`, it makes Godot's warnings errors instead.
extends SceneTree

const WARNINGS := "debug/gdscript/warnings/"
# Scripts that are valid in Godot 3 too cannot give a type to a loop's variable, or name the engine's classes.
const ALLOWED := [
	"untyped_declaration", "inferred_declaration", "unsafe_property_access", "unsafe_method_access", "unsafe_cast",
	"unsafe_call_argument", "return_value_discarded",
]


func _init() -> void:
	if "settings" in OS.get_cmdline_user_args():
		_make_warnings_errors()
	else:
		_load_all("res://addons")
		print("Loaded all")
	quit()


func _make_warnings_errors() -> void:
	for setting in ProjectSettings.get_property_list():
		var name: String = setting.name
		if name.begins_with(WARNINGS) and setting.type == TYPE_INT and not name.get_file() in ALLOWED:
			ProjectSettings.set_setting(name, 2)
	# Add-ons get no warnings by default. Godot 4.6 has renamed that setting.
	ProjectSettings.set_setting(WARNINGS + "exclude_addons", false)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {"res://addons": 1})
	ProjectSettings.save()


func _load_all(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			load(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		_load_all(folder.path_join(inner))
