# Adds the autoload `Hitlens` to the project's settings, and takes it away.

const NAME := "Hitlens"
const SETTING := "autoload/" + NAME


# A recorder that was added by hand under that name is replaced. Any other script is the game's own, and stays.
static func add(plugin: Object, path: String) -> void:
	if ProjectSettings.has_setting(SETTING):
		if not _is_recorder():
			push_error("hitlens: the project has another autoload named Hitlens; rename it, and switch the plugin on again")
			return
		plugin.remove_autoload_singleton(NAME)
	plugin.add_autoload_singleton(NAME, path)
	_save()


static func remove(plugin: Object) -> void:
	if ProjectSettings.has_setting(SETTING) and _is_recorder():
		plugin.remove_autoload_singleton(NAME)
		_save()


static func _is_recorder() -> bool:
	var path := str(ProjectSettings.get_setting(SETTING)).trim_prefix("*")
	var found := load(path) as Script
	# An autoload whose file is gone holds nothing that could be lost.
	if found == null:
		return not ResourceLoader.exists(path)
	return "HITLENS_RECORD" in found.source_code


static func _save() -> void:
	if ProjectSettings.save() != OK:
		push_error("hitlens: cannot save project.godot")
