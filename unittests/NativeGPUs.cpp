#include "gpucc/Driver/TargetID.h"
#include <filesystem>
#include <fstream>
#include <gmock/gmock.h>
#include <unistd.h>

TEST(NativeGPUs, NamesEachGPUAndSkipsTheCPU) {
  std::filesystem::path Nodes = testing::TempDir();
  Nodes /= "gpucc-nodes-" + std::to_string(getpid());
  int Node = 0;
  for (const char *Version : {"0", "90010", "110001"}) {
    std::filesystem::path Folder = Nodes / std::to_string(Node++);
    create_directories(Folder);
    std::ofstream(Folder / "properties")
        << "simd_count 4\ngfx_target_version " << Version << "\n";
  }
  EXPECT_THAT(gpucc::nativeGPUs(Nodes.string()),
              testing::ElementsAre("gfx90a", "gfx1101"));
  remove_all(Nodes);
  EXPECT_THAT(gpucc::nativeGPUs(Nodes.string()), testing::IsEmpty());
}
