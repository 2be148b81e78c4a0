#include "base/spool.hpp"

#include "samples.hpp"

namespace bitgrid {
namespace {

TEST(Spool, GivesBackWhatWentToItsFileAndWhatDidNot) {
  Dice dice(51);
  std::vector<std::byte> all(5000);
  for (std::byte& byte : all) byte = static_cast<std::byte>(dice.below(256));
  Spool spool(700);
  for (std::int64_t done = 0; done < 5000; done = spool.size())
    spool.append(std::span(all).subspan(done, std::min(dice.below(1600), 5000 - done)));
  for (int i = 0; i < 300; ++i) {
    const std::int64_t offset = dice.below(5000);
    std::vector<std::byte> part(dice.below(5001 - offset));
    spool.read(offset, part);
    ASSERT_TRUE(std::equal(part.begin(), part.end(), all.begin() + offset));
  }
}

}  // namespace

}  // namespace bitgrid
