# Files in Godot 4.

const READ := FileAccess.READ
const WRITE := FileAccess.WRITE
const READ_WRITE := FileAccess.READ_WRITE


func exists(name: String) -> bool:
	return FileAccess.file_exists(name)


# Of the two classes, only DirAccess takes a pipe or a device for a file.
func is_pipe_or_device(name: String) -> bool:
	var folder := DirAccess.open(name.get_base_dir())
	return folder != null and folder.file_exists(name.get_file()) and not exists(name)


func rename(from: String, to: String) -> bool:
	return exists(from) and DirAccess.rename_absolute(from, to) == OK


func remove(name: String) -> void:
	if exists(name):
		DirAccess.remove_absolute(name)


func open(name: String, mode: FileAccess.ModeFlags) -> FileAccess:
	return FileAccess.open(name, mode)


func size_of(opened: FileAccess) -> int:
	opened.flush()
	opened.seek_end()
	return opened.get_position()


# Before 4.3, Godot cannot read a link itself. It hands the arguments to a shell, in double quotes.
func link_target(name: String) -> String:
	var folder := DirAccess.open(name.get_base_dir())
	if folder != null and folder.has_method("is_link"):
		return folder.call("read_link", name) if folder.call("is_link", name) else ""
	if not OS.get_name() in ["Linux", "macOS"]:
		return ""
	for special in ["\\", '"', "$", "`"]:
		name = name.replace(special, "\\" + special)
	var printed := []
	OS.execute("readlink", [name], printed)
	return "".join(PackedStringArray(printed)).trim_suffix("\n")


func absolute(name: String) -> String:
	name = ProjectSettings.globalize_path(name)
	return name if name.is_absolute_path() else joined(DirAccess.open(".").get_current_dir(), name)


func joined(folder: String, name: String) -> String:
	return folder.path_join(name)


func is_absolute(name: String) -> bool:
	return name.is_absolute_path()


func utf8(text: String) -> PackedByteArray:
	return text.to_utf8_buffer()
