# The autoload: the calls that a game can make, and the moments at which a tick is noted and written.
# It does nothing unless HITLENS_RECORD names a file, or start() is given one.
#
# This script and those in common/ are valid in both Godot 3 and Godot 4. The others are replaced for Godot 3.
# The names of classes start with an underscore, since a game's own class or autoload of the same name would win.
#
# Godot tests areas in the physics step that follows a frame, and tells the result before the next frame. So the
# world is noted just before each step, and its line is written at the start of the next physics frame.
extends Node

const _Contacts = preload("common/contacts.gd")
const _Output = preload("common/output.gd")
const _Run = preload("common/run.gd")
const _World = preload("common/world.gd")
const KINDS := ["box", "shape", "pixels"]

var _api: Object = preload("api.gd").new()
var _output: _Output  # Null unless a run is being recorded.
var _variable_output: _Output  # It stays open for later runs, since by then its name may be another process's.
var _run: _Run
var _world: _World
var _contacts: _Contacts
var _is_noted := false
var _began_paused := false  # Whether this physics frame did.
var _is_step_paused := false


func _ready() -> void:
	_api.process_always_and_last(self)
	_api.listen(get_tree(), "physics_frame", self, "_end_tick", [])
	if _output == null:  # Else an earlier autoload has started a run.
		start()


# Starts a run, and tells whether it is recording. `path` is a file to replace. Without it, the run goes to the file
# that HITLENS_RECORD names, after this game's earlier runs. `header` has more keys for the header, such as max_step.
func start(path := "", header := {}) -> bool:
	stop()
	var uses_variable := path == ""
	if uses_variable:
		path = OS.get_environment("HITLENS_RECORD")
	if path == "":
		return false
	var output: _Output = _variable_output if uses_variable else null
	if output == null:
		output = _Output.new(_api.disk)
		output.failed = not output.prepare(path)
	if output.failed:
		printerr("hitlens: cannot record to ", path)
		return false
	_output = output
	if uses_variable:
		_variable_output = output
	var keys := {"format": "hitlens-recording", "version": 1, "hz": _api.ticks_a_second(), "rounding": "nearest"}
	keys["engine"] = "godot%d" % Engine.get_version_info().major
	for key in header:
		keys[key] = header[key]
	_run = _Run.new(_api.json(keys))
	_world = _World.new(_api, _run)
	_contacts = _Contacts.new(_api, _run, _world)
	set_physics_process(true)
	return true


func stop() -> void:
	if _output != null and (_is_noted or _run.has_news()):
		_write_tick()
	_end_run()


# For the game's own tests. Each of `a` and `b` is a sprite, a body, a tile map, or a node that holds sprites.
# `kind` is what was tested: "box", "shape" or "pixels".
func hit(a, b, by := "", kind := "") -> void:
	if _output != null:
		_claim(true, [a, b], by, kind)


func miss(a, b, by := "", kind := "") -> void:
	if _output != null:
		_claim(false, [a, b], by, kind)


func note(text) -> void:
	if _output != null:
		_run.note(str(text))


# A game that gives up before its first tick must not replace an older recording.
func _exit_tree() -> void:
	if _output != null and (_output.has_tick or _is_noted):
		stop()


# A pause is not recorded, but the frame in which it starts is.
func _physics_process(_delta: float) -> void:
	if _output != null and not (_began_paused and get_tree().paused):
		_contacts.claim_frame_of_leavers()
		_api.call_before_step(self, "_note_world")


func _note_world() -> void:
	if _output != null and is_inside_tree():
		_world.note(get_tree())
		_contacts.claim_frame()
		_is_noted = true
		_is_step_paused = get_tree().paused


func _end_tick() -> void:
	_began_paused = get_tree().paused
	if _is_noted:
		_contacts.claim_step(_is_step_paused or _began_paused)
		_write_tick()


func _write_tick() -> void:
	var pictures := _world.finish() if _is_noted else []
	_is_noted = false
	if not _output.write(_run.end_tick(pictures, _world.view)):
		printerr("hitlens: recording to ", _output.target, " has stopped: cannot write; is the disk full?")
		_output.fail(_run.tick)
		_end_run()


func _end_run() -> void:
	if _output != null and _output != _variable_output:
		_output.close()
	_output = null
	_run = null
	_world = null
	_contacts = null
	_is_noted = false
	set_physics_process(false)


func _claim(is_hit: bool, nodes: Array, by: String, kind: String) -> void:
	if kind != "" and not kind in KINDS:
		_run.lose("a claim is left out, because its kind is not box, shape or pixels")
		return
	for node in nodes:
		if typeof(node) != TYPE_OBJECT or not is_instance_valid(node) or not node is Node or not node.is_inside_tree():
			_run.lose("a claim is left out, because it needs two nodes that are in the tree")
			return
	var stack: Array = get_stack() if by == "" else []  # It is empty unless the debugger is attached.
	if stack.size() > 2:
		by = "%s:%d" % [stack[2].source.get_file(), stack[2].line]
	if _api.disk.is_absolute(by) and not by.begins_with("res://"):
		by = by.get_file()
	_contacts.claim_nodes(is_hit, nodes[0], nodes[1], by, kind)
