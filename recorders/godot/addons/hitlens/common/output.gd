# Where the runs go. hitlens's docs/recorders.md describes the steps under "Sharing the file".

const MOST_PROCESSES := 10000  # Under one `hitlens record`.
const MOST_LINKS := 40  # Linux follows no more in a row.

var target: String  # The file that was asked for: absolute, and behind any links.
var path: String  # Where the lines go, once there is a tick.
var parts := ""  # The folder of the `hitlens record` that looks after the target, if any.
var file: Object
var size := 0
var has_tick := false
var failed := false
var _disk: Object


func _init(disk: Object) -> void:
	_disk = disk


# Tells whether the file can be written, and leaves what it holds alone.
func prepare(name: String) -> bool:
	target = _disk.absolute(name)
	for _hop in MOST_LINKS:
		var linked: String = "" if is_looked_after() else _disk.link_target(target)
		if linked == "":
			break
		target = linked if _disk.is_absolute(linked) else _disk.joined(target.get_base_dir(), linked)
	if is_looked_after():
		parts = OS.get_environment("HITLENS_PARTS")
		return true
	if _disk.is_pipe_or_device(target):  # Godot opens neither.
		return false
	if _disk.exists(target):
		return _disk.open(target, _disk.READ_WRITE) != null
	var trial := new_name()
	var can_write: bool = _disk.open(trial, _disk.WRITE) != null
	_disk.remove(trial)
	return can_write


func is_looked_after() -> bool:
	return OS.get_environment("HITLENS_PARTS_OF").replace("\\", "/") == target.replace("\\", "/")


func new_name() -> String:
	return "%s.%d-%d.jsonl" % [target, OS.get_process_id(), get_instance_id()]


# Of the processes that rename the marker at once, only one succeeds. Gives 0 if there is no marker.
func take_number() -> int:
	for n in range(1, MOST_PROCESSES + 1 if parts != "" else 1):
		if _disk.rename("%s/next-%d" % [parts, n], "%s/next-%d" % [parts, n + 1]):
			return n
	return 0


func write(lines: String) -> bool:
	return append(lines) if has_tick else write_first(lines)


func append(lines: String) -> bool:
	if file == null:
		return false
	var bytes = _disk.utf8(lines)
	size += bytes.size()
	file.store_buffer(bytes)
	return _disk.size_of(file) == size  # A failed write sets no error.


# Writes a new file, and only then gives it the target's name.
func write_first(lines: String) -> bool:
	var number := take_number()
	var is_stream: bool = _disk.is_pipe_or_device(target)
	var is_part := number > 1 or (number == 1 and is_stream)  # `hitlens record` passes it on.
	path = "%s/%d.jsonl" % [parts, number] if is_part else new_name()
	file = _disk.open(path, _disk.WRITE) if is_part or not is_stream else null
	has_tick = append(lines)
	if not has_tick:
		close()
		_disk.remove(path)
	elif not is_part:
		# A game that outlives its `hitlens record` gets no number, and the file then holds that record's runs.
		move_into_place(number == 1, number == 1 if parts != "" else not is_another_kind_of_file())
	return has_tick


# Whether a target that is not named *.jsonl holds anything but a recording.
func is_another_kind_of_file() -> bool:
	if target.get_extension().to_lower() == "jsonl" or not _disk.exists(target):
		return false
	var old: Object = _disk.open(target, _disk.READ)
	if old == null:
		return true
	var head = old.get_buffer(256)  # A recording names its format within these bytes.
	old.close()
	return head.size() > 0 and not "hitlens-recording" in head.get_string_from_ascii()


func move_into_place(keeps_old: bool, may_replace: bool) -> void:
	if OS.get_name() == "Windows":  # It does not rename an open file.
		close()
	if keeps_old:
		_disk.rename(target, parts + "/0.jsonl")  # There may be no older file.
	if may_replace and _disk.rename(path, target):
		path = target
	else:
		printerr("hitlens: ", target, " is not replaced, so this run goes to ", path)
	if file == null:
		file = _disk.open(path, _disk.READ_WRITE)
		if file != null:
			file.seek_end()


# The disk may be full, so the line that says so takes the place of the file's last bytes.
func fail(tick: int) -> void:
	failed = true
	if parts != "":
		_disk.remove(parts + "/whole")
	var line = _disk.utf8('\n{"tick":%d,"lost":["the recorder could not go on"]}\n' % tick)
	if file != null and _disk.size_of(file) > line.size():
		file.seek_end(-line.size())
		file.store_buffer(line)
	close()


func close() -> void:
	if file != null:
		file.close()
	file = null
