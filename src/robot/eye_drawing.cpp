#include <algorithm>

#include "robot/eye_shape.hpp"
#include "robot/screen_kernels.hpp"
#include "troupe/robot/screen.hpp"

namespace troupe::robot {
namespace {

// The border repeats the pixels next but one to it, which is how the robot's blur treats the screen's edge.
void mirror_border(Plane& plane, PixelBox box) {
  if (box.first.x == 0 || box.last.x == screen_width - 1) {
    for (int y = box.first.y; y <= box.last.y; ++y) {
      std::uint8_t* row = plane.row(y);
      row[-1] = row[1];
      row[screen_width] = row[screen_width - 2];
    }
  }
  std::copy_n(plane.row(1) - 1, screen_width + 2, plane.row(-1) - 1);
  std::copy_n(plane.row(screen_height - 2) - 1, screen_width + 2, plane.row(screen_height) - 1);
}

void draw_eye(const Face& face, Side side, Brightness& out) {
  const float lightness = (side == Side::left ? face.left : face.right)[eye::lightness];
  const std::optional<EyeShape> shape = eye_shape(face, side);
  if (!shape || lightness <= 0) return;
  const PixelBox blurred = shape->outline.box_on_screen(1);
  if (blurred.empty()) return;

  Plane plane;
  fill_convex(shape->outline, 255, plane);
  for (const Lid* lid : {&shape->upper_lid, &shape->lower_lid}) {
    (lid->concave ? fill_general : fill_convex)(lid->polygon, 0, plane);
  }
  shade(plane, blurred, shape->hot_spot);
  mirror_border(plane, blurred);
  blur_and_merge(plane, blurred, lightness, out);
}

}  // namespace

void draw_eyes(const Face& face, Brightness& out) {
  const Face safe = clamped(face);
  out.fill(0);
  draw_eye(safe, Side::left, out);
  draw_eye(safe, Side::right, out);
}

}  // namespace troupe::robot
