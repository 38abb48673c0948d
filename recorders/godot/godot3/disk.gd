# Files in Godot 3.

const READ := File.READ
const WRITE := File.WRITE
const READ_WRITE := File.READ_WRITE


func exists(name: String) -> bool:
	return File.new().file_exists(name)


# Of the two classes, only Directory takes a pipe or a device for a file, and only by a relative name.
func is_pipe_or_device(name: String) -> bool:
	var folder := Directory.new()
	return folder.open(name.get_base_dir()) == OK and folder.file_exists(name.get_file()) and not exists(name)


func rename(from: String, to: String) -> bool:
	return exists(from) and Directory.new().rename(from, to) == OK


func remove(name: String) -> void:
	if exists(name):
		var _error := Directory.new().remove(name)


func open(name: String, mode: int) -> File:
	var opened := File.new()
	return opened if opened.open(name, mode) == OK else null


func size_of(opened: File) -> int:
	opened.seek_end()  # Godot 3.2 has no flush(), but this does it.
	return opened.get_position()


# Godot 3 cannot read a link itself. It hands the arguments to a shell, in double quotes.
func link_target(name: String) -> String:
	if not OS.get_name() in ["X11", "Server", "OSX"]:
		return ""
	for special in ["\\", '"', "$", "`"]:
		name = name.replace(special, "\\" + special)
	var printed := []
	var _status := OS.execute("readlink", [name], true, printed)
	return PoolStringArray(printed).join("").trim_suffix("\n")


func absolute(name: String) -> String:
	name = ProjectSettings.globalize_path(name)
	var folder := Directory.new()
	return name if name.is_abs_path() or folder.open(".") != OK else joined(folder.get_current_dir(), name)


func joined(folder: String, name: String) -> String:
	return folder.plus_file(name)


func is_absolute(name: String) -> bool:
	return name.is_abs_path()


func utf8(text: String) -> PoolByteArray:
	return text.to_utf8()
