#include "ui/panes/role_rows.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

const char* effect_of_role(Role role) {
  if (role == Role::hurts) return "A hit with a gap is a warning. A miss is a kindness, and never one.";
  if (role == Role::rewards)
    return "The player wants it, as a pickup or their own shot. A miss is a warning, and a generous hit is "
           "not.";
  if (role == Role::solid)
    return "A floor or a wall. Being stuck in it is a warning, and resting on it is not.";
  return role == Role::trigger ? "A zone or a range. Its art does not matter."
                               : "Nothing about the two is a finding.";
}

ContactRole in_role(ContactRole contact, Role role) {
  contact.role = role;
  return contact;
}

void draw_role_button(Ui& ui, const ContactRole& meant, const std::string& label, bool applies,
                      const std::string& name) {
  ImGui::SameLine(0, ui.px(4));
  if (small_button(ui, name, label, applies)) ui.post([meant](Workspace& w) { w.set_role(meant); });
  if (ImGui::IsItemHovered())
    tip(fmt::format("{}.\n{}\n\nA click saves this in {}, and Undo takes it back.", printable(meant.text()),
                    effect_of_role(meant.role), project_file_name));
}

}  // namespace

std::string short_role_text(const ContactRole& role) {
  if (role.role == Role::none) return "no role";
  return name_of(role.role) + (role.is_guess ? "?" : "");
}

std::string role_reason_text(const ContactRole& role) {
  const std::string meaning = printable(role.text());
  if (!role.is_guess) return fmt::format("{}, as {} says.", meaning, project_file_name);
  if (role.role == Role::none) return meaning + ". Neither the names nor the play gave a guess.";
  return meaning + ". A guess: " + printable(role.why) + ".";
}

void draw_role_reason(Ui& ui, const ContactRole& role) {
  const std::string line = role_reason_text(role);
  ui.fonts.need(line);
  const std::string shown = shortened(line, ImGui::GetContentRegionAvail().x);
  text(shown, theme::muted);
  if (shown != line) tip(line);
}

void draw_role_choice(Ui& ui, const ContactRole& role, const std::string& name) {
  constexpr std::array plain_roles{Role::rewards, Role::solid, Role::trigger, Role::ignore};
  text(role.is_guess ? "It means" : "Change to", theme::muted);
  const float others = ImGui::CalcTextSize("rewardssolidtriggerignore").x + ui.px(170);
  const float room = std::max((ImGui::GetContentRegionAvail().x - others) / 2, ui.px(40));
  const auto sentence = [&](const ContactRole& meant) { return shortened(printable(meant.text()), room); };
  const ContactRole hurts = in_role(role, Role::hurts);
  draw_role_button(ui, hurts, sentence(hurts), role.role == Role::hurts, name + " hurts");
  if (role.contact.a != role.contact.b) {
    ContactRole turned = hurts;
    turned.contact.a.swap(turned.contact.b);
    draw_role_button(ui, turned, sentence(turned), false, name + " turned");
  }
  for (const Role plain : plain_roles)
    draw_role_button(ui, in_role(role, plain), name_of(plain), role.role == plain,
                     name + " " + name_of(plain));
}

void draw_roles(Ui& ui, const std::vector<const ContactRole*>& roles) {
  clipped_rows(roles.size(), [&](int i) {
    const ContactRole& role = *roles[i];
    const std::string title =
        printable(fmt::format("{} and {}{}", role.contact.a, role.contact.b,
                              role.contact.by.empty() ? "" : ", at " + role.contact.by));
    const std::string counts = counted(role.hits, "hit") + " in " + counted(role.encounters, "encounter");
    const float counts_width = ImGui::CalcTextSize(counts.c_str()).x;
    ui.fonts.need(title);
    text(shortened(title, ImGui::GetContentRegionAvail().x - counts_width - ui.px(16)));
    align_right(counts_width);
    text(counts, theme::muted);
    ImGui::Indent(ui.px(16));
    draw_role_reason(ui, role);
    draw_role_choice(ui, role, fmt::format("contact {}", i));
    ImGui::Unindent(ui.px(16));
    ImGui::Separator();
  });
}

}  // namespace hitlens::app
