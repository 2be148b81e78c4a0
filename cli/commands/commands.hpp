// Each command is in the file of its name.
#pragma once

#include "support/parser.hpp"

namespace bitgrid::cli {

void add_path(Parser& parser);
void add_blobs(Parser& parser);
void add_quadtree(Parser& parser);
void add_routes(Parser& parser);
void add_sieve(Parser& parser);
void add_info(Parser& parser);
void add_convert(Parser& parser);
void add_generate(Parser& parser);
void add_judge(Parser& parser);
void add_stress(Parser& parser);

}  // namespace bitgrid::cli
