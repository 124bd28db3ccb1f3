#include <cstdio>
#include <troupe/perform/bake.hpp>
#include <troupe/player/player.hpp>

int main() {
  using namespace troupe;
  const Curve smile{{"smile"}, {{0_ms, {0}}, {400_ms, {1}}}};
  const Clip clip =
      bake(Score{.timelines = {{.name = "grin", .tracks = {{"mouth", smile}}}}}, "grin").value();
  const Body body = body_for(clip);
  Player player(body);
  Frame frame;
  if (player.play(Binding(clip, body))) player.advance(100_ms, frame);
  std::printf("smile %.2f\n", frame.channels()[0]);
}
