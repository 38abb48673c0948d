// libFuzzer targets, one for each parser that this project wrote. HITLENS_FUZZ names the one to run.
// Bad input must end in an Error: any other exception, and any sanitizer report, is a fault.
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "art/formats/aseprite/aseprite.hpp"
#include "art/formats/atlas/atlas.hpp"
#include "art/formats/image/codecs.hpp"
#include "art/hitboxes/hitboxes.hpp"
#include "fuzz/engine_files.hpp"
#include "fuzz/recording.hpp"
#include "io/json.hpp"
#include "recording/tuning/collider.hpp"
#include "scene/checks.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {
namespace {

/// Frames near the size limits are valid, and only slow the search down.
void unpack_if_small(AtlasPlan plan, ParseContext& context) {
  if (std::ranges::any_of(plan.regions, [](const Region& r) {
        return std::min(r.size.x, r.size.y) > 0 && std::max(r.size.x, r.size.y) > 300 &&
               std::max(r.size.x, r.size.y) <= 16384;
      }))
    return;
  Progress progress;
  unpack_atlas(std::move(plan), context, progress,
               [](std::size_t) { return OpenPage{std::make_shared<Image>(400, 300)}; });
}

void fuzz_scene(const std::string& bytes, ParseContext& context) {
  const Scene scene = parse_scene(decode_text(bytes, context), context);
  const std::string saved = scene_text(scene, context.file);
  if (failure_of([&] { parse_scene(saved, context); })) std::abort();  // What was saved must open.
  Progress progress;
  static const fs::path art = [] {
    fs::path file = fs::temp_directory_path() / ("hitlens-fuzz-" + std::to_string(getpid()) + ".png");
    write_file(file, encode_png(Image(2, 2, rgb(0))));
    return file;
  }();
  static AssetCache assets;
  Snapshot snapshot = snapshot_of(scene);
  for (SnapshotBody& body : snapshot.bodies)
    body = {body.id, body.name, {{art}}};  // Only the checks are tried.
  for (const Check& check : prepare_checks(scene.expect, evaluate(snapshot, assets)))
    run_check(check, progress);
}

void fuzz_hitboxes(const std::string& bytes, ParseContext& context) {
  std::ofstream(context.file, std::ios::binary) << bytes;
  if (is_art_file(context.file)) return;  // Art has its own targets.
  static const Asset asset{{.files = {"a.png"}}, {{"a", std::make_shared<Image>(32, 32)}}};
  const std::string saved = hitbox_text(import_hitboxes(context, asset));
  if (failure_of([&] { read_hitboxes(parse_json(saved, context), context); })) std::abort();
}

void fuzz_tuning(const std::string& bytes, ParseContext& context) {
  const Pose upright;
  for (const TunedHitbox& hitbox : read_tuning(parse_json(decode_text(bytes, context), context), context)) {
    Collider collider(upright, convex_shapes(hitbox.shapes));
    collider.hits(collider, {1, 1});
  }
}

/// Whether the two 16-bit sides at `at` are large enough to be slow.
bool is_large(const std::string& bytes, std::size_t at, std::size_t second) {
  return bytes.size() > second && (static_cast<unsigned char>(bytes[at]) % 64 > 0 ||
                                   static_cast<unsigned char>(bytes[second]) % 64 > 0);
}

void fuzz(const std::string& target, const std::string& bytes) {
  static const fs::path file = fs::temp_directory_path() / ("hitlens-fuzz-" + std::to_string(getpid()));
  ParseContext context{file};
  Progress progress;
  if (target == "scene") return fuzz_scene(bytes, context);
  if (target == "recording") return fuzz_recording(bytes, file);
  if (target == "hitboxes") return fuzz_hitboxes(bytes, context);
  if (target == "tuning") return fuzz_tuning(bytes, context);
  if (target == "json_atlas")
    return unpack_if_small(
        read_json_atlas(parse_json_with_repeats(decode_text(bytes, context), context, "frames"), context),
        context);
  if (target == "xml_atlas")
    return unpack_if_small(read_xml_atlas(decode_text(bytes, context), context), context);
  if (target == "libgdx")
    return unpack_if_small(read_libgdx_atlas(decode_text(bytes, context), context), context);
  if (target == "aseprite") {
    if (!is_large(bytes, 9, 11)) read_aseprite(bytes, file, progress);
  } else if (target ==
             "images") {  // The project's own parts: the header checks, and putting frames together.
    if (bytes.starts_with("\x89PNG") && !is_large(bytes, 18, 22)) decode_png(bytes, file);
    if (bytes.starts_with("GIF8") && !is_large(bytes, 7, 9) && bytes.size() > 9 && bytes[6] != 0 &&
        bytes[8] != 0)
      decode_gif(bytes, file);
    if (const char* format = sdl_format_of(bytes, file)) check_header(format, bytes, file);
    if (looks_like_tga(bytes) && !is_large(bytes, 13, 15)) decode_image(bytes, file);
  } else if (!fuzz_engine_file(target, bytes)) {
    std::abort();
  }
}

}  // namespace
}  // namespace hitlens::app

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const target = std::getenv("HITLENS_FUZZ");
  try {
    hitlens::app::fuzz(target != nullptr ? target : "", std::string(data, data + size));
  } catch (const hitlens::app::Error&) {
    return 0;
  }
  return 0;
}
