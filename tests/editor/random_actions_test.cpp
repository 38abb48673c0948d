#include "common/level_files.hpp"
#include "editor_fixture.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {

class RandomActions : public Editing, public testing::WithParamInterface<int> {
 protected:
  Vec2 somewhere() {
    const Rect box = sprite_count(editor) > 0
                         ? body_at(editor, random.between(0, sprite_count(editor) - 1)).box
                         : Rect{0, 0, 8, 8};
    return vec_of({box.x + random.between(-3, box.w + 3), box.y + random.between(-3, box.h + 3)});
  }

  /// Any action but those that leave the scene or save it.
  void run_any_action() {
    const Action& chosen =
        front().actions()[random.between(0, static_cast<int>(front().actions().size()) - 1)];
    if (chosen.menu != "File" && !chosen.id.starts_with("demo_")) run_action(front(), chosen.id);
  }

  void step() {
    const int kind = random.between(0, 19);
    const Modifiers keys{random.between(0, 4) == 0, random.between(0, 4) == 0, random.between(0, 4) == 0};
    const Vec2 from = somewhere();
    if (kind < 5) drag(from, from + vec_of({random.between(-9, 9), random.between(-9, 9)}), keys);
    if (kind == 5) press_at(editor, from, keys);  // And something else happens while it is held.
    if (kind == 6) front().front_pane = tab().editing_hitboxes() ? Pane::pairs : Pane::hitboxes;
    if (kind == 7 && sprite_count(editor) < 12) drop_files(editor, {random.from(art)}, from);
    if (kind == 8 && !front().selection.empty())
      rename_sprite(tab().session, editor.prompts, front().selection.ids()[0],
                    "n" + std::to_string(random.between(0, 5)));
    if (kind > 8) run_any_action();
    if (tab().slicer) {
      tab().slicer->grid = Grid{random.between(1, 5), random.between(1, 5)};
      apply_slicing(tab().session, front().selection, *std::exchange(tab().slicer, std::nullopt));
      front().refresh();
    }
    if (editor.prompts.file_request)
      editor.choose_files({editor.prompts.file_request->kind == FileRequest::Kind::save
                               ? scratch / "export.json"
                               : random.from(art)});
    if (kind % 2 == 0) settle();
    editor.poll();
    editor.prompts.questions.clear();
  }

  oracle::Random random{static_cast<unsigned>(GetParam())};
  std::vector<fs::path> art{scratch / "square.png", scratch / "ring.png", scratch / "slime.json"};
};

TEST_P(RandomActions, UndoingEverythingGivesTheFirstScene) {
  for (const char* name : {"slime.json", "slime.png"})
    scratch.text(name, read_file(source_folder() / "assets/sprites" / name));
  open(R"({"asset": "square.png"}, {"asset": "ring.png", "x": 3, "rotation": 20, "move": [9, 2]})",
       R"("expect": [{"a": "square", "b": "ring", "hit": true}])");
  const Scene first = tab().session.scene();
  for (int i = 0; i < 1000; ++i) {
    step();
    if (i % 10 != 0) continue;
    // What was worked out bit by bit is what a fresh evaluation gives.
    Snapshot snapshot = snapshot_of(tab().session.scene());
    for (SnapshotBody& body : snapshot.bodies) {
      if (tab().session.poses().contains(body.id)) body.shown_frame = tab().session.poses().at(body.id);
      if (tab().session.carried() == 0) continue;
      // Play has made a part of the move, and left the rest.
      const Point left = tab().session.body(body.id).move;
      body.position = body.position + vec_of(body.move - left);
      body.move = left;
    }
    const Evaluation fresh = evaluate(snapshot, tab().session.assets());
    ASSERT_EQ(fresh.names(), tab().session.evaluation().names());
    ASSERT_TRUE(
        std::ranges::equal(fresh.bodies, tab().session.evaluation().bodies, {}, &Body::box, &Body::box));
    ASSERT_EQ(fresh.pairs, tab().session.evaluation().pairs);
  }
  release(editor);
  settle();
  while (run_action(front(), "redo")) continue;
  const Scene last = tab().session.scene();
  ParseContext context{tab().origin.file};
  Scene read = parse_scene(scene_text(last, context.file), context);
  keep_ids(read, last);
  EXPECT_EQ(read.sprites, last.sprites);
  EXPECT_EQ(read.expect, last.expect);

  int steps = 0;
  while (run_action(front(), "undo")) ++steps;
  EXPECT_GT(steps, 20);
  EXPECT_EQ(tab().session.scene(), first);
  EXPECT_FALSE(front().unsaved());
  while (run_action(front(), "redo")) continue;
  EXPECT_EQ(tab().session.scene(), last);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomActions, testing::Range(1, 9));

/// The same in the tabs that are no scene, while a scene shows their art.
class RandomTabActions : public Editing, public testing::WithParamInterface<const char*> {};

TEST_P(RandomTabActions, UndoingEverythingLeavesNothingUnsaved) {
  write_test_map(scratch, {"0,0,0", "1,1,1"});
  const Scene scene = tab().session.scene();
  Workspace& other = *open_path(editor, scratch / GetParam());
  settle();
  oracle::Random random(3);
  const auto somewhere = [&] { return vec_of({random.between(-2, 8), random.between(-2, 20)}); };
  for (int i = 0; i < 600; ++i) {
    const Action& chosen = random.from(other.actions());
    if (i % 4 == 0) drag(somewhere(), somewhere());
    if (i % 9 == 0) press_at(editor, somewhere());
    if (chosen.menu != "File" && !chosen.menu.starts_with("Help")) run_action(other, chosen.id);
    if (const FindingList list = other.findings(); list.found && i % 5 == 0)
      other.go_to_finding(random.between(0, 3));
    editor.prompts = {};
    if (i % 2 == 0) settle();
  }
  release(editor);
  settle();
  int steps = 0;
  while (run_action(other, "undo")) ++steps;
  EXPECT_GT(steps, 5);
  run_action(other, "last_tab");
  EXPECT_THAT(tab_titles(editor), testing::ElementsAre("scene.json", GetParam()));
  EXPECT_EQ(tab().session.scene(), scene);
}

INSTANTIATE_TEST_SUITE_P(Files, RandomTabActions, testing::Values("ring.png", "m.tmx"));

}  // namespace hitlens::app
