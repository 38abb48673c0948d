// Records a game's sprites and collision verdicts for hitlens. C99 or C++, with no dependency. MIT licence.
//
// In one source file, define HITLENS_RECORDER_IMPLEMENTATION before including this. Then:
//
//   hitlens_start(NULL);                                    // Off, unless HITLENS_RECORD names a file.
//   int art = hitlens_art(&(HitlensArt){.path = "ship.png"});
//   ...
//   HitlensSprite ship = {.id = 1, .art = art, .layer = "player", .x = x, .y = y};
//   if (collides) hitlens_hit(&ship, &rock);
//   hitlens_sprite(&ship);                                  // Every sprite, in every tick.
//   hitlens_tick();
//
// Call it from one thread. It keeps no pointer that it is given. Zero is the default of every field.
#ifndef HITLENS_RECORDER_H
#define HITLENS_RECORDER_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct HitlensSettings {
  const char* path;             // The file to replace, in UTF-8. Without it, the one in HITLENS_RECORD.
  double hz;                    // Ticks a second; 60.
  int alpha_threshold;          // The least alpha that is solid; 1.
  const char* rounding;         // How positions become pixels: "floor", "truncate" or "nearest".
  double max_step;              // A longer move in one tick is a jump; 128 pixels.
  const char* complete[32][2];  // The pairs of layers for which no claim means a miss.
} HitlensSettings;

typedef struct HitlensArt {
  const char* path;    // A file that hitlens reads, in UTF-8, absolute or from the working folder. Or:
  const void* pixels;  // bytes in the order red, green, blue, alpha, which go into the recording.
  int width, height;   // Of `pixels`.
  int pitch;           // Bytes from one row of `pixels` to the next; 4 * width.
  int cell_width, cell_height;  // Cuts a sheet into frames.
  const char* color_key;        // A colour that is transparent: "#RRGGBB" or "corner".
  const char* source;           // The file that `pixels` came from, by its path in the game.
} HitlensArt;

typedef enum HitlensCellType {
  HITLENS_INT32,  // Signed or not. The top three bits are Tiled's flips.
  HITLENS_INT16,
  HITLENS_UINT16,
  HITLENS_INT8,
  HITLENS_UINT8
} HitlensCellType;

// A grid of tiles, or a level's file.
typedef struct HitlensLevel {
  const void* cells;  // Tile numbers, row by row.
  HitlensCellType cell_type;
  int columns, rows;
  int tile_width, tile_height;
  int art;              // The sheet, from hitlens_art with no cell size. Without it nothing is drawn.
  int sheet_columns;    // How many tiles the sheet has in a row.
  int margin, spacing;  // Pixels around the sheet's tiles, and between them.
  int counts_from_0;    // Whether the sheet's first tile is 0, and not 1. Lower numbers are not drawn.
  const int* solid;     // The numbers of the tiles that collide.
  int solid_count;
  const int* one_way;  // Those of the tiles that only stop a fall.
  int one_way_count;

  const char* path;             // In place of all the above: a Tiled or LDtk file, named as art is.
  const char* level;            // Which of its levels; the first.
  const char* solid_names[16];  // What is solid in it, as for --solid; a guess.
} HitlensLevel;

typedef enum HitlensShapeType {
  HITLENS_RECT,     // From (x, y) to (x2, y2).
  HITLENS_CIRCLE,   // Around (x, y), with a radius.
  HITLENS_CAPSULE,  // From (x, y) to (x2, y2), with a radius.
  HITLENS_POLYGON   // `corners` holds x and y for each of `corner_count` corners.
} HitlensShapeType;

// One of the game's own colliders, in the pixels of the sprite's frame.
typedef struct HitlensShape {
  HitlensShapeType type;
  double x, y, x2, y2, radius;
  const double* corners;
  int corner_count;
} HitlensShape;

// The picture is flipped inside its frame, then scaled and turned about the pivot.
typedef struct HitlensSprite {
  long long id;  // The same in every tick, and different for each sprite.
  int art;       // From hitlens_art or hitlens_level. With 0, the sprite is a collider of `shapes` alone.
  int frame;
  const char* layer;
  const char* name;
  double x, y;              // Where the pivot lands.
  double pivot_x, pivot_y;  // In frame pixels.
  double scale_x, scale_y;  // 0 counts as 1.
  double rotation;          // In degrees, clockwise.
  int flip_x, flip_y;
  const HitlensShape* shapes;
  int shape_count;
  unsigned tint;  // 0xRRGGBBAA, which the picture is multiplied by when it is drawn. 0 is none.
} HitlensSprite;

// What the game tested. A miss of a box or a shape does not overrule another test's hit.
typedef enum HitlensKind {
  HITLENS_KIND_UNKNOWN,
  HITLENS_KIND_BOX,
  HITLENS_KIND_SHAPE,
  HITLENS_KIND_PIXELS
} HitlensKind;

// Starts a run, and gives whether it is recorded. If not, the other calls do nothing. `settings` may be null.
// An older recording stays until the run's first tick is written.
int hitlens_start(const HitlensSettings* settings);
// Gives a number that stands for the art in this run. The same art gives the same number and is written once.
int hitlens_art(const HitlensArt* art);
// The same for a level, which one sprite then places. Call it again when a tile changes.
int hitlens_level(const HitlensLevel* level);
// A sprite lies above those given before it, and is gone if it is not given in a tick. If it is given twice,
// the later counts.
void hitlens_sprite(const HitlensSprite* sprite);
// A sprite that is drawn and never judged. Without art it is one white pixel, to scale and tint.
void hitlens_backdrop(const HitlensSprite* sprite);
// The game's verdict on two sprites, as they stood when it tested them.
#define hitlens_hit(...) hitlens_claim(1, __VA_ARGS__, __FILE__, __LINE__)
#define hitlens_miss(...) hitlens_claim(0, __VA_ARGS__, __FILE__, __LINE__)
void hitlens_claim(int hit, const HitlensSprite* a, const HitlensSprite* b, const char* file, int line);
// The same, with a HitlensKind first.
#define hitlens_hit_as(...) hitlens_claim_as(1, __VA_ARGS__, __FILE__, __LINE__)
#define hitlens_miss_as(...) hitlens_claim_as(0, __VA_ARGS__, __FILE__, __LINE__)
void hitlens_claim_as(int hit, HitlensKind kind, const HitlensSprite* a, const HitlensSprite* b,
                      const char* file, int line);
void hitlens_camera(double x, double y, double width, double height);
void hitlens_note(const char* text);
// Ends the tick and writes it.
void hitlens_tick(void);
// Writes the last tick if it has a claim or a note, and ends the run. The program's exit does the same, once
// a tick has ended.
void hitlens_stop(void);

#ifdef __cplusplus
}
#endif
#endif

#if defined(HITLENS_RECORDER_IMPLEMENTATION) && !defined(HITLENS_RECORDER_IMPLEMENTED)
#define HITLENS_RECORDER_IMPLEMENTED

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <process.h>
#include <wchar.h>  // Not windows.h, whose names clash with raylib's.
#else
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#if defined(__STRICT_ANSI__) && !defined(__cplusplus) && !defined(__USE_MISC) && \
    !defined(__USE_XOPEN_EXTENDED)
char* realpath(const char*, char*);  // With -std=c99, the headers hide it.
#endif
#endif

#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4996)  // It calls fopen and strerror unsafe.
#endif
#ifdef __cplusplus
#define HLR_CAST(type, value) static_cast<type>(value)
#define HLR_NULL nullptr
#else
#define HLR_CAST(type, value) ((type)(value))
#define HLR_NULL NULL
#endif

typedef struct HlrText {
  char* bytes;
  size_t size, capacity;
} HlrText;

typedef struct HlrEntry {
  long long id;
  long long x, y;  // In thousandths of a pixel.
  size_t keys;     // Where its other keys start in the table's text. See hlr_describe.
  int leaving;     // Only a claim named it in this tick.
  int is_level;    // For art.
} HlrEntry;

// Entries in the order of their arrival, and a hash index by id. There is room for slot_count / 2 of them.
typedef struct HlrTable {
  HlrEntry* entries;
  size_t* slots;  // An entry's index plus 1, or 0.
  size_t count, slot_count;
  HlrText text;
} HlrTable;

typedef struct HlrClaim {
  HlrEntry sides[2];
  size_t by;
  int hit;
  HitlensKind kind;
} HlrClaim;

enum { hlr_path_size = 4096, hlr_most_reasons = 24 };

typedef struct HlrOutput {
  char target[hlr_path_size];  // The file that was asked for: absolute, and behind any links.
  char path[hlr_path_size];    // Where the lines go, once there is a tick.
  FILE* file;
  long long size;  // What was written to it.
  long process;    // The one that writes it.
  int is_stream;   // A pipe or a device.
  int has_tick, failed;
} HlrOutput;

// The second stays open for later runs: by then its name may belong to another process's recording.
static HlrOutput hlr_given_output, hlr_variable_output;

static struct HlrState {
  HlrOutput* output;  // Null unless a run is being recorded.
  long long tick;
  long long camera[4];  // x and y are in thousandths of a pixel.
  int camera_changed, out_of_memory, bad_value;
  HlrTable now, before, art;
  HlrText claims, claim_text, note, line;  // `claims` holds HlrClaim values.
  HlrText unwritten;                       // The header and the art wait here for the next tick.
  const char* lost[hlr_most_reasons];      // Why something was left out of this tick.
} hlr;

// These outlive a run. Art numbers go on counting, so that one from an earlier run is noticed.
static int hlr_earlier_art, hlr_watches_exit;

// Text

// Adds a reason to a list that ends with null, and gives whether it is new.
static int hlr_add_reason(const char* reasons[hlr_most_reasons], const char* reason) {
  size_t i = 0;
  while (i < hlr_most_reasons - 1 && reasons[i] && reasons[i] != reason) ++i;
  if (i == hlr_most_reasons - 1 || reasons[i]) return 0;
  reasons[i] = reason;
  return 1;
}

// Something is left out. The tick says so each time, and standard error once.
static void hlr_lose(const char* reason) {
  static const char* said[hlr_most_reasons];
  hlr_add_reason(hlr.lost, reason);
  if (hlr_add_reason(said, reason)) fprintf(stderr, "hitlens: %s\n", reason);
}

static int hlr_make_room(HlrText* text, size_t size) {
  const size_t capacity = 2 * (text->size + size);
  char* grown = hlr.out_of_memory ? HLR_NULL : HLR_CAST(char*, realloc(text->bytes, capacity));
  hlr.out_of_memory = !grown;
  if (!grown) return 0;
  text->bytes = grown;
  text->capacity = capacity;
  return 1;
}

// Inline, so that adding a literal is a few stores.
static inline void hlr_add(HlrText* text, const void* bytes, size_t size) {
  if (size == 0 || (size > text->capacity - text->size && !hlr_make_room(text, size))) return;
  memcpy(text->bytes + text->size, bytes, size);
  text->size += size;
}

static inline void hlr_put(HlrText* text, const char* words) { hlr_add(text, words, strlen(words)); }

// Writes count / 10^decimals. printf would follow the locale, and take several times as long.
static void hlr_fixed(HlrText* text, long long count, int decimals) {
  char digits[32];
  size_t at = sizeof digits;
  uint64_t rest = count < 0 ? 0 - HLR_CAST(uint64_t, count) : HLR_CAST(uint64_t, count);
  for (; decimals >= 3 && rest % 1000 == 0; decimals -= 3) rest /= 1000;
  for (; decimals > 0 && rest % 10 == 0; --decimals) rest /= 10;
  do {
    digits[--at] = "0123456789"[rest % 10];
    rest /= 10;
    if (--decimals == 0) digits[--at] = '.';
  } while (rest > 0 || decimals >= 0);
  if (count < 0) digits[--at] = '-';
  hlr_add(text, digits + at, sizeof digits - at);
}

// Rounds value * unit. The range is tested on the bits, since -ffast-math drops comparisons with nan.
static long long hlr_count(double value, double unit) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  if (((bits >> 52) & 0x7FF) < 1023 + 30)
    return HLR_CAST(long long, (unit * value) + (value < 0 ? -0.5 : 0.5));
  hlr.bad_value = 1;
  return 0;
}

// In thousandths, but never rounded onto a whole or half pixel, which could change the pixel it lands on.
static long long hlr_position(double value) {
  const long long count = hlr_count(value, 1e3);
  const double error = value - HLR_CAST(double, count) / 1e3;
  return count % 500 == 0 ? count + (error > 0) - (error < 0) : count;
}

static inline void hlr_number(HlrText* text, const char* before, double value) {
  hlr_put(text, before);
  hlr_fixed(text, hlr_count(value, 1e6), 6);
}

static inline void hlr_point(HlrText* text, const char* before, double x, double y) {
  hlr_put(text, before);
  hlr_number(text, "[", x);
  hlr_number(text, ",", y);
  hlr_put(text, "]");
}

static void hlr_hex(HlrText* text, unsigned value, int digits) {
  while (digits-- > 0) hlr_add(text, &"0123456789abcdef"[(value >> (4 * digits)) & 15], 1);
}

// The length of the UTF-8 character there, or 0 if it is ill-formed (Unicode's table 3-7).
static size_t hlr_character_size(const unsigned char* at) {
  const size_t size = at[0] < 0x80 ? 1 : at[0] < 0xC2 ? 0 : at[0] < 0xE0 ? 2 : at[0] < 0xF0 ? 3 : 4;
  size_t i;
  for (i = 1; i < size; ++i) {
    if ((at[i] & 0xC0) != 0x80) return 0;
  }
  if (at[0] > 0xF4 || (at[0] == 0xE0 && at[1] < 0xA0) || (at[0] == 0xED && at[1] > 0x9F)) return 0;
  return (at[0] == 0xF0 && at[1] < 0x90) || (at[0] == 0xF4 && at[1] > 0x8F) ? 0 : size;
}

static void hlr_escape(HlrText* text, const char* words) {
  const unsigned char* at = HLR_CAST(const unsigned char*, HLR_CAST(const void*, words));
  while (*at) {
    const size_t size = hlr_character_size(at);
    if (size == 0 || *at < ' ') {
      hlr_put(text, "\\u");
      hlr_hex(text, size == 0 ? 0xFFFDU : *at, 4);
    } else {
      if (*at == '"' || *at == '\\') hlr_put(text, "\\");
      hlr_add(text, at, size);
    }
    at += size == 0 ? 1 : size;
  }
}

static inline void hlr_string(HlrText* text, const char* before, const char* words) {
  hlr_put(text, before);
  hlr_put(text, "\"");
  hlr_escape(text, words);
  hlr_put(text, "\"");
}

// Tables

static size_t* hlr_slot(const HlrTable* table, long long id) {
  // Multiplying by 2^64 over the golden ratio spreads ids that are addresses.
  size_t at = HLR_CAST(uint32_t, (HLR_CAST(uint64_t, id) * 0x9E3779B97F4A7C15U) >> 32);
  for (;; ++at) {
    size_t* slot = &table->slots[at & (table->slot_count - 1)];
    if (*slot == 0 || table->entries[*slot - 1].id == id) return slot;
  }
}

static HlrEntry* hlr_find(const HlrTable* table, long long id) {
  const size_t place = table->count > 0 ? *hlr_slot(table, id) : 0;
  return place > 0 ? &table->entries[place - 1] : HLR_NULL;
}

static void hlr_grow(HlrTable* table) {
  const size_t slot_count = table->slot_count > 0 ? 2 * table->slot_count : 64;
  size_t* slots = HLR_CAST(size_t*, calloc(slot_count, sizeof(size_t)));
  void* entries = slots ? realloc(table->entries, slot_count / 2 * sizeof(HlrEntry)) : HLR_NULL;
  size_t i;
  free(entries ? table->slots : slots);
  hlr.out_of_memory |= !entries;
  if (!entries) return;
  table->entries = HLR_CAST(HlrEntry*, entries);
  table->slots = slots;
  table->slot_count = slot_count;
  for (i = 0; i < table->count; ++i) *hlr_slot(table, table->entries[i].id) = i + 1;
}

static void hlr_store(HlrTable* table, const HlrEntry* entry) {
  size_t* slot;
  if (table->count == table->slot_count / 2) hlr_grow(table);
  if (hlr.out_of_memory) return;
  slot = hlr_slot(table, entry->id);
  if (*slot == 0) *slot = ++table->count;
  table->entries[*slot - 1] = *entry;
}

static void hlr_free_table(HlrTable* table) {
  free(table->entries);
  free(table->slots);
  free(table->text.bytes);
}

// Paths. All are UTF-8, in buffers of hlr_path_size bytes.

static void hlr_join(char* joined, const char* first, const char* second, long number, const char* last) {
  const int size = number < 0 ? snprintf(joined, hlr_path_size, "%s%s%s", first, second, last)
                              : snprintf(joined, hlr_path_size, "%s%s%ld%s", first, second, number, last);
  if (size < 0 || size >= hlr_path_size) joined[0] = 0;  // Half a path might name another file.
}

static void hlr_copy_path(char* copy, const char* path) { hlr_join(copy, path, "", -1, ""); }

static const char* hlr_file_name(const char* path) {
  const char* name = path;
  for (; *path; ++path) {
    if (*path == '/' || *path == '\\') name = path + 1;
  }
  return name;
}

#ifdef _WIN32
// To UTF-16, since Windows reads a narrow path in the ANSI code page. Sets errno if it fails.
static int hlr_wide_path(const char* path, wchar_t wide[hlr_path_size]) {
  const unsigned char* at = HLR_CAST(const unsigned char*, HLR_CAST(const void*, path));
  size_t count = 0, size, i;
  for (; *at; at += size) {
    uint32_t code;
    size = hlr_character_size(at);
    if (size == 0 || count + 3 > hlr_path_size) {
      errno = size == 0 ? EILSEQ : ENAMETOOLONG;
      return 0;
    }
    code = size == 1 ? *at : *at & (0x7FU >> size);
    for (i = 1; i < size; ++i) code = code << 6 | (at[i] & 0x3FU);
    if (size == 4) wide[count++] = HLR_CAST(wchar_t, 0xD800 + ((code - 0x10000) >> 10));
    wide[count++] = HLR_CAST(wchar_t, size == 4 ? 0xDC00 + (code & 0x3FF) : code);
  }
  wide[count] = 0;
  return 1;
}

// The reverse, with forward slashes. It gives an empty path for null, or for one that is too long.
static void hlr_narrow_path(const wchar_t* wide, char* path) {
  size_t count = 0, size, i;
  for (; wide && *wide && count + 5 < hlr_path_size; ++wide) {
    uint32_t code = *wide == L'\\' ? 0x2FU : *wide;
    if ((code & 0xFC00) == 0xD800 && wide[1]) code = 0x10000 + ((code & 0x3FF) << 10 | (*++wide & 0x3FFU));
    size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (i = size - 1; i > 0; --i, code >>= 6) path[count + i] = HLR_CAST(char, 0x80 | (code & 0x3F));
    path[count] = HLR_CAST(char, size == 1 ? code : (0xF00U >> size | code) & 0xFF);
    count += size;
  }
  path[wide && *wide ? 0 : count] = 0;
}

static void hlr_variable(const char* name, char* value) {
  wchar_t wide[hlr_path_size];
  hlr_narrow_path(hlr_wide_path(name, wide) ? _wgetenv(wide) : HLR_NULL, value);
}

// "\art" and "C:art" depend on the working folder too.
static void hlr_real_path(const char* path, char* real) {
  wchar_t wide[hlr_path_size], full[hlr_path_size];
  hlr_narrow_path(hlr_wide_path(path, wide) ? _wfullpath(full, wide, hlr_path_size) : HLR_NULL, real);
}

static FILE* hlr_fopen(const char* path, const char* mode) {
  wchar_t wide[hlr_path_size], wide_mode[hlr_path_size];
  return hlr_wide_path(path, wide) && hlr_wide_path(mode, wide_mode) ? _wfopen(wide, wide_mode) : HLR_NULL;
}

static int hlr_remove(const char* path) {
  wchar_t wide[hlr_path_size];
  return hlr_wide_path(path, wide) && _wremove(wide) == 0;
}

static int hlr_rename(const char* from, const char* to) {
  wchar_t wide_from[hlr_path_size], wide_to[hlr_path_size];
  return hlr_wide_path(from, wide_from) && hlr_wide_path(to, wide_to) && _wrename(wide_from, wide_to) == 0;
}

static long hlr_process(void) { return _getpid(); }

static long long hlr_size_of(FILE* file) { return _fseeki64(file, 0, SEEK_END) == 0 ? _ftelli64(file) : -1; }

static int hlr_is_stream(const char* path) { return strncmp(path, "//./", 4) == 0; }

static int hlr_is_within_size_limit(long long size) { return size >= 0; }

// Windows renames neither an open file nor onto one that exists.
static void hlr_move_into_place(HlrOutput* output, const char* old_name) {
  fclose(output->file);
  if (*old_name) hlr_rename(output->target, old_name);
  hlr_remove(output->target);
  if (hlr_rename(output->path, output->target)) hlr_copy_path(output->path, output->target);
  output->file = hlr_fopen(output->path, "ab");
  if (output->file) setvbuf(output->file, HLR_NULL, _IONBF, 0);
}
#else
static void hlr_variable(const char* name, char* value) {
  const char* found = getenv(name);
  hlr_copy_path(value, found ? found : "");
}

static void hlr_real_path(const char* path, char* real) {
  char folder[hlr_path_size];
  if (realpath(path, real)) return;
  if (path[0] != '/' && getcwd(folder, sizeof folder)) {
    hlr_join(real, folder, "/", -1, path);
  } else {
    hlr_copy_path(real, path);
  }
}

static FILE* hlr_fopen(const char* path, const char* mode) { return fopen(path, mode); }

static int hlr_remove(const char* path) { return remove(path) == 0; }

static int hlr_rename(const char* from, const char* to) { return rename(from, to) == 0; }

static long hlr_process(void) { return getpid(); }

static long long hlr_size_of(FILE* file) { return fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1; }

static int hlr_is_stream(const char* path) {
  struct stat info;
  return stat(path, &info) == 0 && !S_ISREG(info.st_mode);
}

// The system would kill the game for a write past the limit.
static int hlr_is_within_size_limit(long long size) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || HLR_CAST(rlim_t, size) <= limit.rlim_cur) return 1;
  errno = EFBIG;
  return 0;
}

// The file that is replaced gets `old_name`, unless that is empty.
static void hlr_move_into_place(HlrOutput* output, const char* old_name) {
  struct stat old;
  if (stat(output->target, &old) == 0) chmod(output->path, old.st_mode & 0777);
  if (*old_name) hlr_rename(output->target, old_name);
  if (hlr_rename(output->path, output->target)) hlr_copy_path(output->path, output->target);
}
#endif

// The file. docs/recorders.md describes these steps under "Sharing the file".

// Gives whether `hitlens record` looks after the target, and if so its folder.
static int hlr_parts_folder(const HlrOutput* output, char* folder) {
  hlr_variable("HITLENS_PARTS_OF", folder);
  if (!folder[0] || strcmp(folder, output->target) != 0) return 0;
  hlr_variable("HITLENS_PARTS", folder);
  return folder[0] != 0;
}

// Of the processes that rename the marker at once, only one succeeds. Gives 0 if there is no marker.
static long hlr_take_number(const char* folder) {
  enum { most_processes = 10000 };
  char marker[hlr_path_size], next[hlr_path_size];
  long number;
  for (number = 1; number <= most_processes; ++number) {
    hlr_join(marker, folder, "/next-", number, "");
    hlr_join(next, folder, "/next-", number + 1, "");
    if (hlr_rename(marker, next)) return number;
  }
  return 0;
}

static void hlr_close_file(HlrOutput* output) {
  if (output->file) fclose(output->file);
  output->file = HLR_NULL;
}

// The file has no buffer, so a tick is one write, and a game that is killed loses no tick that it ended.
static int hlr_open_file(HlrOutput* output, const char* path) {
  hlr_close_file(output);
  hlr_copy_path(output->path, path);
  output->size = 0;
  output->file = hlr_fopen(path, "ab");
  return output->file && setvbuf(output->file, HLR_NULL, _IONBF, 0) == 0;
}

static int hlr_append(HlrOutput* output, const HlrText* text) {
  output->size += HLR_CAST(long long, text->size);
  return output->file && (output->is_stream || hlr_is_within_size_limit(output->size)) &&
         fwrite(text->bytes, 1, text->size, output->file) == text->size;
}

// Writes to a new file beside the target, whose name no other process takes.
static int hlr_write_beside(HlrOutput* output, const HlrText* text) {
  char path[hlr_path_size];
  long number = hlr_process();
  int cause;
  for (;; ++number) {
    FILE* made;
    hlr_join(path, output->target, ".", number, ".jsonl");
    made = hlr_fopen(path, "rb");
    if (!made) break;
    fclose(made);
  }
  if (hlr_open_file(output, path) && hlr_append(output, text)) return 1;
  cause = errno;
  hlr_close_file(output);
  hlr_remove(path);
  errno = cause;
  return 0;
}

// Whether a file that is not named *.jsonl holds anything but a recording.
static int hlr_is_another_kind_of_file(const char* path) {
  char head[256] = {0};  // A recording names its format within these bytes.
  const char* extension = strrchr(path, '.');
  FILE* file = extension && strcmp(extension, ".jsonl") == 0 ? HLR_NULL : hlr_fopen(path, "rb");
  const size_t size = file ? fread(head, 1, sizeof head - 1, file) : 0;
  if (file) fclose(file);
  return size > 0 && !strstr(head, "hitlens-recording");
}

// Finds the file for a process's first tick, and writes that.
static int hlr_write_first(HlrOutput* output, const HlrText* text, int may_replace) {
  char folder[hlr_path_size], part[hlr_path_size];
  const int is_looked_after = hlr_parts_folder(output, folder);
  const long number = is_looked_after ? hlr_take_number(folder) : 0;
  if (number > 1) {
    hlr_join(part, folder, "/", number, ".jsonl");
    return hlr_open_file(output, part) && hlr_append(output, text);
  }
  errno = EBUSY;
  if (output->is_stream)
    return may_replace && (output->file || hlr_open_file(output, output->target)) && hlr_append(output, text);
  // A game that outlives its `hitlens record` gets no number, and the file then holds that record's runs.
  if (is_looked_after ? number == 0 : hlr_is_another_kind_of_file(output->target)) may_replace = 0;
  if (may_replace && !hlr_open_file(output, output->target)) return 0;
  if (may_replace && hlr_size_of(output->file) == 0) {
    if (!hlr_append(output, text)) return 0;
    if (hlr_size_of(output->file) <= output->size)
      return 1;  // Else another process began at the same moment.
  }
  if (!hlr_write_beside(output, text)) return 0;
  part[0] = 0;
  if (number == 1) hlr_join(part, folder, "/0.jsonl", -1, "");
  if (may_replace) hlr_move_into_place(output, part);
  if (strcmp(output->path, output->target) != 0)
    fprintf(stderr, "hitlens: %s is not replaced, so this run goes to %s\n", output->target, output->path);
  return 1;
}

// A forked child starts a run of its own, with the header and the art that its parent has written.
static void hlr_leave_parent(HlrOutput* output) {
  FILE* parents = hlr_is_stream(output->path) ? HLR_NULL : hlr_fopen(output->path, "rb");
  HlrText lines = {HLR_NULL, 0, 0};
  size_t start = 0;
  long long at;
  int next;
  for (at = 0; parents && at < output->size && (next = getc(parents)) != EOF; ++at) {
    const char byte = HLR_CAST(char, next);
    hlr_add(&lines, &byte, 1);
    if (byte != '\n' || hlr.out_of_memory) continue;
    if (lines.size - start > 7 && memcmp(lines.bytes + start, "{\"tick\"", 7) == 0) lines.size = start;
    start = lines.size;
  }
  if (parents) fclose(parents);
  if (!parents) hlr_lose("a forked process lacks the art that its parent recorded");
  hlr_add(&lines, hlr.unwritten.bytes, hlr.unwritten.size);
  free(hlr.unwritten.bytes);
  hlr.unwritten = lines;
  hlr.before.count = 0;
  hlr.camera_changed = hlr.camera[2] > 0;
  output->has_tick = 0;
}

// The disk may be full, so the line that says so takes the place of the file's last bytes if it must.
static void hlr_mark_as_cut_short(HlrOutput* output) {
  char line[128];
  const int size =
      snprintf(line, sizeof line, "\n{\"tick\":%ld,\"lost\":[\"the recorder could not go on\"]}\n",
               HLR_CAST(long, hlr.tick));
  const long long written = hlr_size_of(output->file);
  FILE* file = written > size && !output->is_stream ? hlr_fopen(output->path, "r+b") : HLR_NULL;
  if (!file) return;
  if (hlr_size_of(file) == written && setvbuf(file, HLR_NULL, _IONBF, 0) == 0) {
    const int fits = hlr_is_within_size_limit(written + size) && fputs(line, file) >= 0;
    if (!fits && fseek(file, -size, SEEK_END) == 0) fputs(line, file);
  }
  fclose(file);
}

// Tells `hitlens record` that the recording is not whole.
static void hlr_report_failure(const HlrOutput* output) {
  char folder[hlr_path_size], marker[hlr_path_size];
  if (!hlr_parts_folder(output, folder)) return;
  hlr_join(marker, folder, "/whole", -1, "");
  hlr_remove(marker);
}

static void hlr_end_run(void) {
  hlr_close_file(&hlr_given_output);
  hlr_earlier_art += HLR_CAST(int, hlr.art.count);
  hlr_free_table(&hlr.now);
  hlr_free_table(&hlr.before);
  hlr_free_table(&hlr.art);
  free(hlr.claims.bytes);
  free(hlr.claim_text.bytes);
  free(hlr.note.bytes);
  free(hlr.line.bytes);
  free(hlr.unwritten.bytes);
  memset(&hlr, 0, sizeof hlr);
}

static void hlr_fail(const char* cause) {
  HlrOutput* output = hlr.output;
  fprintf(stderr, "hitlens: recording stopped: %s\n", cause);
  hlr_report_failure(output);
  if (output->has_tick && output->file) hlr_mark_as_cut_short(output);
  output->failed = 1;
  hlr_close_file(output);
  hlr_end_run();
}

static void hlr_end_line(void) {
  hlr_put(&hlr.line, "}\n");
  hlr_add(&hlr.unwritten, hlr.line.bytes, hlr.line.size);
  hlr.line.size = 0;
}

static void hlr_write_lines(int is_forked) {
  HlrOutput* output = hlr.output;
  if (hlr.out_of_memory) {
    hlr_fail(strerror(ENOMEM));
  } else if (output->has_tick ? hlr_append(output, &hlr.unwritten)
                              : hlr_write_first(output, &hlr.unwritten, !is_forked)) {
    output->has_tick = 1;
    hlr.unwritten.size = 0;
  } else {
    hlr_fail(strerror(errno));
  }
}

// Gives whether the file can be written, and leaves what it holds alone.
static int hlr_prepare(HlrOutput* output, const char* path) {
  char folder[hlr_path_size];
  memset(output, 0, sizeof *output);
  output->process = hlr_process();
  hlr_copy_path(output->target, path);
  if (!hlr_parts_folder(output, folder)) {
    if (!hlr_open_file(output, path)) return 0;
    hlr_real_path(path, output->target);
  }
  output->is_stream = hlr_is_stream(output->target);
  if (!output->is_stream) hlr_close_file(output);  // A pipe's reader would take that for the end.
  return 1;
}

// Gives the run's output, or null if there is none. Later runs are added to the one in HITLENS_RECORD.
static HlrOutput* hlr_choose_output(const char* path) {
  char named[hlr_path_size];
  HlrOutput* output = path && *path ? &hlr_given_output : &hlr_variable_output;
  if (output == &hlr_variable_output) {
    if (output->has_tick || output->file) return output->failed ? HLR_NULL : output;
    hlr_variable("HITLENS_RECORD", named);
    if (!named[0]) return HLR_NULL;
    path = named;
  }
  if (hlr_prepare(output, path)) return output;
  fprintf(stderr, "hitlens: cannot write %s: %s\n", path, strerror(errno));
  return HLR_NULL;
}

// The name goes before a list's first item, and a comma before the others.
static inline void hlr_item(int* count, const char* name) {
  hlr_put(&hlr.line, (*count)++ == 0 ? name : ",");
}
static void hlr_end_list(int count) { hlr_put(&hlr.line, count > 0 ? "]" : ""); }

static void hlr_settings(const HitlensSettings* settings) {
  const char* rounding = settings->rounding ? settings->rounding : "floor";
  int count = 0;
  size_t i;
  if (hlr_count(settings->hz, 1e6) > 0) hlr_number(&hlr.line, ",\"hz\":", settings->hz);
  if (hlr_count(settings->max_step, 1e6) > 0) hlr_number(&hlr.line, ",\"max_step\":", settings->max_step);
  if (settings->alpha_threshold > 0 && settings->alpha_threshold < 256) {
    hlr_number(&hlr.line, ",\"alpha_threshold\":", settings->alpha_threshold);
  } else if (settings->alpha_threshold != 0) {
    hlr_lose("alpha_threshold must be from 1 to 255, and is left out");
  }
  if (strcmp(rounding, "truncate") == 0 || strcmp(rounding, "nearest") == 0) {
    hlr_string(&hlr.line, ",\"rounding\":", rounding);
  } else if (strcmp(rounding, "floor") != 0) {
    hlr_lose("rounding must be \"floor\", \"truncate\" or \"nearest\", and is left out");
  }
  for (i = 0; i < sizeof settings->complete / sizeof settings->complete[0]; ++i) {
    if (!settings->complete[i][0] || !settings->complete[i][1]) continue;
    hlr_item(&count, ",\"complete\":[");
    hlr_string(&hlr.line, "[", settings->complete[i][0]);
    hlr_string(&hlr.line, ",", settings->complete[i][1]);
    hlr_put(&hlr.line, "]");
  }
  hlr_end_list(count);
}

static int hlr_has_unfinished_tick(void) { return hlr.claims.size > 0 || hlr.note.size > 0 || hlr.lost[0]; }

// A game that gives up before its first tick must not replace an older recording.
static void hlr_at_exit(void) {
  if (!hlr.output || hlr.output->process != hlr_process()) return;
  if (hlr.output->has_tick) {
    hitlens_stop();
  } else if (hlr.claims.size > 0) {
    hlr_fail("the game never ended a tick");
  }
}

int hitlens_start(const HitlensSettings* settings) {
  hitlens_stop();
  hlr.output = hlr_choose_output(settings ? settings->path : HLR_NULL);
  if (!hlr.output) return 0;
  if (!hlr_watches_exit) hlr_watches_exit = atexit(hlr_at_exit) == 0;
  hlr_put(&hlr.line, "{\"format\":\"hitlens-recording\",\"version\":1");
  if (settings) hlr_settings(settings);
  hlr_end_line();
  return 1;
}

void hitlens_stop(void) {
  if (hlr_has_unfinished_tick()) hitlens_tick();
  hlr_end_run();
}

// Art

static void hlr_big_endian(HlrText* png, size_t value) {
  int shift;
  for (shift = 24; shift >= 0; shift -= 8) {
    const unsigned char byte = HLR_CAST(unsigned char, value >> shift);
    hlr_add(png, &byte, 1);
  }
}

// Ends the chunk whose type is at `start` with its CRC-32.
static void hlr_end_chunk(HlrText* png, size_t start) {
  uint32_t crc = 0xFFFFFFFFU;
  int bit;
  for (; start < png->size; ++start) {
    crc ^= HLR_CAST(unsigned char, png->bytes[start]);
    for (bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) * 0xEDB88320U);
  }
  hlr_big_endian(png, ~crc);
}

static const unsigned char* hlr_row(const HitlensArt* art, int y) {
  const long long pitch = art->pitch != 0 ? art->pitch : 4 * art->width;
  return HLR_CAST(const unsigned char*, art->pixels) + y * pitch;
}

// A PNG without compression. Each row is two stored blocks, one half each, as a block holds under 64 KiB.
static void hlr_png(HlrText* png, const HitlensArt* art) {
  const size_t half = 2 * HLR_CAST(size_t, art->width);
  uint32_t sum = 1, sum_of_sums = 0;  // Adler-32.
  size_t start, i;
  int block;
  hlr_add(png, "\211PNG\r\n\032\n\0\0\0\rIHDR", 16);
  hlr_big_endian(png, HLR_CAST(size_t, art->width));
  hlr_big_endian(png, HLR_CAST(size_t, art->height));
  hlr_add(png, "\10\6\0\0\0", 5);
  hlr_end_chunk(png, 12);
  hlr_big_endian(png, 6 + HLR_CAST(size_t, art->height) * (11 + 2 * half));
  start = png->size;
  hlr_put(png, "IDAT\170\1");
  for (block = 0; block < 2 * art->height; ++block) {
    const size_t filter_size = block % 2 == 0, size = filter_size + half;
    const unsigned char low = HLR_CAST(unsigned char, size), high = HLR_CAST(unsigned char, size >> 8);
    const unsigned char head[6] = {block == 2 * art->height - 1,   low, high, HLR_CAST(unsigned char, ~low),
                                   HLR_CAST(unsigned char, ~high), 0};
    hlr_add(png, head, 5 + filter_size);
    hlr_add(png, hlr_row(art, block / 2) + (1 - filter_size) * half, half);
    if (hlr.out_of_memory) return;
    for (i = png->size - size; i < png->size; ++i) {
      sum = (sum + HLR_CAST(unsigned char, png->bytes[i])) % 65521;
      sum_of_sums = (sum_of_sums + sum) % 65521;
    }
  }
  hlr_big_endian(png, sum_of_sums << 16 | sum);
  hlr_end_chunk(png, start);
  hlr_add(png, "\0\0\0\0IEND\256B`\202", 12);
}

// Frees `png`.
static void hlr_embed(HlrText png) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
  size_t at, i;
  hlr_put(&hlr.line, ",\"png\":\"");
  for (at = 0; at < png.size; at += 3) {
    char four[4];
    uint32_t bits = 0;
    for (i = at; i < at + 3; ++i)
      bits = bits << 8 | (i < png.size ? HLR_CAST(unsigned char, png.bytes[i]) : 0U);
    for (i = 0; i < 4; ++i) four[i] = digits[at + i > png.size ? 64 : (bits >> (18 - 6 * i)) & 63];
    hlr_add(&hlr.line, four, 4);
  }
  hlr_put(&hlr.line, "\"");
  free(png.bytes);
}

static void hlr_embed_pixels(const HitlensArt* art) {
  HlrText png = {HLR_NULL, 0, 0};
  hlr_png(&png, art);
  hlr_embed(png);
}

// For art on another drive than the recording, to which no relative path leads.
static void hlr_embed_file(const char* path) {
  HlrText png = {HLR_NULL, 0, 0};
  char block[4096];
  FILE* file = hlr_fopen(path, "rb");
  while (file && !feof(file) && !ferror(file)) hlr_add(&png, block, fread(block, 1, sizeof block, file));
  if (file) fclose(file);
  if (png.size > 4 && memcmp(png.bytes, "\211PNG", 4) == 0) {
    hlr_embed(png);
    return;
  }
  free(png.bytes);
  hlr_string(&hlr.line, ",\"asset\":", hlr_file_name(path));
  hlr_lose("art on another drive than the recording is left out, because it is no PNG file");
}

static int hlr_same_letter(char a, char b) {
#ifdef _WIN32
  if ((a | 32) >= 'a' && (a | 32) <= 'z') return (a | 32) == (b | 32);
#endif
  return a == b;
}

// Names the file from the recording's folder. For a pipe, the working folder stands in for that.
static void hlr_asset(const char* path) {
  char art[hlr_path_size], folder[hlr_path_size], recording[hlr_path_size];
  const char* name = hlr_file_name(path);
  size_t shared = 0, slashes = 0, i;
  // Only the folder's links are followed, since the files that go with the art are found by its name.
  hlr_copy_path(art, path);
  if (art[0]) art[name - path] = 0;
  hlr_join(recording, art, ".", -1, "");
  hlr_real_path(recording, folder);
  hlr_join(art, folder, *hlr_file_name(folder) ? "/" : "", -1, name);
  hlr_real_path(hlr.output->is_stream ? "recording.jsonl" : hlr.output->target, recording);
  for (i = 0; art[i] && hlr_same_letter(art[i], recording[i]); ++i) {
    if (art[i] == '/') shared = i + 1;
    slashes += art[i] == '/';
  }
  // The root of a network share has four slashes: //server/share/.
  if (slashes < (strncmp(art, "//", 2) == 0 || strncmp(recording, "//", 2) == 0 ? 4U : 1U)) {
    hlr_embed_file(path);
    return;
  }
  hlr_put(&hlr.line, ",\"asset\":\"");
  for (i = shared; recording[i]; ++i) hlr_put(&hlr.line, recording[i] == '/' ? "../" : "");
  hlr_escape(&hlr.line, art + shared);
  hlr_put(&hlr.line, "\"");
}

// FNV-1a.
static uint64_t hlr_hash(uint64_t hash, const void* bytes, size_t size) {
  size_t i;
  for (i = 0; i < size; ++i) hash = (hash ^ HLR_CAST(const unsigned char*, bytes)[i]) * 0x100000001B3U;
  return hash;
}

// With more pixels than this, the line would be over the format's 64 MiB.
static int hlr_can_embed(const HitlensArt* art) {
  return art->pixels && art->width > 0 && art->height > 0 && art->width <= 16384 && art->height <= 16384 &&
         art->width * art->height <= 12000000;
}

// Many builds give the compiler absolute paths, which say who made the recording and differ between machines.
static const char* hlr_source_name(const char* file) {
  if (!file || !*file) return "";
  return file[0] == '/' || file[0] == '\\' || file[1] == ':' ? hlr_file_name(file) : file;
}

static int hlr_is_art(int number) {
  return number > hlr_earlier_art && HLR_CAST(size_t, number - hlr_earlier_art) <= hlr.art.count;
}

// Starts an art line, and gives where its other keys begin.
static size_t hlr_begin_art(void) {
  hlr_number(&hlr.line, "{\"art\":\"art", hlr_earlier_art + HLR_CAST(int, hlr.art.count) + 1);
  hlr_put(&hlr.line, "\"");
  return hlr.line.size;
}

// Gives the art's number. The line is dropped if the run has one with the same keys and pixels.
static int hlr_end_art(size_t keys, int is_level, const HitlensArt* embedded) {
  HlrEntry entry = {0, 0, 0, 0, 0, 0};
  const HlrEntry* known;
  uint64_t hash = hlr_hash(0xCBF29CE484222325U, hlr.line.bytes + keys, hlr.line.size - keys);
  int y;
  if (embedded) hash = hlr_hash(hash, &embedded->width, sizeof embedded->width);
  for (y = 0; embedded && y < embedded->height; ++y)
    hash = hlr_hash(hash, hlr_row(embedded, y), 4 * HLR_CAST(size_t, embedded->width));
  entry.id = HLR_CAST(long long, hash >> 1);
  entry.is_level = is_level;
  known = hlr_find(&hlr.art, entry.id);
  if (known) {
    hlr.line.size = 0;
    return hlr_earlier_art + HLR_CAST(int, known - hlr.art.entries) + 1;
  }
  if (embedded) hlr_embed_pixels(embedded);
  hlr_store(&hlr.art, &entry);
  hlr_end_line();
  return hlr_earlier_art + HLR_CAST(int, hlr.art.count);
}

int hitlens_art(const HitlensArt* art) {
  const char* source;
  size_t keys;
  int embedded;
  if (!hlr.output) return 0;
  embedded = art && hlr_can_embed(art);
  if (!embedded && !(art && art->path && *art->path)) {
    hlr_lose("art needs a path, or from 1 to 12 million pixels with at most 16384 a side");
    return 0;
  }
  keys = hlr_begin_art();
  source = hlr_source_name(art->source ? art->source : art->path);
  if (!embedded) hlr_asset(art->path);
  if (*source) hlr_string(&hlr.line, ",\"source\":", source);
  if (art->color_key) hlr_string(&hlr.line, ",\"color_key\":", art->color_key);
  if (art->cell_width > 0 && art->cell_height > 0) {
    hlr_number(&hlr.line, ",\"grid\":{\"w\":", art->cell_width);
    hlr_number(&hlr.line, ",\"h\":", art->cell_height);
    hlr_put(&hlr.line, "}");
  }
  return hlr_end_art(keys, 0, embedded ? art : HLR_NULL);
}

// Levels

// A cell's value in 32 bits, with its sign if it has one.
static uint32_t hlr_cell(const HitlensLevel* level, size_t index) {
  const unsigned char* bytes = HLR_CAST(const unsigned char*, level->cells);
  const HitlensCellType type = level->cell_type;
  uint16_t half;
  uint32_t whole;
  if (type == HITLENS_INT8 || type == HITLENS_UINT8)
    return bytes[index] | (type == HITLENS_INT8 && bytes[index] > INT8_MAX ? 0xFFFFFF00U : 0);
  if (type == HITLENS_INT16 || type == HITLENS_UINT16) {
    memcpy(&half, bytes + 2 * index, sizeof half);
    return half | (type == HITLENS_INT16 && half > INT16_MAX ? 0xFFFF0000U : 0);
  }
  memcpy(&whole, bytes + 4 * index, sizeof whole);
  return whole;
}

static int hlr_is_among(int number, const int* numbers, int count) {
  int i;
  for (i = 0; numbers && i < count; ++i) {
    if (numbers[i] == number) return 1;
  }
  return 0;
}

// Adds a cell's tile to the line's list, and gives whether it is drawn or collides.
static int hlr_add_tile(const HitlensLevel* level, uint32_t cell, int* count) {
  // With its three flips a tile's number is negative too, but far below the -1 of an empty cell.
  const int is_negative = cell > 0xFFFF0000U;
  const uint32_t flips = is_negative ? 0 : cell >> 29;
  const int number = is_negative ? -HLR_CAST(int, 0 - cell) : HLR_CAST(int, cell & 0x1FFFFFFFU);
  const int place = level->counts_from_0 ? number : number - 1;
  const int is_one_way = hlr_is_among(number, level->one_way, level->one_way_count);
  const int is_solid = is_one_way || hlr_is_among(number, level->solid, level->solid_count);
  const int is_drawn = level->art != 0 && place >= 0;
  if (!is_solid && !is_drawn) return 0;
  hlr_put(&hlr.line, (*count)++ > 0 ? "," : "");
  hlr_put(&hlr.line, is_solid ? "{\"solid\":true" : "{\"solid\":false");
  if (is_one_way) hlr_put(&hlr.line, ",\"one_way\":true");
  if (is_drawn) {
    const int row = place / level->sheet_columns;
    const double column = place % level->sheet_columns, spacing = level->spacing;
    hlr_number(&hlr.line, ",\"art\":\"art", level->art);
    hlr_number(&hlr.line, "\",\"region\":[", level->margin + column * (level->tile_width + spacing));
    hlr_number(&hlr.line, ",", level->margin + row * (level->tile_height + spacing));
    hlr_number(&hlr.line, ",", level->tile_width);
    hlr_number(&hlr.line, ",", level->tile_height);
    hlr_put(&hlr.line, "]");
  }
  if (flips & 4) hlr_put(&hlr.line, ",\"flip_x\":true");
  if (flips & 2) hlr_put(&hlr.line, ",\"flip_y\":true");
  if (flips & 1) hlr_put(&hlr.line, ",\"transpose\":true");
  hlr_put(&hlr.line, "}");
  return 1;
}

static void hlr_tile_map(const HitlensLevel* level) {
  const size_t size = HLR_CAST(size_t, level->columns) * HLR_CAST(size_t, level->rows);
  // An entry's id is a cell's value, and its x that tile's number in the recording.
  HlrTable kinds = {HLR_NULL, HLR_NULL, 0, 0, {HLR_NULL, 0, 0}};
  HlrEntry kind = {0, 0, 0, 0, 0, 0};
  int count = 0;
  size_t i;
  hlr_point(&hlr.line, ",\"tile_map\":{\"cell\":", level->tile_width, level->tile_height);
  hlr_number(&hlr.line, ",\"columns\":", level->columns);
  hlr_put(&hlr.line, ",\"tiles\":[");
  for (i = 0; i < size && !hlr.out_of_memory; ++i) {
    const HlrEntry* known = hlr_find(&kinds, hlr_cell(level, i));
    if (!known) {
      kind.id = hlr_cell(level, i);
      kind.x = hlr_add_tile(level, hlr_cell(level, i), &count) ? count : 0;
      hlr_store(&kinds, &kind);
    }
    hlr_put(&kinds.text, i > 0 ? "," : "");
    hlr_fixed(&kinds.text, known ? known->x : kind.x, 0);
  }
  hlr_put(&hlr.line, "],\"cells\":[");
  hlr_add(&hlr.line, kinds.text.bytes, kinds.text.size);
  hlr_put(&hlr.line, "]}");
  hlr_free_table(&kinds);
}

static void hlr_level_file(const HitlensLevel* level) {
  int count = 0;
  size_t i;
  hlr_asset(level->path);
  if (level->level) hlr_string(&hlr.line, ",\"level\":", level->level);
  for (i = 0; i < sizeof level->solid_names / sizeof level->solid_names[0]; ++i) {
    if (!level->solid_names[i]) continue;
    hlr_item(&count, ",\"solid\":[");
    hlr_string(&hlr.line, "", level->solid_names[i]);
  }
  hlr_end_list(count);
}

// Why a grid cannot be written, or null.
static const char* hlr_fault_of_grid(const HitlensLevel* level) {
  enum { most_cells = 1 << 22 };
  if (!level || !level->cells) return "a level needs cells or a path";
  if (level->columns < 1 || level->rows < 1 || level->columns > most_cells / level->rows)
    return "a level must have from 1 to 4194304 cells";
  if (level->tile_width < 1 || level->tile_height < 1) return "a level needs tile_width and tile_height";
  if (level->art != 0 && (!hlr_is_art(level->art) || level->sheet_columns < 1))
    return "a level's art must be from hitlens_art since hitlens_start, and needs sheet_columns";
  return HLR_NULL;
}

int hitlens_level(const HitlensLevel* level) {
  const int is_file = level && level->path && *level->path;
  const char* fault = is_file ? HLR_NULL : hlr_fault_of_grid(level);
  size_t keys;
  if (!hlr.output) return 0;
  if (fault) {
    hlr_lose(fault);
    return 0;
  }
  keys = hlr_begin_art();
  if (is_file) {
    hlr_level_file(level);
  } else {
    hlr_tile_map(level);
  }
  return hlr_end_art(keys, 1, HLR_NULL);
}

// Sprites and claims

static void hlr_shape(HlrText* text, const HitlensShape* shape) {
  int i;
  if (shape->type == HITLENS_POLYGON) {
    hlr_put(text, "{\"type\":\"polygon\",\"outer\":[");
    hlr.bad_value |= !shape->corners || shape->corner_count < 3;
    for (i = 0; shape->corners && i < shape->corner_count; ++i)
      hlr_point(text, i > 0 ? "," : "", shape->corners[2 * i], shape->corners[2 * i + 1]);
    hlr_put(text, "]");
  } else if (shape->type == HITLENS_CIRCLE) {
    hlr_point(text, "{\"type\":\"circle\",\"center\":", shape->x, shape->y);
  } else {
    hlr_string(text, "{\"type\":", shape->type == HITLENS_CAPSULE ? "capsule" : "rect");
    hlr_point(text, ",\"from\":", shape->x, shape->y);
    hlr_point(text, ",\"to\":", shape->x2, shape->y2);
  }
  if (shape->type == HITLENS_CIRCLE || shape->type == HITLENS_CAPSULE) {
    hlr.bad_value |= hlr_count(shape->radius, 1e6) <= 0;
    hlr_number(text, ",\"radius\":", shape->radius);
  }
  hlr_put(text, "}");
}

static double hlr_scale(double scale) { return hlr_count(scale, 1e6) == 0 ? 1 : scale; }

// What the format takes for a key that is left out, in the form of hlr_describe. The pivot is always given.
static const char hlr_default_keys[] =
    ",\"art\":null\n\n,\"frame\":0\n,\"layer\":\"default\"\n,\"name\":\"\"\n,\"scale\":[1,1]\n,\"rotation\":"
    "0\n"
    ",\"flip_x\":false\n,\"flip_y\":false\n,\"shapes\":[]\n,\"tint\":null\n,\"backdrop\":null\n";

// A level cannot be given a pivot, and a picture with none would take its own.
static void hlr_pivot(HlrText* text, const HitlensSprite* sprite) {
  const int is_level = sprite->art != 0 && hlr.art.entries[sprite->art - hlr_earlier_art - 1].is_level;
  if (is_level && hlr_count(sprite->pivot_x, 1e6) == 0 && hlr_count(sprite->pivot_y, 1e6) == 0) {
    hlr_put(text, "\n,\"pivot\":null");
  } else {
    hlr_point(text, "\n,\"pivot\":", sprite->pivot_x, sprite->pivot_y);
  }
}

static void hlr_tint(HlrText* text, unsigned tint) {
  if (tint == 0 || tint == 0xFFFFFFFFU) {
    hlr_put(text, "\n,\"tint\":null");
    return;
  }
  hlr_put(text, "\n,\"tint\":\"#");
  hlr_hex(text, tint, 8);
  hlr_put(text, "\"");
}

// Adds the sprite's keys to `text` as JSON, one a line and always in the same order, so that the changes are
// the lines that differ. Gives whether the sprite is valid.
static int hlr_describe(const HitlensSprite* sprite, int is_backdrop, HlrText* text, HlrEntry* entry) {
  int i;
  if (!sprite || (sprite->art == 0 ? !sprite->shapes || sprite->shape_count < 1 : !hlr_is_art(sprite->art))) {
    hlr_lose("a sprite is left out, because its art is not from a call of hitlens_art since hitlens_start");
    return 0;
  }
  hlr.bad_value = sprite->frame < 0;
  entry->id = sprite->id;
  entry->x = hlr_position(sprite->x);
  entry->y = hlr_position(sprite->y);
  entry->keys = text->size;
  entry->leaving = entry->is_level = 0;
  if (sprite->art != 0) hlr_number(text, ",\"art\":\"art", sprite->art);
  hlr_put(text, sprite->art != 0 ? "\"" : ",\"art\":null");
  hlr_pivot(text, sprite);
  hlr_number(text, "\n,\"frame\":", sprite->frame);
  hlr_string(text, "\n,\"layer\":", sprite->layer && *sprite->layer ? sprite->layer : "default");
  hlr_string(text, "\n,\"name\":", sprite->name ? sprite->name : "");
  hlr_point(text, "\n,\"scale\":", hlr_scale(sprite->scale_x), hlr_scale(sprite->scale_y));
  hlr_number(text, "\n,\"rotation\":", sprite->rotation);
  hlr_put(text, sprite->flip_x ? "\n,\"flip_x\":true" : "\n,\"flip_x\":false");
  hlr_put(text, sprite->flip_y ? "\n,\"flip_y\":true" : "\n,\"flip_y\":false");
  hlr_put(text, "\n,\"shapes\":[");
  for (i = 0; sprite->shapes && i < sprite->shape_count; ++i) {
    hlr_put(text, i > 0 ? "," : "");
    hlr_shape(text, &sprite->shapes[i]);
  }
  hlr_put(text, "]");
  hlr_tint(text, sprite->tint);
  hlr_put(text, is_backdrop ? "\n,\"backdrop\":true" : "\n,\"backdrop\":null");
  hlr_add(text, "\n", 2);
  if (hlr.bad_value)
    hlr_lose("a sprite is left out, because it has a bad shape or a number that is nan or out of range");
  return !hlr.bad_value && !hlr.out_of_memory;
}

void hitlens_sprite(const HitlensSprite* sprite) {
  HlrEntry entry;
  if (hlr.output && hlr_describe(sprite, 0, &hlr.now.text, &entry)) hlr_store(&hlr.now, &entry);
}

static int hlr_white_art(void) {
  HitlensArt art;
  memset(&art, 0, sizeof art);
  art.pixels = "\377\377\377\377";
  art.width = art.height = 1;
  return hitlens_art(&art);
}

void hitlens_backdrop(const HitlensSprite* sprite) {
  HitlensSprite filled;
  HlrEntry entry;
  if (!hlr.output) return;
  if (sprite) {
    filled = *sprite;
    if (filled.art == 0) filled.art = hlr_white_art();
    if (!filled.layer) filled.layer = "backdrop";
  }
  if (hlr_describe(sprite ? &filled : HLR_NULL, 1, &hlr.now.text, &entry)) hlr_store(&hlr.now, &entry);
}

void hitlens_claim(int hit, const HitlensSprite* a, const HitlensSprite* b, const char* file, int line) {
  hitlens_claim_as(hit, HITLENS_KIND_UNKNOWN, a, b, file, line);
}

void hitlens_claim_as(int hit, HitlensKind kind, const HitlensSprite* a, const HitlensSprite* b,
                      const char* file, int line) {
  HlrClaim claim;
  if (!hlr.output || !hlr_describe(a, 0, &hlr.claim_text, &claim.sides[0]) ||
      !hlr_describe(b, 0, &hlr.claim_text, &claim.sides[1]))
    return;
  if (a->id == b->id) {
    // A loop over all pairs tests each sprite against itself, but two sprites with one id are a mistake.
    if (a->art != b->art || claim.sides[0].x != claim.sides[1].x || claim.sides[0].y != claim.sides[1].y)
      hlr_lose("a claim is left out, because its two sprites have the same id");
    return;
  }
  claim.hit = hit != 0;
  claim.kind = kind;
  claim.by = hlr.claim_text.size;
  hlr_escape(&hlr.claim_text, hlr_source_name(file));
  hlr_number(&hlr.claim_text, ":", line);
  hlr_add(&hlr.claim_text, "", 1);
  hlr_add(&hlr.claims, &claim, sizeof claim);
}

void hitlens_camera(double x, double y, double width, double height) {
  long long camera[4];
  if (!hlr.output) return;
  hlr.bad_value = 0;
  camera[0] = hlr_position(x);
  camera[1] = hlr_position(y);
  camera[2] = hlr_count(width, 1);
  camera[3] = hlr_count(height, 1);
  if (hlr.bad_value || camera[2] <= 0 || camera[3] <= 0) {
    hlr_lose("a camera is left out, because it has no area or a number that is nan or out of range");
    return;
  }
  hlr.camera_changed |= memcmp(camera, hlr.camera, sizeof camera) != 0;
  memcpy(hlr.camera, camera, sizeof camera);
}

void hitlens_note(const char* text) {
  if (!hlr.output || !text) return;
  hlr_put(&hlr.note, hlr.note.size > 0 ? "; " : "");
  hlr_escape(&hlr.note, text);
}

// Ticks

static HlrClaim hlr_claim_at(size_t at) {
  HlrClaim claim;
  memcpy(&claim, hlr.claims.bytes + at, sizeof claim);
  return claim;
}

// A sprite that a test killed was never given. It stands in this tick as it was last tested, and then goes.
static void hlr_add_leavers(void) {
  size_t at, side;
  for (at = 0; at < hlr.claims.size; at += sizeof(HlrClaim)) {
    for (side = 0; side < 2; ++side) {
      HlrEntry entry = hlr_claim_at(at).sides[side];
      const HlrEntry* given = hlr_find(&hlr.now, entry.id);
      const char* keys = hlr.claim_text.bytes + entry.keys;
      if (given && !given->leaving) continue;
      entry.leaving = 1;
      entry.keys = hlr.now.text.size;
      hlr_add(&hlr.now.text, keys, strlen(keys) + 1);
      hlr_store(&hlr.now, &entry);
    }
  }
}

// The sprite as the reader has it from the previous tick.
static const HlrEntry* hlr_previous(long long id) {
  const HlrEntry* old = hlr_find(&hlr.before, id);
  return old && !old->leaving ? old : HLR_NULL;
}

static int hlr_vanished(const HlrEntry* old) { return !old->leaving && !hlr_find(&hlr.now, old->id); }

static inline void hlr_place(const HlrEntry* entry, const char* before_x, const char* before_y) {
  hlr_fixed(&hlr.line, entry->id, 0);
  hlr_put(&hlr.line, before_x);
  hlr_fixed(&hlr.line, entry->x, 3);
  hlr_put(&hlr.line, before_y);
  hlr_fixed(&hlr.line, entry->y, 3);
}

// An object with the id, the position, and those keys that differ from the old ones.
static void hlr_changes(const HlrEntry* entry, const char* keys, const char* old_keys) {
  hlr_put(&hlr.line, "{\"id\":");
  hlr_place(entry, ",\"x\":", ",\"y\":");
  while (*keys) {
    const char *end = strchr(keys, '\n'), *old_end = strchr(old_keys, '\n');
    const size_t size = HLR_CAST(size_t, end - keys);
    if (end - keys != old_end - old_keys || memcmp(keys, old_keys, size) != 0) hlr_add(&hlr.line, keys, size);
    keys = end + 1;
    old_keys = old_end + 1;
  }
  hlr_put(&hlr.line, "}");
}

// Writes the `move` list, or else the `set` list.
static void hlr_write_sprites(int moves) {
  int count = 0;
  size_t i;
  for (i = 0; i < hlr.now.count; ++i) {
    const HlrEntry* entry = &hlr.now.entries[i];
    const HlrEntry* old = hlr_previous(entry->id);
    const char* keys = hlr.now.text.bytes + entry->keys;
    const char* old_keys = old ? hlr.before.text.bytes + old->keys : hlr_default_keys;
    const int same_keys = old && strcmp(keys, old_keys) == 0;
    if (moves && same_keys && (entry->x != old->x || entry->y != old->y)) {
      hlr_item(&count, ",\"move\":[");
      hlr_place(entry, ",", ",");
    } else if (!moves && !same_keys) {
      hlr_item(&count, ",\"set\":[");
      hlr_changes(entry, keys, old_keys);
    }
  }
  // A tick is judged before its `gone`, so a sprite that has vanished must be hidden for this one.
  for (i = 0; !moves && i < hlr.before.count; ++i) {
    if (!hlr_vanished(&hlr.before.entries[i])) continue;
    hlr_item(&count, ",\"set\":[");
    hlr_put(&hlr.line, "{\"id\":");
    hlr_fixed(&hlr.line, hlr.before.entries[i].id, 0);
    hlr_put(&hlr.line, ",\"hidden\":true}");
  }
  hlr_end_list(count);
}

// The reader keeps its order and puts new sprites on top. This lists all from the first that would be too
// low.
static void hlr_write_order(void) {
  size_t below = 0, i;
  int count = 0;
  for (i = 0; i < hlr.now.count; ++i) {
    const HlrEntry* old = hlr_previous(hlr.now.entries[i].id);
    const size_t place = old ? HLR_CAST(size_t, old - hlr.before.entries) : hlr.before.count + i;
    // A sprite that only a claim named has no place of its own, and comes after all that were given.
    if (count > 0 || (place < below && !hlr.now.entries[i].leaving)) {
      hlr_item(&count, ",\"order\":[");
      hlr_fixed(&hlr.line, hlr.now.entries[i].id, 0);
    }
    below = place;
  }
  hlr_end_list(count);
}

static void hlr_write_side(const char* before, const HlrEntry* tested) {
  const HlrEntry* given = hlr_find(&hlr.now, tested->id);
  const char* keys = hlr.claim_text.bytes + tested->keys;
  const char* given_keys = hlr.now.text.bytes + given->keys;
  hlr_put(&hlr.line, before);
  if (tested->x == given->x && tested->y == given->y && strcmp(keys, given_keys) == 0) {
    hlr_fixed(&hlr.line, tested->id, 0);
  } else {
    hlr_changes(tested, keys, given_keys);
  }
}

static void hlr_write_claims(int hit, const char* name) {
  int count = 0;
  size_t at;
  for (at = 0; at < hlr.claims.size; at += sizeof(HlrClaim)) {
    const HlrClaim claim = hlr_claim_at(at);
    if (claim.hit != hit) continue;
    hlr_item(&count, name);
    hlr_write_side("{\"a\":", &claim.sides[0]);
    hlr_write_side(",\"b\":", &claim.sides[1]);
    hlr_put(&hlr.line, ",\"by\":\"");
    hlr_put(&hlr.line, hlr.claim_text.bytes + claim.by);
    if (claim.kind == HITLENS_KIND_BOX) hlr_put(&hlr.line, "\",\"kind\":\"box");
    if (claim.kind == HITLENS_KIND_SHAPE) hlr_put(&hlr.line, "\",\"kind\":\"shape");
    if (claim.kind == HITLENS_KIND_PIXELS) hlr_put(&hlr.line, "\",\"kind\":\"pixels");
    hlr_put(&hlr.line, "\"}");
  }
  hlr_end_list(count);
}

static void hlr_write_gone(void) {
  int count = 0;
  size_t i;
  for (i = 0; i < hlr.now.count + hlr.before.count; ++i) {
    const int is_old = i >= hlr.now.count;
    const HlrEntry* entry = is_old ? &hlr.before.entries[i - hlr.now.count] : &hlr.now.entries[i];
    if (is_old ? !hlr_vanished(entry) : !entry->leaving) continue;
    hlr_item(&count, ",\"gone\":[");
    hlr_fixed(&hlr.line, entry->id, 0);
  }
  hlr_end_list(count);
}

static void hlr_write_tick(void) {
  int count = 0;
  size_t i;
  hlr_put(&hlr.line, "{\"tick\":");
  hlr_fixed(&hlr.line, hlr.tick++, 0);
  hlr_write_sprites(0);
  hlr_write_sprites(1);
  hlr_write_order();
  hlr_write_claims(1, ",\"hits\":[");
  hlr_write_claims(0, ",\"misses\":[");
  hlr_write_gone();
  for (i = 0; hlr.camera_changed && i < 4; ++i) {
    hlr_item(&count, ",\"camera\":[");
    hlr_fixed(&hlr.line, hlr.camera[i], i < 2 ? 3 : 0);
  }
  hlr_end_list(count);
  for (count = 0; hlr.lost[count];) {
    hlr_item(&count, ",\"lost\":[");
    hlr_string(&hlr.line, "", hlr.lost[count - 1]);
  }
  hlr_end_list(count);
  if (hlr.note.size == 0) return;
  hlr_put(&hlr.line, ",\"note\":\"");
  hlr_add(&hlr.line, hlr.note.bytes, hlr.note.size);
  hlr_put(&hlr.line, "\"");
}

void hitlens_tick(void) {
  HlrTable spare = hlr.before;
  int is_forked;
  if (!hlr.output) return;
  is_forked = hlr.output->has_tick && hlr.output->process != hlr_process();
  hlr.output->process = hlr_process();
  if (is_forked) hlr_leave_parent(hlr.output);
  hlr_add_leavers();
  if (!hlr.out_of_memory) hlr_write_tick();
  if (spare.slots) memset(spare.slots, 0, spare.slot_count * sizeof(size_t));
  spare.count = spare.text.size = 0;
  hlr.before = hlr.now;
  hlr.now = spare;
  hlr.claims.size = hlr.claim_text.size = hlr.note.size = 0;
  hlr.camera_changed = 0;
  memset(HLR_CAST(void*, hlr.lost), 0, sizeof hlr.lost);
  hlr_end_line();
  hlr_write_lines(is_forked);
}

#undef HLR_CAST
#undef HLR_NULL
#ifdef _MSC_VER
#pragma warning(pop)
#endif
#endif
