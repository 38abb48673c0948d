#include "project/project.hpp"

#include <algorithm>
#include <sstream>

#include "art/art_walk.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "io/json_value.hpp"
#include "level/level_file_audit.hpp"
#include "level/rules/level_rules.hpp"
#include "project/rule_table.hpp"
#include "scene/appearance_read.hpp"

namespace hitlens::app {
namespace {

constexpr const char* project_format = "hitlens-project";
constexpr int project_version = 1;

/// A list, or one item that stands for a list of it.
std::vector<JsonValue> one_or_many(const JsonValue& field) {
  return field.json().is_array() ? field.items() : std::vector{field};
}

/// Reads each key by itself, so that one run names every mistake.
class ProjectReader {
 public:
  explicit ProjectReader(const fs::path& file) : context_{file} {
    project_.file = file;
    project_.folder = full_path(file).parent_path();
  }

  Project read() && {
    attempt([&] { read_document(read_json(context_)); });
    project_.warnings = std::move(context_.warnings);
    return std::move(project_);
  }

 private:
  void read_document(const Json& document) {
    JsonObject top(JsonValue(document, context_));
    top.check_format(project_format, project_version);
    with(top, "exclude", [&](const JsonValue& field) { project_.exclude = read_patterns(field); });
    with(top, "baseline", [&](const JsonValue& field) { project_.baseline = read_path(field); });
    with(top, "rules", [&](const JsonValue& field) {
      for (const auto& member : field.members()) attempt([&] { read_rule(member.first, member.second); });
    });
    with(top, "art", [&](const JsonValue& field) {
      for (const JsonValue& item : one_or_many(field)) attempt([&] { read_art_entry(JsonObject(item)); });
    });
    with(top, "contacts", [&](const JsonValue& field) {
      for (const JsonValue& item : one_or_many(field)) attempt([&] { read_contact(JsonObject(item)); });
    });
    with(top, "levels", [&](const JsonValue& field) { read_levels(JsonObject(field)); });
    refuse_flag_names(top, {{"disable", "rules"},
                            {"roles", "contacts"},
                            {"slack", "contacts[].slack"},
                            {"actor", "levels.actor"},
                            {"closed", "levels.closed"},
                            {"start", "levels.start"},
                            {"color_key", "art[].color_key"},
                            {"threshold", "art[].alpha_threshold"},
                            {"alpha_threshold", "art[].alpha_threshold"}});
    note_misspelt_keys(top);
  }

  void read_rule(const std::string& name, const JsonValue& value) {
    if (name.starts_with("//") || name.starts_with('_') || name.starts_with('$')) return;  // A remark.
    if (value.json().is_null()) return;
    const Rule* rule = nullptr;
    if (const auto failure = failure_of([&] { rule = &rule_named(name); })) value.fail(failure->cause);
    using Choice = RuleSettings::Choice;
    if (value.json().is_boolean())
      return project_.rules.set(rule->name, value.boolean() ? Choice::on : Choice::off);
    project_.rules.set(rule->name, static_cast<Choice>(value.choice({"off", "on", "note", "warning"})));
  }

  void read_art_entry(JsonObject keys) {
    ArtEntry entry;
    with(keys, "color_key",
         [&](const JsonValue& field) { entry.settings.color_key = read_color_key(field); });
    with(keys, "alpha_threshold",
         [&](const JsonValue& field) { entry.settings.alpha_threshold = field.integer(1, 255); });
    refuse_flag_names(keys, {{"threshold", "alpha_threshold"}});
    entry.files = read_patterns(keys.need("files"));
    project_.art.push_back(std::move(entry));
    note_misspelt_keys(keys);
  }

  void read_contact(JsonObject keys) {
    const auto name = [&](std::string_view key) {
      const auto field = keys.find(key);
      if (field && trimmed(field->text()).empty()) field->fail("is empty; give a name, or leave the key out");
      return field ? std::string(trimmed(field->text())) : "";
    };
    RoleEntry entry{.names{name("a"), name("b"), name("by")}, .where{context_.file, keys.self().place()}};
    if (const auto role = keys.find("role")) entry.role = static_cast<Role>(role->choice(role_names()));
    if (const auto slack = keys.find("slack")) entry.slack = slack->number(0, limits::coordinate);
    // A key that is not understood may have been meant to narrow the entry.
    keys.refuse_unknown();
    if (entry.names == Contact{})
      keys.self().fail(R"(needs the layers "a" and "b", or a test as "by"; "*" stands for every layer)");
    if (!entry.role && !entry.slack) static_cast<void>(keys.need("role"));
    project_.contacts.push_back(std::move(entry));
  }

  void add_level_start(const std::string& levels, const JsonValue& field) {
    std::optional<Point> at;
    if (failure_of([&] { at = typed_position(field.text()); }) || !at)
      field.expected(R"(a position such as "200,48"; for an object, give it the role start)");
    project_.levels.fixed_starts.emplace_back(levels, at.value());
  }

  void read_levels(JsonObject keys) {
    with(keys, "actor", [&](const JsonValue& field) {
      const std::string given = parse_size(field.text()) ? field.text() : read_path(field).string();
      if (const auto failure =
              failure_of([&] { project_.levels.actor = actor_mask(given, project_.actor_files); }))
        field.fail(failure->text());
    });
    with(keys, "closed", [&](const JsonValue& field) {
      for (const JsonValue& side : one_or_many(field))
        project_.levels.closed.insert(static_cast<Side>(side.choice(side_names())));
    });
    with(keys, "start", [&](const JsonValue& field) {
      if (!field.json().is_object()) return add_level_start("*", field);
      for (const auto& [name, place] : field.members()) add_level_start(std::string(name), place);
    });
    with(keys, "roles", [&](const JsonValue& field) {
      const auto entries = std::make_shared<LevelRoleEntries>();
      for (const JsonValue& item : one_or_many(field))
        attempt([&] {
          entries->list.push_back(read_level_role_entry(
              JsonObject(item), [&](const JsonValue& files) { return read_patterns(files); }));
        });
      project_.level_roles = entries;
    });
    refuse_flag_names(keys, {{"solid", "roles"}, {"goal", "roles"}});
    note_misspelt_keys(keys);
  }

  PathPatterns read_patterns(const JsonValue& field) {
    // A scene's art is known by its real path, and a folder's by the path that was typed.
    const std::vector<fs::path> folders{project_.folder, real_path(project_.folder)};
    std::vector<std::string> sound;
    for (const JsonValue& item : one_or_many(field)) {
      attempt([&] {
        const std::string text(trimmed(item.text()));
        if (const auto failure = failure_of([&] { static_cast<void>(PathPatterns({text}, folders)); }))
          item.fail(failure->cause);
        sound.push_back(text);
        project_.patterns.push_back({text, {context_.file, item.place()}});
      });
    }
    return {sound, folders};
  }

  fs::path read_path(const JsonValue& field) {
    if (trimmed(field.text()).empty()) field.fail("is empty; name a file");
    return resolve_path(field.text(), project_.folder, context_);
  }

  template <class Work>
  void attempt(const Work& work) {
    if (const auto failure = failure_of(work)) project_.mistakes.push_back(*failure);
  }

  template <class Read>
  void with(JsonObject& keys, std::string_view key, const Read& read) {
    attempt([&] {
      if (const auto field = keys.find(key)) read(*field);
    });
  }

  /// People write a flag's name where the key is another, or lies deeper.
  void refuse_flag_names(JsonObject& keys,
                         std::initializer_list<std::pair<const char*, const char*>> meanings) {
    for (const auto& meaning : meanings) {
      with(keys, meaning.first, [&](const JsonValue& field) {
        field.fail("has no effect here; did you mean " + in_quotes(meaning.second) + "?");
      });
    }
  }

  /// A setting that was meant and has no effect could let a fault pass, so it is more than a warning.
  void note_misspelt_keys(JsonObject& keys) {
    std::vector<Diagnostic> others = std::exchange(context_.warnings, {});
    keys.unknown();
    for (Diagnostic& misspelt : std::exchange(context_.warnings, std::move(others)))
      project_.mistakes.push_back(std::move(misspelt));
  }

  ParseContext context_;
  Project project_;
};

/// A key as the user wrote it, in any letter case.
std::string key_as_written(const Json& object, const std::string& key) {
  for (auto member = object.begin(); object.is_object() && member != object.end(); ++member) {
    if (same_ignoring_case(member.key(), key)) return member.key();
  }
  return key;
}

/// The list under a key that may be absent, or hold one item alone.
Json& project_list(Json& document, const std::string& key) {
  Json& list = document[key_as_written(document, key)];
  if (!list.is_array()) list = list.is_null() ? Json::array() : Json::array({list});
  return list;
}

void remove_last_equal(Json& entries, const Json& entry) {
  const auto last = std::find(entries.rbegin(), entries.rend(), entry);
  if (last != entries.rend()) entries.erase(std::prev(last.base()));
}

/// The names of an entry of `contacts`, made the same for each way to write them.
Contact contact_named_by(const Json& entry) {
  const auto name = [&](const char* key) {
    for (auto member = entry.begin(); entry.is_object() && member != entry.end(); ++member) {
      if (same_ignoring_case(member.key(), key) && member->is_string())
        return case_folded(trimmed(member->get_ref<const std::string&>()));
    }
    return std::string();
  };
  const auto [first, second] = std::minmax({name("a"), name("b")});
  return {first, second, name("by")};
}

}  // namespace

const ArtSettings* Project::settings_of(const fs::path& art_file) const {
  if (art.empty()) return nullptr;
  // What is said of an image holds for the atlas or the engine's file that shows it.
  std::vector<fs::path> files = has_name_of_art(art_file) && extension_of(art_file) != ".atlas"
                                    ? std::vector<fs::path>()
                                    : atlas_pages(art_file);
  files.push_back(art_file);
  const auto entry = std::find_if(art.rbegin(), art.rend(), [&](const ArtEntry& one) {
    return std::ranges::any_of(files, [&](const fs::path& one_file) { return one.files.covers(one_file); });
  });
  return entry != art.rend() ? &entry->settings : nullptr;
}

Project read_project(const fs::path& file) { return ProjectReader(file).read(); }

Json new_project_json() { return {{"format", project_format}, {"version", project_version}}; }

std::string project_text(const Json& document) {
  std::ostringstream out;
  JsonWriter json(out);
  for (auto member = document.begin(); member != document.end(); ++member) {
    if (member->is_array())
      json.list(member.key(), member->size(), [&](std::size_t i) { return (*member)[i]; });
    else if (member->is_object() && member->contains("roles"))
      json.nested(member.key(), *member);
    else
      json.field(member.key(), *member);
  }
  json.finish();
  return std::move(out).str();
}

std::optional<fs::path> edit_project(const fs::path& file, const std::function<void(Json&)>& edit) {
  const UpdateLock lock(file);
  const FileStamp version = stamp_of(file);
  ParseContext context{file};
  Json document = version == FileStamp{} ? new_project_json() : read_json(context);
  JsonObject(JsonValue(document, context)).check_format(project_format, project_version);
  edit(document);
  const auto original = context.has_comments ? std::optional(keep_original(file)) : std::nullopt;
  if (!write_text_if_unchanged(file, version, project_text(document)))
    throw Error(file, "another program changed it during the save; try again");
  return original;
}

void add_art_entry(Json& document, const Json& entry) { project_list(document, "art").push_back(entry); }

void remove_art_entry(Json& document, const Json& entry) {
  remove_last_equal(project_list(document, "art"), entry);
}

Json level_setting(const Json& document, const std::string& key) {
  const Json levels = document.value(key_as_written(document, "levels"), Json());
  return levels.is_object() ? levels.value(key_as_written(levels, key), Json()) : Json();
}

void set_level_setting(Json& document, const std::string& key, const Json& value) {
  Json& levels = document[key_as_written(document, "levels")];
  if (levels.is_null()) levels = Json::object();
  if (!levels.is_object()) throw Error(R"(its "levels" must be an object)");
  if (value.empty())
    levels.erase(key_as_written(levels, key));
  else
    levels[key_as_written(levels, key)] = value;
}

RemovedEntries set_contact_entry(Json& document, const Json& entry) {
  Json& entries = project_list(document, "contacts");
  const Contact names = contact_named_by(entry);
  RemovedEntries removed;
  Json kept = Json::array();
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (contact_named_by(entries[i]) == names)
      removed.emplace_back(i, entries[i]);
    else
      kept.push_back(entries[i]);
  }
  kept.push_back(entry);
  entries = std::move(kept);
  return removed;
}

void unset_contact_entry(Json& document, const Json& entry, const RemovedEntries& removed) {
  Json& entries = project_list(document, "contacts");
  remove_last_equal(entries, entry);
  for (const auto& [place, earlier] : removed)
    entries.insert(entries.begin() + static_cast<std::ptrdiff_t>(std::min(place, entries.size())), earlier);
}

}  // namespace hitlens::app
