// `hitlens record`, with small commands in place of games.
#include <csignal>

#include "common/pythons.hpp"
#include "recorders/recorded_game.hpp"

namespace hitlens::app {
namespace {

constexpr const char* one_tick_recording =
    "{\"format\": \"hitlens-recording\", \"version\": 1}\n{\"tick\": 0}\n";

std::vector<std::string> record_words(const fs::path& file, const std::vector<std::string>& command) {
  std::vector<std::string> words{program_path(), "record", "-o", file.string(), "--"};
  words.insert(words.end(), command.begin(), command.end());
  return words;
}

TEST(RecordCommand, PassesArgumentsIntact) {
  const Scratch scratch;
  const CliResult result = run_program(record_words(
      scratch / "r.jsonl", {"printf", "<%s>", "", "a b", "[c,d]", "--", "-o", "--help", "check", "*"}));
  EXPECT_EQ(result.out, "<><a b><[c,d]><--><-o><--help><check><*>");
  EXPECT_THAT(result.err, HasSubstr("Nothing was recorded"));
}

TEST(RecordCommand, RecordsAGameThatChangesItsFolder) {
  const Scratch scratch;
  const CliResult result =
      run_program({"env", "-C", (scratch / "").string(), program_path(), "record", "--", "sh", "-c",
                   R"(cd / && printf %s "$0" > "$HITLENS_RECORD"; exit 7)", one_tick_recording});
  EXPECT_EQ(result.status, 7);
  EXPECT_THAT(result.err, HasSubstr("Recorded 1 tick, 0 with a hit"));
  EXPECT_EQ(read_file(scratch / "recording.jsonl"), one_tick_recording);
}

TEST(RecordCommand, NamesTheRecorderThatACopiedProgramLacks) {
  const Scratch scratch;
  fs::create_directory(scratch / "bin");
  fs::copy_file(program_path(), scratch / "bin/hitlens");
  const CliResult result =
      run_program({scratch / "bin/hitlens", "record", "-o", scratch / "r.jsonl", "--", "true"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, AllOf(HasSubstr("hitlens_recorder"), HasSubstr("is missing")));
}

TEST(RecordCommand, RefusesATestThatIsNoFunctionOfAModule) {
  for (const char* name : {"collides", "game.py", "game.py:collides", "game.", "src/game.collides"}) {
    const CliResult result = cli({"record", "--test", name, "--", "true"});
    EXPECT_EQ(result.status, 2) << name;
    EXPECT_THAT(result.err, HasSubstr("--test takes MODULE.FUNCTION")) << name;
  }
}

TEST(RecordCommand, ExitsWithTheStatusOfAKilledGame) {
  const Scratch scratch;
  EXPECT_EQ(run_program(record_words(scratch / "r.jsonl", {"sh", "-c", "kill -KILL $$"})).status,
            128 + SIGKILL);
}

TEST(RecordCommand, LosesNoFile) {
  Scratch scratch;
  const fs::path source = scratch.text("game.py", "print(1)\n");
  const CliResult refused = run_program(record_words(source, {"echo", "played"}));
  EXPECT_EQ(refused.status, 2);
  EXPECT_EQ(refused.out, "");
  EXPECT_THAT(refused.err, HasSubstr("is not a recording"));

  const fs::path old = scratch.text("old.jsonl", one_tick_recording);
  EXPECT_THAT(run_program(record_words(old, {"true"})).err, HasSubstr("is as it was"));
  EXPECT_THAT(run_program(record_words(old, {scratch / "absent"})).err, HasSubstr("cannot be run"));
  EXPECT_EQ(read_file(old), one_tick_recording);
}

/// Records a shell script, which stands for a recorder that knows only HITLENS_RECORD. $0 is a recording.
CliResult record_script(const fs::path& file, const std::string& script) {
  return run_program(record_words(file, {"sh", "-c", script, one_tick_recording}));
}

TEST(RecordCommand, TakesNoNameAsProofOfARecording) {
  Scratch scratch;
  for (const char* data :
       {"{\"user\": \"ann\"}\n", "{\"tick\": 1, \"price\": 3}\n{\"tick\": 2}\n", "{\"a\": 1}"}) {
    const CliResult refused = record_script(scratch.text("data.jsonl", data), "echo played");
    EXPECT_EQ(refused.out, "") << data;
    EXPECT_THAT(refused.err, HasSubstr("is not a recording")) << data;
  }
  const fs::path headless = scratch.text(
      "r.jsonl",
      "{\"art\": \"a\", \"asset\": \"a.png\"}\n{\"tick\": 0, \"all\": [{\"id\": 1, \"art\": \"a\"}]}\n");
  EXPECT_EQ(record_script(headless, "echo played").out, "played\n");
}

TEST(RecordCommand, GivesTheOlderRecordingBackWhenNoTickCame) {
  Scratch scratch;
  const fs::path file = scratch.text("r.jsonl", one_tick_recording);
  for (const char* script : {R"(: > "$HITLENS_RECORD")", R"(rm "$HITLENS_RECORD")",
                             R"(echo "$0" | head -n 1 > "$HITLENS_RECORD")"}) {
    EXPECT_EQ(record_script(file, script).status, 2) << script;
    EXPECT_EQ(read_file(file), one_tick_recording) << script;
  }
  EXPECT_EQ(record_script(file, R"(: > "$HITLENS_RECORD"; exit 7)").status, 7);
  EXPECT_EQ(read_file(file), one_tick_recording);
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch / ""), {}), 1);
}

TEST(RecordCommand, KeepsAnOlderRecordingForWhoseCopyThereIsNoRoom) {
  Scratch scratch;
  const std::string older = one_tick_recording + std::string(300'000, '\n');
  const fs::path file = scratch.text("r.jsonl", older);
  std::vector<std::string> words = record_words(file, {"sh", "-c", R"(: > "$HITLENS_RECORD")"});
  words.insert(words.begin(), {"sh", "-c", R"(ulimit -f 400; exec "$@")", "sh"});
  EXPECT_THAT(run_program(words).err, HasSubstr("is as it was"));
  EXPECT_EQ(read_file(file), older);
}

TEST(RecordCommand, TakesHalfALineFromAGameThatSucceededAsCutShort) {
  const Scratch scratch;
  const fs::path file = scratch / "r.jsonl";
  const std::string half_a_line = R"(printf '%s{"tick": 1, "mo' "$0" > "$HITLENS_RECORD")";
  EXPECT_EQ(record_script(file, half_a_line + "; kill -KILL $$").status, 128 + SIGKILL);
  EXPECT_THAT(lost_reasons(file), testing::IsEmpty());
  EXPECT_EQ(record_script(file, half_a_line).status, 2);
  EXPECT_THAT(lost_reasons(file), testing::ElementsAre("the recording was cut short"));
}

TEST(RecordCommand, MarksTheRecordingWhenALaterRecorderFailed) {
  const Scratch scratch;
  const fs::path file = scratch / "r.jsonl";
  EXPECT_EQ(record_script(file, R"(printf %s "$0" > "$HITLENS_RECORD"; rm "$HITLENS_PARTS/whole")").status,
            2);
  EXPECT_THAT(read_file(file), testing::StartsWith(one_tick_recording));
  EXPECT_THAT(lost_reasons(file), testing::ElementsAre("the recording was cut short"));
}

TEST(RecordCommand, AddsPartsInOrderAfterAKilledGamesWholeLines) {
  const Scratch scratch;
  const fs::path file = scratch / "r.jsonl";
  const CliResult result = record_script(file, R"(cd "$HITLENS_PARTS"; mv next-1 next-11
    printf '%s{"tick": 1, "mo' "$0" > "$HITLENS_RECORD"
    for n in 10 2; do printf '%s{"tick": 1, "note": "%s"}\n{"ti' "$0" $n > $n.jsonl; done)");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(notes_by_run(file), testing::ElementsAre("", "2", "10"));
}

TEST(RecordCommand, KeepsThePartsForWhichTheFileHasNoRoom) {
  const Scratch scratch;
  std::vector<std::string> words = record_words(
      scratch / "r.jsonl", {"sh", "-c", R"(for to in "$HITLENS_RECORD" "$HITLENS_PARTS/2.jsonl"; do
         printf '%s{"tick": 1, "note": "%0150000d"}\n' "$0" 0 > "$to"; done; echo "$to")",
                            one_tick_recording});
  words.insert(words.begin(), {"sh", "-c", R"(ulimit -f 400; exec "$@")", "sh"});
  const CliResult result = run_program(words);
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("is left in"));
  EXPECT_TRUE(fs::exists(result.out.substr(0, result.out.size() - 1)));
  EXPECT_THAT(lost_reasons(scratch / "r.jsonl"), testing::SizeIs(1));
}

TEST(RecordCommand, RefusesAFileThatAnotherRecordIsWriting) {
  const Scratch scratch;
  const fs::path file = scratch / "r.jsonl";
  const CliResult result = run_program(record_words(file, record_words(file, {"echo", "played"})));
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err, HasSubstr("another hitlens record"));
}

TEST(RecordCommand, KeepsEscapesInAFilesNameFromTheTerminal) {
  const Scratch scratch;
  for (const char* script : {R"(printf %s "$0" > "$HITLENS_RECORD")", "true"})
    EXPECT_THAT(record_script(scratch / "\x1b[2J.jsonl", script).err,
                AllOf(HasSubstr("[2J"), Not(HasSubstr("\x1b"))));
}

TEST(RecordCommand, ExplainsBadUsage) {
  const Scratch scratch;
  EXPECT_THAT(cli({"record", "python3", "game.py"}).err, HasSubstr("after --"));
  EXPECT_THAT(cli({"record", "-o", scratch / "no/r.jsonl", "--", "true"}).err, HasSubstr("does not exist"));
  EXPECT_THAT(cli({"record", "-o", scratch / "", "--", "true"}).err, HasSubstr("is a folder"));
}

TEST(RecordCommand, TheGameGetsEachSignalToEnd) {
  const Scratch scratch;
  const auto run = [&](const std::string& signals) {
    std::vector<std::string> words = record_words(
        scratch / "r.jsonl",
        {"sh", "-c",
         R"(trap 'exit 5' INT TERM; sleep 0.1; eval "$0"; for i in $(seq 99); do sleep 0.1; done)", signals});
    words.insert(words.begin(), {"env", "--default-signal=INT"});
    return run_program(words).status;
  };
  EXPECT_EQ(run("kill -INT $PPID $$"), 5);  // A terminal interrupts both.
  EXPECT_EQ(run("kill -TERM $PPID"), 5);
}

TEST(RecordCommand, LeavesTheUsersPythonAsItWas) {
  Scratch scratch;
  const Scratch temporary;
  scratch.text("sitecustomize.py", "mine = 'own'\n");
  std::vector<std::string> words = record_words(
      scratch / "r.jsonl", {python_with_old_pygame, "-c",
                            "import sitecustomize, sys; print(sitecustomize.mine, 'pygame' in sys.modules)"});
  words.insert(words.begin(),
               {"env", "PYTHONPATH=" + (scratch / "").string(), "TMPDIR=" + (temporary / "").string()});
  EXPECT_EQ(run_program(words).out, "own False\n");
  EXPECT_TRUE(fs::is_empty(temporary / ""));
}

}  // namespace
}  // namespace hitlens::app
