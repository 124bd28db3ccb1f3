#pragma once

#include <vector>

#include "base/vectors.hpp"
#include "picture/model.hpp"

/// Smooth meshes from outlines. Each is built round the z axis, and then placed.
namespace troupe::picture {

/// A closed curve, counter-clockwise.
using Outline = std::vector<Vec2>;

struct Corner {
  float x;
  float y;
  float radius;
};

/// A polygon with each corner replaced by an arc of `steps` segments.
Outline rounded(const std::vector<Corner>& corners, int steps);
Outline rounded_rectangle(float width, float height, float radius, int steps);
Outline circle(float radius, int steps);

/// A band with round ends that follows `spine`, whose corners give its half width.
Outline band(const std::vector<Corner>& spine, int steps);

enum class Ends { capped, joined };

/// A skin over rings of equal length, each counter-clockwise about the way to the next.
Mesh loft(const std::vector<std::vector<Vec3>>& rings, Ends ends);

/// Copies of `outline`, each grown by a profile point's x and raised to its y.
Mesh sweep(const Outline& outline, const std::vector<Vec2>& profile, Ends ends);

/// A solid centred on z = 0, whose edges are rounded by `bevel`. No corner of the outline may be tighter.
Mesh slab(const Outline& outline, float thickness, float bevel, int steps);

/// A closed rail along `outline`, with a rounded rectangle for its section.
Mesh rail(const Outline& outline, float width, float thickness, float bevel, int steps);

Mesh placed(Mesh mesh, const Transform& transform);

/// Neither mesh may have UVs.
void append(Mesh& mesh, const Mesh& more);

}  // namespace troupe::picture
