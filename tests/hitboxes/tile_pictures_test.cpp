// A Tiled export writes pictures that the user did not name, and must lose none of the user's.
#include <map>
#include <sstream>

#include "art/hitboxes/export/export.hpp"
#include "common/process.hpp"

namespace hitlens::app {

/// An atlas of two 4 x 4 frames, exported to `a.tsx`.
class TileExport : public testing::Test {
 protected:
  TileExport() { paint(1); }

  static Image tile(std::uint32_t color) { return {4, 4, rgb(color)}; }
  void paint(std::uint32_t color) { scratch.png("sheet.png", Image(8, 4, rgb(color))); }
  CliResult run() { return cli({"shapes", atlas, "-o", scratch / "a.tsx"}); }
  fs::path put(const std::string& name, const std::string& bytes) {
    fs::create_directories(scratch / "a_frames");
    return scratch.text("a_frames/" + name, bytes);
  }
  /// The picture that the tileset shows for its first tile.
  [[nodiscard]] Image shown() const {
    const std::string text = read_file(scratch / "a.tsx");
    const std::size_t start = text.find("source=\"") + 8;
    return read_image(scratch / text.substr(start, text.find('"', start) - start)).at(0).image;
  }
  /// Every file and folder, hidden ones too, with its content.
  [[nodiscard]] std::map<fs::path, std::string> everything() const {
    std::map<fs::path, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(scratch / ""))
      files[entry.path()] = entry.is_regular_file() ? read_file(entry.path()) : "";
    return files;
  }

  Scratch scratch;
  fs::path atlas = scratch.text("a.atlas", "sheet.png\nleft\nbounds: 0,0,4,4\nright\nbounds: 4,0,4,4\n");
};

TEST_F(TileExport, ReplacesItsOwnPicturesWhenTheArtChanges) {
  ASSERT_EQ(run().err, "");
  const std::size_t files = everything().size();
  EXPECT_EQ(files, 6U);  // The art, the tileset, the folder and two pictures.
  paint(2);
  EXPECT_EQ(run().err, "");
  EXPECT_EQ(shown(), tile(2));
  EXPECT_EQ(everything().size(), files);
}

TEST_F(TileExport, RepeatedExportsKeepOneFileBesideAnUnsignedPicture) {
  const std::string theirs = encode_png(tile(9));  // A plain PNG, without the signature.
  put("0.png", theirs);
  for (const std::uint32_t color : {1, 2, 3}) {
    paint(color);
    const CliResult result = run();
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr(R"(kept "a_frames/0.png")"));
    EXPECT_EQ(read_file(scratch / "a_frames/0.png"), theirs);
    EXPECT_EQ(shown(), tile(color));
    EXPECT_EQ(everything().size(), 7U);
  }
}

TEST_F(TileExport, UsesAPictureWithTheSamePixelsWithoutSigningIt) {
  const fs::path theirs = put("0.png", encode_png(tile(1)));
  EXPECT_EQ(run().err, "");
  EXPECT_EQ(everything().size(), 6U);
  paint(2);
  run();
  EXPECT_EQ(read_file(theirs), encode_png(tile(1)));
  EXPECT_EQ(shown(), tile(2));
}

TEST_F(TileExport, KeepsItsOwnPictureOnceThatIsRepaintedRenamedOrLocked) {
  run();
  const std::string own = read_file(scratch / "a_frames/0.png");
  std::string repainted = encode_png(tile(9));
  repainted.replace(repainted.size() - 12, 12, own.substr(own.size() - 40));  // The signature survives.
  put("0.png", repainted);
  put("0-2.png", own);
  fs::permissions(scratch / "a_frames/1.png", fs::perms::owner_read);
  paint(2);
  EXPECT_THAT(run().err, HasSubstr("and 2 other files"));
  EXPECT_EQ(read_file(scratch / "a_frames/0.png"), repainted);
  EXPECT_EQ(read_file(scratch / "a_frames/0-2.png"), own);
  EXPECT_EQ(read_image(scratch / "a_frames/1.png").at(0).image, tile(1));
  EXPECT_EQ(shown(), tile(2));
}

TEST_F(TileExport, KeepsItsOwnPictureWhenThatIsTheArt) {
  run();
  const fs::path art = scratch / "a_frames/0.png";
  EXPECT_EQ(cli({"shapes", art, "--grid", "2x2", "-o", scratch / "a.tsx"}).status, 0);
  EXPECT_EQ(read_image(art).at(0).image, tile(1));
  EXPECT_EQ(shown().w, 2);
}

TEST_F(TileExport, GoesAroundNamesThatAreTaken) {
  put("0.png", "notes");
  fs::create_symlink(scratch / "elsewhere.png", scratch / "a_frames/0-2.png");
  EXPECT_EQ(run().status, 0);
  EXPECT_EQ(read_file(scratch / "a_frames/0.png"), "notes");
  EXPECT_TRUE(fs::is_symlink(scratch / "a_frames/0-2.png") && !fs::exists(scratch / "elsewhere.png"));
  EXPECT_EQ(shown(), tile(1));

  fs::remove_all(scratch / "a_frames");
  scratch.text("a_frames", "notes");
  EXPECT_EQ(run().status, 0);
  EXPECT_EQ(read_file(scratch / "a_frames"), "notes");
  EXPECT_EQ(shown(), tile(1));
}

TEST_F(TileExport, ChangesNothingWhenTheTilesetCannotBeWritten) {
  for (const bool exported_before : {false, true}) {
    if (exported_before) run();
    paint(exported_before ? 3 : 2);
    const auto before = everything();
    const AssetShapes shapes{
        .ref{atlas}, .asset = std::make_shared<Asset>(load_asset({atlas})), .frames{0, 1}};
    ShapeExport job{.file = scratch / "a.tsx"};
    std::ostringstream full_disk;
    full_disk.setstate(std::ios::badbit);
    std::ranges::find(shape_formats(), &write_tiled_tileset, &ShapeFormat::write)
        ->write_one(full_disk, job, shapes);
    EXPECT_EQ(everything(), before);
    EXPECT_EQ(cli({"shapes", atlas, "--to", "tiled", "-o", atlas}).status, 2);
    EXPECT_EQ(everything(), before);
  }
}

TEST_F(TileExport, PutsNothingBesideStandardOutput) {
  const auto before = everything();
  for (const char* output : {"-", "/dev/stdout", "/dev/fd/1"}) {
    const CliResult result = run_program(
        {"env", "--chdir", scratch / "", program_path(), "shapes", atlas, "--to", "tiled", "-o", output});
    EXPECT_THAT(result.out, AllOf(HasSubstr("<tileset"), Not(HasSubstr("<image")))) << output;
    EXPECT_THAT(result.err, HasSubstr("the tiles have no pictures"));
    EXPECT_EQ(everything(), before);
  }
}

}  // namespace hitlens::app
