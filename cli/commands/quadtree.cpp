#include "commands/commands.hpp"
#include "support/job.hpp"

namespace bitgrid::cli {
namespace {

using textbook::Method;

const Choices<std::optional<Method>> methods{{"packed", std::nullopt},
                                             {"top-down", Method::top_down},
                                             {"bottom-up", Method::bottom_up},
                                             {"loop", Method::loop}};

void describe_tree(Answer& answer, const Quadtree& tree) {
  io::Json levels = io::Json::array();
  answer.summary +=
      fmt::format("Leaves: {} selected, {} unselected, {} mixed\n\n{:>13}{:>14}{:>14}{:>14}\n",
                  grouped(tree.selected_leaves), grouped(tree.unselected_leaves),
                  grouped(tree.mixed_leaves), "size", "selected", "unselected", "mixed");
  for (const auto& [size, selected, unselected, mixed] : tree.levels) {
    levels.push_back(
        {{"size", size}, {"selected", selected}, {"unselected", unselected}, {"mixed", mixed}});
    if (selected + unselected + mixed == 0) continue;
    answer.summary += fmt::format("{:>13}{:>14}{:>14}{:>14}\n", size, grouped(selected),
                                  grouped(unselected), grouped(mixed));
  }
  answer.json.update({{"selected_leaves", tree.selected_leaves},
                      {"unselected_leaves", tree.unselected_leaves},
                      {"mixed_leaves", tree.mixed_leaves},
                      {"levels", levels}});
}

class QuadtreeJob : public OneInputJob {
 public:
  void add_options(Command& command) {
    add_input(command);
    command.topic("The squares");
    command.choice("--method", methods, method_,
                   "All give the same leaves; packed is the fast one");
    command.option("--min-size", "N", limits_.min_size,
                   "A block still mixed at this size is a mixed leaf");
    command.option("--max-size", "N", limits_.max_size, "A larger block is always split");
    command.topic(outputs_topic);
    command.flag("--code", code_, "Also give the bracket string, such as (0(0011)01)");
    Job::add_options(command);
  }

  Status run() { return run_parts(*this, settle_input()); }

  void check() {
    expect_textbook(explain.empty() || (limits_.min_size == 1 && !limits_.max_size),
                    "has no --min-size or --max-size");
    add_outputs(input_);
  }

  Status answer() {
    ProgressBar bar(quiet);
    const MapFile file = open(input_, TextDefault::filled, bar.stage("Reading"));
    check_views(file);
    limits_.threads = options.threads;
    limits_.counts_only = !code_ && table.empty();
    limits_.progress = bar.stage("Cutting");
    const Quadtree tree =
        method_ ? textbook::quadtree(file, *method_, limits_) : quadtree(file, limits_);
    Answer answer = describe(input_, file);
    describe_tree(answer, tree);
    if (code_) {
      const std::string code = tree.code();
      answer.json["code"] = code;
      answer.summary += '\n' + code + '\n';
    }
    io::OutputBatch batch;
    if (!explain.empty())
      io::write_file(
          explain, textbook::explain_quadtree(file, method_.value_or(Method::top_down), {input_}));
    if (!table.empty()) write_table(table, tree);
    if (!draw.empty())
      draw_quadtree(file, limits_, {input_, nullptr, bar.stage("Drawing")}).save(draw);
    batch.commit();
    bar.clear();
    report(std::move(answer));
    return Status::answered;
  }

 private:
  std::optional<Method> method_;
  QuadtreeOptions limits_;
  bool code_ = false;
};

}  // namespace

void add_quadtree(Parser& parser) {
  parser.add<QuadtreeJob>(
      "quadtree", "Which uniform squares is it made of? Counts and lists the leaves",
      "  bitgrid quadtree sheet.txt --code\n"
      "  bitgrid quadtree mask.png --min-size 4 --table leaves.csv --draw squares.png\n"
      "  bitgrid quadtree rock.tif --select 0    # of a volume, the octree");
}

}  // namespace bitgrid::cli
