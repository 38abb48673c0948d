@tool
extends EditorPlugin

const _AutoloadSetting = preload("common/autoload_setting.gd")


func _enable_plugin() -> void:
	_AutoloadSetting.add(self, get_script().resource_path.get_base_dir().path_join("hitlens.gd"))


func _disable_plugin() -> void:
	_AutoloadSetting.remove(self)
