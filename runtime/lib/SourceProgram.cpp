// The compiler runs as another process. In this one, its LLVM would meet that
// of a driver.

#include "SourceProgram.h"
#include "Error.h"
#include "gpucc/Prefix/Prefix.h"
#include <algorithm>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <spawn.h>
#include <sstream>
#include <sys/wait.h>
#include <unistd.h>

namespace fs = std::filesystem;

namespace gpucc::hip {
namespace {

using Flags = std::vector<std::string>;

/// A folder for the files of one compile.
class Workshop {
public:
  Workshop() : Path(fs::temp_directory_path() / "gpucc-rtc-XXXXXX") {
    if (!mkdtemp(Path.data()))
      fail(hipErrorOperatingSystem,
           "cannot make '" + Path + "': " + strerror(errno));
  }
  Workshop(const Workshop &) = delete;
  Workshop &operator=(const Workshop &) = delete;
  ~Workshop() {
    std::error_code Ignored;
    fs::remove_all(Path, Ignored);
  }

  std::string write(const std::string &Name, const std::string &Text) const {
    std::string File = Path + "/" + Name;
    fs::create_directories(fs::path(File).parent_path());
    if (!(std::ofstream(File) << Text << std::flush))
      fail(hipErrorOperatingSystem, "cannot write '" + File + "'");
    return File;
  }
  std::string read(const std::string &Name) const {
    std::ostringstream Text;
    Text << std::ifstream(Path + "/" + Name).rdbuf();
    return Text.str();
  }

  /// The output, or nothing after a failure. The messages are in "log".
  std::string compile(const std::string &Source, Flags Command,
                      const Flags &More) const;

  std::string Path;
};

} // namespace

std::string Workshop::compile(const std::string &Source, Flags Command,
                              const Flags &More) const {
  std::string Output = Path + "/output", Log = Path + "/log";
  fs::remove(Output);
  Command.insert(Command.end(), More.begin(), More.end());
  Command.insert(Command.end(), {write("source.hip", Source), "-o", Output});
  std::vector<char *> Words;
  for (std::string &Word : Command)
    Words.push_back(Word.data());
  Words.push_back(nullptr);

  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_addopen(&Actions, STDERR_FILENO, Log.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&Actions, STDERR_FILENO, STDOUT_FILENO);
  pid_t Child = 0;
  int Problem =
      posix_spawn(&Child, Words[0], &Actions, nullptr, Words.data(), environ);
  posix_spawn_file_actions_destroy(&Actions);
  if (Problem)
    fail(hipErrorOperatingSystem,
         "cannot start '" + Command[0] + "': " + strerror(Problem));
  // A program that ignores SIGCHLD gets no status, but gpucc writes an output
  // only if it succeeds.
  while (waitpid(Child, nullptr, 0) < 0 && errno == EINTR)
    continue;
  return read("output");
}

static std::string translated(const std::string &Option) {
  constexpr std::string_view Architecture = "--gpu-architecture=";
  return Option.rfind(Architecture, 0) == 0
             ? "--offload-arch=" + Option.substr(Architecture.size())
             : Option;
}

/// The symbol whose address is the first value of \p Variable in \p IR. With
/// -fgpu-rdc, a static one has a suffix.
static std::string symbolIn(const std::string &IR,
                            const std::string &Variable) {
  size_t Line = IR.find("\n@" + Variable + " = ");
  size_t At = Line == IR.npos ? Line : IR.find_first_of("@\n", Line + 2);
  if (At == IR.npos || IR[At] != '@')
    return "";
  return IR.substr(At + 1, IR.find_first_of(" ,.)\n", At) - At - 1);
}

bool SourceProgram::compile(const Flags &Options) {
  Workshop Here;
  // So deep that no name with ".." in it leads out of the folder.
  std::string Included = "include";
  ptrdiff_t Depth = 0;
  for (const auto &[Header, Text] : Headers) {
    fs::path Parts(Header);
    for (auto Ups = std::count(Parts.begin(), Parts.end(), ".."); Depth < Ups;
         ++Depth)
      Included += "/in";
  }
  Flags Command = {installPrefix() + "/bin/gpucc",
                   "-D__HIPCC_RTC__",
                   "-I" + Here.Path + "/" + Included,
                   "-I.",
                   "-include",
                   "hip/hip_runtime.h"};
  for (const auto &[Header, Text] : Headers)
    Here.write(Included + "/" + Header, Text);
  for (const std::string &Option : Options)
    Command.push_back(translated(Option));

  std::ostringstream Start, Uses, Variables;
  Start << "#line 1 " << std::quoted(Name) << '\n' << Source << "\n\n";
  unsigned Count = 0;
  for (const auto &[Expression, Symbol] : Symbols) {
    Uses << "const void *__gpucc_use_" << Count << "() { return (const void *)("
         << Expression << "); }\n";
    Variables << "__device__ const void *__gpucc_name_" << Count++
              << " = (const void *)(" << Expression << ");\n";
  }
  Code = Here.compile(Start.str() + Uses.str(), Command, {"--genco"});
  Log = Here.read("log");
  if (Code.empty() || Symbols.empty())
    return !Code.empty();

  std::string IR = Here.compile(
      Start.str() + Variables.str(), Command,
      {"--cuda-device-only", "-S", "-emit-llvm", "-fgpu-rdc", "-w"});
  Count = 0;
  for (auto &[Expression, Symbol] : Symbols) {
    Symbol = symbolIn(IR, "__gpucc_name_" + std::to_string(Count++));
    if (!Symbol.empty())
      continue;
    Log += Here.read("log") + "error: '" + Expression +
           "' is not the address of a kernel or of a device's variable\n";
    Code.clear();
  }
  return !Code.empty();
}

} // namespace gpucc::hip
