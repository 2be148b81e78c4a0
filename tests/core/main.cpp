#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "bitgrid/version.hpp"

TEST(Grid, TheForcedVectorTargetIsTheOneThatRuns) {
  const char* forced = std::getenv("BITGRID_TARGET");
  EXPECT_EQ(bitgrid::vector_target(),
            forced == nullptr ? bitgrid::vector_targets().front() : forced);
}

TEST(Grid, EveryBuildHasTheScalarTarget) { EXPECT_EQ(bitgrid::vector_targets().back(), "scalar"); }

int main(int argc, char** argv) {
  const char* forced = std::getenv("BITGRID_TARGET");
  if (forced != nullptr && std::ranges::count(bitgrid::vector_targets(), forced) == 0) {
    std::cout << "skipped: this CPU has no " << forced << "\n";
    return 77;
  }
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
