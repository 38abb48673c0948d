// `hitlens shapes` on folders, at another scale, and into hitbox files.
#include <pugixml.hpp>

#include "common/fixtures.hpp"

namespace hitlens::app {

/// Two files of one name, and an atlas of two frames with its page.
class ShapeFolders : public testing::Test {
 protected:
  ShapeFolders() {
    scratch.solid("art/a/ship.png", 4, 2);
    scratch.solid("art/b/ship.png", 6, 8);
    scratch.solid("art/page.png", 8, 4);
    scratch.text("art/sheet.xml", R"(<TextureAtlas imagePath="page.png">
        <SubTexture name="l" x="0" y="0" width="4" height="4" pivotX="2" pivotY="4"/>
        <SubTexture name="r" x="4" y="0" width="2" height="4" pivotX="2" pivotY="4"/></TextureAtlas>)");
  }

  static std::vector<std::string> names_in(const Json& document) {
    std::vector<std::string> names;
    for (const Json& frame : document["frames"]) names.push_back(frame["name"]);
    return names;
  }
  static CliResult save(const fs::path& path, const std::string& group, std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"shapes", path, "--to", "hitboxes", "--group", group});
    return cli(more);
  }

  Scratch scratch;
  fs::path art = scratch / "art";
  fs::path ship = art / "a/ship.png";
  fs::path ship_hitboxes = art / "a/ship.png.hitboxes.json";
  std::vector<std::string> all{"a/ship.png", "b/ship.png", "sheet.xml/l", "sheet.xml/r"};
};

TEST_F(ShapeFolders, FilesOfOneNameStayApartInEveryFormat) {
  const Json plain = cli({"shapes", art / ""}).json();
  EXPECT_EQ(names_in(plain), all);
  EXPECT_EQ(plain["frames"][1]["asset"], (art / "b/ship.png").string());
  EXPECT_EQ(plain["frames"][1]["frame_name"], "ship");
  EXPECT_EQ(plain["frames"][1]["convex"], cli({"shapes", art / "b/ship.png"}).json()["frames"][0]["convex"]);
  EXPECT_EQ(names_in(cli({"shapes", art, "--to", "box2d"}).json()), all);
  const Json matter = cli({"shapes", art, "--to", "matter"}).json();
  for (const std::string& name : all) EXPECT_EQ(matter[name]["label"], name);
  for (const char* godot : {"godot", "godot4"}) {
    EXPECT_THAT(cli({"shapes", art, "--to", godot}).out,
                AllOf(HasSubstr("name=\"a_ship_png\""), HasSubstr("name=\"b_ship_png\"")));
  }
  EXPECT_THAT(names_in(cli({"shapes", art / "b/ship.png", art / "a", ship}).json()),
              testing::ElementsAre("b/ship.png", "a/ship.png"));
}

TEST_F(ShapeFolders, AnExportIntoTheFolderIsNotArtTheNextTime) {
  for (int run = 0; run < 2; ++run) {
    EXPECT_EQ(cli({"shapes", art, "-o", art / "all.tsx"}).err, "");
    pugi::xml_document document;
    ASSERT_TRUE(document.load_file((art / "all.tsx").c_str()));
    std::vector<std::string> tiles;
    for (const pugi::xml_node tile : document.child("tileset").children("tile"))
      tiles.push_back(std::string(tile.attribute("id").value()) + " " +
                      tile.child("image").attribute("source").value());
    EXPECT_THAT(tiles, testing::ElementsAre("0 a/ship.png", "1 b/ship.png", "2 all_frames/2.png",
                                            "3 all_frames/3.png"));
  }
  for (int run = 0; run < 2; ++run) EXPECT_EQ(cli({"shapes", art, "-o", art / "all.json"}).status, 0);
}

TEST_F(ShapeFolders, TheUsersOwnTilesetInTheFolderIsNotOverwritten) {
  const std::string own = R"(<tileset name="own" tilewidth="2" tileheight="2">
    <tile id="0"><image source="a/ship.png"/></tile></tileset>)";
  const fs::path file = scratch.text("art/all.tsx", own);
  EXPECT_THAT(cli({"shapes", art, "-o", file}).err, HasSubstr("is one of the inputs"));
  EXPECT_EQ(read_file(file), own);
}

TEST_F(ShapeFolders, ManyFilesComeOutInOrder) {
  std::vector<std::string> names;
  for (int i = 100; i < 250; ++i)
    names.push_back(scratch.solid("many/" + std::to_string(i) + ".png", 1 + i % 7, 2).filename());
  EXPECT_EQ(names_in(cli({"shapes", scratch / "many"}).json()), names);
}

TEST_F(ShapeFolders, ABadFileDoesNotStopTheRest) {
  const fs::path bad = scratch.text("art/a/bad.png", "not a picture");
  const CliResult result = cli({"shapes", art});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr(bad.string()));
  EXPECT_EQ(names_in(result.json()), all);
}

TEST_F(ShapeFolders, AnExportOfOnlyBadFilesKeepsTheEarlierOutput) {
  const fs::path bad = scratch.text("art/a/bad.png", "not a picture");
  const fs::path earlier = scratch.text("earlier.json", "kept");
  EXPECT_EQ(cli({"shapes", bad, scratch / "absent.png", "-o", earlier}).status, 2);
  EXPECT_EQ(read_file(earlier), "kept");
}

TEST_F(ShapeFolders, AnInputIsNeverTheOutput) {
  EXPECT_THAT(cli({"shapes", art, "-o", art / "page.png"}).err, HasSubstr("is one of the inputs"));
}

TEST_F(ShapeFolders, ScaleMultipliesEveryLength) {
  const auto scaled = [&](const char* format, const char* fit) {
    return cli({"shapes", art / "sheet.xml", "--frame", "l", "--scale", "0.5", "--to", format, "--fit", fit,
                "--pixels-per-metre", "1"})
        .json()["frames"][0];
  };
  const Json plain = scaled("json", "tight-box");
  EXPECT_EQ(plain["pivot"], Json::parse("[1, 2]"));
  EXPECT_THAT(plain["polygons"][0]["outer"].dump(), AllOf(HasSubstr("[0,0]"), HasSubstr("[2,2]")));
  EXPECT_EQ(plain["missed_pixels"], 0);
  EXPECT_THAT(scaled("box2d", "tight-box")["polygons"].dump(),
              AllOf(HasSubstr("[-1,-2]"), HasSubstr("[1,0]")));
  const Json whole = cli({"shapes", art / "sheet.xml", "--fit", "circle"}).json()["frames"][0];
  EXPECT_EQ(scaled("json", "circle")["circles"][0]["radius"].get<double>() * 2,
            whole["circles"][0]["radius"].get<double>());
}

TEST_F(ShapeFolders, AScaleThatCannotApplyIsRefused) {
  for (const char* wrong : {"0", "-1", "nan"}) EXPECT_EQ(cli({"shapes", ship, "--scale", wrong}).status, 2);
  EXPECT_THAT(cli({"shapes", ship, "--scale", "2", "--to", "tiled"}).err, HasSubstr("art's own pixels"));
}

TEST_F(ShapeFolders, SavingReplacesOnlyAGroupThatIsForced) {
  const std::string own = R"({"studio": 7, "groups": {"hit": {"ship": [
      {"type": "circle", "center": [1, 1], "radius": 1, "damage": 3}]}}} // By Kim.)";
  write_file(ship_hitboxes, own);
  EXPECT_EQ(save(art, "hurt", {"--fit", "box"}).out, "Saved the hitboxes of 3 assets\n");
  const Json first = json_file(ship_hitboxes);
  EXPECT_EQ(first["studio"], 7);
  EXPECT_EQ(first["groups"]["hit"]["ship"][0]["damage"], 3);
  EXPECT_EQ(first["groups"]["hurt"]["ship"][0]["to"], Json::parse("[4, 2]"));
  EXPECT_EQ(read_file(ship_hitboxes.string() + ".orig"), own);
  EXPECT_FALSE(fs::exists(art / "page.png.hitboxes.json"));

  scratch.solid("art/new.png", 2, 2);
  const CliResult again = save(art, "hurt");
  EXPECT_EQ(again.status, 2);
  EXPECT_THAT(again.err, HasSubstr(ship_hitboxes.string() + ": already has a group \"hurt\"; --force"));
  EXPECT_EQ(json_file(ship_hitboxes), first);
  EXPECT_TRUE(fs::exists(art / "new.png.hitboxes.json"));

  EXPECT_EQ(save(art / "sheet.xml", "hurt", {"--force", "--frame", "r", "--fit", "circle"}).status, 0);
  const Json hurt = json_file(art / "sheet.xml.hitboxes.json")["groups"]["hurt"];
  EXPECT_EQ(hurt["l"][0]["type"], "rect");
  EXPECT_EQ(hurt["r"][0]["type"], "circle");
}

TEST_F(ShapeFolders, NoHitboxFileIsWrittenOnAMistake) {
  EXPECT_THAT(cli({"shapes", ship, "--to", "hitboxes"}).err, HasSubstr("needs --group"));
  EXPECT_EQ(save(ship, "pixels").status, 2);
  EXPECT_EQ(save(ship, "hurt", {"-o", scratch / "out.json"}).status, 2);
  EXPECT_EQ(save(ship, "hurt", {"--scale", "2"}).status, 2);
  EXPECT_FALSE(fs::exists(ship_hitboxes));
  write_file(ship_hitboxes, "{\"groups\": ");
  EXPECT_EQ(save(ship, "hurt", {"--force"}).status, 2);
  EXPECT_EQ(read_file(ship_hitboxes), "{\"groups\": ");
}

TEST_F(ShapeFolders, FittingArtThatHasAHitboxFileSaysHowToGetTheSavedShapes) {
  EXPECT_EQ(cli({"shapes", ship}).err, "");
  save(ship, "hurt");
  const CliResult fitted = cli({"shapes", ship});
  EXPECT_EQ(fitted.status, 0);
  EXPECT_EQ(fitted.json()["frames"][0]["group"], "body");
  EXPECT_THAT(fitted.err, HasSubstr("--saved or --hitboxes " + ship_hitboxes.string()));

  const CliResult saved = cli({"shapes", art, "--saved"});
  EXPECT_EQ(saved.status, 0);
  EXPECT_THAT(names_in(saved.json()), testing::ElementsAre("a/ship.png"));
  EXPECT_EQ(saved.json()["frames"][0]["group"], "hurt");
  EXPECT_THAT(saved.err, HasSubstr("b/ship.png: has no hitbox file"));
  const CliResult misspelt = cli({"shapes", art, "--saved", "--group", "hurr"});
  EXPECT_EQ(misspelt.status, 2);
  EXPECT_THAT(misspelt.err, HasSubstr("did you mean \"hurt\""));
}

}  // namespace hitlens::app
