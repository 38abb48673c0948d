tool
extends EditorPlugin

const _AutoloadSetting = preload("common/autoload_setting.gd")


func enable_plugin() -> void:
	_AutoloadSetting.add(self, get_script().resource_path.get_base_dir().plus_file("hitlens.gd"))


func disable_plugin() -> void:
	_AutoloadSetting.remove(self)
