#include "picture/puppet_layers.hpp"

namespace troupe::picture {
namespace {

// The visemes come first. The single letters are Rhubarb's mouth shapes, or vowels.
constexpr auto mouth_frames = std::to_array<StandardFrame>({
    {"sil", "PP smile relaxed", "closed x rest neutral"},
    {"PP", "", "mbp"},
    {"FF", "SS ih DD PP", "g fv"},
    {"TH", "SS DD nn ih E aa oh ou", ""},
    {"DD", "SS kk nn ih E aa oh ou", ""},
    {"kk", "DD SS ih E aa oh ou", ""},
    {"CH", "SS DD ih ou E aa oh", ""},
    {"SS", "DD CH ih kk E aa oh ou", "b"},
    {"nn", "DD SS ih E aa oh ou", "h l"},
    {"RR", "oh ou SS ih E aa", ""},
    {"aa", "E oh ih ou DD SS", "open d a ai"},
    {"E", "aa ih DD SS oh ou", "c ee"},
    {"ih", "SS E DD aa oh ou", "i"},
    {"oh", "ou aa E ih", "o"},
    {"ou", "oh RR aa E ih", "f u"},
    {"happy", "smile", ""},
    {"smile", "relaxed happy", ""},
    {"sad", "", ""},
    {"angry", "sad", ""},
    {"surprised", "oh aa ou", ""},
    {"relaxed", "smile", ""},
    {"thinking", "", ""},
    {"wink", "smile happy", ""},
});

constexpr auto eye_frames = std::to_array<StandardFrame>({
    {"open", "wide half", "neutral"},
    {"half", "", ""},
    {"closed", "happy half", "shut blink"},
    {"happy", "closed", ""},
    {"smile", "", ""},
    {"wide", "", "surprised"},
    {"wink", "", ""},
    {"sad", "half", ""},
    {"angry", "half", ""},
});

constexpr auto pupil_frames = std::to_array<StandardFrame>({
    {"neutral", "", "centre center"},
    {"left", "", ""},
    {"up_left", "", "left_up"},
    {"up", "", ""},
    {"up_right", "", "right_up"},
    {"right", "", ""},
    {"down_right", "", "right_down"},
    {"down", "", ""},
    {"down_left", "", "left_down"},
});
static_assert(pupil_frames.size() == 1 + pupil_sectors);

constexpr auto brow_frames = std::to_array<StandardFrame>({
    {"neutral", "", "rest"},
    {"up", "", "raised surprised"},
    {"sad", "", ""},
    {"angry", "", "down"},
    {"thinking", "up", ""},
});

constexpr auto accent_frames = std::to_array<StandardFrame>({
    {"neutral", "", ""},
    {"happy", "", ""},
    {"sad", "", ""},
    {"angry", "", ""},
    {"surprised", "", ""},
    {"thinking", "", ""},
    {"wink", "", ""},
});

constexpr auto plain_frames = std::to_array<StandardFrame>({{"neutral", "", ""}});

}  // namespace

std::span<const StandardFrame> standard_frames(std::size_t layer) {
  switch (layer) {
    case layer::mouth: return mouth_frames;
    case layer::eyes: return eye_frames;
    case layer::pupils: return pupil_frames;
    case layer::brows: return brow_frames;
    case layer::accent: return accent_frames;
    default: return plain_frames;
  }
}

}  // namespace troupe::picture
