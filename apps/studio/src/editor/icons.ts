import {
  ActivityIcon,
  AudioLinesIcon,
  AudioWaveformIcon,
  BlendIcon,
  CompassIcon,
  EyeIcon,
  FilmIcon,
  FlagIcon,
  ImageIcon,
  ListVideoIcon,
  type LucideIcon,
  MountainIcon,
  MoveVerticalIcon,
  MusicIcon,
  NavigationIcon,
  RocketIcon,
  RotateCwIcon,
  SmileIcon,
  SplineIcon,
  VibrateIcon,
  Volume2Icon,
  WavesIcon,
  ZapIcon,
} from "lucide-react";
import type { EffectKind, TrackType } from "./outline";

/** `colour` names one of the theme's variables. */
export interface Badge {
  title: string;
  icon: LucideIcon;
  colour: string;
}

export const timelineBadge: Badge = { title: "Timeline", icon: ListVideoIcon, colour: "--kind-timeline" };

export const effectBadges: Record<EffectKind, Badge> = {
  periodic: { title: "Periodic", icon: AudioWaveformIcon, colour: "--kind-touch" },
  magsweep: { title: "MagSweep", icon: VibrateIcon, colour: "--kind-touch" },
  interpolated: { title: "Interpolated", icon: BlendIcon, colour: "--kind-touch" },
  waveform: { title: "Waveform", icon: AudioLinesIcon, colour: "--kind-touch" },
  transient: { title: "Transient", icon: ZapIcon, colour: "--kind-touch" },
  contour: { title: "Contour", icon: MountainIcon, colour: "--kind-touch" },
  curve: { title: "Curve", icon: ActivityIcon, colour: "--kind-curve" },
  wave: { title: "Wave", icon: WavesIcon, colour: "--kind-curve" },
  emote: { title: "Emote", icon: SmileIcon, colour: "--kind-emote" },
  look: { title: "Look", icon: EyeIcon, colour: "--kind-emote" },
};

export const trackBadges: Record<TrackType, Badge> = {
  curve: { title: "Curve", icon: SplineIcon, colour: "--kind-curve" },
  launch: { title: "Launch", icon: RocketIcon, colour: "--kind-timeline" },
  move: { title: "Move", icon: MoveVerticalIcon, colour: "--kind-motor" },
  drive: { title: "Drive", icon: NavigationIcon, colour: "--kind-motor" },
  record_heading: { title: "Record heading", icon: CompassIcon, colour: "--kind-motor" },
  turn: { title: "Turn", icon: RotateCwIcon, colour: "--kind-motor" },
  event: { title: "Event", icon: FlagIcon, colour: "--kind-event" },
  sound: { title: "Sound", icon: Volume2Icon, colour: "--kind-sound" },
  sprite: { title: "Sprite", icon: ImageIcon, colour: "--kind-picture" },
  flipbook: { title: "Flipbook", icon: FilmIcon, colour: "--kind-picture" },
  media: { title: "Media", icon: MusicIcon, colour: "--kind-sound" },
};
